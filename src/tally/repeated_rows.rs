//! Signs of a slip that only show once all the results are in.

use crate::error::{Warning, quoted};
use crate::load::Field;
use crate::message::{Fix, message};
use crate::rules::Plan;
use crate::rules::stages::Key;
use crate::stages::{Buckets, Context, Fate, Frame, Groups, Schedule, are_all_apart};
use crate::value::NOBODY;
use foldhash::HashMap;

/// Warns of rows that are identical, or else of a match that is there twice in one round. `watched` is by file.
pub(super) fn same_again(
    frame: &Frame,
    unread: &[u32],
    watched: &[bool],
    plan: &Plan,
    field: &Field,
    events: &[String],
) -> Option<Warning> {
    let schedule = Schedule::of_events(events.to_vec());
    let context = Context { plan, field, schedule: &schedule, texts: &[], measures: &[], ranks: &[] };
    let keys = [Key::Competitor, Key::Event, Key::Opponent];
    if are_all_apart(frame, &keys, &context) {
        return None;
    }
    let groups = Groups::new(frame, &keys, &context);
    let is_result = |row: usize| frame.fates[row] == Fate::Counted;
    if !groups.has_repeats(is_result) {
        return None;
    }
    // A row's first result stands for it.
    let stands_for_row =
        |row: usize| frame.origin(row).is_some_and(|origin| origin.lane == 0 && watched[origin.source as usize]);
    let buckets = Buckets::new(&groups.ids, groups.count, |row| is_result(row) && stands_for_row(row));
    // Each repeated row, with the one before it.
    let (mut identical, mut replayed) = (HashMap::default(), HashMap::default());
    for rows in (0..buckets.count()).map(|group| buckets.get(group)).filter(|rows| rows.len() > 1) {
        let mut seen = HashMap::default();
        for row in rows.iter().map(|&row| row as usize) {
            let values: Vec<i64> = frame.values.iter().map(|values| values.get(row)).collect();
            if let Some(earlier) = seen.insert((values, frame.status(row), unread.get(row).copied()), row) {
                identical.insert(row, earlier);
            } else if seen.len() > 1 && frame.opponent(row) != NOBODY && frame.events[row] != NOBODY {
                replayed.insert(row, rows[0] as usize);
            }
        }
    }
    let repeats = if identical.is_empty() { &replayed } else { &identical };
    let row = frame.earliest(repeats.keys().copied())?;
    let (line, count) = (frame.origin(repeats[&row])?.line, repeats.len());
    let message = match identical.is_empty() {
        true => message!("match-again", line, count, event = quoted(&events[frame.events[row] as usize])),
        false => message!("identical-row", line, count),
    };
    Some(Warning::new(message).fix(message!("count-the-later"), [Fix::set("repeats", "last")]).at(frame.location(row)))
}

/// Warns of an event that one row alone names. If that is a slip, everyone else is taken to have missed it.
pub(super) fn lone_result(frame: &Frame, events: &[String], plan: &Plan) -> Option<Warning> {
    let in_a_row = if plan.has_matches { 2 } else { 1 };
    let (mut counts, mut last, mut first) = (vec![0usize; events.len()], vec![0; events.len()], 0);
    // An event's results mostly come together.
    for run in frame.events.chunk_by(|a, b| a == b) {
        let rows = first..first + run.len();
        first = rows.end;
        let count = frame.fates[rows.clone()].iter().filter(|&&fate| fate != Fate::Absent).count();
        if run[0] != NOBODY && count > 0 {
            counts[run[0] as usize] += count;
            last[run[0] as usize] = rows.rev().find(|&row| frame.fates[row] != Fate::Absent).unwrap_or(0);
        }
    }
    let names_event =
        |row: &usize| frame.origin(*row).is_some_and(|origin| frame.origins.files[origin.source as usize].names_events);
    let row = frame.earliest(
        (0..events.len())
            .filter(|&event| (1..=in_a_row).contains(&counts[event]))
            .map(|event| last[event])
            .filter(names_event),
    )?;
    let warning = Warning::new(message!("lone-result", event = quoted(&events[frame.events[row] as usize])));
    counts.iter().any(|&count| count > 2 * in_a_row).then(|| warning.at(frame.location(row)))
}
