//! Checks across rows: a competitor or a lap given twice, holes in the laps, and signs of a misread file.

use super::duplicates::{EventsSeen, RowsSeen};
use super::entries::People;
use super::{Events, Field, Results, Source, is_empty, lookalikes};
use crate::error::{Error, Result, Warning, quoted};
use crate::message::{Fix, list, message};
use crate::read::{Binding, Cells, FirstFault, LaneEvent, namesake_columns};
use crate::rules::{Kind, Plan, Repeated};
use crate::value::names::Names;
use crate::value::{NOBODY, NONE};

pub(super) struct Context<'a> {
    pub(super) plan: &'a Plan,
    pub(super) field: &'a Field,
    pub(super) people: &'a People,
    pub(super) events: &'a Names,
    pub(super) sources: &'a [Source],
}

impl Context<'_> {
    fn event_word(&self) -> &str {
        let role = self.plan.role_of(Kind::Sequence).or(self.plan.role_of(Kind::Event));
        role.map_or("event", |role| &self.plan.roles[role].name)
    }

    /// Whether the entry is left out for not being on the roster. Two such may share a name, so a repeat is no error.
    fn is_outsider(&self, entry: u32) -> bool {
        self.people.is_outsider(self.field.person(entry))
    }

    /// Adds the advice to tell two namesakes apart, if the file has a column that might, or else by `otherwise`.
    fn or_tell_apart(&self, error: Error, binding: &Binding, otherwise: Option<&str>) -> Error {
        let unread = |column: &usize| {
            let watched = |&name: &usize| binding.names[name].0 == *column;
            binding.options.watched.iter().any(watched) || binding.names.iter().all(|(read, _)| read != column)
        };
        let shown = |column: &usize| binding.options.uses().contains(&(*column, "show"));
        let column = namesake_columns(&binding.headers).into_iter().find(|column| unread(column) || shown(column));
        match column.map(|column| binding.headers[column].as_str()).or(otherwise) {
            Some(header) => {
                error.fix(message!("tell-apart-by", header = quoted(header)), [Fix::new("tell-apart", header)])
            }
            None => error,
        }
    }
}

