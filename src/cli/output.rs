//! Writing files whole or not at all, and never over an input.

use crate::Outcome;
use crate::options::is_standard_stream;
use same_file::Handle;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use tempfile::NamedTempFile;

pub(crate) fn refuse_overwriting(outputs: &[PathBuf], inputs: &[PathBuf]) -> Outcome<()> {
    for (at, output) in outputs.iter().enumerate() {
        if outputs[..at].contains(output) {
            return Err(format!("{} is given to -o twice", output.display()).into());
        }
        // Only a regular file is replaced, and opening anything else could block.
        let Some(target) = output.is_file().then(|| Handle::from_path(output).ok()).flatten() else { continue };
        let handle = |input: &PathBuf| {
            if is_standard_stream(input) {
                Handle::stdin().ok()
            } else {
                input.is_file().then(|| Handle::from_path(input).ok()).flatten()
            }
        };
        if inputs.iter().filter_map(handle).any(|input| input == target) {
            return Err(format!(
                "{} is one of the inputs, and would be overwritten\n  help: give -o another name",
                output.display()
            )
            .into());
        }
    }
    Ok(())
}

/// Files that are written and not yet in place. Dropping them removes them.
#[derive(Default)]
pub(crate) struct Pending(Vec<(NamedTempFile, PathBuf)>);

fn failure(path: &Path, error: io::Error) -> crate::Failure {
    if error.kind() == io::ErrorKind::BrokenPipe {
        error.into()
    } else {
        format!("{} cannot be written: {error}", path.display()).into()
    }
}

impl Pending {
    pub(crate) fn write(&mut self, path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        if is_standard_stream(path) {
            let mut out = io::stdout().lock();
            return Ok(content(&mut out).and_then(|()| out.flush())?);
        }
        self.write_file(path, content).map_err(|error| failure(path, error))
    }

    fn write_file(&mut self, path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return content(&mut fs::OpenOptions::new().write(true).open(path)?);
        }
        // Through a link, it is the file linked to that is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any file is, since a temporary file's own mode would hide a page from the web server.
        let file = tempfile::Builder::new().prefix(".standings-").make_in(folder, |path| fs::File::create_new(path))?;
        old.into_iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
        write_and_sync(file.as_file(), content)?;
        self.0.push((file, target));
        Ok(())
    }

    pub(crate) fn put_in_place(self) -> Outcome<()> {
        self.0
            .into_iter()
            .try_for_each(|(file, path)| file.persist(&path).map(drop).map_err(|error| failure(&path, error.error)))
    }
}

/// A large file goes to the disk while the rest of it is still being made, so that the last sync has little to wait for.
fn write_and_sync(file: &fs::File, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (done, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let early = std::thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(Duration::from_millis(10)) == Err(mpsc::RecvTimeoutError::Timeout) {
                file.sync_data()?;
            }
            Ok::<(), io::Error>(())
        });
        let written = content(&mut &*file);
        drop(done);
        // A failed sync is reported only once, so an early one's error must not be lost.
        written.and(file.sync_data()).and(early.map_or(Ok(()), |early| early.join().unwrap_or(Ok(()))))
    })
}
