//! Sorts ties into the dictionary order of their names.

use crate::base::parallel::WORTHWHILE;
use crate::base::simd;
use crate::base::value::collate;
use crate::base::value::texts::{Span, Texts};
use crate::load::Field;
use rayon::slice::ParallelSliceMut;
use std::ops::Range;

/// A tie up to this size is sorted on the thread that asks for it.
pub(super) const FOR_ONE_THREAD: usize = 10 * WORTHWHILE;
/// So many keys are sorted faster by counting their bytes than by comparing them, while they fit in the cache.
const WORTH_COUNTING: Range<usize> = 512..1 << 16;
const COUNTED_BYTES: usize = 4;

/// Sorts the ties among some rows, and returns the name in each row.
pub(super) fn sort_ties(entries: &mut [u32], ties: &[Range<usize>], field: &Field) -> Texts {
    let (mut names, mut sorter) = (field.gather(entries), Sorter::default());
    let (mut old_entries, mut old_spans) = (Vec::new(), Vec::new());
    for tie in ties {
        let (entries, spans) = (&mut entries[tie.clone()], &mut names.spans[tie.clone()]);
        entries[..].clone_into(&mut old_entries);
        spans[..].clone_into(&mut old_spans);
        let order = sorter.order(&old_entries, &names.bytes, &old_spans, field);
        for ((entry, span), from) in entries.iter_mut().zip(spans).zip(order) {
            (*entry, *span) = (old_entries[from], old_spans[from]);
        }
    }
    names
}

/// Sorts a single tie, in less memory.
pub(super) fn sort_tie(tie: &mut [u32], field: &Field) {
    let (old, names, mut sorter) = (tie.to_vec(), field.gather(tie), Sorter::default());
    let order = sorter.order(&old, &names.bytes, &names.spans, field);
    tie.iter_mut().zip(order).for_each(|(entry, from)| *entry = old[from]);
}

/// Room for one tie's keys, used again for the next.
#[derive(Default)]
struct Sorter {
    /// By position in the tie.
    keys: Texts,
    /// A few bytes of a key, above the position that it belongs to.
    packed: Vec<u64>,
    spare: Vec<u64>,
}

impl Sorter {
    /// The positions in a tie, in the order of their names.
    fn order(
        &mut self,
        tie: &[u32],
        text: &[u8],
        names: &[Span],
        field: &Field,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let Self { keys, packed, spare } = self;
        let has_keys = collate::cheap_keys(text, names, keys)
            || keys.fill(tie, |&entry, key| collate::full_key(field.name(entry), key));
        keys.pad();
        // Plain integers sort fastest, so the keys are sorted a few bytes at a time, as far as they need to be.
        let most_bytes = (tie.len() as u64).leading_zeros() as usize / 8;
        let position = u64::MAX >> (8 * most_bytes);
        let by_whole_name = |run: &mut [u64]| {
            let entry = |item: &u64| tie[(item & position) as usize];
            run.sort_by(|a, b| {
                collate::compare(field.name(entry(a)), field.name(entry(b))).then(entry(a).cmp(&entry(b)))
            });
        };
        packed.clear();
        packed.extend(0..tie.len() as u64);
        let mut waiting = Vec::new();
        if has_keys {
            waiting.push((&mut packed[..], 0));
        } else {
            by_whole_name(packed);
        }
        let (key_bytes, spans) = (&keys.bytes[..], &keys.spans[..]);
        while let Some((alike, depth)) = waiting.pop() {
            let is_counted = WORTH_COUNTING.contains(&alike.len());
            let bytes = if is_counted { COUNTED_BYTES } else { most_bytes };
            for item in alike.iter_mut() {
                let at = *item & position;
                *item = bytes_of_key(key_bytes, spans[at as usize], depth, bytes) | at;
            }
            if is_counted {
                sort_by_counting(alike, spare)
            } else if alike.len() > FOR_ONE_THREAD {
                alike.par_sort_unstable()
            } else {
                alike.sort_unstable()
            }
            for run in alike.chunk_by_mut(|a, b| a ^ b <= position).filter(|run| run.len() > 1) {
                if run[0] > position {
                    waiting.push((run, depth + bytes));
                } else {
                    // The keys have run out, and are equal.
                    by_whole_name(run);
                }
            }
        }
        packed.iter().map(move |item| (item & position) as usize)
    }
}

/// Up to `count` bytes of a key from `depth` on, at the top of a word.
#[inline(always)]
fn bytes_of_key(keys: &[u8], [start, end]: Span, depth: usize, count: usize) -> u64 {
    let skipped = depth.min((end - start) as usize);
    let (from, left) = (start as usize + skipped, (end - start) as usize - skipped);
    let word = keys.get(from..from + 8).and_then(<[u8]>::first_chunk).map_or(0, |word| u64::from_be_bytes(*word));
    word & !(u64::MAX >> (8 * left.min(count)))
}

/// A radix sort by the top [`COUNTED_BYTES`]: a stable pass for each, from the lowest, to `spare` and back in turns.
fn sort_by_counting(items: &mut [u64], spare: &mut Vec<u64>) {
    let byte = |item: u64, pass: usize| usize::from((item >> (8 * (8 - COUNTED_BYTES + pass))) as u8);
    let mut counts = [[0u32; 256]; COUNTED_BYTES];
    simd::scatter(items, drop, |item, ()| (0..COUNTED_BYTES).for_each(|pass| counts[pass][byte(item, pass)] += 1));
    spare.resize(items.len(), 0);
    let (mut from, mut to) = (items, &mut spare[..]);
    for (pass, places) in counts.iter_mut().enumerate() {
        places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
        let take_place = |item: u64| {
            let next = &mut places[byte(item, pass)];
            std::mem::replace(next, *next + 1) as usize
        };
        simd::scatter(from, take_place, |item, place| to[place] = item);
        (from, to) = (to, from);
    }
}
