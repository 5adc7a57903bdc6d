//! `ServiceMapping` documents.

use std::collections::HashMap;

use crate::diagnostics::Place;
use crate::lower::view::folded;
use crate::tree::Tree;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GroupKind<'a> {
    pub group: &'a str,
    pub kind: &'a str,
}

/// All that the service mappings say about one kind.
#[derive(Default)]
pub(super) struct Mapping<'a> {
    /// One per `locationality`.
    pub resources: Vec<&'a Tree>,
    /// By the folded path of the field in the CRD.
    pub references: HashMap<String, Vec<MappedReference<'a>>>,
}

/// An entry of `resourceReferences`, or one of its `types`.
pub(super) struct MappedReference<'a> {
    pub entry: &'a Tree,
    /// From `spec`.
    pub path: String,
    pub terraform_field: &'a str,
    /// It is from the resource whose `locationality` is `global`.
    pub is_global: bool,
}

pub(super) fn read(others: &[Tree]) -> HashMap<GroupKind<'_>, Mapping<'_>> {
    let mut mappings: HashMap<GroupKind<'_>, Mapping<'_>> = HashMap::new();
    for service in others.iter().filter(|document| is_service_mapping(document)) {
        for resource in service.items_at("spec.resources") {
            let name = GroupKind { group: service.text("metadata.name"), kind: resource.text("kind") };
            mappings.entry(name).or_default().add(resource);
        }
    }
    mappings
}

fn is_service_mapping(document: &Tree) -> bool {
    document.text("kind") == "ServiceMapping" && document.text("apiVersion").starts_with("core.cnrm.cloud.google.com/")
}

impl<'a> Mapping<'a> {
    fn add(&mut self, resource: &'a Tree) {
        self.resources.push(resource);
        let is_global = resource.text("locationality") == "global";
        for reference in resource.items_at("resourceReferences") {
            let terraform_field = reference.text("tfField");
            let path = path_in_crd(terraform_field, reference.text("key"));
            for entry in reference.items_at("types") {
                let path = format!("{path}.{}", entry.text("key"));
                self.add_reference(MappedReference { entry, path, terraform_field, is_global });
            }
            self.add_reference(MappedReference { entry: reference, path, terraform_field, is_global });
        }
    }

    fn add_reference(&mut self, mapped: MappedReference<'a>) {
        // An entry without `gvk` is a plain value, or leaves that to its `types`.
        if mapped.entry.get("gvk").is_some() {
            self.references.entry(folded(&mapped.path)).or_default().push(mapped);
        }
    }

    /// Where the mapping says that the kind has a location, if it does.
    pub fn locationality(&self) -> Option<Place> {
        let written = self.resources.iter().find_map(|resource| resource.get("locationality"))?;
        Some(written.at)
    }

    /// The `idTemplate`, with the resource's name as `{{name}}`. `None` if it has alternatives, or differs by location.
    pub fn id_template(&self) -> Option<String> {
        let resource = self.resources.first()?;
        let mut template = resource.get("idTemplate")?.as_str()?.to_owned();
        if template.contains(['[', '|', '?']) || self.resources.iter().any(|other| other.text("idTemplate") != template)
        {
            return None;
        }
        for name_field in [resource.text("resourceID.targetField"), resource.text("metadataMapping.name")] {
            template = template.replace(&format!("{{{{{name_field}}}}}"), "{{name}}");
        }
        Some(template)
    }

    /// The path from `spec` of the reference that stands for a Terraform field.
    pub fn reference_for(&self, terraform_field: &str) -> Option<&str> {
        let found = self.references.values().flatten().filter(|mapped| mapped.terraform_field == terraform_field);
        // The least, as a hash map has no first.
        found.map(|mapped| mapped.path.as_str()).min()
    }
}

/// `key`, if there is one, replaces the last name of the Terraform field.
fn path_in_crd(terraform_field: &str, key: &str) -> String {
    if key.is_empty() {
        return terraform_field.to_owned();
    }
    match terraform_field.rsplit_once('.') {
        Some((parent, _)) => format!("{parent}.{key}"),
        None => key.to_owned(),
    }
}

impl<'a> MappedReference<'a> {
    /// Either part may be empty.
    pub fn target(&self) -> GroupKind<'a> {
        GroupKind { group: self.entry.text("gvk.group"), kind: self.entry.text("gvk.kind") }
    }
}
