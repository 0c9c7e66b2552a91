//! Workbooks: xlsx, xls and ods.

use super::grid::Grid;
use super::header::{self, Judge};
use super::table::rows_of;
use crate::error::{Error, Result, listed, quoted};
use crate::limits;
use crate::value::name::{did_you_mean, header_key};
use calamine::{Data, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets};
use std::io::{self, Cursor, Read};
use std::sync::Arc;

const ZIP: &[u8] = b"PK\x03\x04";

pub(in crate::read) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(in crate::read) struct Workbook(Sheets<Cursor<Arc<[u8]>>>);

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::input(format!("this cannot be read as a workbook: {error}"))
        .help("if it is damaged or has a password, open it in a spreadsheet and save it again, or as CSV")
}

fn too_large() -> Error {
    Error::limit("the workbook is larger than the limit of 512 MiB once unpacked")
        .help("save the sheet as CSV, which has no such limit")
}

/// The workbook library trusts some of a file's figures, and panics if they lie.
fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("it is damaged")))
}

/// Unpacks everything once to nowhere, since the sizes that an archive declares can be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = limits::DOCUMENT_BYTES as u64;
    if archive.decompressed_size().is_some_and(|declared| declared > room.into()) {
        return Err(too_large());
    }
    for at in 0..archive.len() {
        let size =
            io::copy(&mut archive.by_index(at).map_err(damaged)?.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

impl Workbook {
    pub(in crate::read) fn open(reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        reader.take(limits::DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| Error::io(&error))?;
        if bytes.len() > limits::DOCUMENT_BYTES {
            return Err(too_large());
        }
        if bytes.starts_with(ZIP) {
            check_unpacked_size(&bytes)?;
        }
        guarded(|| calamine::open_workbook_auto_from_rs(Cursor::new(bytes.into())).map(Self).map_err(damaged))
    }

    /// The sheet that is named, or else the only one that has the columns needed.
    pub(in crate::read) fn choose(&mut self, wanted: Option<&str>, judge: Judge<'_>) -> Result<(String, Grid)> {
        let sheets: Vec<_> =
            self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
        let names = || sheets.iter().map(|sheet| sheet.name.as_str());
        if let Some(wanted) = wanted {
            let numbered = || names().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let named = names()
                .find(|name| *name == wanted)
                .or_else(|| names().find(|name| header_key(name) == header_key(wanted)));
            let name = named.or_else(numbered).ok_or_else(|| {
                Error::usage(format!("there is no sheet {}", quoted(wanted)))
                    .maybe_help(did_you_mean(wanted, names()))
                    .help(format!("the sheets are: {}", listed(names().map(quoted), 40)))
            })?;
            return Ok((name.to_owned(), self.grid(name)?));
        }
        let (mut best, mut complete) = (None, Vec::new());
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
            let grid = self.grid(&sheet.name)?;
            let fit = header::find(rows_of(&grid), judge).map(|found| found.fit);
            complete.extend(fit.filter(|fit| fit.complete).map(|_| quoted(&sheet.name)));
            if best.as_ref().is_none_or(|(best, _)| fit > *best) {
                best = Some((fit, (sheet.name.clone(), grid)));
            }
        }
        if complete.len() > 1 {
            return Err(Error::usage(format!("several sheets could be the table: {}", listed(&complete, 40)))
                .help("choose the results with --sheet NAME; any file's sheet can be chosen as FILE#NAME"));
        }
        best.map(|(_, sheet)| sheet).ok_or_else(super::table::empty)
    }

    fn grid(&mut self, name: &str) -> Result<Grid> {
        let mut cells = guarded(|| self.cells(name))?;
        cells.sort_by_key(|&(position, _)| position);
        fill_down(&mut cells, &guarded(|| self.merged(name))?)?;
        let width = cells.iter().map(|((_, column), _)| *column as usize + 1).max().unwrap_or(0);
        let rows = || cells.chunk_by(|(a, _), (b, _)| a.0 == b.0);
        if width > limits::COLUMNS || rows().count() * width > limits::DOCUMENT_CELLS {
            return Err(Error::limit(format!(
                "the sheet {} spans more than the limit of {} cells",
                quoted(name),
                limits::DOCUMENT_CELLS
            )));
        }
        let mut grid = Grid::new(width);
        for row in rows() {
            let mut texts = vec![("", false); width];
            row.iter().for_each(|((_, column), (text, typed))| texts[*column as usize] = (text, *typed));
            if !grid.push_typed(row[0].0.0.saturating_add(1), texts) {
                break;
            }
        }
        Ok(grid)
    }

    /// The library does not tell of merged cells in ods.
    fn merged(&mut self, name: &str) -> Result<Vec<Dimensions>> {
        match &mut self.0 {
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            _ => Ok(Vec::new()),
        }
    }

    /// The cells that are not empty.
    fn cells(&mut self, name: &str) -> Result<Vec<Cell>> {
        let (mut cells, mut size) = (Vec::new(), 0);
        // One shared string can fill any number of cells.
        let mut keep = |position, data: &Data| {
            let (text, typed) = text_of(data);
            size += text.len();
            cells.extend((!text.is_empty()).then_some((position, (text, typed))));
            if size > limits::DOCUMENT_BYTES { Err(too_large()) } else { Ok(()) }
        };
        if let Sheets::Xlsx(workbook) = &mut self.0 {
            // Cell by cell: as a range, one stray cell in a far corner would take gigabytes.
            let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                keep(cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else {
            let range = self.0.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, data)| keep((top + row as u32, left + column as u32), data))?;
        }
        Ok(cells)
    }
}

/// A row and a column, then the text and whether it was stored as a number.
type Cell = ((u32, u32), (String, bool));

/// Text merged down a column, such as a level beside its pupils, belongs to each row that has anything else.
/// A merged number is left alone, since it would count several times.
fn fill_down(cells: &mut Vec<Cell>, merged: &[Dimensions]) -> Result<()> {
    let mut rows: Vec<u32> = cells.iter().map(|((row, _), _)| *row).collect();
    rows.dedup();
    let (mut filled, mut size) = (Vec::new(), 0);
    for area in merged.iter().filter(|area| area.start.1 == area.end.1) {
        let Ok((_, (text, false))) =
            cells.binary_search_by_key(&area.start, |(position, _)| *position).map(|at| &cells[at])
        else {
            continue;
        };
        for &row in
            rows[rows.partition_point(|&row| row <= area.start.0)..].iter().take_while(|&&row| row <= area.end.0)
        {
            filled.push(((row, area.start.1), (text.clone(), false)));
            size += text.len() + 64;
            if size > limits::DOCUMENT_BYTES {
                return Err(too_large());
            }
        }
    }
    cells.extend(filled);
    cells.sort_by_key(|&(position, _)| position);
    Ok(())
}

fn text_of(data: &Data) -> (String, bool) {
    match data {
        Data::Float(number) => (shortest(*number), true),
        Data::Int(number) => (number.to_string(), true),
        Data::DateTime(time) => (time_of(time), true),
        Data::DurationIso(duration) => (iso_duration(duration), true),
        other => (other.to_string(), false),
    }
}

/// A spreadsheet shows 15 digits, and what lies beyond them is noise: 0.1 + 0.2 is 0.3.
fn shortest(number: f64) -> String {
    let number = if number.abs() < 1e-12 { 0.0 } else { format!("{number:.14e}").parse().unwrap_or(number) };
    number.to_string()
}

/// A time cell is a fraction of days. From 1905 on, it is a date.
fn time_of(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    if time.is_datetime() && days > 2000.0 {
        let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
        let clock =
            if days.fract() == 0.0 { String::new() } else { format!(" {hour:02}:{minute:02}:{second:02}.{milli:03}") };
        return format!("{year:04}-{month:02}-{day:02}{clock}");
    }
    let micros = (days.abs() * 86_400e6).round() as u64;
    // The difference of two dates is only good to a few microseconds.
    let to_milli = (micros + 500) / 1000 * 1000;
    let micros = if micros.abs_diff(to_milli) <= 1 { to_milli } else { micros };
    let (seconds, sign) = (micros / 1_000_000, if days < 0.0 { "-" } else { "" });
    let text =
        format!("{sign}{}:{:02}:{:02}.{:06}", seconds / 3600, seconds / 60 % 60, seconds % 60, micros % 1_000_000);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `PT25H00M01.5S` as `25:00:01.5`.
fn iso_duration(duration: &str) -> String {
    let clock = || {
        let (sign, time) = duration.split_once("PT")?;
        let (hours, time) = time.split_once('H')?;
        let (minutes, seconds) = time.strip_suffix('S')?.split_once('M')?;
        Some(format!("{sign}{hours}:{minutes}:{seconds}"))
    };
    clock().unwrap_or_else(|| duration.replace(['P', 'T'], ""))
}
