//! The checked form of the input. Nothing after this can fail, and no vendor is named in it.

pub mod conversion;
mod expression;

use std::sync::LazyLock;

use crdc_core::support::{Forbid, Format, Permission, Traits, Trigger, Type, Width};
use crdc_core::{Reason, Release};
pub use expression::{
    Call, Comparison, Comprehension, Connective, Constant, Element, Float, Macro, Metering, Native, Program, Selection,
    Typed,
};

use crate::diagnostics::Place;
use crate::tree::Tree;

pub struct Crd {
    /// `plural.group`.
    pub name: String,
    pub at: Place,
    pub group: String,
    pub kind: String,
    pub plural: String,
    pub short_names: Vec<String>,
    pub namespaced: bool,
    pub conversion: Conversion,
    /// What its `Conversion` documents come to, in both directions.
    pub legs: Vec<conversion::Leg>,
    /// The served ones.
    pub versions: Vec<Version>,
    /// The served ones that a filter has taken out of `versions`. A cluster still has them.
    pub left_out: Vec<Version>,
    /// The storage version, if it is not served.
    pub unserved_storage: Option<Version>,
    /// The others that are not served. Objects may still be stored in them.
    pub retired: Vec<Version>,
    /// `status.storedVersions`, which only a CRD from a cluster has.
    pub stored_versions: Vec<String>,
    /// With overlays applied and extensions removed: what a cluster accepts.
    pub plain: Tree,
    /// Whose answers its validators give.
    pub release: Release,
}

impl Crd {
    /// With those that a filter has left out.
    pub fn served(&self) -> impl Iterator<Item = &Version> {
        self.versions.iter().chain(&self.left_out)
    }

    /// Served or not.
    pub fn all_versions(&self) -> impl Iterator<Item = &Version> {
        self.served().chain(&self.unserved_storage).chain(&self.retired)
    }

    pub fn storage(&self) -> Option<&Version> {
        self.served().chain(&self.unserved_storage).find(|version| version.storage)
    }

    /// The other served versions, if an object is the same in all of them.
    pub fn siblings<'a>(&'a self, version: &'a Version) -> impl Iterator<Item = &'a Version> {
        self.served().filter(|other| self.conversion == Conversion::None && other.name != version.name)
    }
}

/// `spec.conversion.strategy`, as a cluster has it.
#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    None,
    Webhook,
}

pub struct Version {
    pub name: String,
    pub storage: bool,
    /// Has the status subresource.
    pub status: bool,
    pub scale: Option<Scale>,
    pub deprecation: Option<String>,
    /// Go patterns for a whole user name.
    pub exempt_users: Vec<String>,
    pub exempt_users_at: Place,
    pub schema: Schema,
    /// On writes through this version, for the extensions of any.
    pub locks: Vec<Lock>,
}

/// Refuses the writes that may break an extension, where admission is not shown whether they do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Lock {
    pub trigger: Trigger,
    pub field: String,
    pub detail: String,
    pub warn: bool,
    pub exempt_users: Vec<String>,
}

#[derive(Clone)]
pub struct Scale {
    pub spec_replicas: String,
    pub status_replicas: String,
    pub label_selector: Option<String>,
}

