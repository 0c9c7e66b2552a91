//! The one fold: results in, a value for each group out. It runs on batches as they are read, and on kept results.

use super::frame::CHUNK;
use super::{Context, Fate, Frame, Groups, ResultScope, keep};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::value::some;
use crate::base::value::{LARGEST, NOBODY, NONE, any, are_in_turn, in_range, make_room, number};
use crate::base::{parallel, simd};
use crate::rules::formula::product;
use crate::rules::formula::{Column, REST_PER_MILLIONTH, Scope, holds};
use crate::rules::stages::Key;
use crate::rules::{Fold, Folding};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Totals<'a> {
    foldings: Vec<Cow<'a, Folding>>,
    /// By group, then by fold. In a large field a row then costs one trip to memory, however many folds there are.
    running: Vec<i64>,
    /// By fold.
    extras: Vec<Extras>,
}

/// What only some folds need, by group. Each stays empty until it is needed.
#[derive(Clone, Debug, Default)]
struct Extras {
    /// What rounding to millionths has taken off the terms of a sum.
    rests: Vec<i128>,
    /// The terms of a mean.
    terms: Vec<u64>,
    is_void: Vec<bool>,
    /// Every value of a median or a product, with 24 decimals, and its group.
    values: Vec<(u32, i128)>,
}

fn overflow(folding: &Folding) -> Error {
    Error::limit(message!("total-overflow", name = &folding.name))
}

fn start(folding: &Folding) -> i64 {
    if folding.starts_empty { NONE } else { 0 }
}

/// One fold's share of some results.
struct Pass<'a> {
    folding: &'a Folding,
    /// Where its total stands among an entry's, and how many those are.
    at: usize,
    folds: usize,
    /// An entry out of range is nobody.
    entries: &'a [u32],
    values: Column<'a>,
}

