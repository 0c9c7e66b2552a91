//! Most first places, then most second places, and so on. Dropped results count too.

use super::{Finding, OwnKey, Subject};
use crate::tally::{Fate, Ledger};
use crate::value::{NONE, UNIT};

pub(super) struct Countback<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) place: usize,
    pub(super) depth: Option<usize>,
}

impl OwnKey for Countback<'_> {
    /// The places, best first: whoever has more of one place meets the other's next, worse place first.
    fn key(&self, entry: u32) -> Vec<i64> {
        let results = &self.ledger.results;
        let places = results
            .of(entry)
            .filter(|&at| results.items[at].fate == Fate::Counted)
            .map(|at| results.values[self.place][at]);
        let mut places: Vec<i64> = places
            .filter(|&place| {
                place != NONE && self.depth.is_none_or(|depth| i128::from(place) <= depth as i128 * i128::from(UNIT))
            })
            .collect();
        places.sort_unstable();
        places
    }

    fn describe(&self, keys: [&[i64]; 2], at: usize) -> Finding {
        let place = keys[0][at].min(keys[1][at]);
        Finding::new(
            Subject::Place(place),
            keys.map(|key| key.iter().filter(|&&other| other == place).count() as i64 * UNIT),
            false,
        )
    }
}
