//! The edits in `cases/`, against the verdicts and the fields that a real server of each release gave.
//!
//! Each document has an `object`, its `plural`, and lists of `creates`, `updates` and `statuses`. An entry of those
//! sets some paths. For the last two the object is stored first, with its `status`.

use std::fs;
use std::path::{Path, PathBuf};

use crdc_builtin::{Catalog, Invalid, Release};
use crdc_core::{Request, Validator};
use crdc_document::path::steps;
use crdc_document::{Document, yaml};
use crdc_testkit::{Cluster, confirm_record_of, read_record_of};
use serde_json::{Value, json};

const TOPICS: [&str; 11] = [
    "pods",
    "pod-updates",
    "volumes",
    "workloads",
    "statuses",
    "network",
    "storage",
    "admission",
    "devices",
    "cluster",
    "others",
];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/builtin/cases");

struct Case {
    collection: String,
    base: Value,
    edit: Value,
    verb: Verb,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Create,
    Update,
    UpdateStatus,
}

fn cases(file: &Path) -> Vec<Case> {
    let text = fs::read_to_string(file).unwrap();
    let mut doc = Document::new();
    let mut cases = Vec::new();
    for part in yaml::split(&text) {
        let root = yaml::parse(&mut doc, &text, &part).unwrap().root.unwrap();
        let group: Value = serde_json::from_str(&doc.node(root).to_json()).unwrap();
        let base = &group["object"];
        let version = base["apiVersion"].as_str().unwrap();
        let api = if version == "v1" { "api" } else { "apis" };
        let scope =
            base["metadata"]["namespace"].as_str().map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        let collection = format!("/{api}/{version}{scope}/{}", group["plural"].as_str().unwrap());
        for (list, verb) in [("creates", Verb::Create), ("updates", Verb::Update), ("statuses", Verb::UpdateStatus)] {
            for edit in group[list].as_array().into_iter().flatten().cloned() {
                cases.push(Case { collection: collection.clone(), base: base.clone(), edit, verb });
            }
        }
    }
    cases
}

/// The index after a list's last adds an item.
fn item(list: &mut Value, index: usize) -> &mut Value {
    if let Some(items) = list.as_array_mut().filter(|items| items.len() == index) {
        items.push(Value::Null);
    }
    &mut list[index]
}

/// `{repeat: [TEXT, COUNT]}` stands for a long string, and `{times: [ITEM, COUNT]}` for a long list, in which `#` is
/// each item's index.
fn spelled_out(value: &Value) -> Value {
    let count = |pair: &Value| pair[1].as_u64().unwrap() as usize;
    if let Some(pair) = value.get("repeat") {
        return pair[0].as_str().unwrap().repeat(count(pair)).into();
    }
    let Some(pair) = value.get("times") else { return value.clone() };
    let numbered = (0..count(pair)).map(|index| pair[0].to_string().replace('#', &index.to_string()));
    numbered.map(|item| serde_json::from_str::<Value>(&item).unwrap()).collect()
}

impl Case {
    fn edited(&self, object: &Value) -> Value {
        let mut object = object.clone();
        for (path, value) in self.edit.as_object().unwrap() {
            let place = steps(path).fold(&mut object, |parent, step| match step.parse::<usize>() {
                Ok(index) => item(parent, index),
                Err(_) => &mut parent[step],
            });
            *place = spelled_out(value);
        }
        object
    }

    fn label(&self) -> String {
        let verb = match self.verb {
            Verb::Create => "create",
            Verb::Update => "update",
            Verb::UpdateStatus => "status of",
        };
        format!("{verb} {} {}", self.base["kind"].as_str().unwrap(), self.edit)
    }

    fn judge(&self, validator: &Validator, base: &Value) -> Result<(), Invalid> {
        let object = self.edited(base).to_string();
        let old = base.to_string();
        validator.validate(match self.verb {
            Verb::Create => Request::create(object.as_bytes()),
            Verb::Update => Request::update(object.as_bytes(), old.as_bytes()),
            Verb::UpdateStatus => Request::update_status(object.as_bytes(), old.as_bytes()),
        })
    }

