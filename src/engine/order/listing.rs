//! The entry in each row, with those who are tied in dictionary order. It never changes who is level with whom.
//!
//! The rows are cut into parts, and a part's ties are sorted when it is first looked at. So the top ten of a large
//! field cost little, and a whole table is sorted while the disk takes the rows above.

use super::dictionary::{self, FOR_ONE_THREAD};
use super::refine::Ordered;
use crate::base::parallel::{self, WORTHWHILE};
use crate::base::value::texts::Texts;
use crate::load::Field;
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

/// A part ends with the tie that takes it to this many rows.
const PART: usize = 4096;
/// A larger tie is sorted at once: whoever looked at its part would keep the other threads waiting.
const LARGEST_LATE_TIE: usize = 1 << 14;
// A thread that waited for the pool in the middle of a part could be given that very part to sort.
const _: () = assert!(LARGEST_LATE_TIE <= FOR_ONE_THREAD);

#[derive(Debug)]
pub(crate) struct Listing {
    field: Arc<Field>,
    /// By row, but for the order within the ties of the parts.
    entries: Vec<u32>,
    parts: Vec<Part>,
}

#[derive(Debug, Default)]
struct Part {
    rows: Range<usize>,
    /// Those that are still to be sorted, counted from the part's first row.
    ties: Vec<Range<usize>>,
    listed: OnceLock<Vec<u32>>,
}

impl Ordered {
    pub(super) fn listed_by_name(self, field: &Arc<Field>) -> Ordered<Listing> {
        let (large, small): (Vec<_>, _) = self.level().into_iter().partition(|tie| tie.len() > LARGEST_LATE_TIE);
        let Self { mut entries, splits } = self;
        sort_now(&mut entries, &large, field);
        Ordered { entries: Listing::new(entries, small, field), splits }
    }

    /// For rows whose ties are in their final order.
    pub(super) fn listed_as_they_are(self, field: &Arc<Field>) -> Ordered<Listing> {
        Ordered { entries: Listing::new(self.entries, Vec::new(), field), splits: self.splits }
    }
}

fn sort_now(entries: &mut [u32], ties: &[Range<usize>], field: &Field) {
    let (size, mut rest) = (entries.len(), entries);
    let ties = ties.iter().filter_map(|tie| {
        rest.split_off_mut(..tie.start - (size - rest.len()))?;
        rest.split_off_mut(..tie.len())
    });
    parallel::each(ties, |tie| dictionary::sort_tie(tie, field));
}

impl Listing {
    fn new(entries: Vec<u32>, ties: Vec<Range<usize>>, field: &Arc<Field>) -> Self {
        let (mut parts, mut ties, mut start) = (Vec::new(), ties.into_iter().peekable(), 0);
        while start < entries.len() {
            let mut part = Part { rows: start..entries.len().min(start + PART), ..Part::default() };
            while let Some(tie) = ties.next_if(|tie| tie.start < part.rows.end) {
                part.rows.end = part.rows.end.max(tie.end);
                part.ties.push(tie.start - start..tie.end - start);
            }
            start = part.rows.end;
            parts.push(part);
        }
        Self { field: field.clone(), entries, parts }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    fn sorted(&self, part: &Part) -> (Vec<u32>, Texts) {
        let mut entries = self.entries[part.rows.clone()].to_vec();
        let names = dictionary::sort_ties(&mut entries, &part.ties, &self.field);
        (entries, names)
    }

    fn of_part<'a>(&'a self, part: &'a Part) -> &'a [u32] {
        if part.ties.is_empty() {
            return &self.entries[part.rows.clone()];
        }
        part.listed.get_or_init(|| self.sorted(part).0)
    }

    /// Each part that has some of these rows, and which.
    fn parts_of(&self, rows: Range<usize>) -> impl Iterator<Item = (&Part, Range<usize>)> + Clone {
        let parts = &self.parts[self.parts.partition_point(|part| part.rows.end <= rows.start)..];
        let shares = parts.iter().map(move |part| (part, rows.start.max(part.rows.start)..rows.end.min(part.rows.end)));
        shares.take_while(|(_, share)| !share.is_empty())
    }

    /// Cuts some rows into runs that threads can look at without waiting for each other.
    pub(crate) fn runs_of(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.parts_of(rows).map(|(_, share)| share)
    }

    /// The entries of some rows. Many are sorted on every core.
    pub(crate) fn of(&self, rows: Range<usize>) -> Vec<u32> {
        let (count, parts) = (rows.len(), self.parts_of(rows));
        let listed = |(part, share): (_, Range<usize>)| {
            let (entries, start) = (self.of_part(part), part.rows.start);
            &entries[share.start - start..share.end - start]
        };
        if count < WORTHWHILE { parts.map(listed).collect() } else { parallel::each(parts, listed) }.concat()
    }

    pub(crate) fn all(&self) -> Vec<u32> {
        self.of(0..self.len())
    }

    /// The names in some rows. Fetching them costs as much as sorting them, so those fetched to sort a part are used.
    pub(crate) fn names(&self, rows: Range<usize>) -> Texts {
        match self.parts_of(rows.clone()).next() {
            Some((part, _)) if part.rows == rows && !part.ties.is_empty() && part.listed.get().is_none() => {
                let (entries, names) = self.sorted(part);
                part.listed.get_or_init(|| entries);
                names
            }
            _ => self.field.gather(&self.of(rows)),
        }
    }
}

impl Index<usize> for Listing {
    type Output = u32;

    fn index(&self, row: usize) -> &u32 {
        let part = &self.parts[self.parts.partition_point(|part| part.rows.end <= row)];
        &self.of_part(part)[row - part.rows.start]
    }
}
