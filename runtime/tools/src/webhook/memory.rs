//! The memory for bodies and answers that wait: for a client, or for a turn.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Limits;
use super::rejection::{Ground, Rejection};

/// Up to here a body or an answer is small.
pub(super) const SMALL_BYTES: usize = 64 << 10;
const ALL_SMALL_BYTES: usize = 32 << 20;

/// One permit is one byte. Small things have their own, so that large ones cannot crowd them out.
pub(super) struct Memory {
    small: Arc<Semaphore>,
    large: Arc<Semaphore>,
}

/// Memory that is taken until this is dropped.
#[derive(Default)]
pub(super) struct Share(Option<OwnedSemaphorePermit>);

impl Memory {
    pub fn new(limits: &Limits) -> Self {
        let large = limits.buffered_bytes.max(limits.body_bytes).min(Semaphore::MAX_PERMITS);
        Self { small: Arc::new(Semaphore::new(ALL_SMALL_BYTES)), large: Arc::new(Semaphore::new(large)) }
    }

    /// Makes `share` cover `bytes`. Waiting could deadlock: every holder might have a part of what each needs.
    pub fn grow(&self, share: &mut Share, bytes: usize) -> Result<(), Rejection> {
        let pool = if bytes <= SMALL_BYTES { &self.small } else { &self.large };
        let held = share.0.take().filter(|held| Arc::ptr_eq(held.semaphore(), pool));
        let lacking = bytes.saturating_sub(held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
        let Ok(mut permit) = Arc::clone(pool).try_acquire_many_owned(lacking.try_into().unwrap_or(u32::MAX)) else {
            return Err(Ground::Overloaded.because("too many requests and answers are waiting; try again"));
        };
        if let Some(held) = held {
            permit.merge(held);
        }
        share.0 = Some(permit);
        Ok(())
    }
}
