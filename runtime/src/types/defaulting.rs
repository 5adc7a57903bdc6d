//! The schema's defaults, for typed objects.

use std::fmt;

use crdc_core::support::Shape;
use crdc_document::path::steps;
use serde::de::DeserializeOwned;

use super::documents::with_defaults;
use super::resource::{Definition, Kinded, encode_resource, rebuilt, root_shape};
use super::{Blank, Json};
use crate::Validator;

/// Why a field's default cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum DefaultError {
    /// The schema has nothing at this path.
    NoSuchField(String),
    /// The field at this path has no default.
    NoDefault(String),
    /// The default at this path is not of the type that was asked for.
    WrongType(String, serde_json::Error),
}

impl fmt::Display for DefaultError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchField(path) => write!(f, "there is no field `{path}`"),
            Self::NoDefault(path) => write!(f, "`{path}` has no default"),
            Self::WrongType(path, error) => write!(f, "the default of `{path}` is of another type: {error}"),
        }
    }
}

impl std::error::Error for DefaultError {}

pub fn defaulted<T: Kinded + Blank>(resource: &T) -> T {
    rebuilt(with_defaults(&encode_resource(resource), root_shape(resource)))
}

pub fn default_at<T: DeserializeOwned>(
    validator: &Validator,
    definition: &Definition,
    path: &str,
) -> Result<T, DefaultError> {
    let mut shape = definition.shape_in(validator);
    for step in steps(path) {
        let is_position = step == "*" || step.parse::<usize>().is_ok();
        let below = if is_position && shape.items.is_some() { shape.items } else { shape.member(step) };
        shape = below.ok_or_else(|| DefaultError::NoSuchField(path.to_owned()))?;
    }
    let default = default_of(shape).ok_or_else(|| DefaultError::NoDefault(path.to_owned()))?;
    serde_json::from_value(with_defaults(&default, shape))
        .map_err(|error| DefaultError::WrongType(path.to_owned(), error))
}

fn default_of(shape: &Shape) -> Option<Json> {
    serde_json::from_str(shape.default?).ok()
}
