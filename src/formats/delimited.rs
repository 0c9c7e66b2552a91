//! Delimited text to cells. [`Records`] defines the grammar; [`split`] takes a short cut through regular blocks.
//!
//! A quote opens a cell only at its start, after any spaces. Anywhere else it is an ordinary character.

use super::grid::Grid;
use super::text::{Text, line_ends};
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::{limits, simd};
use memchr::{memchr, memchr_iter, memrchr2};
use std::borrow::Cow;

/// Stands for the delimiter of a file with one column. It never occurs in UTF-8.
pub(crate) const NO_DELIMITER: u8 = 0xff;

fn unclosed_quote() -> Error {
    Error::input(message!("unclosed-quote")).help(message!("close-the-quote"))
}

pub(super) fn long_line() -> Error {
    Error::limit(message!("line-too-long", limit = limits::ROW_BYTES >> 20))
}

/// Reads a row at a time.
pub(crate) struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    pub(crate) position: usize,
    /// The line ends passed so far.
    pub(crate) lines: u32,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, delimiter: u8) -> Self {
        Self { text, delimiter, position: 0, lines: 0 }
    }

    /// Replaces `cells` with the next row's. Returns false at the end. After an error, `lines` is at its line.
    pub(crate) fn next(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<bool, Error> {
        cells.clear();
        let bytes = self.text.as_bytes();
        if self.position >= bytes.len() {
            return Ok(false);
        }
        loop {
            if cells.len() >= limits::COLUMNS {
                return Err(Error::limit(message!("too-many-columns", limit = limits::COLUMNS)));
            }
            cells.push(self.cell()?);
            let end = bytes.get(self.position).copied();
            self.position += 1 + usize::from(end == Some(b'\r') && bytes.get(self.position + 1) == Some(&b'\n'));
            if end != Some(self.delimiter) {
                self.position = self.position.min(bytes.len());
                self.lines += 1;
                return Ok(true);
            }
        }
    }

    fn end_of_cell(&self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..];
        from + rest
            .iter()
            .position(|&byte| byte == self.delimiter || byte == b'\n' || byte == b'\r')
            .unwrap_or(rest.len())
    }

    fn cell(&mut self) -> Result<Cow<'a, str>, Error> {
        let (text, bytes, start) = (self.text, self.text.as_bytes(), self.position);
        let open = start + bytes[start..].iter().take_while(|&&byte| byte == b' ' && byte != self.delimiter).count();
        if bytes.get(open) != Some(&b'"') {
            self.position = self.end_of_cell(start);
            return Ok(Cow::Borrowed(&text[start..self.position]));
        }
        let close = closing_quote(bytes, open).ok_or_else(unclosed_quote)?;
        self.position = self.end_of_cell(close + 1);
        let (inside, breaks) = (&text[open + 1..close], line_ends(&text[open + 1..close]));
        if text[close + 1..self.position].trim().is_empty() {
            self.lines += breaks;
            return Ok(if inside.contains('"') {
                Cow::Owned(inside.replace("\"\"", "\""))
            } else {
                Cow::Borrowed(inside)
            });
        }
        // The quote that seemed to close this one opens a value on a later line.
        if breaks > 0 {
            return Err(unclosed_quote());
        }
        // Typed by hand: "Flash" Reis, or "Ana "Flash" Reis".
        let whole = text[open..self.position].trim_end();
        Ok(Cow::Borrowed(whole[1..].strip_suffix('"').unwrap_or(whole)))
    }
}

fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut from = open + 1;
    loop {
        let quote = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

/// Whole rows of text, and the error that follows them at this many lines further down.
pub(crate) struct Block {
    text: String,
    fault: Option<(u32, Error)>,
}

/// Takes about `size` bytes of whole rows.
pub(crate) fn next_block(text: &mut Text, delimiter: u8, size: usize) -> Option<Block> {
    let mut wanted = size;
    loop {
        text.fill(wanted);
        if text.is_exhausted() && text.failure.is_none() {
            return (!text.pending.is_empty()).then(|| Block { text: std::mem::take(&mut text.pending), fault: None });
        }
        let (end, in_quotes) = last_row_end(text.pending.as_bytes(), delimiter, text.is_exhausted());
        let fault = match text.failure.take() {
            Some(failure) => (line_ends(&text.pending[end..]), failure),
            None if end > 0 => return Some(Block { text: text.take(end), fault: None }),
            None if text.pending.len() <= limits::ROW_BYTES => {
                wanted = (text.pending.len() * 2).clamp(1, limits::ROW_BYTES + 1);
                continue;
            }
            None if in_quotes => (0, unclosed_quote()),
            None => (0, long_line()),
        };
        let block = Block { text: text.take(end), fault: Some(fault) };
        text.abandon();
        return Some(block);
    }
}

/// Where the last whole row ends, and whether the text ends inside quotes.
fn last_row_end(bytes: &[u8], delimiter: u8, complete: bool) -> (usize, bool) {
    let (mut quoted, mut open, mut doubled) = (Vec::new(), None, usize::MAX);
    for quote in memchr_iter(b'"', bytes) {
        match open {
            Some(_) if quote == doubled => {}
            Some(_) if bytes.get(quote + 1) == Some(&b'"') => doubled = quote + 1,
            Some(start) => {
                quoted.push(start..quote);
                open = None;
            }
            None => {
                let before = bytes[..quote].iter().rev().find(|&&byte| byte != b' ' || byte == delimiter);
                open = before.is_none_or(|&byte| byte == delimiter || byte == b'\n' || byte == b'\r').then_some(quote);
            }
        }
    }
    // A CR at the very end may be half of a CRLF.
    let mut limit = open.unwrap_or(bytes.len() - usize::from(!complete && bytes.last() == Some(&b'\r')));
    while let Some(end) = memrchr2(b'\n', b'\r', &bytes[..limit]) {
        match quoted.get(quoted.partition_point(|span| span.end < end)) {
            Some(span) if span.start < end => limit = span.start,
            _ => return (end + 1, open.is_some()),
        }
    }
    (0, open.is_some())
}

pub(crate) fn split(block: Block, delimiter: u8, width: usize) -> Grid {
    let mut grid =
        split_regular(block.text, delimiter, width).unwrap_or_else(|text| split_plain(&text, delimiter, width));
    if let Some((lines, error)) = block.fault {
        grid.fail(grid.line_count + u64::from(lines) + 1, error);
    }
    grid
}

fn split_plain(text: &str, delimiter: u8, width: usize) -> Grid {
    let (mut grid, mut records, mut cells) = (Grid::new(width), Records::new(text, delimiter), Vec::new());
    grid.text.reserve(text.len() + 1);
    loop {
        let line = records.lines + 1;
        match records.next(&mut cells) {
            Ok(true) if cells.iter().all(|cell| cell.is_empty()) => {}
            Ok(true) if grid.push(line, cells.iter().map(AsRef::as_ref)) => {
                if cells.len() < width && cells.iter().any(|cell| !cell.trim().is_empty()) {
                    grid.short_rows.push((line, cells.len()));
                }
            }
            Ok(_) => break,
            Err(error) => {
                grid.fail(u64::from(records.lines) + 1, error);
                break;
            }
        }
    }
    grid.line_count = records.lines.into();
    grid
}

/// Indexes the text where it lies, if every row is one line of `width` cells, all lines end alike, and quotes only
/// ever wrap whole cells. Otherwise gives the text back.
fn split_regular(mut text: String, delimiter: u8, width: usize) -> Result<Grid, String> {
    let length = text.len();
    if !text.ends_with('\n') || width == 0 {
        return Err(text);
    }
    // The padding also lets a cell at the very end be loaded as one word.
    text.extend(std::iter::repeat_n('\0', (length + 8).next_multiple_of(64) - length));
    let crlf = text.as_bytes()[..length].ends_with(b"\r\n");
    // Enough for cells of two digits, as most scores are.
    let mut starts: Vec<u32> = Vec::with_capacity(length / 3 + 64);
    starts.push(0);
    let (mut base, mut rows, mut irregular, mut any_quotes, mut last_line) = (1, 0, 0, 0, 1);
    // What the last byte of the previous 64 was: a separator, a CR, a closing quote; and whether it was inside quotes.
    let (mut after_separator, mut after_return, mut after_close, mut inside) = (1, 0, 0, 0u64);
    simd::scan(
        text.as_bytes().as_chunks().0,
        delimiter,
        #[inline(always)]
        |marks| {
            let mut separators = marks.delimiters | marks.newlines;
            if marks.quotes | inside | after_close != 0 {
                let within =
                    [1, 2, 4, 8, 16, 32].iter().fold(marks.quotes, |bits, shift| bits ^ bits << shift) ^ inside;
                let (opens, closes) = (marks.quotes & within, marks.quotes & !within);
                separators &= !within;
                irregular |= opens & !(separators << 1 | after_separator)
                    | (closes << 1 | after_close) & !(separators | marks.returns)
                    | (marks.newlines | marks.returns) & within;
                (after_close, inside, any_quotes) = (closes >> 63, ((within as i64) >> 63) as u64, 1);
            }
            irregular |= if crlf { (marks.returns << 1 | after_return) ^ marks.newlines } else { marks.returns };
            (after_separator, after_return) = (separators >> 63, marks.returns >> 63);
            rows += marks.newlines.count_ones() as usize;
            // A row that might hold too long a cell is left to the plain reader.
            irregular |= u64::from(base - last_line > limits::CELL_BYTES as u32 - 128);
            last_line = if marks.newlines == 0 { last_line } else { base };
            // Eight starts are written at a time and the surplus is cut off, which is quicker than a branch for each.
            let count = starts.len() + separators.count_ones() as usize;
            while separators != 0 {
                starts.extend_from_slice(&std::array::from_fn::<u32, 8, _>(|_| {
                    let start = base + separators.trailing_zeros();
                    separators &= separators.wrapping_sub(1);
                    start
                }));
            }
            starts.truncate(count);
            base += 64;
        },
    );
    let ends_a_line = |row: &[u32]| text.as_bytes().get((row[width - 1] as usize).wrapping_sub(1)) == Some(&b'\n');
    if irregular | inside != 0 || starts.len() != rows * width + 1 || !starts[1..].chunks_exact(width).all(ends_a_line)
    {
        text.truncate(length);
        return Err(text);
    }
    let mut grid = Grid::new(width);
    (grid.text, grid.starts, grid.rows, grid.line_count) = (text, starts, rows, rows as u64);
    (grid.crlf, grid.quoted) = (crlf, any_quotes != 0);
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;
    use proptest::prelude::*;

    type Rows = (Vec<(u64, Vec<String>)>, Option<String>);

    fn collect(grids: impl Iterator<Item = Grid>) -> Rows {
        let (mut rows, mut base) = (Vec::new(), 0);
        for grid in grids {
            let filled = (0..grid.rows).filter(|&row| grid.row(row).any(|cell| !cell.is_empty()));
            rows.extend(
                filled.map(|row| (base + u64::from(grid.line(row)), grid.row(row).map(str::to_owned).collect())),
            );
            if let Some(fault) = grid.fault {
                return (rows, Some(fault.within(&Default::default(), base).to_string()));
            }
            base += grid.line_count;
        }
        (rows, None)
    }

    fn in_blocks(content: &str, size: usize) -> Rows {
        let mut text = Text::utf8(Box::new(std::io::Cursor::new(content.to_owned())));
        collect(std::iter::from_fn(|| next_block(&mut text, b',', size)).map(|block| split(block, b',', 3)))
    }

    proptest! {
        #![proptest_config(seeded(1500))]
        #[test]
        fn blocks_agree_with_the_plain_reader_on_anything(
            content in r#"([aé ,,""\n\r]{0,6}|(([a1]{0,9}|"[a, ]{0,30}"),){2}(a|"é,")\n|(a,"b",c\r\n){1,12}){0,12}"#,
            size in 1usize..200,
        ) {
            prop_assert_eq!(in_blocks(&content, size), collect([split_plain(&content, b',', 3)].into_iter()));
        }

        #[test]
        fn blocks_agree_with_the_csv_crate_on_what_it_writes(
            rows in prop::collection::vec(prop::array::uniform3("x([aé]{0,20}|[a,\"\n\r ]{0,5})x"), 0..20),
            crlf in any::<bool>(),
            size in 1usize..300,
        ) {
            let terminator = if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
            let mut writer = csv::WriterBuilder::new().terminator(terminator).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let (read, fault) = in_blocks(&String::from_utf8(writer.into_inner().unwrap()).unwrap(), size);
            prop_assert_eq!(fault, None);
            prop_assert_eq!(read.into_iter().map(|(_, cells)| cells).collect::<Vec<_>>(), rows);
        }
    }
}
