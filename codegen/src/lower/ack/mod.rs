//! The conventions of AWS Controllers for Kubernetes.

mod generator;
mod names;

use std::collections::HashSet;

use crdc_runtime::support::Forbid;

use super::marks::{Layout, Mark, Target, gap};
use super::spec::{self, Field, Kind, folded, has_string, locate, property};
use crate::diagnostics::{Report, Sources};
use crate::tree::Tree;
use generator::{Generators, Settings};

const GROUP_SUFFIX: &str = ".services.k8s.aws";
const READY: &[(&str, bool)] = &[("ACK.ResourceSynced", true), ("ACK.Terminal", false)];

pub(super) fn read(crds: &[Tree], others: &[Tree], sources: &Sources, report: &mut Report) -> Vec<Mark> {
    let kinds = spec::kinds(crds, GROUP_SUFFIX);
    let generators = Generators::pair(others, &kinds, sources, report);
    let mut marks = Vec::new();
    for &kind in &kinds {
        let (settings, mut seen) = (generators.settings(kind), HashSet::new());
        for field in kind.roots().flat_map(|(address, root)| spec::fields(root, &address)) {
            let key = field.key();
            let flag = settings.get(&key).and_then(|entry| entry.value.get("is_immutable"));
            if let Some(flag) = flag.filter(|flag| flag.is_true()) {
                marks.push(Mark::immutable(field.address.clone(), &[Forbid::Unset, Forbid::Change], false, flag.at));
            }
            marks.extend(reference(kind, &field, &settings, &kinds, report));
            seen.insert(key);
        }
        for (_, entry) in settings.iter().filter(|(key, _)| !seen.contains(*key)) {
            gap(report, entry.at, kind, &entry.key, "the CRD has no such field in `spec`");
        }
    }
    marks
}

fn reference(
    kind: Kind<'_>,
    field: &Field<'_>,
    settings: &Settings<'_>,
    kinds: &[Kind<'_>],
    report: &mut Report,
) -> Option<Mark> {
    let stem = field.name.strip_suffix("Ref").or(field.name.strip_suffix("Refs"))?;
    let object = Some(field.element()).filter(|schema| schema.text("type") == "object")?;
    let from = property(object, "from").filter(|from| has_string(from, "name"))?;
    let key = field.key();
    let declared = |literal: &str| {
        let parent = key.strip_suffix(&folded(field.name))?;
        settings.get(&format!("{parent}{}", folded(literal)))?.value.entry("references")
    };
    let literals = names::literals(field, stem);
    let literal = literals.iter().find(|literal| declared(literal).is_some()).or(literals.first()).copied();
    let to = match literal.map(|literal| (literal, declared(literal))) {
        None => Err("no sibling looks like its literal".to_owned()),
        Some((literal, None)) => Err(format!("no generator.yaml gives `references` for `{literal}`")),
        Some((_, Some(entry))) => target(&entry.value, kind, kinds).map(|to| vec![Target { at: entry.at, ..to }]),
    };
    let mut names = vec![("name", "from.name")];
    names.extend(has_string(from, "namespace").then_some(("namespace", "from.namespace")));
    names.extend(literal.map(|literal| ("literal", literal)));
    Mark::reference(kind, field, Layout { names, allow_empty: false }, to, report)
}

fn target(declared: &Tree, referrer: Kind<'_>, kinds: &[Kind<'_>]) -> Result<Target, String> {
    let (resource, path) = (declared.text("resource"), declared.text("path"));
    if resource.is_empty() || path.is_empty() {
        return Err("`references` in generator.yaml needs `resource` and `path`".to_owned());
    }
    let group = match declared.text("service_name") {
        "" => referrer.group.to_owned(),
        service => format!("{service}{GROUP_SUFFIX}"),
    };
    let input = kinds.iter().find(|kind| kind.group == group && kind.name.eq_ignore_ascii_case(resource));
    let found = input.and_then(|kind| locate(kind.stored_root()?, path));
    Ok(Target {
        at: declared.at,
        kind: input.map_or(resource, |kind| kind.name).to_owned(),
        group,
        fields: vec![found.map_or_else(|| names::json_path(path), |(path, _)| path)],
        template: None,
        variables: Vec::new(),
        ready: READY,
        when: None,
    })
}
