//! The columns that each name a competitor of their own, as the steps of a podium do.

use crate::base::value::name::is_blank;
use crate::formats::grid::Grid;
use crate::reading::columns::{Finder, podium_roles};
use crate::reading::evidence::is_headed_like;
use crate::rules::{RoleId, Schema};
use std::collections::{BTreeSet, HashMap};

/// How many rows show which columns have names in common.
const TELLING_ROWS: usize = 500;

/// Those that are headed as steps, and those that have a name in common, in the rows from `first` on.
pub(super) fn columns(grid: &Grid, first: usize, headers: &[String], schema: &Schema) -> Vec<usize> {
    let roles: Vec<RoleId> = schema.layouts.iter().flat_map(|layout| podium_roles(layout, schema)).collect();
    if roles.is_empty() {
        return Vec::new();
    }
    let finder = Finder::new(headers);
    let mut steps: BTreeSet<usize> =
        roles.iter().flat_map(|&role| finder.columns_for(&schema.roles[role], schema)).collect();
    let is_like_a_step = |&at: &usize| roles.iter().any(|&role| is_headed_like(&headers[at], &schema.roles[role]));
    steps.extend((0..headers.len()).filter(is_like_a_step));
    let mut first_seen_in: HashMap<&str, usize> = HashMap::new();
    for row in (first..grid.rows()).take(TELLING_ROWS) {
        let filled = || grid.row(row).enumerate().filter(|(_, cell)| !is_blank(cell));
        // A title that is repeated across the table would join every column.
        if filled().zip(filled().skip(1)).all(|((_, cell), (_, next))| cell == next) {
            continue;
        }
        for (column, cell) in filled() {
            let earlier = *first_seen_in.entry(cell).or_insert(column);
            if earlier != column {
                steps.extend([earlier, column]);
            }
        }
    }
    steps.into_iter().collect()
}
