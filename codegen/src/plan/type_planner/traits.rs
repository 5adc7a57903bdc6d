//! The traits of each type: crdc's own and the user's.

use crate::plan::types::{Body, JsonTrait, Traits, Ty};

const STRUCT_DERIVES: &[&str] = &["Clone", "Debug", "Default", "PartialEq"];
const ENUM_DERIVES: &[&str] = &["Clone", "Debug", "Default", "PartialEq", "Eq", "Hash"];

pub(super) fn of<'a>(body: &Body<'a>, wanted: &[&'a str]) -> Traits<'a> {
    match body {
        Body::Enum(_) => combine(ENUM_DERIVES, wanted, true),
        Body::Struct(body) => {
            let lacks_eq = |ty: &Ty<'_>| matches!(ty, Ty::Float | Ty::ObjectMeta | Ty::Kubernetes(_));
            combine(STRUCT_DERIVES, wanted, !body.fields.iter().any(|field| lacks_eq(field.ty.innermost())))
        }
    }
}

pub(super) fn of_kind<'a>(wanted: &[&'a str]) -> Traits<'a> {
    combine(STRUCT_DERIVES, wanted, false)
}

fn combine<'a>(built_in: &[&'a str], wanted: &[&'a str], fields_have_eq: bool) -> Traits<'a> {
    let mut traits = Traits { derived: built_in.to_vec(), by_json: Vec::new() };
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
