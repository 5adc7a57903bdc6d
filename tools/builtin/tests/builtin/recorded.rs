//! The edits in `cases/`, against the verdicts and the fields that a real server of each release gave.
//!
//! Each document has an `object`, its `plural`, and lists of `creates` and `updates`. An entry of those sets some paths.

use std::fs;
use std::path::{Path, PathBuf};

use crdc_builtin::{Builtin, Invalid, Release};
use crdc_document::path::steps;
use crdc_document::{Document, yaml};
use crdc_testkit::{Cluster, confirm_record_of, read_record_of};
use serde_json::{Value, json};

const TOPICS: [&str; 4] = ["pods", "workloads", "network", "others"];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/builtin/cases");

struct Case {
    collection: String,
    base: Value,
    edit: Value,
    is_update: bool,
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
        let scope = if base["metadata"]["namespace"].is_null() { "" } else { "/namespaces/default" };
        let collection = format!("/{api}/{version}{scope}/{}", group["plural"].as_str().unwrap());
        for (list, is_update) in [("creates", false), ("updates", true)] {
            for edit in group[list].as_array().into_iter().flatten().cloned() {
                cases.push(Case { collection: collection.clone(), base: base.clone(), edit, is_update });
            }
        }
    }
    cases
}

impl Case {
    fn edited(&self, object: &Value) -> Value {
        let mut object = object.clone();
        for (path, value) in self.edit.as_object().unwrap() {
            let place = steps(path).fold(&mut object, |parent, step| match step.parse::<usize>() {
                Ok(index) => &mut parent[index],
                Err(_) => &mut parent[step],
            });
            *place = value.clone();
        }
        object
    }

    fn label(&self) -> String {
        let verb = if self.is_update { "update" } else { "create" };
        format!("{verb} {} {}", self.base["kind"].as_str().unwrap(), self.edit)
    }

    /// An update is also judged here as one of the stored object, with all that the server wrote into it.
    fn ask(&self, cluster: &Cluster, builtin: Builtin) -> Value {
        const QUERY: &str = "?dryRun=All&fieldValidation=Strict";
        let reply = if self.is_update {
            let own = format!("{}/{}", self.collection, self.base["metadata"]["name"].as_str().unwrap());
            cluster.request("POST", &self.collection, &self.base.to_string());
            let stored = cluster.request("GET", &own, "").body;
            let reply = cluster.request("PUT", &format!("{own}{QUERY}"), &self.edited(&stored).to_string());
            let ours = builtin.validate_update(&self.edited(&stored), &stored);
            assert_eq!(ours.is_ok(), reply.code < 300, "{}: {ours:?}: {}", self.label(), reply.body["message"]);
            reply
        } else {
            cluster.request("POST", &format!("{}{QUERY}", self.collection), &self.edited(&self.base).to_string())
        };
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

crdc_testkit::test_each!(FOLDER, ".yaml", replay, [network, others, pods, workloads]);

/// Later releases have no recorded built-in kinds.
fn replay(file: PathBuf) {
    let cases = cases(&file);
    let mut differences = Vec::new();
    for release in Release::all().filter(|&release| release <= Release::DEFAULT) {
        let builtin = Builtin::new(release);
        let record = read_record_of(release.minor(), &file.with_extension("jsonl"), cases.len());
        for (case, answer) in cases.iter().zip(record) {
            assert_eq!(answer["case"], case.label(), "the record is stale: run `cargo xtask record`");
            let object = case.edited(&case.base);
            let ours =
                if case.is_update { builtin.validate_update(&object, &case.base) } else { builtin.validate(&object) };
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
    let builtin = Builtin::new(format!("1.{}", cluster.minor()).parse().unwrap());
    for topic in TOPICS {
        let file = Path::new(FOLDER).join(topic).with_extension("yaml");
        let answers: Vec<_> = cases(&file).iter().map(|case| case.ask(&cluster, builtin)).collect();
        confirm_record_of(cluster.minor(), &file.with_extension("jsonl"), &answers);
    }
}
