//! Seeded CRDs, and seeded changes to them.

use crdc_testkit::Random;
use serde_json::{Value, json};

use super::keywords::{FIELDS, RULES, SORTS, Sort, keywords};

const LIST_TYPE: &str = "x-kubernetes-list-type";
const ROOT: &str = "/spec/versions/0/schema/openAPIV3Schema";
pub const EXEMPT_USER: &str = "migrator";

pub fn crd(random: &mut Random) -> Value {
    let sort = if random.below(2) == 0 { Sort::Object } else { *random.pick(&SORTS) };
    let spec = json!({"type": "object", "properties": {"x": schema(sort, 2, random), "m": {"type": "integer"}}});
    let status = json!({"type": "object", "properties": {"m": schema(Sort::Integer, 0, random)}});
    let root = json!({"type": "object", "properties": {"spec": spec, "status": status}});
    let mut crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "kites.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Kite", "plural": "kites"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}}],
        },
    });
    for _ in 0..random.below(3) {
        change_version(&mut crd, random);
    }
    crd
}

pub fn root_schema(crd: &Value) -> &Value {
    crd.pointer(ROOT).unwrap()
}

fn schema(sort: Sort, depth: usize, random: &mut Random) -> Value {
    let mut schema = match sort {
        Sort::String => json!({"type": "string"}),
        Sort::Integer => json!({"type": "integer"}),
        Sort::Number => json!({"type": "number"}),
        Sort::Boolean => json!({"type": "boolean"}),
        Sort::IntOrString => json!({"x-kubernetes-int-or-string": true}),
        Sort::Any => json!({"x-kubernetes-preserve-unknown-fields": true}),
        Sort::List => json!({"type": "array", "items": element(depth, random)}),
        Sort::Map => json!({"type": "object", "additionalProperties": element(depth, random)}),
        Sort::Object => {
            let mut properties = json!({});
            for (name, sort) in FIELDS {
                let is_simple = matches!(sort, Some(Sort::String | Sort::Integer));
                if (is_simple || depth > 0) && random.below(if is_simple { 6 } else { 3 }) > 0 {
                    properties[name] = field(sort, depth.saturating_sub(1), random);
                }
            }
            json!({"type": "object", "properties": properties})
        }
        Sort::Selector => {
            let labels = json!({"type": "object", "additionalProperties": {"type": "string"}});
            json!({"type": "object", "properties": {"matchLabels": labels}})
        }
        Sort::Reference => {
            let text = json!({"type": "string"});
            json!({"type": "object", "properties": {"name": text, "namespace": text, "external": text, "kind": text}})
        }
    };
    if sort == Sort::Reference {
        schema["x-crdc-reference"] = json!({"to": []});
    }
    schema
}

fn element(depth: usize, random: &mut Random) -> Value {
    let sort = *random.pick(&[Sort::String, Sort::String, Sort::Object, Sort::Any, Sort::Integer]);
    schema(sort, depth.saturating_sub(1), random)
}

fn field(sort: Option<Sort>, depth: usize, random: &mut Random) -> Value {
    schema(sort.unwrap_or_else(|| *random.pick(&SORTS)), depth, random)
}

pub fn sort_of(schema: &Value) -> Sort {
    match schema["type"].as_str() {
        Some("string") => Sort::String,
        Some("integer") => Sort::Integer,
        Some("number") => Sort::Number,
        Some("boolean") => Sort::Boolean,
        Some("array") => Sort::List,
        Some(_) if schema.get("additionalProperties").is_some() => Sort::Map,
        Some(_) if schema["properties"].get("external").is_some() => Sort::Reference,
        Some(_) if schema["properties"].get("matchLabels").is_some() => Sort::Selector,
        Some(_) => Sort::Object,
        None if schema.get("x-kubernetes-int-or-string").is_some() => Sort::IntOrString,
        None => Sort::Any,
    }
}

/// The pointers of the schemas at and below `pointer`.
fn places(crd: &Value, pointer: String, all: &mut Vec<String>) {
    let Some(schema) = crd.pointer(&pointer).filter(|schema| schema.is_object()) else { return };
    for name in schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys()) {
        places(crd, format!("{pointer}/properties/{name}"), all);
    }
    places(crd, format!("{pointer}/items"), all);
    places(crd, format!("{pointer}/additionalProperties"), all);
    all.push(pointer);
}

/// A schema, its parent and its children, where changes bear on each other.
pub fn neighbourhood(crd: &Value, random: &mut Random) -> Vec<String> {
    let mut all = Vec::new();
    places(crd, format!("{ROOT}/properties/spec/properties/x"), &mut all);
    let top = all.last().unwrap().clone();
    let centre = if random.below(2) == 0 { top } else { random.pick(&all).clone() };
    let is_near = |place: &&String| {
        let way = place.strip_prefix(&centre).or(centre.strip_prefix(place.as_str()));
        way.is_some_and(|way| way.matches('/').count() <= 2)
    };
    let mut near: Vec<_> = all.iter().filter(is_near).cloned().collect();
    near.extend(vec![centre; near.len() / 2 + 1]);
    near
}

