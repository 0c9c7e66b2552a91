//! What has been seen of each entry, kept so that the usual file costs little memory.

use crate::base::simd::{AHEAD, prefetch_ahead};
use crate::base::value::{UNIT, are_in_turn};
use foldhash::{HashMap, HashSet};

/// A row's position is one number: the line in these low bits, and above them the file's number from 1.
pub(super) const LINE_BITS: u32 = 40;

/// For files with a row per competitor that cover the same events: the position of each entry's row.
#[derive(Clone, Default)]
pub(super) struct RowsSeen {
    pub(super) events: Vec<u32>,
    /// The first `in_turn` entries are on consecutive lines, starting at `first`, so theirs are not stored.
    in_turn: usize,
    first: u64,
    /// The positions of the entries after those. Zero for none.
    later: Vec<u64>,
}

impl RowsSeen {
    pub(super) fn new(events: Vec<u32>) -> Self {
        Self { events, ..Self::default() }
    }

    #[inline]
    pub(super) fn get(&self, entry: u32) -> Option<u64> {
        match (entry as usize).checked_sub(self.in_turn) {
            None => Some(self.first + u64::from(entry)),
            Some(at) => self.later.get(at).copied().filter(|&position| position != 0),
        }
    }

    /// Takes in the entries of consecutive lines at once, if they are the next in turn. Returns whether they are.
    pub(super) fn insert_in_turn(&mut self, entries: &[u32], first_position: u64) -> bool {
        are_in_turn(entries) && self.extend_turn(entries[0], first_position, entries.len())
    }

    #[inline(always)]
    fn extend_turn(&mut self, entry: u32, position: u64, count: usize) -> bool {
        let is_next = entry as usize == self.in_turn
            && self.later.is_empty()
            && (entry == 0 || position == self.first + u64::from(entry));
        if is_next {
            (self.in_turn, self.first) = (self.in_turn + count, position - u64::from(entry));
        }
        is_next
    }

    /// Returns the entry's earlier position, if it has one.
    #[inline(always)]
    pub(super) fn insert(&mut self, entry: u32, position: u64) -> Option<u64> {
        let at = entry as usize;
        if self.extend_turn(entry, position, 1) {
            return None;
        }
        self.get(entry).or_else(|| {
            self.later.resize(self.later.len().max(at - self.in_turn + 1), 0);
            self.later[at - self.in_turn] = position;
            None
        })
    }
}

/// The events that each entry has a result in. Memory follows the entries while their events come in order.
#[derive(Clone, Default)]
pub(super) struct EventsSeen {
    /// By entry: it has every event from 1 to this number. The top bit says that it has more in `others`.
    runs: Vec<u32>,
    /// The others, 64 to a word.
    others: HashMap<(u32, u32), u64>,
}

const HAS_OTHERS: u32 = 1 << 31;

impl EventsSeen {
    pub(super) fn resize(&mut self, entries: usize) {
        self.runs.resize(entries, 0);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, entries: &[u32], row: usize) {
        prefetch_ahead(&self.runs, entries, row);
    }

    /// Returns whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, entry: u32, event: u32) -> bool {
        let run = &mut self.runs[entry as usize];
        if *run + 1 == event {
            *run = event;
            return true;
        }
        if (1..=*run & !HAS_OTHERS).contains(&event) {
            return false;
        }
        *run |= HAS_OTHERS;
        let (word, bit) = (self.others.entry((entry, event / 64)).or_default(), 1 << (event % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Takes in the rows from the first on, for as long as each has its entry's next number. Returns how many.
    pub(super) fn extend_runs(&mut self, entries: &[u32], numbers: &[i64]) -> usize {
        let runs = &mut self.runs[..];
        let follows = |&(row, (&entry, &number)): &(usize, (&u32, &i64))| {
            // Each turn of this loop is very short, so it prefetches twice the usual distance ahead.
            prefetch_ahead(runs, entries, row + AHEAD);
            runs.get_mut(entry as usize)
                .filter(|run| (i64::from(**run) + 1) * UNIT == number)
                .map(|run| *run += 1)
                .is_some()
        };
        entries.iter().zip(numbers).enumerate().take_while(follows).count()
    }

    /// Each entry that lacks a number below its highest, with the first that it lacks.
    /// Each competition may number from 0 or from 1.
    pub(super) fn holes(&self, competition: impl Fn(u32) -> u32) -> Vec<(u32, u32)> {
        let has = |entry: u32, number: u32| {
            self.others.get(&(entry, number / 64)).is_some_and(|word| word >> (number % 64) & 1 == 1)
        };
        let mut highest: HashMap<u32, u32> = HashMap::default();
        for (&(entry, block), word) in &self.others {
            let held = highest.entry(entry).or_default();
            *held = (*held).max(block * 64 + word.ilog2());
        }
        let from_zero: HashSet<u32> =
            highest.keys().filter(|&&entry| has(entry, 0)).map(|&entry| competition(entry)).collect();
        let hole = |(entry, &run): (u32, &u32)| {
            if !from_zero.is_empty() && from_zero.contains(&competition(entry)) && run != 0 && !has(entry, 0) {
                return Some((entry, 0));
            }
            let mut after_the_run = (run & !HAS_OTHERS) + 1..*highest.get(&entry)?;
            Some((entry, after_the_run.find(|&number| !has(entry, number))?))
        };
        (0..).zip(&self.runs).filter_map(hole).collect()
    }
}
