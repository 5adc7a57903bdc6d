//! Where a body is judged, so that a cheap request never waits for a costly one, and all together fit the memory.
//!
//! Size does not tell what a request costs, so each is tried with limited time and memory, and starts again if it runs
//! out of either: first on the thread that read it, then briefly on another, and last for as long as it takes.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use crdc_core::tooling::within;
use crdc_document::allowance::within_bytes;

use super::Limits;
use super::memory::{Buffered, Demand, MIDDLING_BYTES, Memory, SMALL_BYTES};
use super::queue::{Queue, Turn};
use super::rejection::{Ground, Rejection};

/// The memory for judging a body, for each of its bytes. Reading it never takes more.
const BYTES_PER_BYTE: usize = 32;
const IMMEDIATE: Ration =
    Ration { lane: Lane::Immediate, time: Some(Duration::from_micros(500)), bytes: SMALL_BYTES * BYTES_PER_BYTE };
/// For each step of the body's size that is begun.
const BRIEF_TIME: Duration = Duration::from_millis(20);
const BRIEF_STEP_BYTES: usize = 512 << 10;
/// A body gets at least this much on a thread of its own, and so many times more at each new start.
const LEAST_BYTES: usize = 4 << 20;
const GROWTH: usize = 4;
/// Each thread keeps some memory, so their number must not follow the node's processors.
const MOST_WORKERS: usize = 8;
const MOST_TURNS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    /// On an async worker, which also answers the health checks.
    Immediate,
    Brief,
    Long,
}

/// What one try may take.
#[derive(Clone, Copy)]
pub(super) struct Ration {
    pub lane: Lane,
    pub time: Option<Duration>,
    pub bytes: usize,
}

impl Ration {
    /// Does `work`, unless that takes more.
    pub fn spend<T>(self, work: impl FnOnce() -> T) -> Ending<T> {
        let result = within_bytes(self.bytes, || match self.time {
            Some(time) => within(time, work),
            None => Some(work()),
        });
        match result {
            Some(Some(result)) => Ending::Decided(result),
            Some(None) => Ending::OutOfTime,
            None => Ending::OutOfMemory,
        }
    }
}

/// How one try ended.
pub(super) enum Ending<T> {
    Decided(T),
    OutOfTime,
    OutOfMemory,
}

impl<T> Ending<T> {
    pub fn map<U>(self, conclude: impl FnOnce(T) -> U) -> Ending<U> {
        match self {
            Self::Decided(result) => Ending::Decided(conclude(result)),
            Self::OutOfTime => Ending::OutOfTime,
            Self::OutOfMemory => Ending::OutOfMemory,
        }
    }
}

pub(super) type Attempt<T> = Result<Ending<T>, Rejection>;

pub(super) struct Lanes {
    brief: Queue,
    long: Queue,
}

fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn turns() -> usize {
    processors().min(MOST_TURNS)
}

/// How many async workers a server should have.
pub(super) fn workers() -> usize {
    processors().min(MOST_WORKERS)
}

/// How many other threads the lanes can keep busy.
pub(super) fn threads() -> usize {
    2 * turns()
}

impl Lanes {
    pub fn new(limits: &Limits) -> Self {
        let brief_bytes = MIDDLING_BYTES * BYTES_PER_BYTE;
        // Defaults and rules need room even where bodies must be small.
        let long_bytes = limits.body_bytes.saturating_mul(BYTES_PER_BYTE).max(brief_bytes);
        Self { brief: Queue::new(turns(), brief_bytes), long: Queue::new(turns(), long_bytes) }
    }

