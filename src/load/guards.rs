//! Checks across rows: a competitor or a lap given twice, holes in the laps, and signs of a misread file.

use super::duplicates::{EventsSeen, RowsSeen};
use super::{Events, Field, Results, Source, is_empty, lookalikes};
use crate::error::{Error, Result, Warning, listed, quoted};
use crate::read::{Binding, FirstFault, LaneEvent};
use crate::rules::{Kind, Plan, Repeated};

use crate::value::names::Names;
use crate::value::{NOBODY, NONE};

pub(super) struct Context<'a> {
    pub(super) plan: &'a Plan,
    pub(super) field: &'a Field,
    pub(super) events: &'a Names,
    pub(super) sources: &'a [Source],
}

impl Context<'_> {
    fn event_word(&self) -> &str {
        let role = self.plan.role_of(Kind::Sequence).or(self.plan.role_of(Kind::Event));
        role.map_or("event", |role| &self.plan.roles[role].name)
    }
}

/// While it may still be that everyone's values only ever rise: each entry's last event and value.
struct Rising {
    last: Vec<(u32, i64)>,
    rose: bool,
}

#[derive(Default)]
pub(super) struct Guards {
    rows: Vec<RowsSeen>,
    /// For the current file: the event of each lane, its place in `rows`, and those there with an event in common.
    fixed_events: Vec<u32>,
    own_rows: Option<usize>,
    overlapping: Vec<usize>,
    seen: EventsSeen,
    rising: Option<Rising>,
    appearances: Vec<u32>,
}

impl Guards {
    pub(super) fn new(plan: &Plan, bindings: &[&Binding]) -> Result<Self> {
        let shape = |binding: &Binding| std::mem::discriminant(&binding.lanes[0].event);
        let numbered = |binding: &&Binding| matches!(binding.lanes[0].event, LaneEvent::Numbered(_));
        let eventless = |binding: &&Binding| binding.lanes[0].event == LaneEvent::None;
        // Otherwise one result could be in two files, and nothing would tell.
        let strict = plan.once_per_event()
            || bindings.iter().any(numbered)
            || plan.events.repeated != Repeated::Count && bindings.iter().any(eventless);
        if let Some(pair) = bindings.windows(2).find(|pair| strict && shape(pair[0]) != shape(pair[1])) {
            let message = format!(
                "this file has {}, and {} has {}",
                pair[1].layout.about, pair[0].location, pair[0].layout.about
            );
            return Err(Error::input(message).help("give files of one layout").at(pair[1].location.clone()));
        }
        let may_rise = plan.events.warn_if_rising.is_some()
            && bindings.iter().all(|binding| binding.running_total.is_none() && !eventless(binding));
        Ok(Self { rising: may_rise.then(|| Rising { last: Vec::new(), rose: false }), ..Self::default() })
    }

    pub(super) fn begin(&mut self, plan: &Plan, binding: &Binding, fixed_events: Vec<u32>) {
        let one_row_each = match binding.lanes[0].event {
            _ if binding.lanes.iter().any(|lane| lane.competitor != binding.lanes[0].competitor) => false,
            LaneEvent::Column(_) => true,
            LaneEvent::None => plan.events.repeated != Repeated::Count && plan.attempts().is_none(),
            LaneEvent::File => plan.once_per_event(),
            LaneEvent::Named(_) | LaneEvent::Numbered(_) => false,
        };
        let mut events = fixed_events.clone();
        events.sort_unstable();
        self.fixed_events = fixed_events;
        let shares = |rows: &RowsSeen| rows.events.iter().any(|event| events.binary_search(event).is_ok());
        self.overlapping =
            (0..self.rows.len()).filter(|&at| shares(&self.rows[at]) && self.rows[at].events != events).collect();
        self.own_rows = one_row_each.then(|| {
            self.rows.iter().position(|rows| rows.events == events).unwrap_or_else(|| {
                self.rows.push(RowsSeen::new(events));
                self.rows.len() - 1
            })
        });
    }

    pub(super) fn fixed_event(&self, lane: usize) -> u32 {
        self.fixed_events[lane]
    }

    pub(super) fn check(
        &mut self,
        context: &Context<'_>,
        lane: usize,
        results: &Results<'_>,
        opponents: Option<&[u32]>,
        fault: &mut FirstFault,
    ) {
        if let (Some(own), 0) = (self.own_rows, lane) {
            self.check_rows(context, own, results, fault);
        }
        if context.plan.once_per_event() && !matches!(results.events, Events::Same(_)) {
            self.check_events(context, results, fault);
        }
        if let Some(row) = opponents
            .and_then(|opponents| opponents.iter().zip(results.entries).position(|(opponent, entry)| opponent == entry))
        {
            fault.note(row, || {
                Error::input(format!(
                    "{} is on both sides of the match",
                    quoted(context.field.name(results.entries[row]))
                ))
                .at(results.at(row))
            });
        }
        if let (Some(rising), Some(slot)) = (&mut self.rising, context.plan.events.warn_if_rising) {
            rising.last.resize(context.field.len(), (0, NONE));
            let in_step = |(row, &entry): (usize, &u32)| {
                let event = if let Events::Same(_) = results.events { lane as u32 } else { results.event(row) };
                let (value, Some(last)) = (results.values[slot].get(row), rising.last.get_mut(entry as usize)) else {
                    return true;
                };
                let (last_event, last_value) =
                    if value == NONE { (0, NONE) } else { std::mem::replace(last, (event, value)) };
                rising.rose |= last_value != NONE;
                last_value == NONE || event.cmp(&last_event) == value.cmp(&last_value)
            };
            if !results.entries.iter().enumerate().all(in_step) {
                self.rising = None;
            }
        }
        if results.binding.layout.warn_if_misspelt {
            self.appearances.resize(context.field.len(), 0);
            for &entry in results.entries.iter().filter(|&&entry| entry != NOBODY) {
                self.appearances[entry as usize] = self.appearances[entry as usize].saturating_add(1);
            }
        }
    }

