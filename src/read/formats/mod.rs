//! From bytes to a header and blocks of cells. Each format has a file.

mod delimited;
mod feed;
pub(super) mod grid;
pub(super) mod header;
pub(super) mod input;
mod json;
pub(super) mod table;
mod text;
pub(super) mod tokens;
mod workbook;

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
