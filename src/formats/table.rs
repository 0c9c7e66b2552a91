//! An opened input: its header found, and its rows ready to be taken a block at a time.

use super::delimited::{self, Block, Records};
pub(crate) use super::document::Document;
use super::frame::{self, Frame};
use super::grid::Grid;
use super::header::{self, Found, Judge, Row};
use super::text::{Text, line_ends};
use super::{Dialect, FileFormat};
use crate::account::LeftOut;
use crate::base::error::{Error, Location, Result, Warning, quoted};
use crate::base::message::{Fix, Message, list, message};
use crate::base::{limits, parallel};
use std::ops::Range;

pub(crate) type Grids = Box<dyn Iterator<Item = Grid> + Send>;

/// The column that is added to hold the title that each row is under.
pub(crate) const SECTION: &str = "section";

pub(crate) fn empty() -> Error {
    Error::input(message!("file-empty")).help(message!("file-needs-rows"))
}

/// Something about a column that is worth a warning only if the column is read.
pub(crate) struct ColumnCaveat {
    pub(super) column: usize,
    /// It is harmless in a name or a category, and matters in a figure that counts.
    pub(super) only_if_counted: bool,
    pub(crate) warning: Warning,
}

enum Rest {
    Nothing,
    Text(Box<Text>, u8),
    Grids(Grids),
    Frame(Box<dyn Frame>),
}

pub(crate) struct Table {
    pub(crate) location: Location,
    pub(crate) format: FileFormat,
    /// The standard name of the encoding that text was read in.
    pub(crate) encoding: Option<&'static str>,
    /// The file's sheets, or tables, that are not read. Of several that are read, the first lists them.
    pub(crate) other_sheets: Vec<String>,
    /// What stands above the header: a caption or a heading, then the cells of any titles.
    pub(crate) captions: Vec<String>,
    /// The lines under the header that are not among the rows, such as headings, in order.
    pub(crate) left_out: Vec<(u64, LeftOut)>,
    /// The first of the columns that the file does not have.
    pub(crate) added_from: Option<usize>,
    /// The one of them that gives the title that each row is under.
    pub(crate) section: Option<usize>,
    pub(crate) caveats: Vec<ColumnCaveat>,
    /// The rows above the header.
    pub(crate) above: Vec<Row>,
    /// The file has no header, and so all of `headers` are empty.
    pub(crate) is_headless: bool,
    /// It is only some of its sheet's lines.
    pub(crate) is_a_part: bool,
    /// It is a copy of the first rows of a longer table.
    pub(crate) is_a_sample: bool,
    /// If a row is longer than the header: all the rows, in as many columns as the longest has.
    pub(crate) ragged: Option<Grid>,
    pub(crate) headers: Vec<String>,
    pub(crate) header_line: u64,
    /// How many cells each title above the header fills.
    pub(crate) titles: Vec<usize>,
    /// Of delimited text.
    pub(crate) delimiter: Option<u8>,
    /// The rows are made by the program, and need no tidying.
    pub(crate) generated: bool,
    /// The first rows, which are all of them in a small file.
    pub(crate) head: Grid,
    pub(crate) lines_before: u64,
    rest: Rest,
}

enum Job<'a> {
    Block(Block, u8),
    Grid(Grid),
    Frame(&'a dyn Frame, Range<usize>),
}

impl Table {
    pub(super) fn new(location: Location, format: FileFormat) -> Self {
        Self {
            location,
            format,
            encoding: None,
            other_sheets: Vec::new(),
            captions: Vec::new(),
            left_out: Vec::new(),
            added_from: None,
            section: None,
            above: Vec::new(),
            is_headless: false,
            is_a_part: false,
            is_a_sample: false,
            ragged: None,
            caveats: Vec::new(),
            headers: Vec::new(),
            header_line: 1,
            titles: Vec::new(),
            delimiter: None,
            generated: false,
            head: Grid::new(0),
            lines_before: 0,
            rest: Rest::Nothing,
        }
    }

    /// Another table of the same sheet, with no rows yet.
    pub(crate) fn like(&self, headers: Vec<String>, header_line: u64) -> Self {
        let (encoding, delimiter, lines_before, generated) =
            (self.encoding, self.delimiter, self.lines_before, self.generated);
        let (head, table) = (Grid::new(headers.len()), Self::new(self.location.clone(), self.format));
        let is_headless = headers.iter().all(String::is_empty);
        Self { encoding, delimiter, lines_before, generated, head, headers, header_line, is_headless, ..table }
    }

