//! `ServiceMapping` documents.

use std::collections::HashMap;

use crate::diagnostics::Place;
use crate::lower::spec::folded;
use crate::tree::Tree;

/// All that the service mappings say about one kind.
#[derive(Default)]
pub(super) struct Mapping<'a> {
    /// One per `locationality`.
    pub resources: Vec<&'a Tree>,
    /// By the folded path of the field in the CRD.
    pub references: HashMap<String, Vec<Mapped<'a>>>,
}

/// An entry of `resourceReferences`, or one of its `types`.
pub(super) struct Mapped<'a> {
    pub entry: &'a Tree,
    pub path: String,
    pub terraform_field: &'a str,
    pub is_global: bool,
}

/// By group and kind.
pub(super) fn read(others: &[Tree]) -> HashMap<(&str, &str), Mapping<'_>> {
    let mut mappings = HashMap::<_, Mapping<'_>>::new();
    let is_mapping = |tree: &&Tree| {
        tree.text("kind") == "ServiceMapping" && tree.text("apiVersion").starts_with("core.cnrm.cloud.google.com/")
    };
    for service in others.iter().filter(is_mapping) {
        for resource in list(service, "spec.resources") {
            mappings.entry((service.text("metadata.name"), resource.text("kind"))).or_default().add(resource);
        }
    }
    mappings
}

pub(super) fn list<'a>(tree: &'a Tree, path: &str) -> &'a [Tree] {
    tree.path(path).map_or(&[], Tree::items)
}

impl<'a> Mapping<'a> {
    fn add(&mut self, resource: &'a Tree) {
        self.resources.push(resource);
        let is_global = resource.text("locationality") == "global";
        for reference in list(resource, "resourceReferences") {
            let terraform_field = reference.text("tfField");
            let path = match (terraform_field.rsplit_once('.'), reference.text("key")) {
                (_, "") => terraform_field.to_owned(),
                (Some((parent, _)), key) => format!("{parent}.{key}"),
                (None, key) => key.to_owned(),
            };
            let types = list(reference, "types").iter().map(|entry| (entry, format!("{path}.{}", entry.text("key"))));
            // A type without `gvk` is a plain value.
            for (entry, path) in
                types.chain([(reference, path.clone())]).filter(|(entry, _)| entry.get("gvk").is_some())
            {
                self.references.entry(folded(&path)).or_default().push(Mapped {
                    entry,
                    path,
                    terraform_field,
                    is_global,
                });
            }
        }
    }

    pub fn locationality(&self) -> Option<Place> {
        self.resources.iter().find_map(|resource| resource.get("locationality")).map(|found| found.at)
    }

    /// The path from `spec` of the reference that stands for a Terraform field.
    pub fn reference_for(&self, terraform_field: &str) -> Option<&str> {
        let found = self.references.values().flatten().filter(|mapped| mapped.terraform_field == terraform_field);
        found.map(|mapped| mapped.path.as_str()).min()
    }
}
