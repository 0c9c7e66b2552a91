//! Where each result is written. Results that follow each other line by line share one record.

use crate::base::error::Location;
use crate::base::value::NOBODY;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) source: u32,
    pub(crate) line: u64,
    /// Which of its row's results it is.
    pub(crate) lane: u16,
}

impl Origin {
    /// For a result that is on no line.
    pub(crate) const NOWHERE: Self = Self { source: NOBODY, line: 0, lane: 0 };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    /// Each stretch's first result, and where that is.
    stretches: Vec<(u32, Origin)>,
    pub(crate) results: usize,
    pub(crate) files: Vec<File>,
}

/// What the steps need to know of a file of results.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) location: Location,
    /// Its rows name their events.
    pub(crate) names_events: bool,
    /// If it has a column for each event: the first of them, which stands for them all.
    pub(crate) first_column: u32,
    /// Its last line that has a result.
    last_line: u64,
    lines_before: u64,
}

impl Origins {
    /// Files are started in turn.
    pub(crate) fn start_file(&mut self, location: Location, names_events: bool) {
        let lines_before = self.files.last().map_or(0, |last| last.lines_before + last.last_line);
        self.files.push(File { location, names_events, first_column: NOBODY, last_line: 0, lines_before });
    }

    /// The next `count` results are on the lines from this one on.
    pub(crate) fn push(&mut self, origin: Origin, count: usize) {
        if self.stretches.last().is_none_or(|&(first, last)| {
            origin != Origin { line: last.line + (self.results - first as usize) as u64, ..last }
        }) {
            self.stretches.push((self.results as u32, origin));
        }
        self.results += count;
        if let Some(file) = self.files.get_mut(origin.source as usize) {
            file.last_line = file.last_line.max(origin.line + count as u64);
        }
    }

    pub(super) fn get(&self, result: usize) -> Option<Origin> {
        let before = self.stretches.partition_point(|&(first, _)| first as usize <= result);
        let &(first, origin) = self.stretches[..before].last().filter(|_| result < self.results)?;
        (origin.source != NOBODY).then_some(Origin { line: origin.line + (result - first as usize) as u64, ..origin })
    }

    /// Each run of results on lines that follow each other, with the origin of its first.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = (Range<usize>, Origin)> {
        let ends = self.stretches.iter().skip(1).map(|&(first, _)| first as usize).chain([self.results]);
        let all = self.stretches.iter().zip(ends).map(|(&(first, origin), end)| (first as usize..end, origin));
        all.filter(|(_, origin)| origin.source != NOBODY)
    }

    pub(crate) fn location(&self, origin: Origin) -> Location {
        self.files[origin.source as usize].location.line(origin.line)
    }

    /// The line, counted through all the files.
    pub(super) fn position(&self, origin: Origin) -> u64 {
        self.files[origin.source as usize].lines_before + origin.line
    }
}
