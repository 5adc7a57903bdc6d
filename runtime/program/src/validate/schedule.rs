//! Sharing files, and the documents of large files, among threads.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use crdc_document::files::SourceFile;
use crdc_document::yaml;
use crdc_document::yaml::Part;

use super::repeats::Sighting;
use super::worker::{Harvest, Job, Worker};
use crate::console::is_capable_terminal;

/// About how much of a large file a thread takes at a time.
const SLICE_BYTES: usize = 32 << 10;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// A file's index and the index of a document in it: the order of the report.
type Rank = (usize, usize);

enum Task {
    File(usize),
    Slice { file: usize, shared: Arc<LargeFile>, parts: Range<usize> },
}

struct LargeFile {
    source: SourceFile,
    parts: Vec<Part>,
    /// Of the slices that are done.
    sightings: Mutex<Vec<Sighting>>,
}

impl Task {
    fn rank(&self) -> Rank {
        match self {
            Self::File(file) => (*file, 0),
            Self::Slice { file, parts, .. } => (*file, parts.start),
        }
    }
}

struct Progress {
    files: Range<usize>,
    slices: VecDeque<Task>,
    /// Tasks that threads hold, any of which may yet be cut into slices.
    running: usize,
    sleeping: usize,
    /// With `--exit-on-error`, the earliest task that failed.
    failed: Option<Rank>,
}

struct Queue {
    state: Mutex<Progress>,
    changed: Condvar,
}

/// A task in progress. Dropping it ends the task, so that even a panic leaves no thread waiting.
struct Running<'a>(&'a Queue);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.update(|state| state.running -= 1);
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        let mut state = self.lock();
        change(&mut state);
        // Waking is a system call even when nobody sleeps.
        if state.sleeping > 0 {
            self.changed.notify_all();
        }
    }

    /// Slices go first, so that few large files are in memory at once.
    fn take(&self) -> Option<(Task, Running<'_>)> {
        let mut state = self.lock();
        loop {
            match state.slices.pop_front().or_else(|| state.files.next().map(Task::File)) {
                Some(task) if state.failed.is_some_and(|failed| failed < task.rank()) => {}
                Some(task) => {
                    state.running += 1;
                    return Some((task, Running(self)));
                }
                None if state.running == 0 => return None,
                None => {
                    state.sleeping += 1;
                    state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.sleeping -= 1;
                }
            }
        }
    }
}

/// Checks every input. The outcomes are in the order of the input, however many threads there are.
pub(super) fn check_all(job: &Job<'_>) -> io::Result<Harvest> {
    let state = Progress { files: 0..job.inputs.len(), slices: VecDeque::new(), running: 0, sleeping: 0, failed: None };
    let queue = &Queue { state: Mutex::new(state), changed: Condvar::new() };
    thread::scope(|scope| {
        let (alive, all_ended) = mpsc::channel::<()>();
        let spawn = |alive: mpsc::Sender<()>| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _alive = alive;
                work(job, queue)
            })
        };
        // If the system allows fewer threads than were asked for, those do the work.
        let mut workers: Vec<_> = (1..job.options.renderer.threads).map_while(|_| spawn(alive.clone()).ok()).collect();
        match spawn(alive) {
            Ok(worker) => workers.push(worker),
            Err(error) if workers.is_empty() => return Err(error),
            Err(_) => {}
        }
        show_progress(queue, &all_ended);
        let results =
            workers.into_iter().map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        Ok(merge(results, job.options.flags.checking.exit_on_error))
    })
}

/// A thread's harvest, and the task that each of its entries came from.
fn work(job: &Job<'_>, queue: &Queue) -> (Harvest, Vec<Rank>) {
    let mut worker = Worker::new(job);
    let mut ranks = Vec::new();
    let mut buffer = Vec::new();
    while let Some((task, _claim)) = queue.take() {
        let rank = task.rank();
        let flow = match task {
            Task::Slice { file, shared, parts } => check_slice(&mut worker, file, shared, parts),
            Task::File(file) => check_or_share(&mut worker, queue, file, &mut buffer),
        };
        ranks.resize(worker.harvest.entries.len(), rank);
        if flow.is_break() {
            queue.update(|state| state.failed = Some(state.failed.map_or(rank, |failed| failed.min(rank))));
        }
    }
    (worker.harvest, ranks)
}

