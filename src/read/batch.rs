//! A block of rows turned into results, a column at a time, with every check that needs only the row itself.

use super::bind::{Binding, Feed, Lane, LaneEvent, Repeats};
use super::cells::{Read, is_spreadsheet_error, spreadsheet_error};
use super::formats::grid::Grid;
use crate::error::{Error, Location, Result, quoted};
use crate::rules::formula::Column;
use crate::rules::{Kind, Plan};
use crate::value::figure::shown;
use crate::value::name::{self, clean};
use crate::value::spellings::Spellings;
use crate::value::status::Status;
use crate::value::{NONE, UNIT, any};

/// Checks run a column at a time, and the one to report is on the earliest row.
#[derive(Debug, Default)]
pub(crate) struct FirstFault(Option<(usize, Error)>);

impl FirstFault {
    pub(crate) fn note(&mut self, row: usize, error: impl FnOnce() -> Error) {
        if self.0.as_ref().is_none_or(|(first, _)| row < *first) {
            self.0 = Some((row, error()));
        }
    }

    pub(crate) fn into_result(self) -> Result<()> {
        self.0.map_or(Ok(()), |(_, error)| Err(error))
    }
}

/// Things to warn of once a file. Each has its first line, and how many times it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Rounded,
    PastMidnight,
    WrongTotal,
    UnreadTotal,
    ShortRow,
    OnlyAName,
}

pub(crate) struct Batch {
    pub(crate) rows: usize,
    pub(crate) names: Vec<Spellings>,
    /// What each row has in the columns that tell repeats. Empty where they are empty.
    pub(crate) repeat_keys: Spellings,
    /// The competitors of the rows that `--where` left out.
    pub(crate) left_out: Spellings,
    /// For a layout that warns of identical rows: a hash of each row's cells that give no result. Empty if all do.
    pub(crate) unread: Vec<u32>,
    readings: Vec<Read>,
    lines: Vec<u32>,
    pub(super) lines_before: u64,
    pub(super) totals_rows: Vec<(u32, String)>,
    pub(super) remarks: Vec<(Remark, u32, usize, String)>,
    /// What is wrong with the row after the last.
    pub(super) fault: Option<Error>,
}

impl Batch {
    pub(crate) fn line(&self, row: usize) -> u64 {
        self.lines_before + self.lines.get(row).map_or(row as u64 + 1, |&line| line.into())
    }

    /// A lane's values, by slot.
    pub(crate) fn values(&self, lane: &Lane) -> Vec<Column<'_>> {
        let column = |feed: &Feed| match *feed {
            Feed::Same(value) => Column::Same(value),
            Feed::Reading(at) => Column::of(self.numbers(at)),
            Feed::Default | Feed::Text(_) => Column::Same(NONE),
        };
        lane.values.iter().map(column).collect()
    }

    pub(crate) fn numbers(&self, reading: usize) -> &[i64] {
        &self.readings[reading].values[..self.rows]
    }

    /// The rows of a lane that have a status. A row may come more than once.
    pub(crate) fn statuses<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = (usize, Status)> {
        let all = lane.readings.iter().flat_map(|&at| &self.readings[at].statuses);
        all.map(|&(row, status)| (row as usize, status)).filter(|(row, _)| *row < self.rows)
    }

    fn has_status(&self, lane: &Lane, row: usize) -> bool {
        lane.readings
            .iter()
            .any(|&at| self.readings[at].statuses.binary_search_by_key(&(row as u32), |(row, _)| *row).is_ok())
    }

    pub(super) fn convert(mut grid: Grid, binding: &Binding, plan: &Plan) -> Self {
        let totals_rows = binding.screen.as_ref().map(|screen| screen.apply(&mut grid)).unwrap_or_default();
        let left_out = filter(&mut grid, binding);
        let spell = |&(column, _): &(usize, _)| {
            Spellings::of(grid.words(column, Spellings::short), |row| grid.raw(row, column))
        };
        let mut batch = Self {
            rows: grid.rows(),
            names: binding.names.iter().map(spell).collect(),
            repeat_keys: repeat_keys(&grid, binding),
            left_out,
            unread: Vec::new(),
            readings: binding.readings.iter().map(|reading| reading.read(&plan.roles[reading.role], &grid)).collect(),
            lines: Vec::new(),
            lines_before: 0,
            totals_rows,
            remarks: Vec::new(),
            fault: None,
        };
        let mut checks = Checks { grid: &grid, binding, plan, first: FirstFault::default() };
        checks.cells(&mut batch);
        checks.rows(&batch);
        if let Some((row, error)) = checks.first.0.take() {
            (batch.rows, batch.fault) = (row, Some(error));
            batch.names.iter_mut().chain([&mut batch.repeat_keys]).for_each(|names| names.truncate(row));
        }
        batch.remarks = checks.remarks(&batch);
        (batch.fault, batch.lines) = (batch.fault.or(grid.fault), grid.lines);
        batch
    }
}

