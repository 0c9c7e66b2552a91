//! Reading a column of cells as values. A value that cannot be read is an error, never zero.

use super::decimal_mark::DecimalMarks;
use super::formats::grid::Grid;
use crate::error::{Error, Result, listed, quoted};
use crate::rules::{Kind, Others, Role};
use crate::value::duration::{self, DAY, Unit};
use crate::value::name::{did_you_mean, header_key, is_blank};
use crate::value::number::{self, NOT_SHORT, Parsed, Unreadable};
use crate::value::status::{self, Status};
use crate::value::{self, NONE, UNIT, in_range, place};
use crate::{limits, simd};
use foldhash::HashMap;

/// One value for each row, to be read from these columns for this role.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) role: usize,
    pub(super) how: How,
    pub(super) columns: Vec<(usize, DecimalMarks)>,
    /// A status may stand in place of the value.
    pub(super) takes_status: bool,
    /// So may the mark of a match not yet played.
    pub(super) takes_unplayed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum How {
    Plain,
    Between,
    Side(usize),
    Sum { drop_lowest: usize, drop_highest: usize },
}

/// What a column held, as far as its first fault.
#[derive(Debug, Default)]
pub(super) struct Read {
    pub(super) values: Vec<i64>,
    /// By row, in order.
    pub(super) statuses: Vec<(u32, Status)>,
    /// The first row where digits were rounded away, and the first where a clock passed midnight.
    pub(super) rounded: Option<usize>,
    pub(super) past_midnight: Option<usize>,
    /// The row, the column and the error.
    pub(super) fault: Option<(usize, usize, Error)>,
}

/// `#DIV/0!`, `#NAME?`, `#N/A`, `Err:502`, and the same in other languages.
pub(super) fn is_spreadsheet_error(cell: &str) -> bool {
    cell.starts_with('#')
        && (cell.ends_with(['!', '?']) || cell.starts_with("#N/"))
        && !cell.contains(char::is_lowercase)
        || cell.starts_with("Err:")
}

pub(super) fn spreadsheet_error(cell: &str) -> Error {
    Error::input(format!("{} is a spreadsheet's error, not a value", quoted(cell)))
        .help("mend the formula in that cell, and save again")
}

fn unreadable(cell: &str, why: Unreadable, duration: bool, unit_option: Option<String>) -> Error {
    let shown = quoted(cell);
    match why {
        Unreadable::TooLarge => {
            Error::limit(format!("{shown} is too large: values reach 10^12, and more would overflow"))
        }
        Unreadable::Sixty => Error::input(format!("{shown} is not a time: minutes and seconds run from 00 to 59"))
            .help("correct the cell"),
        Unreadable::NoUnit => Error::input(format!("{shown} is a bare number, which may be minutes or seconds"))
            .help(format!("give its unit: {} or seconds", unit_option.unwrap_or_else(|| "minutes".to_owned()))),
        Unreadable::Malformed if is_spreadsheet_error(cell) => spreadsheet_error(cell),
        Unreadable::Malformed if duration => Error::input(format!("{shown} is not a time"))
            .help("write it like 83.456, 1:23.456, 1:41:06.688 or 1h23m45s"),
        Unreadable::Malformed => Error::input(format!("{shown} is not a number"))
            .help("correct the cell, or leave it empty if there is no result"),
    }
}

/// A number, or with `unit` a duration.
pub(super) fn figure(
    cell: &str,
    marks: &DecimalMarks,
    unit: Option<Option<Unit>>,
    role: Option<&Role>,
) -> Result<Parsed> {
    let parsed = match unit {
        Some(unit) => marks.read(cell, duration::is_bare(cell), |mark| duration::parse(cell, mark, unit))?,
        None => marks.read(cell, true, |mark| number::parse(cell, mark))?,
    };
    parsed.map_err(|why| unreadable(cell, why, unit.is_some(), role.and_then(|role| role.unit.option("minutes"))))
}

struct Reader<'a> {
    reading: &'a Reading,
    role: &'a Role,
    grid: &'a Grid,
    read: Read,
    /// Words and places repeat, so each spelling is worked out once a block.
    known: HashMap<&'a str, (i64, Option<Status>)>,
}

