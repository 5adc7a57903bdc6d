//! Work shared among the cores, on stacks deep enough for the nesting that the limits allow.

use std::sync::Mutex;
use std::thread;

const STACK_BYTES: usize = 256 << 20;

/// Like `items.map(work).collect()`.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let mut results = Vec::new();
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..threads {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if let Ok(worker) = builder.spawn_scoped(scope, || drain(&queue, &work)) {
                workers.push(worker);
            }
        }
        for worker in workers {
            match worker.join() {
                Ok(done) => results.extend(done),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
    });
    // Anything left over means that no thread could be started.
    results.extend(drain(&queue, &work));
    results.sort_by_key(|&(position, _)| position);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Works until the queue is empty. Each result keeps the position of its item.
fn drain<T, U>(queue: &Mutex<impl Iterator<Item = (usize, T)>>, work: impl Fn(T) -> U) -> Vec<(usize, U)> {
    let mut done = Vec::new();
    while let Some((position, item)) = take_next(queue) {
        done.push((position, work(item)));
    }
    done
}

/// A function of its own, so that the lock is released before the work starts.
fn take_next<T>(queue: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    queue.lock().ok()?.next()
}
