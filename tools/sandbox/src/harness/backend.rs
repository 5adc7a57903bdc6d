//! The server behind a sandbox.

use bytes::Bytes;
use crdc_core::{Release, Validator};
use http::{Request, Response};

use super::real::Cluster;
use crate::server::{Payload, Server, Verb};

const SWITCH: &str = "CRDC_SANDBOX";

pub(super) enum Backend {
    Memory(Server),
    Real(Cluster),
}

/// A misspelt value would pass a test that was meant for a real server.
pub(super) fn is_switched_to_real() -> bool {
    match std::env::var_os(SWITCH).unwrap_or_default().to_str() {
        Some("" | "memory") => false,
        Some("real") => true,
        _ => panic!("{SWITCH} must be `real` or `memory`"),
    }
}

/// The one for which the CRDs were compiled.
pub(super) fn release_of(validator: &Validator) -> Release {
    validator.kinds().next().map_or(Release::DEFAULT, |kind| kind.release)
}

impl Backend {
    pub fn in_memory(validator: &'static Validator) -> Self {
        Self::Memory(Server::new(validator, release_of(validator), validator.manifests()))
    }

    pub async fn send(&self, request: Request<Bytes>) -> Response<Payload> {
        match self {
            Self::Memory(server) => server.handle(&request),
            Self::Real(cluster) => cluster.send(request).await,
        }
    }

    pub fn send_blocking(&self, request: &Request<Bytes>) -> Response<Payload> {
        match self {
            Self::Memory(server) => server.handle(request),
            Self::Real(cluster) => cluster.send_blocking(request),
        }
    }

    /// Keeps a paused clock from running ahead of the events that a write sets off. In memory they come at once.
    pub fn await_consequences(&self, verb: Verb) {
        if let Self::Real(cluster) = self {
            cluster.hold_clock(verb);
        }
    }
}
