//! What can go wrong in a test.

use std::{fmt, io};

use bytes::Bytes;
use http::Response;
use kube_client::core::Status;

use super::Request;
use crate::server::Payload;

/// Why a method of a [`Sandbox`](super::Sandbox) failed. A test that returns it shows its message.
#[non_exhaustive]
pub enum Error {
    /// The server refused the test's request.
    Refused(Box<Status>),
    /// The operator never stopped.
    Restless {
        /// The requests that it repeated, each with how often, the commonest first.
        repeated: Vec<(Request, usize)>,
        /// The seed and the faults so far, if there are any.
        faults: String,
    },
    /// The operator asked for something that the sandbox does not model.
    NotModelled(Box<Request>),
    /// The operator has settled, and left these finalizers on an object that was deleted.
    Undeleted(Vec<String>),
    /// What went wrong in [`settle_on_samples`](super::Sandbox::settle_on_samples).
    OnSample {
        /// The JSON that was sent last.
        object: String,
        /// What then happened.
        error: Box<Error>,
    },
    /// The test asked for something that cannot be done.
    Usage(String),
    /// An object does not serialize, or does not decode as the type that was asked for.
    Json(serde_json::Error),
    /// A real control plane does not start.
    Io(io::Error),
}

impl Error {
    /// Whether the server has no such object.
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Refused(status) if status.code == 404)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(status) => f.write_str(&status.message),
            Self::Restless { repeated, faults } => {
                writeln!(f, "the operator never settles; it repeats:")?;
                repeated.iter().try_for_each(|(request, count)| writeln!(f, "  {count} times {request}"))?;
                f.write_str(faults)
            }
            Self::NotModelled(request) => request.fmt(f),
            Self::Undeleted(finalizers) => write!(f, "the object stays after its deletion, held by {finalizers:?}"),
            Self::OnSample { object, error } => write!(f, "{error}\nthe sample was {object}"),
            Self::Usage(text) => f.write_str(text),
            Self::Json(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// That of an answer which is no refusal.
pub(super) fn body_of(response: Response<Payload>) -> Result<Bytes, Error> {
    let is_success = response.status().is_success();
    let Payload::Whole(body) = response.into_body() else {
        return Err(Error::Usage("the answer is a watch".to_owned()));
    };
    if is_success { Ok(body) } else { Err(serde_json::from_slice(&body).map_or_else(Error::Json, Error::Refused)) }
}
