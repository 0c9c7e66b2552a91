//! Many short texts in one buffer, copied without a branch on their length, which cannot be predicted.

use std::ops::Range;

const STEP: usize = 16;

/// Appends part of `source`. It is quickest if a few more bytes follow that part.
#[inline(always)]
pub(crate) fn copy(out: &mut Vec<u8>, source: &[u8], part: Range<usize>) {
    let (end, mut from) = (out.len() + part.len(), part.start);
    loop {
        let Some(step) = source.get(from..).and_then(<[u8]>::first_chunk::<STEP>) else {
            return out.extend_from_slice(source.get(from..part.end).unwrap_or_default());
        };
        out.extend_from_slice(step);
        from += STEP;
        if from >= part.end {
            return out.truncate(end);
        }
    }
}

/// Where a text starts and ends.
pub(crate) type Span = [usize; 2];

#[derive(Debug, Default)]
pub(crate) struct Texts {
    pub(crate) bytes: Vec<u8>,
    pub(crate) spans: Vec<Span>,
}

impl Texts {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.spans.clear();
    }

    /// Replaces the texts with one written for each item. Returns whether `write` could write them all.
    #[inline(always)]
    pub(crate) fn fill<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>) -> bool,
    ) -> bool {
        self.clear();
        items.into_iter().all(|item| {
            let start = self.bytes.len();
            let written = write(item, &mut self.bytes);
            self.spans.push([start, self.bytes.len()]);
            written
        })
    }

    /// Lets the last text be copied as quickly as the others.
    pub(crate) fn pad(&mut self) {
        self.bytes.extend([0; STEP]);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.spans.iter().map(|&[start, end]| &self.bytes[start..end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_copied_exactly() {
        let source: Vec<u8> = (1..=70).collect();
        for start in 0..=source.len() {
            for end in start..=source.len() {
                let mut out = vec![0];
                copy(&mut out, &source, start..end);
                assert_eq!(out, [&[0], &source[start..end]].concat());
            }
        }
    }
}
