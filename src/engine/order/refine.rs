//! Splitting the groups that are still level.

use super::criteria::{Context, TieBreak};
use super::reapply::{Level, Peeler};
use crate::base::error::Result;
use crate::base::parallel::{self, WORTHWHILE};
use crate::base::simd;
use crate::base::value::UNIT;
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

    /// `pass` counts how often the criterion has been applied again.
    pub(super) fn criterion(at: usize, pass: u32) -> Self {
        Self((at as u32 + 1) << 24 | pass.min(0xff_ffff))
    }

    /// How many of these, from the first on, part nobody.
    #[inline]
    pub(super) fn leading_ties(splits: &[Self]) -> usize {
        let are_tied = |splits: &&[Self; 16]| splits.iter().fold(u32::MAX, |all, split| all & split.0) == Self::TIED.0;
        let whole = 16 * splits.as_chunks().0.iter().take_while(are_tied).count();
        whole + splits[whole..].iter().take_while(|&&split| split == Self::TIED).count()
    }

    /// The criterion's position in the order.
    pub(crate) fn by_criterion(self) -> Option<usize> {
        (self > Self::PLACE && self < Self::TIEBREAK).then(|| (self.0 >> 24) as usize - 1)
    }
}

/// Both are by row. Once nothing can part anyone, the entries become a [`super::Listing`].
#[derive(Clone, Debug)]
pub(super) struct Ordered<Entries = Vec<u32>> {
    pub(super) entries: Entries,
    pub(super) splits: Vec<Split>,
}

impl<Entries> Ordered<Entries> {
    /// The groups of two or more that nothing has split yet.
    pub(super) fn level(&self) -> Vec<Range<usize>> {
        self.level_within(0..self.splits.len())
    }

    fn level_within(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        self.runs_within(rows).filter(|run| run.len() > 1).collect()
    }

    /// The rows of each table.
    pub(super) fn sections(&self) -> Vec<Range<usize>> {
        let starts = self.runs().map(|run| run.start).filter(|&row| self.splits[row] == Split::SECTION);
        let starts: Vec<usize> = starts.chain([self.splits.len()]).collect();
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Every group that nothing has split, even of one.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.runs_within(0..self.splits.len())
    }

    fn runs_within(&self, mut rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let below = self.splits.get(rows.start + 1..rows.end)?;
            let length = 1 + Split::leading_ties(below);
            rows.start += length;
            Some(rows.start - length..rows.start)
        })
    }
}

impl Ordered {
    pub(super) fn new(entries: Vec<u32>) -> Self {
        let mut splits = vec![Split::TIED; entries.len()];
        splits.iter_mut().take(1).for_each(|first| *first = Split::SECTION);
        Self { entries, splits }
    }

    /// Orders each level group by a key, lowest first.
    pub(super) fn refine(&mut self, split: Split, key: impl Fn(u32) -> i64 + Sync) {
        let mut keyed = Vec::new();
        for group in self.level() {
            let (entries, splits) = (&mut self.entries[group.clone()], &mut self.splits[group]);
            let Spread { low, high, whole } = Spread::of(entries, &key);
            if low == high {
                continue;
            }
            if whole && entries.len() >= 256 && high.abs_diff(low) / (UNIT as u64) < entries.len() as u64 / 8 {
                count_into_place(
                    entries,
                    splits,
                    split,
                    (high.abs_diff(low) / UNIT as u64) as usize + 1,
                    #[inline(always)]
                    |entry| (key(entry).abs_diff(low) / UNIT as u64) as usize,
                );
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
        let mut waiting: Vec<Level> = self.level().into_iter().map(|group| (group, 0)).collect();
        let mut peeler = tie_break.again().map(|again| Peeler { again, criterion, context, row_of: Vec::new() });
        while let Some((group, pass)) = waiting.pop() {
            let entries = &mut self.entries[group.clone()];
            let Ok(keys) = tie_break.keys(entries, context)? else { continue };
            let mut keyed: Vec<(Vec<i64>, u32)> = keys.into_iter().zip(entries.iter().copied()).collect();
            keyed.sort_unstable();
            place(entries, &mut self.splits[group.clone()], Split::criterion(criterion, pass), &keyed);
            if !tie_break.is_applied_again() {
                continue;
            }
            for smaller in self.level_within(group.clone()).into_iter().filter(|smaller| *smaller != group) {
                let Some(peeler) = peeler.as_mut().filter(|_| 2 * smaller.len() > group.len()) else {
                    waiting.push((smaller, pass + 1));
                    continue;
                };
                let key = &keyed[smaller.start - group.start].0;
                let left = keyed.iter().filter(|(other, _)| other != key).map(|&(_, entry)| entry).collect();
                peeler.peel(self, (smaller, pass + 1), key, left, &mut waiting)?;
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

/// The range of a group's keys, and whether they are all whole numbers.
#[derive(Clone, Copy)]
struct Spread {
    low: i64,
    high: i64,
    whole: bool,
}

impl Spread {
    fn of(entries: &[u32], key: impl Fn(u32) -> i64 + Sync) -> Self {
        let none = Self { low: i64::MAX, high: i64::MIN, whole: true };
        let of_part = |part: &[u32]| {
            let keys = part.iter().map(|&entry| key(entry));
            keys.map(|key| Self { low: key, high: key, whole: key % UNIT == 0 }).fold(none, Self::join)
        };
        match parallel::parts(entries.len()) {
            1 => of_part(entries),
            parts => parallel::each(entries.chunks(entries.len().div_ceil(parts)), of_part)
                .into_iter()
                .fold(none, Self::join),
        }
    }

    fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), whole: self.whole & other.whole }
    }
}

/// A counting sort, for many entries with few distinct keys. Each part of the entries has its own room in each bucket.
fn count_into_place(
    entries: &mut [u32],
    splits: &mut [Split],
    split: Split,
    buckets: usize,
    bucket: impl Fn(u32) -> usize + Sync,
) {
    // Fresh memory is slow, so the entries wait in the group's splits, which are all ties until this ends.
    let (size, above) = (entries.len(), splits[0]);
    splits.iter_mut().zip(&*entries).for_each(|(waiting, &entry)| waiting.0 = entry);
    // No more parts than keeps their rooms smaller than the entries.
    let parts = splits.chunks(size.div_ceil(parallel::parts(size).min(size.div_ceil(8 * buckets))));
    let counts = parallel::each(parts.clone(), |part| {
        let mut counts = vec![0u32; buckets];
        simd::scatter(
            part,
            #[inline(always)]
            |Split(entry)| bucket(entry),
            |_, at| counts[at] += 1,
        );
        counts
    });
    let (mut rooms, mut rest) = (Vec::from_iter(counts.iter().map(|_| Vec::with_capacity(buckets))), entries);
    let mut starts = Vec::with_capacity(buckets);
    for at in 0..buckets {
        starts.push(size - rest.len());
        for (rooms, counts) in rooms.iter_mut().zip(&counts) {
            rooms.push(rest.split_off_mut(..counts[at] as usize).unwrap_or_default().iter_mut());
        }
    }
    parallel::each(parts.zip(rooms), |(part, mut rooms)| {
        let store = |Split(entry), at: usize| rooms[at].next().into_iter().for_each(|place| *place = entry);
        simd::scatter(
            part,
            #[inline(always)]
            |Split(entry)| bucket(entry),
            store,
        );
    });
    splits.fill(Split::TIED);
    starts.into_iter().filter(|&start| start < size).for_each(|start| splits[start] = split);
    splits[0] = above;
}
