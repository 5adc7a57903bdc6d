//! The user's derives and attributes that the planned types cannot take.

use super::places;
use crate::customize::Customizations;
use crate::diagnostics::Error;
use crate::model::Step;
use crate::place_pattern::spell_place;
use crate::plan::types::{Body, Struct, Traits, Ty, Types};

/// Refuses a derive that rustc is sure to refuse, and an attribute that would stand nowhere.
pub(crate) fn check_customizations(types: &Types<'_>, customizations: &Customizations) -> Result<(), Error> {
    let mut typed = Vec::new();
    let mut fields = Vec::new();
    for (position, resource) in types.resources.iter().enumerate() {
        let kind = resource.crd.kind.as_str();
        check_derives(kind, &[], &resource.traits, &[("metadata", &Ty::ObjectMeta)])?;
        check_default(kind, &[], &resource.traits, resource.body.required_fields().is_empty())?;
        typed.push((kind, Vec::new()));
        fields.extend(field_paths(&[], &resource.body).map(|path| (kind, path)));

        for place in places::of(types, position) {
            let definition = &types.definitions[place.id];
            let parts = match &definition.body {
                Body::Struct(body) => {
                    fields.extend(field_paths(&definition.path, body).map(|path| (kind, path)));
                    body.fields.iter().map(|field| (field.key, &field.ty)).collect()
                }
                Body::Enum(_) => vec![("Unrecognized", &Ty::String)],
            };
            check_derives(kind, &definition.path, &definition.traits, &parts)?;
            check_default(kind, &definition.path, &definition.traits, definition.body.has_default())?;
            typed.push((kind, definition.path.clone()));
        }
    }
    customizations.check_attributes(&typed, &fields)
}

fn field_paths<'a>(path: &[Step<'a>], body: &Struct<'a>) -> impl Iterator<Item = Vec<Step<'a>>> {
    body.fields.iter().map(move |field| [path, &[Step::Property(field.key)]].concat())
}

/// `parts` are what the type holds, by name.
fn check_derives(kind: &str, path: &[Step<'_>], traits: &Traits<'_>, parts: &[(&str, &Ty<'_>)]) -> Result<(), Error> {
    for name in &traits.derived {
        if let Some(why) = obstacle(name, parts) {
            let place = spell_place(kind, path);
            return Err(Error::Usage(format!("`{name}` cannot be derived for the type at `{place}`: {why}")));
        }
    }
    Ok(())
}

fn check_default(kind: &str, path: &[Step<'_>], traits: &Traits<'_>, is_possible: bool) -> Result<(), Error> {
    if is_possible || !traits.derived.contains(&"Default") {
        return Ok(());
    }
    let place = spell_place(kind, path);
    let why = "it would make up a value that the schema does not give; use `new`, or a twin";
    Err(Error::Usage(format!("`Default` cannot be derived for the type at `{place}`: {why}")))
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
