//! CSV, formatted on every core and written in order.

use super::table::{Cell, Table};
use crate::parallel;
use crate::simd::prefetch;
use crate::value::name::is_formula;

use std::io::{self, Write};
use std::ops::Range;

/// Appends a user's text so that it stays text: guarded if a spreadsheet would run it, and quoted if need be.
#[inline(always)]
fn push_text(out: &mut String, text: &str) {
    // A spreadsheet set to semicolons would start a new cell, perhaps a formula, at one outside quotes.
    const QUOTED: [bool; 256] = {
        let mut quoted = [false; 256];
        (quoted[b',' as usize], quoted[b'"' as usize], quoted[b';' as usize]) = (true, true, true);
        quoted
    };
    let guard = text.as_bytes().first().is_some_and(|&first| first <= b'@') && is_formula(text);
    if text.bytes().fold(false, |quote, byte| quote | QUOTED[usize::from(byte)]) {
        out.extend([if guard { "\"'" } else { "\"" }, &text.replace('"', "\"\""), "\""]);
    } else {
        out.extend(guard.then_some('\''));
        out.push_str(text);
    }
}

fn format(table: &Table<'_>, rows: Range<usize>) -> String {
    let (mut out, tallied) = (String::with_capacity(rows.len() * 12 * table.columns.len()), &table.standings.tallied);
    // Down a tie, ranks and figures repeat, and copying them is quicker than printing them.
    let mut above = vec![(Cell::Empty, 0..0); table.columns.len()];
    for row in rows {
        // In rank order, each row's name and figures are far from the last row's.
        let coming = &table.standings.ranking.entries[row..];
        tallied.field.prefetch(coming);
        tallied.measures.iter().for_each(|values| prefetch(values, coming.get(12).map_or(0, |&entry| entry as usize)));
        for (at, column) in table.columns.iter().enumerate() {
            let (cell, start) = (table.cell(row, column), out.len());
            match cell {
                Cell::Text(text) | Cell::Word(text) => push_text(&mut out, text),
                Cell::Rank(_) | Cell::Figure(_) if cell == above[at].0 => out.extend_from_within(above[at].1.clone()),
                _ => {
                    cell.print(&mut out, column);
                    above[at] = (cell, start..out.len());
                }
            }
            out.push(if at + 1 < table.columns.len() { ',' } else { '\n' });
        }
    }
    out
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    const ROWS: usize = 4096;
    let mut header = String::new();
    for column in &table.columns {
        push_text(&mut header, &column.header);
        header.push(',');
    }
    writeln!(out, "{}", header.trim_end_matches(','))?;
    let blocks = table
        .sections
        .iter()
        .flat_map(|rows| rows.clone().step_by(ROWS).map(|start| start..rows.end.min(start + ROWS)));
    let threads = if table.standings.ranking.entries.len() < parallel::WORTHWHILE { 1 } else { parallel::threads() };
    parallel::in_order(threads, blocks, |rows| format(table, rows), |text| out.write_all(text.as_bytes()))
}
