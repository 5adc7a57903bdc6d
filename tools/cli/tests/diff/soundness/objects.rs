//! Seeded objects, drawn from the values at which the keywords of these tests make a difference. They go by types
//! alone, so that they share no mistake with `diff`.

use crdc_testkit::Random;
use serde_json::{Value, json};

use super::crds::sort_of;
use super::keywords::Sort;

const COMMON_TEXTS: [&str; 5] = ["a", "a", "b", "ab", ""];
const RARE_TEXTS: [&str; 12] = [
    "A",
    "abc",
    "abab",
    "1s",
    "1000ms",
    "2s",
    "192.0.2.1",
    "default",
    "2020-01-01T01:00:00+01:00",
    "2020-01-01T00:00:00Z",
    "2020-01-01T00:30:00Z",
    "00000000-0000-4000-8000-000000000000",
];
const INTEGERS: [i64; 11] = [-1, 0, 1, 1, 2, 2, 3, 4, 97, 2_500_000_000, -5_000_000_000];
const FRACTIONS: [f64; 7] = [-0.5, 0.5, 1.5, 2.3, 2.5, 0.07, 5e38];

pub fn object(root: &Value, random: &mut Random) -> Value {
    let mut object = json!({"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "a"}});
    for (name, rarity) in [("spec", 20), ("status", 2)] {
        if random.below(rarity) > 0 {
            object[name] = value(&root["properties"][name], random);
        }
    }
    if random.below(2) == 0 {
        object["metadata"]["annotations"] = json!({"a": text(random)});
    }
    object
}

/// The object with one part made anew, dropped or put in another order.
pub fn edited(original: &Value, root: &Value, random: &mut Random) -> Value {
    let mut edited = original.clone();
    let other = object(root, random);
    let name = *random.pick(&["spec", "spec", "spec", "spec", "spec", "spec", "status", "metadata"]);
    if name == "metadata" {
        edited[name]["annotations"] = other[name]["annotations"].clone();
    } else {
        edit_member(&mut edited, &other, name, random);
    }
    edited
}

fn edit_member(object: &mut Value, other: &Value, name: &str, random: &mut Random) {
    let members = object.as_object_mut().unwrap();
    match (members.get_mut(name), other.get(name)) {
        (Some(own), Some(other)) => edit(own, other, random),
        (None, Some(other)) => drop(members.insert(name.to_owned(), other.clone())),
        (_, None) => drop(members.remove(name)),
    }
}

fn edit(own: &mut Value, other: &Value, random: &mut Random) {
    match (&mut *own, other) {
        (Value::Object(members), Value::Object(others)) if !others.is_empty() && random.below(8) > 0 => {
            let names: Vec<_> = members.keys().chain(others.keys()).cloned().collect();
            edit_member(own, other, &random.pick(&names).clone(), random);
        }
        (Value::Array(items), Value::Array(others)) if !items.is_empty() && !others.is_empty() => match random.below(4)
        {
            0 => items.reverse(),
            1 => items.push(others[0].clone()),
            2 => drop(items.pop()),
            _ => edit(&mut items[0], &others[0], random),
        },
        _ => *own = other.clone(),
    }
}

fn text(random: &mut Random) -> Value {
    json!(if random.below(3) > 0 { random.pick(&COMMON_TEXTS) } else { random.pick(&RARE_TEXTS) })
}

fn value(schema: &Value, random: &mut Random) -> Value {
    if schema["nullable"] == true && random.below(4) == 0 {
        return Value::Null;
    }
    match sort_of(schema) {
        Sort::String if schema.get("format").is_some() && random.below(2) == 0 => json!(random.pick(&RARE_TEXTS)),
        Sort::String => text(random),
        Sort::IntOrString if random.below(2) == 0 => text(random),
        Sort::Number if random.below(2) == 0 => json!(random.pick(&FRACTIONS)),
        Sort::Integer | Sort::Number | Sort::IntOrString => json!(random.pick(&INTEGERS)),
        Sort::Boolean => json!(random.below(2) == 0),
        Sort::Any => {
            let all = json!(["a", "", 1, 1.5, true, null, [], ["a", "b"], [{"a": "a"}], {}, {"a": "a"}, {"z": null}]);
            random.pick(all.as_array().unwrap()).clone()
        }
        Sort::List => (0..random.below(4)).map(|_| value(&schema["items"], random)).collect(),
        Sort::Map => {
            let mut map = json!({});
            for _ in 0..random.below(4) {
                map[*random.pick(&["a", "b", "cc"])] = value(&schema["additionalProperties"], random);
            }
            map
        }
        Sort::Object | Sort::Reference | Sort::Selector => members(schema, random),
    }
}

fn members(schema: &Value, random: &mut Random) -> Value {
    let mut object = json!({});
    let in_four = 1 + random.below(3);
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        if is_required || random.below(4) < in_four || name == "x" && random.below(2) == 0 {
            object[name] = value(property, random);
        }
    }
    let is_open = schema.get("x-kubernetes-preserve-unknown-fields").is_some();
    if is_open && random.below(2) == 0 {
        let name = *random.pick(&["added", "x", "z", "metadata"]);
        if schema["properties"].get(name).is_none() {
            object[name] = value(&Value::Null, random);
        }
    }
    if schema.get("x-kubernetes-embedded-resource").is_some() || is_open && random.below(3) == 0 {
        object["apiVersion"] = json!("v1");
        object["kind"] = text(random);
    }
    object
}
