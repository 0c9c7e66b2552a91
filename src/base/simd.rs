//! Loops shaped for the processor, with the only `unsafe` code: vector compares and cache prefetches.
//!
//! Neither can be called from safe Rust without building for one processor. `docs/performance.md` has the benchmark.
#![allow(unsafe_code)]

/// Where the bytes that shape delimited text stand among 64, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(crate) delimiters: u64,
    pub(crate) newlines: u64,
    pub(crate) returns: u64,
    pub(crate) quotes: u64,
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

/// Runs a loop compiled for the widest instructions that this processor has. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if has_avx2() {
            // SAFETY: the features that `with_avx2` is compiled for were just detected.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Maps a slice with the widest instructions. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn map<T, U: Copy + Default>(items: &[T], map: impl Fn(&T) -> U) -> Vec<U> {
    let mut mapped = vec![U::default(); items.len()];
    widest(
        #[inline(always)]
        || mapped.iter_mut().zip(items).for_each(|(mapped, item)| *mapped = map(item)),
    );
    mapped
}

/// Gives `store` each item in turn, with the place that `locate` finds for it. Several are located before any is
/// stored, since in many virtual machines no read can start until every write before it knows its place.
#[inline(always)]
pub(crate) fn scatter<T: Copy, Place>(
    items: &[T],
    mut locate: impl FnMut(T) -> Place,
    mut store: impl FnMut(T, Place),
) {
    let (fours, rest) = items.as_chunks::<4>();
    for &[a, b, c, d] in fours {
        let places = (locate(a), locate(b), locate(c), locate(d));
        store(a, places.0);
        store(b, places.1);
        store(c, places.2);
        store(d, places.3);
    }
    rest.iter().for_each(|&item| store(item, locate(item)));
}

/// Calls `visit` with the marks of each 64 bytes.
#[inline(always)]
pub(crate) fn scan(blocks: &[[u8; 64]], delimiter: u8, visit: impl FnMut(Marks)) {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the features that `scan_avx2` is compiled for were just detected.
        return unsafe { scan_avx2(blocks, delimiter, visit) };
    }
    scan_portable(blocks, delimiter, visit);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn scan_avx2(blocks: &[[u8; 64]], delimiter: u8, mut visit: impl FnMut(Marks)) {
    use std::arch::x86_64::{_mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8, _mm256_set1_epi8};
    for block in blocks {
        // SAFETY: each load reads 32 of the block's 64 bytes, and needs no alignment.
        let (low, high) =
            unsafe { (_mm256_loadu_si256(block.as_ptr().cast()), _mm256_loadu_si256(block[32..].as_ptr().cast())) };
        let find = |byte: u8| {
            let half =
                |bytes| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))) as u32);
            half(low) | half(high) << 32
        };
        visit(Marks { delimiters: find(delimiter), newlines: find(b'\n'), returns: find(b'\r'), quotes: find(b'"') });
    }
}

/// The same, eight bytes at a time in ordinary registers.
fn scan_portable(blocks: &[[u8; 64]], delimiter: u8, mut visit: impl FnMut(Marks)) {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    for block in blocks {
        let find = |byte: u8| {
            block.as_chunks::<8>().0.iter().enumerate().fold(0, |found, (at, word)| {
                let other = u64::from_le_bytes(*word) ^ u64::from_le_bytes([byte; 8]);
                let equal = !(((other & LOW_BITS) + LOW_BITS) | other | LOW_BITS);
                found | ((equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * at)
            })
        };
        visit(Marks { delimiters: find(delimiter), newlines: find(b'\n'), returns: find(b'\r'), quotes: find(b'"') });
    }
}

/// Asks for an item to be brought into the cache. An index out of range does no harm.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of every x86-64 processor, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// How many rows ahead of a loop to prefetch. Each row makes one request, because the processor drops some requests
/// when many come at once.
pub(crate) const AHEAD: usize = 32;

/// For a loop over `indexes` that has reached `row`: prefetches the item that it will visit [`AHEAD`] rows later.
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(items: &[T], indexes: &[u32], row: usize) {
    prefetch(items, indexes.get(row + AHEAD).map_or(0, |&index| index as usize));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_scans_agree_with_a_byte_loop() {
        let blocks: Vec<[u8; 64]> =
            (0..512usize).map(|n| std::array::from_fn(|at| (n * 7 + at * (n / 3 + 1)) as u8)).collect();
        let expected: Vec<Marks> = blocks
            .iter()
            .map(|block| {
                let find = |byte| (0..64).map(|at| u64::from(block[at] == byte) << at).sum();
                Marks { delimiters: find(b';'), newlines: find(b'\n'), returns: find(b'\r'), quotes: find(b'"') }
            })
            .collect();
        let (mut widest, mut portable) = (Vec::new(), Vec::new());
        scan(&blocks, b';', |marks| widest.push(marks));
        scan_portable(&blocks, b';', |marks| portable.push(marks));
        assert_eq!(widest, expected);
        assert_eq!(portable, expected);
    }
}
