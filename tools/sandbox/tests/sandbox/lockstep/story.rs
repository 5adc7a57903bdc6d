//! Seeded requests about the objects of one kind.

use std::collections::HashMap;

use crdc_testkit::Random;
use serde_json::{Value, json};

use crate::server::{APPLY, Ask, JSON_PATCH, MERGE, STRATEGIC};

/// The object whose creation ends a story.
pub const LAST: &str = "z";

const METADATA: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
const METADATA_LIST: &str = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
const SELECTORS: [&str; 8] = [
    "",
    "limit=1",
    "labelSelector=tier%3Dx",
    "labelSelector=tier+notin+(x,z),!zone",
    "labelSelector=tier+in+x",
    "fieldSelector=metadata.name!%3Da",
    "fieldSelector=spec.port%3Dbergen",
    "fieldSelector=spec.nothing%3D1",
];

pub struct Story {
    pub namespace: String,
    pub collection: String,
    /// The same in another version, or in this one again.
    other_collection: String,
    example: Value,
    /// What is sent to `other_collection`, if a conversion makes that differ.
    converted: Option<Value>,
    random: Random,
    /// The position of each object's latest `resourceVersion`.
    versions: HashMap<String, u64>,
}

impl Story {
    pub fn new(example: &Value, namespace: String, seed: u64) -> Self {
        let placed = |path: &Value| path.as_str().unwrap().replace("NS", &namespace);
        let collection = placed(&example["collection"]);
        let converted = example.get("converted").cloned();
        // Without a conversion only some stories mix versions, since that often costs an object its managers.
        let other_collection = example
            .get("also")
            .filter(|_| converted.is_some() || seed.is_multiple_of(2))
            .map_or(collection.clone(), placed);
        let example = example["object"].clone();
        let random = Random(seed);
        Self { namespace, collection, other_collection, example, converted, random, versions: HashMap::new() }
    }

    /// Whether its refusals have the server's own causes, and not a policy's or crdc's.
    pub fn is_custom(&self) -> bool {
        self.collection.contains("sea.example.com")
    }

    pub fn learn(&mut self, ask: &Ask, answer: &Value) {
        let metadata = &answer["body"]["metadata"];
        if let Some((name, version)) = metadata["name"].as_str().zip(metadata["resourceVersion"].as_u64())
            && !ask.url.contains("dryRun")
        {
            self.versions.insert(name.to_owned(), version);
        }
    }

    pub fn last(&self) -> Ask {
        Ask::new("POST", &self.collection, self.whole(&self.collection, LAST))
    }

    pub fn next(&mut self) -> Ask {
        let name = *self.random.pick(&["a", "a", "a", "b"]);
        let collection = self.random.pick(&[&self.collection, &self.collection, &self.other_collection]).to_string();
        let query = self.query();
        let force = *self.random.pick(&["", "&force=true"]);
        let url = |subresource: &str| format!("{collection}/{name}{subresource}?{query}");
        let part = *self.random.pick(&["", "", "", "/status"]);
        let mut object = self.edited(&collection, name);
        let version = self.versions.get(name).map(|latest| latest.saturating_sub(u64::from(self.random.below(5) == 0)));
        match self.random.below(if version.is_some() { 20 } else { 8 }) {
            0 | 1 => Ask::new("POST", format!("{collection}?{query}"), object),
            2..=6 | 8 => Ask::patch(url(part) + force, APPLY, object),
            7 | 9 => {
                if let Some(version) = version.filter(|_| self.random.below(6) > 0) {
                    object["metadata"]["resourceVersion"] = version.into();
                }
                Ask::new("PUT", url(part), object)
            }
            10 | 11 => Ask::patch(url(part), MERGE, object),
            12 | 13 => Ask::patch(url(part), STRATEGIC, self.with_directive(object)),
            14 => Ask::patch(url(""), JSON_PATCH, self.operations(&object)),
            15 => {
                let finalizers = self
                    .random
                    .pick(&[json!(["example.com/a", "example.com/b"]), json!(["example.com/b"]), Value::Null])
                    .clone();
                Ask::patch(url(""), MERGE, json!({"metadata": {"finalizers": finalizers}}))
            }
            16 => self.scale(url("/scale"), name, force),
            17 => {
                let mut options = json!({"propagationPolicy": "Background"});
                if self.random.below(3) == 0 {
                    options["preconditions"] = json!({"resourceVersion": version});
                }
                let whom =
                    if self.random.below(4) == 0 { "?labelSelector=tier".to_owned() } else { format!("/{name}") };
                Ask::new("DELETE", collection + &whom, options)
            }
            18 => {
                Ask { accept: self.random.pick::<&str>(&[METADATA, "*/*"]), ..Ask::get(format!("{collection}/{name}")) }
            }
            _ => {
                let list = Ask::get(format!("{collection}?{}", self.random.pick(&SELECTORS)));
                Ask { accept: self.random.pick::<&str>(&[METADATA_LIST, "*/*"]), ..list }
            }
        }
    }

