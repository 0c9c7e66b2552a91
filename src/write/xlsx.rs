//! A workbook with real numbers and durations, and a sheet for each table. Text is always stored as text.

use super::columns::{Column, Kind};
use super::people::Medal;
use super::table::{Cell, Table};
use crate::error::Error;
use crate::message::message;
use crate::value::figure::shown;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

const SHEET_ROWS: usize = 1_048_576;
const SHEETS: usize = 1_000;

/// For each heading, a name that Excel accepts and that no earlier sheet has.
pub(super) fn sheet_names(headings: &[String]) -> Vec<String> {
    // Excel keeps this name for itself.
    let mut taken = HashSet::from(["history".to_owned(), String::new()]);
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut names = Vec::new();
    for heading in headings {
        let wanted = heading.replace(": ", " ").replace(['[', ']', ':', '*', '?', '/', '\\', '\''], "-");
        let wanted = &wanted[..wanted.floor_char_boundary(26)];
        let (mut name, number) = (wanted.to_owned(), repeats.entry(wanted.to_lowercase()).or_insert(1));
        while !taken.insert(name.to_lowercase()) {
            *number += 1;
            name = format!("{wanted} {number}");
        }
        names.push(name);
    }
    names
}

fn number_format(table: &Table<'_>, rows: &Range<usize>, column: &Column<'_>) -> String {
    // Excel shows three decimals of a second at most. The cell holds them all.
    let decimals = if column.duration { column.decimals.min(3) } else { column.decimals };
    let fraction = if decimals > 0 { format!(".{}", "0".repeat(decimals.into())) } else { String::new() };
    let long = |row| matches!(table.cell(row, column), Cell::Figure(value) | Cell::Score { value: Some(value), .. } if value >= 60 * crate::value::duration::MINUTE);
    match column.duration {
        true if rows.clone().any(long) => format!("[h]:mm:ss{fraction}"),
        true => format!("[m]:ss{fraction}"),
        false => format!("0{fraction}"),
    }
}

/// The format stores floats, so this is the one place where a value becomes one: the nearest to its digits.
fn stored(value: i64, duration: bool) -> f64 {
    shown(value, false).parse::<f64>().unwrap_or_default() / if duration { 86_400.0 } else { 1.0 }
}

fn sheet(
    table: &Table<'_>,
    rows: &Range<usize>,
    top: &[String],
    notes: &[String],
    sheet: &mut Worksheet,
) -> Result<(), XlsxError> {
    for (line, text) in (0..).zip(top) {
        sheet.write_string_with_format(
            line,
            0,
            text,
            &if line == 0 && table.view.title.is_some() {
                Format::new().set_bold().set_font_size(14)
            } else {
                Format::new()
            },
        )?;
    }
    let header = top.len() as u32 + u32::from(!top.is_empty());
    for (at, column) in (0..).zip(table.telling_columns(rows)) {
        let align = if column.is_numeric() { FormatAlign::Right } else { FormatAlign::Left };
        let plain = Format::new().set_align(align).set_indent(u8::from(align == FormatAlign::Left));
        sheet.write_string_with_format(
            header,
            at,
            table.label(column),
            &plain.clone().set_bold().set_border_bottom(FormatBorder::Thin),
        )?;
        let figure = plain.clone().set_num_format(number_format(table, rows, column));
        let mut width = table.label(column).width();
        for (line, row) in (header + 1..).zip(rows.clone()) {
            let text = table.text(row, column);
            width = width.max(text.width() + if column.duration { 2 } else { 0 });
            let tinted = |format: &Format| match (column.kind, table.medal(row)) {
                (Kind::Rank | Kind::Award, Some(Medal::Gold)) => format.clone().set_background_color(0xF6DD86),
                (Kind::Rank | Kind::Award, Some(Medal::Silver)) => format.clone().set_background_color(0xD9DDE3),
                (Kind::Rank | Kind::Award, Some(Medal::Bronze)) => format.clone().set_background_color(0xEBC3A0),
                _ => format.clone(),
            };
            match table.cell(row, column) {
                Cell::Rank(rank) => sheet.write_number_with_format(line, at, rank, &tinted(&figure))?,
                // A spreadsheet cannot show a negative time.
                Cell::Figure(value) | Cell::Score { value: Some(value), status: None, discarded: false }
                    if value >= 0 || !column.duration =>
                {
                    sheet.write_number_with_format(line, at, stored(value, column.duration), &figure)?
                }
                Cell::Score { value: Some(value), status: None, discarded: true } => sheet.write_number_with_format(
                    line,
                    at,
                    stored(value, column.duration),
                    &figure.clone().set_font_strikethrough(),
                )?,
                _ if text.is_empty() => continue,
                _ => sheet.write_string_with_format(line, at, text, &tinted(&plain))?,
            };
        }
        sheet.set_column_width(at, width.min(60) as u8 + 3)?;
    }
    for (line, note) in (header + rows.len() as u32 + 2..).zip(notes) {
        sheet.write_string(line, 0, note)?;
    }
    sheet
        .set_freeze_panes(header + 1, 0)?
        .set_repeat_rows(header, header)?
        .set_paper_size(9)
        .set_print_fit_to_pages(1, 0);
    Ok(())
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    let top: Vec<String> = table.view.title.iter().cloned().chain(table.notices()).collect();
    let notes: Vec<String> = table.legend("table.struck").map(str::to_owned).into_iter().chain(table.notes()).collect();
    if let Some(rows) = table.sections.iter().find(|rows| top.len() + rows.len() + notes.len() + 3 > SHEET_ROWS) {
        let error = Error::limit(message!("too-many-rows-for-a-sheet", count = rows.len(), limit = SHEET_ROWS));
        return Err(io::Error::other(error.help(message!("write-csv-or-fewer-rows"))));
    }
    if table.sections.len() > SHEETS {
        let error =
            Error::limit(message!("too-many-tables-for-a-workbook", count = table.sections.len(), limit = SHEETS));
        return Err(io::Error::other(error.help(message!("write-csv"))));
    }
    let build = || {
        let mut workbook = Workbook::new();
        // A fixed date, so that the same standings give the same file.
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
        let tables = table.tables();
        let heading = |rows| table.heading(rows).unwrap_or_else(|| table.view.language.get("table.title").to_owned());
        for (rows, name) in tables.iter().zip(sheet_names(&tables.iter().map(heading).collect::<Vec<_>>())) {
            sheet(table, rows, &top, &notes, workbook.add_worksheet().set_name(name)?)?;
        }
        workbook.save_to_buffer()
    };
    let failure = |error: XlsxError| Error::limit(message!("workbook-cannot-hold-it", cause = error.to_string()));
    out.write_all(&build().map_err(|error| io::Error::other(failure(error)))?)
}