impl Pass<'_> {
    fn run(&self, running: &mut [i64], rows: Range<usize>, in_turn: bool) -> Result<()> {
        let bits = match self.folding.fold {
            Fold::Sum | Fold::Mean if self.folding.starts_empty => {
                self.apply(running, rows, in_turn, |total, value| add(if total == NONE { 0 } else { total }, value))
            }
            Fold::Sum | Fold::Mean => self.apply(running, rows, in_turn, add),
            // No value is the lowest i64, and one less than that is the highest.
            Fold::Min => self.apply(running, rows, in_turn, |total, value| {
                (total.wrapping_sub(1).min(value.wrapping_sub(1)).wrapping_add(1), 0)
            }),
            Fold::Max => self.apply(running, rows, in_turn, |total, value| (total.max(value), 0)),
            Fold::Product | Fold::Median => 0,
        };
        if bits < 0 { Err(overflow(self.folding)) } else { Ok(()) }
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
        // Nobody's place must not wrap round to somebody's where addresses have 32 bits.
        let place = |entry: u32| usize::try_from(u64::from(entry) * folds as u64).unwrap_or(usize::MAX);
        let mut scatter = |bits: i64, entry: u32, value: i64| match running.get_mut(place(entry)) {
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

/// A sum, and a figure that is negative if the sum is out of all range, which it is well before it could wrap.
#[inline(always)]
fn add(total: i64, value: i64) -> (i64, i64) {
    let sum = total.wrapping_add(value);
    (sum, sum.wrapping_add(1 << 62))
}

/// Gives each group the median or the product of its values. There is none if one is out of range.
fn fold_whole(fold: Fold, values: &mut [(u32, i128)], folded: &mut [i64]) -> Option<()> {
    values.sort_unstable();
    for group in values.chunk_by(|a, b| a.0 == b.0) {
        let figures: Vec<i128> = group.iter().map(|(_, figure)| *figure).collect();
        let middle = figures[(figures.len() - 1) / 2] / 2 + figures[figures.len() / 2] / 2;
        folded[group[0].0 as usize] = if fold == Fold::Median { product(&[middle]) } else { product(&figures) }?;
    }
    Some(())
}

/// Updates the item of each row's group with the row's value.
fn note_each<T: Clone + Default>(
    items: &mut Vec<T>,
    size: usize,
    groups: &[u32],
    values: &Column<'_>,
    note: impl Fn(&mut T, i64),
) {
    items.resize(size, T::default());
    for (row, &group) in groups.iter().enumerate() {
        if let Some(item) = items.get_mut(group as usize) {
            note(item, values.get(row));
        }
    }
}

impl<'a> Totals<'a> {
    pub(crate) fn new(foldings: Vec<Cow<'a, Folding>>) -> Self {
        Self { extras: foldings.iter().map(|_| Extras::default()).collect(), foldings, running: Vec::new() }
    }

    fn resize(&mut self, size: usize) {
        let more = (size * self.foldings.len()).saturating_sub(self.running.len());
        make_room(&mut self.running, more);
        match &self.foldings[..] {
            [only] => self.running.resize(size, start(only)),
            _ => {
                let starts: Vec<i64> = self.foldings.iter().map(|folding| start(folding)).collect();
                self.running.extend(starts.iter().cycle().take(more));
            }
        }
    }

    /// `groups` has each row's group twice: without the discarded results, and with them. All are below `size`, or nobody.
    pub(crate) fn add(&mut self, size: usize, groups: [&[u32]; 2], scope: &dyn Scope) -> Result<()> {
        self.resize(size);
        let (mut passes, folds) = (Vec::new(), self.foldings.len());
        for (at, (folding, extras)) in self.foldings.iter().zip(&mut self.extras).enumerate() {
            let (entries, evaluated) =
                (groups[usize::from(folding.with_discards)], folding.of.evaluate_with_rests(scope)?);
            if let (Some(rests), Fold::Sum | Fold::Mean) = (&evaluated.rests, folding.fold) {
                note_each(&mut extras.rests, size, entries, rests, |sum, rest| *sum += i128::from(rest));
            }
            if folding.fold == Fold::Mean {
                note_each(&mut extras.terms, size, entries, &evaluated.values, |terms, value| {
                    *terms += u64::from(value != NONE)
                });
            }
            if matches!(folding.fold, Fold::Product | Fold::Median) {
                let rest = |row| evaluated.rests.as_ref().map_or(0, |rests| i128::from(rests.get(row)));
                for (row, &group) in entries.iter().enumerate().filter(|(_, group)| (**group as usize) < size) {
                    let value = some(evaluated.values.get(row)).map(i128::from);
                    extras.values.extend(value.map(|value| (group, value * REST_PER_MILLIONTH + rest(row))));
                }
            }
            if let Some(condition) = &folding.void_when {
                note_each(&mut extras.is_void, size, entries, &condition.evaluate(scope)?, |is_void, value| {
                    *is_void |= holds(value)
                });
            }
            if !matches!(evaluated.values, Column::Same(NONE)) && size > 0 {
                passes.push(Pass { folding, at, folds, entries, values: evaluated.values });
            }
        }
        Self::run_passes(&mut self.running, folds, &passes, groups)
    }

    fn run_passes(running: &mut [i64], width: usize, passes: &[Pass<'_>], groups: [&[u32]; 2]) -> Result<()> {
        const AT_ONCE: usize = 24;
        let rows = groups[1].len();
        let in_turn = are_in_turn(groups[0]) && (std::ptr::eq(groups[0], groups[1]) || are_in_turn(groups[1]));
        if in_turn || running.len() < 1 << 15 {
            return passes.iter().try_for_each(|pass| pass.run(running, 0..rows, in_turn));
        }
        // The totals are beyond the cache. Each pass over a few rows asks for its share of those that come next.
        let share = AT_ONCE.div_ceil(passes.len().max(1));
        for start in (0..rows).step_by(AT_ONCE) {
            let mut coming = groups[1].get(start + 3 * AT_ONCE..).unwrap_or_default().chunks(share);
            for pass in passes {
                for first in coming.next().unwrap_or_default().iter().map(|&group| (group as usize).wrapping_mul(width))
                {
                    simd::prefetch(running, first);
                    simd::prefetch(running, first.wrapping_add(width - 1));
                }
                pass.run(running, start..rows.min(start + AT_ONCE), false)?;
            }
        }
        Ok(())
    }

    /// By fold, then by group.
    pub(crate) fn finish(mut self, size: usize) -> Result<Vec<Vec<i64>>> {
        self.resize(size);
        let (width, mut folded) = (self.foldings.len(), Vec::new());
        for (at, (folding, Extras { rests, terms, is_void, values: all })) in
            self.foldings.iter().zip(&mut self.extras).enumerate()
        {
            let mut values = match width {
                1 => std::mem::take(&mut self.running),
                _ => self.running.chunks_exact(width).map(|totals| totals[at]).collect(),
            };
            fold_whole(folding.fold, all, &mut values).ok_or_else(|| overflow(folding))?;
            // A sum is rounded once, here.
            for (group, value) in
                values.iter_mut().enumerate().take(rests.len().max(terms.len())).filter(|(_, value)| **value != NONE)
            {
                let sum = i128::from(*value) * REST_PER_MILLIONTH + rests.get(group).copied().unwrap_or(0);
                let terms = terms.get(group).map_or(1, |&terms| i128::from(terms.max(1)));
                // The last digits are where three thirds fall short of one.
                let settled = number::divide(sum, terms * 1_000_000);
                *value = in_range(number::divide(settled, REST_PER_MILLIONTH / 1_000_000))
                    .ok_or_else(|| overflow(folding))?;
            }
            for (value, _) in values.iter_mut().zip(&*is_void).filter(|(_, is_void)| **is_void) {
                *value = NONE;
            }
            if any(&values, |value| (value != NONE) & (value.wrapping_abs() > LARGEST)) {
                return Err(overflow(folding));
            }
            folded.push(values);
        }
        Ok(folded)
    }
}

/// Folds kept results. `groups` are those of the keys `per`. The values are by fold, then by group.
pub(crate) fn fold(
    foldings: &[&Folding],
    per: &[Key],
    groups: &Groups,
    frame: &Frame,
    context: &Context<'_>,
) -> Result<Vec<Vec<i64>>> {
    // Those that drop nothing of their own go through the results together, in a large frame as two halves at once.
    // The halves do not go by the number of threads, so neither does which of two errors comes first.
    let plain: Vec<&Folding> = foldings.iter().copied().filter(|folding| folding.selection.is_none()).collect();
    let share = if frame.len() > parallel::WORTHWHILE { plain.len().div_ceil(2) } else { plain.len() };
    let halves = parallel::each(plain.chunks(share.max(1)), |half| fold_together(half, &[], groups, frame, context));
    let mut together = halves.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
    let mut folded = Vec::new();
    for &folding in foldings {
        folded.extend(match &folding.selection {
            None => together.next(),
            Some(selection) => {
                let dropped = keep::dropped(selection, per, groups, frame, context)?;
                fold_together(&[folding], &dropped, groups, frame, context)?.pop()
            }
        });
    }
    Ok(folded)
}

/// One pass over the results. `dropped` is by result, and may be short.
fn fold_together(
    foldings: &[&Folding],
    dropped: &[bool],
    groups: &Groups,
    frame: &Frame,
    context: &Context<'_>,
) -> Result<Vec<Vec<i64>>> {
    let mut totals = Totals::new(foldings.iter().copied().map(Cow::Borrowed).collect());
    let is_needed = |with_discards: bool| foldings.iter().any(|folding| folding.with_discards == with_discards);
    for start in (0..frame.len()).step_by(CHUNK) {
        let rows = start..frame.len().min(start + CHUNK);
        let (ids, fates) = (&groups.ids[rows.clone()], &frame.fates[rows.clone()]);
        let dropped = dropped.get(rows.clone()).unwrap_or_default();
        let counting = is_needed(false).then(|| groups_of_those(ids, fates, dropped, Fate::counts));
        let live = is_needed(true).then(|| groups_of_those(ids, fates, dropped, Fate::is_live));
        let taking = [counting.as_ref().or(live.as_ref()), live.as_ref().or(counting.as_ref())];
        totals.add(
            groups.count,
            taking.map(|ids| ids.map_or(&[][..], Vec::as_slice)),
            &ResultScope::new(frame, rows, context),
        )?;
    }
    totals.finish(groups.count)
}

/// Each result's group, or nobody if it takes no part.
fn groups_of_those(ids: &[u32], fates: &[Fate], dropped: &[bool], takes_part: impl Fn(Fate) -> bool) -> Vec<u32> {
    let group = |(&id, &fate): (&u32, &Fate)| std::hint::select_unpredictable(takes_part(fate), id, NOBODY);
    let mut groups: Vec<u32> = ids.iter().zip(fates).map(group).collect();
    for (group, _) in groups.iter_mut().zip(dropped).filter(|(_, dropped)| **dropped) {
        *group = NOBODY;
    }
    groups
}
