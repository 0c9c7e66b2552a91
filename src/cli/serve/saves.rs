//! The followed files as they stand, and whether one looks cut off in mid-save.

use standings::Input;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A larger file is left on disk for the library to read.
const LARGEST: u64 = 256 << 20;

/// Files are read once, so that what is checked here is what is ranked.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Snapshot(BTreeMap<PathBuf, Option<Arc<[u8]>>>);

impl Snapshot {
    pub(super) fn take(paths: &[PathBuf]) -> Self {
        let read = |path: &PathBuf| {
            let mut bytes = Vec::new();
            let file = std::fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
            file.take(LARGEST)
                .read_to_end(&mut bytes)
                .ok()
                .filter(|&size| (size as u64) < LARGEST)
                .map(|_| bytes.into())
        };
        Self(paths.iter().map(|path| (path.clone(), read(path))).collect())
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self == other && self.0.values().all(Option::is_some)
    }

    pub(super) fn open(&self, path: &Path) -> Input {
        let held = self.0.get(path).cloned().flatten();
        held.map_or_else(|| Input::file(path), |bytes| Input::reader(path.display().to_string(), Cursor::new(bytes)))
    }

    /// A file that would still read, though only a part of it is there. `writing` are those that a program has open.
    pub(super) fn cut_off(&self, good: &Self, writing: &BTreeSet<PathBuf>) -> Option<&Path> {
        let is_cut = |(path, now): &(&PathBuf, &Option<Arc<[u8]>>)| {
            let (Some(now), Some(Some(before))) = (now, good.0.get(*path)) else { return false };
            let ends_a_line =
                |bytes: &[u8]| bytes.iter().rfind(|&&byte| byte != 0).is_some_and(|byte| matches!(byte, b'\n' | b'\r'));
            let mid_line = ends_a_line(before) && !ends_a_line(now);
            // A timing system may keep its file open all day, adding whole lines.
            let still_coming = writing.contains(*path) && (mid_line || now.len() < before.len());
            still_coming
                || mid_line
                    && before.strip_prefix(&now[..]).is_some_and(|rest| !matches!(rest.first(), Some(b'\n' | b'\r')))
        };
        self.0.iter().find(is_cut).map(|(path, _)| path.as_path())
    }
}
