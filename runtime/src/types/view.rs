//! A kind's methods for references, and its view of what they resolve to.

use std::fmt;

use crdc_core::references::{HIDDEN, Referrer};
use crdc_core::tooling::Session;

use super::resource::{Kinded, add_to};
use crate::Validator;
use crate::references::{Lookup, Reference, ResolveError, Resolved};

/// The methods of a kind that has references.
#[doc(hidden)]
#[macro_export]
macro_rules! resolved_references {
    (@one $values:expr) => { $values.pop().map(|resolved| resolved.value) };
    (@keyed $values:expr) => { $values.pop() };
    (@many $values:expr) => { $values };
    ($kind:ident, $view:ident $(, $form:ident $field:ident = $place:expr)*; $all:ident) => {
        impl $kind {
            /// The references that this object sets.
            #[cfg_attr(debug_assertions, inline)]
            pub fn references(&self) -> ::std::vec::Vec<$crate::references::Reference> {
                $crate::support::references_of(self)
            }

            /// The value of every reference that this object sets. The object itself is never touched.
            pub async fn resolve(
                &self,
                lookup: &impl $crate::references::Lookup,
            ) -> ::std::result::Result<$view, $crate::references::ResolveError> {
                let validator = $crate::support::Kinded::validator(self);
                let all = $crate::support::resolve_all(validator, $crate::support::json(self), lookup).await?;
                ::std::result::Result::Ok($view {
                    $($field: $crate::resolved_references!(@$form $crate::support::values_at(&all, &$place)),)*
                    $all: all,
                })
            }

            /// Removes the literal and its aliases wherever a reference is set.
            #[cfg_attr(debug_assertions, inline)]
            pub fn clear_resolved(&mut self) {
                $crate::support::clear_resolved(self);
            }
        }
    };
}

/// A kind that has references, its view, the view's list of them all, and the place of each other field.
#[doc(hidden)]
#[macro_export]
macro_rules! reference_view {
    ($kind:ident, $view:ident, $all:ident $(, $form:ident $field:ident = $place:expr)*) => {
        $crate::resolved_references!($kind, $view $(, $form $field = $place)*; $all);

        impl $view {
            /// The reference at a path such as `spec.routes[0].backendRef`, if it is set.
            #[cfg_attr(debug_assertions, inline)]
            pub fn get(&self, field: &str) -> ::std::option::Option<&$crate::references::Resolved> {
                self.$all.iter().find(|resolved| resolved.field == field)
            }
        }

        /// Hides what came from a Secret.
        impl ::std::fmt::Debug for $view {
            #[cfg_attr(debug_assertions, inline)]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::support::debug_view(f, &self.$all, &[$((::std::stringify!($field), &$place, &self.$field)),*])
            }
        }
    };
}

pub fn references_of(resource: &dyn Kinded) -> Vec<Reference> {
    Session::with(|session| {
        let root = add_to(&mut session.doc, resource);
        Referrer::of(resource.validator(), session, root).map(Referrer::into_references).unwrap_or_default()
    })
}

/// All of an object's references, or why not.
pub async fn resolve_all(
    validator: &Validator,
    object: Vec<u8>,
    lookup: &impl Lookup,
) -> Result<Vec<Resolved>, ResolveError> {
    let mut resolved = Vec::new();
    let mut unresolved = Vec::new();
    for outcome in validator.resolve(&object, lookup).await? {
        match outcome {
            Ok(value) => resolved.push(value),
            Err(failure) if failure.is_optional => {}
            Err(failure) => unresolved.push(failure),
        }
    }
    if unresolved.is_empty() { Ok(resolved) } else { Err(ResolveError::Unresolved(unresolved)) }
}

pub fn values_at(resolved: &[Resolved], place: &[&str]) -> Vec<Resolved> {
    resolved.iter().filter(|one| one.place == place).cloned().collect()
}

/// Each of `fields` is a name, a place and a value.
pub fn debug_view(
    f: &mut fmt::Formatter<'_>,
    all: &[Resolved],
    fields: &[(&str, &[&str], &dyn fmt::Debug)],
) -> fmt::Result {
    let mut view = f.debug_struct("ResolvedReferences");
    for &(name, place, value) in fields {
        if all.iter().any(|one| one.place == place && one.is_secret()) {
            view.field(name, &format_args!("{HIDDEN}"));
        } else {
            view.field(name, value);
        }
    }
    view.finish_non_exhaustive()
}
