//! What is measured against the winner: who is classified, and the gaps.

use super::refine::Rows;
use crate::rules::{Method, Plan};
use crate::tally::Tallied;
use crate::value::{NONE, UNIT};
use foldhash::HashMap;
use std::ops::Range;

/// Gives a status to those short of a share of the winner's distance, rounded down.
pub(super) fn by_share(plan: &Plan, tallied: &mut Tallied) {
    let Some((measure, (above, below), status)) = plan.classification.share else { return };
    let (field, values) = (&tallied.field, &tallied.measures[measure]);
    let mut most: HashMap<u32, i64> = HashMap::default();
    for entry in field.listed().filter(|&entry| tallied.is_ranked(entry)) {
        let most = most.entry(field.section(entry)).or_insert(0);
        *most = values[entry as usize].max(*most);
    }
    for entry in field.listed() {
        let needed = most
            .get(&field.section(entry))
            .map_or(0, |&most| i128::from(most) * above / below / i128::from(UNIT) * i128::from(UNIT));
        if i128::from(values[entry as usize]) < needed {
            tallied.statuses[entry as usize].get_or_insert(status);
        }
    }
}

pub(super) fn distances(plan: &Plan, tallied: &mut Tallied, rows: &Rows, ranks: &[u32], sections: &[Range<usize>]) {
    for (at, measure) in plan.measures.iter().enumerate() {
        let Method::Behind { of, same } = measure.method else { continue };
        let mut distances = vec![NONE; tallied.field.len()];
        let (values, better) = (&tallied.measures[of], plan.measures[of].better);
        for section in sections {
            let Some(winner) = section.clone().find(|&row| ranks[row] > 0).map(|row| rows.entries[row] as usize) else {
                continue;
            };
            for entry in rows.entries[section.clone()].iter().map(|&entry| entry as usize) {
                let comparable =
                    same.is_none_or(|same| tallied.measures[same][entry] == tallied.measures[same][winner]);
                if comparable && tallied.statuses[entry].is_none() && values[entry] != NONE && values[winner] != NONE {
                    distances[entry] = better.key(values[entry]) - better.key(values[winner]);
                }
            }
        }
        tallied.measures[at] = distances;
    }
}
