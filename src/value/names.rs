//! Gives each distinct name a number, whatever its spelling.

use super::spellings::{Spelling, Spellings};
use super::{NOBODY, name};
use crate::error::{Error, Result};
use crate::limits;
use crate::simd::prefetch;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The name itself if it is short, which saves a visit to the text.
    word: u64,
    hash: u32,
    id: u32,
}

/// No spelling has this word, since 0xff is not UTF-8.
const NO_WORD: u64 = u64::MAX;
const FREE: Slot = Slot { word: NO_WORD, hash: 0, id: NOBODY };

/// Distinct names, numbered from 0 in the order first met. Each keeps its first spelling.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    text: String,
    /// Name `n` is the text from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<u32>,
    slots: Vec<Slot>,
    /// Letter case tells names apart.
    exact: bool,
    /// The first few names met in another spelling, with that spelling.
    variants: Vec<(u32, String)>,
}

/// By the top bits, so that growing the table keeps the slots in order.
#[inline(always)]
fn home(slots: &[Slot], hash: u32) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

/// Numbers the short names that are within `probes` slots of their own, without a branch, and leaves the rest nobody.
/// Returns whether any is left.
#[inline(always)]
fn number_known(slots: &[Slot], words: &[u64], hashes: &[u32], ids: &mut [u32], probes: usize) -> bool {
    let found = |slot: &Slot, word: u64| std::hint::select_unpredictable(slot.word == word, slot.id, NOBODY);
    let mut highest = 0;
    for (row, ((&word, &hash), id)) in words.iter().zip(hashes).zip(ids).enumerate() {
        if probes > 1
            && let Some(&ahead) = hashes.get(row + 24)
        {
            prefetch(slots, home(slots, ahead));
        }
        let at = home(slots, hash);
        *id = slots
            .get(at..at + probes)
            .map_or(NOBODY, |slots| slots.iter().fold(NOBODY, |id, slot| id & found(slot, word)));
        highest = highest.max(*id);
    }
    highest == NOBODY
}

