//! Lists those who are tied in dictionary order. It never changes who is level with whom.

use super::refine::{Rows, Split};
use crate::parallel::WORTHWHILE;
use crate::simd::prefetch;
use crate::tally::Field;
use crate::value::collate;
use rayon::prelude::*;

/// Stands for the prefix of a name that only ICU can place.
const UNKNOWN: u64 = u64::MAX;

pub(super) fn by_name(rows: &mut Rows, field: &Field) {
    let (mut rest, mut ties) = (&mut rows.entries[..], Vec::new());
    for run in rows.splits.chunk_by(|_, next| *next == Split::TIED) {
        ties.extend(rest.split_off_mut(..run.len()).filter(|tie| tie.len() > 1));
    }
    let prefix = |entry: u32| collate::cheap_prefix(field.names.bytes(field.person(entry))).unwrap_or(UNKNOWN);
    let tied: usize = ties.iter().map(|tie| tie.len()).sum();
    if tied < 4 * WORTHWHILE {
        return ties.into_iter().for_each(|tie| sort(tie, field, |_, entry| prefix(entry)));
    }
    // Names are read far faster in the order in which they are stored.
    let prefixes: Vec<u64> = (0..field.len() as u32).into_par_iter().with_min_len(4096).map(prefix).collect();
    ties.into_par_iter().for_each(|tie| {
        sort(tie, field, |ahead, entry| {
            prefetch(&prefixes, ahead as usize);
            prefixes[entry as usize]
        });
    });
}

fn sort_large<T: Send>(items: &mut [T], compare: impl Fn(&T, &T) -> std::cmp::Ordering + Sync) {
    if items.len() > 4 * WORTHWHILE { items.par_sort_unstable_by(compare) } else { items.sort_unstable_by(compare) }
}

/// `prefix` is given an entry that will soon be asked about, and the entry.
fn sort(tie: &mut [u32], field: &Field, prefix: impl Fn(u32, u32) -> u64) {
    let mut keyed: Vec<(u64, u32)> =
        (0..tie.len()).map(|at| (prefix(tie.get(at + 16).copied().unwrap_or(0), tie[at]), tie[at])).collect();
    if keyed.iter().any(|(prefix, _)| *prefix == UNKNOWN) {
        return sort_by_keys(tie, field, |entry, key| collate::full_key(field.name(entry), key));
    }
    sort_large(&mut keyed, |a, b| a.0.cmp(&b.0));
    tie.iter_mut().zip(&keyed).for_each(|(entry, (_, sorted))| *entry = *sorted);
    let mut rest = tie;
    for run in keyed.chunk_by(|a, b| a.0 == b.0) {
        if let Some(alike) = rest.split_off_mut(..run.len()).filter(|alike| alike.len() > 1) {
            sort_by_keys(alike, field, |entry, key| {
                collate::cheap_key(field.names.bytes(field.person(entry)), |weight| key.push(weight));
            });
        }
    }
}

fn sort_by_keys(entries: &mut [u32], field: &Field, write_key: impl Fn(u32, &mut Vec<u8>)) {
    let (mut keys, mut keyed) = (Vec::new(), Vec::with_capacity(entries.len()));
    for chunk in entries.chunks(64) {
        field.names.prefetch(chunk.iter().map(|&entry| field.person(entry)));
        for &entry in chunk {
            let start = keys.len();
            write_key(entry, &mut keys);
            keyed.push((start..keys.len(), entry));
        }
    }
    sort_large(&mut keyed, |(key_a, a), (key_b, b)| {
        keys[key_a.clone()]
            .cmp(&keys[key_b.clone()])
            .then_with(|| collate::compare(field.name(*a), field.name(*b)))
            .then(a.cmp(b))
    });
    entries.iter_mut().zip(keyed).for_each(|(entry, (_, sorted))| *entry = sorted);
}
