//! What the partial twins of generated types are built from: they hold only what a manager means to own.

mod extract;
mod macros;
mod merge;
mod merging;

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::decode::fresh;
use super::resource::{Kinded, decode_kind, encode_resource};
use super::{Json, Wire};
pub use merging::Merging;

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
pub fn twin_of_part<T: Wire + Default>(full: &dyn Wire) -> T {
    fresh(full.view().to_json())
}

/// The twin of a kind. The server refuses an apply that has `managedFields`.
pub fn twin_of_kind<T: Kinded + Default>(full: &dyn Kinded) -> T {
    let mut json = encode_resource(full);
    if let Some(metadata) = json["metadata"].as_object_mut() {
        metadata.remove("managedFields");
    }
    decode_same_kind(json)
}

pub fn kind_of_twin<T: Kinded + Default>(twin: &dyn Kinded) -> T {
    decode_same_kind(encode_resource(twin))
}

pub fn merge_twin<T: Kinded + Default>(full: &mut T, twin: &dyn Kinded, merging: &Merging) {
    *full = decode_same_kind(merge::merge(encode_resource(full), encode_resource(twin), merging));
}

/// What `manager` has applied to `full`, through `subresource` unless that is empty.
pub fn extract_twin<T: Kinded + Default>(
    full: &dyn Kinded,
    metadata: &ObjectMeta,
    manager: &str,
    subresource: &str,
    merging: &Merging,
) -> Option<T> {
    let entries = metadata.managed_fields.as_ref().filter(|entries| !entries.is_empty())?;
    let entry = entries.iter().find(|entry| {
        entry.manager.as_deref() == Some(manager)
            && entry.operation.as_deref() == Some("Apply")
            && entry.subresource.as_deref().unwrap_or_default() == subresource
    });
    let owned = match entry.and_then(|entry| entry.fields_v1.as_ref()) {
        Some(fields) => extract::extract(&encode_resource(full), &fields.0, merging),
        None => Json::Null,
    };
    let identity =
        ObjectMeta { name: metadata.name.clone(), namespace: metadata.namespace.clone(), ..Default::default() };
    Some(decode_same_kind(merge::merge(owned, serde_json::json!({"metadata": identity}), merging)))
}

fn decode_same_kind<T: Kinded + Default>(json: Json) -> T {
    decode_kind(json).expect("a kind and its twin have one apiVersion and kind")
}
