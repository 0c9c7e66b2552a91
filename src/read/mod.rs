//! From files to batches of results: a file per format, then the header, the columns' roles and their values.

mod batch;
mod bind;
mod cells;
mod columns;
mod decisions;
mod delimited;
mod feed;
mod grid;
mod header;
mod input;
mod json;
mod marks;
mod results;
mod roster;
mod screen;
mod sheet;
mod table;
mod text;
mod tokens;
mod wanted;
mod workbook;

pub(crate) use batch::{Batch, FirstFault};
pub(crate) use bind::{Binding, Lane, LaneEvent, Repeats};
pub(crate) use columns::Finder;
pub(crate) use decisions::{Decision, Decisions, Verdict};
pub(crate) use grid::Grid;
pub(crate) use header::Fit;
pub use input::{Input, Value};
pub(crate) use results::ResultsFile;
pub(crate) use roster::Roster;
pub(crate) use sheet::Sheet;
pub(crate) use table::Document;
pub(crate) use tokens::Tokens;
pub(crate) use wanted::{By, Wanted};

use crate::value::number::Decimal;

/// How to read files that need to be told.
#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(crate) encoding: &'static encoding_rs::Encoding,
    pub(crate) delimiter: Option<u8>,
    pub(crate) decimal: Option<Decimal>,
    /// The bytes read before anything is settled, and the bytes of each later block. Only tests change them.
    pub(crate) head_bytes: usize,
    pub(crate) block_bytes: usize,
    pub(crate) threads: Option<usize>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            encoding: encoding_rs::UTF_8,
            delimiter: None,
            decimal: None,
            head_bytes: 1 << 20,
            block_bytes: 96 << 10,
            threads: None,
        }
    }
}
