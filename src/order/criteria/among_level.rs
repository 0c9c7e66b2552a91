//! Head-to-head: the rules' own measures, over only the matches between those who are level.

use super::{Context, Finding, Keys, Skipped, Subject, TieBreak};
use crate::error::Result;
use crate::rules::MiniTable;
use crate::rules::formula::Column;
use crate::tally::{Ledger, Totals};
use foldhash::HashMap;

pub(super) struct AmongLevel<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) rules: &'a MiniTable,
}

/// By measure, then by position in the level group.
type Table = Vec<Vec<i64>>;

impl AmongLevel<'_> {
    fn table(&self, level: &[u32], context: &Context<'_>) -> Result<Result<Table, Skipped>> {
        let (cells, guests) = (&self.ledger.cells, &context.tallied.guests);
        let members: HashMap<u32, u32> =
            level.iter().copied().zip(0..).filter(|&(entry, _)| !guests[entry as usize]).collect();
        if members.len() < 2 {
            return Ok(Err(Skipped::Guest));
        }
        if self.rules.only_two && members.len() != 2 {
            return Ok(Err(Skipped::NotTwo));
        }
        let (mut matches, mut positions, mut met) = (Vec::new(), Vec::new(), Vec::new());
        for (&entry, position) in level.iter().zip(0..).filter(|(entry, _)| members.contains_key(entry)) {
            let first = matches.len();
            matches.extend(cells.of(entry).filter(|&at| members.contains_key(&cells.items[at].opponent)));
            positions.resize(matches.len(), position);
            if self.rules.once_met > 0 {
                met.clear();
                met.extend(matches[first..].iter().map(|&at| cells.items[at].opponent));
                met.sort_unstable();
                if met.chunk_by(|a, b| a == b).filter(|meetings| meetings.len() >= self.rules.once_met).count() + 1
                    < members.len()
                {
                    return Ok(Err(Skipped::NotAllMet));
                }
            }
        }
        let column = |values: &Vec<i64>| Column::Each(matches.iter().map(|&at| values[at]).collect());
        let mut totals = Totals::new(context.plan);
        totals.add(
            context.plan,
            level.len(),
            [&positions, &positions],
            &cells.values.iter().map(column).collect::<Vec<_>>(),
        )?;
        totals.finish(context.plan, level.len(), &[]).map(Ok)
    }

    fn key(&self, table: &Table, at: usize, context: &Context<'_>) -> Vec<i64> {
        self.rules
            .measures
            .iter()
            .map(|&measure| context.plan.measures[measure].better.key(table[measure][at]))
            .collect()
    }
}

impl TieBreak for AmongLevel<'_> {
    fn keys(&self, level: &[u32], context: &Context<'_>) -> Result<Keys> {
        let guest = |at: usize| context.tallied.guests[level[at] as usize];
        Ok(self.table(level, context)?.map(|table| {
            // A guest stays level with the last of the others, for the later criteria to place.
            let last = (0..level.len())
                .filter(|&at| !guest(at))
                .map(|at| self.key(&table, at, context))
                .max()
                .unwrap_or_default();
            (0..level.len()).map(|at| if guest(at) { last.clone() } else { self.key(&table, at, context) }).collect()
        }))
    }

    fn explain(&self, level: &[u32], pair: [usize; 2], context: &Context<'_>) -> Result<Vec<Finding>> {
        let guest = |at: usize| context.tallied.guests[level[at] as usize];
        let table = match self.table(level, context)? {
            Ok(_) if pair.into_iter().any(guest) => return Ok(vec![Finding::bare(Subject::Skipped(Skipped::Guest))]),
            Ok(table) => table,
            Err(why) => return Ok(vec![Finding::bare(Subject::Skipped(why))]),
        };
        let mut findings: Vec<Finding> = Vec::new();
        for &measure in &self.rules.measures {
            if findings.last().is_none_or(|last| last.values[0] == last.values[1]) {
                findings.push(Finding::new(
                    Subject::Among(measure),
                    pair.map(|at| table[measure][at]),
                    context.plan.measures[measure].duration,
                ));
            }
        }
        let row = |at: usize| {
            (level[at], table.iter().map(|values| values.get(at).copied().unwrap_or(crate::value::NONE)).collect())
        };
        if let Some(first) = findings.first_mut() {
            first.table = (0..level.len()).filter(|&at| !guest(at)).map(row).collect();
        }
        Ok(findings)
    }

    fn again(&self) -> bool {
        self.rules.again
    }
}
