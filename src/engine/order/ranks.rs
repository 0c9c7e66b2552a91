//! Numbering the places, overall and within categories, and moving those whom a decision places.

use super::listing::Listing;
use super::refine::{Ordered, Split};
use crate::base::value::{NOBODY, UNIT};
use crate::engine::tally::Tallied;
use crate::reading::Verdict;
use crate::rules::{Round, Ties};
use foldhash::{HashMap, HashSet};
use std::cell::LazyCell;

/// Hands out ranks to rows that come in order.
#[derive(Clone, Copy, Default)]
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
        a.0.cmp(&b.0)
            .then_with(|| crate::base::value::collate::compare(tallied.field.name(a.1), tallied.field.name(b.1)))
    });
    placed.dedup();
    placed
}

pub(super) fn number(rows: &Ordered<Listing>, ties: Ties, tallied: &Tallied) -> Vec<u32> {
    let placed: HashMap<u32, u64> = placed(tallied).into_iter().map(|(place, entry)| (entry, place)).collect();
    let all_alike = tallied.field.by.is_none()
        && !tallied.has_statuses()
        && !tallied.guests.iter().fold(false, |any, guest| any | guest)
        && placed.is_empty()
        && ties != Ties::Apart;
    let (mut counter, mut ranks) = (Counter::default(), Vec::with_capacity(rows.entries.len()));
    let entries = LazyCell::new(|| rows.entries.all());
    for tie in rows.runs() {
        if rows.splits[tie.start] == Split::SECTION {
            counter = Counter::default();
        }
        if all_alike {
            ranks.resize(tie.end, counter.next(tie.start, ties));
            counter.count += tie.len() as u32 - 1;
            continue;
        }
        ranks.extend(entries[tie.clone()].iter().map(|&entry| {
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

/// Where the rules take the rank from a measure, a place that nobody has stays empty.
pub(super) fn keep_holes(ranks: &mut [u32], rows: &Ordered<Listing>, round: &Round, tallied: &Tallied) {
    let setup = &round.schema.setup;
    let is_whole =
        tallied.field.by.is_none() && tallied.rulings.is_empty() && setup.filters.is_empty() && setup.roster.is_none();
    let Some(measure) = round.classification.rank.filter(|_| is_whole && round.ties == Ties::Skip) else { return };
    for (rank, entry) in ranks.iter_mut().zip(rows.entries.all()).filter(|(rank, _)| **rank > 0) {
        *rank = u32::try_from(tallied.measures[measure][entry as usize] / UNIT).unwrap_or(0).max(*rank);
    }
}

/// Carries out the `place` decisions. Returns the rows as they were, if there are any.
pub(super) fn relegate(rows: &mut Ordered<Listing>, round: &Round, tallied: &Tallied) -> Option<Ordered> {
    let placed = placed(tallied);
    if placed.is_empty() {
        return None;
    }
    let unmoved = Ordered { entries: rows.entries.all(), splits: std::mem::take(&mut rows.splits) };
    let mut merged = Ordered::new(Vec::new());
    let mut waiting: HashMap<u32, Vec<(u64, u32)>> = HashMap::default();
    placed
        .iter()
        .for_each(|&(place, entry)| waiting.entry(tallied.field.section(entry)).or_default().push((place, entry)));
    let moved: HashSet<u32> = placed.iter().map(|&(_, entry)| entry).collect();
    for section in unmoved.sections() {
        let (mut others, mut parted) = (Vec::new(), Split::TIED);
        for (&entry, &split) in unmoved.entries[section.clone()].iter().zip(&unmoved.splits[section.clone()]) {
            parted = parted.min(split);
            others.extend((!moved.contains(&entry)).then(|| (entry, std::mem::replace(&mut parted, Split::TIED))));
        }
        let placed = waiting.remove(&tallied.field.section(unmoved.entries[section.start])).unwrap_or_default();
        merge(&mut merged, &others, &placed, round.ties, tallied);
    }
    *rows = merged.listed_as_they_are(&tallied.field);
    Some(unmoved)
}

/// Appends one table, with each of the placed just above the first of the others who would have that rank or worse.
fn merge(rows: &mut Ordered, mut others: &[(u32, Split)], mut placed: &[(u64, u32)], ties: Ties, tallied: &Tallied) {
    let (start, mut counter, mut tie) = (rows.entries.len(), Counter::default(), 0);
    // The place that a decision gave to the row above.
    let mut above = None;
    loop {
        let row = rows.entries.len();
        let has_status = |entry: u32| tallied.statuses[entry as usize].is_some();
        let other = others.first().map(|&(entry, split)| match above {
            Some(_) if has_status(entry) => (entry, Split::STATUS),
            Some(_) => (entry, Split::PLACE),
            None => (entry, split),
        });
        let stays_above = |&(entry, split): &(u32, Split)| {
            let rank = || { counter }.next(if split == Split::TIED { tie } else { row }, ties);
            placed.first().is_none_or(|&(place, _)| {
                !has_status(entry) && (!takes_a_rank(tallied, entry) || u64::from(rank()) < place)
            })
        };
        let (entry, split) = match other.filter(stays_above) {
            Some(other) => {
                (others, above) = (&others[1..], None);
                other
            }
            None => {
                let Some(&(place, entry)) = placed.split_off_first() else { return };
                (entry, if above.replace(place) == Some(place) { Split::TIED } else { Split::PLACE })
            }
        };
        tie = if split == Split::TIED { tie } else { row };
        if takes_a_rank(tallied, entry) {
            counter.next(tie, ties);
        }
        rows.entries.push(entry);
        rows.splits.push(if row == start { Split::SECTION } else { split });
    }
}

/// Each row's rank among those who share its values under these headers. Zero where one is blank.
pub(super) fn within(
    rows: &Ordered<Listing>,
    ranks: &[u32],
    headers: &[String],
    ties: Ties,
    tallied: &Tallied,
) -> Vec<u32> {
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
    rows.entries.all().iter().enumerate().map(rank).collect()
}
