//! Which field of its target each reference reads. No CRD says so: `crdc resolvers` takes it from a provider's source.

use std::collections::HashMap;

use crdc_document::{Document, yaml};

use crate::diagnostics::{Place, Report};
use crate::fields::Fields;
use crate::load::{MAX_NESTING, RESOLVERS_KIND};
use crate::lower::view::{CrdView, Field};
use crate::tree::Tree;

/// Each family of groups, and its table. `cargo xtask resolvers` writes these.
const SHIPPED: [(&str, &str); 3] = [
    ("aws.upbound.io", include_str!("resolvers/aws.yaml")),
    ("azure.upbound.io", include_str!("resolvers/azure.yaml")),
    ("gcp.upbound.io", include_str!("resolvers/gcp.yaml")),
];

const EXTERNAL_NAME: &str = "metadata.annotations[crossplane.io/external-name]";

/// By `Kind.group` or `Kind.group/version`, and then by a field's key.
pub(super) struct Resolvers(HashMap<String, HashMap<String, String>>);

/// The same for a cluster-scoped kind and its namespaced twin, whose group has `.m.` in it.
pub fn shared_group(group: &str) -> String {
    group.replacen(".m.", ".", 1)
}

/// The group of a shipped provider's own kinds, if `group` is one of its.
pub(super) fn shipped_family(group: &str) -> Option<&str> {
    let is_shipped = |family: &str| SHIPPED.iter().any(|(known, _)| *known == shared_group(family));
    [Some(group), group.split_once('.').map(|(_, family)| family)]
        .into_iter()
        .flatten()
        .find(|family| is_shipped(family))
}

impl Resolvers {
    /// The tables among `others` outrank the shipped ones, of which only those for `managed` are read.
    pub fn read(managed: &[CrdView<'_>], others: &[Tree], report: &mut Report) -> Self {
        let mut resolvers = Self(HashMap::new());
        for (family, text) in SHIPPED {
            if managed.iter().any(|crd| shipped_family(crd.group).is_some_and(|own| shared_group(own) == family)) {
                resolvers.add(&parse(text).expect("a shipped table is YAML"), report);
            }
        }
        for table in others.iter().filter(|tree| tree.text("kind") == RESOLVERS_KIND) {
            resolvers.add(table, report);
        }
        resolvers
    }

    fn add(&mut self, table: &Tree, report: &mut Report) {
        let mut document = Fields::new(table, "a `Resolvers` document", report);
        document.only(&["apiVersion", "kind", "kinds"]);
        document.require("kinds");
        for kind in document.map("kinds").map(Tree::entries).unwrap_or_default() {
            let mut references = Fields::new(&kind.value, "an entry of `kinds`", document.report);
            let known = self.0.entry(kind.key.clone()).or_default();
            for reference in kind.value.entries() {
                known.extend(references.string(&reference.key).map(|value| (reference.key.to_lowercase(), value)));
            }
        }
    }

    /// The path in the target.
    pub fn value(&self, crd: CrdView<'_>, field: &Field<'_>) -> Option<&str> {
        let version = crd.tree.items_at("spec.versions").get(field.address.version)?.text("name");
        let key = field.key();
        let (_, key) = key.split_once('.')?;
        let owners =
            [format!("{}.{}/{version}", crd.kind, crd.group), format!("{}.{}", crd.kind, shared_group(crd.group))];
        match owners.iter().find_map(|owner| self.0.get(owner)?.get(key))?.as_str() {
            "external-name" => Some(EXTERNAL_NAME),
            "unknown" => None,
            path => Some(path),
        }
    }
}

fn parse(text: &str) -> Option<Tree> {
    let mut doc = Document::new();
    let root = yaml::parse(&mut doc, text, yaml::split(text).first()?).ok()?.root?;
    Tree::from_node(doc.node(root), Place::default(), MAX_NESTING)
}
