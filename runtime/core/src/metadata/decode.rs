//! What decoding into Go's `ObjectMeta` does: refuse wrong types, prune unknown fields, drop empty ones.

use crdc_document::{Document, Id, Node, Tag};

use super::object_meta::{GoType, OBJECT_META_IN_GO, Struct};
use crate::fault::Hint;
use crate::go::time;
use crate::tally::{Tally, Unknown};

pub(crate) struct Malformed {
    pub node: Id,
    /// Go's.
    pub message: String,
    pub hint: Hint,
}

pub(crate) fn decode(doc: &mut Document, tally: &mut Tally, meta: Id) -> Result<(), Malformed> {
    let node = doc.node(meta);
    if !matches!(node.tag(), Tag::Object | Tag::Null) {
        let message = format!("json: cannot unmarshal {} into Go value of type v1.ObjectMeta", json_type(node));
        return Err(Malformed { node: meta, message, hint: Hint::None });
    }
    decode_struct(doc, tally, meta, &OBJECT_META_IN_GO)
}

fn decode_struct(doc: &mut Document, tally: &mut Tally, id: Id, of: &'static Struct) -> Result<(), Malformed> {
    if doc.node(id).is_null() {
        let empty = doc.push(Tag::Object, 0, 0);
        doc.replace(id, empty);
    }
    let mut previous = None;
    let mut cursor = doc.first_child(id);
    while let Some(member) = cursor {
        cursor = doc.next_sibling(member);
        let node = doc.node(member);
        let kept = match (of.field)(node.key_bytes()) {
            None => {
                tally.unknown.push(Unknown { node: member, owner: of.shape });
                false
            }
            Some(_) if node.is_null() => false,
            Some(ty) => decode_field(doc, tally, member, ty, of)?,
        };
        if kept {
            previous = Some(member);
        } else {
            doc.unlink(previous, member);
        }
    }
    for name in of.always {
        if doc.node(id).get(name).is_none() && doc.fits_allowance(0) {
            doc.set_string(id, name, "");
        }
    }
    Ok(())
}

/// Returns whether the field is written back.
#[inline]
fn decode_field(doc: &mut Document, tally: &mut Tally, id: Id, ty: GoType, of: &Struct) -> Result<bool, Malformed> {
    let node = doc.node(id);
    let expected = match (ty, node.tag()) {
        (GoType::String | GoType::Text(_), Tag::String) => return Ok(node.as_str() != Some("")),
        (GoType::Bool, Tag::Bool) | (GoType::Raw, _) => return Ok(true),
        (GoType::Int64, _) if is_int64(node) => {
            return Ok(node.as_i64() != Some(0) || !node.is_named("generation"));
        }
        (GoType::Time, Tag::String) => {
            let text = node.as_str().unwrap_or_default();
            return time::check_rfc3339(text).map(|()| true).map_err(|message| Malformed {
                node: id,
                message,
                hint: Hint::None,
            });
        }
        (GoType::StringMap, Tag::Object) | (GoType::Strings | GoType::Structs(_), Tag::List) => {
            return decode_elements(doc, tally, id, ty, of).map(|()| !doc.node(id).is_empty());
        }
        (GoType::String | GoType::Time, _) => return Err(not_a_string(node, node, of)),
        (GoType::Text(name), _) => name.to_owned(),
        (GoType::Int64, _) => "int64".to_owned(),
        (GoType::Bool, _) => "bool".to_owned(),
        (GoType::StringMap, _) => "map[string]string".to_owned(),
        (GoType::Strings, _) => "[]string".to_owned(),
        (GoType::Structs(item), _) => format!("[]v1.{}", item.name),
    };
    Err(mistyped(node, node, of, &expected))
}

/// The server writes metadata out and reads it again, so a whole float counts if it is in range.
fn is_int64(node: Node<'_>) -> bool {
    match node.tag() {
        Tag::Int => true,
        Tag::Float => node.as_f64().is_some_and(|float| float.fract() == 0.0 && float.abs() < i64::MAX as f64),
        _ => false,
    }
}

fn decode_elements(doc: &mut Document, tally: &mut Tally, id: Id, ty: GoType, of: &Struct) -> Result<(), Malformed> {
    let mut cursor = doc.first_child(id);
    while let Some(element) = cursor {
        cursor = doc.next_sibling(element);
        let node = doc.node(element);
        match (ty, node.tag()) {
            (GoType::Structs(item), Tag::Object | Tag::Null) => decode_struct(doc, tally, element, item)?,
            (GoType::Structs(item), _) => return Err(mistyped(node, doc.node(id), of, &format!("v1.{}", item.name))),
            (_, Tag::String) => {}
            (_, Tag::Null) => {
                let empty = doc.push(Tag::String, 0, 0);
                doc.replace(element, empty);
            }
            _ => return Err(not_a_string(node, doc.node(id), of)),
        }
    }
    Ok(())
}

#[cold]
fn mistyped(node: Node<'_>, field: Node<'_>, of: &Struct, expected: &str) -> Malformed {
    let found = match node.tag() {
        Tag::Float if expected == "int64" => format!("number {}", node.to_go_json()),
        _ => json_type(node).to_owned(),
    };
    let place = format!("{}.{}{}", of.name, of.path, field.key());
    let message = format!("json: cannot unmarshal {found} into Go struct field {place} of type {expected}");
    Malformed { node: node.id(), message, hint: Hint::None }
}

#[cold]
fn not_a_string(node: Node<'_>, field: Node<'_>, of: &Struct) -> Malformed {
    Malformed { hint: Hint::WantsString, ..mistyped(node, field, of, "string") }
}

fn json_type(node: Node<'_>) -> &'static str {
    match node.tag() {
        Tag::Null => "null",
        Tag::Bool => "bool",
        Tag::Int | Tag::Float => "number",
        Tag::String => "string",
        Tag::List => "array",
        Tag::Object => "object",
    }
}
