//! Reading a request's body within the limits on size, memory and time.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;

use bytes::{Buf, BufMut};
use http_body::Body;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::Limits;
use super::rejection::{Ground, Rejection};

/// Up to here a body is judged in well under a millisecond, and costs no more than its connection's buffers.
const SMALL_BYTES: usize = 64 << 10;

pub(super) struct Buffered {
    pub bytes: Vec<u8>,
    /// A large body's share of the memory budget, one permit a byte.
    share: Option<OwnedSemaphorePermit>,
}

impl Buffered {
    pub fn is_large(&self) -> bool {
        self.bytes.len() > SMALL_BYTES
    }

    fn append(&mut self, data: impl Buf, limits: &Limits, budget: &Arc<Semaphore>) -> Result<(), Rejection> {
        let len = self.bytes.len() + data.remaining();
        if len > limits.body_bytes {
            return Err(too_large(limits));
        }
        if len > SMALL_BYTES {
            // Waiting for memory could deadlock: every reader might hold a part of what each needs.
            let more = len - self.share.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
            let more = Arc::clone(budget).try_acquire_many_owned(more as u32);
            let more = more.map_err(|_| Ground::Overloaded.because("too many large requests at once; try again"))?;
            match &mut self.share {
                Some(share) => share.merge(more),
                None => self.share = Some(more),
            }
        }
        self.bytes.put(data);
        Ok(())
    }
}

pub(super) async fn read<B>(body: B, limits: &Limits, budget: &Arc<Semaphore>) -> Result<Buffered, Rejection>
where
    B: Body + Send + 'static,
{
    let mut body = Box::pin(body);
    let read = timeout(limits.body_time, collect(body.as_mut(), limits, budget)).await.unwrap_or_else(|_| {
        Err(Ground::TooSlow.because(format!("the body did not arrive within the limit of {:?}", limits.body_time)))
    });
    if read.as_ref().is_err_and(|rejection| matches!(rejection.ground, Ground::TooLarge | Ground::Overloaded)) {
        // Closing on unread bytes resets the connection, and a client that is still sending would miss the answer.
        tokio::spawn(timeout(limits.body_time, async move {
            while let Some(Ok(_)) = poll_fn(|cx| body.as_mut().poll_frame(cx)).await {}
        }));
    }
    read
}

async fn collect<B: Body>(
    mut body: Pin<&mut B>,
    limits: &Limits,
    budget: &Arc<Semaphore>,
) -> Result<Buffered, Rejection> {
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    if announced > limits.body_bytes {
        return Err(too_large(limits));
    }
    let mut buffered = Buffered { bytes: Vec::with_capacity(announced.min(SMALL_BYTES)), share: None };
    while let Some(frame) = poll_fn(|cx| body.as_mut().poll_frame(cx)).await {
        let frame = frame.map_err(|_| Ground::Malformed.because("the body broke off before its end"))?;
        if let Ok(data) = frame.into_data() {
            buffered.append(data, limits, budget)?;
        }
    }
    Ok(buffered)
}

fn too_large(limits: &Limits) -> Rejection {
    Ground::TooLarge.because(format!("the body is larger than the limit of {} bytes", limits.body_bytes))
}
