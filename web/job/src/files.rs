//! The session's files, read from memory with reports of progress.

use crate::Source;
use standings::Input;
use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Progress is reported once for so many bytes.
const REPORT_BYTES: usize = 1 << 19;

#[derive(Default)]
pub(crate) struct Files(pub(crate) HashMap<String, Arc<Vec<u8>>>);

/// How much of a run's results has been read.
pub(crate) struct Progress {
    read: AtomicUsize,
    total: usize,
    report: fn(f64),
}

struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

struct Reader {
    /// None if there is no such file.
    bytes: Option<Cursor<Shared>>,
    progress: Option<Arc<Progress>>,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.as_mut().ok_or(io::ErrorKind::NotFound)?.read(buffer)?;
        if let Some(Progress { read, total, report }) = self.progress.as_deref().filter(|_| count > 0) {
            let before = read.fetch_add(count, Ordering::Relaxed);
            let after = before + count;
            if after / REPORT_BYTES > before / REPORT_BYTES || after == *total {
                report(after as f64 / *total as f64);
            }
        }
        Ok(count)
    }
}

impl Files {
    pub(crate) fn size(&self, sources: &[Source]) -> usize {
        sources
            .iter()
            .filter_map(|source| self.0.get(&source.name))
            .fold(0, |sum, bytes| sum.saturating_add(bytes.len()))
    }

    pub(crate) fn progress(&self, sources: &[Source], report: fn(f64)) -> Arc<Progress> {
        Arc::new(Progress { read: AtomicUsize::new(0), total: self.size(sources), report })
    }

    pub(crate) fn input(&self, source: &Source, progress: Option<&Arc<Progress>>) -> Input {
        let bytes = self.0.get(&source.name).map(|bytes| Cursor::new(Shared(Arc::clone(bytes))));
        let input = Input::reader(&source.name, Reader { bytes, progress: progress.cloned() });
        match &source.sheet {
            Some(sheet) => input.sheet(sheet),
            None => input,
        }
    }
}