/// Sets a keyword of one of these schemas, and names it.
pub fn constrain(crd: &mut Value, places: &[String], random: &mut Random) -> String {
    let place = random.pick(places);
    let Some(schema) = crd.pointer_mut(place).filter(|schema| schema.is_object()) else {
        return String::new();
    };
    let choices = keywords(sort_of(schema));
    let mut names: Vec<_> = choices.as_object().unwrap().keys().map(String::as_str).collect();
    // These have the most values.
    for name in [RULES, RULES, RULES, "x-crdc-immutable", "x-crdc-reference", "x-crdc-exclusive"] {
        names.extend(choices.get(name).map(|_| name));
    }
    let name = *random.pick(&names);
    set_keyword(schema, name, random);
    name.to_owned()
}

fn set_keyword(schema: &mut Value, name: &str, random: &mut Random) {
    schema[name] = random.pick(keywords(sort_of(schema))[name].as_array().unwrap()).clone();
    if name == LIST_TYPE && schema[name] == "map" {
        schema["x-kubernetes-list-map-keys"] = json!(["a"]);
        schema["items"]["required"] = json!(["a"]);
    }
}

/// Makes one change among these schemas or around them, and names it.
pub fn change(crd: &mut Value, places: &[String], random: &mut Random) -> String {
    let roll = random.below(12);
    if roll == 0 {
        return change_version(crd, random).to_owned();
    }
    let place = random.pick(places);
    let Some(Value::Object(schema)) = crd.pointer_mut(place) else { return String::new() };
    match roll {
        1 => {
            let Value::Object(other) = field(None, 1, random) else { unreachable!() };
            if other.get("type") != schema.get("type") {
                schema.retain(|name, _| {
                    !["type", "items", "properties", "additionalProperties"].contains(&name.as_str())
                });
                schema.remove("x-kubernetes-int-or-string");
                schema.extend(other);
            }
            "type".to_owned()
        }
        2 | 3 if schema.contains_key("properties") => {
            let (name, sort) = *random.pick(&FIELDS);
            let mut added = field(sort, 0, random);
            if random.below(4) > 0 {
                set_keyword(&mut added, "default", random);
            }
            let properties = schema["properties"].as_object_mut().unwrap();
            if roll == 2 || properties.remove(name).is_none() {
                let name = if properties.contains_key(name) { "added" } else { name };
                properties.insert(name.to_owned(), added);
                constrain(crd, &[format!("{place}/properties/{name}")], random);
            }
            "properties".to_owned()
        }
        4..=6 => {
            let structure = ["type", "items", "properties", "additionalProperties"];
            let names: Vec<_> = schema.keys().filter(|name| !structure.contains(&name.as_str())).cloned().collect();
            let Some(name) = names.get(random.below(names.len().max(1))) else { return String::new() };
            schema.remove(name);
            name.clone()
        }
        _ => constrain(crd, places, random),
    }
}

fn change_version(crd: &mut Value, random: &mut Random) -> &'static str {
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    let root = "/schema/openAPIV3Schema";
    match random.below(6) {
        0 => {
            let scale = json!({"specReplicasPath": ".spec.m", "statusReplicasPath": ".status.m"});
            let choices = [json!({}), json!({"status": {}}), json!({"status": {}, "scale": scale})];
            versions[0]["subresources"] = random.pick(&choices).clone();
            "subresources"
        }
        1 => {
            let choices = [json!([EXEMPT_USER]), json!(["migr.*"]), json!(["nobody"])];
            versions[0].pointer_mut(root).unwrap()["x-crdc-exempt-users"] = random.pick(&choices).clone();
            "x-crdc-exempt-users"
        }
        2 => {
            let mut annotation = json!({"type": "string"});
            let name = *random.pick(&["x-crdc-immutable", "x-crdc-reference"]);
            set_keyword(&mut annotation, name, random);
            let annotations = json!({"type": "object", "properties": {"a": annotation}});
            let metadata = json!({"type": "object", "properties": {"annotations": annotations}});
            versions[0].pointer_mut(root).unwrap()["properties"]["metadata"] = metadata;
            "metadata"
        }
        3 => {
            let rule = *random.pick(&["has(self.status)", "has(self.spec)", "self.metadata.name.size() < 254"]);
            versions[0].pointer_mut(root).unwrap()[RULES] = json!([{"rule": rule}]);
            RULES
        }
        4 => {
            versions[0].pointer_mut(root).unwrap()["properties"]["status"]["default"] = json!({});
            "default"
        }
        _ => {
            // The objects are written through v1, and stored in a version that is nearly the same.
            let mut other = json!({"spec": {"versions": [versions[0]]}});
            let places = neighbourhood(&other, random);
            constrain(&mut other, &places, random);
            let mut stored = other["spec"]["versions"][0].take();
            for version in versions.iter_mut() {
                version["storage"] = json!(false);
            }
            stored["name"] = json!(format!("v{}", versions.len() + 1));
            stored["storage"] = json!(true);
            stored["served"] = json!(random.below(2) == 0);
            versions.push(stored);
            "storage"
        }
    }
}
