//! Every lint, with its reason.

use crdc_codegen::model::{ListKind, Step};
use crdc_core::support::Type;

use super::field::Field;

pub struct Lint {
    pub name: &'static str,
    pub set: Set,
    /// Follows the field's path.
    pub finding: &'static str,
    pub reason: &'static str,
    pub(super) finds: fn(&Field<'_>) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Set {
    Recommended,
    /// Only by name, or with all the others.
    Strict,
}

pub const LINTS: &[Lint] = &[
    Lint {
        name: "list-type",
        set: Set::Recommended,
        finding: "has no `x-kubernetes-list-type`",
        reason: "the list is then atomic, so two managers cannot each apply their own items",
        finds: |field| field.is(Type::Array) && !field.schema.declares_list_type,
    },
    Lint {
        name: "set-of-objects",
        set: Set::Recommended,
        finding: "is a set of objects",
        reason: "a new field or default makes each item another one; give it map keys",
        finds: |field| field.schema.list == ListKind::Set && field.items_are_structs(),
    },
    Lint {
        name: "conditions",
        set: Set::Recommended,
        finding: "is not an optional list of standard conditions, keyed by `type`",
        reason: "tools such as `kubectl wait` read that shape, and controllers share the list by its key",
        finds: |field| {
            field.name() == Some("conditions")
                && field.path[0] == Step::Property("status")
                && !field.has_standard_conditions()
        },
    },
    Lint {
        name: "empty-item",
        set: Set::Recommended,
        finding: "has items with no required field",
        reason: "a stray `-` in YAML then makes an empty item that is valid",
        finds: |field| {
            field.items_are_structs() && field.schema.items.as_ref().is_some_and(|items| items.required.is_empty())
        },
    },
    Lint {
        name: "required-default",
        set: Set::Recommended,
        finding: "is required and has a default",
        reason: "the default comes first, so it is never missing, though clients are told that they must send it",
        finds: |field| field.is_required() && field.schema.default.is_some(),
    },
    Lint {
        name: "integer-format",
        set: Set::Recommended,
        finding: "has no format of int32 or int64",
        reason: "clients choose the width of their integer by it",
        finds: |field| field.is(Type::Integer) && !matches!(field.schema.format.as_str(), "int32" | "int64"),
    },
    Lint {
        name: "float",
        set: Set::Recommended,
        finding: "is a floating-point number",
        reason: "it may change as it passes through clients; use an integer of smaller units, or a quantity",
        finds: |field| field.is(Type::Number),
    },
    Lint {
        name: "nullable",
        set: Set::Recommended,
        finding: "is nullable",
        reason: "a merge patch cannot set null, and most clients cannot tell it from a missing field",
        finds: |field| field.schema.nullable,
    },
    Lint {
        name: "map",
        set: Set::Recommended,
        finding: "is a map of something other than strings",
        reason: "its keys look like fields and cannot be constrained; use a list with map keys",
        finds: |field| field.schema.values().is_some_and(|values| values.ty != Type::String),
    },
    Lint {
        name: "phase",
        set: Set::Recommended,
        finding: "is a phase",
        reason: "a new state breaks the clients that switch on it; use conditions",
        finds: |field| field.name_has_word(&["phase"]),
    },
    Lint {
        name: "timestamp",
        set: Set::Recommended,
        finding: "has `timestamp` in its name",
        reason: "Kubernetes calls such fields `somethingTime`",
        finds: |field| field.name_has_word(&["timestamp"]),
    },
    Lint {
        name: "reference-name",
        set: Set::Recommended,
        finding: "has `reference` in its name",
        reason: "Kubernetes calls such fields `somethingRef` and `somethingRefs`",
        finds: |field| field.name_has_word(&["reference", "references"]),
    },
    Lint {
        name: "camel-case",
        set: Set::Recommended,
        finding: "is not in lower camel case",
        reason: "Kubernetes' fields are, and rules must escape other names",
        finds: |field| field.name().is_some_and(|name| !is_camel_case(name)),
    },
    Lint {
        name: "description",
        set: Set::Recommended,
        finding: "has no description",
        reason: "`kubectl explain` and the generated types show it",
        finds: |field| field.name().is_some() && field.schema.description.trim().is_empty(),
    },
    Lint {
        name: "description-start",
        set: Set::Strict,
        finding: "has a description that does not start with its name",
        reason: "Kubernetes' descriptions do, in the spelling that users write",
        finds: |field| {
            let description = field.schema.description.trim();
            !description.is_empty() && field.name().is_some_and(|name| !description.starts_with(name))
        },
    },
    Lint {
        name: "upper-bound",
        set: Set::Strict,
        finding: "has no `maxLength`, `maxItems` or `maxProperties`",
        reason: "rules that read it are priced at the size of a whole request, and a bound added later is a break",
        finds: |field| {
            let schema = field.schema;
            field.is_free_text() && schema.length.max.is_none()
                || field.is(Type::Array) && schema.item_count.max.is_none()
                || schema.values().is_some() && schema.property_count.max.is_none()
        },
    },
    Lint {
        name: "lower-bound",
        set: Set::Strict,
        finding: "has no `minLength` or `minItems`",
        reason: "an empty value is then a second way to leave it out, which many clients cannot keep",
        finds: |field| {
            field.is_free_text() && field.schema.length.min.is_none()
                || field.is(Type::Array) && field.schema.item_count.min.is_none()
        },
    },
    Lint {
        name: "boolean",
        set: Set::Strict,
        finding: "is a boolean",
        reason: "it can never gain a third choice; use an enum",
        finds: |field| field.is(Type::Boolean),
    },
    Lint {
        name: "duration",
        set: Set::Strict,
        finding: "is a duration in Go's notation",
        reason: "other languages cannot read it; use an integer, with the unit in its name",
        finds: |field| field.schema.format == "duration",
    },
    Lint {
        name: "required-status",
        set: Set::Strict,
        finding: "is required",
        reason: "each controller must be able to apply its own part of the status alone",
        finds: |field| {
            matches!(field.path, [Step::Property("status")] | [Step::Property("status"), _]) && field.is_required()
        },
    },
    Lint {
        name: "status-subresource",
        set: Set::Strict,
        finding: "is not a subresource",
        reason: "whoever may edit the object can then write its status, and each write raises the generation",
        finds: |field| field.path == [Step::Property("status")] && !field.version.status,
    },
];

fn is_camel_case(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric())
}
