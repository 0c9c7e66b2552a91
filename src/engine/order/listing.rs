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
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A part ends with the tie that takes it to this many rows.
const PART: usize = 4096;
/// A larger tie is sorted at once: whoever looked at its part would keep the other threads waiting.
const LARGEST_LATE_TIE: usize = 1 << 14;
// A thread that waited for the pool in the middle of a part could be given that very part to sort.
const _: () = assert!(LARGEST_LATE_TIE <= FOR_ONE_THREAD);

#[derive(Debug)]
pub(crate) struct Listing {
    field: Arc<Field>,
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    rows: Range<usize>,
    /// Those that are still to be sorted, counted from the part's first row.
    ties: Vec<Range<usize>>,
    /// The entries move from the one to the other.
    unsorted: Mutex<Vec<u32>>,
    sorted: OnceLock<Vec<u32>>,
}

impl Part {
    /// The entries by row. If they had to be sorted, `names` gets the name in each row.
    fn entries(&self, field: &Field, names: &mut Option<Texts>) -> &[u32] {
        self.sorted.get_or_init(|| {
            let mut entries = std::mem::take(&mut *self.unsorted.lock().unwrap_or_else(PoisonError::into_inner));
            *names = (!self.ties.is_empty()).then(|| dictionary::sort_ties(&mut entries, &self.ties, field));
            entries
        })
    }
}

impl Ordered {
    pub(super) fn listed_by_name(self, field: &Arc<Field>) -> Ordered<Listing> {
        let (large, small): (Vec<_>, _) = self.level().into_iter().partition(|tie| tie.len() > LARGEST_LATE_TIE);
        let Self { mut entries, splits } = self;
        sort_now(&mut entries, &large, field);
        Ordered { entries: Listing::new(&entries, small, field), splits }
    }

    /// For rows whose ties are in their final order.
    pub(super) fn listed_as_they_are(self, field: &Arc<Field>) -> Ordered<Listing> {
        Ordered { entries: Listing::new(&self.entries, Vec::new(), field), splits: self.splits }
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
    fn new(entries: &[u32], ties: Vec<Range<usize>>, field: &Arc<Field>) -> Self {
        let (mut cuts, mut waiting, mut start) = (Vec::new(), ties.into_iter().peekable(), 0);
        while start < entries.len() {
            let (mut end, mut ties) = (entries.len().min(start + PART), Vec::new());
            while let Some(tie) = waiting.next_if(|tie| tie.start < end) {
                end = end.max(tie.end);
                ties.push(tie.start - start..tie.end - start);
            }
            cuts.push((start..end, ties));
            start = end;
        }
        let part = |(rows, ties): (Range<usize>, _)| {
            let unsorted = Mutex::new(entries[rows.clone()].to_vec());
            Part { rows, ties, unsorted, sorted: OnceLock::new() }
        };
        let parts = match parallel::parts(entries.len()) {
            1 => cuts.into_iter().map(part).collect(),
            _ => parallel::each(cuts.into_iter(), part),
        };
        Self { field: field.clone(), parts }
    }

    pub(crate) fn len(&self) -> usize {
        self.parts.last().map_or(0, |part| part.rows.end)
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
    pub(crate) fn of<'a>(&'a self, rows: Range<usize>) -> Vec<u32> {
        let (count, parts) = (rows.len(), self.parts_of(rows));
        let listed = |(part, share): (&'a Part, Range<usize>)| {
            let (entries, start) = (part.entries(&self.field, &mut None), part.rows.start);
            &entries[share.start - start..share.end - start]
        };
        if count < WORTHWHILE { parts.map(listed).collect() } else { parallel::each(parts, listed) }.concat()
    }

    pub(crate) fn all(&self) -> Vec<u32> {
        self.of(0..self.len())
    }

    /// The names in some rows. Fetching them costs as much as sorting them, so those fetched to sort a part are used.
    pub(crate) fn names(&self, rows: Range<usize>) -> Texts {
        let mut names = None;
        if let Some((part, _)) = self.parts_of(rows.clone()).next().filter(|(part, _)| part.rows == rows) {
            part.entries(&self.field, &mut names);
        }
        names.unwrap_or_else(|| self.field.gather(&self.of(rows)))
    }
}

impl Index<usize> for Listing {
    type Output = u32;

    fn index(&self, row: usize) -> &u32 {
        let part = &self.parts[self.parts.partition_point(|part| part.rows.end <= row)];
        &part.entries(&self.field, &mut None)[row - part.rows.start]
    }
}
