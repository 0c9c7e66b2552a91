//! The order in which events ran.

use super::duration;

/// The positions of the names in running order: by date or number if all have one, otherwise as given.
pub(crate) fn running_order(names: &[&str]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    if names.iter().all(|name| name.get(..10).and_then(duration::days).is_some()) {
        order.sort_by_key(|&at| names[at]);
    } else if let Some(numbers) = names.iter().map(|name| number_in(name)).collect::<Option<Vec<u64>>>() {
        let mut numbered = order.clone();
        numbered.sort_by_key(|&at| numbers[at]);
        // A1, A2, B1, B2 are not numbered one after another.
        if numbered.is_sorted_by(|&a, &b| numbers[a] < numbers[b]) {
            order = numbered;
        }
    }
    order
}

/// The name's only number.
pub(crate) fn number_in(name: &str) -> Option<u64> {
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.next().filter(|_| numbers.next().is_none())?.parse().ok()
}
