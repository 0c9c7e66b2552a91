//! Reading a column of cells as values. A value that cannot be read is an error, never zero.

mod combined;
mod errors;
mod single;
mod words;

pub(super) use combined::remark_in;
pub(super) use errors::{is_spreadsheet_error, not_a_date, spreadsheet_error, unsettled_date};
pub(super) use single::figure;
pub(super) use words::word_of;

use super::decimal_mark::DecimalMarks;
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::value::date_order::DateOrder;
use crate::base::value::duration::Unit;
use crate::base::value::number::{self, NOT_SHORT};
use crate::base::value::status::Status;
use crate::base::value::{self, NONE, UNIT};
use crate::base::{limits, simd};
use crate::formats::grid::Grid;
use crate::reading::role_word::role_word;
use crate::rules::{Kind, MissingMark, Others, Role};
use foldhash::HashMap;

/// Reads one value from each row, from these columns and for this role.
#[derive(Clone, Debug)]
pub(super) struct ValueReader {
    pub(super) role: usize,
    /// The role whose columns they are, which may be another.
    pub(super) from: usize,
    pub(super) how: How,
    pub(super) columns: Vec<(usize, DecimalMarks)>,
    /// The keys of the words that are no value.
    pub(super) blanks: Vec<String>,
    /// The mark of a match not yet played may stand in place of the value.
    pub(super) takes_unplayed: bool,
    pub(super) dates: Option<DateOrder>,
    /// The header promises a status, so any other word under it deserves a look.
    pub(super) expects_status: bool,
    /// The median of the column's first values that are written like `1:23`.
    pub(super) typical_time: Option<i64>,
    /// The first time zone that the column names. Moments in any other are brought into it.
    pub(super) zone: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum How {
    Plain,
    /// From the first column's clock time to the second's.
    Between,
    /// One side of the scores, added up.
    Side(usize),
    /// The number of scores in which one side has more.
    Wins(usize),
    Sum {
        drop_lowest: usize,
        drop_highest: usize,
        missing: Option<MissingMark>,
    },
    /// The columns name this side, the other side and the winner.
    Winner,
    /// A date, and a time of day in a column of its own.
    DayAndClock,
    /// The word in brackets after a score.
    Remark,
}

impl How {
    pub(super) const SUM: Self = Self::Sum { drop_lowest: 0, drop_highest: 0, missing: None };
}

/// What a column held, as far as its first fault.
#[derive(Debug, Default)]
pub(super) struct ReadValues {
    pub(super) values: Vec<i64>,
    /// By row, in order.
    pub(super) statuses: Vec<(u32, Status)>,
    /// The rows that say "absent" in place of a score.
    pub(super) absences: Vec<u32>,
    /// The first row where digits were rounded away, and the first where a clock passed midnight.
    pub(super) rounded: Option<usize>,
    pub(super) past_midnight: Option<usize>,
    /// The first row whose finish is shortly before its start, so that its time is nearly a whole day.
    pub(super) just_before_start: Option<usize>,
    /// The rows with a word that was passed over, and that may have been meant as a status.
    pub(super) unknown_words: Vec<usize>,
    pub(super) fault: Option<CellFault>,
}

#[derive(Debug)]
pub(super) struct CellFault {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) error: Error,
}

/// A value, or an error with the position among the reader's columns of the one at fault.
type ValueOrFault = Result<i64, (usize, Error)>;

struct CellReader<'a> {
    reader: &'a ValueReader,
    role: &'a Role,
    from: &'a Role,
    grid: &'a Grid,
    read: ReadValues,
    /// Words, places and dates repeat, so each spelling is worked out once a block.
    known: HashMap<&'a str, words::WordMeaning>,
}

impl ValueReader {
    /// The column that a message about the value points to.
    pub(super) fn column(&self) -> usize {
        self.columns.last().map_or(0, |(column, _)| *column)
    }

    pub(super) fn read(&self, roles: &[Role], grid: &Grid) -> ReadValues {
        let (role, from) = (&roles[self.role], &roles[self.from]);
        let mut cells =
            CellReader { reader: self, role, from, grid, read: ReadValues::default(), known: HashMap::default() };
        let mut values = match self.short_path_mark(role) {
            // A typed number has a dot, whatever the column's mark.
            Some(mark) if mark != b',' || !grid.has_typed() => cells.mostly_short_numbers(mark),
            _ => (0..grid.rows()).map(|row| cells.value(row)).collect(),
        };
        if let Some(decimals) = role.round {
            for value in values.iter_mut().filter(|value| **value != NONE) {
                *value = number::round(*value, decimals);
            }
        }
        let last = i64::from(limits::LAP_NUMBER) * UNIT;
        if role.kind == Kind::Sequence
            && value::any(&values, |value| value > last)
            && let Some(row) = values.iter().position(|&value| value > last)
        {
            let message = message!("sequence-too-long", role = role_word(&role.name), most = limits::LAP_NUMBER);
            cells.fail(row, self.column(), Error::limit(message));
        }
        ReadValues { values, ..cells.read }
    }

