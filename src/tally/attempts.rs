//! Tries at a problem until one solves it, and the freeze.

use super::Tallied;
use super::ledger::{Fate, Ledger, Record};
use crate::error::{Error, Result, Warning};
use crate::rules::Attempts;
use crate::value::duration::MINUTE;
use crate::value::{NONE, UNIT, in_range};
use foldhash::HashMap;

/// What a verdict is worth by itself.
fn judge(rules: &Attempts, verdict: i64) -> Fate {
    let among = |verdicts: &[usize]| verdicts.contains(&((verdict / UNIT) as usize));
    match verdict {
        NONE => Fate::Pending,
        _ if among(&rules.solves) => Fate::Solved,
        _ if among(&rules.pending) => Fate::Pending,
        _ if among(&rules.free.value) => Fate::Free,
        _ => Fate::Rejected,
    }
}

pub(super) fn score(
    rules: &Attempts,
    ledger: &mut Ledger,
    tallied: &Tallied,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let Ledger { results, cells, .. } = ledger;
    let from = |limit: Option<i64>, time: i64| limit.is_some_and(|limit| time.max(0) >= limit);
    // Frozen verdicts are wiped before anything reads them, so that no output can depend on one.
    for at in 0..results.items.len() {
        if from(rules.freeze.value, results.values[rules.time][at]) {
            results.values[rules.verdict][at] = NONE;
        }
    }
    let (mut start, mut tries, mut doubtful) = (0, Vec::new(), None);
    let mut earliest: HashMap<(u32, u32), i64> = HashMap::default();
    let problem = |record: &Record| (tallied.field.competition(record.entry), record.event);
    while let Some(run) = results.run_at(start) {
        let first = results.items[run.start];
        start = run.end;
        let attempt = |at: usize| (results.values[rules.time][at], judge(rules, results.values[rules.verdict][at]), at);
        tries.clear();
        tries.extend(run.filter(|&at| results.items[at].fate == Fate::Counted).map(attempt));
        // The order of the rows must not matter, so a rejection at the very time of the solve is taken to precede it.
        tries.sort_unstable_by_key(|&(time, fate, at)| (time, fate == Fate::Solved, at));
        let (mut solved_at, mut rejections, mut pending) = (NONE, 0, 0);
        for &(time, fate, at) in &tries {
            results.items[at].fate = match fate {
                _ if from(rules.end.value, time) => Fate::AfterEnd,
                _ if solved_at != NONE => Fate::AfterSolve,
                fate => fate,
            };
            match results.items[at].fate {
                Fate::Solved => {
                    solved_at = time.max(0);
                    doubtful = doubtful.or(tries
                        .iter()
                        .find(|other| (other.0, other.1) == (time, Fate::Rejected) && other.2 > at)
                        .map(|other| other.2));
                }
                Fate::Rejected => rejections += 1,
                Fate::Pending => pending += 1,
                _ => {}
            }
        }
        let (mut solved, mut minute, mut cost) = (0, NONE, NONE);
        if solved_at != NONE {
            (solved, minute) = (UNIT, solved_at / MINUTE * UNIT);
            let total = i128::from(minute) + i128::from(rules.penalty.value) * i128::from(rejections);
            cost = in_range(total).ok_or_else(|| Error::limit("overflow: a problem's penalty is beyond 10^12"))?;
            if tallied.is_ranked(first.entry) {
                earliest.entry(problem(&first)).and_modify(|time| *time = solved_at.min(*time)).or_insert(solved_at);
            }
        }
        let values = [solved, minute, cost, rejections * UNIT, pending * UNIT];
        cells.push(Record { fate: Fate::Counted, ..first }, |slot| match slot.checked_sub(rules.first_slot) {
            Some(at) => values[at],
            None if slot == rules.time => solved_at,
            None => NONE,
        });
    }
    for (cell, time) in cells.items.iter_mut().zip(&cells.values[rules.time]) {
        if tallied.is_ranked(cell.entry) && earliest.get(&problem(cell)) == Some(time) {
            cell.fate = Fate::SolvedFirst;
        }
    }
    if let Some(at) = doubtful.and_then(|at| ledger.location(&ledger.results.items[at])) {
        warnings.push(Warning::new(format!(
            "{at}: this rejection has the very time of the solve; it and any like it were taken to come first"
        )));
    }
    if !ledger.results.items.is_empty() && ledger.results.items.iter().all(|result| result.fate == Fate::AfterEnd) {
        warnings
            .push(Warning::new("every submission is after the end; times must count from the start of the contest"));
    }
    Ok(())
}
