//! Splitting the groups that are still level.

use super::criteria::{Context, TieBreak};
use crate::error::Result;
use crate::parallel::WORTHWHILE;
use crate::value::UNIT;
use rayon::slice::ParallelSliceMut;
use std::ops::Range;

/// What parts a row from the one above. Of two splits, the lesser was applied first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split(u32);

impl Split {
    /// The row starts a table.
    pub(crate) const SECTION: Self = Self(0);
    /// The row is the first that a status leaves without a rank.
    pub(crate) const STATUS: Self = Self(1);
    /// The row, or the one above it, was put there by a decision.
    pub(crate) const PLACE: Self = Self(2);
    pub(crate) const TIEBREAK: Self = Self(u32::MAX - 1);
    pub(crate) const TIED: Self = Self(u32::MAX);

    /// `round` counts how often the criterion has been applied again.
    pub(super) fn criterion(at: usize, round: u32) -> Self {
        Self((at as u32 + 1) << 24 | round.min(0xff_ffff))
    }

    /// The criterion's position in the order.
    pub(crate) fn by_criterion(self) -> Option<usize> {
        (self > Self::PLACE && self < Self::TIEBREAK).then(|| (self.0 >> 24) as usize - 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub(super) entries: Vec<u32>,
    pub(super) splits: Vec<Split>,
}

impl Rows {
    pub(super) fn new(entries: Vec<u32>) -> Self {
        let mut splits = vec![Split::TIED; entries.len()];
        splits.iter_mut().take(1).for_each(|first| *first = Split::SECTION);
        Self { entries, splits }
    }

    /// The groups of two or more that nothing has split yet.
    pub(super) fn level(&self) -> Vec<Range<usize>> {
        self.level_within(0..self.entries.len())
    }

    fn level_within(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        let (mut groups, mut start) = (Vec::new(), rows.start);
        for run in self.splits[rows].chunk_by(|_, next| *next == Split::TIED) {
            groups.extend((run.len() > 1).then(|| start..start + run.len()));
            start += run.len();
        }
        groups
    }

    /// Orders each level group by a key, lowest first.
    pub(super) fn refine(&mut self, split: Split, key: impl Fn(u32) -> i64) {
        let mut keyed = Vec::new();
        for group in self.level() {
            let (entries, splits) = (&mut self.entries[group.clone()], &mut self.splits[group]);
            let (low, high, whole) =
                entries.iter().map(|&entry| key(entry)).fold((i64::MAX, i64::MIN, true), |(low, high, whole), key| {
                    (low.min(key), high.max(key), whole && key % UNIT == 0)
                });
            if low == high {
                continue;
            }
            if whole && entries.len() >= 256 && high.abs_diff(low) / (UNIT as u64) < entries.len() as u64 {
                count_into_place(entries, splits, split, ((high - low) / UNIT) as usize + 1, |entry| {
                    ((key(entry) - low) / UNIT) as usize
                });
                continue;
            }
            keyed.clear();
            keyed.extend(entries.iter().map(|&entry| (key(entry), entry)));
            if keyed.len() > 4 * WORTHWHILE {
                keyed.par_sort_unstable()
            } else {
                keyed.sort_unstable()
            }
            place(entries, splits, split, &keyed);
        }
    }

    /// Applies a criterion that looks at the results, or at who else is level.
    pub(super) fn break_ties(
        &mut self,
        criterion: usize,
        tie_break: &dyn TieBreak,
        context: &Context<'_>,
    ) -> Result<()> {
        let mut waiting: Vec<(Range<usize>, u32)> = self.level().into_iter().map(|group| (group, 0)).collect();
        while let Some((group, round)) = waiting.pop() {
            let entries = &mut self.entries[group.clone()];
            let Ok(keys) = tie_break.keys(entries, context)? else { continue };
            let mut keyed: Vec<(Vec<i64>, u32)> = keys.into_iter().zip(entries.iter().copied()).collect();
            keyed.sort_unstable();
            place(entries, &mut self.splits[group.clone()], Split::criterion(criterion, round), &keyed);
            if tie_break.again() {
                waiting.extend(
                    self.level_within(group.clone())
                        .into_iter()
                        .filter(|smaller| *smaller != group)
                        .map(|smaller| (smaller, round + 1)),
                );
            }
        }
        Ok(())
    }
}

fn place<K: PartialEq>(entries: &mut [u32], splits: &mut [Split], split: Split, sorted: &[(K, u32)]) {
    entries.iter_mut().zip(sorted).for_each(|(entry, (_, sorted))| *entry = *sorted);
    splits[1..]
        .iter_mut()
        .zip(sorted.windows(2))
        .filter(|(_, pair)| pair[0].0 != pair[1].0)
        .for_each(|(here, _)| *here = split);
}

/// A counting sort, for many entries with few distinct keys.
fn count_into_place(
    entries: &mut [u32],
    splits: &mut [Split],
    split: Split,
    buckets: usize,
    bucket: impl Fn(u32) -> usize,
) {
    let mut next = vec![0u32; buckets];
    entries.iter().for_each(|&entry| next[bucket(entry)] += 1);
    let mut start = 0;
    for count in &mut next {
        if start > 0 && *count > 0 {
            splits[start as usize] = split;
        }
        start += std::mem::replace(count, start);
    }
    let unsorted = entries.to_vec();
    for entry in unsorted {
        let next = &mut next[bucket(entry)];
        entries[*next as usize] = entry;
        *next += 1;
    }
}
