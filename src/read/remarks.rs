//! What is worth a warning in a file's rows. Each thing is said once, where it first happens, however the file is cut
//! into blocks.

use super::batch::Batch;
use super::bind::Binding;
use super::cells::{How, Read};
use super::formats::grid::Grid;
use crate::error::{Location, Warning, quoted};
use crate::limits;
use crate::message::{Message, message};
use crate::rules::{Kind, Plan};
use crate::value::duration::{self, Unit};
use crate::value::figure::shown;
use crate::value::name::header_key;
use crate::value::number::Decimal;
use crate::value::status::Status;
use crate::value::{NONE, UNIT, any};
use std::collections::HashSet;

/// How many different words that may be statuses a file is warned of.
const UNKNOWN_WORDS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Rounded,
    PastMidnight,
    FractionOfADay,
    OddTime,
    BlankPlace,
    WrongTotal,
    UnreadTotal,
    ShortRow,
    ShiftedRow,
    ShiftedMidway,
    OnlyAName,
    /// The word's key.
    UnknownWord(String),
}

#[derive(Debug)]
struct Remark {
    topic: Topic,
    line: u64,
    column: Option<usize>,
    /// About the first row.
    message: Message,
    /// How many more rows are like it, where that is counted.
    others: usize,
}

#[derive(Debug, Default)]
pub(super) struct Remarks(Vec<Remark>);

impl Remarks {
    pub(super) fn on(batch: &Batch, grid: &Grid, binding: &Binding, plan: &Plan) -> Self {
        let mut finder = RemarkFinder { batch, grid, binding, plan, found: Self::default() };
        finder.adjusted_values();
        finder.fractions_of_a_day();
        finder.odd_times();
        finder.blank_places();
        finder.unknown_words();
        finder.short_row();
        finder.shifted_rows();
        finder.rows_shifted_midway();
        finder.names_alone();
        finder.totals();
        finder.found
    }

    fn add(&mut self, remark: Remark) {
        let is_word = |remark: &&Remark| matches!(remark.topic, Topic::UnknownWord(_));
        if let Some(first) = self.0.iter_mut().find(|known| known.topic == remark.topic) {
            if matches!(remark.topic, Topic::WrongTotal | Topic::OnlyAName | Topic::ShiftedRow | Topic::ShiftedMidway) {
                first.others += 1 + remark.others;
            }
        } else if !is_word(&&remark) || self.0.iter().filter(is_word).count() < UNKNOWN_WORDS {
            self.0.push(remark);
        }
    }

    /// Takes in those of the next block.
    pub(super) fn merge(&mut self, block: Self, lines_before: u64) {
        for remark in block.0 {
            self.add(Remark { line: remark.line + lines_before, ..remark });
        }
    }

    pub(super) fn into_warnings(mut self, file: &Location, headers: &[String]) -> impl Iterator<Item = Warning> {
        self.0.sort_by(|a, b| (a.line, &a.topic).cmp(&(b.line, &b.topic)));
        self.0.into_iter().map(|Remark { topic, line, column, message, others }| {
            let message = if others > 0 { message!("and-rows-like-it", message, count = others) } else { message };
            let at = column.map_or_else(|| file.line(line), |column| file.cell(line, column, &headers[column]));
            let warning = Warning::new(message).at(at);
            match topic {
                Topic::OnlyAName => warning.help(message!("remove-a-heading")),
                Topic::ShiftedRow => warning.help(message!("restore-the-first-cell")),
                Topic::FractionOfADay => warning.help(message!("format-as-time")),
                Topic::UnknownWord(_) => warning.help(message!("write-dsq-or-abs")),
                _ => warning,
            }
        })
    }
}

struct RemarkFinder<'a> {
    batch: &'a Batch,
    grid: &'a Grid,
    binding: &'a Binding,
    plan: &'a Plan,
    found: Remarks,
}

