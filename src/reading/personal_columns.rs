//! Columns that belong to a person and not to a result, so that two values suggest two people.

use crate::base::vocabulary::Words;
use crate::base::vocabulary::headers::{AFFILIATION, BIRTH_DATE, SCHOOL, TEAM};

fn with_word(headers: &[String], words: &Words) -> Vec<usize> {
    (0..headers.len()).filter(|&column| words.occur_in(&headers[column])).collect()
}

/// Those that stay the same through a season, which a club or a town need not.
pub(super) fn lasting_columns(headers: &[String]) -> Vec<usize> {
    let mut columns = with_word(headers, &SCHOOL);
    columns.extend(with_word(headers, &BIRTH_DATE).into_iter().filter(|&column| !SCHOOL.occur_in(&headers[column])));
    columns
}

/// The columns that could tell namesakes apart, the likeliest first.
pub(crate) fn namesake_columns(headers: &[String]) -> Vec<usize> {
    let mut columns = lasting_columns(headers);
    for column in with_word(headers, &AFFILIATION) {
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    columns
}

/// Whether the competitors are groups, whose members may come from several schools or towns.
pub(super) fn heads_a_group(header: &str) -> bool {
    [&SCHOOL, &AFFILIATION, &TEAM].iter().any(|words| words.occur_in(header))
}