impl Reading {
    pub(super) fn read(&self, role: &Role, grid: &Grid) -> Read {
        let mut reader = Reader { reading: self, role, grid, read: Read::default(), known: HashMap::default() };
        let (column, marks) = &self.columns[0];
        let plain_number = match role.kind {
            Kind::Duration => role.unit.value == Some(Unit::Seconds),
            kind => matches!(kind, Kind::Number | Kind::Count | Kind::Sequence),
        };
        let mut values: Vec<i64> = if self.how != How::Plain || !plain_number || grid.has_typed() {
            (0..grid.rows()).map(|row| reader.value(row)).collect()
        } else {
            // No byte of UTF-8 is 0xff, so a count with a mark goes the long way round, to its message.
            let mark =
                if matches!(role.kind, Kind::Count | Kind::Sequence) { 0xff } else { marks.decimal.mark() as u8 };
            let mut values = grid.words(*column, |word, length| number::align(word, length) as i64);
            let is_whole = |digits: i64| number::non_digits(digits as u64) == 0;
            let whole =
                values.first().copied().is_some_and(is_whole) && !value::any(&values, |digits| !is_whole(digits));
            simd::widest(
                #[inline(always)]
                || match whole {
                    true => {
                        values.iter_mut().for_each(|value| *value = number::join_digits(*value as u64) as i64 * UNIT)
                    }
                    false => values.iter_mut().for_each(|value| *value = number::parse_short(*value as u64, mark)),
                },
            );
            if !whole && value::any(&values, |value| value == NOT_SHORT) {
                values
                    .iter_mut()
                    .enumerate()
                    .filter(|(_, value)| **value == NOT_SHORT)
                    .for_each(|(row, value)| *value = reader.value(row));
            }
            values
        };
        if let Some(decimals) = role.round {
            values
                .iter_mut()
                .filter(|value| **value != NONE)
                .for_each(|value| *value = number::round(*value, decimals));
        }
        if role.kind == Kind::Sequence {
            let last = i64::from(limits::LAP_NUMBER) * UNIT;
            if value::any(&values, |value| value > last)
                && let Some(row) = values.iter().position(|&value| value > last)
            {
                reader.fail(
                    row,
                    *column,
                    Error::limit(format!("a {} number may be {} at most", role.name, limits::LAP_NUMBER)),
                );
            }
        }
        Read { values, ..reader.read }
    }
}

impl<'a> Reader<'a> {
    fn fail(&mut self, row: usize, column: usize, error: Error) {
        if self.read.fault.as_ref().is_none_or(|(first, ..)| row < *first) {
            self.read.fault = Some((row, column, error));
        }
    }

    #[inline(never)]
    fn value(&mut self, row: usize) -> i64 {
        if self.read.fault.is_some() {
            return NONE;
        }
        let value = match self.reading.how {
            How::Plain | How::Side(_) => self.cell(row, 0),
            How::Between => self.between(row),
            How::Sum { drop_lowest, drop_highest } => self.sum(row, drop_lowest, drop_highest),
        };
        value.unwrap_or_else(|(part, error)| {
            self.fail(row, self.reading.columns[part].0, error);
            NONE
        })
    }

