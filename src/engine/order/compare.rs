//! Retracing the criteria for two rows, as far as the one that parted them.

use super::criteria::{self, Context, Finding, Subject};
use super::{Ranking, Split, ranks, tiebreaks};
use crate::base::error::Result;
use crate::base::value::NONE;
use crate::engine::tally::Tallied;
use crate::rules::{Round, Rule};
use std::ops::Range;

/// Why the upper of two rows is above the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The last of the findings.
    Decided,
    Tied,
    /// The lower has a status.
    Status,
    /// A decision put this entry at this rank.
    Placed(u32, u64),
    SeparateTables,
}

#[derive(Debug)]
pub(crate) struct Comparison {
    /// Each with the name of its criterion. Values are the upper row's, then the lower's.
    pub(crate) findings: Vec<(String, Finding)>,
    pub(crate) outcome: Outcome,
}

impl Ranking {
    /// Whether comparing a row with the one above would show a mini-table of more than so many.
    pub(crate) fn has_mini_table_over(&self, round: &Round, row: usize, most: usize) -> bool {
        let first = round.order.iter().position(|criterion| matches!(criterion.rule, Rule::AmongLevel(_)));
        first.is_some_and(|at| {
            let level = |split: &&Split| **split >= Split::criterion(at, 0);
            let above = self.splits[..=row].iter().rev().take(most).take_while(level).count();
            above > 0 && above + self.splits[row + 1..].iter().take(most).take_while(level).count() >= most
        })
    }

    /// `upper` is a row above `lower`.
    pub(crate) fn compare(&self, round: &Round, tallied: &Tallied, upper: usize, lower: usize) -> Result<Comparison> {
        let pair = [self.entries[upper], self.entries[lower]];
        let plain = |outcome| Ok(Comparison { findings: Vec::new(), outcome });
        if tallied.field.section(pair[0]) != tallied.field.section(pair[1]) {
            return plain(Outcome::SeparateTables);
        }
        if tallied.statuses[pair[1] as usize].is_some() {
            return plain(Outcome::Status);
        }
        let (mut splits, mut rows) = (&self.splits, [upper, lower]);
        if let Some(unmoved) = &self.unmoved {
            if let Some(&(place, entry)) = ranks::placed(tallied).iter().rfind(|(_, entry)| pair.contains(entry)) {
                return plain(Outcome::Placed(entry, place));
            }
            splits = &unmoved.splits;
            rows = pair.map(|entry| unmoved.entries.iter().position(|&other| other == entry).unwrap_or(0));
        }
        let entries_in = |rows: Range<usize>| match &self.unmoved {
            Some(unmoved) => unmoved.entries[rows].to_vec(),
            None => self.entries.of(rows),
        };
        let decisive = splits[rows[0] + 1..=rows[1]].iter().copied().min().unwrap_or(Split::TIED);
        // Those who were still level with the pair when a split came to be applied.
        let level_at = |split: Split| {
            let start = (0..=rows[0]).rfind(|&row| splits[row] < split).unwrap_or(0);
            start..(rows[1]..splits.len()).find(|&row| splits[row] < split).unwrap_or(splits.len())
        };
        let (context, mut findings) = (Context { round, tallied }, Vec::new());
        for (at, criterion) in round.order.iter().enumerate().take_while(|&(at, _)| Split::criterion(at, 0) <= decisive)
        {
            let mut add = |found: Vec<Finding>| {
                findings.extend(found.into_iter().map(|finding| (criterion.name.clone(), finding)))
            };
            if let Rule::Measure(measure) = criterion.rule {
                let values = pair.map(|entry| tallied.measures[measure][entry as usize]);
                // That neither has what would put them beyond comparing is not worth a sentence.
                if round.measures[measure].name == criterion.name || values != [0, 0] {
                    add(vec![Finding::new(Subject::Measure(measure), values, round.measures[measure].duration)]);
                }
                continue;
            }
            let tie_break = criteria::tie_break(criterion, &context)?;
            let mut last = None;
            for split in (0..).map(|pass| Split::criterion(at, pass)).take_while(|&split| split <= decisive) {
                let level = level_at(split);
                if last.is_some() && !tie_break.is_applied_again() || last.replace(level.clone()) == Some(level.clone())
                {
                    break;
                }
                add(tie_break.explain(&entries_in(level.clone()), rows.map(|row| row - level.start), &context)?);
            }
        }
        if decisive == Split::TIEBREAK {
            let lots = tiebreaks(tallied);
            let values = pair.map(|entry| lots.get(&entry).copied().unwrap_or(NONE));
            findings.push(("tiebreak".to_owned(), Finding::new(Subject::Tiebreak, values, false)));
        }
        Ok(Comparison { findings, outcome: if decisive == Split::TIED { Outcome::Tied } else { Outcome::Decided } })
    }
}
