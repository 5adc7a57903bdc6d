//! A read-only view of CRDs, as dialects need it. The CRDs are not checked yet, so anything may be missing.

use crate::diagnostics::Place;
use crate::tree::Tree;

/// One CRD among the inputs.
#[derive(Clone, Copy)]
pub(super) struct Kind<'a> {
    position: usize,
    pub crd: &'a Tree,
    pub group: &'a str,
    pub name: &'a str,
}

/// A step that holds a position where it can, so that following it takes no search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Property(usize),
    Keyword(&'static str),
}

/// Finds a schema again once the CRDs may be changed.
#[derive(Clone)]
pub(super) struct Address {
    pub crd: usize,
    pub version: usize,
    pub steps: Vec<Step>,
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

/// The CRDs whose group ends in `suffix`.
pub(super) fn kinds<'a>(crds: &'a [Tree], suffix: &str) -> Vec<Kind<'a>> {
    let kind = |(position, crd): (usize, &'a Tree)| Kind {
        position,
        crd,
        group: crd.text("spec.group"),
        name: crd.text("spec.names.kind"),
    };
    crds.iter().enumerate().map(kind).filter(|kind| kind.group.ends_with(suffix)).collect()
}

impl<'a> Kind<'a> {
    fn versions(self) -> &'a [Tree] {
        self.crd.items_at("spec.versions")
    }

    /// The schema of each version. An overlay reaches those that are not served too, and builds on what is there.
    pub fn roots(self) -> impl Iterator<Item = (Address, &'a Tree)> {
        self.versions().iter().enumerate().filter_map(move |(version, tree)| {
            Some((Address { crd: self.position, version, steps: Vec::new() }, tree.path("schema.openAPIV3Schema")?))
        })
    }

    /// The schema that a reference to this kind reads.
    pub fn stored_root(self) -> Option<&'a Tree> {
        let flag = |version: &Tree, name| version.get(name).is_some_and(Tree::is_true);
        let served = self.versions().iter().filter(|version| flag(version, "served"));
        served.min_by_key(|version| !flag(version, "storage"))?.path("schema.openAPIV3Schema")
    }
}

impl Address {
    fn then(&self, step: Step) -> Self {
        Self { steps: self.steps.iter().copied().chain([step]).collect(), ..*self }
    }
}

/// Parents come before their children.
pub(super) fn fields<'a>(root: &'a Tree, address: &Address) -> Vec<Field<'a>> {
    fn visit<'a>(parent: &'a Tree, path: &str, address: &Address, found: &mut Vec<Field<'a>>) {
        for (position, entry) in parent.get("properties").map_or(&[][..], Tree::entries).iter().enumerate() {
            let path = match (path, entry.key.as_str()) {
                ("", "spec") => "spec".to_owned(),
                ("", _) => continue,
                (_, name) => format!("{path}.{name}"),
            };
            let (name, schema, address) = (entry.key.as_str(), &entry.value, address.then(Step::Property(position)));
            found.push(Field { name, at: entry.at, schema, parent, path: path.clone(), address: address.clone() });
            visit(schema, &path, &address, found);
        }
        for keyword in ["items", "additionalProperties"] {
            if let Some(element) = parent.get(keyword) {
                visit(element, &format!("{path}[*]"), &address.then(Step::Keyword(keyword)), found);
            }
        }
    }
    let mut found = Vec::new();
    visit(root, "", address, &mut found);
    found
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
        if self.is_list() { self.address.then(Step::Keyword("items")) } else { self.address.clone() }
    }

    /// Whether a list or a map is above it.
    pub fn is_in_collection(&self) -> bool {
        self.address.steps.iter().any(|step| matches!(step, Step::Keyword(_)))
    }

    /// The [`folded`] path from `spec`, without list markers, as vendors' files name a field.
    pub fn key(&self) -> String {
        folded(&self.path.strip_prefix("spec.").unwrap_or_default().replace("[*]", ""))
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

/// The schema's own spelling of a dotted path that may be in another case, and the schema there.
pub(super) fn locate<'a>(mut schema: &'a Tree, path: &str) -> Option<(String, &'a Tree)> {
    let mut names = Vec::new();
    for wanted in path.split('.').map(folded) {
        let entry = schema.get("properties")?.entries().iter().find(|entry| folded(&entry.key) == wanted)?;
        names.push(entry.key.as_str());
        schema = &entry.value;
    }
    Some((names.join("."), schema))
}
