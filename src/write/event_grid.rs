//! What each competitor did in each event: all that the grid and the chart know of the results.

use super::table::Cell;
use crate::error::Result;
use crate::tally::{Fate, Ledger};
use crate::value::{NONE, UNIT, number, some};
use crate::{Standings, order};

#[derive(Clone, Copy)]
pub(crate) struct EventGrid<'a> {
    standings: &'a Standings,
    ledger: &'a Ledger,
}

/// What the cells of the grid hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Scores,
    Tries,
    Games,
}

impl<'a> EventGrid<'a> {
    /// There is none if only totals were kept.
    pub(crate) fn of(standings: &'a Standings) -> Option<Self> {
        Some(Self { standings, ledger: standings.tallied.ledger.as_ref()? })
    }

    /// None, if the rules have nothing to show for an event.
    pub(crate) fn style(self) -> Option<Style> {
        let plan = &self.standings.plan;
        if plan.attempts.is_some() { Some(Style::Tries) } else { plan.events.show.map(|_| Style::Scores) }
    }

    /// Their names, in running order.
    pub(crate) fn events(self) -> &'a [String] {
        &self.ledger.events
    }

    /// Whether the events are numbers, as laps are.
    pub(crate) fn is_numbered(self) -> bool {
        self.ledger.numbered
    }

    pub(crate) fn is_duration(self) -> bool {
        let plan = &self.standings.plan;
        plan.events.show.is_some_and(|slot| plan.values[slot].duration)
    }

    /// By event: the decimals that its scores need.
    pub(crate) fn decimals(self) -> Vec<u8> {
        let (cells, mut decimals) = (&self.ledger.cells, vec![0; self.ledger.events.len()]);
        let Some(slot) = self.standings.plan.events.show else { return decimals };
        for (cell, &value) in cells.items.iter().zip(&cells.values[slot]) {
            if let Some(decimals) = decimals.get_mut(cell.event as usize) {
                *decimals = number::decimals_needed(some(value)).max(*decimals);
            }
        }
        decimals
    }

    pub(crate) fn has_chart(self) -> bool {
        self.standings.plan.events.chart
    }

    /// How many results there are, which is what ranking again costs.
    pub(crate) fn size(self) -> usize {
        self.ledger.cells.items.len()
    }

    pub(crate) fn last_event(self, entry: u32) -> Option<u32> {
        self.ledger.cells.items[self.ledger.cells.of(entry)].last().map(|cell| cell.event)
    }

    /// Each entry's position in its table after an event, without decisions about the whole.
    pub(crate) fn positions_after(self, event: u32) -> Result<Vec<u32>> {
        let Standings { plan, tallied, .. } = self.standings;
        order::positions(plan, tallied, &self.ledger.after(event, plan, &tallied.field))
    }

    pub(crate) fn cell(self, entry: u32, event: u32) -> Option<Cell<'a>> {
        let (plan, cells) = (&self.standings.plan, &self.ledger.cells);
        let range = cells.of_event(entry, event);
        let cell = cells.items[range.clone()].first()?;
        if let Some(attempts) = plan.attempts.as_ref().filter(|_| cell.status.is_none()) {
            let [solved, minute, _, rejections, pending] =
                std::array::from_fn(|at| cells.values[attempts.first_slot + at][range.start]);
            let (tries, pending) = ((solved + rejections) / UNIT, if minute == NONE { pending / UNIT } else { 0 });
            let (minute, first) = (some(minute).map(|minute| minute / UNIT), cell.fate == Fate::SolvedFirst);
            return (tries + pending > 0).then_some(Cell::Tries { tries, pending, minute, first });
        }
        let scores = |slot: usize| cells.values[slot][range].iter().copied().filter_map(some);
        let value = plan.events.show.and_then(|slot| scores(slot).reduce(i64::saturating_add));
        // A status that scores nothing speaks for itself.
        let status = cell
            .status
            .filter(|_| plan.places.is_some() || cell.status != self.standings.tallied.statuses[entry as usize]);
        let value = value.filter(|&value| value != 0 || status.is_none());
        let discarded = cell.fate == Fate::Discarded;
        (value.is_some() || status.is_some()).then_some(Cell::Score { value, status, discarded })
    }
}
