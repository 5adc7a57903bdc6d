//! A read-only view of CRDs, as dialects need it. The CRDs are not checked yet, so anything may be missing.

use crate::diagnostics::Place;
use crate::tree::Tree;

/// One CRD among the inputs.
#[derive(Clone, Copy)]
pub(super) struct CrdView<'a> {
    pub position: usize,
    pub tree: &'a Tree,
    pub group: &'a str,
    pub kind: &'a str,
}

/// Whether a CRD is to get its marks. Any other is only looked at as a target.
pub(super) type IsWanted<'a> = &'a dyn Fn(&CrdView<'_>) -> bool;

/// The schema of one version.
pub(super) struct Root<'a> {
    pub schema: &'a Tree,
    pub address: Address,
}

/// `spec`, or a property at any depth below it.
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub at: Place,
    pub schema: &'a Tree,
    /// The object that has this property.
    pub parent: &'a Tree,
    /// As overlays write it.
    pub path: String,
    pub address: Address,
}

/// Finds a schema again once the CRDs may be changed. It holds positions, so that following it takes no search.
#[derive(Clone)]
pub(super) struct Address {
    crd: usize,
    pub version: usize,
    descents: Vec<Descent>,
}

/// The way from a schema to one right below it.
#[derive(Clone, Copy, PartialEq)]
enum Descent {
    /// By its position in `properties`.
    Property(usize),
    Items,
    Values,
}

/// The CRDs whose group ends in `suffix`.
pub(super) fn crds_in<'a>(crds: &'a [Tree], suffix: &str) -> Vec<CrdView<'a>> {
    let mut found = Vec::new();
    for (position, tree) in crds.iter().enumerate() {
        let group = tree.text("spec.group");
        if group.ends_with(suffix) {
            found.push(CrdView { position, tree, group, kind: tree.text("spec.names.kind") });
        }
    }
    found
}

impl<'a> CrdView<'a> {
    /// Of every version. An overlay reaches those that are not served too, and builds on what is there.
    pub fn roots(self) -> Vec<Root<'a>> {
        let mut roots = Vec::new();
        for (version, tree) in self.tree.items_at("spec.versions").iter().enumerate() {
            if let Some(schema) = tree.path("schema.openAPIV3Schema") {
                roots.push(Root { schema, address: Address { crd: self.position, version, descents: Vec::new() } });
            }
        }
        roots
    }

    /// The fields of every version. Parents come before their children.
    pub fn fields(self) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        for root in self.roots() {
            gather_fields(root.schema, "", &root.address, &mut fields);
        }
        fields
    }

    /// The schema that a reference to this kind reads: the storage version's if that is served, or else the first
    /// served one's.
    pub fn stored_root(self) -> Option<&'a Tree> {
        let mut served = self.tree.items_at("spec.versions").iter().filter(|version| version.is_true_at("served"));
        let stored = served.clone().find(|version| version.is_true_at("storage"));
        stored.or(served.next())?.path("schema.openAPIV3Schema")
    }
}

/// Adds the fields below `parent`, whose `path` is empty if it is the root.
fn gather_fields<'a>(parent: &'a Tree, path: &str, address: &Address, found: &mut Vec<Field<'a>>) {
    for (position, entry) in parent.entries_at("properties").iter().enumerate() {
        let name = entry.key.as_str();
        let path = match (path, name) {
            ("", "spec") => "spec".to_owned(),
            ("", _) => continue,
            _ => format!("{path}.{name}"),
        };
        let schema = &entry.value;
        let address = address.then(Descent::Property(position));
        found.push(Field { name, at: entry.at, schema, parent, path: path.clone(), address: address.clone() });
        gather_fields(schema, &path, &address, found);
    }
    if let Some(items) = parent.get("items") {
        gather_fields(items, &format!("{path}[*]"), &address.then(Descent::Items), found);
    }
    if let Some(values) = parent.get("additionalProperties") {
        gather_fields(values, &format!("{path}[*]"), &address.then(Descent::Values), found);
    }
}

impl Address {
    fn then(&self, descent: Descent) -> Self {
        Self { descents: [&self.descents[..], &[descent]].concat(), ..*self }
    }

    /// Whether this is `other` or below it. Both are in one CRD.
    pub fn is_within(&self, other: &Address) -> bool {
        self.version == other.version && self.descents.starts_with(&other.descents)
    }

    pub fn find<'a>(&self, crds: &'a mut [Tree]) -> Option<&'a mut Tree> {
        let versions = crds.get_mut(self.crd)?.path_mut("spec.versions")?.items_mut();
        let mut schema = versions.get_mut(self.version)?.path_mut("schema.openAPIV3Schema")?;
        for descent in &self.descents {
            schema = match *descent {
                Descent::Property(position) => {
                    &mut schema.get_mut("properties")?.entries_mut().get_mut(position)?.value
                }
                Descent::Items => schema.get_mut("items")?,
                Descent::Values => schema.get_mut("additionalProperties")?,
            };
        }
        Some(schema)
    }
}

impl<'a> Field<'a> {
    pub fn is_list(&self) -> bool {
        self.schema.get("items").is_some()
    }

    /// The schema of a list's items, or else the field's own.
    pub fn element(&self) -> &'a Tree {
        self.schema.get("items").unwrap_or(self.schema)
    }

    pub fn element_address(&self) -> Address {
        if self.is_list() { self.address.then(Descent::Items) } else { self.address.clone() }
    }

    /// Whether a list or a map is above it.
    pub fn is_in_collection(&self) -> bool {
        self.address.descents.iter().any(|descent| matches!(descent, Descent::Items | Descent::Values))
    }

    /// The [`folded`] path from `spec`, without list markers, as vendors' files name a field.
    pub fn key(&self) -> String {
        let from_spec = self.path.strip_prefix("spec.").unwrap_or_default();
        folded(&from_spec.replace("[*]", ""))
    }
}

/// Makes `self_link`, `selfLink` and `SelfLink` equal.
pub(super) fn folded(name: &str) -> String {
    name.chars().filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
}

pub(super) fn property<'a>(schema: &'a Tree, name: &str) -> Option<&'a Tree> {
    schema.get("properties")?.get(name)
}

pub(super) fn has_string(schema: &Tree, name: &str) -> bool {
    property(schema, name).is_some_and(|found| found.text("type") == "string")
}

/// What [`locate`] finds.
pub(super) struct Located<'a> {
    /// As the schema spells it.
    pub path: String,
    pub schema: &'a Tree,
}

/// Follows a dotted path that may be in another case than the schema's.
pub(super) fn locate<'a>(mut schema: &'a Tree, path: &str) -> Option<Located<'a>> {
    let mut names = Vec::new();
    for wanted in path.split('.').map(folded) {
        let entry = schema.entries_at("properties").iter().find(|entry| folded(&entry.key) == wanted)?;
        names.push(entry.key.as_str());
        schema = &entry.value;
    }
    Some(Located { path: names.join("."), schema })
}
