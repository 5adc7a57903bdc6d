//! Config Connector's references: which fields they are, and what they point to.

use std::collections::HashSet;

use super::catalog::{Catalog, Identified};
use super::descriptions::{self, Described, DescribedValue};
use super::iam;
use super::mappings::{GroupKind, MappedReference};
use super::values::{TargetKind, ValueSource};
use crate::diagnostics::Report;
use crate::lower::marks::{Layout, Mark, Target, report_gap};
use crate::lower::view::{CrdView, Field, has_string, property};
use crate::tree::Tree;

const IS_GLOBAL: &str = "has(self.spec.location) && self.spec.location == 'global'";

/// Whether the field is a reference or a list of them. One to a kind that Config Connector lacks has only `external`.
pub(super) fn is_reference(field: &Field<'_>) -> bool {
    let schema = field.element();
    let is_named_so = field.name.ends_with("Ref") || field.name.ends_with("Refs");
    schema.text("type") == "object" && has_string(schema, "external") && (has_string(schema, "name") || is_named_so)
}

pub(super) fn read(crd: CrdView<'_>, fields: &[Field<'_>], catalog: &Catalog<'_>, report: &mut Report) -> Vec<Mark> {
    let mapping = catalog.mapping(crd.group, crd.kind);
    let locations = fields.iter().filter(|field| field.path == "spec.location");
    let versions_with_location: HashSet<usize> = locations.map(|field| field.address.version).collect();

    let mut marks = Vec::new();
    let mut keys_in_crd = HashSet::new();
    for field in fields.iter().filter(|field| is_reference(field)) {
        let key = field.key();
        let schema = field.element();
        let mapped = mapping.references.get(&key).map(Vec::as_slice).unwrap_or_default();
        let has_location = versions_with_location.contains(&field.address.version);
        let to = if iam::is_resource_reference(crd, field) {
            Ok(iam::resources(catalog, field.at))
        } else {
            Finder { catalog, group: crd.group, has_location }.targets(schema, mapped)
        };
        let layout = Layout { allow_empty: !demands_target(schema), ..Layout::default() };
        if let Some(mark) = Mark::reference(crd, field, layout, to, report) {
            marks.push(mark);
        }
        keys_in_crd.insert(key);
    }

    for (key, entries) in &mapping.references {
        if keys_in_crd.contains(key) {
            continue;
        }
        for mapped in entries {
            let problem = "the mapping has this reference, but the CRD does not";
            report_gap(report, mapped.entry.at, crd, &mapped.path, problem);
        }
    }
    marks
}

/// Whether the schema insists on `name` or `external`. IAM's `resourceRef` may hold a `kind` alone.
fn demands_target(schema: &Tree) -> bool {
    if schema.items_at("required").iter().any(|name| matches!(name.as_str(), Some("name" | "external"))) {
        return true;
    }
    let branches = schema.items_at("oneOf");
    !branches.is_empty() && branches.iter().all(demands_target)
}

/// Finds the targets of the references in one version of a kind.
struct Finder<'a> {
    catalog: &'a Catalog<'a>,
    /// Of the referring kind.
    group: &'a str,
    /// The referring kind has `spec.location`, without which it cannot be global.
    has_location: bool,
}

impl Finder<'_> {
    /// A mapping outranks the descriptions. The error says why there is no target.
    fn targets(&self, schema: &Tree, mapped: &[MappedReference<'_>]) -> Result<Vec<Target>, String> {
        let described = descriptions::targets(schema);
        let to = if mapped.is_empty() {
            self.described_targets(&described)
        } else {
            self.mapped_targets(mapped, &described)
        };
        let Some(kind_property) = property(schema, "kind") else { return to };
        if !mapped.is_empty() && descriptions::is_undescribed(kind_property) {
            return to;
        }
        // A `kind` outside `to` is refused, so `to` must hold every kind that the CRD allows.
        let allowed = descriptions::allowed_kinds(kind_property);
        if allowed.is_empty() {
            return Err("its `kind` may name any kind".to_owned());
        }
        let to = to?;
        for kind in allowed {
            if !to.iter().any(|target| target.kind == kind) {
                return Err(format!("its `kind` may be `{kind}`, whose value is not described"));
            }
        }
        Ok(to)
    }

    fn described_targets(&self, all_described: &[Described]) -> Result<Vec<Target>, String> {
        if all_described.is_empty() {
            return Err("no service mapping or description names one".to_owned());
        }
        let mut to = Vec::new();
        for described in all_described {
            let Some(Identified { group, kind }) = self.catalog.identify(&described.kind, self.group) else {
                return Err(format!("no input tells the group of `{}`", described.kind));
            };
            let target_kind = self.catalog.target_kind(&group, &kind);
            if self.has_location
                && let Some(value) = &described.global_value
            {
                to.push(only_if_global(target_kind.bind(value, described.at).target));
            }
            to.push(bind(&target_kind, described));
        }
        Ok(to)
    }

    /// A kind has one mapping per `locationality`, and they usually agree.
    fn mapped_targets(&self, mapped: &[MappedReference<'_>], described: &[Described]) -> Result<Vec<Target>, String> {
        for entry in mapped {
            let GroupKind { group, kind } = entry.target();
            if group.is_empty() || kind.is_empty() {
                return Err("its service mapping needs a `group` and a `kind` in `gvk`".to_owned());
            }
        }
        let global = mapped.iter().find(|entry| entry.is_global).map(|entry| self.mapped_target(entry, described));
        let usual = mapped.iter().find(|entry| !entry.is_global).map(|entry| self.mapped_target(entry, described));
        Ok(match (global, usual) {
            (Some(global), Some(usual)) if self.has_location && !give_same_value(&global, &usual) => {
                vec![only_if_global(global), usual]
            }
            (_, Some(usual)) => vec![usual],
            (Some(global), None) => vec![global],
            (None, None) => Vec::new(),
        })
    }

    fn mapped_target(&self, mapped: &MappedReference<'_>, described: &[Described]) -> Target {
        let GroupKind { group, kind } = mapped.target();
        let target_kind = self.catalog.target_kind(group, kind);
        let entry = mapped.entry;
        let value = ValueSource::mapped(entry.text("targetField"), entry.text("valueTemplate"));
        let binding = target_kind.bind(&value, entry.at);
        // A mapping can name a field that the target's CRD has since lost.
        if !binding.is_supplied
            && let Some(other) = described.iter().find(|other| other.kind.eq_ignore_ascii_case(kind))
        {
            return bind(&target_kind, other);
        }
        binding.target
    }
}

fn bind(kind: &TargetKind<'_>, described: &Described) -> Target {
    match &described.value {
        DescribedValue::Source(value) => kind.bind(value, described.at).target,
        DescribedValue::Identity(identity) => identity.bind(kind, described.at),
    }
}

fn only_if_global(target: Target) -> Target {
    Target { when: Some(IS_GLOBAL), ..target }
}

fn give_same_value(one: &Target, other: &Target) -> bool {
    one.kind == other.kind && one.fields == other.fields && one.template == other.template
}
