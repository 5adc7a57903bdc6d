//! The text of a response, which counts against the memory until the client has taken it.

use std::convert::Infallible;
use std::io::Cursor;
use std::pin::Pin;
use std::task::{Context, Poll};

use http_body::{Body, Frame, SizeHint};

use super::memory::{Demand, Memory, Share};
use super::rejection::Rejection;

/// Less is no more than a request's own state.
const UNCOUNTED_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Reply {
    pub text: String,
    _share: Share,
}

impl Reply {
    /// For a line of our own words.
    pub fn brief(text: impl Into<String>) -> Self {
        Self { text: text.into(), _share: Share::default() }
    }

    pub fn counted(mut text: String, memory: &Memory) -> Result<Self, Rejection> {
        let mut share = Share::default();
        if text.len() > UNCOUNTED_BYTES {
            memory.grow(&mut share, text.len(), Demand::Lasting, memory.ticket())?;
            text.shrink_to_fit();
        }
        Ok(Self { text, _share: share })
    }
}

impl AsRef<[u8]> for Reply {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

/// The one frame carries the share with it, so the share lasts for as long as the connection keeps the bytes.
impl Body for Reply {
    type Data = Cursor<Reply>;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Self::Data>, Infallible>>> {
        if self.is_end_stream() {
            return Poll::Ready(None);
        }
        Poll::Ready(Some(Ok(Frame::data(Cursor::new(std::mem::take(&mut *self))))))
    }

    fn is_end_stream(&self) -> bool {
        self.text.is_empty()
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.text.len() as u64)
    }
}
