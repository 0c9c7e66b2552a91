//! From measures to standings: criteria split the groups that are still level, and what is left is a tie.
//!
//! Each row remembers the [`Split`] that parted it from the row above. Ranks, `--why` and explanations are all read
//! from those, so they cannot disagree.

pub(crate) mod awards;
mod classify;
mod compare;
pub(crate) mod criteria;
mod dictionary;
pub(crate) mod list;
mod listing;
mod ranks;
mod reapply;
mod refine;

pub(crate) use compare::Outcome;
pub(crate) use refine::Split;

use crate::base::error::{Result, Warning, quoted};
use crate::base::message::{self, message};
use crate::base::simd::prefetch_ahead;
use crate::base::value::NOBODY;
use crate::engine::tally::Tallied;
use crate::reading::Verdict;
use crate::rules::{Criterion, Round, Rule};
use criteria::Context;
use listing::Listing;
use refine::Ordered;
use std::collections::HashMap;
use std::ops::Range;

/// The rows of the standings. Vectors are by row.
#[derive(Debug)]
pub(crate) struct Ranking {
    pub(crate) entries: Listing,
    pub(crate) splits: Vec<Split>,
    /// Zero for no rank.
    pub(crate) ranks: Vec<u32>,
    /// One for each table.
    pub(crate) sections: Vec<Range<usize>>,
    /// For each `--rank-within`.
    pub(crate) within: Vec<Vec<u32>>,
    pub(crate) awards: awards::Awards,
    pub(crate) list: list::List,
    /// By entry. It is made when it is first asked for.
    positions: std::sync::OnceLock<Vec<u32>>,
    /// The rows as the rules had them, if a decision moved anyone.
    unmoved: Option<Ordered>,
}

impl Ranking {
    /// An entry's line in its table, from 1. Unlike a rank, it is nobody else's.
    pub(crate) fn position_of(&self, entry: u32) -> Option<u32> {
        let positions = self.positions.get_or_init(|| {
            let entries = self.entries.all();
            let mut positions = vec![0; entries.iter().max().map_or(0, |&last| last as usize + 1)];
            for section in &self.sections {
                for (&entry, position) in entries[section.clone()].iter().zip(1..) {
                    positions[entry as usize] = position;
                }
            }
            positions
        });
        positions.get(entry as usize).copied().filter(|&position| position > 0)
    }

    /// A measure's value in each of some rows.
    pub(crate) fn values(&self, round: &Round, tallied: &Tallied, measure: usize, rows: Range<usize>) -> Vec<i64> {
        let (values, entries) = (&tallied.measures[measure], self.entries.of(rows.clone()));
        // In rank order, each row's value is a trip to memory. A tie that this measure could not part needs only one.
        let is_this = |criterion: &Criterion| matches!(criterion.rule, Rule::Measure(at) if at == measure);
        let is_same_in_a_tie = self.unmoved.is_none() && round.order.iter().any(is_this);
        let (splits, mut by_row) = (&self.splits[rows], Vec::with_capacity(entries.len()));
        while let Some(&entry) = entries.get(by_row.len()) {
            let row = by_row.len();
            prefetch_ahead(values, &entries, row);
            by_row.push(values[entry as usize]);
            if is_same_in_a_tie && splits.get(row + 1) == Some(&Split::TIED) {
                by_row.resize(row + 1 + Split::leading_ties(&splits[row + 1..]), values[entry as usize]);
            }
        }
        debug_assert!(entries.iter().zip(&by_row).all(|(&entry, &value)| values[entry as usize] == value));
        by_row
    }

    /// The ranks by entry. Zero is none.
    pub(crate) fn by_entry(&self, entries: usize) -> Vec<u32> {
        let mut ranks = vec![0; entries];
        for (entry, &rank) in self.entries.all().into_iter().zip(&self.ranks) {
            ranks[entry as usize] = rank;
        }
        ranks
    }
}

/// Puts the listed entries in order by the rules alone, with only the first so many criteria.
fn by_criteria(
    context: &Context<'_>,
    criteria: usize,
    unranked: Option<impl Fn(u32) -> bool + Sync>,
) -> Result<Ordered> {
    let field = &context.tallied.field;
    let mut rows = Ordered::new(field.all_listed());
    if let Some(by) = &field.by {
        let sections = field.sections_in_order();
        let mut positions = vec![0; sections.len()];
        sections.iter().zip(0..).for_each(|(&section, position)| positions[section as usize] = position);
        rows.refine(Split::SECTION, |entry| positions.get(by.id(entry) as usize).copied().unwrap_or(i64::MAX));
    }
    if let Some(unranked) = unranked {
        rows.refine(Split::STATUS, |entry| unranked(entry).into());
    }
    for (at, criterion) in context.round.order.iter().enumerate().take(criteria) {
        match criterion.rule {
            Rule::Measure(measure) => {
                let (values, better) = (&context.tallied.measures[measure], context.round.measures[measure].better);
                rows.refine(Split::criterion(at, 0), |entry| better.key(values[entry as usize]));
            }
            _ => rows.break_ties(at, &*criteria::tie_break(criterion, context)?, context)?,
        }
    }
    Ok(rows)
}

