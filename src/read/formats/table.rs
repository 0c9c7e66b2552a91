//! An opened input: its format told, its header found, and its rows ready to be taken a block at a time.

use super::delimited::{self, Block, Records};
use super::feed::{self, Feed};
use super::grid::Grid;
use super::header::{self, Found, Judge, Row};
use super::input::{Input, Origin};
use super::text::{Text, line_ends};
use super::workbook::{self, Workbook};
use super::{Dialect, json};
use crate::error::{Error, Location, Result, Warning, listed, quoted};
use crate::{limits, parallel};
use std::io::{Cursor, Read};

/// An input whose format is known.
pub(crate) struct Document {
    location: Location,
    content: Content,
}

enum Content {
    Text(Box<Text>),
    Workbook(Box<Workbook>, Option<String>),
    /// The first row is the header.
    Rows(Grid),
    Grids(Vec<String>, Grids),
    Feed(Box<Feed>),
}

type Grids = Box<dyn Iterator<Item = Grid> + Send>;

impl Document {
    pub(crate) fn open(input: Input, dialect: &Dialect) -> Result<Self> {
        let location = Location::file(&input.name);
        let content = match input.origin {
            Origin::File(path) => match std::fs::File::open(path) {
                Ok(file) => sniff(Box::new(file), input.sheet, dialect),
                Err(error) => Err(Error::io(&error)),
            },
            Origin::Reader(reader) => sniff(reader, input.sheet, dialect),
            Origin::Rows(grid) => Ok(Content::Rows(grid)),
            Origin::Grids(headers, grids) => Ok(Content::Grids(headers, grids)),
        };
        Ok(Self { content: content.map_err(|error| error.within(&location, 0))?, location })
    }

    /// If this is an event feed: lets it set the plan's terms, becomes its submissions, and returns its teams.
    pub(crate) fn unpack_feed(&mut self, plan: &mut crate::rules::Plan, public: bool) -> Result<Option<Self>> {
        let Content::Feed(feed) = &self.content else { return Ok(None) };
        let (submissions, teams) = feed.unpack(plan, public).map_err(|error| error.within(&self.location, 0))?;
        self.content = Content::Rows(submissions);
        Ok(Some(Self { location: self.location.clone(), content: Content::Rows(teams) }))
    }

    pub(crate) fn table(self, dialect: &Dialect, judge: Judge<'_>, warnings: &mut Vec<Warning>) -> Result<Table> {
        let Self { mut location, content } = self;
        let mut table = Table {
            location: location.clone(),
            headers: Vec::new(),
            header_line: 1,
            titles: Vec::new(),
            delimiter: None,
            generated: false,
            head: Grid::new(0),
            lines_before: 0,
            rest: Rest::Nothing,
        };
        let found = match content {
            Content::Text(text) => table.take_text(text, dialect, judge),
            Content::Rows(grid) => table.take_grid(grid, 1, judge),
            Content::Workbook(mut workbook, sheet) => {
                workbook.choose(sheet.as_deref(), judge).and_then(|(sheet, grid)| {
                    location.sheet = Some(sheet);
                    table.take_grid(grid, usize::MAX, judge)
                })
            }
            Content::Grids(headers, grids) => {
                (table.head, table.rest, table.generated) = (Grid::new(headers.len()), Rest::Grids(grids), true);
                return Ok(Table { headers, ..table });
            }
            Content::Feed(_) => Err(Error::usage("an event feed can only be given as the results")),
        };
        let found = found.map_err(|error| error.within(&location, 0))?;
        if let Some(line) = found.stray_result().filter(|_| found.fit.complete) {
            warnings.push(Warning::new(format!(
                "{}: this row is above the header, and was left out",
                location.line(line.into())
            )));
        }
        table.titles = found.titles.iter().map(Row::filled).collect();
        Ok(Table { location, header_line: found.header.line.into(), headers: found.header.cells, ..table })
    }
}

fn sniff(mut reader: Box<dyn Read + Send>, sheet: Option<String>, dialect: &Dialect) -> Result<Content> {
    let mut start = Vec::new();
    reader.by_ref().take(8).read_to_end(&mut start).map_err(|error| Error::io(&error))?;
    let is_workbook = workbook::is_workbook(&start);
    let reader = Box::new(Cursor::new(start).chain(reader));
    if is_workbook {
        return Ok(Content::Workbook(Box::new(Workbook::open(reader)?), sheet));
    }
    let mut text = Text::new(reader, dialect.encoding);
    text.fill(dialect.head_bytes);
    if !json::is_json(&text.pending) {
        return Ok(Content::Text(Box::new(text)));
    }
    let whole = json::read_whole(text)?;
    Ok(if feed::is_feed(&whole) {
        Content::Feed(Box::new(Feed::parse(&whole)?))
    } else {
        Content::Rows(json::rows(&whole)?)
    })
}

