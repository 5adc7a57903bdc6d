//! What a release makes of a schema's `type` and `format`.

use crdc_core::Release;
use crdc_core::support::{Change, Format, Type, Width};

/// `None` is a format that the server drops.
pub(crate) fn known(ty: Type, name: &str, release: Release) -> Option<Format> {
    if release.has(Change::NumberRanges) {
        match (ty, name) {
            (Type::Integer, "int32" | "int64") | (Type::Number, "float" | "double") => return Some(Format::Numeric),
            (Type::String | Type::IntOrString | Type::Any, _) => {}
            _ => return None,
        }
    }
    match Format::from_name(name)? {
        Format::ShortName | Format::LongName if !release.has(Change::NameFormats) => None,
        format => Some(format),
    }
}

/// `None` if the release takes any number there.
pub(crate) fn width(ty: Type, name: &str, release: Release) -> Option<Width> {
    match (ty, name) {
        _ if !release.has(Change::NumberRanges) => None,
        (Type::Integer, "int32") => Some(Width::Int32),
        (Type::Integer, "int64") => Some(Width::Int64),
        (Type::Integer, _) => Some(Width::Integer),
        (Type::Number, "float") => Some(Width::Float),
        _ => None,
    }
}
