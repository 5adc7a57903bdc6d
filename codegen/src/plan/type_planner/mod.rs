//! Choosing the types: each kind's struct, its view of resolved references, and its variant in the enum of all kinds.

mod recognize;
mod structs;

use std::collections::HashMap;

use heck::ToUpperCamelCase;

use super::table::Table;
use super::types::{ReferenceField, Resource, Types, VIEW};
use crate::customize::Customizations;
use crate::model::{Schema, Step};
use crate::name::{self, GroupNames};
use structs::{Reserved, STRUCT_DERIVES, TypePlanner};

pub(super) fn plan<'a>(groups: &[GroupNames<'a>], customizations: &'a Customizations) -> Types<'a> {
    let mut definitions = Table::default();
    let mut resources = Vec::new();
    for group in groups {
        for kind in &group.kinds {
            for version in &kind.crd.versions {
                let mut planner = TypePlanner::new(&kind.crd.kind, customizations, &mut definitions);
                let reserved = Reserved { fields: &["unfit"], types: &[&kind.type_name, VIEW] };
                resources.push(Resource {
                    crd: kind.crd,
                    version,
                    group_module: group.module.clone(),
                    version_module: name::version(&version.name),
                    module: kind.module.clone(),
                    name: kind.type_name.clone(),
                    variant: format!("{}{}", kind.type_name.trim_end_matches('_'), version.name.to_upper_camel_case()),
                    derives: planner.derives(STRUCT_DERIVES),
                    body: planner.structure(&version.schema, &reserved),
                    references: reference_fields(&version.schema),
                });
            }
        }
    }
    settle_variants(&mut resources);
    Types { definitions, resources }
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
