//! Who has a row and no result: their cells are empty, or say that they were absent.

use crate::load::{Results, is_empty};
use crate::rules::Schema;
use crate::rules::formula::Column;

/// Who is marked absent in some cell, and who has a value in any. By entry.
#[derive(Clone, Default)]
pub(super) struct Absences {
    marked: Vec<u32>,
    has_value: Vec<bool>,
    /// The competitor's column in the last lane of this batch, if every row of that had a value.
    all_present: Option<usize>,
}

impl Absences {
    pub(super) fn note(&mut self, results: &Results<'_>, telling: &[&Column<'_>]) {
        if results.lane_number > 0 && self.all_present == Some(results.lane.competitor) {
            return;
        }
        self.all_present = telling.is_empty().then_some(results.lane.competitor);
        self.marked.extend(results.batch.absences(results.lane).map(|row| results.entries[row]));
        self.has_value.resize(results.field.len(), false);
        for (row, &entry) in results.entries.iter().enumerate() {
            if let Some(has_value) = self.has_value.get_mut(entry as usize) {
                *has_value |= !is_empty(telling, row);
            }
        }
    }

    /// Of the entries with no value: those marked absent, and all of them.
    pub(super) fn finish(self, schema: &Schema) -> (Vec<u32>, Vec<u32>) {
        let Self { mut marked, has_value, .. } = self;
        marked.retain(|&entry| has_value.get(entry as usize) == Some(&false));
        // A match to come has no value either, and nor has a retirement from a race.
        let may_be_blank = !schema.has_matches && !schema.places_by_event();
        // Looking at them all is quicker than stopping at the first.
        if !may_be_blank || has_value.iter().fold(true, |all, has_value| all & has_value) {
            return (marked, Vec::new());
        }
        (marked, (0..has_value.len() as u32).filter(|&entry| !has_value[entry as usize]).collect())
    }
}