impl RemarkFinder<'_> {
    fn add(&mut self, topic: Topic, row: usize, column: Option<usize>, message: Message, others: usize) {
        self.found.add(Remark { topic, line: self.grid.line(row).into(), column, message, others });
    }

    fn competitor(&self, row: usize) -> String {
        quoted(&self.batch.names[self.binding.lanes[0].competitor].text(row))
    }

    /// The rows that `rows` picks from any reading, in the file's order, each with its column.
    fn cells<R: IntoIterator<Item = usize>>(&self, rows: impl Fn(&Read) -> R) -> Vec<(usize, usize)> {
        let mut cells = Vec::new();
        for (read, reading) in self.batch.readings.iter().zip(&self.binding.readings) {
            cells.extend(rows(read).into_iter().map(|row| (row, reading.column())));
        }
        cells.sort_unstable();
        cells
    }

    fn adjusted_values(&mut self) {
        if let Some(&(row, column)) = self.cells(|read| read.rounded).first() {
            let cell = quoted(self.grid.cell(row, column));
            self.add(Topic::Rounded, row, None, message!("decimals-rounded", cell), 0);
        }
        if let Some(&(row, column)) = self.cells(|read| read.past_midnight).first() {
            let cell = quoted(self.grid.cell(row, column));
            self.add(Topic::PastMidnight, row, None, message!("past-midnight", cell), 0);
        }
    }

    /// A spreadsheet keeps a time as a fraction of a day, and shows that number once the cell loses its format.
    fn fractions_of_a_day(&mut self) {
        let mut suspects = Vec::new();
        for (at, reading) in self.binding.readings.iter().enumerate() {
            let (role, column) = (&self.plan.roles[reading.role], reading.column());
            if role.kind != Kind::Duration || role.unit.value != Some(Unit::Seconds) || reading.how != How::Plain {
                continue;
            }
            let typed = self.grid.has_typed();
            let is_small = |value: i64| (value > 0) & (value < if typed { 3 * UNIT } else { UNIT });
            let values = self.batch.numbers(at);
            if !(typed || role.positive) || !any(values, is_small) {
                continue;
            }
            let is_bare = |row: usize| duration::is_bare(self.grid.cell(row, column));
            let among_times =
                reading.typical_time.is_some() || !(0..values.len()).all(|row| values[row] == NONE || is_bare(row));
            // Among bare numbers, it shows by having more decimals than a stopwatch gives.
            let is_suspect = |&row: &usize| {
                let is_fine = self.grid.cell(row, column).len() > "0.123".len() && values[row] < UNIT;
                is_small(values[row]) && is_bare(row) && (among_times || is_fine)
            };
            if let Some(row) = (0..values.len()).find(is_suspect) {
                suspects.push((row, column, values[row]));
            }
        }
        if let Some((row, column, value)) = suspects.into_iter().min() {
            let cell = quoted(self.grid.cell(row, column));
            let time = shown(crate::value::number::round(value * 86_400, 0), true);
            self.add(Topic::FractionOfADay, row, Some(column), message!("fraction-of-a-day", cell, time), 0);
        }
    }

    /// `24.30` among times like `22:15` is a slip for minutes, and `21:30:00` is a spreadsheet's reading of `21:30`.
    fn odd_times(&mut self) {
        const FAR: i64 = 20;
        for (at, reading) in self.binding.readings.iter().enumerate() {
            let is_watched = reading.how == How::Plain && self.plan.roles[reading.role].positive;
            let Some(typical) = reading.typical_time.filter(|_| is_watched) else { continue };
            let (values, column) = (self.batch.numbers(at), reading.column());
            let (low, high) = (typical / FAR, typical.saturating_mul(FAR));
            if !any(values, |value| (value >= UNIT) & ((value < low) | (value > high))) {
                continue;
            }
            let is_odd = |&row: &usize| {
                let cell = self.grid.cell(row, column);
                (UNIT..low).contains(&values[row]) && duration::is_bare(cell)
                    || values[row] > high && cell.ends_with(":00") && values[row] < duration::DAY * 3
            };
            if let Some(row) = (0..values.len()).find(is_odd) {
                let (cell, time) = (quoted(self.grid.cell(row, column)), shown(values[row], true));
                let message = message!("time-unlike-the-others", cell, time, typical = shown(typical, true));
                self.add(Topic::OddTime, row, Some(column), message, 0);
            }
        }
    }

    /// Many lists leave the place out on the second row of a tie, and go on with the place after next.
    fn blank_places(&mut self) {
        let (batch, lane) = (self.batch, &self.binding.lanes[0]);
        let is_place = |&&at: &&usize| self.plan.roles[self.binding.readings[at].role].kind == Kind::Place;
        let Some(&at) = lane.readings.iter().find(is_place).filter(|_| self.binding.lanes.len() == 1) else { return };
        let places = batch.numbers(at);
        if !any(places, |place| place == NONE) {
            return;
        }
        let mut above = None;
        for (row, &place) in places.iter().enumerate().filter(|(_, place)| **place != NONE) {
            if let Some((first, shared)) = above.replace((row, place))
                && row > first + 1
                && place - shared == (row - first) as i64 * UNIT
                && !batch.has_status(lane, first + 1)
            {
                let (competitor, place) = (self.competitor(first + 1), shown(shared, false));
                let column = Some(self.binding.readings[at].column());
                return self.add(
                    Topic::BlankPlace,
                    first + 1,
                    column,
                    message!("place-left-blank", competitor, place),
                    0,
                );
            }
        }
    }

    fn unknown_words(&mut self) {
        let mut seen = HashSet::new();
        for (row, column) in self.cells(|read| read.unknown_words.clone()) {
            let word = self.grid.cell(row, column);
            // Beside a status, it is only the reason for it.
            if self.batch.has_status(&self.binding.lanes[0], row) || !seen.insert(word) {
                continue;
            }
            let message = message!("word-passed-over", cell = quoted(word));
            self.add(Topic::UnknownWord(header_key(word)), row, Some(column), message, 0);
        }
    }

    fn short_row(&mut self) {
        let (binding, plan, grid) = (self.binding, self.plan, self.grid);
        // Laps not driven, and a status not needed, are often left off the end of a row.
        if grid.short_rows.is_empty() || binding.layout.across.is_some() && plan.role_of(Kind::Sequence).is_some() {
            return;
        }
        let valued = binding.readings.iter().filter(|reading| plan.roles[reading.role].slot.is_some());
        let last_value = valued.flat_map(|reading| &reading.columns).map(|(column, _)| *column).max();
        for &(line, cells) in grid.short_rows.iter().filter(|(_, cells)| last_value >= Some(*cells)) {
            if let Ok(row) = grid.lines.binary_search(&line) {
                return self.add(
                    Topic::ShortRow,
                    row,
                    None,
                    message!("row-too-short", cells, width = binding.own_width),
                    0,
                );
            }
        }
    }

    /// A pasted table leaves out a cell that a row shares with the one above, and the rest move to the left.
    fn shifted_rows(&mut self) {
        let (grid, names, last) = (self.grid, &self.binding.names_after_figures, self.binding.own_width - 1);
        if names.is_empty() {
            return;
        }
        // `Grid::words` gives an impossibly large length for cells at the very end of a block, so those are checked
        // too.
        let may_end_early = grid.words(last, |_, length| length == 0 || length > limits::CELL_BYTES);
        let has_swapped = |row: usize, name: usize| {
            let (before, own) = (grid.cell(row, name - 1), grid.cell(row, name));
            own.starts_with(|c: char| c.is_ascii_digit())
                && !own.contains(char::is_alphabetic)
                && before.starts_with(char::is_alphabetic)
                && Status::parse(before).is_none()
        };
        let mut shifted = (0..self.batch.rows)
            .filter(|&row| may_end_early[row] && grid.cell(row, last).is_empty())
            .filter_map(|row| Some((row, names.iter().find(|&&name| has_swapped(row, name))? - 1)));
        if let Some((row, column)) = shifted.next() {
            let (cell, header) = (quoted(grid.cell(row, column)), quoted(&self.binding.headers[column]));
            self.add(Topic::ShiftedRow, row, None, message!("row-shifted", cell, header), shifted.count());
        }
    }

    /// Where an empty club was left out, a figure stands under its header and the row ends early.
    fn rows_shifted_midway(&mut self) {
        let (grid, texts, last) = (self.grid, &self.binding.texts_before_figures, self.binding.own_width - 1);
        if texts.is_empty() {
            return;
        }
        let may_end_early = grid.words(last, |_, length| length == 0 || length > limits::CELL_BYTES);
        let is_figure =
            |cell: &str| duration::parse(&cell.replace(',', "."), Decimal::Dot, Some(Unit::Seconds)).is_ok();
        let mut shifted = (0..self.batch.rows)
            .filter(|&row| may_end_early[row] && grid.cell(row, last).is_empty())
            .filter_map(|row| Some((row, *texts.iter().find(|&&column| is_figure(grid.cell(row, column)))?)));
        if let Some((row, column)) = shifted.next() {
            let (cell, header) = (quoted(grid.cell(row, column)), quoted(&self.binding.headers[column]));
            self.add(Topic::ShiftedMidway, row, None, message!("figure-under-text", cell, header), shifted.count());
        }
    }

    fn names_alone(&mut self) {
        let (batch, binding) = (self.batch, self.binding);
        let readings = binding.event_readings();
        let has_gaps = readings.first().is_some_and(|&at| any(batch.numbers(at), |value| value == NONE));
        if !has_gaps || self.plan.has_status_for_no_result() {
            return;
        }
        let is_bare = |&row: &usize| {
            readings.iter().all(|&at| batch.numbers(at)[row] == NONE)
                && binding.lanes.iter().all(|lane| !batch.has_status(lane, row))
        };
        let mut bare = (0..batch.rows).filter(is_bare);
        if let Some(row) = bare.next() {
            let (message, others) = (message!("name-alone", competitor = self.competitor(row)), bare.count());
            self.add(Topic::OnlyAName, row, None, message, others);
        }
    }

    fn totals(&mut self) {
        let (batch, binding) = (self.batch, self.binding);
        let Some(total) = &binding.total else { return };
        let role = &self.plan.roles[total.role];
        let Read { values: given, fault, .. } = total.read(role, self.grid);
        if let Some(fault) = fault {
            let cell = quoted(self.grid.cell(fault.row, fault.column));
            self.add(Topic::UnreadTotal, fault.row, None, message!("total-unreadable", cell), 0);
        }
        let mut sums = vec![0i64; batch.rows];
        for at in binding.event_readings() {
            for (sum, value) in sums.iter_mut().zip(batch.numbers(at)).filter(|(_, value)| **value != NONE) {
                *sum = sum.saturating_add(*value);
            }
        }
        // Rounding each part may move the sum by half a step for each.
        let slack = role.round.map_or(0, |decimals| UNIT / 10i64.pow(decimals.into()) * binding.lanes.len() as i64 / 2);
        let mut wrong =
            (0..batch.rows).filter(|&row| given[row] != NONE && given[row].abs_diff(sums[row]) > slack.unsigned_abs());
        if let Some(row) = wrong.next() {
            let message = message!(
                "total-disagrees",
                header = quoted(&binding.headers[total.column()]),
                competitor = self.competitor(row),
                given = shown(given[row], role.kind == Kind::Duration),
                sum = shown(sums[row], role.kind == Kind::Duration),
            );
            self.add(Topic::WrongTotal, row, None, message, wrong.count());
        }
    }
}