pub(in crate::read) fn empty() -> Error {
    Error::input("the file is empty").help("it needs a row of headers, and a row for each result under it")
}

enum Rest {
    Nothing,
    Text(Box<Text>, u8),
    Grids(Grids),
}

pub(crate) struct Table {
    pub(crate) location: Location,
    pub(crate) headers: Vec<String>,
    pub(in crate::read) header_line: u64,
    /// How many cells each title above the header fills.
    pub(in crate::read) titles: Vec<usize>,
    /// Of delimited text.
    pub(in crate::read) delimiter: Option<u8>,
    /// The rows are made by the program, and need no tidying.
    pub(in crate::read) generated: bool,
    /// The first rows, which are all of them in a small file.
    pub(in crate::read) head: Grid,
    pub(in crate::read) lines_before: u64,
    rest: Rest,
}

enum Job {
    Block(Block, u8),
    Grid(Grid),
}

impl Table {
    fn take_text(&mut self, mut text: Box<Text>, dialect: &Dialect, judge: Judge<'_>) -> Result<Found> {
        let at_line = |error: Error, line: u32| error.at(Location::default().line(line.into()));
        if !text.pending.contains(['\n', '\r']) {
            text.fill(limits::ROW_BYTES + 1);
            if text.pending.len() > limits::ROW_BYTES && !text.pending.contains(['\n', '\r']) {
                return Err(at_line(Error::limit("the line is longer than the limit of 4 MiB"), 1));
            }
        }
        if text.pending.bytes().take(4).any(|byte| byte == 0) {
            let error = Error::input("this is not text, nor a workbook");
            return Err(error.help("if it is UTF-16 without a byte-order mark, add --encoding utf-16le"));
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
        text.take(found.header.end + usize::from(split_pair));
        let width = found.header.cells.len();
        let block = delimited::next_block(&mut text, delimiter, dialect.head_bytes);
        self.head = block.map_or_else(|| Grid::new(width), |block| delimited::split(block, delimiter, width));
        (self.delimiter, self.lines_before) = (Some(delimiter), found.header.lines.into());
        if !(text.is_exhausted() && text.pending.is_empty()) {
            self.rest = Rest::Text(text, delimiter);
        }
        Ok(found)
    }

    /// The header is among the first `candidates` rows.
    fn take_grid(&mut self, mut grid: Grid, candidates: usize, judge: Judge<'_>) -> Result<Found> {
        let Some(found) = header::find(rows_of(&grid).take(candidates), judge) else {
            return Err(grid.fault.unwrap_or_else(empty));
        };
        grid.retain(|row| row >= found.header.end);
        self.head = grid;
        Ok(found)
    }

    pub(in crate::read) fn is_whole(&self) -> bool {
        matches!(self.rest, Rest::Nothing)
    }

    pub(crate) fn at_header(&self) -> Location {
        self.location.line(self.header_line)
    }

    pub(crate) fn found_headers(&self) -> String {
        format!(
            "the headers found are: {}",
            listed(self.headers.iter().filter(|header| !header.is_empty()).map(|header| quoted(header)), 60)
        )
    }

    /// Gives `work` each block of rows, on any thread, and `take` its outcome in order, with the lines before it.
    pub(in crate::read) fn each_block<T: Send>(
        self,
        dialect: &Dialect,
        work: impl Fn(Grid) -> T + Sync,
        mut take: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<()> {
        let threads = if self.is_whole() { 1 } else { dialect.threads.unwrap_or_else(parallel::threads) };
        let Self { head, mut rest, mut lines_before, headers, .. } = self;
        let later = std::iter::from_fn(|| match &mut rest {
            Rest::Nothing => None,
            Rest::Text(text, delimiter) => {
                delimited::next_block(text, *delimiter, dialect.block_bytes).map(|block| Job::Block(block, *delimiter))
            }
            Rest::Grids(grids) => grids.next().map(Job::Grid),
        });
        let work = |job| {
            let grid = match job {
                Job::Block(block, delimiter) => delimited::split(block, delimiter, headers.len()),
                Job::Grid(grid) => grid,
            };
            (grid.line_count, work(grid))
        };
        parallel::in_order(threads, std::iter::once(Job::Grid(head)).chain(later), work, |(lines, done)| {
            lines_before += lines;
            take(done, lines_before - lines)
        })
    }
}

pub(in crate::read) fn rows_of(grid: &Grid) -> impl Iterator<Item = Row> {
    (0..grid.rows()).map(|row| Row::new(grid.row(row), grid.line(row), row + 1, 0))
}
