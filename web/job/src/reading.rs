//! How each file was read: the library's account, as plain data.

use serde::Serialize;
use standings::{Account, FileAccount, FilePurpose};

#[derive(Debug, Serialize)]
pub(crate) struct Reading {
    file: String,
    sheet: Option<String>,
    other_sheets: Vec<String>,
    is_roster: bool,
    /// An encoding applies to it.
    is_text: bool,
    header_line: u64,
    columns: Vec<Column>,
    /// The first rows, and then the one at fault.
    rows: Vec<Row>,
    counted: u64,
    left_out: Vec<LeftOut>,
}

#[derive(Debug, Serialize)]
struct Column {
    header: String,
    role: Option<String>,
    /// An option reads it.
    in_setup: bool,
    /// The file does not have it: it is an age, a joined name, or the like.
    added: bool,
    /// Its first cells look like numbers, so it may be worth cutting into bands.
    numeric: bool,
}

#[derive(Debug, Serialize)]
struct Row {
    line: u64,
    cells: Vec<String>,
}

#[derive(Debug, Serialize)]
struct LeftOut {
    reason: &'static str,
    count: u64,
    lines: Vec<u64>,
}

impl Reading {
    /// The results and the roster. The decisions are the job's own.
    pub(crate) fn all(account: &Account) -> Vec<Self> {
        account.files().iter().filter(|file| file.purpose != FilePurpose::Decisions).map(Self::of).collect()
    }

    fn of(file: &FileAccount) -> Self {
        let at_fault =
            file.row_at_fault.iter().filter(|row| file.first_rows.iter().all(|first| first.line != row.line));
        let rows = file.first_rows.iter().chain(at_fault).map(|row| Row { line: row.line, cells: row.cells.clone() });
        let mut columns = Vec::new();
        for (at, column) in file.columns.iter().enumerate() {
            let cells = file.first_rows.iter().filter_map(|row| row.cells.get(at)).map(|cell| cell.trim());
            columns.push(Column {
                header: column.header.clone(),
                role: column.roles.first().cloned(),
                in_setup: !column.options.is_empty(),
                added: column.added,
                numeric: cells
                    .filter(|cell| !cell.is_empty())
                    .all(|cell| cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)),
            });
        }
        let left_out = file.left_out.iter();
        Self {
            file: file.name.clone(),
            sheet: file.sheet.clone(),
            other_sheets: file.other_sheets.clone(),
            is_roster: file.purpose == FilePurpose::Roster,
            is_text: file.encoding.is_some(),
            header_line: file.header_line,
            columns,
            rows: rows.collect(),
            counted: file.counted,
            left_out: left_out
                .map(|rows| LeftOut { reason: rows.reason.name(), count: rows.count, lines: rows.lines.clone() })
                .collect(),
        }
    }
}
