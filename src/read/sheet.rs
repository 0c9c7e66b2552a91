//! A table held whole: a roster, decisions, or a published table.

use super::decimal_mark::DecimalMarks;
use super::formats::grid::Grid;
use super::formats::table::Table;
use super::non_result_rows::{self, NonResultRows};
use super::{Dialect, cells};
use crate::error::{Error, Location, Result, Warning};
use crate::value::duration::Unit;
use crate::value::name::clean;
use std::borrow::Cow;

pub(crate) struct Sheet {
    pub(crate) location: Location,
    pub(crate) headers: Vec<String>,
    grid: Grid,
    delimiter: Option<u8>,
    dialect: Dialect,
}

impl Sheet {
    /// `key` is the column that names the competitor.
    pub(crate) fn read(
        table: Table,
        key: usize,
        keep_totals: bool,
        dialect: &Dialect,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let screen = NonResultRows::new(&table, vec![key], (0..table.headers.len()).collect(), keep_totals);
        let mut sheet = Self {
            location: table.location.clone(),
            headers: table.headers.clone(),
            grid: Grid::new(table.headers.len()),
            delimiter: table.delimiter,
            dialect: dialect.clone(),
        };
        table.each_block(
            dialect,
            |mut grid| (screen.apply(&mut grid), grid),
            |(totals, grid), before| {
                warnings.extend(totals.iter().map(|(line, label)| {
                    non_result_rows::totals_warning(&sheet.location, before + u64::from(*line), label)
                }));
                let copied = (0..grid.rows())
                    .all(|row| sheet.grid.copy_row(&grid, row, (before as u32).saturating_add(grid.line(row))));
                match copied {
                    true => grid.fault.map_or(Ok(()), |fault| Err(fault.within(&sheet.location, before))),
                    false => sheet.grid.fault.take().map_or(Ok(()), |fault| Err(fault.within(&sheet.location, 0))),
                }
            },
        )?;
        Ok(sheet)
    }

    pub(crate) fn rows(&self) -> usize {
        self.grid.rows()
    }

    pub(crate) fn line(&self, row: usize) -> u64 {
        self.grid.line(row).into()
    }

    /// The cell as it stands, without its padding.
    pub(crate) fn raw(&self, row: usize, column: usize) -> &str {
        self.grid.cell(row, column)
    }

    pub(crate) fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        clean(self.raw(row, column))
    }

    pub(crate) fn at(&self, row: usize, column: usize) -> Location {
        self.location.cell(self.line(row), column, &self.headers[column])
    }

    /// A reader for a column's numbers or durations.
    pub(crate) fn numbers(&self, column: usize) -> impl Fn(usize, bool) -> Result<i64> {
        let settle = |dialect: &Dialect| DecimalMarks::settle(&self.grid, column, self.delimiter, dialect, false);
        let (own, named) = (settle(&Dialect::default()), settle(&self.dialect));
        // --decimal is about the results, and this file may come from elsewhere. It speaks where the file does not.
        let (first, second) = if own.is_proved() { (own, named) } else { (named, own) };
        move |row, duration| {
            let read = |marks: &DecimalMarks| {
                let marks = if self.grid.is_typed(row, column) { &DecimalMarks::TYPED } else { marks };
                cells::figure(&self.text(row, column), marks, duration.then_some(Some(Unit::Seconds)), None)
                    .map(|parsed| parsed.value)
            };
            read(&first).or_else(|error: Error| read(&second).map_err(|_| error.at(self.at(row, column))))
        }
    }
}
