//! Gives each distinct name a number, whatever its spelling.
//!
//! Names are tidied and hashed a column at a time on any thread ([`Spellings`]), then numbered in file order
//! ([`Names`]). All the spellings of one name hash alike, so no folded copy needs to be stored.

use super::{NOBODY, name};
use crate::error::{Error, Result};
use crate::limits;
use crate::simd::prefetch;
use std::hash::BuildHasher;
use std::sync::LazyLock;

const ONES: u64 = 0x0101_0101_0101_0101;
/// Differs from run to run, so that no file can be built to collide. No output depends on it.
static SEED: LazyLock<u64> = LazyLock::new(|| foldhash::fast::RandomState::default().hash_one(0u8));

#[inline(always)]
fn mix(state: u64, word: u64) -> u64 {
    // The OR makes ASCII capitals hash as small letters.
    let wide = u128::from(state ^ (word | (0x20 * ONES))) * 0x9e37_79b9_7f4a_7c15;
    wide as u64 ^ (wide >> 64) as u64
}

#[inline(always)]
fn finish(state: u64) -> u32 {
    (state.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

fn pack(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

fn hash(seed: u64, key: &[u8]) -> u32 {
    let (words, rest) = key.as_chunks::<8>();
    let state = words.iter().fold(seed, |state, word| mix(state, u64::from_le_bytes(*word)));
    finish(if rest.is_empty() { state } else { mix(state, pack(rest)) })
}

/// Whether the first `length` bytes, from 1 to 8, are all visible ASCII. Returns them alone.
#[inline(always)]
fn visible_ascii(word: u64, length: usize) -> Option<u64> {
    let mask = u64::MAX >> (64 - 8 * length);
    let word = word & mask;
    ((!word.wrapping_add(0x5f * ONES) | word.wrapping_add(ONES) | word) & (0x80 * ONES) & mask == 0).then_some(word)
}

#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    /// Up to eight bytes themselves, or where longer text starts.
    word: u64,
    hash: u32,
    length: u32,
}

/// A column of tidy, hashed names.
#[derive(Debug)]
pub(crate) struct Spellings {
    items: Vec<Spelling>,
    long: Vec<u8>,
    key: Vec<u8>,
    seed: u64,
}

impl Default for Spellings {
    fn default() -> Self {
        Self { items: Vec::new(), long: Vec::new(), key: Vec::new(), seed: *SEED }
    }
}

impl Spellings {
    /// Adds the cells at `spans` of `text`.
    #[inline(always)]
    pub(crate) fn extend(&mut self, text: &str, spans: impl ExactSizeIterator<Item = (usize, usize)>) {
        let mut items = std::mem::take(&mut self.items);
        let seed = self.seed;
        items.extend(spans.map(|(start, end)| {
            let length = end - start;
            if let (1..=8, Some(word)) = (length, text.as_bytes()[start..].first_chunk())
                && word[0] != b'\''
                && let Some(word) = visible_ascii(u64::from_le_bytes(*word), length)
            {
                return Spelling { word, hash: finish(mix(seed, word)), length: length as u32 };
            }
            self.spell(&text[start..end])
        }));
        self.items = items;
    }

    pub(crate) fn push(&mut self, text: &str) {
        let spelling = self.spell(text);
        self.items.push(spelling);
    }

    #[inline(never)]
    fn spell(&mut self, text: &str) -> Spelling {
        let text = name::clean(text);
        let hash = if text.is_ascii() {
            hash(self.seed, text.as_bytes())
        } else {
            name::fold(&text, &mut self.key);
            hash(self.seed, &self.key)
        };
        let mut word = self.long.len() as u64;
        match text.as_bytes() {
            short if short.len() <= 8 => word = pack(short),
            long => self.long.extend_from_slice(long),
        }
        Spelling { word, hash, length: text.len() as u32 }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.items.truncate(rows);
    }

    pub(crate) fn first_empty(&self) -> Option<usize> {
        self.items.iter().position(|item| item.length == 0)
    }

    fn with_bytes<T>(&self, item: Spelling, use_bytes: impl FnOnce(&[u8]) -> T) -> T {
        match item.length as usize {
            length @ ..=8 => use_bytes(&item.word.to_le_bytes()[..length]),
            length => use_bytes(&self.long[item.word as usize..][..length]),
        }
    }

    pub(crate) fn text(&self, row: usize) -> String {
        self.with_bytes(self.items[row], |bytes| String::from_utf8_lossy(bytes).into_owned())
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The name itself if it is short, which saves a visit to the text; otherwise 0.
    word: u64,
    hash: u32,
    id: u32,
}

const FREE: Slot = Slot { word: 0, hash: 0, id: NOBODY };

/// Distinct names, numbered from 0 in the order first met. Each keeps its first spelling.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    text: Vec<u8>,
    /// Name `n` is the text from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<u32>,
    slots: Vec<Slot>,
    /// Letter case tells names apart.
    exact: bool,
    /// The first few names met in another spelling, with that spelling.
    variants: Vec<(u32, String)>,
}

impl Names {
    pub(crate) fn new(exact: bool) -> Self {
        Self { text: Vec::new(), bounds: vec![0], slots: vec![FREE; 16], exact, variants: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub(crate) fn bytes(&self, id: u32) -> &[u8] {
        &self.text[self.bounds[id as usize] as usize..self.bounds[id as usize + 1] as usize]
    }

    /// The name, or nothing for [`NOBODY`].
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &str {
        if id == NOBODY { "" } else { std::str::from_utf8(self.bytes(id)).unwrap_or_default() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    /// Brings names that are about to be read into the cache.
    pub(crate) fn prefetch(&self, ids: impl Iterator<Item = u32> + Clone) {
        ids.clone().for_each(|id| prefetch(&self.bounds, id as usize));
        ids.filter_map(|id| self.bounds.get(id as usize)).for_each(|&start| prefetch(&self.text, start as usize));
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variants.iter().map(|(id, other)| (self.get(*id), other.as_str()))
    }

    /// Frees the table. Names can still be read, and found slowly.
    pub(crate) fn close(&mut self) {
        self.slots = Vec::new();
    }

    /// By the top bits, so that growing the table keeps the slots in order.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// Replaces `ids` with the number of each name, [`NOBODY`] for an empty one.
    pub(crate) fn number(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        const AHEAD: usize = 16;
        self.make_room(column.len(), column.long.len())?;
        ids.clear();
        let beyond_cache = self.slots.len() > 1 << 14;
        ids.extend(column.items.iter().enumerate().map(|(row, &item)| {
            if beyond_cache && let Some(next) = column.items.get(row + AHEAD) {
                prefetch(&self.slots, self.home(next.hash));
            }
            let slot = self.slots[self.home(item.hash)];
            if slot.word == item.word && item.length <= 8 && item.length > 0 {
                slot.id
            } else {
                self.find_or_add(column, item)
            }
        }));
        Ok(())
    }

    /// Numbers every name as new: namesakes stay apart, and cannot be found by name.
    pub(crate) fn number_apart(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        self.check_limits(column.len(), column.long.len())?;
        ids.clear();
        ids.extend(column.items.iter().map(|&item| self.append(column, item)));
        Ok(())
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<u32> {
        let mut column = Spellings::default();
        let item = column.spell(text);
        self.make_room(1, text.len())?;
        Ok(self.find_or_add(&column, item))
    }

    pub(crate) fn find(&self, text: &str) -> Option<u32> {
        let mut column = Spellings::default();
        let item = column.spell(text);
        if self.slots.is_empty() {
            return column.with_bytes(item, |bytes| (0..self.len() as u32).find(|&id| self.spelt(id, bytes).is_some()));
        }
        self.probe(&column, item).ok().map(|(id, _)| id)
    }

    /// If the bytes spell this name: whether they spell it as it was first spelt.
    fn spelt(&self, id: u32, bytes: &[u8]) -> Option<bool> {
        let kept = self.bytes(id);
        if kept == bytes {
            return Some(true);
        }
        let same = if kept.is_ascii() && bytes.is_ascii() {
            kept.eq_ignore_ascii_case(bytes)
        } else {
            name::key(self.get(id)) == name::key(&String::from_utf8_lossy(bytes))
        };
        (same && !self.exact).then_some(false)
    }

    /// The name's number and whether it is spelt alike, or else the free slot for it.
    #[inline(always)]
    fn probe(&self, column: &Spellings, item: Spelling) -> Result<(u32, bool), usize> {
        let mut at = self.home(item.hash);
        loop {
            let slot = self.slots[at];
            if slot.id == NOBODY {
                return Err(at);
            }
            if slot.hash == item.hash {
                if item.length <= 8 && slot.word == item.word {
                    return Ok((slot.id, true));
                }
                if let Some(alike) = column.with_bytes(item, |bytes| self.spelt(slot.id, bytes)) {
                    return Ok((slot.id, alike));
                }
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(never)]
    fn find_or_add(&mut self, column: &Spellings, item: Spelling) -> u32 {
        if item.length == 0 {
            return NOBODY;
        }
        match self.probe(column, item) {
            Ok((id, alike)) => {
                if !alike && self.variants.len() < 20 && self.variants.iter().all(|(known, _)| *known != id) {
                    self.variants
                        .push((id, column.with_bytes(item, |bytes| String::from_utf8_lossy(bytes).into_owned())));
                }
                id
            }
            Err(free) => {
                let id = self.append(column, item);
                self.slots[free] = Slot { word: if item.length <= 8 { item.word } else { 0 }, hash: item.hash, id };
                id
            }
        }
    }

    fn append(&mut self, column: &Spellings, item: Spelling) -> u32 {
        column.with_bytes(item, |bytes| self.text.extend_from_slice(bytes));
        self.bounds.push(self.text.len() as u32);
        self.len() as u32 - 1
    }

    fn check_limits(&self, names: usize, long_bytes: usize) -> Result<()> {
        if self.len() > limits::COMPETITORS || self.text.len() + 8 * names + long_bytes > limits::NAME_BYTES {
            return Err(Error::limit(format!(
                "more than the limit of {} names, or of 4 GB of names",
                limits::COMPETITORS
            )));
        }
        Ok(())
    }

    fn make_room(&mut self, names: usize, long_bytes: usize) -> Result<()> {
        self.check_limits(names, long_bytes)?;
        let needed = self.len() + names;
        if needed * 8 > self.slots.len() * 5 {
            let old = std::mem::replace(&mut self.slots, vec![FREE; (needed * 2).next_power_of_two()]);
            for slot in old.into_iter().filter(|slot| slot.id != NOBODY) {
                let mut at = self.home(slot.hash);
                while self.slots[at].id != NOBODY {
                    at = (at + 1) & (self.slots.len() - 1);
                }
                self.slots[at] = slot;
            }
        }
        Ok(())
    }
}