    pub async fn run<T, J>(&self, mut body: Buffered, memory: &Memory, judge: J) -> Result<T, Rejection>
    where
        T: Send + 'static,
        J: Fn(&[u8], Ration) -> Attempt<T> + Clone + Send + 'static,
    {
        let size = body.bytes.len();
        if size <= SMALL_BYTES {
            if let Ending::Decided(decision) = judge(&body.bytes, IMMEDIATE)? {
                return Ok(decision);
            }
            memory.grow(&mut body.share, size, Demand::Lasting, memory.ticket())?;
        }
        let body = Arc::new(body);
        let bytes = size.saturating_mul(BYTES_PER_BYTE).max(LEAST_BYTES);
        let mut ration = Ration { lane: Lane::Long, time: None, bytes };
        if size <= MIDDLING_BYTES {
            ration =
                Ration { lane: Lane::Brief, time: Some(BRIEF_TIME * size.div_ceil(BRIEF_STEP_BYTES) as u32), bytes };
        }
        loop {
            let queue = if ration.lane == Lane::Long { &self.long } else { &self.brief };
            let turn = queue.wait(ration.bytes).await?;
            let most = queue.capacity();
            match on_own_thread(Arc::clone(&body), ration, turn, judge.clone()).await? {
                Ending::Decided(decision) => return Ok(decision),
                Ending::OutOfMemory if ration.bytes < most => {
                    ration.bytes = ration.bytes.saturating_mul(GROWTH).min(most);
                }
                _ if ration.lane == Lane::Brief => ration = Ration { lane: Lane::Long, time: None, ..ration },
                _ => {
                    return Err(
                        Ground::TooLarge.because(format!("judging it takes more than the limit of {most} bytes"))
                    );
                }
            }
        }
    }
}

async fn on_own_thread<T: Send + 'static>(
    body: Arc<Buffered>,
    ration: Ration,
    turn: Turn,
    judge: impl Fn(&[u8], Ration) -> Attempt<T> + Send + 'static,
) -> Attempt<T> {
    let work = tokio::task::spawn_blocking(move || {
        // The turn and the body's share of memory last as long as the work, even if the client has left.
        let _turn = turn;
        judge(&body.bytes, ration)
    });
    work.await.unwrap_or_else(|_| Err(Rejection::internal()))
}

#[cfg(test)]
mod tests {
    use std::sync::RwLock;

    use tokio::sync::mpsc;

    use super::*;

    /// Only so that a hang fails the test.
    const PATIENCE: Duration = Duration::from_secs(300);

    fn body(size: usize) -> Buffered {
        Buffered { bytes: vec![b' '; size], ..Buffered::default() }
    }

    /// A judge that runs out of time in every lane before `lane`.
    fn needing(lane: Lane) -> impl Fn(&[u8], Ration) -> Attempt<()> + Clone {
        move |_, ration| Ok(if ration.lane == lane { Ending::Decided(()) } else { Ending::OutOfTime })
    }

    #[test]
    fn cheap_requests_overtake_costly_ones_that_hold_every_long_turn() {
        let limits = Limits::default();
        let shared = Arc::new((Lanes::new(&limits), Memory::new(&limits)));
        let (lanes, memory) = &*shared;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let gate = Arc::new(RwLock::new(()));
        let closed = gate.write().unwrap();
        let (begun, mut beginnings) = mpsc::unbounded_channel();

        let mut costly = Vec::new();
        for _ in 0..4 * turns() {
            let gate = Arc::clone(&gate);
            let begun = begun.clone();
            let judge = move |bytes: &[u8], ration: Ration| {
                if ration.time.is_none() {
                    begun.send(()).unwrap();
                    drop(gate.read());
                }
                needing(Lane::Long)(bytes, ration)
            };
            let shared = Arc::clone(&shared);
            costly.push(runtime.spawn(async move { shared.0.run(body(100), &shared.1, judge).await.is_ok() }));
        }
        let overtake = async {
            for _ in 0..turns() {
                beginnings.recv().await;
            }
            for (size, lane) in [(100, Lane::Immediate), (100, Lane::Brief), (MIDDLING_BYTES, Lane::Brief)] {
                assert!(lanes.run(body(size), memory, needing(lane)).await.is_ok());
            }
        };
        runtime.block_on(async { tokio::time::timeout(PATIENCE, overtake).await }).unwrap();

        drop(closed);
        for request in costly {
            assert!(runtime.block_on(request).unwrap());
        }
    }
}
