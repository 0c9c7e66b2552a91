//! The score in one named event, or in the last event and then backwards. Discards count.

use super::{Finding, OwnKey, Subject};
use crate::error::{Error, Result, listed};
use crate::rules::Direction;
use crate::tally::Ledger;
use crate::value::NONE;
use crate::value::name::did_you_mean;

pub(super) struct EventScores<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) slot: usize,
    pub(super) better: Direction,
    pub(super) duration: bool,
    pub(super) only: Option<u32>,
}

/// The event that the order names. `missing` says where it does so.
pub(super) fn named(name: &str, ledger: &Ledger, missing: &Error) -> Result<u32> {
    ledger.find_event(name).ok_or_else(|| {
        let events =
            (!ledger.events.is_empty()).then(|| format!("or an event of the results: {}", listed(&ledger.events, 30)));
        missing.clone().maybe_help(events).maybe_help(did_you_mean(name, ledger.events.iter().map(String::as_str)))
    })
}

impl OwnKey for EventScores<'_> {
    /// Pairs of an event, negated so that the latest comes first, and a score.
    fn key(&self, entry: u32) -> Vec<i64> {
        let (cells, scores) = (&self.ledger.cells, &self.ledger.cells.values[self.slot]);
        let Some(event) = self.only else {
            let scored = cells.of(entry).rev().filter(|&at| scores[at] != NONE);
            return scored.flat_map(|at| [-i64::from(cells.items[at].event), self.better.key(scores[at])]).collect();
        };
        let score = cells
            .of_event(entry, event)
            .map(|at| scores[at])
            .filter(|&score| score != NONE)
            .reduce(i64::saturating_add);
        // An empty task is no points, the same as a zero. An empty lap is no time at all.
        let nothing = if self.better == Direction::Higher { 0 } else { NONE };
        vec![-i64::from(event), self.better.key(score.unwrap_or(nothing))]
    }

    fn describe(&self, keys: [&[i64]; 2], at: usize) -> Finding {
        let at = at / 2 * 2;
        let event = keys[0][at].min(keys[1][at]);
        let score = |key: &[i64]| if key[at] == event { self.better.value(key[at + 1]) } else { NONE };
        Finding::new(Subject::Event(event.unsigned_abs() as u32), keys.map(score), self.duration)
    }
}
