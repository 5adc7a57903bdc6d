//! What the partial twins of generated types are built from: they hold only what a manager means to own.

mod macros;

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::decode::{fresh, read_json};
use super::documents::{merged, owned_part};
use super::resource::{Kinded, decode_kind, encode_resource, rebuilt, refuse_faults, root_shape};
use super::{Blank, FieldError, JsonObject, Wire};

pub fn collect_list<T>(items: impl IntoIterator<Item = impl Into<T>>) -> Vec<T> {
    items.into_iter().map(Into::into).collect()
}

pub fn collect_map<T>(entries: impl IntoIterator<Item = (impl Into<String>, impl Into<T>)>) -> BTreeMap<String, T> {
    entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect()
}

pub fn add_finalizer(metadata: &mut ObjectMeta, finalizer: String) {
    let finalizers = metadata.finalizers.get_or_insert_default();
    if !finalizers.contains(&finalizer) {
        finalizers.push(finalizer);
    }
}

pub fn add_owner(metadata: &mut ObjectMeta, owner: OwnerReference) {
    let owners = metadata.owner_references.get_or_insert_default();
    match owners.iter_mut().find(|known| known.uid == owner.uid) {
        Some(known) => *known = owner,
        None => owners.push(owner),
    }
}

/// The twin of a struct below a kind.
pub fn twin_of_part<T: Wire + Blank>(full: &dyn Wire) -> T {
    fresh(full.view().to_json())
}

/// The twin of a kind. The server refuses an apply that has `managedFields`.
pub fn twin_of_kind<T: Kinded + Blank>(full: &dyn Kinded) -> T {
    let mut json = encode_resource(full);
    if let Some(metadata) = json["metadata"].as_object_mut() {
        metadata.remove("managedFields");
    }
    rebuilt(json)
}

pub fn part_of_twin<T: Wire + Blank>(twin: &dyn Wire) -> Result<T, FieldError> {
    let mut part = T::blank();
    refuse_faults(&read_json(&mut part, twin.view().to_json()))?;
    Ok(part)
}

pub fn kind_of_twin<T: Kinded + Blank>(twin: &dyn Kinded) -> Result<T, FieldError> {
    decode_kind(encode_resource(twin))
}

pub fn merge_twin<T: Kinded + Blank>(full: &mut T, twin: &dyn Kinded) -> Result<(), FieldError> {
    *full = decode_kind(merged(&encode_resource(full), &encode_resource(twin), root_shape(full)))?;
    Ok(())
}

/// What `manager` has applied to `full`, through `subresource` unless that is empty.
pub fn extract_twin<T: Kinded + Blank>(full: &dyn Kinded, manager: &str, subresource: &str) -> Option<T> {
    let metadata = full.object_meta();
    let entries = metadata.managed_fields.as_ref().filter(|entries| !entries.is_empty())?;
    let entry = entries.iter().find(|entry| {
        entry.manager.as_deref() == Some(manager)
            && entry.operation.as_deref() == Some("Apply")
            && entry.subresource.as_deref().unwrap_or_default() == subresource
    });
    // The entry names fields as that version has them, so here it would give only some of them.
    let applied_through = entry.and_then(|entry| entry.api_version.as_deref());
    if applied_through.is_some_and(|version| version != full.definition().api_version) {
        return None;
    }
    let shape = root_shape(full);
    let owned = match entry.and_then(|entry| entry.fields_v1.as_ref()) {
        Some(fields) => owned_part(&encode_resource(full), &fields.0, shape),
        None => JsonObject::new().into(),
    };
    let identity =
        ObjectMeta { name: metadata.name.clone(), namespace: metadata.namespace.clone(), ..Default::default() };
    Some(rebuilt(merged(&owned, &serde_json::json!({"metadata": identity}), shape)))
}
