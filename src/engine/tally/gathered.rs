//! Everything that was read. It never changes, and can be tallied any number of times.

use super::match_sheet::MatchSheet;
use super::measures::{self, Adjustment};
use super::{Ledger, Tallied, implausible, statuses};
use crate::base::error::{Error, Result, Warning, quoted};
use crate::base::message::{list, message};
use crate::base::value::NOBODY;
use crate::base::value::name::did_you_mean;
use crate::base::value::names::Names;
use crate::base::value::status::Status;
use crate::engine::stages::{self, Calendar, Context, Frame, Schedule, StageRun, find_event};
use crate::load::{Field, Ruling};
use crate::reading::{Decision, Verdict};
use crate::rules::Round;
use foldhash::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Gathered {
    pub(crate) field: Arc<Field>,
    pub(crate) only_on_roster: Vec<u32>,
    /// Anyone has a result yet.
    pub(crate) has_begun: bool,
    /// The entries that have a word for "absent", and no value.
    pub(super) marked_absent: Vec<u32>,
    /// The entries whose rows have no value at all.
    pub(super) blank: Vec<u32>,
    pub(crate) adjustments: Vec<Adjustment>,
    pub(crate) rulings: Vec<Ruling>,
    /// By slot: the texts that its values stand for.
    pub(super) texts: Arc<Vec<Names>>,
    pub(super) results: GatheredResults,
    /// The matches as the sheet has them, if those were kept.
    pub(crate) sheet: Arc<MatchSheet>,
    /// For the final ranking of a tournament, by entry.
    pub(crate) runs: Vec<super::CupRun>,
}

#[derive(Clone, Debug)]
pub(super) enum GatheredResults {
    /// By fold, then by entry. The statuses may be short.
    Folded {
        totals: Vec<Vec<i64>>,
        statuses: Vec<Option<Status>>,
    },
    Kept {
        frame: Frame,
        calendar: Calendar,
    },
}

/// What one tally of the results may know, and may spare itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Again<'a> {
    /// By entry, for rules that ask where an opponent stands. They are empty the first time.
    pub(crate) ranks: &'a [u32],
    /// No single result will be shown or explained.
    pub(crate) totals_only: bool,
}

impl Gathered {
    /// Results that come with no decisions and no roster.
    pub(crate) fn of_results(field: Field, frame: Frame, calendar: Calendar) -> Self {
        Self {
            field: Arc::new(field),
            only_on_roster: Vec::new(),
            has_begun: true,
            marked_absent: Vec::new(),
            blank: Vec::new(),
            adjustments: Vec::new(),
            rulings: Vec::new(),
            texts: Arc::new(vec![Names::new(true); frame.values.len()]),
            results: GatheredResults::Kept { frame, calendar },
            sheet: Arc::default(),
            runs: Vec::new(),
        }
    }

    pub(crate) fn frame(&self) -> Option<&Frame> {
        if let GatheredResults::Kept { frame, .. } = &self.results { Some(frame) } else { None }
    }

    /// Other results in the same events, for another field. `from` has the entry here of each of its entries. The
    /// decisions go with them, but for those about events that the results are not in.
    pub(crate) fn part(&self, field: Field, from: &[u32], mut frame: Frame) -> Self {
        let GatheredResults::Kept { calendar, .. } = &self.results else { return self.clone() };
        let mut held: Vec<u32> = frame.events.iter().copied().filter(|&event| event != NOBODY).collect();
        held.sort_unstable();
        held.dedup();
        let position = |event: u32| held.binary_search(&event).ok().map(|at| at as u32);
        frame.events = Arc::new(frame.events.iter().map(|&event| position(event).unwrap_or(NOBODY)).collect());
        let names = held.iter().map(|&event| calendar.names[event as usize].clone()).collect();

        let mut entries: HashMap<u32, Vec<u32>> = HashMap::default();
        for (&old, new) in from.iter().zip(0..) {
            entries.entry(old).or_default().push(new);
        }
        let entries_of = |old: u32| entries.get(&old).into_iter().flatten().copied();
        let mut rulings = Vec::new();
        for ruling in &self.rulings {
            let Some(event) = ruling.event else {
                rulings.extend(entries_of(ruling.entry).map(|entry| Ruling { entry, ..ruling.clone() }));
                continue;
            };
            let Some(event) = position(event) else { continue };
            // Someone in two groups has the event in one of them.
            let entry = entries_of(ruling.entry).max_by_key(|&entry| !frame.of_event(entry, event).is_empty());
            rulings.extend(entry.map(|entry| Ruling { entry, event: Some(event), ..ruling.clone() }));
        }
        let adjustments =
            self.adjustments.iter().flat_map(|one| entries_of(one.entry).map(|entry| one.of_entry(entry))).collect();
        let calendar = Calendar { names, ..*calendar };
        Self { rulings, adjustments, texts: self.texts.clone(), ..Self::of_results(field, frame, calendar) }
    }

    /// The same with other results, which may be in so many more events after the last.
    pub(crate) fn supposing(&self, frame: Frame, more_events: usize) -> Self {
        let GatheredResults::Kept { calendar, .. } = &self.results else { return self.clone() };
        let mut calendar = Calendar { by_date: calendar.by_date || more_events > 0, ..calendar.clone() };
        calendar.names.extend((1..=more_events).map(|number| format!("+{number}")));
        Self { results: GatheredResults::Kept { frame, calendar }, ..self.clone() }
    }