    /// The object as the server holds it at `own`. `None` if this release lacks its kind.
    fn stored(&self, cluster: &Cluster, own: &str) -> Option<Value> {
        let held = cluster.request("GET", own, "");
        if held.code == 200 {
            return Some(held.body);
        }
        let mut reply = cluster.request("POST", &self.collection, &self.base.to_string());
        if let Some(status) = self.base.get("status").filter(|_| reply.code == 201) {
            reply.body["status"] = status.clone();
            reply = cluster.request("PUT", &format!("{own}/status"), &reply.body.to_string());
        }
        assert!(matches!(reply.code, 200 | 201 | 404), "{}: {reply:?}", self.label());
        Some(reply.body).filter(|_| reply.code != 404)
    }

    /// An update is also judged here as one of the stored object, with all that the server wrote into it.
    fn ask(&self, cluster: &Cluster, validator: &Validator, differences: &mut Vec<String>) -> Value {
        const QUERY: &str = "?dryRun=All";
        let unserved = json!({"case": self.label(), "allowed": false, "served": false});
        let reply = if self.verb == Verb::Create {
            cluster.request("POST", &format!("{}{QUERY}", self.collection), &self.edited(&self.base).to_string())
        } else {
            let own = format!("{}/{}", self.collection, self.base["metadata"]["name"].as_str().unwrap());
            let Some(stored) = self.stored(cluster, &own) else { return unserved };
            let part = if self.verb == Verb::UpdateStatus { "/status" } else { "" };
            let reply = cluster.request("PUT", &format!("{own}{part}{QUERY}"), &self.edited(&stored).to_string());
            let ours = self.judge(validator, &stored);
            if ours.is_ok() != (reply.code < 300) {
                let ours = ours.map_err(|invalid| invalid.to_string());
                differences.push(format!("{}: {ours:?}: {}", self.label(), reply.body["message"]));
            }
            reply
        };
        if reply.code == 404 {
            return unserved;
        }
        assert!(matches!(reply.code, 200 | 201 | 400 | 422), "{}: {reply:?}", self.label());
        let causes = reply.body["details"]["causes"].as_array().into_iter().flatten();
        let mut fields: Vec<_> = causes.filter_map(|cause| cause["field"].as_str()).collect();
        fields.sort_unstable();
        fields.dedup();
        json!({"case": self.label(), "allowed": reply.code < 300, "fields": fields})
    }
}

/// Whether the verdict is the server's, and each fault is placed where the server places one or else at the edit. The
/// server sometimes names a field of its Go structs, or one that it has derived.
fn agrees(case: &Case, ours: &Result<(), Invalid>, answer: &Value) -> bool {
    let Err(invalid) = ours else { return answer["allowed"] == true };
    if answer["served"] == false {
        return true;
    }
    let mut places: Vec<_> = answer["fields"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    places.extend(case.edit.as_object().unwrap().keys().map(String::as_str));
    answer["allowed"] == false && invalid.causes.iter().all(|cause| is_near(&cause.field, &places))
}

/// Within or around one of them.
fn is_near(field: &str, others: &[&str]) -> bool {
    others.iter().any(|other| names(field).zip(names(other)).all(|(a, b)| a == b))
}

/// The server often leaves out an index.
fn names(field: &str) -> impl Iterator<Item = &str> {
    steps(field).filter(|step| step.parse::<usize>().is_err())
}

crdc_testkit::test_each!(
    FOLDER,
    ".yaml",
    replay,
    [admission, cluster, devices, network, others, pod_updates, pods, statuses, storage, volumes, workloads]
);

/// Later releases have no recorded built-in kinds.
fn replay(file: PathBuf) {
    let cases = cases(&file);
    let mut differences = Vec::new();
    for release in Release::all().filter(|&release| release <= Release::DEFAULT) {
        let validator = Catalog::shipped(release).validator(None);
        let record = read_record_of(release.minor(), &file.with_extension("jsonl"), cases.len());
        for (case, answer) in cases.iter().zip(record) {
            assert_eq!(answer["case"], case.label(), "the record is stale: run `cargo xtask record`");
            let ours = case.judge(validator, &case.base);
            if !agrees(case, &ours, &answer) {
                differences.push(format!("{release}: {answer}\n  {:?}", ours.map_err(|invalid| invalid.to_string())));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "starts a real API server"]
fn the_server_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    let validator = Catalog::shipped(format!("1.{}", cluster.minor()).parse().unwrap()).validator(None);
    let mut differences = Vec::new();
    for topic in TOPICS {
        let file = Path::new(FOLDER).join(topic).with_extension("yaml");
        let answers: Vec<_> = cases(&file).iter().map(|case| case.ask(&cluster, validator, &mut differences)).collect();
        confirm_record_of(cluster.minor(), &file.with_extension("jsonl"), &answers);
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
