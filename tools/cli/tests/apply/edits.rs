//! Seeded manifests for `crd.yaml`, and edits to them.

use crdc_testkit::Random;
use serde_json::{Map, Value, json};

const WORDS: [&str; 4] = ["a", "b", "c", "d"];

pub fn manifest(random: &mut Random, name: &str) -> Value {
    let mut metadata = some_of(random, json!({"labels": null, "annotations": null}));
    for map in metadata.as_object_mut().unwrap().values_mut() {
        *map = map_of(random, word);
    }
    if random.below(3) == 0 {
        metadata["finalizers"] = distinct(random, |_, word| json!(format!("example.com/{word}")));
    }
    metadata["name"] = json!(name);
    json!({"apiVersion": "harbour.example.com/v1", "kind": "Dock", "metadata": metadata, "spec": spec(random)})
}

/// `base`, with some of its parts dropped and others taken from a fresh manifest.
pub fn edited(random: &mut Random, base: &Value) -> Value {
    let mut fresh = manifest(random, base["metadata"]["name"].as_str().unwrap());
    for part in ["metadata", "spec"] {
        for (name, value) in base[part].as_object().unwrap() {
            if random.below(2) == 0 {
                fresh[part][name] = value.clone();
            }
        }
    }
    fresh
}

/// Sets a field of `spec` to null now and then.
pub fn add_null(random: &mut Random, manifest: &mut Value) {
    if random.below(3) == 0 {
        manifest["spec"][*random.pick(&["zone", "size", "notes", "crane", "berths", "pilot"])] = Value::Null;
    }
}

fn spec(random: &mut Random) -> Value {
    let pilot = json!({"first": word(random), "last": word(random)});
    let all = json!({
        "zone": word(random),
        "size": random.below(3),
        "route": distinct(random, |_, word| json!(word)),
        "tags": distinct(random, |_, word| json!(word)),
        "notes": map_of(random, word),
        "crane": crane(random),
        "spares": map_of(random, crane),
        "pilot": some_of(random, pilot),
        "berths": distinct(random, berth),
        "extra": map_of(random, |random| map_of(random, word)),
    });
    some_of(random, all)
}

fn crane(random: &mut Random) -> Value {
    let hook = json!({"left": word(random), "right": word(random)});
    let all = json!({"reach": random.below(3), "hook": some_of(random, hook)});
    some_of(random, all)
}

fn berth(random: &mut Random, key: &str) -> Value {
    let sailor = |random: &mut Random, name: &str| {
        let rank = json!({"rank": random.below(3)});
        let mut sailor = some_of(random, rank);
        sailor["name"] = json!(name);
        sailor
    };
    let all = json!({"side": "a", "ship": word(random), "crew": distinct(random, sailor)});
    let mut berth = some_of(random, all);
    berth["number"] = json!(key.as_bytes()[0] % 3);
    if key == "d" {
        berth["side"] = json!("b");
    }
    berth
}

fn word(random: &mut Random) -> Value {
    json!(random.pick(&WORDS))
}

/// `object` with about two thirds of its members, and at least one.
fn some_of(random: &mut Random, mut object: Value) -> Value {
    let members = object.as_object_mut().unwrap();
    let mut left = members.len();
    members.retain(|_, _| {
        let is_kept = left == 1 || random.below(3) > 0;
        left -= usize::from(!is_kept);
        is_kept
    });
    object
}

/// One to three different words, in any order.
fn words(random: &mut Random) -> Vec<&'static str> {
    let mut left = WORDS.to_vec();
    (0..=random.below(3)).map(|_| left.remove(random.below(left.len()))).collect()
}

fn distinct(random: &mut Random, item: impl Fn(&mut Random, &str) -> Value) -> Value {
    words(random).into_iter().map(|word| item(random, word)).collect()
}

fn map_of(random: &mut Random, value: impl Fn(&mut Random) -> Value) -> Value {
    let members: Map<_, _> = words(random).into_iter().map(|word| (word.to_owned(), value(random))).collect();
    Value::Object(members)
}
