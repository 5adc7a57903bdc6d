//! The sizes that the server reads from a schema.

use crdc_core::Release;
use crdc_core::support::cel::escape;
use crdc_core::support::{Change, Type};

use super::paths::Segment;
use crate::cel::types::Ty;
use crate::model::Schema;

/// The largest request, in bytes.
const REQUEST: u64 = 3 << 20;
/// The most that stands between a pair of quotes or brackets.
const CONTENT: u64 = REQUEST - 2;
/// A character of a string takes up to this many bytes.
const BYTES_PER_CHARACTER: u64 = 4;
const LONGEST_NAME: u64 = 253;

/// A release's view of schemas, in which some may be given other bounds, to see what would fit.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'b> {
    pub release: Release,
    pub changed: &'b [&'b Schema],
    /// The bound of each schema in `changed`.
    pub changed_to: u64,
}

/// What a path leads to.
pub(super) struct Found<'s> {
    pub size: u64,
    /// The schema whose bound decides the size, if one does.
    pub schema: Option<&'s Schema>,
}

impl Bounds<'_> {
    pub fn as_written(release: Release) -> Self {
        Self { release, changed: &[], changed_to: 0 }
    }

    /// The keyword that would bound the size of such a value, if any does.
    pub fn keyword(self, schema: &Schema) -> Option<&'static str> {
        match (schema.ty, schema.format.as_str()) {
            (Type::String, "duration" | "date" | "date-time") => None,
            (Type::String, _) => Some("maxLength"),
            (Type::IntOrString, _) if self.release.has(Change::IntOrStringLengthEstimate) => Some("maxLength"),
            (Type::Array, _) => Some("maxItems"),
            (Type::Object, _) if schema.is_map() => Some("maxProperties"),
            _ => None,
        }
    }

    /// The value of that keyword.
    pub fn bound(self, schema: &Schema) -> Option<u64> {
        self.keyword(schema)?;
        if self.changed.iter().any(|&changed| std::ptr::eq(changed, schema)) {
            return Some(self.changed_to);
        }
        let range = match schema.ty {
            Type::Array => schema.item_count,
            Type::Object => schema.property_count,
            _ => schema.length,
        };
        range.max.map(|max| max as u64)
    }

    /// How many times a rule on `this` can run for one object. `above` are the schemas from the root down to it.
    pub fn repetitions(self, above: &[&Schema], this: &Schema) -> u64 {
        let mut product: u64 = 1;
        for container in above.iter().filter(|schema| matches!(schema.ty, Type::Array | Type::Object)) {
            if self.keyword(container).is_none() {
                continue;
            }
            // Without a bound, as many as fit in a request, with a comma after each.
            let Some(bound) = self.bound(container) else { return REQUEST / (least_bytes(this) + 1) };
            product = product.saturating_mul(bound);
        }
        product
    }

    /// The server skips a path's first segment, taking it for `self`, whatever it is.
    pub(super) fn find<'s>(self, this: &'s Schema, path: &[Segment<'_>]) -> Option<Found<'s>> {
        let (_, below) = path.split_first()?;
        let mut schema = this;
        for (position, segment) in below.iter().enumerate() {
            let rest = &below[position + 1..];
            schema = match *segment {
                Segment::Items | Segment::Values => element(schema)?,
                // A key counts as an empty string.
                Segment::Keys if rest.is_empty() && schema.values().is_some() => {
                    return Some(Found { size: 0, schema: None });
                }
                Segment::Keys | Segment::Indices => return None,
                Segment::Name("metadata") if let Some(size) = self.name_size(schema, rest) => {
                    return Some(Found { size, schema: None });
                }
                Segment::Name(spelling) => field(schema, spelling)?,
            };
        }
        Some(Found { size: self.size(schema), schema: Some(schema) })
    }

    /// Of a name that a resource has without declaring it. `path` starts below `metadata`.
    fn name_size(self, resource: &Schema, path: &[Segment<'_>]) -> Option<u64> {
        if !self.release.has(Change::NameLengthEstimate) || !resource.implies_identity() {
            return None;
        }
        let (name, longest) = match path {
            [Segment::Name(name @ "name")] => (name, LONGEST_NAME),
            [Segment::Name(name @ "generateName")] => (name, LONGEST_NAME - 1),
            _ => return None,
        };
        let declared = resource.property("metadata").and_then(|metadata| metadata.property(name));
        let bound = declared.and_then(|declared| self.bound(declared)).unwrap_or(longest);
        Some(bound.min(longest) * BYTES_PER_CHARACTER)
    }

    fn size(self, schema: &Schema) -> u64 {
        let bound = self.bound(schema);
        let in_bytes = bound.map(|characters| characters * BYTES_PER_CHARACTER);
        match (schema.ty, schema.format.as_str()) {
            (Type::String, "byte") => bound.unwrap_or(CONTENT),
            (Type::String, "date") => 12,
            (Type::String, "duration" | "date-time") => 32,
            (Type::String, _) => in_bytes.or_else(|| longest_member(schema)).unwrap_or(CONTENT),
            (Type::IntOrString, _) => in_bytes.unwrap_or(CONTENT),
            // An item takes a comma too; an entry also takes a colon and a key of two characters in quotes.
            (Type::Array, _) if let Some(items) = &schema.items => {
                bound.unwrap_or_else(|| CONTENT / (least_bytes(items) + 1))
            }
            (Type::Object, _) if let Some(values) = schema.values() => {
                bound.unwrap_or_else(|| CONTENT / (least_bytes(values) + 6))
            }
            _ => 0,
        }
    }
}

fn element(container: &Schema) -> Option<&Schema> {
    if container.ty == Type::Array { container.items.as_deref() } else { container.values() }
}

/// Only by its escaped name, so the size of `self.namespace` is unknown.
fn field<'s>(object: &'s Schema, spelling: &str) -> Option<&'s Schema> {
    let name = object.visible_names().find(|name| escape(name).is_some_and(|escaped| escaped == spelling))?;
    object.visible_property(name).filter(|property| Ty::of(property).is_some())
}

fn longest_member(schema: &Schema) -> Option<u64> {
    schema.enumeration.iter().map(|member| member.as_str().map_or(0, str::len) as u64).max()
}

/// The length of the shortest JSON that fits the schema.
fn least_bytes(schema: &Schema) -> u64 {
    match (schema.ty, schema.format.as_str()) {
        (Type::Integer | Type::Number | Type::IntOrString, _) => 1,
        (Type::Boolean, _) => 4,
        (Type::String, "duration") => 3,
        (Type::String, "date") => 12,
        (Type::String, "date-time") => 21,
        (Type::Object, _) if schema.values().is_none() => {
            let mut bytes = 2;
            for name in schema.visible_names().filter(|name| schema.requires(name)) {
                let Some(property) = schema.visible_property(name) else { continue };
                if property.default.is_none() && Ty::of(property).is_some() {
                    // With two quotes, a colon and a comma.
                    bytes += name.len() as u64 + least_bytes(property) + 4;
                }
            }
            bytes
        }
        _ => 2,
    }
}
