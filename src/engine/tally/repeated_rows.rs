//! Signs of a slip that only show once all the results are in.

use crate::base::error::{Warning, quoted};
use crate::base::message::{Fix, message};
use crate::base::value::NOBODY;
use crate::engine::stages::{Buckets, Context, Fate, Frame, Groups, Schedule, are_all_apart};
use crate::load::Field;
use crate::rules::Round;
use crate::rules::stages::Key;
use foldhash::HashMap;

/// Warns of rows that are identical, or else of a match that is there twice in one round. `watched` is by file.
pub(super) fn same_again(
    frame: &Frame,
    unread: &[u32],
    watched: &[bool],
    round: &Round,
    field: &Field,
    events: &[String],
) -> Option<Warning> {
    let schedule = Schedule::of_events(events.to_vec());
    let context = Context { round, field, schedule: &schedule, texts: &[], measures: &[], ranks: &[], statuses: &[] };
    let keys = [Key::Competitor, Key::Event, Key::Opponent];
    if round.schema.allows_second_tries() && !round.schema.has_matches || are_all_apart(frame, &keys, &context) {
        return None;
    }
    let mut is_of_use = vec![false; frame.len()];
    for (rows, origin) in frame.origins.stretches().filter(|(_, origin)| watched[origin.source as usize]) {
        for row in rows {
            is_of_use[row] =
                frame.fates[row] == Fate::Counted && (origin.lane == 0 || is_a_match_in_a_round(frame, row));
        }
    }
    let groups = Groups::new(frame, &keys, &context);
    if !groups.has_repeats(|row| is_of_use[row]) {
        return None;
    }
    let buckets = Buckets::new(&groups.ids, groups.count, |row| is_of_use[row]);
    let repeats = Repeats { frame, unread, events, buckets };
    // `repeats` settles rows that say the same thing in the same way, and no others.
    let in_the_same_order = if round.schema.allows_second_tries() { None } else { repeats.in_the_same_order() };
    in_the_same_order.or_else(|| repeats.turned_round(round))
}

fn is_a_match_in_a_round(frame: &Frame, row: usize) -> bool {
    frame.opponent(row) != NOBODY && frame.events[row] != NOBODY
}

struct Repeats<'a> {
    frame: &'a Frame,
    /// By result: a hash of the cells of its row that give no result.
    unread: &'a [u32],
    events: &'a [String],
    /// The results, by competitor, event and opponent.
    buckets: Buckets,
}

impl Repeats<'_> {
    /// Each group of several results: those that come first in their rows, and the others.
    fn groups(&self) -> impl Iterator<Item = (Vec<usize>, Vec<usize>)> {
        let comes_first = |row: &usize| self.frame.origin(*row).is_some_and(|origin| origin.lane == 0);
        let several = (0..self.buckets.count()).map(|group| self.buckets.get(group)).filter(|rows| rows.len() > 1);
        several.map(move |rows| rows.iter().map(|&row| row as usize).partition(comes_first))
    }

    fn event(&self, row: usize) -> String {
        quoted(&self.events[self.frame.events[row] as usize])
    }

    fn in_the_same_order(&self) -> Option<Warning> {
        let frame = self.frame;
        // Each repeated row, with the one before it. A row's first result stands for it.
        let (mut identical, mut replayed) = (HashMap::default(), HashMap::default());
        for (rows, _) in self.groups().filter(|(rows, _)| rows.len() > 1) {
            let mut seen = HashMap::default();
            for &row in &rows {
                let values: Vec<i64> = frame.values.iter().map(|values| values.get(row)).collect();
                if let Some(earlier) = seen.insert((values, frame.status(row), self.unread.get(row)), row) {
                    identical.insert(row, earlier);
                } else if seen.len() > 1 && is_a_match_in_a_round(frame, row) {
                    replayed.insert(row, rows[0]);
                }
            }
        }
        let repeats = if identical.is_empty() { &replayed } else { &identical };
        let row = frame.earliest(repeats.keys().copied())?;
        let (line, count) = (frame.origin(repeats[&row])?.line, repeats.len());
        let message = match identical.is_empty() {
            true => message!("match-again", line, count, event = self.event(row)),
            false => message!("identical-row", line, count),
        };
        let warning = Warning::question(message).fix(message!("count-the-later"), [Fix::set("repeats", "last")]);
        Some(warning.at(frame.location(row)))
    }

    /// The same score with the sides the other way about, as when each side sends in the result with itself first.
    fn turned_round(&self, round: &Round) -> Option<Warning> {
        let frame = self.frame;
        // Words, such as which side was at home, go by the order of the sides.
        let figures = || {
            frame.values.iter().zip(&round.schema.values).filter(|(_, value)| value.words.is_empty() && !value.hidden)
        };
        let report =
            |row: usize| (figures().map(|(values, _)| values.get(row)).collect::<Vec<i64>>(), self.unread.get(row));
        let mut repeats = HashMap::default();
        for (firsts, seconds) in self.groups() {
            let earliest_second: HashMap<_, usize> = seconds.into_iter().rev().map(|row| (report(row), row)).collect();
            for row in firsts {
                let is_earlier = |other: &&usize| frame.earliest([row, **other].into_iter()) != Some(row);
                repeats.extend(earliest_second.get(&report(row)).filter(is_earlier).map(|&other| (row, other)));
            }
        }
        let row = frame.earliest(repeats.keys().copied())?;
        let earlier = frame.location(repeats[&row])?;
        let message =
            message!("match-turned-round", earlier = &earlier, count = repeats.len(), event = self.event(row));
        Some(Warning::question(message).help(message!("keep-one-report")).at(frame.location(row)))
    }
}

/// Warns of an event that one row alone names. If that is a slip, everyone else is taken to have missed it.
pub(super) fn lone_result(frame: &Frame, events: &[String], round: &Round) -> Option<Warning> {
    let in_a_row = if round.schema.has_matches { 2 } else { 1 };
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
    let message = message!("lone-result", event = quoted(&events[frame.events[row] as usize]));
    // A round may well begin with one match, or with a bye that was asked for.
    let warning = if round.schema.has_matches { Warning::new(message) } else { Warning::question(message) };
    counts.iter().any(|&count| count > 2 * in_a_row).then(|| warning.at(frame.location(row)))
}
