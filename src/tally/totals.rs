//! The folds: results in, a column of running values for each measure out.

use crate::error::{Error, Result};
use crate::rules::formula::Column;
use crate::rules::{Fold, Measure, Method, Plan};
use crate::simd::prefetch;
use crate::value::{LARGEST, NONE, any, in_range};

#[derive(Debug)]
pub(crate) struct Totals {
    /// By measure, then by entry. Empty for a measure that is not a fold.
    columns: Vec<Vec<i64>>,
}

fn overflow(measure: &Measure) -> Error {
    Error::limit(format!("overflow: a competitor's {} is too large, beyond 10^12", measure.name))
}

/// No results add up to no points, but not to a time of zero.
fn start(measure: &Measure, fold: Fold) -> i64 {
    if fold == Fold::Sum && !measure.duration { 0 } else { NONE }
}

/// Updates each row's entry with its value, and returns the bits of all that `update` returns beside the new value.
/// An entry out of range is nobody.
#[inline(never)]
fn scatter(totals: &mut [i64], entries: &[u32], values: &Column<'_>, update: impl Fn(i64, i64) -> (i64, i64)) -> i64 {
    let beyond_cache = totals.len() > 1 << 16;
    let mut apply = |bits: i64, (row, (&entry, value)): (usize, (&u32, i64))| {
        if beyond_cache && let Some(&ahead) = entries.get(row + 24) {
            prefetch(totals, ahead as usize);
        }
        match totals.get_mut(entry as usize) {
            Some(total) if value != NONE => {
                let (new, more) = update(*total, value);
                *total = new;
                bits | more
            }
            _ => bits,
        }
    };
    match values {
        Column::Same(value) => {
            entries.iter().enumerate().fold(0, |bits, (row, entry)| apply(bits, (row, (entry, *value))))
        }
        Column::Each(values) => entries.iter().zip(values.iter().copied()).enumerate().fold(0, apply),
    }
}

/// A sum, and a figure that is negative if the sum is out of all range, which it is well before it could wrap.
#[inline(always)]
fn add(total: i64, value: i64) -> (i64, i64) {
    let sum = total.wrapping_add(value);
    (sum, sum.wrapping_add(1 << 62))
}

impl Totals {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self { columns: vec![Vec::new(); plan.measures.len()] }
    }

    /// `entries` has each row's entry twice: without the discarded results, and with them.
    pub(crate) fn add(&mut self, plan: &Plan, size: usize, entries: [&[u32]; 2], values: &[Column<'_>]) -> Result<()> {
        for (measure, totals) in plan.measures.iter().zip(&mut self.columns) {
            let Method::Fold { fold, of, when, with_discards } = &measure.method else { continue };
            totals.resize(size, start(measure, *fold));
            let (entries, values) = (entries[usize::from(*with_discards)], of.evaluate_when(when.as_ref(), values)?);
            let bits = match fold {
                _ if matches!(values, Column::Same(NONE)) => 0,
                Fold::Sum if measure.duration => {
                    scatter(totals, entries, &values, |total, value| add(if total == NONE { 0 } else { total }, value))
                }
                Fold::Sum => scatter(totals, entries, &values, add),
                // No value is the lowest i64, and one less than that is the highest.
                Fold::Min => {
                    scatter(totals, entries, &values, |total, value| (total.wrapping_sub(1).min(value - 1) + 1, 0))
                }
                Fold::Max => scatter(totals, entries, &values, |total, value| (total.max(value), 0)),
            };
            if bits < 0 {
                return Err(overflow(measure));
            }
        }
        Ok(())
    }

    /// Every measure but the distances to the winner. An adjustment is a measure, an entry and what to add.
    pub(crate) fn finish(self, plan: &Plan, size: usize, adjustments: &[(usize, u32, i64)]) -> Result<Vec<Vec<i64>>> {
        let mut measures: Vec<Vec<i64>> = Vec::new();
        for (at, (measure, mut values)) in plan.measures.iter().zip(self.columns).enumerate() {
            match &measure.method {
                Method::Fold { fold, .. } => values.resize(size, start(measure, *fold)),
                Method::Formula(formula) => {
                    let columns: Vec<Column<'_>> = measures.iter().map(|values| Column::of(values)).collect();
                    values = formula.evaluate(&columns)?.into_vec(size);
                }
                Method::Behind { .. } => {}
            }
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