    /// The decimal mark, if a short number in the column means just that number.
    fn short_path_mark(&self, role: &Role) -> Option<u8> {
        // No byte of UTF-8 is 0xff, so any cell with a decimal mark is left to the full parser.
        const NO_MARK: u8 = 0xff;
        let has_blank_number = self.blanks.iter().any(|blank| blank.starts_with(|c: char| c.is_ascii_digit()));
        let mark = self.columns[0].1.decimal.mark() as u8;
        match role.kind {
            _ if self.how != How::Plain || has_blank_number => None,
            Kind::Count | Kind::Sequence | Kind::Place => Some(NO_MARK),
            Kind::Number => Some(mark),
            Kind::Duration if role.unit.value == Some(Unit::Seconds) => Some(mark),
            _ => None,
        }
    }
}

/// The first value is tried alone, since it mostly shows that the others need no look.
#[inline(always)]
fn holds_for_all(values: &[i64], test: impl Fn(i64) -> bool) -> bool {
    values.first().is_some_and(|&first| test(first)) && !value::any(values, |value| !test(value))
}

impl<'a> CellReader<'a> {
    /// Reads all the short numbers at once, and then any other cells one by one.
    fn mostly_short_numbers(&mut self, mark: u8) -> Vec<i64> {
        let mut values = self.grid.words(self.reader.column(), |word, length| number::align(word, length) as i64);
        let is_whole = |digits: i64| number::non_digits(digits as u64) == 0;
        // Aligned digits stand at the top of their word, so up to four leave its low half empty.
        let is_small = |digits: i64| (number::non_digits(digits as u64) | u64::from(digits as u32)) == 0;
        let small = holds_for_all(&values, is_small);
        let whole = small || holds_for_all(&values, is_whole);
        simd::widest(
            #[inline(always)]
            || {
                if small {
                    values.iter_mut().for_each(|value| *value = number::of_four_digits(*value as u64));
                } else if whole {
                    values.iter_mut().for_each(|value| *value = number::join_digits(*value as u64) as i64 * UNIT);
                } else {
                    values.iter_mut().for_each(|value| *value = number::parse_short(*value as u64, mark));
                }
            },
        );
        let is_place = self.role.kind == Kind::Place;
        let unread = |value: i64| (value == NOT_SHORT) | (is_place & (value == 0));
        if (!whole || is_place) && value::any(&values, unread) {
            for (row, value) in values.iter_mut().enumerate().filter(|(_, value)| unread(**value)) {
                *value = self.value(row);
            }
        }
        values
    }

    fn fail(&mut self, row: usize, column: usize, error: Error) {
        if self.read.fault.as_ref().is_none_or(|first| row < first.row) {
            self.read.fault = Some(CellFault { row, column, error });
        }
    }

    #[inline(never)]
    fn value(&mut self, row: usize) -> i64 {
        if self.read.fault.is_some() {
            return NONE;
        }
        let value = match self.reader.how {
            How::Plain => self.cell(row, 0),
            How::Between => self.between(row),
            How::Side(side) => self.add_scores(row, |score| score[side]),
            How::Wins(side) => self.add_scores(row, |score| i64::from(score[side] > score[1 - side]) * UNIT),
            How::Sum { drop_lowest, drop_highest, missing } => self.sum(row, drop_lowest, drop_highest, missing),
            How::Winner => self.winner(row),
            How::DayAndClock => self.day_and_clock(row),
            How::Remark => self.remark(row),
        };
        if self.role.kind == Kind::Moment && self.role.others == Others::Ignore {
            return value.unwrap_or(NONE);
        }
        value.unwrap_or_else(|(part, error)| {
            self.fail(row, self.reader.columns[part].0, error);
            NONE
        })
    }

    fn text(&self, row: usize, part: usize) -> &'a str {
        let cell = self.grid.cell(row, self.reader.columns[part].0);
        // A table pasted from an encyclopaedia has footnote marks after its figures: 12[a].
        let is_footnote = |figure: &str, mark: &str| {
            figure.ends_with(|c: char| c.is_ascii_digit()) && self.role.statuses.parse(mark).is_none()
        };
        match cell.strip_suffix(']').and_then(|cell| cell.split_once('[')) {
            Some((figure, mark)) if self.reader.how != How::Winner && is_footnote(figure, mark) => figure,
            _ => cell,
        }
    }
}
