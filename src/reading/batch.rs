//! A block of rows turned into results, a column at a time.

use super::bind::{Binding, NameColumn, Repeats};
use super::cells::ReadValues;
use super::conditions::{self, Filtered};
use super::evidence::{Witness, place_in};
use super::lanes::{Lane, SlotSource};
use super::remarks::Remarks;
use super::row_checks;
use crate::base::error::Error;
use crate::base::value::NONE;
use crate::base::value::number::{self, Decimal};
use crate::base::value::spellings::Spellings;
use crate::base::value::status::Status;
use crate::formats::grid::Grid;
use crate::rules::Schema;
use crate::rules::formula::Column;
use std::collections::BTreeSet;

/// What a row says of its own standing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PrintedStanding {
    pub(crate) place: i64,
    /// The same for rows whose places are counted together.
    pub(crate) group: u32,
    pub(crate) figure: i64,
}

pub(crate) struct Batch {
    pub(crate) rows: usize,
    pub(crate) names: Vec<Spellings>,
    /// For each row: its cells in `Binding::repeat_key`, joined. Rows with an empty key are never taken for repeats.
    pub(crate) repeat_keys: Spellings,
    /// The competitors and the names of the rows that `--where` left out.
    pub(crate) left_out: Spellings,
    /// For a layout that warns of identical rows: a hash of each row's cells that give no result. Empty if all do.
    pub(crate) other_cells_hashes: Vec<u32>,
    /// By row. Empty if the file has no witness.
    pub(crate) printed: Vec<PrintedStanding>,
    /// One for each of `Binding::readers`.
    pub(super) values_read: Vec<ReadValues>,
    lines: Vec<u32>,
    pub(super) lines_before: u64,
    /// The lines that `--where` left out, and the positions of the filters whose value some row has.
    pub(super) filtered_lines: Vec<u32>,
    pub(super) filters_found: BTreeSet<usize>,
    pub(super) remarks: Remarks,
    /// The error that cut the batch short. The row at fault is not counted in `rows`.
    pub(super) fault: Option<Error>,
}

impl Batch {
    pub(crate) fn line(&self, row: usize) -> u64 {
        self.lines_before + self.lines.get(row).map_or(row as u64 + 1, |&line| line.into())
    }

    pub(crate) fn has_a_row_on_each_line(&self) -> bool {
        self.lines.is_empty()
    }

    /// A lane's values, by slot.
    pub(crate) fn values(&self, lane: &Lane) -> Vec<Column<'_>> {
        let column = |source: &SlotSource| match *source {
            SlotSource::Same(value) => Column::Same(value),
            SlotSource::Reader(at) => Column::of(self.numbers(at)),
            SlotSource::Default | SlotSource::Text(_) => Column::Same(NONE),
        };
        lane.values.iter().map(column).collect()
    }

    pub(crate) fn numbers(&self, reader: usize) -> &[i64] {
        &self.values_read[reader].values[..self.rows]
    }

    /// The rows of a lane that have a status. A row may come more than once.
    pub(crate) fn statuses<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = (usize, Status)> {
        let all = lane.readers.iter().flat_map(|&at| &self.values_read[at].statuses);
        all.map(|&(row, status)| (row as usize, status)).filter(|(row, _)| *row < self.rows)
    }

    /// The rows of a lane that say "absent" in place of a score. That is a status only for someone with no score at all.
    pub(crate) fn absences<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = usize> {
        let all = lane.readers.iter().flat_map(|&at| &self.values_read[at].absences);
        all.map(|&row| row as usize).filter(|row| *row < self.rows)
    }

    pub(super) fn has_value(&self, lane: &Lane, row: usize) -> bool {
        lane.values.iter().any(|source| matches!(*source, SlotSource::Reader(at) if self.numbers(at)[row] != NONE))
    }

    /// Whether a row says why it has no result.
    pub(super) fn has_status(&self, lane: &Lane, row: usize) -> bool {
        let row = row as u32;
        lane.readers.iter().map(|&at| &self.values_read[at]).any(|read| {
            read.statuses.binary_search_by_key(&row, |(row, _)| *row).is_ok()
                || read.absences.binary_search(&row).is_ok()
        })
    }

    /// Whether some lane of a row has a value and no status.
    pub(super) fn has_a_result(&self, lanes: &[Lane], row: usize) -> bool {
        lanes.iter().any(|lane| self.has_value(lane, row) && !self.has_status(lane, row))
    }

    /// The grid is left with the rows that the filters keep.
    pub(super) fn convert(grid: &mut Grid, binding: &Binding, schema: &Schema) -> Self {
        let Filtering { left_out, filtered_lines, filters_found } = filter(grid, binding);
        let grid = &*grid;
        let spell = |&NameColumn { column, .. }: &NameColumn| {
            Spellings::of(grid.words(column, Spellings::short), |row| grid.raw(row, column))
        };
        let mut batch = Self {
            rows: grid.rows(),
            names: binding.names.iter().map(spell).collect(),
            repeat_keys: repeat_keys(grid, binding),
            left_out,
            printed: printed(grid, &binding.witness),
            other_cells_hashes: hash_cells(grid, &binding.other_columns),
            values_read: binding.readers.iter().map(|reader| reader.read(&schema.roles, grid)).collect(),
            lines: grid.lines.clone(),
            lines_before: 0,
            filtered_lines,
            filters_found,
            remarks: Remarks::default(),
            fault: None,
        };
        let unreadable = batch.values_read.iter_mut().filter_map(|read| read.fault.take()).collect();
        if let Some((row, error)) = row_checks::first_fault(&batch, unreadable, grid, binding, schema) {
            (batch.rows, batch.fault) = (row, Some(error));
            batch.other_cells_hashes.truncate(row);
            for names in batch.names.iter_mut().chain([&mut batch.repeat_keys]) {
                names.truncate(row);
            }
        }
        batch.remarks = Remarks::on(&batch, grid, binding, schema);
        batch.fault = batch.fault.or_else(|| grid.fault.clone());
        batch
    }
}

