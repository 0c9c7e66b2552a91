//! Keeping every result, as it is read.

use super::gathered::GatheredResults;
use super::match_sheet::MatchSheet;
use super::repeated_rows;
use crate::base::error::{Error, Result, Warning, quoted};
use crate::base::limits;
use crate::base::message::message;
use crate::base::value::events::RunningOrder;
use crate::base::value::figure::shown;
use crate::base::value::name::key;
use crate::base::value::names::Names;
use crate::base::value::{NOBODY, NONE, make_room};
use crate::engine::stages::{Calendar, Schedule, running_order};
use crate::engine::stages::{Fate, Frame, Origin, Origins, Values};
use crate::load::{Events, Field, Results, Source, is_empty};
use crate::reading::LaneEvent;
use crate::rules::Round;
use crate::rules::formula::Column;
use crate::rules::stages::Step;
use foldhash::HashMap;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Kept {
    frame: Frame,
    origins: Origins,
    /// By result: a hash of the cells of its row that give no result. It may be short.
    unread: Vec<u32>,
    /// By file: its layout asks for a warning of identical rows.
    watched: Vec<bool>,
}

/// Results that all count, by column.
pub(super) struct Columns {
    pub(super) entries: Vec<u32>,
    pub(super) events: Vec<u32>,
    /// Each with its slot. The other slots have none.
    pub(super) values: Vec<(usize, Vec<i64>)>,
}

fn extend<T: Copy>(items: &mut Arc<Vec<T>>, count: usize, more: impl Iterator<Item = T>) {
    let items = Arc::make_mut(items);
    make_room(items, count);
    items.extend(more);
}

/// Copies nothing if there are no items yet.
fn join<T>(items: &mut Vec<T>, mut more: Vec<T>) {
    if items.is_empty() {
        *items = more;
    } else {
        items.append(&mut more);
    }
}

impl Kept {
    pub(super) fn new(round: &Round) -> Self {
        Self {
            frame: Frame::new(round.schema.values.len()),
            origins: Origins::default(),
            unread: Vec::new(),
            watched: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.frame.len()
    }

    pub(super) fn append(&mut self, results: &Results<'_>, telling: &[&Column<'_>]) -> Result<()> {
        let count = results.entries.len();
        let mut statuses = Vec::new();
        for (row, status) in results.batch.statuses(results.lane) {
            statuses.resize(count, None);
            statuses[row] = Some(status.graver(statuses[row]));
        }
        let is_bare = |row: usize| is_empty(telling, row) && statuses.get(row).is_none_or(Option::is_none);
        // An empty cell of a row of events is no result at all.
        let in_columns = matches!(results.lane.event, LaneEvent::Column(_));
        let is_result = |row: &usize| results.entries[*row] != NOBODY && !(in_columns && is_bare(*row));

        let first = self.frame.len();
        let has_nobody = results.entries.iter().fold(false, |any, &entry| any | (entry == NOBODY));
        let picked: Option<Vec<usize>> =
            (has_nobody || in_columns && !telling.is_empty()).then(|| (0..count).filter(is_result).collect());
        match &picked {
            None => self.push(results, 0..count, true),
            Some(rows) => self.push(results, rows.iter().copied(), false),
        }
        if !telling.is_empty() || !statuses.is_empty() || results.merged.is_some() {
            for (at, row) in (first..).zip(picked.unwrap_or_else(|| (0..count).collect())) {
                self.frame.set_status(at, statuses.get(row).copied().flatten());
                if is_bare(row) {
                    self.frame.set_fate(at, Fate::Empty);
                } else if results.merged.as_ref().is_some_and(|merged| merged[row]) {
                    self.frame.set_fate(at, Fate::Repeated);
                }
            }
        }
        if self.frame.len() > limits::KEPT_RESULTS {
            return Err(Error::limit(message!("too-many-results", most = limits::KEPT_RESULTS)));
        }
        Ok(())
    }

    /// Adds results that stand for several rows.
    pub(super) fn append_without_lines(&mut self, columns: Columns) {
        if !columns.entries.is_empty() {
            self.origins.push(Origin::NOWHERE, columns.entries.len());
        }
        self.append_columns(columns);
    }

    /// Adds results whose lines are noted already.
    pub(super) fn append_columns(&mut self, Columns { entries, events, values }: Columns) {
        let (frame, count) = (&mut self.frame, entries.len());
        let first = frame.len();
        if count == 0 {
            return;
        }
        join(Arc::make_mut(&mut frame.entries), entries);
        join(Arc::make_mut(&mut frame.events), events);
        extend(&mut frame.fates, count, std::iter::repeat_n(Fate::Counted, count));
        for (slot, held) in frame.values.iter_mut().enumerate() {
            if values.iter().all(|(given, _)| *given != slot) {
                held.append(first, &Column::Same(NONE), count);
            }
        }
        for (slot, more) in values {
            join(frame.values[slot].to_mut(first), more);
        }
    }

