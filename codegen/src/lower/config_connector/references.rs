//! Config Connector's references: which fields they are, and what they point to.

use std::collections::HashSet;

use super::catalog::Catalog;
use super::descriptions::{self, Described};
use super::mappings::{Mapped, list};
use super::values::{TargetKind, Value};
use crate::diagnostics::{Place, Report};
use crate::lower::marks::{Layout, Mark, Target, gap};
use crate::lower::spec::{Field, Kind, has_string, property};
use crate::tree::Tree;

const IS_GLOBAL: &str = "has(self.spec.location) && self.spec.location == 'global'";

/// Whether the field is a reference or a list of them. One to a kind that Config Connector lacks has only `external`.
pub(super) fn is_reference(field: &Field<'_>) -> bool {
    let (schema, is_named_so) = (field.element(), field.name.ends_with("Ref") || field.name.ends_with("Refs"));
    schema.text("type") == "object" && has_string(schema, "external") && (has_string(schema, "name") || is_named_so)
}

pub(super) fn read(kind: Kind<'_>, fields: &[Field<'_>], catalog: &Catalog<'_>, report: &mut Report) -> Vec<Mark> {
    let mapping = catalog.mapping(kind.group, kind.name);
    let located: HashSet<_> =
        fields.iter().filter(|field| field.path == "spec.location").map(|field| field.address.version).collect();
    let (mut marks, mut seen) = (Vec::new(), HashSet::new());
    for field in fields.iter().filter(|field| is_reference(field)) {
        let (key, schema) = (field.key(), field.element());
        let mapped = mapping.references.get(&key).map_or(&[][..], Vec::as_slice);
        let finder = Finder { catalog, group: kind.group, has_location: located.contains(&field.address.version) };
        let layout = Layout { allow_empty: !demands_target(schema), ..Layout::default() };
        marks.extend(Mark::reference(kind, field, layout, finder.targets(schema, mapped), report));
        seen.insert(key);
    }
    for mapped in mapping.references.iter().filter(|(key, _)| !seen.contains(*key)).flat_map(|(_, mapped)| mapped) {
        gap(report, mapped.entry.at, kind, &mapped.path, "the mapping has this reference, but the CRD does not");
    }
    marks
}

/// Whether the schema insists on `name` or `external`. IAM's `resourceRef` may hold a `kind` alone.
fn demands_target(schema: &Tree) -> bool {
    let branches = list(schema, "oneOf");
    list(schema, "required").iter().any(|name| matches!(name.as_str(), Some("name" | "external")))
        || !branches.is_empty() && branches.iter().all(demands_target)
}

struct Finder<'a> {
    catalog: &'a Catalog<'a>,
    /// Of the referring kind.
    group: &'a str,
    /// The referring kind has `spec.location`.
    has_location: bool,
}

impl Finder<'_> {
    /// The error says why there are none.
    fn targets(&self, schema: &Tree, mapped: &[Mapped<'_>]) -> Result<Vec<Target>, String> {
        let described = descriptions::targets(schema);
        let to = if mapped.is_empty() { self.described(&described) } else { self.mapped(mapped, &described) };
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
        match allowed.iter().find(|kind| to.iter().all(|target| target.kind != **kind)) {
            Some(kind) => Err(format!("its `kind` may be `{kind}`, whose value is not described")),
            None => Ok(to),
        }
    }

    fn described(&self, described: &[Described]) -> Result<Vec<Target>, String> {
        if described.is_empty() {
            return Err("no service mapping or description names one".to_owned());
        }
        let mut to = Vec::new();
        for Described { at, kind, values, global_value } in described {
            let (group, kind) =
                self.catalog.identify(kind, self.group).ok_or(format!("no input tells the group of `{kind}`"))?;
            let global = global_value.as_ref().and_then(|value| self.bind(&group, &kind, [(value, *at)]));
            to.extend(self.only_if_global(global));
            to.extend(self.bind(&group, &kind, values.iter().map(|value| (value, *at))));
        }
        Ok(to)
    }

    /// A kind has one mapping per `locationality`, and they usually agree.
    fn mapped(&self, mapped: &[Mapped<'_>], described: &[Described]) -> Result<Vec<Target>, String> {
        if mapped
            .iter()
            .any(|Mapped { entry, .. }| entry.text("gvk.group").is_empty() || entry.text("gvk.kind").is_empty())
        {
            return Err("its service mapping needs a `group` and a `kind` in `gvk`".to_owned());
        }
        let read = |Mapped { entry, .. }: &Mapped<'_>| {
            let (group, kind) = (entry.text("gvk.group"), entry.text("gvk.kind"));
            let value = Value::formatted(entry.text("targetField"), entry.text("valueTemplate"));
            // A mapping can name a field that the target's CRD has since lost.
            let same_kind = described.iter().filter(|other| other.kind.eq_ignore_ascii_case(kind));
            let others = same_kind.flat_map(|other| other.values.iter().map(|value| (value, other.at)));
            self.bind(group, kind, [(&value, entry.at)].into_iter().chain(others))
        };
        let [global, usual] =
            [true, false].map(|is_global| mapped.iter().find(|entry| entry.is_global == is_global).and_then(read));
        Ok(match (global, usual) {
            (Some(a), Some(b)) if (&a.kind, &a.fields, &a.template) != (&b.kind, &b.fields, &b.template) => {
                self.only_if_global(Some(a)).into_iter().chain([b]).collect()
            }
            (global, usual) => usual.or(global).into_iter().collect(),
        })
    }

    fn only_if_global(&self, target: Option<Target>) -> Option<Target> {
        target.filter(|_| self.has_location).map(|target| Target { when: Some(IS_GLOBAL), ..target })
    }

    /// Takes the first value that the kind can supply. Failing that it takes the first, and the checker says what
    /// is missing.
    fn bind<'v>(
        &self,
        group: &str,
        kind: &str,
        values: impl IntoIterator<Item = (&'v Value, Place)>,
    ) -> Option<Target> {
        let (root, mapping) = (self.catalog.root(group, kind), self.catalog.mapping(group, kind));
        let target = TargetKind { group, kind, root, mapping };
        let bound = values.into_iter().map(|(value, at)| target.bind(value, at));
        bound.min_by_key(|(_, supplied)| !supplied).map(|(target, _)| target)
    }
}
