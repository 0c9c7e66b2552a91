//! Waiting until a followed file may have changed.
//!
//! The system's notifications are quick, but a network drive sends none, and they stay with a folder that is moved
//! away. So the files are looked at now and then as well.

use crate::output::folder_of;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

/// A save is several writes. It is taken to be over after this much quiet, or this long at most.
const QUIET: Duration = Duration::from_millis(80);
const LONGEST_SAVE: Duration = Duration::from_millis(500);
/// How often the files' sizes and times are looked at.
const GLANCE: Duration = Duration::from_millis(250);

/// What can be told of a file without reading it.
#[derive(Clone, PartialEq)]
pub(super) struct Stamp {
    real_path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` unless there is a regular file at the path.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Some(Self { real_path, bytes: file.len(), modified: file.modified().ok() })
    }
}

pub(super) struct Changes {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    /// `None` if the system has no notifications to give.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The paths as given, by each name that events may have for them.
    names: BTreeMap<PathBuf, PathBuf>,
    being_written: BTreeSet<PathBuf>,
}

impl Changes {
    pub(super) fn new(paths: &[PathBuf]) -> Self {
        let (sender, events) = mpsc::channel();
        let mut changes = Self {
            stamps: paths.iter().map(|path| (path.clone(), Stamp::of(path))).collect(),
            watcher: None,
            sender,
            events,
            names: BTreeMap::new(),
            being_written: BTreeSet::new(),
        };
        changes.watch_afresh();
        changes
    }

    /// Whether a program has written to the file and not yet closed it. Only Linux tells.
    pub(super) fn is_being_written(&self, path: &Path) -> bool {
        self.being_written.contains(path)
    }

    /// Waits a moment, or until a save is over. Returns whether a file may have changed.
    pub(super) fn wait(&mut self) -> bool {
        if self.is_notified_within(GLANCE) {
            let start = Instant::now();
            while start.elapsed() < LONGEST_SAVE && self.is_notified_within(QUIET) {}
            self.restamp();
            return true;
        }
        if !self.restamp() {
            return false;
        }
        // A change that came with no notification may mean that the paths lead to other folders now.
        if !self.is_notified_within(QUIET) {
            self.watch_afresh();
        }
        true
    }

    /// Returns whether any stamp has changed.
    fn restamp(&mut self) -> bool {
        let mut changed = false;
        for (path, stamp) in &mut self.stamps {
            let now = Stamp::of(path);
            changed |= now != *stamp;
            *stamp = now;
        }
        changed
    }

    /// Editors save by renaming, so it is folders that are watched: a link's, and that of the file it leads to.
    fn watch_afresh(&mut self) {
        self.names.clear();
        self.being_written.clear();
        for path in self.stamps.keys() {
            if let (Ok(folder), Some(name)) = (folder_of(path).canonicalize(), path.file_name()) {
                self.names.insert(folder.join(name), path.clone());
            }
            if let Ok(real_path) = path.canonicalize() {
                self.names.insert(real_path, path.clone());
            }
        }
        self.watcher = notify::recommended_watcher(self.sender.clone()).ok();
        let Some(watcher) = &mut self.watcher else { return };
        for folder in self.names.keys().map(|name| folder_of(name)).collect::<BTreeSet<_>>() {
            // A folder that cannot be watched is still looked at.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    fn is_notified_within(&mut self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.events.recv_timeout(left) {
                Ok(Ok(event)) if !self.take_note(&event) => {}
                Ok(_) => return true,
                Err(_) => break,
            }
        }
        false
    }

    /// Returns whether the event may have changed a followed file.
    fn take_note(&mut self, event: &Event) -> bool {
        let paths: Vec<PathBuf> = event.paths.iter().filter_map(|name| self.names.get(name)).cloned().collect();
        match event.kind {
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                self.being_written.extend(paths.iter().cloned());
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(_))
            | EventKind::Remove(_) => self.being_written.retain(|path| !paths.contains(path)),
            EventKind::Access(_) => return false,
            _ => {}
        }
        !paths.is_empty() || event.need_rescan()
    }
}
