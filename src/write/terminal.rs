//! Aligned text, coloured on request.

use super::people::Medal;
use super::table::{Cell, Kind, Table};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const BOLD: &str = "1";
const DIM: &str = "2";

fn style(medal: Medal) -> &'static str {
    match medal {
        Medal::Gold => "1;38;5;178",
        Medal::Silver => "1;38;5;247",
        Medal::Bronze => "1;38;5;173",
    }
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    let paint = |text: &str, style: &str| match table.view.colour && !style.is_empty() && !text.is_empty() {
        true => format!("\x1b[{style}m{text}\x1b[0m"),
        false => text.to_owned(),
    };
    let top: Vec<String> = table.view.title.iter().map(|title| paint(title, BOLD)).chain(table.notices()).collect();
    top.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    for (at, rows) in table.tables().enumerate() {
        if at > 0 || !top.is_empty() {
            writeln!(out)?;
        }
        table.heading(&rows).iter().try_for_each(|heading| writeln!(out, "{}", paint(heading, BOLD)))?;
        let columns = table.telling_columns(&rows);
        let widest = |column| {
            rows.clone()
                .map(|row| table.text(row, column).width())
                .chain([table.label(column).width()])
                .max()
                .unwrap_or(0)
        };
        // One very long name should not push every row's figures off the screen.
        let widths: Vec<usize> = columns.iter().map(|column| widest(column).min(60)).collect();
        let mut line = |cell: &dyn Fn(usize) -> (String, &'static str)| {
            let mut line = String::new();
            for (at, column) in columns.iter().enumerate() {
                let (text, style) = cell(at);
                let (padding, text) = (" ".repeat(widths[at].saturating_sub(text.width())), paint(&text, style));
                line.extend(if Table::is_numeric(column) { [&padding, &text, "  "] } else { [&text, &padding, "  "] });
            }
            writeln!(out, "{}", line.trim_end())
        };
        line(&|at| (table.label(columns[at]), BOLD))?;
        line(&|at| ("─".repeat(widths[at]), DIM))?;
        for row in rows.clone() {
            line(&|at| {
                let style = match (columns[at].kind, table.medal(row)) {
                    (Kind::Rank | Kind::Competitor | Kind::Award, Some(medal)) => style(medal),
                    (Kind::Event(_), _)
                        if matches!(table.cell(row, columns[at]), Cell::Score { discarded: true, .. }) =>
                    {
                        DIM
                    }
                    _ if table.standings.row(row).status().is_some() => DIM,
                    _ => "",
                };
                (table.text(row, columns[at]), style)
            })?;
        }
    }
    let notes: Vec<String> =
        table.legend("table.discards").map(|legend| paint(legend, DIM)).into_iter().chain(table.notes()).collect();
    if notes.is_empty() { Ok(()) } else { writeln!(out, "\n{}", notes.join("\n")) }
}