fn filter(grid: &mut Grid, binding: &Binding) -> Spellings {
    let mut left_out = Spellings::default();
    if binding.conditions.is_empty() {
        return left_out;
    }
    let mut key = [Vec::new()];
    let mut keeps = |row: usize| {
        binding.conditions.iter().all(|condition| {
            name::fold(&clean(grid.cell(row, condition.column)), &mut key[0]);
            condition.keeps(&key)
        })
    };
    let kept: Vec<bool> = (0..grid.rows()).map(&mut keeps).collect();
    let mut columns: Vec<usize> = binding.lanes.iter().map(|lane| binding.names[lane.competitor].0).collect();
    columns.dedup();
    for row in (0..grid.rows()).filter(|&row| !kept[row] && binding.note_left_out) {
        columns.iter().for_each(|&column| left_out.push(grid.cell(row, column)));
    }
    grid.retain(|row| kept[row]);
    left_out
}

fn repeat_keys(grid: &Grid, binding: &Binding) -> Spellings {
    let (mut keys, mut key) = (Spellings::default(), String::new());
    let Some(repeats) = &binding.repeats else { return keys };
    // Rows with no event cannot be told to be of the same one.
    let telling = &binding.repeat_key[..if matches!(repeats, Repeats::Warn(_)) { 1 } else { binding.repeat_key.len() }];
    for row in 0..grid.rows() {
        key.clear();
        if telling.iter().any(|&column| !grid.cell(row, column).is_empty()) {
            binding.repeat_key.iter().for_each(|&column| key.extend([grid.cell(row, column), "~|"]));
        }
        keys.push(&key);
    }
    keys
}

fn must_be_filled(role: &str) -> Error {
    Error::input(format!("the {role} is empty")).help("fill it in, or remove the row")
}

struct Checks<'a> {
    grid: &'a Grid,
    binding: &'a Binding,
    plan: &'a Plan,
    first: FirstFault,
}

