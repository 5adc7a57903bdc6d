//! Validating values that crdc did not generate, such as kube-derive's structs.

use serde::Serialize;

use crate::{Cause, Invalid, Request, Validator};

/// For any value that serializes to a whole object, with its `apiVersion` and `kind`.
impl Validator {
    /// Gives kube-apiserver's verdict on creating `object`.
    pub fn validate_object(&self, object: &impl Serialize) -> Result<(), Invalid> {
        self.validate(Request::create(&to_json(object)?))
    }

    /// Gives the verdict on replacing `old` with `object`: immutability, transition rules and ratcheting.
    pub fn validate_object_update<T: Serialize>(&self, object: &T, old: &T) -> Result<(), Invalid> {
        self.validate(Request::update(&to_json(object)?, &to_json(old)?))
    }

    /// Gives the verdict on writing the status of `object`, through the subresource, over that of `old`.
    pub fn validate_object_status_update<T: Serialize>(&self, object: &T, old: &T) -> Result<(), Invalid> {
        self.validate(Request::update_status(&to_json(object)?, &to_json(old)?))
    }
}

fn to_json(object: &impl Serialize) -> Result<Vec<u8>, Invalid> {
    serde_json::to_vec(object)
        .map_err(|error| Invalid::of(Cause::malformed("", format!("the object cannot be written as JSON: {error}"))))
}
