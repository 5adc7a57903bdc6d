//! The error for values that a Rust type cannot hold.

use std::fmt;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::Cause;

/// Some fields hold a value that their Rust type cannot, or are required and absent.
///
/// Decoding gives its text as serde's error. `try_from`, `merge` and `checked` return it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldError {
    /// Such as `Pool "default/orders"`. Empty for a struct below a kind.
    pub object: String,
    /// One for each field, and never empty. Past the first ten, a last one says how many more there are.
    pub causes: Vec<Cause>,
}

impl FieldError {
    pub(super) fn of_part(causes: Vec<Cause>) -> Self {
        Self { object: String::new(), causes }
    }

    pub(super) fn of_object(kind: &str, metadata: &ObjectMeta, causes: Vec<Cause>) -> Self {
        let object = match (&metadata.namespace, &metadata.name) {
            (Some(namespace), Some(name)) => format!("{kind} {:?}", format!("{namespace}/{name}")),
            (None, Some(name)) => format!("{kind} {name:?}"),
            (_, None) => kind.to_owned(),
        };
        Self { object, causes }
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.object.is_empty() {
            write!(f, "{} does not fit its type: ", self.object)?;
        }
        let mut separator = "";
        for cause in &self.causes {
            f.write_str(separator)?;
            // A map's key may hold a line break, which must not start a line of a log.
            for character in cause.to_string().chars() {
                if crdc_document::escape::is_unsafe(character) {
                    write!(f, "{}", character.escape_default())?;
                } else {
                    write!(f, "{character}")?;
                }
            }
            separator = "; ";
        }
        Ok(())
    }
}

impl std::error::Error for FieldError {}
