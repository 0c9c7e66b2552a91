//! From batches of results to each competitor's measures.
//!
//! Where running totals are enough, a batch is folded and forgotten. Otherwise its results go into a [`Ledger`],
//! which scores them event by event and is then folded by the same code.

mod attempts;
mod category;
mod discards;
mod duplicates;
mod entries;
mod field;
mod guards;
mod in_events;
mod ledger;
mod lookalikes;
mod places;
mod repeats;
mod rulings;
mod teams;
mod totals;

pub(crate) use category::Category;
pub(crate) use field::Field;
pub(crate) use ledger::{Fate, Ledger, Record, Records};
pub(crate) use rulings::Ruling;
pub(crate) use teams::Member;
pub(crate) use totals::Totals;

use crate::error::{Error, Location, Result, Warning, listed, quoted};
use crate::read::{Batch, Binding, Decisions, FirstFault, Lane, LaneEvent, Roster, Verdict};
use crate::rules::formula::{Column, Formula, holds};
use crate::rules::{Plan, Repeated};
use crate::value::names::Names;
use crate::value::status::Status;
use crate::value::{NOBODY, NONE, UNIT};
use entries::Entries;
use guards::Guards;
use repeats::RepeatedRows;
use std::collections::HashSet;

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

/// What a tally is to be like, besides its plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TallyOptions {
    /// Keep every result, for a grid or an explanation.
    pub(crate) keep_results: bool,
    /// Each row is a competitor of its own, whatever its name.
    pub(crate) namesakes: bool,
}

pub(crate) struct Tally<'a> {
    plan: &'a Plan,
    entries: Entries,
    events: Names,
    decisions: Decisions,
    guards: Guards,
    repeats: RepeatedRows,
    totals: Totals,
    statuses: Vec<Option<Status>>,
    kept: Option<Records>,
    sources: Vec<Source>,
    /// The files that several sheets are read from.
    workbooks: HashSet<String>,
    rows: u64,
    /// By the batch's text column: its numbers. Kept to save allocations.
    ids: Vec<Vec<u32>>,
}

/// A file of results.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) location: Location,
    running_total: Option<usize>,
    numbered: bool,
    /// Each row names its event.
    named: bool,
}

/// One lane of a batch, with its names turned into numbers.
struct Results<'a> {
    batch: &'a Batch,
    binding: &'a Binding,
    lane: &'a Lane,
    entries: &'a [u32],
    events: Events<'a>,
    values: Vec<Column<'a>>,
}

#[derive(Clone, Copy)]
enum Events<'a> {
    Same(u32),
    Named(&'a [u32]),
    Numbered(&'a [i64]),
}

impl Results<'_> {
    #[inline(always)]
    fn event(&self, row: usize) -> u32 {
        match self.events {
            Events::Same(event) => event,
            Events::Named(events) => events[row],
            Events::Numbered(numbers) if numbers[row] == NONE => NOBODY,
            Events::Numbered(numbers) => (numbers[row] / UNIT) as u32,
        }
    }

    /// The columns that decide whether a row has any value: none if every row has.
    fn telling_columns(&self) -> Vec<&Column<'_>> {
        let columns: Vec<&Column<'_>> = self.lane.read_slots().map(|slot| &self.values[slot]).collect();
        if columns.iter().all(|column| column.has_gaps()) { columns } else { Vec::new() }
    }

    fn at(&self, row: usize) -> Location {
        self.binding.location.line(self.batch.line(row))
    }
}

