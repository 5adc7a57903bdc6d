//! The rules that Kubernetes writes in Go, as far as keywords can state them.
//!
//! These overlays are by Go type and not by path, so that what is said of a container holds in every kind that has one.
//! They have no CEL, so that they need no compiling. What reads several fields is in `rules`.
//!
//! | Keyword | Says |
//! |---|---|
//! | `required` | It is there, and no empty list or map. The server does not keep to OpenAPI's own `required`. |
//! | `enum`, `minimum`, `maximum`, `maxLength`, `maxItems`, `uniqueItems`, `x-crdc-immutable`, `x-crdc-exclusive` | As in a CRD. On a quantity, `minimum: 1` means positive. |
//! | `format`, `keys` | The grammar of a value, or of a map's keys; `formats` has the names. |
//! | `named` | On metadata, the grammar of `name` and `generateName`. |
//! | `maxBytes` | The size of a map's keys and values together. |
//! | `uniqueBy` | The field that no two items share. |
//! | `mayBeEmpty` | `""` need not have the `format`. It matters for a pointer: elsewhere `""` is absent. |
//! | `items`, `values`, `properties` | More keywords, for what is below it at this place only. |
//! | `unchecked`, `checkedSince` | The server does not look at it: ever, or before that `Change`. |
//! | `ratchets` | Nor does it in an update that leaves it unchanged. |
//! | `legacy` | Nor in an update of an object that has this `Legacy`, which a fault at or below it is. |

use std::collections::HashMap;

use crdc_core::support::Change;
use crdc_core::{Release, leak};
use crdc_document::{Document, Node, yaml};

use super::formats::Format;
use super::legacy::Legacy;

const FILES: [&str; 13] = [
    include_str!("overlays/access.yaml"),
    include_str!("overlays/admission.yaml"),
    include_str!("overlays/cluster.yaml"),
    include_str!("overlays/config.yaml"),
    include_str!("overlays/devices.yaml"),
    include_str!("overlays/flow.yaml"),
    include_str!("overlays/network.yaml"),
    include_str!("overlays/pod.yaml"),
    include_str!("overlays/scaling.yaml"),
    include_str!("overlays/status.yaml"),
    include_str!("overlays/storage.yaml"),
    include_str!("overlays/volumes.yaml"),
    include_str!("overlays/workloads.yaml"),
];

/// What an overlay says of one value.
#[derive(Clone, Default)]
pub(super) struct Keywords {
    /// It must be there, and a list or a map must not be empty.
    pub required: bool,
    /// The server does not look at it, nor below it.
    pub unchecked: bool,
    /// The same, in the releases before this change.
    pub checked_since: Option<Change>,
    pub ratchets: bool,
    pub legacy: Option<Legacy>,
    pub immutable: bool,
    pub may_be_empty: bool,
    /// Replaces the enum of the structure.
    pub members: Option<&'static [&'static str]>,
    pub format: Option<Format>,
    pub named: Option<Format>,
    pub minimum: Option<i64>,
    pub maximum: Option<i64>,
    pub max_length: Option<usize>,
    pub max_bytes: Option<usize>,
    pub max_items: Option<usize>,
    /// The field that no two items share; empty for the items themselves.
    pub unique_by: Option<&'static str>,
    pub exclusive: Vec<Exclusive>,
    pub keys: Option<Format>,
    /// For a list's items, or a map's values.
    pub items: Option<Box<Keywords>>,
    /// For a struct's fields.
    pub properties: Vec<(&'static str, Keywords)>,
}

/// At most one of some fields is set; exactly one if `required`.
#[derive(Clone)]
pub(super) struct Exclusive {
    pub fields: &'static [&'static str],
    pub required: bool,
}

/// The keywords of each type, by its name. The files are part of the program, and a test reads them all.
pub(super) fn read() -> HashMap<&'static str, Keywords> {
    let mut doc = Document::new();
    let mut types = HashMap::new();
    for file in FILES {
        for part in yaml::split(file) {
            let root = yaml::parse(&mut doc, file, &part).expect("an overlay is YAML").root;
            for entry in root.into_iter().flat_map(|root| doc.node(root).children()) {
                types.insert(leak::text(entry.key()), of_struct(entry));
            }
        }
    }
    types
}

/// Fields by name, and the struct itself as `.`.
fn of_struct(fields: Node<'_>) -> Keywords {
    let mut own = fields.get(".").map(of_value).unwrap_or_default();
    for field in fields.children().filter(|field| field.key() != ".") {
        own.properties.push((leak::text(field.key()), of_value(field)));
    }
    own
}

fn of_value(mapping: Node<'_>) -> Keywords {
    let mut keywords = Keywords::default();
    for value in mapping.children() {
        let is_true = value.as_bool() == Some(true);
        let count = value.as_i64().map(|count| count as usize);
        match value.key() {
            "required" => keywords.required = is_true,
            "unchecked" => keywords.unchecked = is_true,
            "checkedSince" => keywords.checked_since = Some(change(value)),
            "x-crdc-immutable" => keywords.immutable = is_true,
            "ratchets" => keywords.ratchets = is_true,
            "legacy" => keywords.legacy = Some(legacy(value)),
            "named" => keywords.named = Some(format(value)),
            "maxBytes" => keywords.max_bytes = count,
            "mayBeEmpty" => keywords.may_be_empty = is_true,
            "enum" => keywords.members = Some(texts(value)),
            "format" => keywords.format = Some(format(value)),
            "minimum" => keywords.minimum = value.as_i64(),
            "maximum" => keywords.maximum = value.as_i64(),
            "maxLength" => keywords.max_length = count,
            "maxItems" => keywords.max_items = count,
            "uniqueItems" => keywords.unique_by = Some(""),
            "uniqueBy" => keywords.unique_by = Some(text(value)),
            "x-crdc-exclusive" => keywords.exclusive = value.children().map(exclusive).collect(),
            "keys" => keywords.keys = Some(format(value)),
            "items" | "values" => keywords.items = Some(Box::new(of_value(value))),
            "properties" => keywords.properties = of_struct(value).properties,
            other => panic!("an overlay has the unknown keyword {other}"),
        }
    }
    keywords
}

fn exclusive(group: Node<'_>) -> Exclusive {
    Exclusive { fields: group.get("fields").map(texts).unwrap_or_default(), required: group.get("required").is_some() }
}

fn change(name: Node<'_>) -> Change {
    match text(name) {
        "StatefulSetTemplatesChecked" => Change::StatefulSetTemplatesChecked,
        "StatefulSetServiceNameChecked" => Change::StatefulSetServiceNameChecked,
        "VolumeAttributesClasses" => Change::VolumeAttributesClasses,
        other => panic!("an overlay has the unknown change {other}"),
    }
}

fn legacy(name: Node<'_>) -> Legacy {
    Legacy::named(text(name)).unwrap_or_else(|| panic!("an overlay has the unknown legacy {}", text(name)))
}

fn format(name: Node<'_>) -> Format {
    Format::named(text(name)).unwrap_or_else(|| panic!("an overlay has the unknown format {}", text(name)))
}

fn text(value: Node<'_>) -> &'static str {
    leak::text(value.as_str().expect("an overlay has a string here"))
}

fn texts(list: Node<'_>) -> &'static [&'static str] {
    leak::slice(list.children().map(text))
}

impl Keywords {
    pub fn is_checked_in(&self, release: Release) -> bool {
        !self.unchecked && self.checked_since.is_none_or(|change| release.has(change))
    }

    pub fn property(&self, name: &str) -> Option<&Self> {
        self.properties.iter().find(|property| property.0 == name).map(|property| &property.1)
    }
}
