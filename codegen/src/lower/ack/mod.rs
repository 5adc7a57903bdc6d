//! The conventions of AWS Controllers for Kubernetes.

mod generator;
mod names;

use std::collections::HashSet;

use crdc_core::support::Forbid;
use generator::{Generators, Settings};

use super::marks::{Layout, Mark, Target, report_gap};
use super::view::{self, CrdView, Field, folded, has_string, locate, property};
use crate::diagnostics::{Report, Sources};
use crate::keywords::Action;
use crate::tree::{Entry, Tree};

const GROUP_SUFFIX: &str = ".services.k8s.aws";
const READY: &[(&str, bool)] = &[("ACK.ResourceSynced", true), ("ACK.Terminal", false)];
const NOT_TERMINAL: &[(&str, bool)] = &[("ACK.Terminal", false)];

pub(super) fn read(
    crds: &[Tree],
    is_wanted: view::IsWanted<'_>,
    others: &[Tree],
    sources: &Sources,
    report: &mut Report,
) -> Vec<Mark> {
    let crds = view::crds_in(crds, GROUP_SUFFIX);
    let generators = Generators::pair(others, &crds, sources, report);
    let mut marks = Vec::new();
    for crd in crds.iter().copied().filter(is_wanted) {
        let settings = generators.settings(crd);
        let mut keys_in_crd = HashSet::new();
        for field in crd.fields() {
            if let Some(mark) = immutable(&field, &settings) {
                marks.push(mark);
            }
            if let Some(mark) = reference(crd, &field, &settings, &crds, report) {
                marks.push(mark);
            }
            keys_in_crd.insert(field.key());
        }
        for (key, entry) in &settings {
            if !keys_in_crd.contains(key) {
                report_gap(report, entry.at, crd, &entry.key, "the CRD has no such field in `spec`");
            }
        }
    }
    marks
}

fn immutable(field: &Field<'_>, settings: &Settings<'_>) -> Option<Mark> {
    let flag = settings.get(&field.key())?.value.get("is_immutable")?;
    if !flag.is_true() {
        return None;
    }
    // ACK writes this as `self == oldSelf`, which runs only if both objects have the field.
    Some(Mark::immutable(&field.address, &[Forbid::Change], Action::Deny, flag.at))
}

/// ACK writes a reference as `xRef: {from: {name: ..}}`, beside a literal such as `xID`. It is under the literal that
/// generator.yaml gives the target.
fn reference(
    crd: CrdView<'_>,
    field: &Field<'_>,
    settings: &Settings<'_>,
    crds: &[CrdView<'_>],
    report: &mut Report,
) -> Option<Mark> {
    let stem = field.name.strip_suffix("Ref").or(field.name.strip_suffix("Refs"))?;
    let from = property(field.element(), "from")?;
    if field.element().text("type") != "object" || !has_string(from, "name") {
        return None;
    }
    let literals = names::literals(field, stem);
    let configured = literals.iter().find(|literal| declaration(field, literal, settings).is_some());
    let literal = configured.or(literals.first()).copied();
    let to = match literal {
        None => Err("no sibling looks like its literal".to_owned()),
        Some(literal) => match declaration(field, literal, settings) {
            None => Err(format!("no generator.yaml gives `references` for `{literal}`")),
            Some(entry) => target(entry, crd, crds).map(|target| vec![target]),
        },
    };
    let namespace = if has_string(from, "namespace") { Some("from.namespace") } else { None };
    let setting = literal.and_then(|literal| setting(field, literal, settings));
    let required = setting.is_some_and(|setting| setting.is_true_at("is_required"));
    let layout = Layout { name: Some("from.name"), namespace, literal, required, ..Layout::default() };
    Mark::reference(crd, field, layout, to, report)
}

/// What generator.yaml says about `literal`, a sibling of `field`.
fn setting<'a>(field: &Field<'_>, literal: &str, settings: &Settings<'a>) -> Option<&'a Tree> {
    let key = field.key();
    let parent_key = key.strip_suffix(&folded(field.name))?;
    Some(&settings.get(&format!("{parent_key}{}", folded(literal)))?.value)
}

/// The `references` that generator.yaml gives for `literal`.
fn declaration<'a>(field: &Field<'_>, literal: &str, settings: &Settings<'a>) -> Option<&'a Entry> {
    setting(field, literal, settings)?.entry("references")
}

fn target(declaration: &Entry, referrer: CrdView<'_>, crds: &[CrdView<'_>]) -> Result<Target, String> {
    let resource = declaration.value.text("resource");
    let go_path = declaration.value.text("path");
    if resource.is_empty() || go_path.is_empty() {
        return Err("`references` in generator.yaml needs `resource` and `path`".to_owned());
    }
    let group = match declaration.value.text("service_name") {
        "" => referrer.group.to_owned(),
        service => format!("{service}{GROUP_SUFFIX}"),
    };
    // generator.yaml has Go's spellings. The target's CRD, if it is an input, has the right ones.
    let input = crds.iter().find(|crd| crd.group == group && crd.kind.eq_ignore_ascii_case(resource));
    let kind = input.map_or(resource, |crd| crd.kind);
    let path = match input.and_then(|crd| locate(crd.stored_root()?, go_path)) {
        Some(located) => located.path,
        None => names::json_path(go_path),
    };
    let ready = if declaration.value.is_true_at("skip_resource_state_validations") { NOT_TERMINAL } else { READY };
    Ok(Target { ready, ..Target::new(&group, kind, vec![path], declaration.at) })
}
