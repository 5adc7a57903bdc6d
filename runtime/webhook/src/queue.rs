//! Waiting for a thread, and for the memory to judge in.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use super::rejection::Rejection;

/// What one permit stands for, since they are taken by the `u32`.
const UNIT_BYTES: usize = 1 << 10;
/// One for each power of four.
const SIZE_CLASSES: usize = usize::BITS as usize / 2;

pub(super) struct Queue {
    /// Only one request of each size class stands in line, so none waits for a crowd of another size.
    gates: [Mutex<()>; SIZE_CLASSES],
    capacity: usize,
    memory: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

/// It ends when this is dropped.
pub(super) struct Turn {
    _memory: OwnedSemaphorePermit,
    _thread: OwnedSemaphorePermit,
}

impl Queue {
    pub fn new(threads: usize, capacity: usize) -> Self {
        Self {
            gates: [const { Mutex::const_new(()) }; SIZE_CLASSES],
            capacity,
            memory: Arc::new(Semaphore::new(capacity.div_ceil(UNIT_BYTES))),
            threads: Arc::new(Semaphore::new(threads)),
        }
    }

    /// The bytes of all turns together.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// `bytes` are at most the capacity.
    pub async fn wait(&self, bytes: usize) -> Result<Turn, Rejection> {
        let _gate = self.gates[bytes.max(1).ilog(4) as usize].lock().await;
        let memory = acquire(&self.memory, bytes.div_ceil(UNIT_BYTES)).await?;
        let thread = acquire(&self.threads, 1).await?;
        Ok(Turn { _memory: memory, _thread: thread })
    }
}

async fn acquire(pool: &Arc<Semaphore>, permits: usize) -> Result<OwnedSemaphorePermit, Rejection> {
    Arc::clone(pool).acquire_many_owned(permits as u32).await.map_err(|_| Rejection::internal())
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use super::*;

    #[test]
    fn a_request_waits_for_only_one_of_a_crowd_of_another_size() {
        let queue = Queue::new(1, 64 << 20);
        let mut context = Context::from_waker(Waker::noop());
        let mut crowd: Vec<_> = (0..12).map(|_| Box::pin(queue.wait(64 << 20))).collect();
        let running = crowd.remove(0).as_mut().poll(&mut context);
        assert!(running.is_ready());
        assert!(crowd.iter_mut().all(|large| large.as_mut().poll(&mut context).is_pending()));
        let mut latecomer = Box::pin(queue.wait(4 << 20));
        assert!(latecomer.as_mut().poll(&mut context).is_pending());

        drop(running);
        assert!(crowd.remove(0).as_mut().poll(&mut context).is_ready());
        assert!(crowd.iter_mut().all(|large| large.as_mut().poll(&mut context).is_pending()));
        assert!(latecomer.as_mut().poll(&mut context).is_ready());
    }
}
