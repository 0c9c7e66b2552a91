//! Dictionary order: `Ana, Étienne, zoe`, and `2` before `10`.
//!
//! ICU's root collation decides. Its keys are costly, so names in Latin letters get a cheap key of their base
//! letters, and ICU is asked only about those that the cheap key leaves level.

use super::texts::{Span, Texts};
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

/// Appends ICU's key, and returns whether it could. Keys that differ order as [`compare`] does.
pub(crate) fn full_key(name: &str, key: &mut Vec<u8>) -> bool {
    COLLATOR.as_ref().is_some_and(|collator| collator.write_sort_key_to(name, key).is_ok())
}

const PUNCTUATION: &[u8] = b" _-,;:!?.'\"()[]@/&#+";
const DIGITS: u8 = PUNCTUATION.len() as u8 + 1;
/// The base letters of U+00C0 to U+017F. A dot stands for a letter that is not one base letter with accents.
const ACCENTED: &[u8; 192] = b"aaaaaa.ceeeeiiii.nooooo.ouuuuy..aaaaaa.ceeeeiiii.nooooo.ouuuuy.y\
aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiii...jjkk.llllll..llnnnnnn...oooooo..rrrrrrssssssss\
tttt..uuuuuuuuuuuuwwyyyzzzzzz.";

/// Each character's weight, by its last byte, on a page of 256 for each first byte: none, 0xc3, 0xc4 or 0xc5.
/// It is zero where only ICU knows. A first byte has one too, which is never kept.
const WEIGHTS: [u8; 0x400] = {
    let mut weights = [0; 0x400];
    let mut at = 0;
    while at < 0x80 + ACCENTED.len() {
        let (base, index) = match at.checked_sub(0x80) {
            None => ((at as u8).to_ascii_lowercase(), at),
            Some(accented) => (ACCENTED[accented], (accented / 64 + 1) * 0x100 + 0x80 + accented % 64),
        };
        if base.is_ascii_lowercase() {
            weights[index] = DIGITS + 1 + (base - b'a');
        }
        at += 1;
    }
    let mut at = 0;
    while at < PUNCTUATION.len() {
        weights[PUNCTUATION[at] as usize] = at as u8 + 1;
        at += 1;
    }
    (weights[0xc3], weights[0xc4], weights[0xc5]) = (u8::MAX, u8::MAX, u8::MAX);
    weights
};

/// By byte: where the page for the byte after it starts.
const PAGES: [u16; 0x100] = {
    let mut pages = [0; 0x100];
    (pages[0xc3], pages[0xc4], pages[0xc5]) = (0x100, 0x200, 0x300);
    pages
};

/// Replaces `keys` with the cheap key of each name. Returns whether they all have one. The names follow one another
/// in `text`, and their keys can be compared only with each other.
pub(crate) fn cheap_keys(text: &[u8], names: &[Span], keys: &mut Texts) -> bool {
    let (first, last) = (names.first().map_or(0, |name| name[0]), names.last().map_or(0, |name| name[1]));
    let all = &text[first as usize..last as usize];
    // A space and the small letters of ASCII are in order as they are, so such keys are made all at once.
    if all.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_alphabetic() | (byte == b' '))) {
        keys.clear();
        keys.bytes.extend(all.iter().map(u8::to_ascii_lowercase));
        keys.spans.extend(names.iter().map(|name| name.map(|at| at - first)));
        return true;
    }
    keys.fill(names.iter().map(|&[start, end]| &text[start as usize..end as usize]), cheap_key)
}

/// Appends the cheap key, whose bytes are never zero. Returns whether the name has one.
#[inline]
fn cheap_key(name: &[u8], key: &mut Vec<u8>) -> bool {
    let start = key.len();
    key.resize(start + name.len(), 0);
    let (weights, mut length, mut page, mut least) = (&mut key[start..], 0, 0, u8::MAX);
    // Without branches: whether the next letter has an accent cannot be predicted.
    for &byte in name {
        let weight = WEIGHTS[(page + usize::from(byte)) % WEIGHTS.len()];
        (weights[length], least, page) = (weight, least.min(weight), PAGES[usize::from(byte)].into());
        length += usize::from(page == 0);
    }
    key.truncate(start + if least > 0 { length } else { 0 });
    least > 0 || with_numbers(name, key)
}

/// A number goes by its length and then by its digits.
#[cold]
fn with_numbers(name: &[u8], key: &mut Vec<u8>) -> bool {
    name.iter().any(u8::is_ascii_digit)
        && name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).all(|part| {
            if !part[0].is_ascii_digit() {
                return cheap_key(part, key);
            }
            let number = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([DIGITS, (number.len() as u8).saturating_add(1)]);
            key.extend_from_slice(number);
            number.len() < 100
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;
    use proptest::prelude::*;
    use std::io::Write;

    fn agree(a: &str, b: &str) {
        let (mut names, mut keys) = (Texts::default(), Texts::default());
        names.fill([a, b], |name, bytes| bytes.write_all(name.as_bytes()).is_ok());
        if cheap_keys(&names.bytes, &names.spans, &mut keys)
            && let [key_a, key_b] = keys.iter().collect::<Vec<_>>()[..]
            && key_a != key_b
        {
            assert_eq!(key_a.cmp(key_b), compare(a, b), "{a} against {b}");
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
