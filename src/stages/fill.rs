//! A result for each event that was held and that a competitor missed.

use super::schedule::events_in;
use super::{Context, Frame};
use crate::error::{Error, Result};
use crate::message::message;
use crate::rules::formula::Formula;

/// A few rows can name so many competitors and events that nearly every result is a missed one.
const MOST_MISSED: usize = 10_000_000;

pub(super) fn run(values: &[(usize, Formula)], frame: &mut Frame, context: &Context<'_>) -> Result<()> {
    let Context { field, schedule, .. } = context;
    let mut held = vec![Vec::new(); schedule.competitions.len()];
    let competition = |row: usize| schedule.competition(field, frame.entries[row]);
    for (competition, event) in events_in(frame, competition, |row| frame.fates[row].is_live()) {
        held[competition as usize].push(event);
    }
    let events_of = |entry: u32| &held[schedule.competition(field, entry) as usize];
    let expected: u64 = field.listed().map(|entry| events_of(entry).len() as u64).sum();
    if expected.saturating_sub(frame.len() as u64) > MOST_MISSED as u64 {
        return Err(Error::limit(message!("too-many-missed", most = MOST_MISSED)).help(message!("check-the-events")));
    }

    let mut missed = Vec::new();
    for entry in field.listed() {
        let is_missed = |event: &&u32| frame.live(frame.of_event(entry, **event)).next().is_none();
        missed.extend(events_of(entry).iter().filter(is_missed).map(|&event| (entry, event)));
    }
    if missed.is_empty() {
        return Ok(());
    }
    let mut supplied = Frame::new(frame.values.len());
    supplied.supply(&missed);
    let first = frame.len();
    frame.supply(&missed);
    for (slot, formula) in values {
        supplied.values[*slot] = supplied.evaluate(formula, context)?;
        for (row, value) in frame.values[*slot].to_mut(first + missed.len())[first..].iter_mut().enumerate() {
            *value = supplied.values[*slot].get(row);
        }
    }
    Ok(())
}
