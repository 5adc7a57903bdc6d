//! Listing and resolving the references that `x-crdc-reference` declares.
//!
//! The look-ups that need kube are in `crdc-runtime`.

mod answer;
mod batch;
mod fallback;
mod lookup;
mod manifests;
mod outcome;
mod permits;
mod question;
mod resolver;
mod selection;
mod sites;
mod target;
mod template;

#[doc(hidden)]
pub use batch::Batch;
#[doc(hidden)]
pub use crdc_document::secret::HIDDEN;
pub use lookup::{Lookup, LookupError};
pub use manifests::Manifests;
pub use outcome::{ResolveError, Resolved, State, Unresolved};
#[doc(hidden)]
pub use question::Referrer;
use resolver::Resolver;
pub use selection::Selection;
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
