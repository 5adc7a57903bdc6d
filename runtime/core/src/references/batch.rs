//! Resolving many objects against one set of manifests, for the commands that print the outcome.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::manifests::Manifests;
use super::outcome::{Resolved, Unresolved};
use super::question::Referrer;
use super::resolver::Resolver;
use crate::Validator;

/// Past this much, what has been worked out is forgotten, since a document's offsets have 32 bits.
const KEPT_BYTES: usize = 1 << 30;

/// Shares its work between objects, and gives `<secret>` for a Secret's value. For the tools, which are tied to this
/// exact version.
pub struct Batch<'a> {
    validator: &'a Validator,
    manifests: &'a Manifests,
    resolver: Resolver<'a>,
}

impl<'a> Batch<'a> {
    /// An object can refer to itself only if it is among `manifests`.
    pub fn new(validator: &'a Validator, manifests: &'a Manifests) -> Self {
        Self { validator, manifests, resolver: Resolver::for_report(validator) }
    }

    /// The outcome of each reference that an object sets. One of an unknown kind has none.
    pub fn resolve(&mut self, object: &str) -> Vec<Result<Resolved, Unresolved>> {
        let Ok(referrer) = Referrer::read(self.validator, object.as_bytes()) else { return Vec::new() };
        if self.resolver.held_bytes() > KEPT_BYTES {
            self.resolver = Resolver::for_report(self.validator);
        }
        // No look-up in manifests waits or fails, so this needs no executor.
        let resolving = pin!(self.resolver.resolve(referrer.references, self.manifests));
        match resolving.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(outcomes)) => outcomes,
            Poll::Ready(Err(_)) | Poll::Pending => Vec::new(),
        }
    }
}