pub(crate) fn rank(round: &Round, tallied: &mut Tallied, warnings: &mut Vec<Warning>) -> Result<Ranking> {
    classify::by_share(round, tallied);
    let unranked = tallied.has_statuses().then_some(|entry: u32| tallied.statuses[entry as usize].is_some());
    let mut rows = by_criteria(&Context { round, tallied }, round.order.len(), unranked)?;
    let lots = tiebreaks(tallied);
    if !lots.is_empty() {
        warnings.extend(note_missing_lots(&rows, &lots, tallied));
        rows.refine(Split::TIEBREAK, |entry| lots.get(&entry).copied().unwrap_or(i64::MAX));
    }
    let mut rows = rows.listed_by_name(&tallied.field);
    let unmoved = ranks::relegate(&mut rows, round, tallied);
    let mut ranks = ranks::number(&rows, round.ties, tallied);
    ranks::keep_holes(&mut ranks, &rows, round, tallied);
    let sections = rows.sections();
    classify::distances(round, tallied, &rows, &ranks, &sections);
    let awards = awards::give(round, tallied, &rows, &sections)?;
    awards.warn_of_empty_hands(round, tallied, &rows, warnings);
    Ok(Ranking {
        within: round
            .schema
            .setup
            .rank_within
            .iter()
            .map(|headers| ranks::within(&rows, &ranks, headers, round.ties, tallied))
            .collect(),
        awards,
        list: list::List::default(),
        positions: Default::default(),
        entries: rows.entries,
        splits: rows.splits,
        ranks,
        sections,
        unmoved,
    })
}

/// A note for each tie in which only some have a `tiebreak` decision.
fn note_missing_lots(rows: &Ordered, lots: &HashMap<u32, i64>, tallied: &Tallied) -> Vec<Warning> {
    let mut notes = Vec::new();
    for tie in rows.level().into_iter().map(|range| &rows.entries[range]) {
        let mut lacking: Vec<u32> = tie.iter().copied().filter(|entry| !lots.contains_key(entry)).collect();
        if (1..tie.len()).contains(&lacking.len()) {
            lacking.sort_unstable();
            let names = message::list(lacking.into_iter().map(|entry| quoted(tallied.field.name(entry))), 10);
            notes.push(Warning::note(message!("no-tiebreak-decision", names)));
        }
    }
    notes
}

fn tiebreaks(tallied: &Tallied) -> HashMap<u32, i64> {
    let rulings = tallied.rulings.iter().filter(|ruling| ruling.entry != NOBODY && ruling.event.is_none());
    rulings
        .filter_map(|ruling| {
            if let Verdict::Tiebreak(value) = ruling.decision.verdict { Some((ruling.entry, value)) } else { None }
        })
        .collect()
}

/// Each entry's place in its table by the criteria alone, whatever its status.
pub(crate) fn positions(round: &Round, tallied: &Tallied) -> Result<Vec<u32>> {
    let rows =
        by_criteria(&Context { round, tallied }, round.order.len(), Some(|entry: u32| tallied.guests[entry as usize]))?;
    let (mut positions, mut first, mut position) = (vec![0; tallied.field.len()], 0, 0);
    for (row, (&entry, &split)) in rows.entries.iter().zip(&rows.splits).enumerate() {
        first = if split == Split::SECTION { row } else { first };
        position = if split == Split::TIED { position } else { (row - first + 1) as u32 };
        positions[entry as usize] = position;
    }
    Ok(positions)
}

/// By entry: the first row of those who are level with it by the first so many criteria. If those are all, the
/// officials' tie-breaks follow.
pub(crate) fn levels(round: &Round, tallied: &Tallied, criteria: usize) -> Result<Vec<u32>> {
    let unranked = tallied.has_statuses().then_some(|entry: u32| tallied.statuses[entry as usize].is_some());
    let (mut rows, lots) = (by_criteria(&Context { round, tallied }, criteria, unranked)?, tiebreaks(tallied));
    if criteria == round.order.len() && !lots.is_empty() {
        rows.refine(Split::TIEBREAK, |entry| lots.get(&entry).copied().unwrap_or(i64::MAX));
    }
    let mut levels = vec![0; tallied.field.len()];
    for run in rows.runs() {
        rows.entries[run.clone()].iter().for_each(|&entry| levels[entry as usize] = run.start as u32);
    }
    Ok(levels)
}
