//! References against their targets' CRDs, where those are among the inputs.

use crdc_runtime::support::Type;

use super::references::{descend, placeholders};
use crate::diagnostics::{Report, closest};
use crate::model::{Candidate, Crd, Schema};

/// `crds` are sorted by group and kind.
pub(super) fn check(crds: &[Crd], report: &mut Report) {
    for version in crds.iter().flat_map(|crd| &crd.versions) {
        version.schema.walk(&mut |_, schema| {
            for to in schema.reference.iter().flat_map(|reference| &reference.to) {
                for problem in problems(to, crds) {
                    report.error(to.at, problem);
                }
            }
        });
    }
}

fn problems(to: &Candidate, crds: &[Crd]) -> Vec<String> {
    let kind = &to.kind;
    let group =
        &crds[crds.partition_point(|crd| crd.group < to.group)..crds.partition_point(|crd| crd.group <= to.group)];
    let Some(target) = group.iter().find(|crd| crd.kind == *kind) else {
        // A group's other kinds may be left out of the inputs, so only a near miss is a mistake.
        let near = closest(kind, group.iter().map(|crd| crd.kind.as_str())).filter(|near| {
            near.eq_ignore_ascii_case(kind) || strsim::osa_distance(near, kind) == 1 && !near.contains(char::is_numeric)
        });
        return near
            .map(|near| format!("`{}` has no kind `{kind}`; did you mean `{near}`?", to.group))
            .into_iter()
            .collect();
    };
    let version = match &to.version {
        Some(name) => target.versions.iter().find(|version| version.name == *name),
        None => target.versions.iter().find(|version| version.storage).or(target.versions.first()),
    };
    let Some(schema) = version.map(|version| &version.schema) else {
        return vec![format!(
            "`{kind}` does not serve {}",
            to.version.as_ref().map_or("any version".to_owned(), |name| format!("`{name}`"))
        )];
    };
    let names = to.template.as_deref().map_or(vec!["value"], |template| placeholders(template).unwrap_or_default());
    let mut found = Vec::new();
    for name in names {
        let declared = to.variables.iter().find(|(variable, _)| variable == name).map(|(_, paths)| paths);
        let implied = [format!("spec.{name}"), format!("spec.{name}Ref"), format!("status.{name}")];
        let paths = declared.or((name == "value").then_some(&to.fields)).map_or(&implied[..], Vec::as_slice);
        let mut missing = paths.iter().map(|path| supplies(schema, path).err().map(|why| format!("`{path}`: {why}")));
        if let Some(reasons) = missing.by_ref().collect::<Option<Vec<_>>>() {
            let what = if name == "value" { "the value".to_owned() } else { format!("`{{{{{name}}}}}`") };
            found.push(format!("a `{kind}` can never supply {what} ({})", reasons.join("; ")));
        }
    }
    if !to.ready.is_empty()
        && descend(schema, "status.conditions").is_err()
        && to.ready.iter().any(|(_, wanted)| *wanted)
    {
        found.push(format!("a `{kind}` can never be ready: it has no `status.conditions`"));
    }
    found
}

fn supplies(schema: &Schema, path: &str) -> Result<(), String> {
    match descend(schema, path)? {
        Some(found) if matches!(found.ty, Type::Object | Type::Array) && found.reference.is_none() => {
            Err("it is neither a scalar nor a reference".to_owned())
        }
        _ => Ok(()),
    }
}
