//! Dictionary order: `Ana, Étienne, zoe`, and `2` before `10`.
//!
//! ICU's root collation decides. Its keys are costly, so names in Latin letters get a cheap key of their base
//! letters, and ICU is asked only about those that the cheap key leaves level.

use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use std::cmp::Ordering;
use std::sync::LazyLock;

static COLLATOR: LazyLock<Option<CollatorBorrowed<'static>>> = LazyLock::new(|| {
    let mut preferences = CollatorPreferences::default();
    preferences.numeric_ordering = Some(CollationNumericOrdering::True);
    Collator::try_new(preferences, Default::default()).ok()
});

/// A total order: names that ICU finds equal, like `01` and `1`, go by their bytes.
pub(crate) fn compare(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    COLLATOR.as_ref().map_or(Ordering::Equal, |collator| collator.compare(a, b)).then_with(|| a.cmp(b))
}

/// Appends a key for any name. Keys that differ order as [`compare`] does.
pub(crate) fn full_key(name: &str, key: &mut Vec<u8>) {
    if let Some(collator) = COLLATOR.as_ref() {
        let Ok(()) = collator.write_sort_key_to(name, key);
    }
}

const PUNCTUATION: &[u8] = b" _-,;:!?.'\"()[]@/&#+";
const DIGITS: u8 = PUNCTUATION.len() as u8 + 1;
/// The base letters of U+00C0 to U+017F. A dot stands for a letter that is not one base letter with accents.
const ACCENTED: &[u8; 192] = b"aaaaaa.ceeeeiiii.nooooo.ouuuuy..aaaaaa.ceeeeiiii.nooooo.ouuuuy.y\
aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiii...jjkk.llllll..llnnnnnn...oooooo..rrrrrrssssssss\
tttt..uuuuuuuuuuuuwwyyyzzzzzz.";

/// The weight, under 64, of each character below U+0180; 0 where only ICU knows.
const WEIGHTS: [u8; 0x180] = {
    let mut weights = [0; 0x180];
    let mut at = 0;
    while at < weights.len() {
        let base = if at < 0x80 {
            (at as u8).to_ascii_lowercase()
        } else if at >= 0xc0 {
            ACCENTED[at - 0xc0]
        } else {
            0
        };
        if base.is_ascii_lowercase() {
            weights[at] = DIGITS + 1 + (base - b'a');
        }
        at += 1;
    }
    let mut at = 0;
    while at < PUNCTUATION.len() {
        weights[PUNCTUATION[at] as usize] = at as u8 + 1;
        at += 1;
    }
    weights
};

/// Gives `push` the cheap key, a weight from 1 to 63 at a time. Returns whether the name has one.
#[inline(always)]
pub(crate) fn cheap_key(name: &[u8], mut push: impl FnMut(u8)) -> bool {
    let mut rest = name;
    loop {
        let weight;
        (weight, rest) = match rest {
            [] => return true,
            [b'0'..=b'9', ..] => {
                let (number, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
                let number = &number[number.iter().take_while(|&&digit| digit == b'0').count()..];
                if number.len() > 60 {
                    return false;
                }
                push(DIGITS);
                push(number.len() as u8 + 1);
                number.iter().for_each(|digit| push(digit - b'0' + 1));
                rest = after;
                continue;
            }
            [byte @ ..0x80, after @ ..] => (WEIGHTS[usize::from(*byte)], after),
            [lead @ 0xc3..=0xc5, last, after @ ..] => {
                (WEIGHTS[usize::from(lead & 0x1f) << 6 | usize::from(last & 0x3f)], after)
            }
            _ => return false,
        };
        if weight == 0 {
            return false;
        }
        push(weight);
    }
}

/// The first ten weights of the cheap key, as a number.
#[inline]
pub(crate) fn cheap_prefix(name: &[u8]) -> Option<u64> {
    let (mut prefix, mut room) = (0, 60);
    let known = cheap_key(name, |weight| {
        if room > 0 {
            room -= 6;
            prefix |= u64::from(weight) << room;
        }
    });
    known.then_some(prefix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;
    use proptest::prelude::*;

    fn key(name: &str) -> Option<Vec<u8>> {
        let mut key = Vec::new();
        cheap_key(name.as_bytes(), |weight| key.push(weight)).then_some(key)
    }

    fn agree(a: &str, b: &str) {
        if let (Some(key_a), Some(key_b)) = (key(a), key(b))
            && key_a != key_b
        {
            assert_eq!(key_a.cmp(&key_b), compare(a, b), "{a} against {b}");
        }
    }

    #[test]
    fn every_pair_of_characters_orders_as_in_icu() {
        for a in ' '..'\u{180}' {
            for b in ' '..'\u{180}' {
                agree(&format!("{a}a"), &format!("{b}z"));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(3000))]
        #[test]
        fn cheap_keys_order_as_in_icu(a in "[aAãbçłZ0-2 .'-]{0,6}", b in "[aAãbçłZ0-2 .'-]{0,6}") {
            agree(&a, &b);
        }
    }
}
