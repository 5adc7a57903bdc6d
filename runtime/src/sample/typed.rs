//! Samples as structs.

use crdc_sample::{SampleError, Sampler};
use serde::de::DeserializeOwned;

use crate::Validator;
use crate::support::Definition;

/// Every generated kind has this trait, for generic code.
pub trait Sampled: DeserializeOwned {
    /// What makes its objects, as JSON.
    fn sampler() -> &'static Sampler;
}

/// For one version of a generated kind.
pub fn sampler_of(validator: &Validator, definition: &Definition) -> Sampler {
    let kind = validator.find(definition.api_version, definition.kind).expect("a kind is in its own validator");
    Sampler::new(kind, definition.crd).expect("crdc checked this CRD")
}

/// Only a field with a type of the user's own can fail to decode.
#[track_caller]
pub fn sampled<K: Sampled>(json: Result<String, SampleError>) -> K {
    let name = std::any::type_name::<K>();
    let json = match json {
        Ok(json) => json,
        Err(error) => panic!("{name}: {error}"),
    };
    match serde_json::from_str(&json) {
        Ok(object) => object,
        Err(error) => panic!("{name} cannot hold this valid object: {error}\n{json}"),
    }
}
