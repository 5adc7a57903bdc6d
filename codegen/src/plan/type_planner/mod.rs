//! Choosing the types: each kind's struct, its view of resolved references, and its variant in the enum of all kinds.

mod checked;
mod conditions;
mod facts;
mod kubernetes;
mod places;
mod recognize;
mod refusals;
mod shape_names;
mod sharing;
mod structs;
mod traits;

use std::collections::HashMap;

use heck::ToUpperCamelCase;
pub(crate) use refusals::check_customizations;
use structs::{Reserved, TypePlanner};

use super::table::Table;
use super::types::{ReferenceField, Resource, ResourceTwin, TypeDefinition, Types, VIEW};
use crate::customize::Customizations;
use crate::model::{Schema, Step, Version};
use crate::name::{self, GroupNames, KindNames};
use crate::{parallel, policies};

/// The setters of a kind's twin that the runtime brings, for its metadata.
const METADATA_SETTERS: &[&str] = &["with_namespace", "with_label", "with_annotation", "with_finalizer", "with_owner"];

pub(super) fn plan<'a>(groups: &[GroupNames<'a>], customizations: &'a Customizations) -> Types<'a> {
    let mut definitions = Table::default();
    let mut resources = Vec::new();
    for group in groups {
        for kind in &group.kinds {
            for version in &kind.crd.versions {
                if customizations.selection.includes(kind.crd, version) {
                    resources.push(resource(group, kind, version, customizations, &mut definitions));
                }
            }
        }
    }
    settle_variants(&mut resources);
    let policies = policies(&resources);
    let mut types = Types { definitions, resources, policies, shared: Vec::new(), aliases: HashMap::new() };
    sharing::share(&mut types);
    types
}

fn policies<'a>(resources: &[Resource<'a>]) -> HashMap<&'a str, String> {
    let mut crds: Vec<_> = resources.iter().map(|resource| resource.crd).collect();
    crds.dedup_by_key(|crd| &crd.name);
    parallel::map(crds, |crd| Some((crd.name.as_str(), policies::json(crd)?))).into_iter().flatten().collect()
}

fn resource<'a>(
    group: &GroupNames<'a>,
    kind: &KindNames<'a>,
    version: &'a Version,
    customizations: &'a Customizations,
    definitions: &mut Table<TypeDefinition<'a>>,
) -> Resource<'a> {
    let twin = twin(group, kind, &version.schema);
    let reserved = Reserved {
        fields: &["unfit"],
        types: &[&kind.type_name, VIEW],
        twin: Some(&twin.name),
        setters: METADATA_SETTERS,
    };
    let mut planner = TypePlanner::new(&kind.crd.kind, customizations, definitions);
    let body = planner.structure(&version.schema, &reserved);
    let mut resource = Resource {
        crd: kind.crd,
        version,
        group_module: group.module.clone(),
        version_module: name::version(&version.name),
        module: kind.module.clone(),
        name: kind.type_name.clone(),
        variant: format!("{}{}", kind.type_name.trim_end_matches('_'), version.name.to_upper_camel_case()),
        facts: facts::of_kind(version),
        traits: traits::of_kind(&body, &customizations.derives(&kind.crd.kind, &[])),
        attributes: customizations.type_attributes(&kind.crd.kind, &[]),
        conditions: conditions::access(&body, &version.schema),
        checked: None,
        body,
        references: reference_fields(&version.schema),
        twin,
        short_names: Vec::new(),
    };
    if customizations.selection.is_checked(kind.crd) {
        resource.checked = Some(checked::plan(&resource, definitions));
    }
    resource
}

/// A twin gives way to a field's type, or another kind, that has its name.
fn twin(group: &GroupNames<'_>, kind: &KindNames<'_>, root: &Schema) -> ResourceTwin {
    let field_types: Vec<_> = root.properties.iter().map(|(key, _)| name::type_name(key)).collect();
    let field_types: Vec<_> = field_types.iter().map(String::as_str).collect();
    let name = name::settle(&[&kind.type_name], &field_types, name::twin).remove(0);

    let kinds: Vec<_> = group.kinds.iter().map(|kind| kind.type_name.as_str()).collect();
    let mut exported_as = name::twin(&kind.type_name);
    if kinds.contains(&exported_as.as_str()) {
        // No kind has an underscore at the end of so long a name.
        exported_as.push('_');
    }
    ResourceTwin { name, exported_as }
}

/// Variants that clash are told apart by their groups.
fn settle_variants(resources: &mut [Resource<'_>]) {
    let mut uses = HashMap::<String, usize>::new();
    for resource in &*resources {
        *uses.entry(resource.variant.clone()).or_default() += 1;
    }
    for resource in &mut *resources {
        if uses[&resource.variant] > 1 {
            resource.variant += &resource.crd.group.to_upper_camel_case();
        }
    }
    let wanted: Vec<_> = resources.iter().map(|resource| resource.variant.as_str()).collect();
    let settled = name::settle(&wanted, &[], str::to_owned);
    for (resource, variant) in resources.iter_mut().zip(settled) {
        resource.variant = variant;
    }
}

/// A field for each place that has a reference.
fn reference_fields(root: &Schema) -> Vec<ReferenceField<'_>> {
    let mut paths = Vec::new();
    let mut have_keys = Vec::new();
    root.walk(&mut |path, schema| {
        if let Some(reference) = &schema.reference {
            paths.push(path.to_vec());
            have_keys.push(reference.key.is_some());
        }
    });
    let wanted: Vec<_> = paths.iter().map(|path| reference_words(path)).collect();
    let names = name::settle(&wanted.iter().map(String::as_str).collect::<Vec<_>>(), &[], name::field);
    let mut fields = Vec::new();
    for ((path, name), has_key) in paths.into_iter().zip(names).zip(have_keys) {
        let is_many = path.iter().any(|step| step.property().is_none());
        fields.push(ReferenceField { name, path, is_many, has_key });
    }
    fields
}

/// The properties along the path, less a leading `spec`.
fn reference_words(path: &[Step<'_>]) -> String {
    let below_spec = path.strip_prefix(&[Step::Property("spec")]).unwrap_or(path);
    let words: Vec<_> = below_spec.iter().filter_map(|step| step.property()).map(name::words).collect();
    if words.is_empty() { "spec".to_owned() } else { words.join("_") }
}