    fn query(&mut self) -> String {
        let manager = self.random.pick(&["one", "two", "three", "kubectl"]);
        let extra = ["dryRun=All", "fieldValidation=Strict", "fieldValidation=Ignore"].get(self.random.below(12));
        format!("fieldManager={manager}&{}", extra.unwrap_or(&""))
    }

    fn whole(&self, collection: &str, name: &str) -> Value {
        let converted = self.converted.as_ref().filter(|_| collection == self.other_collection);
        let mut object = converted.unwrap_or(&self.example).clone();
        let steps: Vec<_> = collection.split('/').collect();
        object["apiVersion"] = if steps[1] == "api" { steps[2].to_owned() } else { steps[2..4].join("/") }.into();
        object["metadata"] = json!({"name": name});
        object
    }

    /// With a few values dropped, changed, added or reordered.
    fn edited(&mut self, collection: &str, name: &str) -> Value {
        let mut object = self.whole(collection, name);
        for _ in 0..self.random.below(4) {
            let places = self.places(&object);
            if places.is_empty() {
                break;
            }
            let pointer = self.random.pick(&places).clone();
            self.edit(&mut object, &pointer);
        }
        if self.random.below(3) == 0 {
            object["metadata"]["labels"] = json!({*self.random.pick(&["tier", "zone"]): self.random.pick(&["x", "y"])});
        }
        object
    }

    /// The pointers to all that says nothing of an object's identity.
    fn places(&self, object: &Value) -> Vec<String> {
        let content =
            self.example.as_object().unwrap().keys().filter(|name| *name != "kind" && object.get(name).is_some());
        let mut places: Vec<_> = content.map(|name| format!("/{name}")).collect();
        let mut next = 0;
        while let Some(place) = places.get(next).cloned() {
            match object.pointer(&place).unwrap() {
                Value::Object(members) => {
                    let names = members.keys().filter(|name| !["apiVersion", "kind"].contains(&name.as_str()));
                    places.extend(names.map(|name| format!("{place}/{name}")));
                }
                Value::Array(items) => places.extend((0..items.len()).map(|at| format!("{place}/{at}"))),
                _ => {}
            }
            next += 1;
        }
        places
    }

    fn edit(&mut self, object: &mut Value, pointer: &str) {
        let (above, step) = pointer.rsplit_once('/').unwrap();
        match (self.random.below(10), object.pointer_mut(pointer).unwrap()) {
            (0..=3, _) => match object.pointer_mut(above).unwrap() {
                Value::Array(items) => drop(items.remove(step.parse().unwrap())),
                owner => drop(owner.as_object_mut().unwrap().remove(step)),
            },
            (4, value) => *value = Value::Null,
            (5, Value::Object(members)) => drop(members.insert("stray".to_owned(), "1".into())),
            (5, Value::Array(items)) => items.extend(items.first().cloned()),
            (_, Value::Object(members)) => members.clear(),
            (_, Value::Array(items)) => items.reverse(),
            (_, Value::Bool(truth)) => *truth = !*truth,
            (_, Value::String(text)) => text.push('2'),
            (_, value) => *value = value.as_i64().map_or(0, |number| number + 2).into(),
        }
    }

    fn with_directive(&mut self, mut patch: Value) -> Value {
        let Some(pod) = patch.pointer_mut("/spec/template/spec").filter(|pod| pod.is_object()) else { return patch };
        match self.random.below(6) {
            0 => pod["containers"] = json!([{"name": "side", "$patch": "delete"}, {"name": "new", "image": "new:1"}]),
            1 => *pod = json!({"$setElementOrder/containers": [{"name": "side"}, {"name": "web"}]}),
            2 => {
                pod["volumes"] =
                    json!([{"name": "data", "$retainKeys": ["name", "secret"], "secret": {"secretName": "a"}}]);
            }
            3 => pod["nodeSelector"] = json!({"$patch": "replace", "only": "this"}),
            4 => patch["metadata"]["$deleteFromPrimitiveList/finalizers"] = json!(["example.com/b"]),
            _ => {}
        }
        patch
    }

    fn operations(&mut self, object: &Value) -> Value {
        let mut places = self.places(&self.example);
        places.push("/metadata/labels".to_owned());
        let mut operations = Vec::new();
        for _ in 0..=self.random.below(2) {
            let path = self.random.pick(&places);
            let name = self.random.pick(&["add", "remove", "replace", "test", "copy", "move"]);
            operations.push(
                json!({"op": name, "path": path, "from": self.random.pick(&places), "value": object.pointer(path)}),
            );
        }
        operations.into()
    }

    fn scale(&mut self, url: String, name: &str, force: &str) -> Ask {
        let spec = json!({"replicas": self.random.pick(&[0, 1, 3])});
        let scale = json!({"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": {"name": name}, "spec": spec});
        match self.random.below(4) {
            0 => Ask::get(url),
            1 => Ask::new("PUT", url, scale),
            2 => Ask::patch(url + force, APPLY, scale),
            _ => Ask::patch(url, MERGE, json!({"spec": spec})),
        }
    }
}
