//! CSV, formatted on every core and written in order.

use super::columns::{Column, Kind, measure_cell};
use super::table::{Cell, Table};
use crate::base::parallel;
use crate::base::value::name::is_formula;
use crate::base::value::texts::{self, Span, Texts};

use std::io::{self, Write};
use std::ops::Range;

/// A spreadsheet set to semicolons would start a new cell, perhaps a formula, at one outside quotes.
fn needs_quotes(text: &[u8]) -> bool {
    memchr::memchr3(b',', b'"', b';', text).is_some()
}

fn has_a_formula(texts: &Texts) -> bool {
    // Most names have no such sign anywhere, which is quicker to see than how each starts.
    texts.bytes.iter().fold(false, |any, &byte| any | is_formula([byte])) && texts.iter().any(is_formula)
}

/// Appends a user's text so that it stays text: guarded if a spreadsheet would run it, and quoted if need be.
pub(super) fn push_text(out: &mut String, text: &str) {
    let guard = is_formula(text);
    if needs_quotes(text.as_bytes()) {
        out.extend([if guard { "\"'" } else { "\"" }, &text.replace('"', "\"\""), "\""]);
    } else {
        out.push_str(if guard { "'" } else { "" });
        out.push_str(text);
    }
}

/// Down a tie, ranks and figures repeat, so each run of them is printed once.
#[inline(always)]
fn print_runs<'a, T: PartialEq + Copy>(column: &Column<'_>, values: &[T], cell: impl Fn(T) -> Cell<'a>) -> Texts {
    let (mut text, mut spans) = (String::new(), Vec::with_capacity(values.len()));
    for run in values.chunk_by(|a, b| a == b) {
        let start = text.len();
        match cell(run[0]) {
            Cell::Text(words) | Cell::Word(words) => push_text(&mut text, words),
            cell => column.print(&mut text, cell),
        }
        spans.extend(std::iter::repeat_n([start as u32, text.len() as u32], run.len()));
    }
    Texts { bytes: text.into_bytes(), spans }
}

fn print_column<'a>(table: &Table<'a>, column: &Column<'a>, rows: Range<usize>) -> Texts {
    let (tallied, ranking) = (&table.standings.tallied, &table.standings.ranking);
    match column.kind {
        Kind::Competitor if !table.disclosure.alters_names() => {
            let names = ranking.entries.names(rows.clone());
            if !needs_quotes(&names.bytes) && !has_a_formula(&names) {
                return names;
            }
        }
        Kind::Rank => return print_runs(column, &ranking.ranks[rows], Cell::rank),
        Kind::Measure(at) if !table.view.live && column.is_numeric() => {
            let round = &table.standings.round;
            let (values, measure) = (ranking.values(round, tallied, at, rows), &round.measures[at]);
            return print_runs(column, &values, |value| measure_cell(measure, value));
        }
        _ => {}
    }
    print_runs(column, &rows.map(|row| table.cell(row, column)).collect::<Vec<Cell<'_>>>(), |cell| cell)
}

/// A column at a time, which keeps each loop tight, and then a row at a time.
fn format(table: &Table<'_>, rows: Range<usize>) -> Vec<u8> {
    let mut columns: Vec<Texts> =
        table.columns.iter().map(|column| print_column(table, column, rows.clone())).collect();
    columns.iter_mut().for_each(Texts::pad);
    let (mut out, total) = (Vec::new(), columns.iter().map(|column| column.total() + rows.len()).sum());
    texts::size_for(&mut out, total);
    let (room, mut end) = (&mut out[..], 0);
    let columns: Vec<(&[u8], &[Span])> = columns.iter().map(|column| (&column.bytes[..], &column.spans[..])).collect();
    // Cells are found three at a time before any is copied, for the reason that `simd::scatter` gives.
    let (threes, others) = columns.as_chunks::<3>();
    for row in 0..rows.len() {
        let mut copy = |(bytes, span): (&[u8], Span)| {
            end = texts::copy(room, end, bytes, span) + 1;
            room[end - 1] = b',';
        };
        for [a, b, c] in threes {
            [(a.0, a.1[row]), (b.0, b.1[row]), (c.0, c.1[row])].into_iter().for_each(&mut copy);
        }
        others.iter().for_each(|&(bytes, spans)| copy((bytes, spans[row])));
        room[end - 1] = b'\n';
    }
    out.truncate(total);
    out
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    let at_once = (131_072 / table.columns.len()).max(1);
    let mut header = String::new();
    for column in &table.columns {
        push_text(&mut header, &column.header);
        header.push(',');
    }
    writeln!(out, "{}", header.trim_end_matches(','))?;
    let entries = &table.standings.ranking.entries;
    let runs = table.sections.iter().flat_map(|rows| entries.runs_of(rows.clone()));
    let blocks =
        runs.flat_map(|rows| rows.clone().step_by(at_once).map(move |start| start..rows.end.min(start + at_once)));
    let threads = if entries.len() < parallel::WORTHWHILE { 1 } else { parallel::threads() };
    parallel::in_order(threads, blocks, |rows| format(table, rows), |text| out.write_all(&text))
}