impl Checks<'_> {
    fn fail(&mut self, row: usize, column: usize, error: impl FnOnce() -> Error) {
        self.first.note(row, || {
            error().at(Location::default().cell(self.grid.line(row).into(), column, &self.binding.headers[column]))
        });
    }

    fn column(&self, reading: usize) -> usize {
        self.binding.readings[reading].columns.last().map_or(0, |(column, _)| *column)
    }

    fn cells(&mut self, batch: &mut Batch) {
        let plan = self.plan;
        for (&(column, required), names) in self.binding.names.iter().zip(&batch.names) {
            for (row, text) in names.doubtful().map(|row| (row, names.text(row))) {
                match required {
                    Some(role) if text.is_empty() => self.fail(row, column, || must_be_filled(&plan.roles[role].name)),
                    _ if is_spreadsheet_error(&text) => self.fail(row, column, || spreadsheet_error(&text)),
                    _ => {}
                }
            }
        }
        for (row, column, error) in batch.readings.iter_mut().filter_map(|read| read.fault.take()) {
            self.fail(row, column, || error);
        }
    }

    fn rows(&mut self, batch: &Batch) {
        let (binding, plan, grid) = (self.binding, self.plan, self.grid);
        for lane in &binding.lanes {
            let unexcused = |row: &usize| !batch.has_status(lane, *row);
            for &at in &lane.readings {
                let (role, values, column) =
                    (&plan.roles[binding.readings[at].role], batch.numbers(at), self.column(at));
                if role.positive
                    && any(values, |value| (value <= 0) & (value != NONE))
                    && let Some(row) =
                        (0..batch.rows).filter(|&row| values[row] <= 0 && values[row] != NONE).find(unexcused)
                {
                    let error = || {
                        Error::input(format!(
                            "{} gives a {} of zero or less",
                            quoted(grid.cell(row, column)),
                            role.name
                        ))
                    };
                    self.fail(row, column, || {
                        error().help("if there was no result, write a status such as DNS or DNF")
                    });
                }
                let required = role.required;
                if required
                    && any(values, |value| value == NONE)
                    && let Some(row) = (0..batch.rows)
                        .filter(|&row| values[row] == NONE)
                        .find(|row| unexcused(row) || self.has_value(batch, lane, *row))
                {
                    self.fail(row, column, || must_be_filled(&role.name));
                }
            }
            let together: Vec<usize> = (binding.layout.all_or_none.iter())
                .filter_map(|&slot| if let Feed::Reading(at) = lane.values[slot] { Some(at) } else { None })
                .collect();
            for (&empty, &filled) in together.iter().zip(together.iter().cycle().skip(1)) {
                let (a, b) = (batch.numbers(empty), batch.numbers(filled));
                // No laps and no time agree with each other.
                let lacks = |row: usize| a[row] == NONE && b[row] != NONE && (b[row] != 0 || lane.opponent.is_some());
                if let Some(row) = (0..batch.rows).filter(|&row| lacks(row)).find(unexcused) {
                    let message =
                        format!("the cell is empty, though {} is not", quoted(&binding.headers[self.column(filled)]));
                    let advice = if plan.roles.iter().any(|role| role.takes_status) {
                        "fill it in, or write a status such as DNF"
                    } else {
                        "fill in both, or neither"
                    };
                    self.fail(row, self.column(empty), || Error::input(message).help(advice));
                }
            }
        }
        if let (Some(across), Some(sequence)) = (&binding.layout.across, plan.role_of(Kind::Sequence))
            && !plan.events.allow_holes.value
        {
            self.holes(batch, across.role, &plan.roles[sequence].name);
        }
    }

    fn has_value(&self, batch: &Batch, lane: &Lane, row: usize) -> bool {
        lane.values.iter().any(|feed| matches!(*feed, Feed::Reading(at) if batch.numbers(at)[row] != NONE))
    }

    /// The readings of a row of events, in running order.
    fn across(&self, role: usize) -> Vec<usize> {
        let in_columns = self.binding.lanes.iter().filter(|lane| matches!(lane.event, LaneEvent::Column(_)));
        in_columns
            .filter_map(|lane| lane.readings.last().copied())
            .filter(|&at| self.binding.readings[at].role == role)
            .collect()
    }

    fn holes(&mut self, batch: &Batch, role: usize, sequence: &str) {
        let advice = self
            .plan
            .events
            .allow_holes
            .option("allow")
            .map(|option| format!("to count only those that are there, add {option}"));
        for pair in self.across(role).windows(2) {
            if let Some(row) = batch
                .numbers(pair[0])
                .iter()
                .zip(batch.numbers(pair[1]))
                .position(|(&this, &next)| this == NONE && next != NONE)
            {
                let message = format!(
                    "{} has no {} here, and has a later {sequence}",
                    quoted(&batch.names[self.binding.lanes[0].competitor].text(row)),
                    self.plan.roles[role].name
                );
                self.fail(row, self.column(pair[0]), || Error::input(message).maybe_help(advice.clone()));
            }
        }
    }

    fn remarks(&self, batch: &Batch) -> Vec<(Remark, u32, usize, String)> {
        let (grid, binding) = (self.grid, self.binding);
        let mut remarks = Vec::new();
        for (remark, row) in [
            (Remark::Rounded, (|read| read.rounded) as fn(&Read) -> Option<usize>),
            (Remark::PastMidnight, |read| read.past_midnight),
        ] {
            if let Some((row, at)) =
                batch.readings.iter().enumerate().filter_map(|(at, read)| Some((row(read)?, at))).min()
            {
                remarks.push((remark, grid.line(row), 1, quoted(grid.cell(row, self.column(at)))));
            }
        }
        // Laps not driven, and a status not needed, are often left off the end of a row.
        let ragged = binding.layout.across.is_some() && self.plan.role_of(Kind::Sequence).is_some();
        let valued = binding
            .readings
            .iter()
            .filter(|reading| self.plan.roles[reading.role].slot.is_some())
            .flat_map(|reading| &reading.columns);
        if let Some((line, cells)) =
            grid.shortest.filter(|&(_, cells)| !ragged && valued.clone().any(|(column, _)| *column >= cells))
        {
            remarks.push((Remark::ShortRow, line, 1, format!("{cells} of the {}", binding.headers.len())));
        }
        if let Some(across) = binding.layout.across.as_ref().filter(|_| !self.plan.has_status_for_no_result()) {
            let readings = self.across(across.role);
            let gaps = readings.first().is_some_and(|&at| any(batch.numbers(at), |value| value == NONE));
            let is_bare = |&row: &usize| {
                readings.iter().all(|&at| batch.numbers(at)[row] == NONE)
                    && binding.lanes.iter().all(|lane| !batch.has_status(lane, row))
            };
            let mut bare = (0..if gaps { batch.rows } else { 0 }).filter(is_bare);
            if let Some(row) = bare.next() {
                remarks.push((
                    Remark::OnlyAName,
                    grid.line(row),
                    1 + bare.count(),
                    quoted(&batch.names[binding.lanes[0].competitor].text(row)),
                ));
            }
        }
        if let Some(total) = &binding.total {
            let role = &self.plan.roles[total.role];
            let (Read { values: given, fault, .. }, mut sums) = (total.read(role, grid), vec![0i64; batch.rows]);
            remarks.extend(
                fault.map(|(row, column, _)| (Remark::UnreadTotal, grid.line(row), 1, quoted(grid.cell(row, column)))),
            );
            for at in self.across(total.role) {
                sums.iter_mut()
                    .zip(batch.numbers(at))
                    .filter(|(_, value)| **value != NONE)
                    .for_each(|(sum, value)| *sum = sum.saturating_add(*value));
            }
            // Rounding each part may move the sum by half a step for each.
            let slack =
                role.round.map_or(0, |decimals| UNIT / 10i64.pow(decimals.into()) * binding.lanes.len() as i64 / 2);
            let mut wrong = (0..batch.rows)
                .filter(|&row| given[row] != NONE && given[row].abs_diff(sums[row]) > slack.unsigned_abs());
            if let Some(row) = wrong.next() {
                let (who, show) = (batch.names[binding.lanes[0].competitor].text(row), |value| {
                    shown(value, role.kind == Kind::Duration)
                });
                let header = quoted(&binding.headers[total.columns[0].0]);
                let text = format!(
                    "{header} gives {} {}, and the columns add up to {}",
                    quoted(&who),
                    show(given[row]),
                    show(sums[row])
                );
                remarks.push((Remark::WrongTotal, grid.line(row), 1 + wrong.count(), text));
            }
        }
        remarks
    }
}
