//! The keys that a schema may have.

pub(crate) const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
pub(crate) const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub(crate) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub(crate) const LIST_TYPE: &str = "x-kubernetes-list-type";
pub(crate) const MAP_KEYS: &str = "x-kubernetes-list-map-keys";
pub(crate) const MAP_TYPE: &str = "x-kubernetes-map-type";
pub(crate) const VALIDATIONS: &str = "x-kubernetes-validations";

pub(crate) const IMMUTABLE: &str = "x-crdc-immutable";
/// Another spelling of [`IMMUTABLE`], which wins where a schema has both.
pub(crate) const KUBERNETES_IMMUTABLE: &str = "x-kubernetes-immutable";
pub(crate) const EXCLUSIVE: &str = "x-crdc-exclusive";
pub(crate) const EXEMPT_USERS: &str = "x-crdc-exempt-users";
pub(crate) const REFERENCE: &str = "x-crdc-reference";

/// What crdc adds, and a server does not know.
pub(crate) const EXTENSIONS: [&str; 5] = [IMMUTABLE, KUBERNETES_IMMUTABLE, EXCLUSIVE, EXEMPT_USERS, REFERENCE];

/// What the server keeps.
pub(crate) const STANDARD: [&str; 37] = [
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
pub(crate) const UNSUPPORTED: [&str; 7] =
    ["$ref", "$schema", "id", "definitions", "dependencies", "patternProperties", "additionalItems"];

/// The `action` of [`IMMUTABLE`]: what becomes of a request that breaks the rule.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Deny,
    Warn,
}
