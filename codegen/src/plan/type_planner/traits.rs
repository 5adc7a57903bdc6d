//! The traits of each type: crdc's own and the user's.

use crate::plan::types::{Body, JsonTrait, Struct, Traits, Ty};

pub(super) fn of<'a>(body: &Body<'a>, wanted: &[&'a str]) -> Traits<'a> {
    let mut built_in = common(body.has_default());
    match body {
        Body::Enum(_) => {
            built_in.extend(["Eq", "Hash"]);
            combine(built_in, wanted, true)
        }
        Body::Struct(body) => {
            let lacks_eq = |ty: &Ty<'_>| matches!(ty, Ty::Float | Ty::ObjectMeta | Ty::Kubernetes(_));
            combine(built_in, wanted, !body.fields.iter().any(|field| lacks_eq(field.ty.innermost())))
        }
    }
}

pub(super) fn of_kind<'a>(body: &Struct<'_>, wanted: &[&'a str]) -> Traits<'a> {
    combine(common(body.required_fields().is_empty()), wanted, false)
}

fn common(has_default: bool) -> Vec<&'static str> {
    if has_default { vec!["Clone", "Debug", "Default", "PartialEq"] } else { vec!["Clone", "Debug", "PartialEq"] }
}

fn combine<'a>(built_in: Vec<&'a str>, wanted: &[&'a str], fields_have_eq: bool) -> Traits<'a> {
    let mut traits = Traits { derived: built_in, by_json: Vec::new() };
    for &path in wanted {
        let added = match without_standard_path(path) {
            "Eq" if !fields_have_eq => Traits { derived: Vec::new(), by_json: vec![JsonTrait::Eq] },
            "Hash" if !fields_have_eq => Traits { derived: Vec::new(), by_json: vec![JsonTrait::Hash] },
            name => Traits { derived: vec![name], by_json: Vec::new() },
        };
        add(&mut traits, &added);
    }
    traits
}

pub(super) fn add<'a>(traits: &mut Traits<'a>, more: &Traits<'a>) {
    for name in &more.derived {
        if !traits.derived.contains(name) {
            traits.derived.push(name);
        }
    }
    for by_json in &more.by_json {
        if !traits.by_json.contains(by_json) {
            traits.by_json.push(*by_json);
        }
    }
}

/// The standard library's derives are all in the prelude.
fn without_standard_path(path: &str) -> &str {
    let from_root = path.trim().trim_start_matches("::");
    match from_root.rsplit_once("::") {
        Some((_, name)) if from_root.starts_with("std::") || from_root.starts_with("core::") => name,
        _ => path.trim(),
    }
}
