//! Giving out the awards. Equal results get equal awards, and guests use none up.

use super::listing::Listing;
use super::ranks;
use super::refine::{Ordered, Split};
use crate::base::error::{Error, Result, Warning};
use crate::base::message::{list, message};
use crate::base::value::name::header_key;
use crate::base::value::{NOBODY, NONE};
use crate::engine::stages::Groups;
use crate::engine::tally::{Ledger, Tallied, measures};
use crate::reading::Verdict;
use crate::rules::formula::holds;
use crate::rules::{Direction, Round, Test, Ties};
use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct Awards {
    names: Vec<String>,
    /// By row. Empty if nobody could get one.
    given: Vec<u32>,
    /// By award of the rules, then by table: the value that its share of the field comes to.
    pub(crate) cutoffs: Vec<Vec<Option<i64>>>,
}

impl Awards {
    pub(crate) fn are_given(&self) -> bool {
        !self.names.is_empty()
    }

    /// In a small field, an award can reach someone who was not even there.
    pub(super) fn warn_of_empty_hands(
        &self,
        round: &Round,
        tallied: &Tallied,
        rows: &Ordered<Listing>,
        warnings: &mut Vec<Warning>,
    ) {
        // Whoever loses a final may have no points, and has been there.
        let goes_by_points = round.schema.better == Direction::Higher && tallied.runs.is_empty();
        let Some(main) = round.main.filter(|_| goes_by_points) else { return };
        let awarded = (0..self.given.len()).filter(|&row| self.given[row] != NOBODY).map(|row| rows.entries[row]);
        let names = list(
            awarded
                .filter(|&entry| tallied.measures[main][entry as usize] == 0)
                .map(|entry| tallied.field.quoted(entry)),
            10,
        );
        if !names.is_empty() {
            warnings.push(Warning::new(message!("award-for-zero", names)).help(message!("mark-the-absent")));
        }
    }

    /// The position of a row's award among those of the rules, which is past their end if a decision gave it.
    pub(crate) fn position(&self, row: usize) -> Option<usize> {
        self.given.get(row).filter(|&&given| given != NOBODY).map(|&given| given as usize)
    }

    pub(crate) fn of(&self, row: usize) -> Option<&str> {
        self.names.get(*self.given.get(row)? as usize).map(String::as_str)
    }
}

pub(crate) fn meets_minimum(round: &Round, tallied: &Tallied, entry: u32) -> bool {
    round.list.minimum.is_none_or(|minimum| {
        let better = round.measures[minimum.measure].better;
        better.key(tallied.measures[minimum.measure][entry as usize]) <= better.key(minimum.value)
    })
}

pub(crate) fn has_what_awards_need(round: &Round, tallied: &Tallied, entry: u32) -> bool {
    round.classification.awards_need.is_none_or(|measure| holds(tallied.measures[measure][entry as usize]))
}

pub(super) fn give(
    round: &Round,
    tallied: &Tallied,
    rows: &Ordered<Listing>,
    sections: &[Range<usize>],
) -> Result<Awards> {
    let decided = || {
        let rulings = tallied.rulings.iter().filter(|ruling| ruling.entry != NOBODY && ruling.event.is_none());
        rulings.filter_map(|ruling| {
            if let Verdict::Award(name) = &ruling.decision.verdict { Some((ruling.entry, name)) } else { None }
        })
    };
    // The winner of a group has not won the tournament.
    let is_of_groups = round.schema.tournament.is_some() && tallied.runs.is_empty();
    if is_of_groups || round.awards.is_empty() && decided().next().is_none() {
        return Ok(Awards::default());
    }
    let mut awards = Awards {
        names: round.awards.iter().map(|award| award.name.clone()).collect(),
        given: vec![NOBODY; rows.entries.len()],
        cutoffs: vec![Vec::new(); round.awards.len()],
    };
    let entries = rows.entries.all();
    let is_eligible = |entry: u32| {
        tallied.statuses[entry as usize].is_none()
            && tallied.field.section(entry) != NOBODY
            && !tallied.field.is_unknown(entry)
            && meets_minimum(round, tallied, entry)
            && has_what_awards_need(round, tallied, entry)
            && tallied.has_earned_place(entry)
    };
    for (at, award) in round.awards.iter().enumerate().filter(|_| tallied.has_begun) {
        let qualified = qualified(&award.test, round, tallied, rows, sections, &awards.given, &mut awards.cutoffs[at])?;
        for ((given, &entry), qualifies) in awards.given.iter_mut().zip(&entries).zip(qualified) {
            if qualifies && *given == NOBODY && is_eligible(entry) {
                *given = at as u32;
            }
        }
    }
    let mut row_of = foldhash::HashMap::default();
    if decided().next().is_some() {
        row_of.extend(entries.iter().enumerate().map(|(row, &entry)| (entry, row)));
    }
    for (entry, name) in decided() {
        let known = awards
            .names
            .iter()
            .map(String::as_str)
            .chain(["gold", "silver", "bronze"])
            .find(|known| header_key(known) == header_key(name));
        awards.names.push(known.unwrap_or(name).to_owned());
        if let Some(&row) = row_of.get(&entry) {
            awards.given[row] = if name.is_empty() { NOBODY } else { awards.names.len() as u32 - 1 };
        }
    }
    Ok(awards)
}

