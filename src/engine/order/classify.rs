//! What is measured against the winner: who is classified, and the gaps.

use super::listing::Listing;
use super::refine::Ordered;
use crate::base::value::status::Status;
use crate::base::value::{NONE, UNIT};
use crate::engine::tally::Tallied;
use crate::rules::{Method, NeededShare, Round};
use foldhash::HashMap;
use std::ops::Range;

/// Gives a status to those short of a share of the winner's distance, rounded down.
pub(super) fn by_share(round: &Round, tallied: &mut Tallied) {
    let Some(NeededShare { measure, share: (above, below), short: status }) = round.classification.share else {
        return;
    };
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
            // A car that retired short of the distance has retired, which says more.
            let own = tallied.ranked_statuses.remove(&entry).filter(|own| !Status::always_placed().contains(own));
            tallied.statuses[entry as usize].get_or_insert(own.unwrap_or(status));
        }
    }
}

pub(super) fn distances(
    round: &Round,
    tallied: &mut Tallied,
    rows: &Ordered<Listing>,
    ranks: &[u32],
    sections: &[Range<usize>],
) {
    let (field, first_ranked) = (&tallied.field, |section: &Range<usize>| section.clone().find(|&row| ranks[row] > 0));
    let mut winners = vec![None; field.by.as_ref().map_or(1, |by| by.values.len())];
    for winner in sections.iter().filter_map(first_ranked).map(|row| rows.entries[row]) {
        winners.get_mut(field.section(winner) as usize).into_iter().for_each(|held| *held = Some(winner as usize));
    }
    for (at, measure) in round.measures.iter().enumerate() {
        let Method::Behind { of, same } = measure.method else { continue };
        let mut distances = vec![NONE; field.len()];
        let (values, better) = (&tallied.measures[of], round.measures[of].better);
        // By entry and not by row, which would jump about in memory.
        for entry in field.listed() {
            let Some(&Some(winner)) = winners.get(field.section(entry) as usize) else { continue };
            let entry = entry as usize;
            let comparable = same.is_none_or(|same| tallied.measures[same][entry] == tallied.measures[same][winner]);
            if comparable && tallied.statuses[entry].is_none() && values[entry] != NONE && values[winner] != NONE {
                distances[entry] = better.key(values[entry]) - better.key(values[winner]);
            }
        }
        tallied.measures[at] = distances;
    }
}
