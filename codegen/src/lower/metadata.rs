//! Schemas for the parts of `metadata`. CRDs leave them out, but an extension needs one to stand on.

use super::cursor::Cursor;
use crate::diagnostics::Place;
use crate::tree::Tree;

/// The schema of `metadata.name` or another `field` of the metadata, added at `at` if the CRD has none. `None` if
/// something on the way is not a map.
pub(super) fn field<'a>(root: Cursor<'a>, field: &str, at: Place) -> Option<Cursor<'a>> {
    let metadata = property_or_insert(root, "metadata", "object", at)?;
    let ty = if matches!(field, "labels" | "annotations") { "object" } else { "string" };
    property_or_insert(metadata, field, ty, at)
}

/// The same for one `key` of the `map` called `labels` or `annotations`.
pub(super) fn key<'a>(root: Cursor<'a>, map: &str, key: &str, at: Place) -> Option<Cursor<'a>> {
    property_or_insert(field(root, map, at)?, key, "string", at)
}

fn property_or_insert<'a>(object: Cursor<'a>, name: &str, ty: &str, at: Place) -> Option<Cursor<'a>> {
    let properties = object.child_or_insert("properties", || Tree::map([], at))?;
    properties.child_or_insert(name, || Tree::map([("type", Tree::string(ty, at))], at))
}
