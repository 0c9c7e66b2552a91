//! From batches of results to each competitor's measures.
//!
//! Where running totals are enough, a batch is folded and forgotten. Otherwise its results go into a [`Ledger`],
//! which scores them event by event and is then folded by the same code.

mod attempts;
mod discards;
mod in_events;
mod ledger;
mod places;
mod teams;
mod totals;

pub(crate) use crate::load::{Category, Field, Ruling};
pub(crate) use ledger::{Fate, Ledger, Record, Records};
pub(crate) use teams::Member;
pub(crate) use totals::Totals;

use crate::error::{Error, Result, Warning, listed, quoted};
use crate::load::{Loaded, Results, Source, is_empty};
use crate::read::{Binding, Decisions, LaneEvent, Verdict};
use crate::rules::formula::{Column, Formula, holds};
use crate::rules::{Fold, Method, Plan, Repeated};
use crate::value::status::Status;
use crate::value::{NOBODY, NONE};

/// Everything known of the competitors before they are put in order. Vectors are by entry.
#[derive(Debug)]
pub(crate) struct Tallied {
    pub(crate) field: Field,
    /// By measure. A distance to the winner is empty until there is a winner.
    pub(crate) measures: Vec<Vec<i64>>,
    pub(crate) statuses: Vec<Option<Status>>,
    pub(crate) guests: Vec<bool>,
    pub(crate) rulings: Vec<Ruling>,
    pub(crate) ledger: Option<Ledger>,
    /// When the entries are teams.
    pub(crate) members: Vec<Vec<Member>>,
}

impl Tallied {
    /// Whether the entry takes up a rank.
    pub(crate) fn is_ranked(&self, entry: u32) -> bool {
        self.statuses[entry as usize].is_none() && !self.guests[entry as usize]
    }

    /// Whether any entry has a status, listed or not.
    pub(crate) fn has_statuses(&self) -> bool {
        // Looking at them all is quicker than stopping at the first.
        self.statuses.iter().fold(false, |any, status| any | status.is_some())
    }

    /// A condition on the measures, for each entry.
    pub(crate) fn evaluate(&self, condition: &Formula) -> Result<Vec<i64>> {
        let columns: Vec<Column<'_>> = self
            .measures
            .iter()
            .map(|values| if values.is_empty() { Column::Same(NONE) } else { Column::of(values) })
            .collect();
        Ok(condition.evaluate(&columns)?.into_vec(self.field.len()))
    }

    pub(crate) fn holds_for_anyone(&self, condition: &Formula) -> bool {
        self.evaluate(condition).is_ok_and(|values| self.field.listed().any(|entry| holds(values[entry as usize])))
    }
}

/// The slot that a penalty in one event changes, if the main measure is the plain sum of one.
fn event_score(plan: &Plan) -> Option<usize> {
    match plan.measures[plan.main?].method {
        Method::Fold { fold: Fold::Sum, of: Formula::Variable(slot), when: None, .. } => Some(slot),
        _ => None,
    }
}