#[derive(Default)]
struct Filtering {
    left_out: Spellings,
    filtered_lines: Vec<u32>,
    filters_found: BTreeSet<usize>,
}

fn filter(grid: &mut Grid, binding: &Binding) -> Filtering {
    if binding.conditions.is_empty() {
        return Filtering::default();
    }
    let Filtered { kept, found, fault } = conditions::apply(&binding.conditions, grid, &binding.headers);
    let mut filtering = Filtering { filters_found: found, ..Filtering::default() };
    let mut competitors = binding.competitor_columns();
    competitors.extend(binding.label.map(|label| binding.names[label].column));
    competitors.dedup();
    for row in (0..kept.len()).filter(|&row| !kept[row]) {
        filtering.filtered_lines.push(grid.line(row));
        for &column in competitors.iter().filter(|_| binding.note_left_out) {
            filtering.left_out.push(grid.cell(row, column));
        }
    }
    grid.fault = fault.or(grid.fault.take());
    grid.retain(|row| kept.get(row) == Some(&true));
    filtering
}

fn printed(grid: &Grid, witness: &Witness) -> Vec<PrintedStanding> {
    if witness.places.is_none() && witness.figures.is_none() {
        return Vec::new();
    }
    let groups = hash_cells(grid, &witness.groups);
    let figure = |cell: &str| number::parse(&cell.replace(',', "."), Decimal::Dot).ok().map(|parsed| parsed.value);
    let of_row = |row: usize| PrintedStanding {
        place: witness.places.and_then(|column| place_in(grid.cell(row, column))).unwrap_or(NONE),
        group: groups.get(row).copied().unwrap_or(0),
        figure: witness.figures.and_then(|column| figure(grid.cell(row, column))).unwrap_or(NONE),
    };
    (0..grid.rows()).map(of_row).collect()
}

fn repeat_keys(grid: &Grid, binding: &Binding) -> Spellings {
    let (mut keys, mut key) = (Spellings::default(), String::new());
    let Some(repeats) = &binding.repeats else { return keys };
    // For a warning, the first column (usually the event) must be filled, or the row cannot be shown to be a repeat.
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

/// A hash of each row's cells in these columns, the same on every run. Empty if there are no columns.
fn hash_cells(grid: &Grid, columns: &[usize]) -> Vec<u32> {
    let mix = |state: u64, word: u64| (state.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let filled = |bytes: &[u8]| bytes.iter().rev().fold(u64::MAX, |word, &byte| word << 8 | u64::from(byte));
    let mut states = vec![0; if columns.is_empty() { 0 } else { grid.rows() }];
    for &column in columns {
        for (row, (state, short)) in states.iter_mut().zip(grid.words(column, Spellings::short)).enumerate() {
            if short != 0 {
                *state = mix(*state, short);
                continue;
            }
            // The last word is filled out as a short cell is, so that either way gives the same.
            let bytes = grid.raw(row, column).as_bytes();
            let (words, last) = bytes.split_at(bytes.len().saturating_sub(1) / 8 * 8);
            let words = words.as_chunks::<8>().0.iter().map(|word| u64::from_le_bytes(*word));
            *state = mix(words.fold(*state, mix), filled(last));
        }
    }
    states.into_iter().map(|state| (mix(state, state >> 32) >> 32) as u32).collect()
}
