//! Listing and resolving the references that `x-crdc-reference` declares.
//!
//! A kind that has any gets `references`, `resolve` and `clear_resolved` methods; [`Validator`] has the same for JSON.

mod answer;
mod batch;
#[cfg(feature = "client")]
mod cluster;
mod fallback;
#[cfg(feature = "controller")]
mod index;
mod lookup;
mod manifests;
mod outcome;
mod question;
mod resolver;
mod selection;
mod sites;
#[cfg(feature = "controller")]
mod stores;
mod target;
mod template;

#[doc(hidden)]
pub use batch::Batch;
#[cfg(feature = "client")]
pub use cluster::Cluster;
#[cfg(feature = "controller")]
pub use index::Index;
pub use lookup::{Lookup, LookupError};
pub use manifests::Manifests;
#[cfg(feature = "types")]
pub(crate) use outcome::HIDDEN;
pub use outcome::{ResolveError, Resolved, State, Unresolved};
pub(crate) use question::Referrer;
use resolver::Resolver;
pub use selection::Selection;
#[cfg(feature = "controller")]
pub use stores::{Stores, TargetStore};
pub use target::{Reference, Target};

use crate::session::Session;
use crate::{Invalid, Validator};

impl Validator {
    /// The references that an object sets.
    pub fn references(&self, object: &[u8]) -> Result<Vec<Reference>, Invalid> {
        Referrer::read(self, object).map(Referrer::into_references)
    }

    /// The outcome of each reference that an object sets.
    pub async fn resolve(
        &self,
        object: &[u8],
        lookup: &impl Lookup,
    ) -> Result<Vec<Result<Resolved, Unresolved>>, ResolveError> {
        let referrer = Referrer::read(self, object).map_err(ResolveError::Unreadable)?;
        Resolver::for_one(self, referrer.identity, object).resolve(referrer.references, lookup).await
    }

    /// The object's JSON without the literal and its aliases, wherever a reference is set.
    pub fn clear_resolved(&self, object: &[u8]) -> Result<String, Invalid> {
        Session::with(|session| {
            let root = session.parse(object, "the object")?;
            let doc = &mut session.doc;
            for site in sites::find(self.kind_of(doc.node(root))?, doc.node(root)) {
                for name in site.reference.literal.iter().chain(site.reference.aliases) {
                    doc.remove(site.holder, name);
                }
            }
            Ok(doc.node(root).to_json())
        })
    }
}