/// What the decisions add to the finished measures.
fn adjustments(rulings: &[Ruling], plan: &Plan) -> Vec<(usize, u32, i64)> {
    let adjustment = |ruling: &Ruling| match ruling.decision.verdict {
        _ if ruling.entry == NOBODY => None,
        Verdict::Penalty(_) if ruling.event.is_some() && event_score(plan).is_some() => None,
        Verdict::Penalty(amount) => Some((plan.main?, ruling.entry, plan.better().worse_by(amount))),
        Verdict::Adjust(measure, amount) => Some((measure, ruling.entry, amount)),
        _ => None,
    };
    rulings.iter().filter_map(adjustment).collect()
}
/// Warns of an event that one row alone names. If that is a slip, everyone else is taken to have missed it.
fn lone_result(ledger: &Ledger, warnings: &mut Vec<Warning>) {
    let (results, mut counts) = (&ledger.results.items, vec![0usize; ledger.events.len()]);
    results.iter().for_each(|result| counts.get_mut(result.event as usize).into_iter().for_each(|count| *count += 1));
    let lone = results.iter().filter(|result| {
        counts.get(result.event as usize) == Some(&1)
            && ledger.sources.get(result.source as usize).is_some_and(|source| source.named)
    });
    if let Some(result) = lone.min_by_key(|result| (result.source, result.line))
        && let Some(location) = ledger.location(result)
        && counts.iter().any(|&count| count > 2)
    {
        let event = quoted(&ledger.events[result.event as usize]);
        warnings.push(Warning::new(format!("{location}: {event} has only this result, and counts as an event that everyone else missed; correct it if it is a slip")));
    }
}
pub(crate) struct Collector<'a> {
    plan: &'a Plan,
    totals: Totals,
    statuses: Vec<Option<Status>>,
    kept: Option<Records>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(plan: &'a Plan, bindings: &[&Binding], decisions: &Decisions, keep_results: bool) -> Self {
        let several_per_event = |binding: &&Binding| {
            binding.lanes.iter().any(|lane| !matches!(lane.event, LaneEvent::None | LaneEvent::Column(_)))
        };
        let keep = keep_results
            || plan.needs_each_result()
            || decisions.iter().any(|decision| decision.event.is_some())
            || bindings.iter().any(|binding| binding.running_total.is_some())
            || matches!(plan.events.repeated, Repeated::Best | Repeated::Add) && bindings.iter().any(several_per_event);
        Self {
            plan,
            totals: Totals::new(plan),
            statuses: Vec::new(),
            kept: keep.then(|| Records::new(plan.values.len())),
        }
    }

    pub(crate) fn add(&mut self, mut results: Results<'_>) -> Result<()> {
        for role in &self.plan.roles {
            if let (Some(slot), Some(default)) =
                (role.slot.filter(|&slot| results.lane.takes_default(slot)), &role.default)
            {
                results.values[slot] = match default.evaluate(&results.values)? {
                    Column::Same(value) => Column::Same(value),
                    each => Column::Each(each.into_vec(results.batch.rows).into()),
                };
            }
        }
        self.statuses.resize(results.field_size, None);
        for (row, status) in results.batch.statuses(results.lane).filter(|_| self.plan.places.is_none()) {
            if let Some(held) = self.statuses.get_mut(results.entries[row] as usize) {
                *held = Some(status.graver(*held));
            }
        }
        if let Some(kept) = &mut self.kept {
            return kept.append(&results, results.opponents, results.merged.as_deref(), results.source);
        }
        let unmerged: Option<Vec<u32>> = results.merged.as_ref().map(|merged| {
            results.entries.iter().zip(merged).map(|(&entry, &merged)| if merged { NOBODY } else { entry }).collect()
        });
        let counted = unmerged.as_deref().unwrap_or(results.entries);
        self.totals.add(self.plan, results.field_size, [counted, counted], &results.values)
    }

    pub(crate) fn finish(self, loaded: Loaded, warnings: &mut Vec<Warning>) -> Result<Tallied> {
        let Self { plan, totals, mut statuses, kept } = self;
        let Loaded { field, absent, events, sources, mut rulings } = loaded;
        statuses.resize(field.len(), None);
        let mut guests = vec![false; statuses.len()];
        for ruling in rulings.iter().filter(|ruling| ruling.decision.event.is_none()) {
            match ruling.decision.verdict {
                Verdict::Status(status) => statuses[ruling.entry as usize] = Some(status),
                Verdict::Guest => guests[ruling.entry as usize] = true,
                _ => {}
            }
        }
        let mut tallied = Tallied {
            field,
            measures: Vec::new(),
            statuses,
            guests,
            rulings: Vec::new(),
            ledger: None,
            members: Vec::new(),
        };
        let totals = match kept {
            None => totals,
            Some(records) => {
                let ledger = Ledger::new(plan, records, &events, sources, &tallied, &mut rulings, warnings)?;
                tallied.ledger.insert(ledger).totals(plan, |_| true)?
            }
        };
        tallied.measures = totals.finish(plan, tallied.field.len(), &adjustments(&rulings, plan))?;
        tallied.rulings = rulings;
        tallied.mark_those_without_results(plan, &absent, warnings);
        let idle = |ruling: &&Ruling| {
            matches!(ruling.decision.verdict, Verdict::Place(_))
                && ruling.event.is_none()
                && !tallied.is_ranked(ruling.entry)
        };
        for Ruling { who, decision, .. } in tallied.rulings.iter().filter(idle) {
            warnings.push(Warning::new(format!(
                "{}: {} has no rank, so this decision does nothing",
                decision.location,
                quoted(who)
            )));
        }
        if tallied.field.listed().next().is_none() {
            warnings.push(Warning::new(if plan.setup.filters.is_empty() {
                "there are no results"
            } else {
                "--where keeps no results"
            }));
        }
        Ok(tallied)
    }
}

impl Tallied {
    fn mark_those_without_results(&mut self, plan: &Plan, absent: &[u32], warnings: &mut Vec<Warning>) {
        let mut warn = |entries: &[u32], message: String| {
            let names = listed(entries.iter().map(|&entry| self.field.quoted(entry)), 10);
            warnings.extend((!entries.is_empty()).then(|| Warning::new(format!("{message}: {names}"))));
        };
        let absent: Vec<u32> =
            absent.iter().copied().filter(|&entry| self.statuses[entry as usize].is_none()).collect();
        let Some((measure, no_result, not_started)) = plan.classification.needs else {
            return warn(&absent, "on the roster, with no results".to_owned());
        };
        warn(
            &absent,
            format!("on the roster with no results, and so {}, though they may have started", not_started.code()),
        );
        absent.iter().for_each(|&entry| self.statuses[entry as usize] = Some(not_started));
        let lacking =
            |&entry: &u32| self.measures[measure][entry as usize] == NONE && self.statuses[entry as usize].is_none();
        let lacking: Vec<u32> = self.field.listed().filter(lacking).collect();
        warn(&lacking, format!("no {} and no status, and so {}", plan.measures[measure].name, no_result.code()));
        lacking.iter().for_each(|&entry| self.statuses[entry as usize] = Some(no_result));
    }
}

fn too_many_results() -> Error {
    Error::limit(format!(
        "these rules or this output need every result in memory, and there are more than {}",
        crate::limits::KEPT_RESULTS
    ))
}
