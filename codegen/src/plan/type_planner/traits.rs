//! The traits of each type: crdc's own and the user's, and why one of the user's cannot be had.

use super::places;
use crate::diagnostics::Error;
use crate::place_pattern::spell_place;
use crate::plan::types::{Body, JsonTrait, Struct, Traits, Ty, Types};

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

/// Refuses a derive that rustc is sure to refuse, with the place and the reason.
pub(crate) fn check_derives(types: &Types<'_>) -> Result<(), Error> {
    let refusal = |name: &str, place: String, why: String| {
        Error::Usage(format!("`{name}` cannot be derived for the type at `{place}`: {why}"))
    };
    for (position, resource) in types.resources.iter().enumerate() {
        let kind = &resource.crd.kind;
        for &name in &resource.traits.derived {
            if let Some(why) = obstacle(name, &[("metadata", &Ty::ObjectMeta)]) {
                return Err(refusal(name, kind.clone(), why));
            }
        }
        for place in places::of(types, position) {
            let definition = &types.definitions[place.id];
            let parts = match &definition.body {
                Body::Struct(Struct { fields, .. }) => fields.iter().map(|field| (field.key, &field.ty)).collect(),
                Body::Enum(_) => vec![("Unrecognized", &Ty::String)],
            };
            for &name in &definition.traits.derived {
                if let Some(why) = obstacle(name, &parts) {
                    return Err(refusal(name, spell_place(kind, &definition.path), why));
                }
            }
        }
    }
    Ok(())
}

fn obstacle(name: &str, parts: &[(&str, &Ty<'_>)]) -> Option<String> {
    if matches!(name.trim_start_matches("::"), "serde::Serialize" | "serde::Deserialize") {
        return Some("every generated type has that trait already".to_owned());
    }
    parts.iter().find_map(|(key, ty)| {
        let holder = lacking(name, ty)?;
        Some(format!("its `{key}` holds {holder}, which is not `{name}`"))
    })
}

/// What in `ty` lacks the trait, as far as crdc can know. A generated type answers for itself.
fn lacking(name: &str, ty: &Ty<'_>) -> Option<&'static str> {
    let copies = name == "Copy";
    if !copies && !matches!(name, "Ord" | "PartialOrd") {
        return None;
    }
    match ty {
        Ty::List(_) if copies => Some("a `Vec`"),
        Ty::Map(_) if copies => Some("a `BTreeMap`"),
        Ty::String if copies => Some("a `String`"),
        Ty::Float if name == "Ord" => Some("an `f64`"),
        Ty::Option(inner) | Ty::List(inner) | Ty::Map(inner) => lacking(name, inner),
        Ty::IntOrString => Some("an `IntOrString`"),
        Ty::Json | Ty::JsonObject => Some("free JSON"),
        Ty::Condition => Some("a `Condition`"),
        Ty::ObjectMeta => Some("an `ObjectMeta`"),
        Ty::Kubernetes(_) => Some("a type of k8s-openapi"),
        Ty::Bool | Ty::Int | Ty::Float | Ty::String | Ty::Defined(_) | Ty::Substitute(_) => None,
    }
}