/// Each entry's last event and value, to spot running totals given as single results. It is dropped at the first value
/// that does not rise.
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
    /// By file: how many entries there were before it.
    entries_before: Vec<usize>,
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
        // A file that is a whole event shares no result with another.
        let is_an_event = |binding: &Binding| matches!(binding.options.event, Some(Cells::Same(_)));
        let sharing: Vec<&Binding> = bindings.iter().copied().filter(|binding| !is_an_event(binding)).collect();
        if let Some(pair) = sharing.windows(2).find(|pair| strict && shape(pair[0]) != shape(pair[1])) {
            let (layout, other_layout) = (pair[1].layout.about.clone(), pair[0].layout.about.clone());
            let error = Error::input(message!("two-layouts", layout, other = &pair[0].location, other_layout));
            return Err(error.help(message!("give-one-layout")).at(pair[1].location.clone()));
        }
        let may_rise = plan.events.warn_if_rising.is_some()
            && bindings.iter().all(|binding| binding.running_total.is_none() && !eventless(binding));
        Ok(Self { rising: may_rise.then(|| Rising { last: Vec::new(), rose: false }), ..Self::default() })
    }

    pub(super) fn begin(&mut self, plan: &Plan, binding: &Binding, fixed_events: Vec<u32>, entries: usize) {
        self.entries_before.push(entries);
        let one_row_each = match binding.lanes[0].event {
            _ if plan.allows_second_tries => false,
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

    /// Whether any file has a row for each competitor.
    pub(super) fn has_one_row_each(&self) -> bool {
        !self.rows.is_empty()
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
        if let Some(opponents) = opponents {
            check_sides(context, results, opponents, fault);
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
            if context.is_outsider(entry) {
                continue;
            }
            return fault.note(row, || {
                let (file, line) = ((first >> 40) as usize, first & ((1 << 40) - 1));
                let before = if file == context.sources.len() {
                    message!("on-line", line)
                } else {
                    (&context.sources[file - 1].location.line(line)).into()
                };
                let has_events = results.lane.event == LaneEvent::None
                    && context.plan.roles.iter().any(|role| matches!(role.kind, Kind::Event | Kind::Sequence));
                let mut error = Error::input(message!("on-two-rows", who = quoted(context.field.name(entry)), before))
                    .help(message!("remove-or-tell-apart"));
                let is_in_another_file = context.sources[file - 1].location.file != results.binding.location.file;
                error = context.or_tell_apart(error, results.binding, is_in_another_file.then_some("file"));
                if let Some(role) = &context.plan.table_per_event {
                    error = error.help(message!("name-the-event-column", role = &role.name));
                }
                if has_events {
                    error = error.help(message!("name-the-event-column", role = context.event_word()));
                }
                if !context.plan.has_events() && !context.plan.has_status_for_no_result() {
                    error = error.help(message!("count-each-row"));
                }
                error.at(results.at(row))
            });
        }
    }

    fn check_events(&mut self, context: &Context<'_>, results: &Results<'_>, fault: &mut FirstFault) {
        self.seen.resize(context.field.len());
        let numbered = matches!(results.events, Events::Numbered(_));
        // A lap with no time was not driven, but a race with a status was entered.
        let telling = if numbered { results.columns_with_gaps() } else { Vec::new() };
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
                || context.is_outsider(entry)
            {
                continue;
            }
            return fault.note(row, || {
                let event = if numbered { event.to_string() } else { quoted(context.events.get(event)) };
                let (who, role) = (quoted(context.field.name(entry)), context.event_word());
                let error =
                    Error::input(message!("event-twice", who, role, event)).help(message!("remove-or-pick-session"));
                context.or_tell_apart(error, results.binding, None).at(results.at(row))
            });
        }
    }

    pub(super) fn finish(self, context: &Context<'_>, warnings: &mut Vec<Warning>) -> Result<()> {
        if context.sources.iter().any(|source| source.numbered) {
            self.check_holes(context, warnings)?;
        }
        if let (Some(Rising { rose: true, .. }), Some(slot)) = (self.rising, context.plan.events.warn_if_rising) {
            warnings.push(looks_cumulative(context, slot));
        }
        lookalikes::misspellings(context.field, &self.appearances, warnings);
        Ok(())
    }

    fn check_holes(&self, context: &Context<'_>, warnings: &mut Vec<Warning>) -> Result<()> {
        let (field, role, allow) = (context.field, context.event_word(), &context.plan.events.allow_holes);
        let mut holes = self.seen.holes(|entry| field.competition(entry));
        holes.retain(|&(entry, _)| field.is_listed(entry));
        let Some(&(first, _)) = holes.first() else { return Ok(()) };
        let describe =
            |&(entry, number): &(u32, u32)| message!("lacks-number", who = quoted(field.name(entry)), role, number);
        let holes = list(holes.iter().map(describe), 5);
        if allow.value {
            warnings.push(Warning::new(message!("holes-not-counted", holes)));
            return Ok(());
        }
        let mut error = Error::input(message!("hole-in-numbers", role, holes)).help(message!("add-missing-row"));
        if let Some(parameter) = &allow.parameter {
            error = error.fix(message!("count-those-there"), [Fix::set(parameter, "allow")]);
        }
        let met_in = self.entries_before.partition_point(|&before| before <= first as usize).saturating_sub(1);
        let source = context.sources[met_in..].iter().chain(context.sources).find(|source| source.numbered);
        Err(error.at(source.map(|source| source.location.clone()).unwrap_or_default()))
    }
}

fn check_sides(context: &Context<'_>, results: &Results<'_>, opponents: &[u32], fault: &mut FirstFault) {
    for (row, (&entry, &opponent)) in results.entries.iter().zip(opponents).enumerate() {
        if entry != opponent {
            continue;
        }
        let why = if entry != NOBODY {
            message!("on-both-sides", who = quoted(context.field.name(entry)))
        } else if results.batch.names[results.lane.competitor].text(row).is_empty() {
            message!("result-without-competitor")
        } else {
            // A bracket may pair two byes.
            continue;
        };
        return fault.note(row, || Error::input(why).at(results.at(row)));
    }
}

fn looks_cumulative(context: &Context<'_>, slot: usize) -> Warning {
    let plan = context.plan;
    let warning =
        Warning::new(message!("looks-cumulative", value = &plan.values[slot].name, role = context.event_word()));
    let mut sources = plan.layouts.iter().flat_map(|layout| layout.results.iter().flatten());
    let running_total = sources.find_map(|(_, source)| match source {
        crate::rules::Source::RunningTotal(role) => Some(&plan.roles[*role].name),
        _ => None,
    });
    match running_total.filter(|_| context.sources.iter().any(|source| source.numbered)) {
        Some(role) => warning.help(message!("name-the-running-total", role)),
        None => warning,
    }
}
