//! Head-to-head: the rules' own measures, over only the matches between those who are level.

use super::{Again, Context, Finding, Keys, Skipped, Subject, TieBreak};
use crate::error::Result;
use crate::rules::MiniTable;
use crate::rules::formula::Column;
use crate::tally::{Ledger, Totals};
use foldhash::HashSet;
use std::cell::OnceCell;

pub(super) struct AmongLevel<'a> {
    ledger: &'a Ledger,
    rules: &'a MiniTable,
    /// Each result's opponent and entry, in order. One side of a match may have no result.
    meetings: OnceCell<Vec<(u32, u32)>>,
}

/// By measure, then by position in the level group.
type Table = Vec<Vec<i64>>;

impl<'a> AmongLevel<'a> {
    pub(super) fn new(ledger: &'a Ledger, rules: &'a MiniTable) -> Self {
        Self { ledger, rules, meetings: OnceCell::new() }
    }

    fn table(&self, level: &[u32], context: &Context<'_>) -> Result<Result<Table, Skipped>> {
        let (cells, guests) = (&self.ledger.cells, &context.tallied.guests);
        let members: HashSet<u32> = level.iter().copied().filter(|&entry| !guests[entry as usize]).collect();
        let has_met_all = |&entry: &u32| {
            let opponents = cells.of(entry).map(|at| cells.items[at].opponent);
            let mut met: Vec<u32> = opponents.filter(|opponent| members.contains(opponent)).collect();
            met.sort_unstable();
            met.chunk_by(|a, b| a == b).filter(|meetings| meetings.len() >= self.rules.once_met).count() + 1
                >= members.len()
        };
        Ok(match members.len() {
            0 | 1 => Err(Skipped::Guest),
            3.. if self.rules.only_two => Err(Skipped::NotTwo),
            _ if self.rules.once_met > 0 && !members.iter().all(has_met_all) => Err(Skipped::NotAllMet),
            _ => Ok(self.measures(level, |entry| members.contains(&entry), context)?),
        })
    }

    /// The measures of some entries, over their matches between members.
    fn measures(&self, some: &[u32], is_member: impl Fn(u32) -> bool, context: &Context<'_>) -> Result<Table> {
        let (cells, mut matches, mut positions) = (&self.ledger.cells, Vec::new(), Vec::new());
        for (&entry, position) in some.iter().zip(0..).filter(|(entry, _)| is_member(**entry)) {
            matches.extend(cells.of(entry).filter(|&at| is_member(cells.items[at].opponent)));
            positions.resize(matches.len(), position);
        }
        let column = |values: &Vec<i64>| Column::Each(matches.iter().map(|&at| values[at]).collect());
        let mut totals = Totals::new(context.plan);
        totals.add(
            context.plan,
            some.len(),
            [&positions, &positions],
            &cells.values.iter().map(column).collect::<Vec<_>>(),
        )?;
        totals.finish(context.plan, some.len(), &[])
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

    fn again(&self) -> Option<&dyn Again> {
        self.rules.again.then_some(self)
    }
}

impl Again for AmongLevel<'_> {
    fn who_met(&self, opponents: &[u32]) -> Vec<u32> {
        let meetings = self.meetings.get_or_init(|| {
            let mut meetings: Vec<(u32, u32)> =
                self.ledger.cells.items.iter().map(|cell| (cell.opponent, cell.entry)).collect();
            meetings.sort_unstable();
            meetings
        });
        let against = |&opponent: &u32| {
            let first = meetings.partition_point(|meeting| meeting.0 < opponent);
            meetings[first..].iter().take_while(move |meeting| meeting.0 == opponent).map(|meeting| meeting.1)
        };
        opponents.iter().flat_map(against).collect()
    }

    fn keys_among(&self, some: &[u32], is_level: &dyn Fn(u32) -> bool, context: &Context<'_>) -> Result<Vec<Vec<i64>>> {
        let table = self.measures(some, is_level, context)?;
        Ok((0..some.len()).map(|at| self.key(&table, at, context)).collect())
    }
}