impl Names {
    pub(crate) fn new(exact: bool) -> Self {
        Self { text: String::new(), bounds: vec![0], slots: vec![FREE; 16], exact, variants: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The name, or nothing for [`NOBODY`].
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &str {
        match self.bounds.get(id as usize..) {
            Some(&[start, end, ..]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    /// Brings names that will be read soon into the cache: where the later one is, and the sooner one's text.
    #[inline(always)]
    pub(crate) fn prefetch(&self, sooner: u32, later: u32) {
        prefetch(&self.bounds, later as usize);
        if let Some(&[start, end, ..]) = self.bounds.get(sooner as usize..) {
            [start, end].into_iter().for_each(|at| prefetch(self.text.as_bytes(), at as usize));
        }
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variants.iter().map(|(id, other)| (self.get(*id), other.as_str()))
    }

    /// Frees the table. Names can still be read, and found slowly.
    pub(crate) fn close(&mut self) {
        self.slots = Vec::new();
    }

    /// Replaces `ids` with the number of each name, [`NOBODY`] for an empty one.
    pub(crate) fn number(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        const AT_ONCE: usize = 128;
        self.check_limits(column)?;
        ids.resize(column.len(), NOBODY);
        for (start, ids) in (0..).step_by(AT_ONCE).zip(ids.chunks_mut(AT_ONCE)) {
            self.make_room(ids.len());
            let (slots, words, hashes) = (&self.slots[..], &column.words[start..], &column.hashes[start..]);
            let left = if slots.len() > 32 * self.len() {
                number_known(slots, words, hashes, ids, 1)
            } else {
                number_known(slots, words, hashes, ids, 2)
            };
            if left {
                (start..)
                    .zip(ids)
                    .filter(|(_, id)| **id == NOBODY)
                    .for_each(|(row, id)| *id = self.find_or_add(column, column.item(row)));
            }
        }
        Ok(())
    }

    /// Numbers every name as new: namesakes stay apart, and cannot be found by name.
    pub(crate) fn number_apart(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        self.check_limits(column)?;
        ids.clear();
        ids.extend((0..column.len()).map(|row| self.append(column, column.item(row))));
        Ok(())
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<u32> {
        let (mut column, mut ids) = (Spellings::default(), Vec::new());
        column.push(text);
        self.number(&column, &mut ids).map(|()| ids[0])
    }

    pub(crate) fn find(&self, text: &str) -> Option<u32> {
        let mut column = Spellings::default();
        column.push(text);
        if self.slots.is_empty() {
            return column
                .with_text(column.item(0), |text| (0..self.len() as u32).find(|&id| self.spelt(id, text).is_some()));
        }
        self.probe(&column, column.item(0)).ok().map(|(id, _)| id)
    }

    /// If the text spells this name: whether it spells it as it was first spelt.
    fn spelt(&self, id: u32, text: &str) -> Option<bool> {
        let kept = self.get(id);
        if kept == text {
            return Some(true);
        }
        let same = if kept.is_ascii() && text.is_ascii() {
            kept.eq_ignore_ascii_case(text)
        } else {
            name::key(kept) == name::key(text)
        };
        (same && !self.exact).then_some(false)
    }

    /// The name's number and whether it is spelt alike, or else the free slot for it.
    #[inline(always)]
    fn probe(&self, column: &Spellings, item: Spelling) -> Result<(u32, bool), usize> {
        let mut at = home(&self.slots, item.hash);
        loop {
            let slot = self.slots[at];
            if slot.id == NOBODY {
                return Err(at);
            }
            if slot.word == item.word {
                return Ok((slot.id, true));
            }
            if slot.hash == item.hash
                && let Some(alike) = column.with_text(item, |text| self.spelt(slot.id, text))
            {
                return Ok((slot.id, alike));
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, column: &Spellings, item: Spelling) -> u32 {
        if item.word == 0 {
            return NOBODY;
        }
        match self.probe(column, item) {
            Ok((id, alike)) => {
                if !alike && self.variants.len() < 20 && self.variants.iter().all(|(known, _)| *known != id) {
                    self.variants.push((id, column.with_text(item, str::to_owned)));
                }
                id
            }
            Err(free) => {
                let id = self.append(column, item);
                self.slots[free] =
                    Slot { word: if item.is_short() { item.word } else { NO_WORD }, hash: item.hash, id };
                id
            }
        }
    }

    #[inline(always)]
    fn append(&mut self, column: &Spellings, item: Spelling) -> u32 {
        column.with_text(item, |text| self.text.push_str(text));
        self.bounds.push(self.text.len() as u32);
        self.len() as u32 - 1
    }

    fn check_limits(&self, column: &Spellings) -> Result<()> {
        if self.len() > limits::COMPETITORS
            || self.text.len() + 8 * column.len() + column.long.len() > limits::NAME_BYTES
        {
            return Err(Error::limit(format!(
                "more than the limit of {} names, or of 4 GB of names",
                limits::COMPETITORS
            )));
        }
        Ok(())
    }

    fn make_room(&mut self, names: usize) {
        let needed = self.len() + names;
        // A small table is kept sparse, which costs nothing and leaves nearly every name in its own slot.
        let wanted = if needed < 1024 { needed * 32 } else { needed * 8 / 5 };
        if wanted > self.slots.len() {
            // Everyone waits while it grows, so it grows fourfold until that would waste much memory.
            let size = wanted.next_power_of_two();
            let size = if size < 1 << 22 && size.ilog2() % 2 == 1 { 2 * size } else { size };
            let old = std::mem::replace(&mut self.slots, vec![FREE; size]);
            for slot in old.into_iter().filter(|slot| slot.id != NOBODY) {
                let mut at = home(&self.slots, slot.hash);
                while self.slots[at].id != NOBODY {
                    at = (at + 1) & (self.slots.len() - 1);
                }
                self.slots[at] = slot;
            }
        }
    }
}
