//! The exported policies in a real API server.

use std::cell::Cell;

use crdc_testkit::{Cluster, Reply, eventually};
use serde_json::{Value, json};

use crate::export::{KILN, crd, documents, export, export_with, immutable_string, nested, object, wide};

const KILNS: &str = "/apis/pottery.example.com/v1/namespaces/default/kilns";
const ADVICE: &str = "revert the change, or delete and recreate the object";

struct Studio {
    cluster: Cluster,
    created: Cell<usize>,
}

impl Studio {
    fn create(&self, mut kiln: Value) -> (String, Reply) {
        let name = format!("kiln-{}", self.created.replace(self.created.get() + 1));
        (kiln["apiVersion"], kiln["kind"]) = (json!("pottery.example.com/v1"), json!("Kiln"));
        kiln["metadata"]["name"] = json!(name);
        (format!("{KILNS}/{name}"), self.cluster.request("POST", KILNS, &kiln.to_string()))
    }

    fn stored(&self, kiln: Value) -> String {
        let (path, reply) = self.create(kiln);
        assert_eq!(reply.code, 201, "{}", reply.body);
        path
    }

    fn replace_spec(&self, user: &str, path: &str, spec: &Value) -> Reply {
        let mut kiln = self.cluster.request("GET", path, "").body;
        kiln["spec"] = spec.clone();
        self.cluster.request_as(user, "PUT", &format!("{path}?dryRun=All"), &kiln.to_string())
    }

    fn update(&self, old: &Value, new: &Value) -> Reply {
        self.replace_spec("admin", &self.stored(json!({"spec": old})), new)
    }
}

