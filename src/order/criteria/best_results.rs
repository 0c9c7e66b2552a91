//! The counted scores, compared from the best down.

use super::{Finding, OwnKey, Subject};
use crate::rules::Direction;
use crate::tally::{Fate, Ledger};
use crate::value::NONE;

pub(super) struct BestResults<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) slot: usize,
    pub(super) better: Direction,
    pub(super) duration: bool,
}

impl OwnKey for BestResults<'_> {
    fn key(&self, entry: u32) -> Vec<i64> {
        let cells = &self.ledger.cells;
        let scores =
            cells.of(entry).filter(|&at| cells.items[at].fate != Fate::Discarded).map(|at| cells.values[self.slot][at]);
        let mut keys: Vec<i64> = scores.filter(|&score| score != NONE).map(|score| self.better.key(score)).collect();
        keys.sort_unstable();
        keys
    }

    fn describe(&self, keys: [&[i64]; 2], at: usize) -> Finding {
        Finding::new(Subject::Best(at + 1), keys.map(|key| self.better.value(key[at])), self.duration)
    }
}
