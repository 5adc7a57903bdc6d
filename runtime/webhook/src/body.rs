//! Reading a request's body within the limits on size, memory and time.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use bytes::{Buf, BufMut};
use http_body::Body;
use tokio::time::timeout;

use super::Limits;
use super::memory::{Buffered, Demand, MIDDLING_BYTES, Memory};
use super::rejection::{Ground, Rejection};

pub(super) async fn read<B>(body: B, limits: &Limits, memory: &Memory) -> Result<Buffered, Rejection>
where
    B: Body + Send + 'static,
{
    let mut body = Box::pin(body);
    let read = timeout(limits.body_time, collect(body.as_mut(), limits, memory)).await.unwrap_or_else(|_| {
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

async fn collect<B: Body>(mut body: Pin<&mut B>, limits: &Limits, memory: &Memory) -> Result<Buffered, Rejection> {
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    if announced > limits.body_bytes {
        return Err(too_large(limits));
    }
    let ticket = memory.ticket();
    let mut buffered = Buffered::default();
    memory.grow(&mut buffered.share, 0, Demand::Prompt, ticket)?;
    while !body.is_end_stream() {
        let mut parking = memory.park(ticket, buffered);
        let frame = poll_fn(|cx| match Pin::new(&mut parking.displaced).poll(cx) {
            Poll::Ready(_) => Poll::Ready(None),
            Poll::Pending => body.as_mut().poll_frame(cx),
        })
        .await;
        buffered = parking.resume()?;
        let Some(frame) = frame else { break };
        let frame = frame.map_err(|_| Ground::Malformed.because("the body broke off before its end"))?;
        let Ok(data) = frame.into_data() else { continue };
        let size = buffered.bytes.len() + data.remaining();
        if size > limits.body_bytes {
            return Err(too_large(limits));
        }
        if size > buffered.bytes.capacity() {
            // Memory follows what has come, since announcing costs a client nothing.
            let most = if announced >= size { announced } else { limits.body_bytes };
            let capacity = size.next_power_of_two().min(most);
            let claim = if announced.max(size) <= MIDDLING_BYTES { Demand::Prompt } else { Demand::Lasting };
            memory.grow(&mut buffered.share, capacity, claim, ticket)?;
            buffered.bytes.reserve_exact(capacity - buffered.bytes.len());
        }
        buffered.bytes.put(data);
    }
    Ok(buffered)
}

fn too_large(limits: &Limits) -> Rejection {
    Ground::TooLarge.because(format!("the body is larger than the limit of {} bytes", limits.body_bytes))
}
