//! The references and selectors of managed resources.

use std::collections::HashMap;

use crdc_core::support::Traits;

use super::provider_configs;
use super::resolvers::Resolvers;
use crate::diagnostics::Report;
use crate::lower::marks::{Layout, Mark, Target};
use crate::lower::view::{self, CrdView, Field, has_string, locate, property};
use crate::tree::Tree;

const RESOLUTION: &str = "policy.resolution";
const RESOLVE: &str = "policy.resolve";

struct Provider<'a> {
    /// The inputs by group and kind.
    kinds: HashMap<(&'a str, &'a str), CrdView<'a>>,
    resolvers: Resolvers,
}

/// What `Reference to a VPC in ec2 to populate vpcId.` says.
struct Described<'a> {
    kind: &'a str,
    /// Left out within one group.
    service: Option<&'a str>,
    literal: &'a str,
}

pub(in crate::lower) fn read(
    crds: &[Tree],
    is_wanted: view::IsWanted<'_>,
    others: &[Tree],
    report: &mut Report,
) -> Vec<Mark> {
    let is_managed = |crd: &CrdView<'_>| {
        crd.tree.items_at("spec.names.categories").iter().any(|category| category.as_str() == Some("managed"))
    };
    let inputs = view::crds_in(crds, "");
    let managed: Vec<_> = inputs.iter().copied().filter(is_managed).collect();
    let kinds = managed.iter().map(|&crd| ((crd.group, crd.kind), crd)).collect();
    let provider = Provider { kinds, resolvers: Resolvers::read(&managed, others, report) };
    let mut marks = Vec::new();
    for crd in managed.into_iter().filter(is_wanted) {
        for field in crd.fields() {
            if field.path.starts_with("spec.forProvider.") || field.path.starts_with("spec.initProvider.") {
                marks.extend(reference(crd, &field, &provider, report));
            } else if field.path == "spec.providerConfigRef" && has_string(field.schema, "name") {
                marks.extend(provider_configs::reference(crd, &field, &inputs, report));
            }
        }
    }
    marks
}

fn reference(crd: CrdView<'_>, field: &Field<'_>, provider: &Provider<'_>, report: &mut Report) -> Option<Mark> {
    let stem = field.name.strip_suffix("Ref").or(field.name.strip_suffix("Refs"))?;
    let described = describe(field.schema);
    let has_policy = locate(field.element(), RESOLUTION).is_some();
    // A Secret's reference has neither.
    if !has_string(field.element(), "name") || described.is_none() && !has_policy {
        return None;
    }
    let literal = match &described {
        Some(described) => sibling(field, described.literal),
        None => sibling(field, stem).or_else(|| sibling(field, &format!("{stem}s"))),
    };
    let to = match &described {
        Some(described) => Ok(vec![target(described, crd, field, provider)]),
        None => Err("its description does not read `Reference to a KIND in SERVICE to populate FIELD`".to_owned()),
    };
    let selector = selector(field, stem, described.as_ref());
    let can_insist = locate(field.element(), RESOLVE).is_some() && (literal.is_some() || selector.is_some());
    let layout = Layout {
        literal,
        // The controller writes the literal back.
        beside_literal: literal.is_some(),
        selector,
        always_if: can_insist.then_some((RESOLVE, "Always")),
        optional_if: if has_policy { Some((RESOLUTION, "Optional")) } else { None },
        allow_empty: true,
        ..Layout::default()
    };
    Mark::reference(crd, field, layout, to, report)
}

/// Reads the end of a reference's or a selector's description.
fn describe(schema: &Tree) -> Option<Described<'_>> {
    let words: Vec<_> = schema.text("description").split_whitespace().collect();
    let (kind, service, literal) = match words[..] {
        [.., kind, "in", service, "to", "populate", literal] => (kind, Some(service), literal),
        [.., kind, "to", "populate", literal] => (kind, None, literal),
        _ => return None,
    };
    let is_kind = kind.starts_with(char::is_uppercase) && kind.chars().all(char::is_alphanumeric);
    if is_kind { Some(Described { kind, service, literal: literal.trim_end_matches('.') }) } else { None }
}

/// Descriptions are made from Go's names, whose case may differ from the schema's.
fn sibling<'a>(field: &Field<'a>, name: &str) -> Option<&'a str> {
    let names = field.parent.entries_at("properties").iter().map(|entry| entry.key.as_str());
    names.clone().find(|known| *known == name).or_else(|| names.clone().find(|known| known.eq_ignore_ascii_case(name)))
}

/// The sibling with the same stem, or else the one that fills the same literal.
fn selector<'a>(field: &Field<'a>, stem: &str, reference: Option<&Described<'_>>) -> Option<&'a str> {
    let siblings = field.parent.entries_at("properties").iter();
    let mut selectors = siblings.filter(|entry| property(&entry.value, "matchLabels").is_some());
    let by_stem = selectors.clone().find(|entry| entry.key.strip_suffix("Selector") == Some(stem));
    let fills_same = |schema: &Tree| describe(schema).zip(reference).is_some_and(|(a, b)| a.literal == b.literal);
    by_stem.or_else(|| selectors.find(|entry| fills_same(&entry.value))).map(|entry| entry.key.as_str())
}

fn target(described: &Described<'_>, referrer: CrdView<'_>, field: &Field<'_>, provider: &Provider<'_>) -> Target {
    let groups = groups_of(described.service, referrer.group);
    let input = groups.iter().find_map(|group| provider.kinds.get(&(group.as_str(), described.kind)));
    let group = input.map_or(groups[0].as_str(), |crd| crd.group);
    let Some(value) = provider.resolvers.value(referrer, field) else {
        let traits = Traits { is_opaque: true, ..Traits::USUAL };
        return Target { traits, ..Target::new(group, described.kind, Vec::new(), field.at) };
    };
    // Terraform's names say nothing of case.
    let spelt = input.and_then(|crd| locate(crd.stored_root()?, value));
    Target::new(group, described.kind, vec![spelt.map_or(value.to_owned(), |found| found.path)], field.at)
}

/// The groups that a service may have in the family of `own`, the likeliest first. The family itself is a group too,
/// as `azure.upbound.io` is beside `network.azure.upbound.io`.
fn groups_of(service: Option<&str>, own: &str) -> Vec<String> {
    let (Some(service), Some((_, family))) = (service, own.split_once('.')) else { return vec![own.to_owned()] };
    let mut groups = vec![format!("{service}.{family}"), format!("{service}.{own}")];
    if family.split('.').next() == Some(service) {
        groups.insert(0, family.to_owned());
    }
    groups
}
