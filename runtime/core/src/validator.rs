//! The validator for a set of kinds: the entry point of everything that judges an object.

use std::fmt;
use std::sync::OnceLock;

use crdc_document::go::text::quote;
use crdc_document::{Node, Tag, same_bytes};

use crate::builtin::{Absence, BuiltinCatalog};
use crate::kind::Kind;
use crate::review::Review;
use crate::session::{Session, Subject};
use crate::verdict::{Cause, Invalid, Reason, Verdict};

/// A create or an update, as JSON.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    object: &'a [u8],
    old: Option<&'a [u8]>,
    status_only: bool,
    user: Option<&'a str>,
}

impl<'a> Request<'a> {
    /// The creation of `object`.
    pub fn create(object: &'a [u8]) -> Self {
        Self { object, old: None, status_only: false, user: None }
    }

    /// An update that replaces `old` with `object`.
    pub fn update(object: &'a [u8], old: &'a [u8]) -> Self {
        Self { old: Some(old), ..Self::create(object) }
    }

    /// An update through the status subresource.
    pub fn update_status(object: &'a [u8], old: &'a [u8]) -> Self {
        Self { status_only: true, ..Self::update(object, old) }
    }

    /// Names who asks, for `x-crdc-exempt-users`.
    #[must_use]
    pub fn by(self, user: &'a str) -> Self {
        Self { user: Some(user), ..self }
    }
}

const BUCKETS: usize = 1024;