    fn text(&self, row: usize, part: usize) -> &'a str {
        self.grid.cell(row, self.reading.columns[part].0)
    }

    /// A value that could not be read may be a status.
    fn or_status(&mut self, row: usize, part: usize, error: Error) -> Result<i64, (usize, Error)> {
        let status = match self.role.statuses.parse_within(self.text(row, part)) {
            Some(status) if self.reading.takes_status => status,
            Some(status) => {
                return Err((
                    part,
                    error.help(format!(
                        "to leave them unranked, put {} in a status column or a decision",
                        status.code()
                    )),
                ));
            }
            None => return Err((part, error)),
        };
        self.read.statuses.push((row as u32, status));
        Ok(NONE)
    }

    fn cell(&mut self, row: usize, part: usize) -> Result<i64, (usize, Error)> {
        let cell = self.text(row, part);
        if is_blank(cell) || self.reading.takes_unplayed && place::is_unplayed(cell) {
            return Ok(NONE);
        }
        if let How::Side(side) = self.reading.how {
            let error = || {
                Error::input(format!("{} is not a score like 2-1 or 2 x 1", quoted(cell)))
                    .help("leave it empty if the match is not played yet")
            };
            return place::parse_score(cell).map(|score| score[side]).ok_or_else(|| (part, error()));
        }
        if self.role.others != Others::Error && cell.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(NONE);
        }
        if matches!(self.role.kind, Kind::Word | Kind::Status | Kind::Place) {
            let (value, status) = match self.known.get(cell) {
                Some(known) => *known,
                None => {
                    let read = self.word(cell).map_err(|error| (part, error))?;
                    *self.known.entry(cell).or_insert(read)
                }
            };
            self.read.statuses.extend(status.map(|status| (row as u32, status)));
            return Ok(value);
        }
        let (column, marks) = &self.reading.columns[part];
        let marks = if self.grid.is_typed(row, *column) { &DecimalMarks::TYPED } else { marks };
        let unit = (self.role.kind == Kind::Duration).then_some(self.role.unit.value);
        // This program guards a negative figure in a text column with an apostrophe, and so do people.
        match figure(cell.strip_prefix('\'').unwrap_or(cell), marks, unit, Some(self.role)) {
            Ok(parsed)
                if matches!(self.role.kind, Kind::Count | Kind::Sequence)
                    && (parsed.rounded || number::whole(parsed.value).is_none()) =>
            {
                Err((
                    part,
                    Error::input(format!("{} is not a whole number of 0 or more", quoted(cell)))
                        .help("correct the cell; if its mark separates thousands, add --decimal"),
                ))
            }
            Ok(_) if self.role.positive && unit.is_some() && cell.trim_start_matches('\'').starts_with('+') => Err((
                part,
                Error::input(format!("{} is a gap, not a time", quoted(cell)))
                    .help("give each competitor's whole time"),
            )),
            Ok(parsed) => {
                self.read.rounded = self.read.rounded.or(parsed.rounded.then_some(row));
                Ok(parsed.value)
            }
            Err(error) => self.or_status(row, part, error),
        }
    }

    fn word(&self, cell: &str) -> Result<(i64, Option<Status>)> {
        let role = self.role;
        if role.kind == Kind::Word {
            // Data frames write 1 as 1.0 once the column has a gap.
            let key = header_key(cell.strip_suffix(".0").unwrap_or(cell));
            let key = if cell.starts_with('-') { cell.to_owned() } else { key };
            return match role.words.iter().position(|word| word.spellings.contains(&key)) {
                Some(at) => Ok((at as i64 * UNIT, None)),
                None if role.blanks.contains(&key) && !cell.starts_with('#') => Ok((NONE, None)),
                None => {
                    let names: std::collections::BTreeSet<&str> =
                        role.words.iter().map(|word| word.name.as_str()).collect();
                    let words = || names.iter().copied();
                    Err(Error::input(format!("{} is not a known {}", quoted(cell), role.name))
                        .maybe_help(did_you_mean(cell, words()))
                        .help(format!("write one of: {}, or leave it empty", listed(words(), 40))))
                }
            };
        }
        let status =
            if role.others == Others::Ignore { role.statuses.parse(cell) } else { role.statuses.parse_within(cell) };
        match (place::parse(cell).filter(|_| role.kind == Kind::Place), status) {
            (Some(place), _) => Ok((place, None)),
            (None, Some(status)) => Ok((NONE, Some(status))),
            _ if role.kind == Kind::Place => Err(Error::input(format!("{} is not a place or a status", quoted(cell)))
                .help("write a place from 1, or a status such as DNF, DNS or DSQ")),
            _ if role.others == Others::Ignore || status::means_finished(cell) => Ok((NONE, None)),
            _ if role.others == Others::Places && (cell == "=" || place::parse(cell).is_some()) => Ok((NONE, None)),
            _ => Err(Error::input(format!("{} is not a known status", quoted(cell)))
                .help(format!("leave it empty for a finisher, or write one of: {}", listed(Status::codes(), 99)))
                .help(format!("if the column holds something else, add --column {}=", role.name))),
        }
    }

    fn between(&mut self, row: usize) -> Result<i64, (usize, Error)> {
        let mut clocks = [None; 2];
        for (part, clock) in clocks.iter_mut().enumerate() {
            let cell = self.text(row, part);
            match duration::parse_clock(cell) {
                Ok(read) => *clock = Some(read),
                Err(_) if is_blank(cell) => {}
                Err(_) => {
                    let error = Error::input(format!("{} is not a time of day", quoted(cell)))
                        .help("write it like 09:41:00 or 2026-05-01 09:41:00");
                    return self.or_status(row, part, error);
                }
            }
        }
        match clocks {
            [_, None] => Ok(NONE),
            [None, Some(_)] => Err((0, Error::input("there is a finish and no start").help("fill in the start"))),
            [Some((_, dated)), Some((_, other))] if dated != other => {
                Err((1, Error::input("only one of the start and the finish has a date").help("write both alike")))
            }
            [Some((start, dated)), Some((finish, _))] => {
                let overnight = finish.value < start.value && !dated;
                self.read.past_midnight = self.read.past_midnight.or(overnight.then_some(row));
                self.read.rounded = self.read.rounded.or((start.rounded || finish.rounded).then_some(row));
                Ok(finish.value - start.value + if overnight { DAY } else { 0 })
            }
        }
    }

    fn sum(&mut self, row: usize, drop_lowest: usize, drop_highest: usize) -> Result<i64, (usize, Error)> {
        let mut values =
            (0..self.reading.columns.len()).map(|part| self.cell(row, part)).collect::<Result<Vec<i64>, _>>()?;
        let gap = values.iter().position(|&value| value == NONE);
        values.retain(|&value| value != NONE);
        values.sort_unstable();
        let kept = values.get(drop_lowest..values.len().saturating_sub(drop_highest)).unwrap_or_default();
        match gap {
            _ if values.is_empty() => Ok(NONE),
            Some(part) if drop_lowest > 0 || drop_highest > 0 => Err((
                part,
                Error::input("the cell is empty, so it is not known which values to drop").help("fill it in"),
            )),
            _ if kept.is_empty() => {
                Err((0, Error::input("there are too few values for any to be left after the drops")))
            }
            _ => in_range(kept.iter().map(|&value| i128::from(value)).sum())
                .ok_or_else(|| (0, Error::limit("overflow: the sum is beyond 10^12"))),
        }
    }
}
