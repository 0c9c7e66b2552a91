//! Dates and moments. A moment is millionths of a second since the start of 1970, on the event's own clock.

use jiff::SignedDuration;
use jiff::civil::DateTime;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// `2026-05-01 09:41:00`, or the date alone at midnight.
pub(crate) fn print(out: &mut String, moment: i64) {
    let Ok(time) = EPOCH.checked_add(SignedDuration::from_micros(moment)) else { return };
    out.push_str(time.to_string().replace('T', " ").trim_end_matches(" 00:00:00"));
}
