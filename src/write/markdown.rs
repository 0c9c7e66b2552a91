//! A Markdown table, with users' text escaped so that it is neither markup nor HTML.

use super::table::{Cell, Table};
use std::io::{self, Write};

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '#' | '$' | '@' => out.extend(['\\', c]),
            // Many renderers turn a bare address into a link.
            ':' if out.ends_with(|c: char| c.is_ascii_alphabetic()) && text.contains("://") => out.push_str("\\:"),
            '.' if out.to_ascii_lowercase().ends_with("www") => out.push_str("\\."),
            _ => out.push(c),
        }
    }
    out
}

/// At the start of a line, more things are markup.
fn escaped_line(text: &str) -> String {
    let text = escaped(text);
    match text.find(|c: char| !c.is_ascii_digit()) {
        Some(at) if text[at..].starts_with(['-', '+', '=', '.', ')']) => format!("{}\\{}", &text[..at], &text[at..]),
        _ => text,
    }
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    table.view.title.iter().try_for_each(|title| writeln!(out, "# {}\n", escaped(title)))?;
    table.notices().iter().try_for_each(|notice| writeln!(out, "{}\n", escaped_line(notice)))?;
    for (at, rows) in table.tables().enumerate() {
        write!(out, "{}", if at > 0 { "\n" } else { "" })?;
        table.heading(&rows).iter().try_for_each(|heading| writeln!(out, "## {}\n", escaped(heading)))?;
        let columns = table.telling_columns(&rows);
        let mut line = |cells: Vec<String>| writeln!(out, "| {} |", cells.join(" | "));
        line(columns.iter().map(|column| escaped(&table.label(column))).collect())?;
        line(columns.iter().map(|column| if Table::is_numeric(column) { "--:" } else { ":--" }.to_owned()).collect())?;
        for row in rows.clone() {
            let cell = |column| match table.cell(row, column) {
                Cell::Score { discarded: true, value, status } => {
                    format!("~~{}~~", table.text_of(Cell::Score { discarded: false, value, status }, column))
                }
                _ => escaped(&table.text(row, column)),
            };
            line(columns.iter().copied().map(cell).collect())?;
        }
    }
    table.legend("table.struck").iter().try_for_each(|legend| writeln!(out, "\n{}", escaped(legend)))?;
    let notes: String = table.notes().iter().map(|note| format!("- {}\n", escaped_line(note))).collect();
    if notes.is_empty() { Ok(()) } else { write!(out, "\n{notes}") }
}