fn is_empty(telling: &[&Column<'_>], row: usize) -> bool {
    !telling.is_empty() && telling.iter().all(|column| column.get(row) == NONE)
}

impl<'a> Tally<'a> {
    pub(crate) fn new(
        plan: &'a Plan,
        bindings: &[&Binding],
        roster: Option<&Roster>,
        decisions: Decisions,
        options: TallyOptions,
    ) -> Result<Self> {
        let several_per_event = |binding: &&Binding| {
            binding.lanes.iter().any(|lane| !matches!(lane.event, LaneEvent::None | LaneEvent::Column(_)))
        };
        let keep = options.keep_results
            || plan.needs_each_result()
            || decisions.iter().any(|decision| decision.event.is_some())
            || bindings.iter().any(|binding| binding.running_total.is_some())
            || matches!(plan.events.repeated, Repeated::Best | Repeated::Add) && bindings.iter().any(several_per_event);
        let (files, mut seen) = (bindings.iter().map(|binding| &binding.location.file), HashSet::new());
        let mut events = Names::new(plan.exact_names);
        plan.events.known.iter().try_for_each(|event| events.add(event).map(drop))?;
        Ok(Self {
            plan,
            entries: Entries::new(plan, bindings, roster, &decisions, options.namesakes)?,
            events,
            decisions,
            guards: Guards::new(plan, bindings)?,
            repeats: RepeatedRows::default(),
            totals: Totals::new(plan),
            statuses: Vec::new(),
            kept: keep.then(|| Records::new(plan.values.len())),
            sources: Vec::new(),
            workbooks: files.filter(|file| !seen.insert(*file)).cloned().collect(),
            rows: 0,
            ids: Vec::new(),
        })
    }

    /// Starts the next file.
    pub(crate) fn begin(&mut self, binding: &Binding) -> Result<()> {
        let numbered = binding.lanes.iter().any(|lane| matches!(lane.event, LaneEvent::Numbered(_)));
        self.sources.push(Source {
            location: binding.location.clone(),
            running_total: binding.running_total,
            numbered,
            named: binding.lanes.iter().any(|lane| matches!(lane.event, LaneEvent::Named(_))),
        });
        let events = binding.lanes.iter().map(|lane| self.fixed_event(lane)).collect::<Result<Vec<u32>>>()?;
        self.guards.begin(self.plan, binding, events);
        Ok(())
    }

    /// The event of every result in a lane, if they have the same.
    fn fixed_event(&mut self, lane: &Lane) -> Result<u32> {
        match (&lane.event, self.sources.last()) {
            (LaneEvent::Column(header), _) => self.events.add(header),
            (LaneEvent::File, Some(Source { location, .. })) => {
                let one_of_several = self.workbooks.contains(&location.file);
                let mut name = location.sheet.clone().filter(|_| one_of_several).unwrap_or_else(|| location.stem());
                // Two files may have one name in different folders.
                if self.events.find(&name).is_some() {
                    name = format!("{location} ({})", self.sources.len());
                }
                self.events.add(&name)
            }
            _ => Ok(NOBODY),
        }
    }

    pub(crate) fn add(&mut self, binding: &Binding, batch: &Batch) -> Result<()> {
        let (mut fault, mut ids) = (FirstFault::default(), std::mem::take(&mut self.ids));
        ids.resize_with(binding.names.len(), Vec::new);
        self.rows += batch.rows as u64;
        self.entries.number(binding, batch, &mut ids, &mut fault)?;
        let entries = self.entries.field.len();
        self.statuses.resize(entries, None);
        self.repeats.number(batch)?;
        for (at, lane) in binding.lanes.iter().enumerate() {
            if let LaneEvent::Named(column) = lane.event
                && binding.lanes[..at].iter().all(|earlier| earlier.event != lane.event)
            {
                self.events.number(&batch.names[column], &mut ids[column])?;
            }
            let events = match lane.event {
                LaneEvent::Named(column) => Events::Named(&ids[column]),
                LaneEvent::Numbered(reading) => Events::Numbered(batch.numbers(reading)),
                _ => Events::Same(self.guards.fixed_event(at)),
            };
            let results = Results {
                batch,
                binding,
                lane,
                entries: &ids[lane.competitor],
                events,
                values: batch.values(lane, self.plan)?,
            };
            let opponents = lane.opponent.map(|column| &ids[column][..]);
            let context = guards::Context {
                plan: self.plan,
                field: &self.entries.field,
                events: &self.events,
                sources: &self.sources,
            };
            self.guards.check(&context, at, &results, opponents, &mut fault);
            let merged = self.repeats.check(self.plan, at, &results, self.sources.len());
            // Where places score, a status belongs to one event. Elsewhere it ends the competitor's day.
            for (row, status) in batch.statuses(lane).filter(|_| self.plan.places.is_none()) {
                if let Some(held) = self.statuses.get_mut(results.entries[row] as usize) {
                    *held = Some(status.graver(*held));
                }
            }
            match &mut self.kept {
                Some(kept) => kept.append(&results, opponents, merged.as_deref(), self.sources.len() as u32 - 1)?,
                None => {
                    let unmerged = merged.map(|merged| {
                        results
                            .entries
                            .iter()
                            .zip(merged)
                            .map(|(&entry, merged)| if merged { NOBODY } else { entry })
                            .collect::<Vec<u32>>()
                    });
                    let counted = unmerged.as_deref().unwrap_or(results.entries);
                    self.totals.add(self.plan, entries, [counted, counted], &results.values)?;
                }
            }
        }
        self.ids = ids;
        fault.into_result()
    }

    pub(crate) fn finish(self, bindings: &[Binding], warnings: &mut Vec<Warning>) -> Result<Tallied> {
        let Self {
            plan,
            mut entries,
            events,
            decisions,
            guards,
            repeats,
            totals,
            mut statuses,
            kept,
            sources,
            rows,
            ..
        } = self;
        entries.check_row_ids(bindings, rows)?;
        entries.complete(warnings)?;
        if plan.places.is_some() {
            lookalikes::renumbered(&entries.field, warnings);
        }
        statuses.resize(entries.field.len(), None);
        guards
            .finish(&guards::Context { plan, field: &entries.field, events: &events, sources: &sources }, warnings)?;
        repeats.finish(plan, &entries.field, &sources, warnings);
        let mut rulings = rulings::resolve(decisions, &entries, plan, warnings)?;
        let mut guests = vec![false; statuses.len()];
        for ruling in rulings.iter().filter(|ruling| ruling.decision.event.is_none()) {
            match ruling.decision.verdict {
                Verdict::Status(status) => statuses[ruling.entry as usize] = Some(status),
                Verdict::Guest => guests[ruling.entry as usize] = true,
                _ => {}
            }
        }
        let (field, absent) = entries.into_field();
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
        tallied.measures = totals.finish(plan, tallied.field.len(), &rulings::adjustments(&rulings, plan))?;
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
