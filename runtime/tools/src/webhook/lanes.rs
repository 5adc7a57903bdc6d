//! Where a body is judged, so that a cheap request never waits for a costly one.
//!
//! Size does not tell what a request costs, so each is tried under a time limit, and starts again in the next lane if
//! it runs out: first on the thread that read it, then briefly on another, and last for as long as it takes.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Limits;
use super::body::Buffered;
use super::memory::{Memory, SMALL_BYTES};
use super::rejection::Rejection;

const BRIEF_BYTES: usize = 512 << 10;
const MOST_BRIEF_TURNS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    /// On an async worker, which also answers the health checks.
    Immediate,
    Brief,
    Long,
}

impl Lane {
    pub fn time_limit(self) -> Option<Duration> {
        match self {
            Self::Immediate => Some(Duration::from_micros(500)),
            Self::Brief => Some(Duration::from_millis(20)),
            Self::Long => None,
        }
    }
}

/// `None` if the lane's time ran out.
pub(super) type Attempt<T> = Result<Option<T>, Rejection>;

pub(super) struct Lanes {
    brief_turns: Arc<Semaphore>,
    long_turns: Arc<Semaphore>,
    /// Judging takes many times a body's size, so the long lane holds no more bytes at once than one body may have.
    long_bytes: Arc<Semaphore>,
}

fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many threads the lanes can keep busy.
pub(super) fn threads() -> usize {
    processors().min(MOST_BRIEF_TURNS) + processors()
}

impl Lanes {
    pub fn new(limits: &Limits) -> Self {
        Self {
            brief_turns: Arc::new(Semaphore::new(processors().min(MOST_BRIEF_TURNS))),
            long_turns: Arc::new(Semaphore::new(processors())),
            long_bytes: Arc::new(Semaphore::new(limits.body_bytes)),
        }
    }

    pub async fn run<T, J>(&self, mut body: Buffered, memory: &Memory, judge: J) -> Result<T, Rejection>
    where
        T: Send + 'static,
        J: Fn(&[u8], Lane) -> Attempt<T> + Clone + Send + 'static,
    {
        let size = body.bytes.len();
        if size <= SMALL_BYTES
            && let Some(decision) = judge(&body.bytes, Lane::Immediate)?
        {
            return Ok(decision);
        }
        memory.grow(&mut body.share, size)?;
        let body = Arc::new(body);
        if size <= BRIEF_BYTES {
            let turn = wait_for(&self.brief_turns, 1).await?;
            if let Some(decision) = on_own_thread(Arc::clone(&body), Lane::Brief, turn, judge.clone()).await? {
                return Ok(decision);
            }
        }
        let room = wait_for(&self.long_bytes, size).await?;
        let turn = wait_for(&self.long_turns, 1).await?;
        on_own_thread(body, Lane::Long, (room, turn), judge).await?.ok_or_else(Rejection::internal)
    }
}

async fn wait_for(pool: &Arc<Semaphore>, permits: usize) -> Result<OwnedSemaphorePermit, Rejection> {
    Arc::clone(pool).acquire_many_owned(permits as u32).await.map_err(|_| Rejection::internal())
}

async fn on_own_thread<T: Send + 'static>(
    body: Arc<Buffered>,
    lane: Lane,
    permits: impl Send + 'static,
    judge: impl Fn(&[u8], Lane) -> Attempt<T> + Send + 'static,
) -> Attempt<T> {
    let work = tokio::task::spawn_blocking(move || {
        // The permits and the body's share of memory last as long as the work, even if the client has left.
        let _permits = permits;
        judge(&body.bytes, lane)
    });
    work.await.unwrap_or_else(|_| Err(Rejection::internal()))
}