    /// Heads the last column of the rows, which holds their titles.
    pub(crate) fn add_section_header(&mut self) {
        let is_taken = self.headers.iter().any(|header| header.eq_ignore_ascii_case(SECTION));
        (self.section, self.added_from) = (Some(self.headers.len()), Some(self.headers.len()));
        self.headers.push(if is_taken { format!("{SECTION} title") } else { SECTION.to_owned() });
    }

    /// Takes the rest of the rows into `head`.
    pub(crate) fn read_to_end(&mut self, dialect: &Dialect) -> Result<()> {
        let rest = std::mem::replace(&mut self.rest, Rest::Nothing);
        let (head, mut all) = (std::mem::take(&mut self.head), Grid::new(self.headers.len()));
        let blocks = Self { head, rest, lines_before: 0, ..self.like(self.headers.clone(), 0) };
        blocks.each_block(
            dialect,
            |block| block,
            |mut block, lines_before| {
                all.line_count += block.line_count;
                all.append(&mut block, lines_before);
                Ok(())
            },
        )?;
        self.head = all;
        Ok(())
    }

    pub(super) fn take_text(&mut self, mut text: Box<Text>, dialect: &Dialect, judge: Judge<'_>) -> Result<Found> {
        let at_line = |error: Error, line: u32| error.at(Location::default().line(line.into()));
        if !text.pending.contains(['\n', '\r']) {
            text.fill(limits::ROW_BYTES + 1);
            if text.pending.len() > limits::ROW_BYTES && !text.pending.contains(['\n', '\r']) {
                return Err(at_line(delimited::long_line(), 1));
            }
        }
        if text.pending.bytes().take(4).any(|byte| byte == 0) {
            let error = Error::input(message!("not-text"));
            return Err(error.fix(message!("read-as-utf16"), [Fix::new("encoding", "utf-16le")]));
        }
        // Only whole lines can be a header.
        let complete = text.is_exhausted() && text.failure.is_none();
        let lines = if complete {
            &text.pending
        } else {
            &text.pending[..text.pending.rfind(['\n', '\r']).map_or(0, |end| end + 1)]
        };
        let found = header::find_in_text(lines, dialect.delimiter, judge);
        if found.as_ref().is_none_or(|(found, _)| !found.fit.complete) {
            if let Some(failure) = text.failure.take() {
                return Err(at_line(failure, line_ends(&text.pending) + 1));
            }
            Records::new(lines, found.as_ref().map_or(b',', |found| found.1))
                .next(&mut Vec::new())
                .map_err(|error| at_line(error, 1))?;
        }
        let (found, delimiter) = found.ok_or_else(empty)?;
        // The LF of the header's CRLF may not have been read yet.
        text.fill(found.header.end + 1);
        let split_pair =
            text.pending[..found.header.end].ends_with('\r') && text.pending[found.header.end..].starts_with('\n');
        text.skip(found.header.end + usize::from(split_pair));
        let width = found.header.cells.len();
        let whole = text.is_exhausted().then(|| text.pending.clone());
        let block = delimited::next_block(&mut text, delimiter, dialect.head_bytes);
        self.head = block.map_or_else(|| Grid::new(width), |block| delimited::split(block, delimiter, width));
        if self.head.fault.as_ref().is_some_and(|fault| fault.diagnostic().code() == "row-too-long") {
            self.ragged = whole.and_then(|whole| ragged(&whole, delimiter));
        }
        (self.delimiter, self.lines_before) = (Some(delimiter), found.header.lines.into());
        if !(text.is_exhausted() && text.pending.is_empty()) {
            self.rest = Rest::Text(text, delimiter);
        }
        Ok(found)
    }

    /// The first row is the header.
    pub(super) fn take_grid(&mut self, mut grid: Grid, judge: Judge<'_>) -> Result<Found> {
        let first = (0..grid.rows().min(1)).map(|row| Row::new(grid.row(row), grid.line(row), row + 1, 0));
        let Some(found) = header::find(first, judge) else {
            return Err(grid.fault.unwrap_or_else(empty));
        };
        grid.retain(|row| row >= found.header.end);
        self.head = grid;
        Ok(found)
    }

