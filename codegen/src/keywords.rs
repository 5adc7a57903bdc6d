//! The keys that a schema may have.

pub const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
pub const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
pub const MAP_KEYS: &str = "x-kubernetes-list-map-keys";
pub const MAP_TYPE: &str = "x-kubernetes-map-type";
pub const VALIDATIONS: &str = "x-kubernetes-validations";

pub const IMMUTABLE: &str = "x-crdc-immutable";
/// Another spelling of [`IMMUTABLE`], which wins where a schema has both.
pub const KUBERNETES_IMMUTABLE: &str = "x-kubernetes-immutable";
pub const EXCLUSIVE: &str = "x-crdc-exclusive";
pub const EXEMPT_USERS: &str = "x-crdc-exempt-users";
pub const REFERENCE: &str = "x-crdc-reference";

/// What crdc adds, and a server does not know.
pub const EXTENSIONS: [&str; 5] = [IMMUTABLE, KUBERNETES_IMMUTABLE, EXCLUSIVE, EXEMPT_USERS, REFERENCE];

/// What the server keeps.
pub const STANDARD: [&str; 37] = [
    "type",
    "description",
    "properties",
    "items",
    "required",
    "format",
    "default",
    "enum",
    "additionalProperties",
    "nullable",
    "pattern",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "uniqueItems",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "title",
    "example",
    "externalDocs",
    PRESERVE,
    EMBEDDED,
    INT_OR_STRING,
    LIST_TYPE,
    MAP_KEYS,
    MAP_TYPE,
    VALIDATIONS,
];

/// The parts of JSON Schema that the server refuses.
pub const UNSUPPORTED: [&str; 7] =
    ["$ref", "$schema", "id", "definitions", "dependencies", "patternProperties", "additionalItems"];

/// The `action` of [`IMMUTABLE`]: what becomes of a request that breaks the rule.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Deny,
    Warn,
}
