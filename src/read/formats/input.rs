//! Where a table comes from.

use super::grid::Grid;
use crate::value::figure::Figure;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A table to read: results, a roster, decisions or a published table.
///
/// The format of a file or a reader is told from its content: delimited text, a workbook (xlsx, xls, ods), JSON,
/// or a CLICS event feed.
pub struct Input {
    pub(crate) name: String,
    pub(in crate::read) origin: Origin,
    pub(in crate::read) sheet: Option<String>,
}

pub(in crate::read) enum Origin {
    File(PathBuf),
    Reader(Box<dyn Read + Send>),
    /// Headers, then rows that need no tidying and are made as they are asked for.
    Grids(Vec<String>, Box<dyn Iterator<Item = Grid> + Send>),
    /// A header row and the rows under it.
    Rows(Grid),
}

impl Input {
    /// A file. It is opened when the standings are computed.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::new(path.as_ref().display().to_string(), Origin::File(path.as_ref().to_owned()))
    }

    /// Any source of bytes. Messages call it `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::new(name.into(), Origin::Reader(Box::new(reader)))
    }

    /// Rows held in memory. Messages call them `name`, and count the headers as line 1.
    pub fn rows<V: Into<Value>>(
        name: impl Into<String>,
        headers: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = V>>,
    ) -> Self {
        let headers: Vec<Value> = headers.into_iter().map(|header| Value::from(header.into())).collect();
        let mut grid = Grid::new(headers.len());
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect::<Vec<Value>>());
        for (row, line) in std::iter::once(headers).chain(rows).zip(1..) {
            if !grid.push_typed(line, row.iter().map(|value| (value.text.as_str(), value.typed))) {
                break;
            }
        }
        Self::new(name.into(), Origin::Rows(grid))
    }

    /// Chooses a workbook's sheet by its name, or by its number from 1.
    #[must_use]
    pub fn sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }

    pub(crate) fn grids(name: &str, headers: Vec<String>, grids: impl Iterator<Item = Grid> + Send + 'static) -> Self {
        Self::new(name.to_owned(), Origin::Grids(headers, Box::new(grids)))
    }

    fn new(name: String, origin: Origin) -> Self {
        Self { name, origin, sheet: None }
    }

    /// Whether both are the same file, or the same sheet of it.
    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        matches!((&self.origin, &other.origin), (Origin::File(a), Origin::File(b)) if a == b && self.sheet == other.sheet)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).field("sheet", &self.sheet).finish_non_exhaustive()
    }
}

/// A cell of [`Input::rows`]. Make one with `into()` from text, an integer, a [`Duration`], a [`Figure`] or an
/// `Option` of these. Give a fraction as text, such as `"70.5"`, so that it stays exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value {
    text: String,
    typed: bool,
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self { text, typed: false }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Duration> for Value {
    fn from(duration: Duration) -> Self {
        Self { text: format!("{}.{:09}s", duration.as_secs(), duration.subsec_nanos()), typed: true }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self { text: number.to_string(), typed: true }
            }
        }
    )*};
}

from_numbers!(i32, i64, u32, u64, usize, Figure);