/// Checks a small file, whose memory goes back into `buffer`, or queues the slices of a large one.
fn check_or_share(worker: &mut Worker<'_>, queue: &Queue, file: usize, buffer: &mut Vec<u8>) -> ControlFlow<()> {
    let Some(source) = worker.open(file, mem::take(buffer))? else { return ControlFlow::Continue(()) };
    let parts = yaml::split(&source.text);
    if source.text.len() > SLICE_BYTES && parts.len() > 1 && !worker.is_built(file) {
        let slices = cut(file, source, parts);
        queue.update(|state| state.slices.extend(slices));
        return ControlFlow::Continue(());
    }
    let flow = worker.check_whole(file, &source, &parts);
    *buffer = source.text.into_bytes();
    flow
}

fn check_slice(worker: &mut Worker<'_>, file: usize, shared: Arc<LargeFile>, parts: Range<usize>) -> ControlFlow<()> {
    let flow = worker.check(file, &shared.source, &shared.parts[parts]);
    shared.sightings.lock().unwrap_or_else(PoisonError::into_inner).append(&mut worker.harvest.sightings);
    if let Some(LargeFile { source, parts, sightings }) = Arc::into_inner(shared) {
        worker.harvest.sightings = sightings.into_inner().unwrap_or_else(PoisonError::into_inner);
        worker.find_repeats(file, &source, &parts);
    }
    flow
}

fn cut(file: usize, source: SourceFile, parts: Vec<Part>) -> Vec<Task> {
    let shared = Arc::new(LargeFile { source, parts, sightings: Mutex::default() });
    let mut slices = Vec::new();
    let mut start = 0;
    for group in shared.parts.chunk_by(|a, b| a.range.start / SLICE_BYTES == b.range.start / SLICE_BYTES) {
        slices.push(Task::Slice { file, shared: Arc::clone(&shared), parts: start..start + group.len() });
        start += group.len();
    }
    slices
}

fn merge(results: impl Iterator<Item = (Harvest, Vec<Rank>)>, exit_on_error: bool) -> Harvest {
    let mut all = Harvest::default();
    let mut placed = Vec::new();
    for (harvest, ranks) in results {
        placed.extend(ranks.into_iter().zip(harvest.entries));
        all.unlisted.valid += harvest.unlisted.valid;
        all.unlisted.skipped += harvest.unlisted.skipped;
        all.skips.extend(harvest.skips);
        all.repeats.extend(harvest.repeats);
        for (kind, count) in harvest.unchecked {
            *all.unchecked.entry(kind).or_default() += count;
        }
    }
    placed.sort_by_key(|(rank, _)| *rank);
    if exit_on_error && let Some(first) = placed.iter().position(|(_, entry)| entry.outcome.status.is_failure()) {
        placed.truncate(first + 1);
        // Other threads may have counted objects that come after it.
        all.unchecked.clear();
    }
    all.entries = placed.into_iter().map(|(_, entry)| entry).collect();
    all.attach_repeats();
    all
}

/// Keeps a line up to date on a terminal until the threads end, and then erases it.
fn show_progress(queue: &Queue, all_ended: &mpsc::Receiver<()>) {
    const ERASE_LINE: &str = "\r\x1b[K";
    let mut shown = false;
    while is_capable_terminal(&io::stderr())
        && all_ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout)
    {
        let state = queue.lock();
        let files = state.files.clone();
        let slices = state.slices.len();
        drop(state);
        let left =
            if slices > 0 { format!(", {} KiB of it left", (slices * SLICE_BYTES) >> 10) } else { String::new() };
        shown |= write!(io::stderr(), "{ERASE_LINE}checking file {} of {}{left}", files.start, files.end).is_ok();
    }
    if shown {
        let _ = write!(io::stderr(), "{ERASE_LINE}");
    }
}
