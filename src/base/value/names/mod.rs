//! Gives each distinct name a number, whatever its spelling.

mod bibs;
mod index;
mod short_name_cache;

use super::spellings::{Spelling, Spellings};
use super::texts::{self, Texts};
use super::{NOBODY, leap, make_room, name};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::message::message;
use crate::base::simd::{AHEAD, prefetch, prefetch_ahead};
use bibs::Bibs;
use index::Index;
use short_name_cache::ShortNameCache;

/// Distinct names, numbered from 0 in the order first met. Each keeps its first spelling.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    text: String,
    /// Name `n` is the text from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<u32>,
    index: Index,
    /// Two short cuts past the index.
    bibs: Bibs,
    short_name_cache: ShortNameCache,
    /// Whether many of the last rows had names that were known, so that the next ones likely do.
    are_returning: bool,
    /// Letter case tells names apart.
    exact: bool,
    /// The first few names met in another spelling, with that spelling.
    variants: Vec<(u32, String)>,
}

/// A hash's slot in a table. By the top bits, so that growing the table keeps the slots in order.
#[inline(always)]
fn home(slots: usize, hash: u32) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

impl Names {
    pub(crate) fn new(exact: bool) -> Self {
        let (index, bibs, short_name_cache) = Default::default();
        let (text, variants) = Default::default();
        Self { text, bounds: vec![0], index, bibs, short_name_cache, are_returning: false, exact, variants }
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    fn span(&self, id: u32) -> texts::Span {
        match self.bounds.get(id as usize..) {
            Some(&[start, end, ..]) => [start, end],
            _ => [0, 0],
        }
    }

    /// The name, or nothing for [`NOBODY`].
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &str {
        let [start, end] = self.span(id);
        &self.text[start as usize..end as usize]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    /// Copies names that lie far apart, one after another. Two tight loops wait for memory far less than one long one.
    pub(crate) fn gather(&self, ids: &[u32]) -> Texts {
        let mut out = Texts { bytes: Vec::new(), spans: vec![[0, 0]; ids.len()] };
        for (at, (span, &id)) in out.spans.iter_mut().zip(ids).enumerate() {
            prefetch_ahead(&self.bounds, ids, at);
            *span = self.span(id);
        }
        let total = out.total();
        texts::size_for(&mut out.bytes, total);
        let (text, bytes, spans, mut first) = (self.text.as_bytes(), &mut out.bytes[..], &mut out.spans[..], 0);
        for at in 0..spans.len() {
            if let Some(&[start, end]) = spans.get(at + AHEAD) {
                [start, end.max(start + 15)].into_iter().for_each(|byte| prefetch(text, byte as usize));
            }
            let end = texts::copy(bytes, first, text, spans[at]);
            (spans[at], first) = ([first as u32, end as u32], end);
        }
        out.bytes.truncate(total);
        out
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variants.iter().map(|(id, other)| (self.get(*id), other.as_str()))
    }

    /// Frees the tables. Names can still be read, and found slowly.
    pub(crate) fn close(&mut self) {
        (self.index, self.bibs, self.short_name_cache) = Default::default();
    }

    /// Replaces `ids` with the number of each name, [`NOBODY`] for an empty one.
    pub(crate) fn number(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        const AT_ONCE: usize = 256;
        self.check_limits(column)?;
        ids.resize(column.len(), NOBODY);
        let mut newcomers = Vec::new();
        for (start, ids) in (0..).step_by(AT_ONCE).zip(ids.chunks_mut(AT_ONCE)) {
            let (hashes, known, rows) = (&column.hashes[start..], self.len(), ids.len());
            if !(self.bibs.number(column.bibs.get(start..).unwrap_or_default(), ids)
                && self.short_name_cache.number(&column.words[start..], hashes, ids))
            {
                continue;
            }
            self.index.make_room(known + ids.len());
            let mut strangers = if self.are_returning { self.number_long_names(column, start, ids) } else { 0 };
            for (row, id) in (start..).zip(ids).filter(|(_, id)| **id == NOBODY) {
                column.hashes.get(row + AHEAD).into_iter().for_each(|&hash| self.index.prefetch(hash));
                (*id, strangers) = (self.find_or_add(column, row, &mut newcomers), strangers + 1);
            }
            self.append(column, &mut newcomers);
            self.are_returning = 8 * (strangers - (self.len() - known)) > rows;
        }
        Ok(())
    }

    /// Numbers the rows from `start` on whose long name is known in that very spelling, and returns how many.
    ///
    /// A name takes three trips to memory: to the index, to its bounds and to its text. Each has a loop of its own, so
    /// that the trips of many rows overlap. Short names make the trips too, and are then in the cache for `recognise`.
    fn number_long_names(&self, column: &Spellings, start: usize, ids: &mut [u32]) -> usize {
        let (words, hashes) = (&column.words[start..], &column.hashes[start..]);
        let mut likely = Vec::with_capacity(ids.len());
        for row in (0..ids.len()).filter(|&row| ids[row] == NOBODY) {
            if let Some(&hash) = hashes.get(row + AHEAD) {
                self.index.prefetch(hash);
            }
            if let Some(id) = self.index.likeliest(hashes[row]) {
                prefetch(&self.bounds, id as usize);
                likely.push((row, id, [0, 0]));
            }
        }
        let text = self.text.as_bytes();
        for (_, id, span) in &mut likely {
            *span = self.span(*id);
            prefetch(text, span[0] as usize);
            prefetch(text, (span[1] as usize).saturating_sub(1));
        }
        let mut numbered = 0;
        for (row, id, span) in likely {
            let word = words[row];
            if Spelling::is_long(word) && texts::are_equal(text, span, column.long.as_bytes(), Spelling::span(word)) {
                ids[row] = id;
                numbered += 1;
            }
        }
        numbered
    }

    /// Numbers every name as new: namesakes stay apart, and cannot be found by name.
    pub(crate) fn number_apart(&mut self, column: &Spellings, ids: &mut Vec<u32>) -> Result<()> {
        self.check_limits(column)?;
        ids.clear();
        ids.extend((self.len() as u32..).take(column.len()));
        self.append(column, &mut (0..column.len()).map(|row| column.item(row)).collect());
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
        column.with_text(column.item(0), |text| match self.index.is_empty() {
            true => (0..self.len() as u32).find(|&id| self.spelt(id, text).is_some()),
            false => self.index.find(column.hashes[0], |id| self.spelt(id, text).map(|_| id)),
        })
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

    /// `newcomers` have their numbers, and are yet to be appended.
    #[inline(always)]
    fn find_or_add(&mut self, column: &Spellings, row: usize, newcomers: &mut Vec<Spelling>) -> u32 {
        let item = column.item(row);
        if item.word == 0 {
            return NOBODY;
        }
        if self.index.may_have(item.hash)
            && let Some(id) = self.recognise(column, row, newcomers)
        {
            return id;
        }
        let id = (self.len() + newcomers.len()) as u32;
        self.index.add(item.hash, id);
        newcomers.push(item);
        self.add_bib(column, row, id);
        id
    }

    #[inline(always)]
    fn add_bib(&mut self, column: &Spellings, row: usize, id: u32) -> bool {
        column.bibs.get(row).is_some_and(|&code| self.bibs.add(code, id, self.len()))
    }

    /// The number of a name that may be known.
    fn recognise(&mut self, column: &Spellings, row: usize, newcomers: &mut Vec<Spelling>) -> Option<u32> {
        if !newcomers.is_empty() {
            self.append(column, newcomers);
        }
        let item = column.item(row);
        column.with_text(item, |text| {
            let (id, alike) = self.index.find(item.hash, |id| Some((id, self.spelt(id, text)?)))?;
            if !alike && self.variants.len() < 20 && self.variants.iter().all(|(known, _)| *known != id) {
                self.variants.push((id, text.to_owned()));
            }
            if !self.add_bib(column, row, id) && item.is_short() {
                self.short_name_cache.add(item.word, item.hash, id);
            }
            Some(id)
        })
    }

    fn append(&mut self, column: &Spellings, newcomers: &mut Vec<Spelling>) {
        let (mut bytes, before, mut end) = (Vec::new(), self.text.len(), 0);
        texts::size_for(&mut bytes, newcomers.iter().map(|item| item.len()).sum());
        make_room(&mut self.bounds, newcomers.len());
        let room = &mut bytes[..];
        self.bounds.extend(newcomers.iter().map(|&item| {
            end = column.copy(item, room, end);
            (before + end) as u32
        }));
        bytes.truncate(end);
        newcomers.clear();
        if self.text.capacity() - before < bytes.len() {
            self.text.reserve(bytes.len() + leap(before));
        }
        // Whole spellings are always text.
        self.text.push_str(simdutf8::basic::from_utf8(&bytes).unwrap_or_default());
    }

    fn check_limits(&self, column: &Spellings) -> Result<()> {
        if self.len() > limits::COMPETITORS
            || self.text.len() + 8 * column.len() + column.long.len() > limits::NAME_BYTES
        {
            return Err(Error::limit(message!("too-many-names", most = limits::COMPETITORS)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;
    use proptest::prelude::*;

    fn column(cells: &[String]) -> Spellings {
        let word = |cell: &String| u64::from_le_bytes(*format!("{cell},1234567").as_bytes().first_chunk().unwrap());
        Spellings::of(cells.iter().map(|cell| Spellings::short(word(cell), cell.len())).collect(), |row| &cells[row])
    }

    proptest! {
        #![proptest_config(seeded(60))]
        #[test]
        fn names_are_numbered_as_a_list_of_their_keys_would(
            blocks in prop::collection::vec(
                prop::collection::vec("[019]{1,3}|[019]{4,9}| ?[01aAéÉ/:]{0,3}|[aA]{7,9}|a[ß]{7,8}é{0,9}", 0..700),
                1..4,
            ),
            exact in any::<bool>(),
        ) {
            let (mut names, mut ids, mut keys, mut firsts) = (Names::new(exact), Vec::new(), Vec::new(), Vec::new());
            for cells in &blocks {
                names.number(&column(cells), &mut ids).unwrap();
                for (cell, &id) in cells.iter().zip(&ids) {
                    let key = if exact { name::clean(cell).as_bytes().to_vec() } else { name::key(cell) };
                    if !key.is_empty() && !keys.contains(&key) {
                        keys.push(key.clone());
                        firsts.push(name::clean(cell));
                    }
                    prop_assert_eq!(id, keys.iter().position(|known| *known == key).map_or(NOBODY, |at| at as u32));
                }
            }
            prop_assert_eq!(names.iter().collect::<Vec<_>>(), firsts);
        }
    }
}
