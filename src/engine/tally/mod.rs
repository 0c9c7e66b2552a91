//! From results to each competitor's measures.
//!
//! A [`Collector`] takes results as they are read, and gives an immutable [`Gathered`]. Where running totals are enough
//! it folds each batch and forgets it. Otherwise it keeps the results, which [`Gathered::tally`] takes through the
//! stages as often as it is asked to: for the standings, for those after an earlier event, or for a chart.

mod absences;
mod collect;
mod gathered;
mod half_filled;
mod implausible;
mod kept;
mod match_sheet;
pub(crate) mod measures;
mod repeated_rows;
mod roster_values;
mod short_cuts;
mod statuses;
mod until;
mod unused;

pub(crate) use collect::Collector;
pub(crate) use gathered::{Again, Gathered};
pub(crate) use kept::Kept;
pub(crate) use match_sheet::{MatchSheet, SheetMatch};
pub(crate) use until::Until;

use crate::base::error::Result;
use crate::base::value::names::Names;
use crate::base::value::status::Status;
use crate::engine::stages::{Context, Frame, Schedule};
use crate::load::{Field, Ruling};
use crate::rules::formula::{Formula, holds};
use crate::rules::{Measure, Round};
use foldhash::HashMap;
use measures::MeasureScope;
use std::sync::{Arc, OnceLock};

/// Everything known of the competitors before they are put in order. Vectors are by entry.
#[derive(Debug)]
pub(crate) struct Tallied {
    pub(crate) field: Arc<Field>,
    /// By measure. A distance to the winner is empty until there is a winner.
    pub(crate) measures: Vec<Vec<i64>>,
    /// Those that take the rank away.
    pub(crate) statuses: Vec<Option<Status>>,
    /// Those that are only shown.
    pub(crate) ranked_statuses: HashMap<u32, Status>,
    pub(crate) guests: Vec<bool>,
    /// Whether anyone has a result yet.
    pub(crate) has_begun: bool,
    /// In order: those who are only on the roster, or whose cells are all empty, unless a decision is about them.
    without_results: Vec<u32>,
    pub(crate) rulings: Vec<Ruling>,
    pub(crate) ledger: Option<Ledger>,
    /// Where each event is ranked by itself: the decisions about the whole season, which the next round carries out.
    pub(crate) deferred: Vec<Ruling>,
    /// The matches as the sheet has them, if those were kept.
    pub(crate) sheet: Arc<MatchSheet>,
    /// In the final ranking of a tournament: how far each went.
    pub(crate) runs: Vec<CupRun>,
    /// By measure. An explanation asks for each result, and each answer takes a pass over the field.
    shown: OnceLock<Vec<bool>>,
}

/// How far a competitor went in a tournament.
#[derive(Clone, Debug)]
pub(crate) struct CupRun {
    /// Lower is further. It is zero for whoever is not out.
    pub(crate) level: i64,
    /// The last knock-out round in which they are a side.
    pub(crate) reached: Option<String>,
    /// No match that is left can change their rank.
    pub(crate) is_final: bool,
}

/// Every result, with what became of it.
#[derive(Debug)]
pub(crate) struct Ledger {
    pub(crate) schedule: Schedule,
    /// By slot: the texts that its values stand for.
    pub(crate) texts: Arc<Vec<Names>>,
    /// The results as they were read, and then as each merge left them. There is always one.
    pub(crate) levels: Vec<Frame>,
}

impl Ledger {
    /// What the measures are folded from.
    pub(crate) fn last(&self) -> &Frame {
        &self.levels[self.levels.len() - 1]
    }

    /// The same, before any heats were added up.
    pub(crate) fn heats(&self) -> &Frame {
        &self.levels[self.levels.len() - 1 - usize::from(self.last().sums_heats)]
    }
}

impl Tallied {
    /// With no statuses, guests or results.
    fn bare(field: Arc<Field>) -> Self {
        Self {
            statuses: vec![None; field.len()],
            guests: vec![false; field.len()],
            field,
            measures: Vec::new(),
            ranked_statuses: HashMap::default(),
            has_begun: true,
            without_results: Vec::new(),
            rulings: Vec::new(),
            ledger: None,
            deferred: Vec::new(),
            sheet: Arc::default(),
            runs: Vec::new(),
            shown: OnceLock::new(),
        }
    }

    /// What a formula about the kept results may look at.
    pub(crate) fn context<'a>(&'a self, round: &'a Round, ledger: &'a Ledger) -> Context<'a> {
        let Ledger { schedule, texts, .. } = ledger;
        Context {
            round,
            field: &self.field,
            schedule,
            texts,
            measures: &self.measures,
            ranks: &[],
            statuses: &self.statuses,
        }
    }

    /// Whether the entry takes up a rank.
    pub(crate) fn is_ranked(&self, entry: u32) -> bool {
        self.statuses[entry as usize].is_none() && !self.guests[entry as usize]
    }

    pub(crate) fn took_part(&self, entry: u32) -> bool {
        self.without_results.binary_search(&entry).is_err()
    }

    /// Whether an award can be given for the entry's rank. In a tournament that has to wait until it is settled.
    pub(crate) fn has_earned_place(&self, entry: u32) -> bool {
        self.took_part(entry) && self.runs.get(entry as usize).is_none_or(|run| run.is_final)
    }

    /// Whether any entry has a status that takes its rank away, listed or not.
    pub(crate) fn has_statuses(&self) -> bool {
        // Looking at them all is quicker than stopping at the first.
        self.statuses.iter().fold(false, |any, status| any | status.is_some())
    }

    /// The status to show, whether or not it takes the rank away.
    pub(crate) fn shown_status(&self, entry: u32) -> Option<Status> {
        self.statuses[entry as usize].or_else(|| self.ranked_statuses.get(&entry).copied())
    }

    /// A condition on the measures, for each entry.
    pub(crate) fn evaluate(&self, condition: &Formula, round: &Round) -> Result<Vec<i64>> {
        let count = self.field.len();
        let Some(ledger) = self.ledger.as_ref().filter(|_| condition.reads_the_competition()) else {
            return Ok(condition.evaluate(&MeasureScope::of(&self.measures, count))?.into_vec(count));
        };
        let (entries, context) = (Vec::from_iter(0..count as u32), self.context(round, ledger));
        Ok(condition.evaluate(&MeasureScope::in_context(&self.measures, &entries, &context))?.into_vec(count))
    }

    /// Whether a measure's `shown_if` holds for anyone, once all the measures are known.
    pub(crate) fn shows(&self, measure: usize, round: &Round) -> bool {
        let holds_for_one = |values: Vec<i64>| self.field.listed().any(|entry| holds(values[entry as usize]));
        let is_shown = |measure: &Measure| {
            measure.shown_if.as_ref().is_none_or(|condition| self.evaluate(condition, round).is_ok_and(holds_for_one))
        };
        self.shown.get_or_init(|| round.measures.iter().map(is_shown).collect())[measure]
    }
}