/// What a policy said, without the advice; empty if the request was admitted.
fn denial(reply: &Reply) -> &str {
    if reply.code < 300 {
        return "";
    }
    let message = reply.body["message"].as_str().unwrap();
    let (_, said) = message.split_once("denied request: ").unwrap_or_else(|| panic!("{message}"));
    said.trim_end_matches(ADVICE).trim_end_matches("; ")
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_cluster_enforces_the_extensions() {
    let studio = Studio { cluster: Cluster::start(), created: Cell::new(0) };
    let yaml = export(KILN).yaml;
    let earlier = store_before_the_policies(&studio, &documents(&yaml)[0]);
    apply_the_longest_and_deepest_policy(&studio.cluster);
    studio.cluster.apply(&yaml);
    eventually("the schema and both policies are in force", || {
        let reply = studio.update(&json!({}), &json!({"colour": "red", "model": "a"}));
        let is_typed = studio.create(json!({"spec": {"gas": 1}})).1.code == 422;
        (is_typed && reply.code == 422 && !reply.warnings.is_empty()).then_some(())
    });
    listed_cases(&studio);
    ratcheting(&studio, &earlier);
    status_and_labels(&studio);
    exempt_users(&studio);
    warnings(&studio);
    long_lists(&studio);
}

fn apply_the_longest_and_deepest_policy(cluster: &Cluster) {
    let wrap = |inner, _| object(json!({"id": immutable_string(), "next": inner}));
    let objects = json!({"type": "array", "items": (0..24).fold(immutable_string(), wrap)});
    let spec = object(json!({"lists": nested(10), "objects": objects, "wide": wide()}));
    cluster.apply(&export_with(&crd("jars", spec).to_string(), &["--allow-unenforced"]).yaml);
}

/// An object that breaks the rules and the schema, with its spec.
fn store_before_the_policies(studio: &Studio, plain: &Value) -> (String, Value) {
    let mut loose = plain.clone();
    loose["spec"]["versions"][0]["schema"]["openAPIV3Schema"] =
        json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    studio.cluster.apply(&loose.to_string());
    let shelf = json!({"side": "a", "level": 1, "width": 1.5});
    let spec = json!({"gas": "a", "wood": "b", "ownerRef": {}, "model": 7, "door": [], "shelves": [shelf, shelf]});
    (studio.stored(json!({"spec": spec})), spec)
}

fn listed_cases(studio: &Studio) {
    for case in documents(include_str!("cases.yaml")) {
        let reply = match case.get("old") {
            Some(old) => studio.update(old, &case["new"]),
            None => studio.create(json!({"spec": case["new"]})).1,
        };
        let faults = case["faults"].as_array().into_iter().flatten().filter_map(Value::as_str);
        assert_eq!(denial(&reply), faults.collect::<Vec<_>>().join("; "), "{case}");
    }
}

fn ratcheting(studio: &Studio, (path, spec): &(String, Value)) {
    let with = |field: &str, value: Value| {
        let mut spec = spec.clone();
        spec[field] = value;
        denial(&studio.replace_spec("admin", path, &spec)).to_owned()
    };
    assert_eq!(with("volume", json!(1)), "");
    assert_eq!(with("model", json!("seven")), "");
    assert_eq!(with("door", json!({"hinge": "left"})), "");
    assert_eq!(with("shelves", json!([{"side": "a", "level": 1, "width": 2}])), "");
    assert_eq!(with("door", json!({})), "spec.door: one of hinge, rail must be set");
    assert_eq!(with("gas", json!("c")), "spec: only one of gas, wood, coils may be set, but gas and wood are");
    assert_eq!(studio.cluster.request("PATCH", &format!("{path}/status"), r#"{"status": {"id": "a"}}"#).code, 200);
}

fn status_and_labels(studio: &Studio) {
    let path = studio.stored(json!({"metadata": {"labels": {"example.com/studio": "north"}}}));
    let patch =
        |below: &str, body: Value| studio.cluster.request("PATCH", &format!("{path}{below}"), &body.to_string());
    assert_eq!(denial(&patch("/status", json!({"status": {"id": "a"}}))), "");
    let reply = patch("/status", json!({"status": {"id": "b"}}));
    assert!(reply.body["message"].as_str().unwrap().ends_with(&format!("status.id: field is immutable; {ADVICE}")));
    let reply = patch("", json!({"metadata": {"labels": null}}));
    assert_eq!(denial(&reply), "metadata.labels[example.com/studio]: field is immutable and may not be removed");
}

fn exempt_users(studio: &Studio) {
    let path = studio.stored(json!({"spec": {"model": "a", "gas": "a", "colour": "red"}}));
    let changed = json!({"model": "b", "wood": "oak"});
    let reply = studio.replace_spec("potter-7", &path, &changed);
    assert_eq!((reply.code, reply.warnings.len()), (200, 0));
    assert_eq!(studio.replace_spec("potter-7b", &path, &changed).code, 422);
    let reply = studio.replace_spec("potter-7", &path, &json!({"ownerRef": {}}));
    assert_eq!(denial(&reply), "spec.ownerRef: either name or external must be set");
}

fn warnings(studio: &Studio) {
    let reply = studio.update(&json!({"colour": "red"}), &json!({"colour": "blue"}));
    assert_eq!((reply.code, reply.warnings.len()), (200, 1));
    assert!(reply.warnings[0].ends_with(": spec.colour: repainting is slow"), "{:?}", reply.warnings);
}

fn long_lists(studio: &Studio) {
    let spec = |levels: &[usize], width: usize, load: usize| {
        let each = |item: &dyn Fn(&usize) -> Value| levels.iter().map(item).collect::<Value>();
        json!({
            "shelves": each(&|level| json!({"side": "left", "level": level, "width": width, "load": load})),
            "glazes": each(&|level| json!(format!("glaze-{level}"))),
            "lining": {"layers": each(&|level| json!({"name": format!("layer-{level}"), "tags": ["a", "b"]}))},
        })
    };
    let levels: Vec<_> = (0..2000).collect();
    let reversed: Vec<_> = levels.iter().copied().rev().collect();
    let path = studio.stored(json!({"spec": spec(&levels, 1, 1)}));
    let judge = |spec: &Value| denial(&studio.replace_spec("admin", &path, spec)).to_owned();

    let mut unchanged = spec(&levels, 1, 1);
    unchanged["volume"] = json!(1);
    assert_eq!(judge(&unchanged), "");
    assert_eq!(judge(&spec(&reversed, 1, 2)), "");
    let mut one = spec(&reversed, 1, 1);
    one["shelves"][1999]["width"] = json!(2);
    assert_eq!(judge(&one), "spec.shelves[1999].width: field is immutable");
    let all = judge(&spec(&levels, 2, 1));
    assert!(all.starts_with("spec.shelves[0].width: ") && all.ends_with("field is immutable; and more"), "{all}");
}