/// The compiled validators of a set of kinds. Generated code has one, called `VALIDATOR`.
pub struct Validator {
    groups: &'static [&'static [&'static Kind]],
    by_kind: OnceLock<Vec<Vec<&'static Kind>>>,
    builtin: Option<&'static dyn BuiltinCatalog>,
    manifests: &'static [&'static [&'static str]],
}

/// The JSON of a group's CRDs and policies, in a build that has a use for them.
#[doc(hidden)]
#[cfg(feature = "manifests")]
#[macro_export]
macro_rules! manifests {
    ($($file:literal),* $(,)?) => { &[$(include_str!($file)),*] };
}

#[doc(hidden)]
#[cfg(not(feature = "manifests"))]
#[macro_export]
macro_rules! manifests {
    ($($file:tt)*) => {
        &[]
    };
}

/// Whether [`manifests!`] keeps them.
pub const KEEPS_MANIFESTS: bool = cfg!(feature = "manifests");

impl Validator {
    #[doc(hidden)]
    pub const fn new(groups: &'static [&'static [&'static Kind]]) -> Self {
        Self::with_manifests(groups, &[])
    }

    /// With the [`manifests!`] of each group.
    #[doc(hidden)]
    pub const fn with_manifests(
        groups: &'static [&'static [&'static Kind]],
        manifests: &'static [&'static [&'static str]],
    ) -> Self {
        Self { groups, by_kind: OnceLock::new(), builtin: None, manifests }
    }

    /// For a validator that has built-in kinds among its groups.
    #[doc(hidden)]
    #[must_use]
    pub fn with_builtin(self, catalog: &'static dyn BuiltinCatalog) -> Self {
        Self { builtin: Some(catalog), ..self }
    }

    /// Gives kube-apiserver's verdict. An ordinary valid object allocates nothing once the thread is warm.
    ///
    /// Unknown fields are pruned, not refused; [`Validator::review`] lists them.
    pub fn validate(&self, request: Request<'_>) -> Result<(), Invalid> {
        Session::with(|session| self.run(session, request)?.into_result())
    }

    /// The verdict of [`Validator::validate`] alone. For a create it stops at the first fault, and does not word it.
    pub fn is_valid(&self, request: Request<'_>) -> bool {
        Session::with(|session| {
            if request.old.is_none() {
                session.stop_at_first_fault();
            }
            self.run(session, request).is_ok_and(|review| review.is_allowed())
        })
    }

    /// Like [`Validator::validate`], with the warnings and the object that the server would store.
    pub fn review(&self, request: Request<'_>) -> Verdict {
        Session::with(|session| match self.run(session, request) {
            Ok(mut review) => {
                Verdict { object: review.result().map(|()| review.stored_json()), warnings: review.warnings() }
            }
            Err(invalid) => Verdict { object: Err(invalid), warnings: Vec::new() },
        })
    }

    #[inline]
    fn run<'s>(&self, session: &'s mut Session, request: Request<'_>) -> Result<Review<'s>, Invalid> {
        let object = session.parse(request.object, "the object")?;
        let old = request.old.map(|old| session.parse(old, "the old object")).transpose()?;
        let kind = self.kind_of(session.doc.node(object))?;
        Ok(session.review(kind, Subject { object, old, status_only: request.status_only, user: request.user }))
    }
}

/// Finding kinds, for the tools. Tied to this exact version.
#[doc(hidden)]
impl Validator {
    /// Every served version of every kind.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> + use<> {
        self.groups.iter().flat_map(|group| group.iter().copied())
    }

    /// The JSON of each CRD, and of each set of policies, if the build keeps them.
    pub fn manifests(&self) -> Vec<&'static str> {
        self.manifests.concat()
    }

    /// Every version, in every group, of the kinds called `kind`.
    #[inline]
    pub fn named(&self, kind: &str) -> impl Iterator<Item = &'static Kind> {
        let buckets = self.by_kind.get_or_init(|| {
            let mut buckets = vec![Vec::new(); BUCKETS];
            for known in self.kinds() {
                buckets[bucket(known.kind)].push(known);
            }
            buckets
        });
        buckets[bucket(kind)].iter().copied().filter(move |known| same_bytes(known.kind.as_bytes(), kind.as_bytes()))
    }

    /// The kind that has this `apiVersion` and `kind`.
    #[inline]
    pub fn find(&self, api_version: &str, kind: &str) -> Option<&'static Kind> {
        self.named(kind).find(|known| same_bytes(known.api_version.as_bytes(), api_version.as_bytes()))
    }

    /// Any served version of the kind that `object` says that it is, whose own version need not be served.
    pub fn relative_of(&self, object: Node<'_>) -> Option<&'static Kind> {
        let (group, _) = object.get_str("apiVersion")?.split_once('/')?;
        self.named(object.get_str("kind")?).find(|known| known.group() == group)
    }

    /// Why a kind that is not found, and seems to be built in, is not there.
    pub fn absence(&self, api_version: &str, kind: &str) -> Option<Absence> {
        self.builtin?.absence(api_version, kind)
    }

    /// The kind that `object` says that it is.
    #[inline]
    pub fn kind_of(&self, object: Node<'_>) -> Result<&'static Kind, Invalid> {
        let api_version = object.get_str("apiVersion");
        let kind = object.get_str("kind");
        let found = api_version.zip(kind).and_then(|(api_version, kind)| self.find(api_version, kind));
        found.ok_or_else(|| {
            Invalid::of(match (api_version, kind) {
                _ if object.tag() != Tag::Object => Cause::malformed("", "expected a JSON object".to_owned()),
                (None, _) => Cause::new("apiVersion", Reason::Required, "", "must be a string"),
                (_, None) => Cause::new("kind", Reason::Required, "", "must be a string"),
                (Some(api_version), Some(kind)) => {
                    let detail = match self.absence(api_version, kind) {
                        Some(Absence { message, help: Some(help), .. }) => format!("{message}; {help}"),
                        Some(absence) => absence.message,
                        None => format!("no such kind is known in version {}", quote(api_version)),
                    };
                    Cause::new("kind", Reason::NotSupported, quote(kind), &detail)
                }
            })
        })
    }
}

/// What the rules of a request cost, in the server's units. Tests hold the two back ends to the same figure.
pub fn work_spent(validator: &Validator, request: Request<'_>) -> Result<u64, Invalid> {
    Session::with(|session| Ok(validator.run(session, request)?.tally.work_spent))
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.kinds().map(|kind| (kind.api_version, kind.kind))).finish()
    }
}

#[inline]
fn bucket(kind: &str) -> usize {
    let byte = |at: usize| usize::from(kind.as_bytes().get(at).copied().unwrap_or(0));
    let len = kind.len();
    (len * 131 + byte(0) * 31 + byte(len / 2) * 7 + byte(len.wrapping_sub(2))) % BUCKETS
}
