//! ConfigMaps and Secrets.

use std::collections::{BTreeMap, HashSet};

use crdc_core::Reason;
use crdc_document::{Document, Tag};

use super::Judged;
use crate::faults::Faults;
use crate::spot::Spot;

const MOST_BYTES: usize = 1 << 20;

pub(super) fn config_map(Judged { new: map, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let binary_keys: HashSet<_> = map.get("binaryData").items().map(Spot::key).collect();
    for value in map.get("data").items().filter(|value| binary_keys.contains(value.key())) {
        faults.invalid_key(value, "binaryData has this key too");
    }
    let text_bytes = map.get("data").items().map(|value| value.text().len());
    let binary_bytes = map.get("binaryData").items().filter_map(Spot::bytes).map(|bytes| bytes.len());
    limit_size(map, text_bytes.chain(binary_bytes).sum(), faults);
    if let Some(old) = sealed(map, old, faults) {
        faults.not_newly_empty(map.get("binaryData"), old.get("binaryData"));
        for name in ["data", "binaryData"] {
            if faults.differs(map.get(name), old.get(name)) {
                faults.forbidden(map.get(name), "may not change once `immutable` is set");
            }
        }
    }
}

pub(super) fn secret(Judged { new: secret, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let values = contents(secret);
    limit_size(secret, values.values().flatten().map(Vec::len).sum(), faults);
    keys_of_type(secret, faults);
    let Some(old) = sealed(secret, old, faults) else { return };
    let mut before = contents(old);
    // Applying never takes out what an earlier manifest had as `stringData`.
    for plain in old.get("stringData").items().filter(|plain| !values.contains_key(plain.key())) {
        before.remove(plain.key());
    }
    if values.is_empty() {
        faults.not_newly_empty(secret.get("data"), old.get("data"));
    }
    if before != values {
        faults.forbidden(secret.get("data"), "may not change once `immutable` is set");
    }
}

/// `stringData` and `data` together, as the server stores them. What is not base64 is `None`.
fn contents(secret: Spot<'_>) -> BTreeMap<&str, Option<Vec<u8>>> {
    let encoded = secret.get("data").items().map(|value| (value.key(), value.bytes()));
    let plain = secret.get("stringData").items().map(|value| (value.key(), Some(value.text().into())));
    encoded.chain(plain).collect()
}

fn keys_of_type(secret: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let find = |key| {
        let plain = secret.get("stringData").get(key);
        if plain.exists() {
            (plain, Some(plain.text().into()))
        } else {
            (secret.get("data").get(key), secret.get("data").get(key).bytes())
        }
    };
    let kind = secret.get("type").text();
    let needs = |key: &str| format!("a Secret of type {kind} needs {key}");
    match kind {
        "kubernetes.io/service-account-token" => {
            let key = "kubernetes.io/service-account.name";
            let account = secret.at("metadata.annotations").get(key);
            if account.text().is_empty() {
                faults.required(account, &needs(key));
            }
        }
        "kubernetes.io/dockercfg" | "kubernetes.io/dockerconfigjson" => {
            let key = if kind.ends_with("json") { ".dockerconfigjson" } else { ".dockercfg" };
            let (value, bytes) = find(key);
            faults.require(value, &needs(key));
            if bytes.is_some_and(|bytes| !is_json_object(&bytes)) {
                faults.invalid(value, "must be a JSON object");
            }
        }
        "kubernetes.io/basic-auth" if !find("password").0.exists() => {
            faults.require(find("username").0, &needs("username or password"));
        }
        "kubernetes.io/ssh-auth" => {
            let (value, bytes) = find("ssh-privatekey");
            if !value.exists() || bytes.is_some_and(|bytes| bytes.is_empty()) {
                faults.required(value, &needs("ssh-privatekey"));
            }
        }
        "kubernetes.io/tls" => {
            for key in ["tls.crt", "tls.key"] {
                faults.require(find(key).0, &needs(key));
            }
        }
        _ => {}
    }
}

fn is_json_object(bytes: &[u8]) -> bool {
    let mut doc = Document::new();
    doc.parse_json(bytes).is_ok_and(|root| matches!(doc.node(root).tag(), Tag::Object | Tag::Null))
}

fn limit_size(object: Spot<'_>, bytes: usize, faults: &mut Faults<'_, '_>) {
    if bytes > MOST_BYTES {
        faults.refuse(object.get("data"), Reason::TooLong, &format!("may not be more than {MOST_BYTES} bytes"));
    }
}

/// The old object, if it is marked `immutable`; a mark that cannot be taken off.
fn sealed<'a>(new: Spot<'_>, old: Option<Spot<'a>>, faults: &mut Faults<'_, '_>) -> Option<Spot<'a>> {
    let old = old.filter(|old| old.get("immutable").is_true())?;
    if !new.get("immutable").may_be_true() {
        faults.forbidden(new.get("immutable"), "may not change once it is set");
    }
    Some(old)
}
