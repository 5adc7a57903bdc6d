//! The one description of `ObjectMeta`: as Go decodes it, and as a shape for whatever walks or merges it.

use crdc_document::key_hash;

use crate::shape::{ANY, BOOLEAN, Field, INTEGER, ListType, Presence, STRING, Shape};

#[derive(Clone, Copy)]
pub(super) enum GoType {
    String,
    /// A named string type, such as `types.UID`.
    Text(&'static str),
    Int64,
    Bool,
    Time,
    Raw,
    StringMap,
    Strings,
    Structs(&'static Struct),
}

pub(super) struct Struct {
    pub name: &'static str,
    /// What Go's messages put before a field: the way to this struct from `ObjectMeta`.
    pub path: &'static str,
    pub field: fn(&[u8]) -> Option<GoType>,
    /// Strings that are written even when empty.
    pub always: &'static [&'static str],
    pub shape: &'static Shape,
}

/// The shape of an object whose fields are all optional.
macro_rules! shape_of {
    ($($key:literal: $shape:expr),+) => {{
        const FIELDS: &[Field] = &[$(($key, $shape, Presence::Optional)),+];
        const HASHES: [u64; FIELDS.len().div_ceil(8)] = hash_words(FIELDS);
        Shape { fields: FIELDS, hashes: &HASHES, ..Shape::OBJECT }
    }};
}

/// Declares the shape of a struct, and the function that gives each field's Go type.
macro_rules! go_struct {
    ($visibility:vis $name:ident, $function:ident, atomic: $atomic:literal, $($key:literal: $go_type:expr, $shape:expr;)+) => {
        $visibility static $name: Shape = Shape { atomic: $atomic, ..shape_of!($($key: $shape),+) };

        fn $function(key: &[u8]) -> Option<GoType> {
            $(if key == $key.as_bytes() {
                return Some($go_type);
            })+
            None
        }
    };
}

const fn hash_words<const WORDS: usize>(fields: &[Field]) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    let mut position = 0;
    while position < fields.len() {
        words[position / 8] |= (key_hash(fields[position].0.as_bytes()) as u64) << (position % 8 * 8);
        position += 1;
    }
    words
}

static STRING_MAP: Shape = Shape { values: Some(&STRING), ..Shape::OBJECT };
static FINALIZERS: Shape = Shape { items: Some(&STRING), list: ListType::Set, ..Shape::ARRAY };
static OWNERS: Shape = Shape { items: Some(&OWNER), list: ListType::Map(&["uid"]), ..Shape::ARRAY };
static MANAGERS: Shape = Shape { items: Some(&MANAGER), ..Shape::ARRAY };

go_struct! {
    pub(crate) OBJECT_META, object_meta_field, atomic: false,
    "name": GoType::String, &STRING;
    "namespace": GoType::String, &STRING;
    "labels": GoType::StringMap, &STRING_MAP;
    "annotations": GoType::StringMap, &STRING_MAP;
    "finalizers": GoType::Strings, &FINALIZERS;
    "generateName": GoType::String, &STRING;
    "ownerReferences": GoType::Structs(&OWNER_IN_GO), &OWNERS;
    "uid": GoType::Text("types.UID"), &STRING;
    "resourceVersion": GoType::String, &STRING;
    "generation": GoType::Int64, &INTEGER;
    "creationTimestamp": GoType::Time, &STRING;
    "deletionTimestamp": GoType::Time, &STRING;
    "deletionGracePeriodSeconds": GoType::Int64, &INTEGER;
    "managedFields": GoType::Structs(&MANAGER_IN_GO), &MANAGERS;
    "selfLink": GoType::String, &STRING;
}

go_struct! {
    OWNER, owner_field, atomic: true,
    "apiVersion": GoType::String, &STRING;
    "kind": GoType::String, &STRING;
    "name": GoType::String, &STRING;
    "uid": GoType::Text("types.UID"), &STRING;
    "controller": GoType::Bool, &BOOLEAN;
    "blockOwnerDeletion": GoType::Bool, &BOOLEAN;
}

go_struct! {
    MANAGER, manager_field, atomic: false,
    "manager": GoType::String, &STRING;
    "operation": GoType::Text("v1.ManagedFieldsOperationType"), &STRING;
    "apiVersion": GoType::String, &STRING;
    "time": GoType::Time, &STRING;
    "fieldsType": GoType::String, &STRING;
    "fieldsV1": GoType::Raw, &ANY;
    "subresource": GoType::String, &STRING;
}

/// What CEL rules can see of it.
pub static SEEN_BY_RULES: Shape = shape_of!("name": &STRING, "generateName": &STRING);

pub(super) static OBJECT_META_IN_GO: Struct =
    Struct { name: "ObjectMeta", path: "", field: object_meta_field, always: &[], shape: &OBJECT_META };

static OWNER_IN_GO: Struct = Struct {
    name: "OwnerReference",
    path: "ownerReferences.",
    field: owner_field,
    always: &["apiVersion", "kind", "name", "uid"],
    shape: &OWNER,
};

static MANAGER_IN_GO: Struct =
    Struct { name: "ManagedFieldsEntry", path: "managedFields.", field: manager_field, always: &[], shape: &MANAGER };
