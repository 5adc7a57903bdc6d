//! The checks of every generated kind, for generic code.

use super::WrongValues;
use super::resource::{Kinded, ensure_fit, json};
use crate::{Invalid, Request};

/// Every generated kind has this trait, and so has `Resource`, the enum of them all.
///
/// ```
/// use crdc_core::{Invalid, Validate};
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

    /// Fails if a field hides a stored value that it cannot hold. See [`Unfit`](crate::Unfit).
    fn ensure_fit(&self) -> Result<(), WrongValues>;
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

    fn ensure_fit(&self) -> Result<(), WrongValues> {
        ensure_fit(self)
    }
}

pub fn validate(new: &dyn Kinded) -> Result<(), Invalid> {
    new.validator().validate(Request::create(&json(new)))
}

pub fn validate_update(new: &dyn Kinded, old: &dyn Kinded) -> Result<(), Invalid> {
    new.validator().validate(Request::update(&json(new), &json(old)))
}

pub fn validate_status_update(new: &dyn Kinded, old: &dyn Kinded) -> Result<(), Invalid> {
    new.validator().validate(Request::update_status(&json(new), &json(old)))
}