    /// Each batch is shown to this before it is added.
    pub(super) fn start_file(&mut self, results: &Results<'_>) {
        while self.origins.files.len() <= results.source as usize {
            let names_events = matches!(results.lane.event, LaneEvent::Named(_));
            self.origins.start_file(results.binding.location.clone(), names_events);
            self.watched.push(results.binding.layout.warn_if_identical);
        }
        if let (LaneEvent::Column(_), Events::Same(event), 0) =
            (&results.lane.event, results.events, results.lane_number)
        {
            self.origins.files[results.source as usize].first_column = event;
        }
    }

    /// `are_all`: the rows are the whole batch, and so its columns can be copied as they are.
    #[inline(always)]
    fn push(&mut self, results: &Results<'_>, rows: impl ExactSizeIterator<Item = usize> + Clone, are_all: bool) {
        let (frame, count) = (&mut self.frame, rows.len());
        let first = frame.len();
        extend(&mut frame.entries, count, rows.clone().map(|row| results.entries[row]));
        extend(&mut frame.events, count, rows.clone().map(|row| results.event(row)));
        extend(&mut frame.fates, count, std::iter::repeat_n(Fate::Counted, count));
        if let Some(opponents) = results.opponents {
            Arc::make_mut(&mut frame.opponents).resize(first, NOBODY);
            extend(&mut frame.opponents, count, rows.clone().map(|row| opponents[row]));
        }
        for (values, column) in frame.values.iter_mut().zip(&results.values) {
            match column {
                Column::Each(all) if !are_all => {
                    values.append(first, &Column::Each(rows.clone().map(|row| all[row]).collect()), count)
                }
                column => values.append(first, column, count),
            }
        }
        self.note_lines(results, rows, are_all);
    }

    #[inline(always)]
    pub(super) fn note_lines(
        &mut self,
        results: &Results<'_>,
        rows: impl ExactSizeIterator<Item = usize> + Clone,
        are_all: bool,
    ) {
        let count = rows.len();
        if !results.batch.other_cells_hashes.is_empty() {
            self.unread.resize(self.origins.results, 0);
            self.unread.extend(rows.clone().map(|row| results.batch.other_cells_hashes[row]));
        }

        let lane = u16::try_from(results.lane_number).unwrap_or(u16::MAX);
        let origin = |row: usize| Origin { source: results.source, line: results.batch.line(row), lane };
        let is_next_line = |row: usize| results.batch.line(row) == results.batch.line(0) + row as u64;
        if are_all && count > 0 && (0..count).fold(true, |all, row| all & is_next_line(row)) {
            self.origins.push(origin(0), count);
        } else {
            rows.for_each(|row| self.origins.push(origin(row), 1));
        }
    }

    pub(super) fn finish(
        self,
        round: &Round,
        field: &Field,
        events: &Names,
        sources: &[Source],
        sheet: &MatchSheet,
        warnings: &mut Vec<Warning>,
    ) -> Result<GatheredResults> {
        let Self { mut frame, origins, unread, watched } = self;
        frame.origins = Arc::new(origins);
        let calendar = match sources.iter().any(|source| source.numbered) {
            true => Calendar { names: number_events(&mut frame), numbered: true, by_date: false },
            false => Self::put_events_in_order(&mut frame, events.iter().collect(), sources, round, warnings),
        };
        let events = &calendar.names;
        // An opponent is worth their points, whether or not they are listed.
        if !field.out.is_empty() && !round.reads_opponents() {
            // Someone whom nobody could name still takes a place.
            for row in 0..frame.len() {
                if !field.is_listed(frame.entries[row]) && !field.is_unknown(frame.entries[row]) {
                    frame.set_fate(row, Fate::Absent);
                }
            }
        }
        undo_running_totals(&mut frame, round, field, sources)?;
        // In a knock-out, a replay is no repeated row, and a round may have one match.
        let mut checked = frame.clone();
        let knockout = sheet.iter().filter(|one| round.schema.tournament.is_some() && one.cells.group.is_empty());
        for result in knockout.flat_map(|one| one.results).flatten() {
            checked.set_fate(result, Fate::Absent);
        }
        if watched.contains(&true) {
            warnings.extend(repeated_rows::same_again(&checked, &unread, &watched, round, field, events));
        }
        if round.schema.places_by_event() || round.stages.iter().any(|stage| matches!(stage.step, Step::Fill(_))) {
            warnings.extend(repeated_rows::lone_result(&checked, events, round));
        }
        Ok(GatheredResults::Kept { frame, calendar })
    }

