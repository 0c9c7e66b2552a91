//! Following the files, and ranking again once for each save.

use super::board::Board;
use super::saves::Snapshot;
use crate::args::Inputs;
use crate::options::is_standard_stream;
use crate::{Outcome, messages};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use standings::{View, Warning};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use tokio::sync::watch::{Receiver, channel};

/// A save is several writes. It is taken to be over after this much quiet, or this long at most.
const QUIET: Duration = Duration::from_millis(80);
const PATIENCE: Duration = Duration::from_millis(500);

struct Follower {
    inputs: Inputs,
    view: View,
    watcher: RecommendedWatcher,
    /// The paths as given, by each name that events may have for them.
    paths: BTreeMap<PathBuf, PathBuf>,
    writing: BTreeSet<PathBuf>,
    /// What the board shows, unless it is stale.
    good: Snapshot,
    warnings: Vec<Warning>,
}

/// Ranks once, and then again after every save, on a thread of its own.
pub(super) fn follow(inputs: Inputs, view: View) -> Outcome<Receiver<Board>> {
    if inputs.paths(&inputs.load_rules()?).iter().any(|path| is_standard_stream(path)) {
        return Err("serve follows files, so it cannot read standard input\n  help: give the FILE of results".into());
    }
    let (sender, events) = mpsc::channel();
    let watcher = notify::recommended_watcher(sender)?;
    let mut follower = Follower {
        inputs,
        view,
        watcher,
        paths: BTreeMap::new(),
        writing: BTreeSet::new(),
        good: Snapshot::default(),
        warnings: Vec::new(),
    };
    let (boards, receiver) = channel(follower.board()?.ok_or("there is nothing to serve")?);
    std::thread::Builder::new().spawn(move || {
        let mut last_error = None;
        while follower.wait_for_a_save(&events) {
            match follower.board() {
                Ok(Some(board)) => {
                    boards.send_replace(board);
                    messages::note(&"updated");
                    last_error = None;
                }
                Ok(None) if last_error.take().is_some() => {
                    boards.send_modify(|board| board.stale = false);
                    messages::note(&"the files are as they were");
                }
                Ok(None) => {}
                Err(error) => {
                    if last_error.replace(error.to_string()) != last_error {
                        messages::error(&format!(
                            "{error}\n  note: the page keeps the last good table, marked as stale"
                        ));
                    }
                    boards.send_if_modified(|board| !std::mem::replace(&mut board.stale, true));
                }
            }
        }
    })?;
    Ok(receiver)
}

impl Follower {
    /// Editors save by renaming, so it is the folder that is watched: the link's, and the file's if it is a link.
    fn watch(&mut self, path: &Path) -> Outcome<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let in_folder = folder.canonicalize().ok().zip(path.file_name()).map(|(folder, name)| folder.join(name));
        for name in in_folder.into_iter().chain(path.canonicalize()) {
            if let (None, Some(folder)) = (self.paths.insert(name.clone(), path.to_owned()), name.parent()) {
                self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    /// `None` if the files are as they were.
    fn board(&mut self) -> Outcome<Option<Board>> {
        let rules = self.inputs.load_rules()?;
        let paths = self.inputs.paths(&rules);
        paths.iter().try_for_each(|path| self.watch(path))?;
        let snapshot = Snapshot::take(&paths);
        if snapshot.is_same_as(&self.good) {
            return Ok(None);
        }
        if let Some(path) = snapshot.cut_off(&self.good, &self.writing) {
            return Err(format!(
                "{} looks half-written\n  help: if it is whole, save it again with a line break at its end",
                path.display()
            )
            .into());
        }
        let standings = self.inputs.competition(rules, &|path| snapshot.open(path))?.public().rank()?;
        let board = Board::new(&standings, &self.view)?;
        messages::warnings(standings.warnings().iter().filter(|warning| !self.warnings.contains(warning)));
        (self.good, self.warnings) = (snapshot, standings.warnings().to_vec());
        Ok(Some(board))
    }

    /// Whether an event may have changed a followed file.
    fn notice(&mut self, event: notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        let paths: Vec<&PathBuf> = event.paths.iter().filter_map(|path| self.paths.get(path)).collect();
        match event.kind {
            // Only Linux tells when a file is closed.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                self.writing.extend(paths.iter().copied().cloned())
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(_))
            | EventKind::Remove(_) => {
                self.writing.retain(|path| !paths.contains(&path));
            }
            EventKind::Access(_) => return false,
            _ => {}
        }
        !paths.is_empty() || event.need_rescan()
    }

    /// Returns false if there will be no more.
    fn wait_for_a_save(&mut self, events: &mpsc::Receiver<notify::Result<Event>>) -> bool {
        if !events.iter().any(|event| self.notice(event)) {
            return false;
        }
        let (first, mut last) = (Instant::now(), Instant::now());
        while let Some(Ok(event)) = (last + QUIET)
            .min(first + PATIENCE)
            .checked_duration_since(Instant::now())
            .map(|left| events.recv_timeout(left))
        {
            last = if self.notice(event) { Instant::now() } else { last };
        }
        true
    }
}
