//! Giving out the awards. Equal results get equal awards, and guests use none up.

use super::ranks;
use super::refine::{Rows, Split};
use crate::error::{Error, Result, Warning, listed};
use crate::read::Verdict;
use crate::rules::formula::holds;
use crate::rules::{Direction, Plan, Test, Ties};
use crate::tally::Tallied;
use crate::value::name::header_key;
use crate::value::{NOBODY, NONE};
use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct Awards {
    names: Vec<String>,
    /// By row. Empty if nobody could get one.
    given: Vec<u32>,
}

impl Awards {
    pub(crate) fn are_given(&self) -> bool {
        !self.names.is_empty()
    }

    /// In a small field, an award can reach someone who was not even there.
    pub(super) fn warn_of_empty_hands(&self, plan: &Plan, tallied: &Tallied, rows: &Rows, warnings: &mut Vec<Warning>) {
        let Some(main) = plan.main.filter(|_| plan.better() == Direction::Higher) else { return };
        let awarded =
            rows.entries.iter().zip(&self.given).filter(|(_, given)| **given != NOBODY).map(|(&entry, _)| entry);
        let names = listed(
            awarded
                .filter(|&entry| tallied.measures[main][entry as usize] == 0)
                .map(|entry| tallied.field.quoted(entry)),
            10,
        );
        if !names.is_empty() {
            warnings.push(Warning::new(format!(
                "an award goes to a score of zero: {names}; if they were absent, give them the status ABS"
            )));
        }
    }

    pub(crate) fn of(&self, row: usize) -> Option<&str> {
        self.names.get(*self.given.get(row)? as usize).map(String::as_str)
    }
}

pub(super) fn give(plan: &Plan, tallied: &Tallied, rows: &Rows, sections: &[Range<usize>]) -> Result<Awards> {
    let decided = || {
        let rulings = tallied.rulings.iter().filter(|ruling| ruling.entry != NOBODY);
        rulings.filter_map(|ruling| {
            if let Verdict::Award(name) = &ruling.decision.verdict { Some((ruling.entry, name)) } else { None }
        })
    };
    if plan.awards.is_empty() && decided().next().is_none() {
        return Ok(Awards::default());
    }
    let mut awards = Awards {
        names: plan.awards.iter().map(|award| award.name.clone()).collect(),
        given: vec![NOBODY; rows.entries.len()],
    };
    for (award, at) in plan.awards.iter().zip(0..) {
        let qualified = qualified(&award.test, plan, tallied, rows, sections)?;
        for ((given, &entry), _) in
            awards.given.iter_mut().zip(&rows.entries).zip(qualified).filter(|(_, qualified)| *qualified)
        {
            if *given == NOBODY && tallied.statuses[entry as usize].is_none() && tallied.field.section(entry) != NOBODY
            {
                *given = at;
            }
        }
    }
    for (entry, name) in decided() {
        let known = awards
            .names
            .iter()
            .map(String::as_str)
            .chain(["gold", "silver", "bronze"])
            .find(|known| header_key(known) == header_key(name));
        awards.names.push(known.unwrap_or(name).to_owned());
        if let Some(row) = rows.entries.iter().position(|&other| other == entry) {
            awards.given[row] = if name.is_empty() { NOBODY } else { awards.names.len() as u32 - 1 };
        }
    }
    Ok(awards)
}

/// Whether each row passes an award's test.
fn qualified(test: &Test, plan: &Plan, tallied: &Tallied, rows: &Rows, sections: &[Range<usize>]) -> Result<Vec<bool>> {
    let by_entry = |passes: &dyn Fn(usize) -> bool| rows.entries.iter().map(|&entry| passes(entry as usize)).collect();
    Ok(match test {
        Test::Rank(last) => {
            places(rows, tallied).into_iter().map(|place| (1..=*last).contains(&place.into())).collect()
        }
        Test::When(condition) => {
            let values = tallied.evaluate(condition)?;
            by_entry(&|entry| holds(values[entry]))
        }
        Test::Cutoff { measure, value } => {
            let better = plan.measures[*measure].better;
            by_entry(&|entry| better.key(tallied.measures[*measure][entry]) <= better.key(*value))
        }
        Test::Share { measure, share, at_most, sessions } => {
            let mut qualified = vec![false; rows.entries.len()];
            let better = plan.measures[*measure].better;
            let mut apply = |values: &[i64]| {
                for section in sections {
                    let entries = &rows.entries[section.clone()];
                    let field =
                        entries.iter().filter(|&&entry| tallied.is_ranked(entry)).map(|&entry| values[entry as usize]);
                    let Some(cutoff) = cutoff(field, better, *share, *at_most) else { continue };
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
                    if sessions.iter().try_fold(0usize, |sum, count| sum.checked_add(*count))
                        != Some(ledger.events.len())
                        || sessions.contains(&0)
                    {
                        let sessions = listed(sessions, 20);
                        return Err(Error::usage(format!(
                            "the days or sessions have {sessions} events, and the results have {} in all",
                            ledger.events.len()
                        ))
                        .help("give the number of tasks in each, so that they add up"));
                    }
                    let mut start = 0;
                    for count in sessions {
                        let totals =
                            ledger.totals(plan, |cell| (start..start + count).contains(&(cell.event as usize)))?;
                        apply(&totals.finish(plan, tallied.field.len(), &[])?[*measure]);
                        start += count;
                    }
                }
            }
            qualified
        }
    })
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
fn places(rows: &Rows, tallied: &Tallied) -> Vec<u32> {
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
