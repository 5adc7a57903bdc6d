//! What a connection is doing. hyper's header timeout also runs between requests, so it cannot tell a client that
//! is slow from one that is idle; this can.

use std::io::{self, IoSlice};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::Instant;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Waiting for the first request, or for the rest of a later one's headers.
    Headers,
    Busy,
    Idle,
}

pub(super) struct Activity {
    pub peer: SocketAddr,
    /// When the phase or the number of requests was last seen to change.
    changed: Mutex<Instant>,
    begun: AtomicUsize,
    ended: AtomicUsize,
    /// Bytes have come since the last answer.
    heard: AtomicBool,
}

impl Activity {
    pub fn new(peer: SocketAddr) -> Self {
        Self { peer, changed: Mutex::new(Instant::now()), begun: 0.into(), ended: 0.into(), heard: false.into() }
    }

    pub fn changed(&self) -> Instant {
        *self.changed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_change(&self) {
        *self.changed.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    pub fn is_busy(&self) -> bool {
        self.requests() != self.ended.load(Relaxed)
    }

    pub fn begin(self: &Arc<Self>) -> InFlight {
        self.begun.fetch_add(1, Relaxed);
        InFlight(Arc::clone(self))
    }

    pub fn requests(&self) -> usize {
        self.begun.load(Relaxed)
    }

    pub fn has_heard(&self) -> bool {
        self.heard.load(Relaxed)
    }

    pub fn phase(&self, is_http2: bool) -> Phase {
        match self.requests() {
            0 => Phase::Headers,
            _ if self.is_busy() => Phase::Busy,
            // Between requests HTTP/2 sends pings and window updates, which start nothing.
            _ if !is_http2 && self.has_heard() => Phase::Headers,
            _ => Phase::Idle,
        }
    }
}

pub(super) struct InFlight(Arc<Activity>);

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.heard.store(false, Relaxed);
        self.0.ended.fetch_add(1, Relaxed);
    }
}

/// A stream that tells its [`Activity`] when bytes arrive.
pub(super) struct Watched<S>(pub S, pub Arc<Activity>);

impl<S: AsyncRead + Unpin> AsyncRead for Watched<S> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        let polled = Pin::new(&mut self.0).poll_read(cx, buffer);
        if buffer.filled().len() > before {
            self.1.heard.store(true, Relaxed);
        }
        polled
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Watched<S> {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.0.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