#[derive(Default)]
pub enum Additional {
    #[default]
    Unset,
    Allowed,
    Denied,
    Values(Box<Schema>),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum ListKind {
    #[default]
    Atomic,
    Set,
    Map(Vec<String>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Range {
    pub min: Option<usize>,
    pub max: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Bound {
    pub limit: f64,
    pub exclusive: bool,
}

#[derive(Default)]
pub struct Schema {
    pub at: Place,
    pub description: String,
    pub ty: Type,
    /// What `type` says, which `x-kubernetes-int-or-string` overrides in `ty`. A CRD's own checks go by this one.
    pub stated_ty: Type,
    /// As written, known to the server or not.
    pub format: String,
    /// What the release makes of `format`.
    pub known_format: Option<Format>,
    /// The range that the release holds a number to.
    pub width: Option<Width>,
    pub nullable: bool,
    pub preserve: bool,
    /// The root, or an embedded resource.
    pub resource: bool,
    /// A label or an annotation, or the map of them: described only to carry extensions.
    pub marks_only: bool,
    pub default: Option<Tree>,
    /// In the order written.
    pub properties: Vec<(String, Schema)>,
    pub required: Vec<String>,
    pub additional: Additional,
    pub items: Option<Box<Schema>>,
    pub list: ListKind,
    /// An object that server-side apply replaces whole.
    pub atomic: bool,
    pub declares_list_type: bool,

    pub enumeration: Vec<Tree>,
    pub length: Range,
    pub item_count: Range,
    pub property_count: Range,
    pub pattern: Option<String>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
    pub all_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub not: Option<Box<Schema>>,
    pub rules: Vec<Rule>,

    pub immutable: Option<Immutable>,
    pub exclusive: Vec<Exclusive>,
    pub reference: Option<Box<Reference>>,
}

/// One step from a schema to a schema below it.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Property(&'a str),
    Items,
    Values,
}

impl<'a> Step<'a> {
    pub fn property(self) -> Option<&'a str> {
        if let Self::Property(name) = self { Some(name) } else { None }
    }
}

static STRING: LazyLock<Schema> = LazyLock::new(Schema::string);
/// What rules can see of a resource's metadata.
static METADATA: LazyLock<Schema> = LazyLock::new(|| Schema {
    ty: Type::Object,
    properties: ["name", "generateName"].map(|name| (name.to_owned(), Schema::string())).into(),
    ..Schema::default()
});

impl Schema {
    fn string() -> Self {
        Self { ty: Type::String, ..Self::default() }
    }

    /// The schema that rules see for a property. A resource has its type fields and names, declared or not.
    pub fn visible_property(&self, name: &str) -> Option<&Schema> {
        match name {
            "apiVersion" | "kind" if self.implies_identity() => Some(&STRING),
            "metadata" if self.implies_identity() => Some(&METADATA),
            _ => self.property(name).filter(|property| !property.marks_only),
        }
    }

    /// The names that [`Schema::visible_property`] may know, each once.
    pub fn visible_names(&self) -> impl Iterator<Item = &str> {
        let identity: &[&str] = if self.resource { &["apiVersion", "kind", "metadata"] } else { &[] };
        let implied = identity.iter().copied().filter(|name| self.property(name).is_none());
        self.properties.iter().map(|(name, _)| name.as_str()).chain(implied)
    }

    /// Whether this is a resource that leaves out any of its type fields and names.
    pub fn implies_identity(&self) -> bool {
        let declares = |schema: &Schema, names: [&str; 2]| names.iter().all(|name| schema.property(name).is_some());
        let declares_names = |metadata| declares(metadata, ["name", "generateName"]);
        self.resource
            && !(declares(self, ["apiVersion", "kind"]) && self.property("metadata").is_some_and(declares_names))
    }

    /// Whether it has `additionalProperties` of any sort.
    pub fn is_map(&self) -> bool {
        !matches!(self.additional, Additional::Unset)
    }

    pub fn property(&self, name: &str) -> Option<&Schema> {
        self.properties.iter().find(|(known, _)| known == name).map(|(_, schema)| schema)
    }

    pub fn values(&self) -> Option<&Schema> {
        if let Additional::Values(values) = &self.additional { Some(values) } else { None }
    }

    pub fn at_path(&self, path: &[Step<'_>]) -> Option<&Schema> {
        path.iter().try_fold(self, |schema, step| match step {
            Step::Property(name) => schema.property(name),
            Step::Items => schema.items.as_deref(),
            Step::Values => schema.values(),
        })
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    /// The schemas of properties, items and map values; not junctor branches.
    pub fn children(&self) -> impl Iterator<Item = (Step<'_>, &Schema)> {
        let properties = self.properties.iter().map(|(name, schema)| (Step::Property(name), schema));
        properties
            .chain(self.items.as_deref().map(|items| (Step::Items, items)))
            .chain(self.values().map(|values| (Step::Values, values)))
    }

    /// Calls `visit` on this schema and all below it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&[Step<'a>], &'a Schema)) {
        fn descend<'a>(schema: &'a Schema, path: &mut Vec<Step<'a>>, visit: &mut impl FnMut(&[Step<'a>], &'a Schema)) {
            visit(path, schema);
            for (step, child) in schema.children() {
                path.push(step);
                descend(child, path, visit);
                path.pop();
            }
        }
        descend(self, &mut Vec::new(), visit);
    }

    pub fn any(&self, test: &impl Fn(&Schema) -> bool) -> bool {
        test(self) || self.children().any(|(_, child)| child.any(test))
    }
}

/// A path as overlays write it: `spec.rules[*].key`, `metadata.labels[app]`, or `.` for the root.
pub fn spell(path: &[Step<'_>]) -> String {
    let mut text = String::new();
    for (depth, step) in path.iter().enumerate() {
        let in_metadata = depth == 2 && path[0] == Step::Property("metadata");
        match step {
            Step::Property(name) if in_metadata || name.contains(['.', '[']) => text.extend(["[", name, "]"]),
            Step::Property(name) => text.extend([if depth == 0 { "" } else { "." }, name]),
            Step::Items | Step::Values => text.push_str("[*]"),
        }
    }
    if path.is_empty() { ".".to_owned() } else { text }
}

pub struct Rule {
    pub at: Place,
    pub test: Program,
    pub message: String,
    pub message_expression: Option<Program>,
    pub reason: Reason,
    /// As the server prints it, and the names along it.
    pub field_path: Option<(String, Vec<String>)>,
    pub optional_old_self: bool,
}

pub struct Immutable {
    pub at: Place,
    /// Sorted, and not empty.
    pub forbid: Vec<Forbid>,
    pub message: Option<String>,
    pub warn: bool,
}

pub struct Exclusive {
    pub at: Place,
    pub fields: Vec<String>,
    pub required: bool,
    pub fixed: bool,
}

pub struct Reference {
    pub at: Place,
    pub to: Vec<Candidate>,
    /// Paths within the reference, if it is an object.
    pub name: String,
    pub namespace: String,
    pub external: String,
    pub kind: String,
    pub group: Option<String>,
    pub key: Option<String>,
    pub literal: Option<String>,
    pub aliases: Vec<String>,
    pub beside_literal: bool,
    pub selector: Option<String>,
    pub optional_if: Vec<(String, String)>,
    pub always_if: Vec<(String, String)>,
    pub required: bool,
    pub allow_empty: bool,
    pub cross_namespace: bool,
    pub permission: Permission,
}

impl Reference {
    /// Whether its `kind` must be one that `to` names.
    pub fn limits_kind(&self) -> bool {
        !self.to.is_empty() && self.to.iter().all(|to| to.kind != crdc_core::support::ANY_KIND)
    }
}

/// One entry of a reference's `to`.
pub struct Candidate {
    pub at: Place,
    pub group: String,
    pub version: Option<String>,
    pub kind: String,
    pub fields: Vec<String>,
    pub template: Option<String>,
    pub fallback: Option<String>,
    pub variables: Vec<(String, Vec<String>)>,
    pub ready: Vec<(String, bool)>,
    pub ready_if: Vec<(String, String)>,
    pub traits: Traits,
    /// As written, and then as checked against the referring resource.
    pub when_source: Option<Tree>,
    pub when: Option<Program>,
}