    pub(super) fn take_frame(&mut self, frame: Box<dyn Frame>, judge: Judge<'_>) -> Result<Found> {
        if frame.headers().len() > limits::COLUMNS {
            return Err(Error::limit(message!("too-many-columns", limit = limits::COLUMNS)));
        }
        let header = Row::new(frame.headers().iter().map(String::as_str), 1, 0, 0);
        let found = header::find(std::iter::once(header), judge).ok_or_else(empty)?;
        let mut blocks = frame::blocks(&*frame);
        (self.head, self.lines_before) = (frame::grid(&*frame, blocks.next().unwrap_or_default()), 1);
        if blocks.next().is_some() {
            self.rest = Rest::Frame(frame);
        }
        Ok(found)
    }

    pub(super) fn take_grids(&mut self, headers: Vec<String>, grids: Grids) {
        (self.head, self.rest, self.generated) = (Grid::new(headers.len()), Rest::Grids(grids), true);
        self.headers = headers;
    }

    /// Warns of hidden columns among those `used`, and of merged cells in those whose figures are `counted`.
    pub(crate) fn warn_of_columns(&self, used: &[usize], counted: &[usize], warnings: &mut Vec<Warning>) {
        for caveat in &self.caveats {
            let columns = if caveat.only_if_counted { counted } else { used };
            if columns.contains(&caveat.column) {
                warnings.push(caveat.warning.clone());
            }
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        matches!(self.rest, Rest::Nothing) && !self.is_a_sample
    }

    /// As for a document. Delimited text and rows in memory are no larger than what was given.
    pub(crate) fn held_bytes(&self) -> usize {
        if matches!(self.format, FileFormat::Delimited | FileFormat::Rows) { 0 } else { self.head.held_bytes() }
    }

    pub(crate) fn at_header(&self) -> Location {
        self.location.line(self.header_line.max(1))
    }

    pub(crate) fn found_headers(&self) -> Message {
        if self.is_headless {
            return message!("file-has-no-header");
        }
        let headers = self.headers.iter().filter(|header| !header.is_empty()).map(|header| quoted(header));
        message!("headers-found", headers = list(headers, 60))
    }

    /// Gives `work` each block of rows, on any thread, and `take` its outcome in order, with the lines before it.
    pub(crate) fn each_block<T: Send>(
        self,
        dialect: &Dialect,
        work: impl Fn(Grid) -> T + Sync,
        mut take: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<()> {
        let threads = if self.is_whole() { 1 } else { dialect.threads.unwrap_or_else(parallel::threads) };
        let Self { head, mut rest, mut lines_before, headers, .. } = self;
        let later: Box<dyn Iterator<Item = Job<'_>> + Send> = match &mut rest {
            Rest::Nothing => Box::new(std::iter::empty()),
            Rest::Text(text, delimiter) => Box::new(std::iter::from_fn(|| {
                delimited::next_block(text, *delimiter, dialect.block_bytes).map(|block| Job::Block(block, *delimiter))
            })),
            Rest::Grids(grids) => Box::new(grids.map(Job::Grid)),
            Rest::Frame(frame) => {
                let frame = &**frame;
                Box::new(frame::blocks(frame).skip(1).map(move |rows| Job::Frame(frame, rows)))
            }
        };
        let work = |job| {
            let grid = match job {
                Job::Block(block, delimiter) => delimited::split(block, delimiter, headers.len()),
                Job::Grid(grid) => grid,
                Job::Frame(frame, rows) => frame::grid(frame, rows),
            };
            (grid.line_count, work(grid))
        };
        parallel::in_order(threads, std::iter::once(Job::Grid(head)).chain(later), work, |(lines, done)| {
            lines_before += lines;
            take(done, lines_before - lines)
        })
    }
}

/// Rows of different lengths, as tables that are stacked in one file have.
fn ragged(text: &str, delimiter: u8) -> Option<Grid> {
    const WIDEST: usize = 256;
    let (mut records, mut rows) = (Records::new(text, delimiter), Vec::new());
    loop {
        let (line, mut cells) = (records.lines + 1, Vec::new());
        match records.next(&mut cells).ok()? {
            true => rows.push((line, cells)),
            false => break,
        }
    }
    let width = rows.iter().map(|(_, cells)| cells.len()).max().filter(|&width| width <= WIDEST)?;
    let mut grid = Grid::new(Some(width).filter(|width| width * rows.len() <= limits::SPARSE_CELLS)?);
    grid.line_count = records.lines.into();
    rows.iter().all(|(line, cells)| grid.push(*line, cells.iter().map(AsRef::as_ref))).then_some(grid)
}