    fn check_rows(&mut self, context: &Context<'_>, own: usize, results: &Results<'_>, fault: &mut FirstFault) {
        let source = (context.sources.len() as u64) << 40;
        for (row, &entry) in results.entries.iter().enumerate().filter(|(_, entry)| **entry != NOBODY) {
            let here = self.rows[own].insert(entry, source | results.batch.line(row));
            let Some(first) = self.overlapping.iter().find_map(|&at| self.rows[at].get(entry)).or(here) else {
                continue;
            };
            return fault.note(row, || {
                let (file, line) = ((first >> 40) as usize, first & ((1 << 40) - 1));
                let before = if file == context.sources.len() {
                    format!("line {line}")
                } else {
                    context.sources[file - 1].location.line(line).to_string()
                };
                let has_events = results.lane.event == LaneEvent::None
                    && context.plan.roles.iter().any(|role| matches!(role.kind, Kind::Event | Kind::Sequence));
                Error::input(format!("{} is on two rows: here and on {before}", quoted(context.field.name(entry))))
                    .help("remove one row; or, if they are two competitors, tell them apart with an id column")
                    .maybe_help(has_events.then(|| {
                        format!(
                            "if there is a row per {0}, name that column: --column {0}=HEADER",
                            context.event_word()
                        )
                    }))
                    .at(results.at(row))
            });
        }
    }

    fn check_events(&mut self, context: &Context<'_>, results: &Results<'_>, fault: &mut FirstFault) {
        self.seen.resize(context.field.len());
        let numbered = matches!(results.events, Events::Numbered(_));
        // A lap with no time was not driven, but a race with a status was entered.
        let telling = if numbered { results.telling_columns() } else { Vec::new() };
        let in_step = match results.events {
            Events::Numbered(numbers) if telling.is_empty() => self.seen.extend_runs(results.entries, numbers),
            _ => 0,
        };
        for (row, &entry) in results.entries.iter().enumerate().skip(in_step) {
            self.seen.prefetch(results.entries, row);
            let event = results.event(row);
            if entry == NOBODY
                || event == NOBODY
                || is_empty(&telling, row)
                || self.seen.insert(entry, event + u32::from(!numbered))
            {
                continue;
            }
            return fault.note(row, || {
                let event = if numbered { event.to_string() } else { quoted(context.events.get(event)) };
                let message =
                    format!("{} has {} {event} twice", quoted(context.field.name(entry)), context.event_word());
                Error::input(message)
                    .help(
                        "remove one of the rows; if the file holds several sessions, pick one with --where or use --by",
                    )
                    .at(results.at(row))
            });
        }
    }

    pub(super) fn finish(self, context: &Context<'_>, warnings: &mut Vec<Warning>) -> Result<()> {
        let (plan, field, word) = (context.plan, context.field, context.event_word());
        if let Some(source) = context.sources.iter().find(|source| source.numbered) {
            let mut holes = self.seen.holes();
            holes.retain(|&(entry, _)| field.is_listed(entry));
            let described = listed(
                holes.iter().map(|&(entry, number)| format!("{} has no {word} {number}", quoted(field.name(entry)))),
                5,
            );
            if !holes.is_empty() && !plan.events.allow_holes.value {
                let allow = plan
                    .events
                    .allow_holes
                    .option("allow")
                    .map(|option| format!("to count only those that are there, add {option}"));
                let error = Error::input(format!("there is a hole in the {word} numbers: {described}"));
                return Err(error.help("add the missing row").maybe_help(allow).at(source.location.clone()));
            }
            warnings.extend(
                (!holes.is_empty()).then(|| Warning::new(format!("what is missing was not counted: {described}"))),
            );
        }
        if let (Some(Rising { rose: true, .. }), Some(slot)) = (self.rising, plan.events.warn_if_rising) {
            let running =
                plan.layouts.iter().flat_map(|layout| layout.results.iter().flatten()).find_map(|(_, source)| {
                    match source {
                        crate::rules::Source::RunningTotal(role)
                            if context.sources.iter().any(|source| source.numbered) =>
                        {
                            Some(&plan.roles[*role].name)
                        }
                        _ => None,
                    }
                });
            let advice =
                running.map(|role| format!("; if so, name the column with --column {role}=HEADER")).unwrap_or_default();
            warnings.push(Warning::new(format!(
                "everyone's {} only ever rises from {word} to {word}, so it looks cumulative{advice}",
                plan.values[slot].name
            )));
        }
        lookalikes::misspellings(field, &self.appearances, warnings);
        // With one row each, alike names are alike people.
        if self.rows.is_empty() {
            lookalikes::accents_and_pairs(field, warnings);
        }
        Ok(())
    }
}