    /// In running order.
    pub(crate) fn events(&self) -> &[String] {
        if let GatheredResults::Kept { calendar, .. } = &self.results { &calendar.names } else { &[] }
    }

    pub(super) fn no_such_event(&self, name: &str) -> Error {
        let events = self.events();
        Error::input(message!("no-such-event", event = quoted(name)))
            .maybe_help(did_you_mean(name, events.iter().map(String::as_str)))
            .maybe_help((!events.is_empty()).then(|| message!("the-events", events = list(events, 30))))
    }

    pub(super) fn find_events_of_decisions(&mut self, round: &Round, warnings: &mut Vec<Warning>) -> Result<()> {
        if round.schema.table_per_event.is_some() {
            // Each event has entries of its own, so the decisions have found their events already.
            let lacks_event = |decision: &&Decision| {
                decision.event.is_none()
                    && matches!(
                        decision.verdict,
                        Verdict::Adjust(..) | Verdict::Result(_) | Verdict::Forfeit | Verdict::Score(_)
                    )
            };
            let lacking = self.rulings.iter().map(|ruling| &ruling.decision).find(lacks_event);
            return lacking.map_or(Ok(()), |decision| {
                Err(Error::input(message!("decision-needs-event")).at(decision.location.clone()))
            });
        }
        let mut known = foldhash::HashMap::default();
        for at in 0..self.rulings.len() {
            let decision = &self.rulings[at].decision;
            let refusal = |error: Error| error.at(decision.location.clone());
            let Some(name) = &decision.event else {
                if matches!(decision.verdict, Verdict::Result(_) | Verdict::Forfeit) {
                    return Err(refusal(Error::input(message!("result-needs-event"))));
                }
                continue;
            };
            let event = *known.entry(name.clone()).or_insert_with(|| find_event(self.events(), name));
            match event {
                Some(event) => self.rulings[at].event = Some(event),
                None if round.schema.setup.filters.is_empty() => return Err(refusal(self.no_such_event(name))),
                None => {
                    let message = message!("event-left-out", event = quoted(name));
                    warnings.push(Warning::new(message).at(decision.location.clone()));
                }
            }
        }
        self.rulings.retain(|ruling| ruling.event.is_some() || ruling.decision.event.is_none());
        Ok(())
    }

    pub(crate) fn tally(
        self,
        round: &Round,
        Again { ranks, totals_only }: Again<'_>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Tallied> {
        let Self {
            field,
            only_on_roster,
            has_begun,
            marked_absent,
            blank,
            mut adjustments,
            mut rulings,
            texts,
            results,
            sheet,
            runs,
        } = self;
        let mut tallied = Tallied::bare(field.clone());
        (tallied.has_begun, tallied.sheet, tallied.runs) = (has_begun, sheet, runs);
        if round.schema.table_per_event.is_some() {
            tallied.deferred = rulings.extract_if(.., |ruling| ruling.decision.event.is_none()).collect();
        }
        adjustments.extend(Adjustment::all(&rulings, round));
        statuses::from_decisions(&mut tallied, &rulings);
        match results {
            GatheredResults::Folded { totals, statuses } => {
                statuses::from_results(
                    &mut tallied,
                    &rulings,
                    (0..).zip(statuses).filter_map(|(entry, status)| Some((entry, status?))),
                );
                tallied.measures = measures::from_totals(round, totals, field.len(), &adjustments)?;
            }
            GatheredResults::Kept { frame, calendar } => {
                let schedule = Schedule::new(calendar, &frame, &field, round);
                let statuses = &if round.schema.has_matches { tallied.statuses.clone() } else { Vec::new() };
                let context = Context {
                    round,
                    field: &field,
                    schedule: &schedule,
                    texts: &texts,
                    measures: &[],
                    ranks,
                    statuses,
                };
                let written = frame.statuses.clone();
                let mut run = StageRun {
                    context,
                    rulings: &rulings,
                    totals_only,
                    is_ranked: &|entry| tallied.is_ranked(entry),
                    warnings,
                };
                let levels = stages::run(frame, &mut run)?;
                statuses::from_results(&mut tallied, &rulings, statuses::that_spread(&written, &levels[0], round));
                let last = &levels[levels.len() - 1];
                adjustments.retain(|one| one.result.is_none_or(|result| last.fates[result].counts()));
                tallied.measures = measures::from_results(last, &context, &adjustments)?;
                tallied.ledger = Some(Ledger { schedule, texts, levels });
            }
        }
        let decided: HashSet<u32> = rulings.iter().map(|ruling| ruling.entry).collect();
        tallied.without_results =
            only_on_roster.iter().copied().chain(blank).filter(|entry| !decided.contains(entry)).collect();
        tallied.without_results.sort_unstable();
        tallied.rulings = rulings;
        statuses::settle(&mut tallied, round, &only_on_roster, &marked_absent, warnings)?;
        implausible::warn(&tallied, round, warnings);
        Ok(tallied)
    }
}
