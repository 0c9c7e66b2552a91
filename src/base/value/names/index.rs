//! From a name's hash to its number. It holds every name, so a slot is as small as can be.
//!
//! The top bits of a hash choose a bucket, which is one line of the cache. A slot has the next bits of the hash above
//! the name's number plus one, and zero marks a free slot. When the table doubles, one bit passes from each slot's
//! hash to the choice of bucket, and its number gains that bit. So no name is hashed again.

use super::home;
use crate::base::parallel;
use crate::base::simd::prefetch;
use foldhash::HashMap;

const SLOTS: usize = 16;
/// The buckets that one core fills at a time when the table grows.
const PART: usize = 1 << 15;

/// It fills from the front. Its slots are all looked at together, which takes no branch.
type Bucket = [u32; SLOTS];

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// A power of two of them.
    buckets: Vec<Bucket>,
    /// By hash: the few names whose bucket was full.
    overflow: HashMap<u32, Vec<u32>>,
}

/// The bits of a slot that hold a number, in a table of so many buckets.
#[inline(always)]
fn number_bits(buckets: usize) -> u32 {
    (buckets * SLOTS - 1) as u32
}

/// What a slot keeps of a hash.
#[inline(always)]
fn tag(buckets: usize, hash: u32) -> u32 {
    hash.wrapping_mul(buckets as u32) & !number_bits(buckets)
}

impl Index {
    pub(super) fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets, home(self.buckets.len(), hash));
    }

    /// A hash's bucket, with zero for each slot that has another, and else the number plus one.
    #[inline(always)]
    fn alike(&self, hash: u32) -> Bucket {
        let size = self.buckets.len();
        let (tag, number_bits) = (tag(size, hash), number_bits(size));
        self.buckets[home(size, hash)].map(|slot| if slot & !number_bits == tag { slot & number_bits } else { 0 })
    }

    #[inline(always)]
    fn may_have_overflowed(&self, hash: u32) -> bool {
        self.buckets[home(self.buckets.len(), hash)][SLOTS - 1] != 0
    }

    /// If not, no name has this hash.
    #[inline(always)]
    pub(super) fn may_have(&self, hash: u32) -> bool {
        self.alike(hash).iter().fold(0, |any, number| any | number) != 0 || self.may_have_overflowed(hash)
    }

    /// One of the numbers that may have this hash. For a name that is there, it is nearly always the right one.
    #[inline(always)]
    pub(super) fn likeliest(&self, hash: u32) -> Option<u32> {
        (self.alike(hash).iter().fold(0, |most, &number| (number as i32).max(most)) as u32).checked_sub(1)
    }

    /// What `accept` makes of the first number that it takes, of those that may have this hash.
    pub(super) fn find<T>(&self, hash: u32, accept: impl FnMut(u32) -> Option<T>) -> Option<T> {
        let overflow = self.may_have_overflowed(hash).then(|| self.overflow.get(&hash)).flatten();
        let numbers = self.alike(hash).into_iter().filter_map(|number| number.checked_sub(1));
        numbers.chain(overflow.into_iter().flatten().copied()).find_map(accept)
    }

    /// There must be room for as many names as the number says.
    #[inline(always)]
    pub(super) fn add(&mut self, hash: u32, id: u32) {
        let size = self.buckets.len();
        let bucket = &mut self.buckets[home(size, hash)];
        if bucket[SLOTS - 1] != 0 {
            return self.add_to_overflow(hash, id);
        }
        // Moving the others along is quicker than finding the first free slot.
        let old = *bucket;
        bucket[1..].copy_from_slice(&old[..SLOTS - 1]);
        bucket[0] = tag(size, hash) | (id + 1);
    }

    #[cold]
    fn add_to_overflow(&mut self, hash: u32, id: u32) {
        self.overflow.entry(hash).or_default().push(id);
    }

    pub(super) fn make_room(&mut self, names: usize) {
        let wanted = (names * 8 / 5 / SLOTS + 1).next_power_of_two();
        if wanted <= self.buckets.len() {
            return;
        }
        // Growing holds up the whole load, so it grows fourfold until that would waste much memory.
        let size = if wanted < 1 << 18 && wanted.ilog2() % 2 == 1 { 2 * wanted } else { wanted };
        let old = std::mem::replace(self, Self { buckets: vec![[0; SLOTS]; size], overflow: HashMap::default() });
        // Each bucket splits into its own run of new ones, so the parts can be filled on any core, and none overflows.
        let (times, number_bits) = (size / old.buckets.len().max(1), number_bits(old.buckets.len().max(1)));
        let part = PART.max(times);
        parallel::each(old.buckets.chunks(part / times).zip(self.buckets.chunks_mut(part)), |(old, new)| {
            let mut taken = vec![0u8; new.len()];
            for (bucket, first) in old.iter().zip((0..).step_by(times)) {
                // A free slot stays zero, and lands past those that are taken.
                for &slot in bucket {
                    let tag = slot & !number_bits;
                    let at = first + home(times, tag);
                    new[at][usize::from(taken[at])] = tag.wrapping_mul(times as u32) | slot & number_bits;
                    taken[at] += 1;
                }
            }
        });
        for (hash, ids) in old.overflow {
            ids.into_iter().for_each(|id| self.add(hash, id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_found_after_growing_though_its_bucket_overflows() {
        let (same, near) = ([u32::MAX; 20].into_iter(), (0..40).map(|at| at << 12));
        let hashes: Vec<u32> = same.chain(near).chain((0..200_000u32).map(|id| id.wrapping_mul(0x9e37_79b1))).collect();
        let mut index = Index::default();
        for (&hash, id) in hashes.iter().zip(0..) {
            index.make_room(id as usize + 1);
            index.add(hash, id);
        }
        assert_eq!(index.buckets.len(), 2 * PART);
        for (&hash, id) in hashes.iter().zip(0..) {
            assert!(index.may_have(hash));
            assert_eq!(index.find(hash, |found| (found == id).then_some(())), Some(()));
        }
        let missed = hashes.iter().zip(0..).filter(|&(&hash, id)| index.likeliest(hash) != Some(id));
        assert!(missed.count() < 100);
    }
}
