//! The memory for bodies and answers that wait: for a client, or for a turn.
//!
//! A body that is still arriving holds its memory only until a later request needs it. So clients that stall, however
//! many, keep nobody out.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::Limits;
use super::rejection::{Ground, Rejection};

/// Up to here a body or an answer is small.
pub(super) const SMALL_BYTES: usize = 64 << 10;
/// Up to here it is of middling size.
pub(super) const MIDDLING_BYTES: usize = 2 << 20;
const ALL_SMALL_BYTES: usize = 16 << 20;
/// What a request takes that has nothing else, so that their number is bounded too.
const LEAST_BYTES: usize = 4 << 10;

pub(super) struct Memory {
    /// Small things have their own, so that large ones cannot crowd them out.
    small: Pool,
    large: Pool,
    /// The bodies that wait for their clients, oldest first.
    parked: Mutex<BTreeMap<Ticket, Parked>>,
    tickets: AtomicU64,
}

struct Pool {
    /// One permit is one byte.
    bytes: Arc<Semaphore>,
    /// What only a [`Demand::Prompt`] may use.
    reserve: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    /// For a request that may be answered in a moment.
    Prompt,
    /// For what may stay long, and cannot be made to leave.
    Lasting,
}

/// Memory that is taken until this is dropped.
#[derive(Default)]
pub(super) struct Share(Option<OwnedSemaphorePermit>);

#[derive(Default)]
pub(super) struct Buffered {
    pub bytes: Vec<u8>,
    pub share: Share,
}

/// A place in the order in which requests came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u64);

struct Parked {
    body: Buffered,
    /// Dropping it tells the request that its body is gone.
    _notice: oneshot::Sender<()>,
}

/// A body that waits for its client, and that a later request may displace meanwhile.
pub(super) struct Parking<'a> {
    memory: &'a Memory,
    ticket: Ticket,
    /// Ready once the body has been displaced.
    pub displaced: oneshot::Receiver<()>,
}

impl Memory {
    pub fn new(limits: &Limits) -> Self {
        let large = limits.buffered_bytes.max(limits.body_bytes).min(Semaphore::MAX_PERMITS);
        Self {
            small: Pool { bytes: Arc::new(Semaphore::new(ALL_SMALL_BYTES)), reserve: ALL_SMALL_BYTES / 4 },
            large: Pool { bytes: Arc::new(Semaphore::new(large)), reserve: (large / 4).min(large - limits.body_bytes) },
            parked: Mutex::default(),
            tickets: AtomicU64::new(0),
        }
    }

    pub fn ticket(&self) -> Ticket {
        Ticket(self.tickets.fetch_add(1, Relaxed))
    }

    /// Makes `share` cover `bytes`, if need be in place of bodies that began to arrive before `ticket`.
    ///
    /// Waiting could deadlock: every holder might have a part of what each needs.
    pub fn grow(&self, share: &mut Share, bytes: usize, claim: Demand, ticket: Ticket) -> Result<(), Rejection> {
        let pool = if bytes <= SMALL_BYTES { &self.small } else { &self.large };
        let held = share.0.take().filter(|held| pool.has(held));
        let lacking = bytes.max(LEAST_BYTES).saturating_sub(held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
        loop {
            if let Some(mut permit) = pool.take(lacking, claim) {
                if let Some(held) = held {
                    permit.merge(held);
                }
                share.0 = Some(permit);
                return Ok(());
            }
            if !self.displace_oldest(pool, ticket) {
                return Err(Ground::Overloaded.because("too many requests and answers are waiting; try again"));
            }
        }
    }

    /// Whether there was a body to displace.
    fn displace_oldest(&self, pool: &Pool, before: Ticket) -> bool {
        let mut parked = self.parked();
        let is_in_pool = |entry: &Parked| entry.body.share.0.as_ref().is_some_and(|held| pool.has(held));
        let oldest = parked.range(..before).find(|(_, entry)| is_in_pool(entry)).map(|(&ticket, _)| ticket);
        oldest.and_then(|ticket| parked.remove(&ticket)).is_some()
    }

    pub fn park(&self, ticket: Ticket, body: Buffered) -> Parking<'_> {
        let (notice, displaced) = oneshot::channel();
        self.parked().insert(ticket, Parked { body, _notice: notice });
        Parking { memory: self, ticket, displaced }
    }

    fn parked(&self) -> MutexGuard<'_, BTreeMap<Ticket, Parked>> {
        self.parked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pool {
    fn has(&self, permit: &OwnedSemaphorePermit) -> bool {
        Arc::ptr_eq(permit.semaphore(), &self.bytes)
    }

    fn take(&self, bytes: usize, claim: Demand) -> Option<OwnedSemaphorePermit> {
        if claim == Demand::Lasting && self.bytes.available_permits() < bytes + self.reserve {
            return None;
        }
        Arc::clone(&self.bytes).try_acquire_many_owned(bytes.try_into().ok()?).ok()
    }
}

impl Parking<'_> {
    pub fn resume(self) -> Result<Buffered, Rejection> {
        match self.memory.parked().remove(&self.ticket) {
            Some(parked) => Ok(parked.body),
            None => {
                Err(Ground::Overloaded.because("later requests needed the memory of this unfinished body; try again"))
            }
        }
    }
}

impl Drop for Parking<'_> {
    fn drop(&mut self) {
        self.memory.parked().remove(&self.ticket);
    }
}
