//! Exact numbers, durations, names and statuses: parse, compare, print.

pub(crate) mod collate;
pub(crate) mod date;
pub(crate) mod date_order;
pub(crate) mod duration;
pub(crate) mod events;
pub(crate) mod figure;
pub(crate) mod name;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod place;
pub(crate) mod score;
pub(crate) mod sheet_words;
pub(crate) mod slot;
pub(crate) mod spellings;
pub(crate) mod status;
pub(crate) mod texts;

/// Every value is a whole number of millionths: of a point, a medal or a second.
pub(crate) const UNIT: i64 = 1_000_000;
/// 10^12.
pub(crate) const LARGEST: i64 = 1_000_000_000_000 * UNIT;
/// No value. It is outside the range of values, so that a column stays a plain array.
pub(crate) const NONE: i64 = i64::MIN;
/// No competitor, event or category.
pub(crate) const NOBODY: u32 = u32::MAX;

pub(crate) fn some(value: i64) -> Option<i64> {
    (value != NONE).then_some(value)
}

pub(crate) fn in_range(value: i128) -> Option<i64> {
    i64::try_from(value).ok().filter(|value| (-LARGEST..=LARGEST).contains(value))
}

/// How many more bytes to reserve in a buffer of `bytes` that is full and is still growing. A large one leaps ahead:
/// each move copies it to fresh pages, which is slow, and room that is never touched costs nothing.
pub(crate) fn leap(bytes: usize) -> usize {
    match bytes >> 10 {
        0..128 => 0,
        // In WebAssembly, room costs memory whether or not it is touched.
        _ if cfg!(target_pointer_width = "32") => 0,
        // The allocator keeps what a move leaves behind for a while, so the moves are made while they are small.
        128..1024 => 1 << 20,
        _ => bytes.saturating_mul(3).clamp(64 << 20, 512 << 20),
    }
}

/// Makes room for `more` items, with a [`leap`].
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve(more + leap(size_of_val(&items[..])) / size_of::<T>());
    }
}

/// Whether each entry is the one after the last, as in a file with a row for each competitor.
pub(crate) fn are_in_turn(entries: &[u32]) -> bool {
    let &[first, .., last] = entries else { return false };
    first.checked_add(entries.len() as u32 - 1) == Some(last)
        && entries.iter().zip(&entries[1..]).fold(0, |odd, (entry, next)| odd | entry.wrapping_add(1) ^ next) == 0
}

/// Whether any value passes a test. It looks at them all, which is quicker than stopping at the first.
#[inline(always)]
pub(crate) fn any(values: &[i64], test: impl Fn(i64) -> bool) -> bool {
    crate::base::simd::widest(
        #[inline(always)]
        || values.iter().fold(0u64, |any, &value| any | u64::from(test(value))) != 0,
    )
}
