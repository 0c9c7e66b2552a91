//! Which of a competitor's scores do not count.

use super::Field;
use super::ledger::{Fate, Records};
use crate::rules::Plan;
use crate::value::NONE;
use foldhash::{HashMap, HashSet};

pub(super) fn mark(plan: &Plan, cells: &mut Records, field: &Field) {
    let Some(rules) = &plan.discards else { return };
    let mut held: HashMap<u32, HashSet<u32>> = HashMap::default();
    for cell in &mut cells.items {
        held.entry(field.competition(cell.entry)).or_default().insert(cell.event);
        if cell.fate == Fate::Discarded {
            cell.fate = Fate::Counted;
        }
    }
    let mut open: Vec<usize> = Vec::new();
    for entry in 0..cells.entries() as u32 {
        let (events, scores) = (held.get(&field.competition(entry)).map_or(0, HashSet::len), &cells.values[rules.of]);
        let scored = cells.of(entry).filter(|&at| scores[at] != NONE);
        let mut counting = scored.clone().count();
        open.clear();
        open.extend(scored.filter(|&at| cells.items[at].status.is_none_or(|status| !rules.never.contains(&status))));
        for (sign, drop, keep) in
            [(-1, &rules.drop_highest, &rules.keep_lowest), (1, &rules.drop_lowest, &rules.keep_highest)]
        {
            let wanted =
                drop.after(events).unwrap_or(0).max(keep.after(events).map_or(0, |keep| counting.saturating_sub(keep)));
            // One score always counts. Of equal scores, the earliest goes first.
            let count = wanted.min(open.len()).min(counting.saturating_sub(1));
            if count > 0 {
                open.sort_unstable_by_key(|&at| (sign * scores[at], at));
                open.drain(..count).for_each(|at| cells.items[at].fate = Fate::Discarded);
                counting -= count;
            }
        }
    }
}