    /// The events, and the position of each among them. There are none if their order is in doubt.
    pub(super) fn schedule(&self, events: &Names, sources: &[Source], round: &Round) -> Option<(Schedule, Vec<u32>)> {
        let mut one_in_each = Frame::one_per_event(0, vec![0; events.len()], (0..events.len() as u32).collect());
        Arc::make_mut(&mut one_in_each.origins).files.clone_from(&self.origins.files);
        let mut doubts = Vec::new();
        let calendar =
            Self::put_events_in_order(&mut one_in_each, events.iter().collect(), sources, round, &mut doubts);
        let is_sure = doubts.is_empty() && sources.iter().all(|source| !source.numbered);
        is_sure.then(|| (Schedule::of_events(calendar.names), one_in_each.events.to_vec()))
    }

    /// Renumbers the results' events from 0 in running order.
    pub(crate) fn put_events_in_order(
        frame: &mut Frame,
        names: Vec<&str>,
        sources: &[Source],
        round: &Round,
        warnings: &mut Vec<Warning>,
    ) -> Calendar {
        let RunningOrder { positions: mut order, doubt } = running_order(&names, frame, round);
        warnings.extend(doubt);
        let days: HashMap<Vec<u8>, i64> =
            sources.iter().flat_map(|source| &source.event_days).map(|(name, day)| (key(name), *day)).collect();
        let by_date = !days.is_empty() && names.iter().all(|name| days.contains_key(&key(name)));
        if by_date {
            order.sort_by_cached_key(|&at| days[&key(names[at])]);
        }
        renumber(frame, &order, names.len());
        Calendar { names: order.into_iter().map(|at| names[at].to_owned()).collect(), numbered: false, by_date }
    }
}

/// Renumbers events that are numbers from 0, and returns their names.
fn number_events(frame: &mut Frame) -> Vec<String> {
    let numbers = || frame.events.iter().filter(|&&event| event != NOBODY).map(|&event| event as usize);
    let mut used = vec![false; numbers().max().map_or(0, |highest| highest + 1)];
    numbers().for_each(|number| used[number] = true);
    let order: Vec<usize> = (0..used.len()).filter(|&number| used[number]).collect();
    renumber(frame, &order, used.len());
    order.iter().map(usize::to_string).collect()
}

fn renumber(frame: &mut Frame, order: &[usize], count: usize) {
    if order.iter().copied().eq(0..count) {
        return;
    }
    let mut positions = vec![NOBODY; count];
    for (&event, position) in order.iter().zip(0..) {
        positions[event] = position;
    }
    for event in Arc::make_mut(&mut frame.events) {
        *event = positions.get(*event as usize).copied().unwrap_or(NOBODY);
    }
    for file in &mut Arc::make_mut(&mut frame.origins).files {
        file.first_column = positions.get(file.first_column as usize).copied().unwrap_or(NOBODY);
    }
}

/// Turns each sum so far into the rise since the one before.
fn undo_running_totals(frame: &mut Frame, round: &Round, field: &Field, sources: &[Source]) -> Result<()> {
    let Some(slot) = sources.iter().find_map(|source| source.running_total) else { return Ok(()) };
    let is_running =
        |row: usize| frame.origin(row).is_some_and(|origin| sources[origin.source as usize].running_total.is_some());
    let (mut values, mut falls) = (frame.values[slot].part(0..frame.len()).into_vec(frame.len()), Vec::new());
    for entry in 0..field.len() as u32 {
        let mut so_far = 0i64;
        for row in frame.of(entry).iter().map(|&row| row as usize) {
            let value = &mut values[row];
            if *value != NONE && is_running(row) {
                if *value <= so_far && frame.status(row).is_none() {
                    falls.push((row, *value, so_far));
                }
                *value = if *value <= so_far { NONE } else { *value - so_far };
            }
            so_far = so_far.saturating_add(if *value == NONE { 0 } else { *value });
        }
    }
    let first = frame.earliest(falls.iter().map(|fall| fall.0));
    let Some(&(row, value, before)) = falls.iter().find(|fall| Some(fall.0) == first) else {
        frame.values[slot] = Values::each(values);
        return Ok(());
    };
    let (role, who) = (&round.schema.values[slot], quoted(field.name(frame.entries[row])));
    let [value, before] = [value, before].map(|value| shown(value, role.is_duration()));
    let error = Error::input(message!("running-total-falls", who, value, before));
    Err(error.help(message!("name-plain-column", role = &role.name)).at(frame.location(row).unwrap_or_default()))
}
