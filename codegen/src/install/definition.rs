//! The parts of a definition that the model has no use for, which the server must still be able to decode.

use crdc_core::go::names::dns1035_label;
use crdc_document::go::text::is_printable;

use crate::diagnostics::Report;
use crate::fields::Fields;
use crate::keywords::{EMBEDDED, INT_OR_STRING};
use crate::tree::Tree;

/// In bytes.
const LONGEST_DEPRECATION_WARNING: usize = 256;

pub(super) fn check_crd(crd: &Tree, report: &mut Report) {
    let Some(names) = crd.path("spec.names").filter(|names| names.is_map()) else { return };
    let mut fields = Fields::new(names, "`names`", report);
    fields.str("singular");
    // The server makes it of the kind, which may leave no room for the suffix.
    let implied = format!("{}List", names.text("kind"));
    let is_label = |name: &str| dns1035_label(&name.to_ascii_lowercase()).is_empty();
    if fields.non_empty_str("listKind").is_none() && is_label(names.text("kind")) && !is_label(&implied) {
        fields.reject("kind", format!("the list's kind, `{implied}`, would have over 63 characters; set `listKind`"));
    }
    for key in ["shortNames", "categories"] {
        if fields.strings(key).iter().any(String::is_empty) {
            fields.reject(key, format!("`{key}` may not hold an empty name"));
        }
    }
}

pub(super) fn check_version(version: &Tree, report: &mut Report) {
    let mut fields = Fields::new(version, "a version", report);
    if let Some(warning) = fields.str("deprecationWarning") {
        if !version.is_true_at("deprecated") {
            fields.reject("deprecationWarning", "`deprecationWarning` needs `deprecated: true`");
        }
        if !(1..=LONGEST_DEPRECATION_WARNING).contains(&warning.len()) || !warning.chars().all(is_printable) {
            let message =
                format!("`deprecationWarning` must be 1 to {LONGEST_DEPRECATION_WARNING} bytes of printable text");
            fields.reject("deprecationWarning", message);
        }
    }
    if let Some(subresources) = fields.map("subresources") {
        Fields::new(subresources, "`subresources`", report).map("status");
    }
    if let Some(root) = version.path("schema.openAPIV3Schema") {
        if version.path("subresources.status").is_some() && root.get("default").is_some() {
            let message = "`default` may not stand at the root of a version that has the status subresource";
            Fields::new(root, "a schema", report).reject("default", message);
        }
        check_schema(root, Within::Root, report);
    }
}

/// Where a schema stands, as far as resources go.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Root,
    Data,
    /// A resource's `apiVersion`, `kind` or `metadata`.
    Identity,
    /// The values of a map in there.
    IdentityMap,
    Branch,
}

fn check_schema(schema: &Tree, within: Within, report: &mut Report) {
    if !schema.is_map() {
        return;
    }
    let mut fields = Fields::new(schema, "a schema", report);
    fields.str("title");
    if let Some(docs) = fields.map("externalDocs") {
        let mut docs = Fields::new(docs, "`externalDocs`", fields.report);
        docs.str("description");
        docs.str("url");
    }
    if schema.text("type") == "array" && schema.is_true_at(INT_OR_STRING) && !fields.has("items") {
        fields.reject("type", "an array needs `items`");
    }
    let is_embedded = schema.is_true_at(EMBEDDED);
    let is_identity = matches!(within, Within::Identity | Within::IdentityMap);
    if is_embedded && is_identity {
        fields
            .reject(EMBEDDED, format!("`{EMBEDDED}` may not stand in a resource's `apiVersion`, `kind` or `metadata`"));
    }
    if within == Within::IdentityMap && fields.has("default") {
        fields.reject("default", "the values of a map in a resource's metadata may not have a default");
    }

    let below = if within == Within::Root { Within::Data } else { within };
    for property in schema.entries_at("properties") {
        let name = property.key.as_str();
        if within == Within::Branch && name == "metadata" {
            report.error(property.at, "`metadata` may not be named inside allOf, anyOf, oneOf or not");
        }
        let is_resource = within == Within::Root || is_embedded && !is_identity;
        let names_it = is_resource && matches!(name, "apiVersion" | "kind" | "metadata");
        check_schema(&property.value, if names_it { Within::Identity } else { below }, report);
    }
    if let Some(items) = schema.get("items") {
        check_schema(items, below, report);
    }
    if let Some(values) = schema.get("additionalProperties") {
        check_schema(values, if is_identity { Within::IdentityMap } else { below }, report);
    }
    let listed = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|junctor| schema.items_at(junctor));
    for branch in listed.chain(schema.get("not")) {
        check_schema(branch, Within::Branch, report);
    }
}
