//! Every result, kept: scored event by event into cells, with what became of each.

use super::Ruling;
use super::{Results, Source, Tallied, Totals, attempts, discards, in_events, is_empty, places, too_many_results};
use crate::error::{Error, Location, Result, Warning, quoted};
use crate::limits;
use crate::read::LaneEvent;
use crate::rules::formula::Column;
use crate::rules::{Kind, Plan, Repeated};
use crate::value::events::running_order;
use crate::value::figure::shown;

use crate::value::names::Names;
use crate::value::status::Status;
use crate::value::{NOBODY, NONE, in_range};
use std::ops::Range;

/// What became of a result or a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Counted,
    Discarded,
    /// Another result in the same event is better.
    Bettered,
    /// It repeats an earlier row.
    Merged,
    /// It has no value: a match not played, or no medal.
    Empty,
    /// A decision put a status in its place.
    Voided,
    Solved,
    /// The first solve of its problem by anyone.
    SolvedFirst,
    Rejected,
    Free,
    Pending,
    AfterSolve,
    AfterEnd,
}

/// A result, or a cell: all of an entry's results in one event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) entry: u32,
    pub(crate) event: u32,
    pub(crate) opponent: u32,
    /// Nobody, for one that is in no file.
    pub(crate) source: u32,
    pub(crate) line: u64,
    pub(crate) status: Option<Status>,
    pub(crate) fate: Fate,
}

