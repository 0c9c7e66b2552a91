//! Numbering the places, overall and within categories, and moving those whom a decision places.

use super::refine::{Rows, Split};
use crate::read::Verdict;
use crate::rules::{Plan, Ties};
use crate::tally::Tallied;
use crate::value::NOBODY;
use foldhash::HashMap;

/// Hands out ranks to rows that come in order.
#[derive(Default)]
struct Counter {
    count: u32,
    rank: u32,
    tie: Option<usize>,
}

impl Counter {
    /// Rows with the same `tie` are level.
    fn next(&mut self, tie: usize, ties: Ties) -> u32 {
        self.count += 1;
        let level = self.tie.replace(tie) == Some(tie);
        self.rank = match ties {
            Ties::Skip | Ties::Dense if level => self.rank,
            Ties::Dense => self.rank + 1,
            Ties::Skip | Ties::Apart => self.count,
        };
        self.rank
    }
}

/// A competitor with a blank `--by` value stands in no table that could rank them.
pub(super) fn takes_a_rank(tallied: &Tallied, entry: u32) -> bool {
    tallied.is_ranked(entry) && tallied.field.section(entry) != NOBODY
}

/// The entries that a decision puts at a rank in the whole standings, from the top.
pub(super) fn placed(tallied: &Tallied) -> Vec<(u64, u32)> {
    let rulings = tallied
        .rulings
        .iter()
        .filter(|ruling| ruling.event.is_none() && ruling.entry != NOBODY && takes_a_rank(tallied, ruling.entry));
    let mut placed: Vec<(u64, u32)> = rulings
        .filter_map(|ruling| {
            if let Verdict::Place(place) = ruling.decision.verdict { Some((place, ruling.entry)) } else { None }
        })
        .collect();
    placed.sort_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| crate::value::collate::compare(tallied.field.name(a.1), tallied.field.name(b.1)))
    });
    placed.dedup();
    placed
}

pub(super) fn number(rows: &Rows, ties: Ties, tallied: &Tallied) -> Vec<u32> {
    let placed: HashMap<u32, u64> = placed(tallied).into_iter().map(|(place, entry)| (entry, place)).collect();
    let all_alike = tallied.field.by.is_none()
        && !tallied.has_statuses()
        && !tallied.guests.iter().fold(false, |any, guest| any | guest)
        && placed.is_empty()
        && ties != Ties::Apart;
    let (mut counter, mut ranks) = (Counter::default(), Vec::with_capacity(rows.entries.len()));
    for tie in rows.runs() {
        if rows.splits[tie.start] == Split::SECTION {
            counter = Counter::default();
        }
        if all_alike {
            ranks.resize(tie.end, counter.next(tie.start, ties));
            counter.count += tie.len() as u32 - 1;
            continue;
        }
        ranks.extend(rows.entries[tie.clone()].iter().map(|&entry| {
            if !takes_a_rank(tallied, entry) {
                return 0;
            }
            let rank = counter.next(tie.start, ties);
            // A tie above may have used up the number that the decision names.
            placed.get(&entry).map_or(rank, |&place| place.min(rank.into()) as u32)
        }));
    }
    ranks
}

/// Carries out the `place` decisions. Returns the rows as they were, if there are any.
pub(super) fn relegate(rows: &mut Rows, plan: &Plan, tallied: &Tallied) -> Option<Rows> {
    let placed = placed(tallied);
    let unmoved = (!placed.is_empty()).then(|| rows.clone())?;
    for (_, entry) in &placed {
        let Some(row) = rows.entries.iter().position(|other| other == entry) else { continue };
        rows.entries.remove(row);
        let split = rows.splits.remove(row);
        rows.splits.get_mut(row).into_iter().for_each(|next| *next = split.min(*next));
    }
    let section = |entry: u32| tallied.field.section(entry);
    for (at, &(place, entry)) in placed.iter().enumerate() {
        let ranks = number(rows, plan.ties, tallied);
        // Its table may have been left empty, so its start is found from the tables that came before.
        let before = unmoved.entries.iter().take_while(|&&other| section(other) != section(entry));
        let start = before.filter(|other| !placed[at..].iter().any(|(_, waiting)| waiting == *other)).count();
        let shares = |row: usize| placed[..at].contains(&(place, rows.entries[row]));
        let stays_above = |&row: &usize| {
            let other = rows.entries[row];
            section(other) == section(entry)
                && tallied.statuses[other as usize].is_none()
                && (u64::from(ranks[row]) < place || shares(row))
        };
        let row = start + (start..rows.entries.len()).take_while(stays_above).count();
        let split = if row == start {
            Split::SECTION
        } else if shares(row - 1) {
            Split::TIED
        } else {
            Split::PLACE
        };
        if let Some(&next) = rows.entries.get(row).filter(|&&next| section(next) == section(entry)) {
            rows.splits[row] = if tallied.statuses[next as usize].is_some() { Split::STATUS } else { Split::PLACE };
        }
        rows.entries.insert(row, entry);
        rows.splits.insert(row, split);
    }
    Some(unmoved)
}

/// Each row's rank among those who share its values under these headers. Zero where one is blank.
pub(super) fn within(rows: &Rows, ranks: &[u32], headers: &[String], ties: Ties, tallied: &Tallied) -> Vec<u32> {
    let categories: Vec<_> = headers.iter().filter_map(|header| tallied.field.attribute(header)).collect();
    let mut counters: HashMap<Vec<u32>, Counter> = HashMap::default();
    let (mut key, mut tie) = (Vec::new(), 0);
    let rank = |(row, &entry): (usize, &u32)| {
        tie = if rows.splits[row] == Split::TIED { tie } else { row };
        key.clear();
        key.extend(categories.iter().map(|category| category.id(entry)).chain([tallied.field.section(entry)]));
        match counters.get_mut(&key) {
            _ if ranks[row] == 0 || key.contains(&NOBODY) => 0,
            Some(counter) => counter.next(tie, ties),
            None => counters.entry(key.clone()).or_default().next(tie, ties),
        }
    };
    rows.entries.iter().enumerate().map(rank).collect()
}
