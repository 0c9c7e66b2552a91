//! A competitor on two rows, where a row holds all of a competitor's results in its events.

use super::seen::{LINE_BITS, RowsSeen};
use super::{Check, CheckContext};
use crate::base::error::{Error, Result, quoted};
use crate::base::message::message;
use crate::base::value::NOBODY;
use crate::load::Results;
use crate::reading::{Binding, FirstFault, LaneEvent};
use crate::rules::{Kind, Repeated, Schema};

#[derive(Clone, Default)]
pub(super) struct OneRowEach {
    /// One for each set of events that some file covers.
    rows: Vec<RowsSeen>,
    /// Positions in `rows`: the current file's, and those that have an event in common with it.
    own_rows: Option<usize>,
    overlapping: Vec<usize>,
}

/// Whether a row of this file holds all of a competitor's results in its events.
pub(super) fn applies_to(schema: &Schema, binding: &Binding) -> bool {
    match binding.lanes[0].event {
        _ if schema.allows_second_tries() => false,
        _ if binding.lanes.iter().any(|lane| lane.competitor != binding.lanes[0].competitor) => false,
        // A text such as an archer's end tells the rows of one competitor apart.
        LaneEvent::Column(_) => {
            binding.layout.needs.iter().all(|&role| schema.roles[role].kind != Kind::Text)
                || schema.events.repeated != Repeated::Count
        }
        LaneEvent::None => schema.events.repeated != Repeated::Count && schema.attempts.is_none(),
        LaneEvent::File => schema.once_per_event(),
        LaneEvent::Named(_) | LaneEvent::Numbered(_) => false,
    }
}

impl Check for OneRowEach {
    fn begin(&mut self, schema: &Schema, binding: &Binding, fixed_events: &[u32], _: usize) {
        let mut events = fixed_events.to_vec();
        events.sort_unstable();
        let shares = |rows: &RowsSeen| rows.events.iter().any(|event| events.binary_search(event).is_ok());
        self.overlapping =
            (0..self.rows.len()).filter(|&at| shares(&self.rows[at]) && self.rows[at].events != events).collect();
        self.own_rows = applies_to(schema, binding).then(|| {
            self.rows.iter().position(|rows| rows.events == events).unwrap_or_else(|| {
                self.rows.push(RowsSeen::new(events));
                self.rows.len() - 1
            })
        });
    }

    fn see(&mut self, context: &CheckContext<'_>, results: &mut Results<'_>, fault: &mut FirstFault) -> Result<()> {
        let (Some(own), 0) = (self.own_rows, results.lane_number) else { return Ok(()) };
        let source = (context.sources.len() as u64) << LINE_BITS;
        if self.overlapping.is_empty()
            && results.batch.has_a_row_on_each_line()
            && self.rows[own].insert_in_turn(results.entries, source | results.batch.line(0))
        {
            return Ok(());
        }
        for (row, &entry) in results.entries.iter().enumerate().filter(|(_, entry)| **entry != NOBODY) {
            let here = self.rows[own].insert(entry, source | results.batch.line(row));
            let Some(first) = self.overlapping.iter().find_map(|&at| self.rows[at].get(entry)).or(here) else {
                continue;
            };
            if context.is_outsider(entry) {
                continue;
            }
            fault.note(row, || on_two_rows(context, results, entry, first).at(results.at(row)));
            break;
        }
        Ok(())
    }
}

/// `first` is the position of the entry's earlier row.
fn on_two_rows(context: &CheckContext<'_>, results: &Results<'_>, entry: u32, first: u64) -> Error {
    let CheckContext { schema, field, sources, .. } = context;
    let (file, line) = ((first >> LINE_BITS) as usize, first & ((1 << LINE_BITS) - 1));
    let earlier = &sources[file - 1].location;
    let before = if file == sources.len() { message!("on-line", line) } else { (&earlier.line(line)).into() };
    let mut error = Error::input(message!("on-two-rows", who = quoted(field.name(entry)), before))
        .help(message!("remove-or-tell-apart"));
    let is_in_another_file = earlier.file != results.binding.location.file;
    error = context.or_tell_apart(error, results.binding, is_in_another_file.then_some("file"));
    if let Some(role) = &schema.table_per_event {
        error = error.help(message!("name-the-event-column", role = &role.name));
    }
    let could_name_events = schema.roles.iter().any(|role| matches!(role.kind, Kind::Event | Kind::Sequence));
    if results.lane.event == LaneEvent::None && could_name_events {
        error = error.help(message!("name-the-event-column", role = schema.event_word()));
    }
    if !schema.has_events() && !schema.has_status_for_no_result {
        error = error.help(message!("count-each-row"));
    }
    error
}