/// Whether each row passes an award's test. For a share of the field, `cutoffs` gets each table's.
fn qualified(
    test: &Test,
    round: &Round,
    tallied: &Tallied,
    rows: &Ordered<Listing>,
    sections: &[Range<usize>],
    given: &[u32],
    cutoffs: &mut Vec<Option<i64>>,
) -> Result<Vec<bool>> {
    let by_entry =
        |passes: &dyn Fn(usize) -> bool| rows.entries.all().into_iter().map(|entry| passes(entry as usize)).collect();
    Ok(match test {
        Test::Rank(last) => {
            places(rows, tallied).into_iter().map(|place| (1..=*last).contains(&place.into())).collect()
        }
        Test::Next(count) => {
            let (places, mut qualified) = (places(rows, tallied), Vec::new());
            for section in sections {
                let has_one = |row: &usize| given[*row] != NOBODY && tallied.is_ranked(rows.entries[*row]);
                let last = section.clone().filter(has_one).count() as u64 + count;
                qualified.extend(section.clone().map(|row| (1..=last).contains(&places[row].into())));
            }
            qualified
        }
        Test::When(condition) => {
            let values = tallied.evaluate(condition, round)?;
            by_entry(&|entry| holds(values[entry]))
        }
        Test::Cutoff { measure, value } => {
            let better = round.measures[*measure].better;
            by_entry(&|entry| better.key(tallied.measures[*measure][entry]) <= better.key(*value))
        }
        Test::Share { measure, share, at_most, sessions } => {
            let mut qualified = vec![false; rows.entries.len()];
            let better = round.measures[*measure].better;
            let mut apply = |values: &[i64]| {
                for section in sections {
                    let entries = &rows.entries.of(section.clone());
                    let field =
                        entries.iter().filter(|&&entry| tallied.is_ranked(entry)).map(|&entry| values[entry as usize]);
                    let cutoff = cutoff(field, better, *share, *at_most);
                    cutoffs.push(cutoff.map(|key| better.value(key)));
                    let Some(cutoff) = cutoff else { continue };
                    let passes =
                        |&entry: &u32| values[entry as usize] != NONE && better.key(values[entry as usize]) <= cutoff;
                    qualified[section.clone()]
                        .iter_mut()
                        .zip(entries)
                        .for_each(|(qualified, entry)| *qualified |= passes(entry));
                }
            };
            match tallied.ledger.as_ref().filter(|_| !sessions.is_empty()) {
                None => apply(&tallied.measures[*measure]),
                Some(ledger) => {
                    by_session(*measure, sessions, round, tallied, ledger)?.iter().for_each(|values| apply(values))
                }
            }
            qualified
        }
    })
}

/// A measure over each run of so many events, by entry.
fn by_session(
    measure: usize,
    sessions: &[usize],
    round: &Round,
    tallied: &Tallied,
    ledger: &Ledger,
) -> Result<Vec<Vec<i64>>> {
    let (events, frame) = (ledger.schedule.names.len(), ledger.last());
    if sessions.iter().try_fold(0usize, |sum, count| sum.checked_add(*count)) != Some(events) || sessions.contains(&0) {
        let error =
            Error::usage(message!("sessions-do-not-fit", sessions = list(sessions.iter().copied(), 20), events));
        return Err(error.help(message!("give-sessions")));
    }
    let (entries, wanted) = (Vec::from_iter(0..tallied.field.len() as u32), vec![true; round.measures.len()]);
    let (mut start, mut values) = (0, Vec::new());
    for count in sessions {
        let is_in_session = |&row: &u32| (start..start + count).contains(&(frame.events[row as usize] as usize));
        let session = frame.subset(&(0..frame.len() as u32).filter(is_in_session).collect::<Vec<u32>>());
        let groups = Groups { ids: session.entries.clone(), count: entries.len() };
        values.push(
            measures::of_some(&session, &groups, &entries, &wanted, &tallied.context(round, ledger))?
                .swap_remove(measure),
        );
        start += count;
    }
    Ok(values)
}

/// The key of the best value that at least this share of the field reached, or of the least that at most it did.
fn cutoff(
    field: impl Iterator<Item = i64>,
    better: Direction,
    (above, below): (i128, i128),
    at_most: bool,
) -> Option<i64> {
    let mut keys: Vec<i64> = field.map(|value| better.key(value)).collect();
    keys.sort_unstable();
    let share = keys.len() as i128 * above;
    let count = match at_most {
        true => keys
            .get((share / below) as usize)
            .map_or(keys.len(), |first_out| keys.partition_point(|key| key < first_out)),
        false => ((share + below - 1) / below) as usize,
    };
    keys.get(count.checked_sub(1)?).copied()
}

/// Each row's place as 1, 2, 2, 4 counts it. A guest has that of whoever is level, or else next below.
fn places(rows: &Ordered<Listing>, tallied: &Tallied) -> Vec<u32> {
    let mut places = ranks::number(rows, Ties::Skip, tallied);
    let guest = |row: usize| tallied.guests[rows.entries[row] as usize];
    for row in (1..places.len()).filter(|&row| guest(row) && rows.splits[row] == Split::TIED) {
        places[row] = places[row - 1];
    }
    for row in (1..places.len()).rev().filter(|&row| guest(row - 1) && rows.splits[row] != Split::SECTION) {
        if places[row - 1] == 0 {
            places[row - 1] = places[row];
        }
    }
    places
}
