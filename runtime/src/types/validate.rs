//! The checks of every generated kind, for generic code.

use crdc_core::tooling::{Session, Subject};

use super::resource::{Kinded, add_to};
use crate::Invalid;

/// Every generated kind has this trait, and so has `Resource`, the enum of them all.
///
/// ```
/// use crdc_runtime::{Invalid, Validate};
///
/// fn check_all<K: Validate>(children: &[K]) -> Result<(), Invalid> {
///     children.iter().try_for_each(K::validate)
/// }
/// ```
pub trait Validate {
    /// Gives kube-apiserver's verdict on creating this object.
    fn validate(&self) -> Result<(), Invalid>;

    /// Gives the verdict on replacing `old` with this object: immutability, transition rules and ratcheting.
    fn validate_update(&self, old: &Self) -> Result<(), Invalid>;

    /// Gives the verdict on writing this object's status, through the subresource, over that of `old`.
    fn validate_status_update(&self, old: &Self) -> Result<(), Invalid>;
}

impl<K: Kinded> Validate for K {
    fn validate(&self) -> Result<(), Invalid> {
        validate(self)
    }

    fn validate_update(&self, old: &Self) -> Result<(), Invalid> {
        validate_update(self, old)
    }

    fn validate_status_update(&self, old: &Self) -> Result<(), Invalid> {
        validate_status_update(self, old)
    }
}

pub fn validate(new: &dyn Kinded) -> Result<(), Invalid> {
    judge(new, None, false)
}

pub fn validate_update(new: &dyn Kinded, old: &dyn Kinded) -> Result<(), Invalid> {
    judge(new, Some(old), false)
}

pub fn validate_status_update(new: &dyn Kinded, old: &dyn Kinded) -> Result<(), Invalid> {
    judge(new, Some(old), true)
}

fn judge(new: &dyn Kinded, old: Option<&dyn Kinded>, status_only: bool) -> Result<(), Invalid> {
    Session::with(|session| {
        let object = add_to(&mut session.doc, new);
        let old = old.map(|old| add_to(&mut session.doc, old));
        let kind = new.validator().kind_of(session.doc.node(object))?;
        session.review(kind, Subject { object, old, status_only, user: None }).into_result()
    })
}
