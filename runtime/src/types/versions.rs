//! From one version's struct to another's.

use crdc_core::support::Document;
use crdc_core::tooling::Audience;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::documents::to_json;
use super::resource::{Kinded, add_to, decode_kind};
use super::{Blank, FieldError};
use crate::Cause;

pub fn converted<T: Kinded + Blank>(source: &dyn Kinded) -> Result<T, FieldError> {
    let target = T::blank().definition();
    let kind = source.validator().find(target.api_version, target.kind);
    let versions = kind.and_then(|kind| kind.versions()).expect("only a kind that has conversions has this");
    // Not the thread's session, which a hook needs if it validates an object.
    let doc = &mut Document::new();
    let object = add_to(doc, source);
    match versions.convert(doc, object, target.api_version, Audience::Author) {
        Ok(converted) => decode_kind(to_json(doc.node(converted))),
        Err(why) => {
            let cause = Cause::invalid("metadata.annotations", "", &why.to_string());
            Err(FieldError::of_object(target.kind, source.object_meta(), vec![cause]))
        }
    }
}

/// A value that the hook's argument cannot hold is one that cannot be converted.
pub fn call_hook<A: DeserializeOwned, B: Serialize>(json: &str, hook: fn(A) -> Option<B>) -> Option<String> {
    serde_json::to_string(&hook(serde_json::from_str(json).ok()?)?).ok()
}

/// A kind, and another version of it.
#[doc(hidden)]
#[macro_export]
macro_rules! converted_from {
    ($name:ident, $other:ty) => {
        impl ::std::convert::TryFrom<&$other> for $name {
            type Error = $crate::FieldError;

            #[cfg_attr(debug_assertions, inline)]
            fn try_from(other: &$other) -> ::std::result::Result<Self, $crate::FieldError> {
                $crate::support::converted(other)
            }
        }

        impl ::std::convert::TryFrom<$other> for $name {
            type Error = $crate::FieldError;

            #[cfg_attr(debug_assertions, inline)]
            fn try_from(other: $other) -> ::std::result::Result<Self, $crate::FieldError> {
                $crate::support::converted(&other)
            }
        }
    };
}
