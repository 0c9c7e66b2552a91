//! The folds: results in, a column of running values for each measure out.

use crate::error::{Error, Result};
use crate::rules::formula::Column;
use crate::rules::{Fold, Measure, Method, Plan};
use crate::simd;
use crate::value::{LARGEST, NONE, any, in_range, make_room};
use std::ops::Range;

#[derive(Debug)]
pub(crate) struct Totals {
    /// What each fold starts from.
    starts: Vec<i64>,
    /// By entry, then by fold. In a large field a row then costs one trip to memory, however many folds there are.
    running: Vec<i64>,
}

fn overflow(measure: &Measure) -> Error {
    Error::limit(format!("overflow: a competitor's {} is too large, beyond 10^12", measure.name))
}

/// No results add up to no points, but not to a time of zero.
fn start(measure: &Measure, fold: Fold) -> i64 {
    if fold == Fold::Sum && !measure.duration { 0 } else { NONE }
}

/// One fold's share of some results.
struct Pass<'a> {
    measure: &'a Measure,
    fold: Fold,
    /// Where its total stands among an entry's, and how many those are.
    at: usize,
    folds: usize,
    /// An entry out of range is nobody.
    entries: &'a [u32],
    values: Column<'a>,
}

impl Pass<'_> {
    fn run(&self, running: &mut [i64], rows: Range<usize>, in_turn: bool) -> Result<()> {
        let bits = match self.fold {
            Fold::Sum if self.measure.duration => {
                self.apply(running, rows, in_turn, |total, value| add(if total == NONE { 0 } else { total }, value))
            }
            Fold::Sum => self.apply(running, rows, in_turn, add),
            // No value is the lowest i64, and one less than that is the highest.
            Fold::Min => self.apply(running, rows, in_turn, |total, value| {
                (total.wrapping_sub(1).min(value.wrapping_sub(1)).wrapping_add(1), 0)
            }),
            Fold::Max => self.apply(running, rows, in_turn, |total, value| (total.max(value), 0)),
        };
        if bits < 0 { Err(overflow(self.measure)) } else { Ok(()) }
    }

    /// Updates each row's total with its value, and returns the bits of all that `update` gives beside the new total.
    #[inline(never)]
    fn apply(
        &self,
        running: &mut [i64],
        rows: Range<usize>,
        in_turn: bool,
        update: impl Fn(i64, i64) -> (i64, i64),
    ) -> i64 {
        let (entries, folds, running) = (&self.entries[rows.clone()], self.folds, &mut running[self.at..]);
        let fold = |bits: i64, total: &mut i64, value: i64| {
            let (new, more) = if value == NONE { (*total, 0) } else { update(*total, value) };
            *total = new;
            bits | more
        };
        let mut scatter = |bits: i64, entry: u32, value: i64| match running.get_mut(entry as usize * folds) {
            Some(total) => fold(bits, total, value),
            None => bits,
        };
        match &self.values {
            Column::Same(value) => entries.iter().fold(0, |bits, &entry| scatter(bits, entry, *value)),
            Column::Each(values) if in_turn && folds == 1 => simd::widest(
                #[inline(always)]
                || {
                    let totals = running.get_mut(entries[0] as usize..).unwrap_or_default().iter_mut();
                    totals.zip(&values[rows]).fold(0, |bits, (total, &value)| fold(bits, total, value))
                },
            ),
            Column::Each(values) => {
                entries.iter().zip(&values[rows]).fold(0, |bits, (&entry, &value)| scatter(bits, entry, value))
            }
        }
    }
}

/// Whether each entry is the one after the last, as in a file with a row for each competitor.
fn are_in_turn(entries: &[u32]) -> bool {
    let &[first, .., last] = entries else { return false };
    first.checked_add(entries.len() as u32 - 1) == Some(last)
        && entries.iter().zip(&entries[1..]).fold(0, |odd, (entry, next)| odd | entry.wrapping_add(1) ^ next) == 0
}

/// A sum, and a figure that is negative if the sum is out of all range, which it is well before it could wrap.
#[inline(always)]
fn add(total: i64, value: i64) -> (i64, i64) {
    let sum = total.wrapping_add(value);
    (sum, sum.wrapping_add(1 << 62))
}

