//! The references and selectors of managed resources.

use std::collections::HashMap;

use crate::diagnostics::Report;
use crate::lower::marks::{Layout, Mark, Target};
use crate::lower::view::{self, CrdView, Field, has_string, locate, property};
use crate::tree::Tree;

const EXTERNAL_NAME: &str = "metadata.annotations[crossplane.io/external-name]";
const ARN: &str = "status.atProvider.arn";
const RESOLUTION: &str = "policy.resolution";

/// The inputs by group and kind.
type Kinds<'a> = HashMap<(&'a str, &'a str), CrdView<'a>>;

/// What `Reference to a VPC in ec2 to populate vpcId.` says.
struct Described<'a> {
    kind: &'a str,
    /// Left out within one group.
    service: Option<&'a str>,
    literal: &'a str,
}

pub(in crate::lower) fn read(crds: &[Tree], report: &mut Report) -> Vec<Mark> {
    let is_managed = |crd: &CrdView<'_>| {
        crd.tree.items_at("spec.names.categories").iter().any(|category| category.as_str() == Some("managed"))
    };
    let managed: Vec<_> = view::crds_in(crds, "").into_iter().filter(is_managed).collect();
    let kinds = managed.iter().map(|&crd| ((crd.group, crd.kind), crd)).collect();
    let mut marks = Vec::new();
    for &crd in &managed {
        for field in crd.fields() {
            if field.path.starts_with("spec.forProvider.") || field.path.starts_with("spec.initProvider.") {
                marks.extend(reference(crd, &field, &kinds, report));
            }
        }
    }
    marks
}

fn reference(crd: CrdView<'_>, field: &Field<'_>, kinds: &Kinds<'_>, report: &mut Report) -> Option<Mark> {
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
        Some(described) => Ok(vec![target(described, crd, field, kinds)]),
        None => Err("its description does not read `Reference to a KIND in SERVICE to populate FIELD`".to_owned()),
    };
    let layout = Layout {
        literal,
        // The controller writes the literal back.
        beside_literal: literal.is_some(),
        selector: selector(field, stem, described.as_ref()),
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

fn target(described: &Described<'_>, referrer: CrdView<'_>, field: &Field<'_>, kinds: &Kinds<'_>) -> Target {
    let groups = groups_of(described.service, referrer.group);
    let input = groups.iter().find_map(|group| kinds.get(&(group.as_str(), described.kind)));
    let group = input.map_or(groups[0].as_str(), |crd| crd.group);
    // Only the provider's source says where the value is, but an ARN is never a role's or a bucket's external name.
    let wants_arn = described.literal.trim_end_matches('s').to_ascii_lowercase().ends_with("arn");
    let has_arn = input.is_none_or(|crd| crd.stored_root().is_some_and(|root| locate(root, ARN).is_some()));
    let value = if wants_arn && has_arn { ARN } else { EXTERNAL_NAME };
    Target::new(group, described.kind, vec![value.to_owned()], field.at)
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
