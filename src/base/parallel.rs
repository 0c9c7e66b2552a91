//! Work on every core, with the results taken in order, so that nothing depends on the number of threads.

use rayon::prelude::*;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Below this many rows, starting threads costs more than it saves.
pub(crate) const WORTHWHILE: usize = 20_000;

/// Extra room in the queue of results. It keeps the other threads busy while the one that takes them waits for memory.
const SPARE_RESULTS: usize = 12;

/// The number of threads to use. `RAYON_NUM_THREADS` sets it here as it does for sorting.
pub(crate) fn threads() -> usize {
    let chosen = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse::<NonZero<usize>>().ok());
    chosen.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

/// How many parts to cut so many rows into, for a quick pass over each.
pub(crate) fn parts(rows: usize) -> usize {
    if rows < 4 * WORTHWHILE { 1 } else { rayon::current_num_threads() }
}

/// Runs `work` on all the parts at once. A single part starts no thread.
pub(crate) fn each<Part: Send, Done: Send>(
    parts: impl Iterator<Item = Part>,
    work: impl Fn(Part) -> Done + Sync,
) -> Vec<Done> {
    let parts: Vec<Part> = parts.collect();
    if parts.len() > 1 { parts.into_par_iter().map(&work).collect() } else { parts.into_iter().map(work).collect() }
}

struct Queue<T> {
    /// Jobs allowed to start, and jobs whose results were taken.
    started: usize,
    taken: usize,
    /// By job number. `None` marks the end of the jobs.
    ready: BTreeMap<usize, Option<T>>,
    stopped: bool,
    waiting: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on each job, on up to `threads` threads, and gives the results to `take` in order on this one.
/// Only a few results wait at any time.
pub(crate) fn in_order<Job, Done: Send, Failure>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if threads <= 1 {
        return jobs.map(work).try_for_each(take);
    }
    let jobs = Mutex::new((0, jobs.fuse()));
    let progress = Mutex::new(Queue { started: 0, taken: 0, ready: BTreeMap::new(), stopped: false, waiting: 0 });
    let changed = Condvar::new();
    let announce = |progress: MutexGuard<'_, Queue<Done>>| {
        if progress.waiting > 0 {
            changed.notify_all();
        }
    };
    // Does one job if there is room for its result, or else waits for a change.
    let step = |mut state: MutexGuard<'_, Queue<Done>>| {
        if state.started - state.taken >= 4 * threads + SPARE_RESULTS {
            state.waiting += 1;
            changed.wait(state).unwrap_or_else(PoisonError::into_inner).waiting -= 1;
            return;
        }
        state.started += 1;
        drop(state);
        let (number, job) = {
            let mut jobs = lock(&jobs);
            jobs.0 += 1;
            (jobs.0 - 1, jobs.1.next())
        };
        let done = job.map(&work);
        let mut state = lock(&progress);
        state.ready.insert(number, done);
        announce(state);
    };
    let stop = || {
        let mut state = lock(&progress);
        state.stopped = true;
        announce(state);
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot be had, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                let _stop = OnExit(&stop);
                while let Some(state) = Some(lock(&progress)).filter(|state| !state.stopped) {
                    step(state);
                }
            });
        }
        let _stop = OnExit(&stop);
        loop {
            let mut state = lock(&progress);
            let next = state.taken;
            match state.ready.remove(&next) {
                Some(Some(done)) => {
                    state.taken += 1;
                    announce(state);
                    take(done)?;
                }
                Some(None) => return Ok(()),
                None if state.stopped => return Ok(()),
                None => step(state),
            }
        }
    })
}

/// Releases the other threads however this one ends.
struct OnExit<'a>(&'a dyn Fn());

impl Drop for OnExit<'_> {
    fn drop(&mut self) {
        self.0();
    }
}