fn folds(plan: &Plan) -> impl Iterator<Item = (&Measure, Fold)> {
    plan.measures
        .iter()
        .filter_map(|measure| if let Method::Fold { fold, .. } = measure.method { Some((measure, fold)) } else { None })
}

impl Totals {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self { starts: folds(plan).map(|(measure, fold)| start(measure, fold)).collect(), running: Vec::new() }
    }

    fn resize(&mut self, size: usize) {
        let more = (size * self.starts.len()).saturating_sub(self.running.len());
        make_room(&mut self.running, more);
        match self.starts[..] {
            [start] => self.running.resize(size, start),
            _ => self.running.extend(self.starts.iter().cycle().take(more)),
        }
    }

    /// `entries` has each row's entry twice: without the discarded results, and with them.
    pub(crate) fn add(&mut self, plan: &Plan, size: usize, entries: [&[u32]; 2], values: &[Column<'_>]) -> Result<()> {
        const AT_ONCE: usize = 24;
        self.resize(size);
        let (mut passes, width, rows) = (Vec::new(), self.starts.len(), entries[1].len());
        for (at, (measure, fold)) in folds(plan).enumerate() {
            let Method::Fold { of, when, with_discards, .. } = &measure.method else { continue };
            let (entries, values) = (entries[usize::from(*with_discards)], of.evaluate_when(when.as_ref(), values)?);
            if !matches!(values, Column::Same(NONE)) && size > 0 {
                passes.push(Pass { measure, fold, at, folds: width, entries, values });
            }
        }
        let in_turn = are_in_turn(entries[0]) && (std::ptr::eq(entries[0], entries[1]) || are_in_turn(entries[1]));
        if in_turn || self.running.len() < 1 << 15 {
            return passes.iter().try_for_each(|pass| pass.run(&mut self.running, 0..rows, in_turn));
        }
        // The totals are beyond the cache. Each pass over a few rows asks for its share of those that come next.
        let share = AT_ONCE.div_ceil(passes.len().max(1));
        for start in (0..rows).step_by(AT_ONCE) {
            let mut coming = entries[1].get(start + 3 * AT_ONCE..).unwrap_or_default().chunks(share);
            for pass in &passes {
                for first in coming.next().unwrap_or_default().iter().map(|&entry| entry as usize * width) {
                    [first, first + width - 1].into_iter().for_each(|at| simd::prefetch(&self.running, at));
                }
                pass.run(&mut self.running, start..rows.min(start + AT_ONCE), false)?;
            }
        }
        Ok(())
    }

    /// Every measure but the distances to the winner. An adjustment is a measure, an entry and what to add.
    pub(crate) fn finish(
        mut self,
        plan: &Plan,
        size: usize,
        adjustments: &[(usize, u32, i64)],
    ) -> Result<Vec<Vec<i64>>> {
        self.resize(size);
        let (mut measures, mut fold, width) = (Vec::<Vec<i64>>::new(), 0, self.starts.len());
        for (at, measure) in plan.measures.iter().enumerate() {
            let mut values = match &measure.method {
                Method::Fold { .. } if width == 1 => std::mem::take(&mut self.running),
                Method::Fold { .. } => {
                    fold += 1;
                    self.running.chunks_exact(width).map(|totals| totals[fold - 1]).collect()
                }
                Method::Formula(formula) => {
                    let columns: Vec<Column<'_>> = measures.iter().map(|values| Column::of(values)).collect();
                    formula.evaluate(&columns)?.into_vec(size)
                }
                Method::Behind { .. } => Vec::new(),
            };
            for &(_, entry, amount) in adjustments.iter().filter(|(measure, ..)| *measure == at) {
                // A penalty does not give a time to someone who has none.
                if let Some(value) = values.get_mut(entry as usize).filter(|value| **value != NONE) {
                    *value = in_range(i128::from(*value) + i128::from(amount)).ok_or_else(|| overflow(measure))?;
                }
            }
            if any(&values, |value| (value != NONE) & (value.wrapping_abs() > LARGEST)) {
                return Err(overflow(measure));
            }
            measures.push(values);
        }
        Ok(measures)
    }
}
