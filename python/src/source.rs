//! A table as Python gives it: a path, or columns in memory.

use crate::column::Column;
use pyo3::prelude::*;
use standings::{Datum, Frame, Input};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(FromPyObject)]
pub(crate) enum Source {
    /// A name for messages, the headers, and the columns.
    Columns(String, Vec<String>, Vec<Column>),
    Path(PathBuf),
}

impl Source {
    /// The file that is read, if any.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        match self {
            Self::Columns(..) => None,
            Self::Path(path) => Some(Input::split_sheet(path).0.to_owned()),
        }
    }

    pub(crate) fn input(self) -> Input {
        match self {
            Self::Columns(name, headers, columns) => Input::frame(name, Columns { headers, columns }),
            Self::Path(path) => match Input::split_sheet(&path) {
                (file, Some(sheet)) => Input::file(file).sheet(sheet),
                (file, None) => Input::file(file),
            },
        }
    }
}

/// A file that is among the results twice, however its path is spelled.
pub(crate) fn given_twice(results: &[Source]) -> Option<&Path> {
    let mut seen = HashSet::new();
    for source in results {
        let Source::Path(path) = source else { continue };
        let (file, sheet) = Input::split_sheet(path);
        if file.canonicalize().is_ok_and(|file| !seen.insert((file, sheet))) {
            return Some(path);
        }
    }
    None
}

struct Columns {
    headers: Vec<String>,
    columns: Vec<Column>,
}

impl Frame for Columns {
    fn headers(&self) -> &[String] {
        &self.headers
    }

    fn rows(&self) -> usize {
        self.columns.first().map_or(0, Column::len)
    }

    fn cell(&self, row: usize, column: usize) -> Datum<'_> {
        self.columns[column].cell(row)
    }
}