impl Record {
    pub(super) fn supplied(entry: u32, event: u32) -> Self {
        Self { entry, event, opponent: NOBODY, source: NOBODY, line: 0, status: None, fate: Fate::Counted }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Records {
    pub(crate) items: Vec<Record>,
    /// By slot, then by record.
    pub(crate) values: Vec<Vec<i64>>,
    /// Once they are sorted: where each entry's records start.
    starts: Vec<u32>,
}

impl Records {
    pub(super) fn new(slots: usize) -> Self {
        Self { items: Vec::new(), values: vec![Vec::new(); slots], starts: Vec::new() }
    }

    pub(super) fn append(
        &mut self,
        results: &Results<'_>,
        opponents: Option<&[u32]>,
        merged: Option<&[bool]>,
        source: u32,
    ) -> Result<()> {
        let mut statuses = vec![None; results.entries.len()];
        results
            .batch
            .statuses(results.lane)
            .for_each(|(row, status)| statuses[row] = Some(status.graver(statuses[row])));
        let telling = results.telling_columns();
        for (row, &entry) in results.entries.iter().enumerate().filter(|(_, entry)| **entry != NOBODY) {
            let fate = match is_empty(&telling, row) && statuses[row].is_none() {
                true if matches!(results.lane.event, LaneEvent::Column(_)) => continue,
                true => Fate::Empty,
                false if merged.is_some_and(|merged| merged[row]) => Fate::Merged,
                false => Fate::Counted,
            };
            let opponent = opponents.map_or(NOBODY, |opponents| opponents[row]);
            let record = Record {
                entry,
                event: results.event(row),
                opponent,
                source,
                line: results.batch.line(row),
                status: statuses[row],
                fate,
            };
            self.push(record, |slot| results.values[slot].get(row));
        }
        if self.items.len() > limits::KEPT_RESULTS { Err(too_many_results()) } else { Ok(()) }
    }

    pub(super) fn push(&mut self, record: Record, value: impl Fn(usize) -> i64) {
        self.items.push(record);
        self.values.iter_mut().enumerate().for_each(|(slot, values)| values.push(value(slot)));
    }

    /// Keeps those that `keep` accepts, in order of entry, event and file.
    pub(super) fn sort(&mut self, entries: usize, keep: impl Fn(&Record) -> bool) {
        let kept = || (0..self.items.len() as u32).filter(|&at| keep(&self.items[at as usize]));
        let mut starts = vec![0; entries + 1];
        kept().for_each(|at| starts[self.items[at as usize].entry as usize + 1] += 1);
        (0..entries).for_each(|entry| starts[entry + 1] += starts[entry]);
        let (mut order, mut next) = (vec![0; starts[entries] as usize], starts.clone());
        for at in kept() {
            let next = &mut next[self.items[at as usize].entry as usize];
            order[*next as usize] = at;
            *next += 1;
        }
        let key =
            |&at: &u32| (self.items[at as usize].event, self.items[at as usize].source, self.items[at as usize].line);
        starts.windows(2).for_each(|range| order[range[0] as usize..range[1] as usize].sort_by_key(key));
        self.starts = starts;
        if order.len() < self.items.len() || !order.is_sorted() {
            self.items = order.iter().map(|&at| self.items[at as usize]).collect();
            self.values.iter_mut().for_each(|values| *values = order.iter().map(|&at| values[at as usize]).collect());
        }
    }

    /// An entry's records.
    pub(crate) fn of(&self, entry: u32) -> Range<usize> {
        self.starts[entry as usize] as usize..self.starts[entry as usize + 1] as usize
    }

    /// An entry's records in one event.
    pub(crate) fn of_event(&self, entry: u32, event: u32) -> Range<usize> {
        let all = self.of(entry);
        let before =
            |limit: u64| all.start + self.items[all.clone()].partition_point(|record| u64::from(record.event) < limit);
        before(event.into())..before(u64::from(event) + 1)
    }

    pub(super) fn entries(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The records of the entry and the event of the one at `start`, from there on.
    pub(super) fn run_at(&self, start: usize) -> Option<Range<usize>> {
        let first = self.items.get(start)?;
        Some(
            start
                ..start
                    + self.items[start..]
                        .iter()
                        .take_while(|other| (other.entry, other.event) == (first.entry, first.event))
                        .count(),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// In running order.
    pub(crate) events: Vec<String>,
    /// The events are numbers, as laps are.
    pub(crate) numbered: bool,
    pub(crate) results: Records,
    pub(crate) cells: Records,
    pub(super) sources: Vec<Source>,
}

impl Ledger {
    pub(super) fn new(
        plan: &Plan,
        mut results: Records,
        names: &Names,
        sources: Vec<Source>,
        tallied: &Tallied,
        rulings: &mut [Ruling],
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let numbered = sources.iter().any(|source| source.numbered);
        let events = put_events_in_order(&mut results, names, numbered);
        let mut ledger = Self { events, numbered, results, cells: Records::new(plan.values.len()), sources };
        in_events::find(&ledger, rulings)?;
        ledger.results.sort(tallied.field.len(), |record| tallied.field.is_listed(record.entry));
        ledger.undo_running_totals(plan, tallied)?;
        in_events::statuses_and_places(&mut ledger, plan, &tallied.field, rulings, warnings)?;
        if let Some(places) = &plan.places {
            places::score(places, &mut ledger, tallied, warnings)?;
            super::lone_result(&ledger, warnings);
        }
        match &plan.attempts {
            Some(rules) => attempts::score(rules, &mut ledger, tallied, warnings)?,
            None => ledger.combine(plan)?,
        }
        ledger.cells.sort(tallied.field.len(), |_| true);
        if let Some(places) = &plan.places {
            places::add_missing(places, &mut ledger.cells, tallied)?;
        }
        in_events::penalties(&mut ledger, plan, rulings)?;
        discards::mark(plan, &mut ledger.cells, &tallied.field);
        Ok(ledger)
    }

    /// Where a result is written, if it is.
    pub(crate) fn location(&self, record: &Record) -> Option<Location> {
        Some(self.sources.get(record.source as usize)?.location.line(record.line))
    }

    pub(super) fn error_at(&self, result: usize, error: Error) -> Error {
        error.at(self.location(&self.results.items[result]).unwrap_or_default())
    }

    pub(crate) fn find_event(&self, name: &str) -> Option<u32> {
        let (key, exact) = (crate::value::name::header_key(name), self.events.iter().position(|event| event == name));
        exact
            .or_else(|| self.events.iter().position(|event| crate::value::name::header_key(event) == key))
            .map(|at| at as u32)
    }

    fn undo_running_totals(&mut self, plan: &Plan, tallied: &Tallied) -> Result<()> {
        let Some(slot) = self.sources.iter().find_map(|source| source.running_total) else { return Ok(()) };
        let mut falls = Vec::new();
        for entry in 0..self.results.entries() as u32 {
            let mut so_far = 0i64;
            for at in self.results.of(entry) {
                let (record, value) = (self.results.items[at], &mut self.results.values[slot][at]);
                if *value != NONE && self.sources[record.source as usize].running_total.is_some() {
                    falls.extend((*value <= so_far && record.status.is_none()).then_some((
                        record.source,
                        record.line,
                        at,
                        *value,
                        so_far,
                    )));
                    *value = if *value <= so_far { NONE } else { *value - so_far };
                }
                so_far = so_far.saturating_add(if *value == NONE { 0 } else { *value });
            }
        }
        let Some(&(.., at, value, before)) = falls.iter().min() else { return Ok(()) };
        let (who, show) = (quoted(tallied.field.name(self.results.items[at].entry)), |value| {
            shown(value, plan.values[slot].duration)
        });
        let error = Error::input(format!(
            "{who} is at {} here, after {} before: a running total must rise",
            show(value),
            show(before)
        ));
        Err(self.error_at(
            at,
            error.help(format!(
                "if the column is not cumulative, name it with --column {}=HEADER",
                plan.values[slot].name
            )),
        ))
    }

    /// Makes the cells, as the rules treat several results in one event.
    fn combine(&mut self, plan: &Plan) -> Result<()> {
        let (results, cells, mut start) = (&mut self.results, &mut self.cells, 0);
        let adds = |slot: usize| {
            plan.roles.iter().any(|role| role.slot == Some(slot) && !matches!(role.kind, Kind::Place | Kind::Word))
        };
        let adds: Vec<bool> = (0..plan.values.len()).map(adds).collect();
        let mut live: Vec<usize> = Vec::new();
        while let Some(run) = results.run_at(start) {
            start = run.end;
            live.clear();
            live.extend(run.filter(|&at| matches!(results.items[at].fate, Fate::Counted | Fate::Voided)));
            if let (Repeated::Best, Some(slot), 2..) = (plan.events.repeated, plan.events.show, live.len()) {
                let best = live.iter().copied().min_by_key(|&at| plan.better().key(results.values[slot][at]));
                live.iter().filter(|&&at| Some(at) != best).for_each(|&at| results.items[at].fate = Fate::Bettered);
                live.retain(|&at| Some(at) == best);
            }
            // A status is scored once, however many rows it replaced.
            if live.first().is_some_and(|&at| results.items[at].fate == Fate::Voided) {
                live.truncate(1);
            }
            for together in live.chunks(if plan.events.repeated == Repeated::Add { usize::MAX } else { 1 }) {
                let status = together.iter().map(|&at| results.items[at].status).min().flatten();
                cells.items.push(Record { status, fate: Fate::Counted, ..results.items[together[0]] });
                for (slot, values) in results.values.iter().enumerate() {
                    let mut given = together.iter().map(|&at| values[at]).filter(|&value| value != NONE).peekable();
                    cells.values[slot].push(match given.peek() {
                        None => NONE,
                        Some(_) if !adds[slot] => given.min().unwrap_or(NONE),
                        Some(_) => in_range(given.map(i128::from).sum())
                            .ok_or_else(|| Error::limit("overflow: a score in one event is beyond 10^12"))?,
                    });
                }
            }
        }
        Ok(())
    }

    /// The totals of the cells that `include` accepts.
    pub(crate) fn totals(&self, plan: &Plan, include: impl Fn(&Record) -> bool) -> Result<Totals> {
        let entries = |with_discards: bool| -> Vec<u32> {
            let counts = |cell: &Record| include(cell) && (with_discards || cell.fate != Fate::Discarded);
            self.cells.items.iter().map(|cell| if counts(cell) { cell.entry } else { NOBODY }).collect()
        };
        let (mut totals, values) =
            (Totals::new(plan), self.cells.values.iter().map(|values| Column::of(values)).collect::<Vec<_>>());
        totals.add(plan, self.cells.entries(), [&entries(false), &entries(true)], &values)?;
        Ok(totals)
    }

    /// The ledger as it stood after an event.
    pub(crate) fn after(&self, event: u32, plan: &Plan, field: &super::Field) -> Self {
        let mut earlier = self.clone();
        earlier.events.truncate(event as usize + 1);
        earlier.results.sort(field.len(), |result| result.event <= event);
        earlier.cells.sort(field.len(), |cell| cell.event <= event);
        discards::mark(plan, &mut earlier.cells, field);
        earlier
    }
}

/// Renumbers the results' events from 0 in running order, and returns their names.
fn put_events_in_order(results: &mut Records, names: &Names, numbered: bool) -> Vec<String> {
    let with_event = |record: &&mut Record| record.event != NOBODY;
    let (order, events): (Vec<usize>, Vec<String>) = if numbered {
        let mut used =
            vec![
                false;
                results.items.iter_mut().filter(with_event).map(|record| record.event as usize + 1).max().unwrap_or(0)
            ];
        results.items.iter_mut().filter(with_event).for_each(|record| used[record.event as usize] = true);
        (0..used.len()).filter(|&number| used[number]).map(|number| (number, number.to_string())).unzip()
    } else {
        let names: Vec<&str> = names.iter().collect();
        running_order(&names).into_iter().map(|at| (at, names[at].to_owned())).unzip()
    };
    let mut positions = vec![NOBODY; order.iter().max().map_or(0, |highest| highest + 1)];
    order.iter().zip(0..).for_each(|(&event, position)| positions[event] = position);
    results.items.iter_mut().filter(with_event).for_each(|record| record.event = positions[record.event as usize]);
    events
}
