//! The edits in `cases/`, against the verdicts that a real server gave.
//!
//! Each document has an `object`, its `plural`, and lists of `creates` and `updates`. An entry of those sets some paths.

use std::fs;
use std::path::{Path, PathBuf};

use crdc::Builtin;
use crdc::crdc_runtime::support::{Document, manifest, steps};
use crdc_testkit::{Cluster, confirm_record, read_record};
use serde_json::{Value, json};

const TOPICS: [&str; 4] = ["pods", "workloads", "network", "others"];

struct Case {
    collection: String,
    base: Value,
    edit: Value,
    is_update: bool,
}

fn path(topic: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/builtin/cases").join(topic).with_extension(extension)
}

fn cases(topic: &str) -> Vec<Case> {
    let text = fs::read_to_string(path(topic, "yaml")).unwrap();
    let mut doc = Document::new();
    let mut cases = Vec::new();
    for part in manifest::split(&text) {
        let root = manifest::parse(&mut doc, &text, &part).unwrap().root.unwrap();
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
    fn ask(&self, cluster: &Cluster) -> Value {
        const QUERY: &str = "?dryRun=All&fieldValidation=Strict";
        let reply = if self.is_update {
            let own = format!("{}/{}", self.collection, self.base["metadata"]["name"].as_str().unwrap());
            cluster.request("POST", &self.collection, &self.base.to_string());
            let stored = cluster.request("GET", &own, "").body;
            let reply = cluster.request("PUT", &format!("{own}{QUERY}"), &self.edited(&stored).to_string());
            let ours = Builtin::default().validate_update(&self.edited(&stored), &stored);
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

#[test]
fn each_edit_gets_the_servers_verdict() {
    let builtin = Builtin::default();
    let mut differences = Vec::new();
    for topic in TOPICS {
        let cases = cases(topic);
        for (case, answer) in cases.iter().zip(read_record(&path(topic, "jsonl"), cases.len())) {
            assert_eq!(answer["case"], case.label(), "the record is stale: run `cargo xtask record`");
            let object = case.edited(&case.base);
            let ours =
                if case.is_update { builtin.validate_update(&object, &case.base) } else { builtin.validate(&object) };
            if answer["allowed"] != ours.is_ok() {
                differences.push(format!("{answer}\n  {ours:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "starts a real API server"]
fn the_server_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    for topic in TOPICS {
        let answers: Vec<_> = cases(topic).iter().map(|case| case.ask(&cluster)).collect();
        confirm_record(&path(topic, "jsonl"), &answers);
    }
}
