//! Each folder in `cases/` holds a CRD, requests, and the answers that a real API server gave to them.
//!
//! A request is `{"new": BODY}`, with `"old": BODY` for an update and `"status": true` for one of the status.
//! `cargo xtask record` writes the answers.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crdc_conformance::CASES;
use crdc_conformance::crds::Resource;
use crdc_runtime::Request;
use crdc_testkit::{Cluster, confirm_record, eventually, read_lines, read_record};
use serde_json::{Value, json};

/// The topics whose CRDs the server runs once they are stored, but refuses as new ones, and a part of the refusal.
const STORED_ONLY: [(&str, &str); 2] =
    [("rule-newer-lists", "undeclared reference to 'sort'"), ("rule-charges", "estimated rule cost exceeds budget")];

struct Topic {
    folder: PathBuf,
    crd: String,
    kind: String,
    requests: Vec<Value>,
}

fn topics() -> Vec<Topic> {
    let topic = |folder: PathBuf| {
        let crd = fs::read_to_string(folder.join("crd.yaml")).unwrap();
        let kind = crd.split_once("{kind: ").and_then(|(_, rest)| rest.split(',').next()).unwrap().to_owned();
        Topic { requests: read_lines(&folder.join("requests.jsonl")), folder, crd, kind }
    };
    fs::read_dir("cases").unwrap().map(|entry| topic(entry.unwrap().path())).collect()
}

impl Topic {
    /// The `new` or `old` object of a request, which has a namespace to itself.
    fn object(&self, number: usize, side: &str) -> Option<Value> {
        let mut object = self.requests[number].get(side)?.clone();
        (object["apiVersion"], object["kind"]) = (json!("cases.example.com/v1"), json!(self.kind));
        object["metadata"]["namespace"] = json!(format!("case-{number}"));
        object["metadata"].as_object_mut()?.entry("name").or_insert(json!("a"));
        Some(object)
    }

    fn collection(&self, number: usize) -> String {
        format!("/apis/cases.example.com/v1/namespaces/case-{number}/{}s", self.kind.to_lowercase())
    }

    fn our_answer(&self, number: usize) -> Value {
        let [new, old] =
            ["new", "old"].map(|side| self.object(number, side).map(|object| object.to_string().into_bytes()));
        let new = new.unwrap();
        let verdict = CASES.review(match &old {
            None => Request::create(&new),
            Some(old) if self.requests[number]["status"] == true => Request::update_status(&new, old),
            Some(old) => Request::update(&new, old),
        });
        match verdict.object {
            Ok(stored) => admitted(serde_json::from_str(&stored).unwrap(), &verdict.warnings),
            Err(invalid) => {
                refused(invalid.causes.iter().map(|cause| [&cause.field, cause.reason.as_str(), &cause.message]))
            }
        }
    }

    fn server_answer(&self, cluster: &Cluster, number: usize) -> Value {
        let mut new = self.object(number, "new").unwrap();
        let reply = if self.requests[number].get("old").is_some() {
            let path = format!("{}/{}", self.collection(number), new["metadata"]["name"].as_str().unwrap());
            new["metadata"]["resourceVersion"] =
                cluster.request("GET", &path, "").body["metadata"]["resourceVersion"].take();
            let subresource = if self.requests[number]["status"] == true { "/status" } else { "" };
            cluster.request("PUT", &format!("{path}{subresource}?dryRun=All"), &new.to_string())
        } else {
            cluster.request("POST", &format!("{}?dryRun=All", self.collection(number)), &new.to_string())
        };
        let causes = reply.body["details"]["causes"].as_array().into_iter().flatten();
        match reply.code {
            200 | 201 => admitted(reply.body, &reply.warnings),
            422 => refused(causes.map(|cause| ["field", "reason", "message"].map(|key| cause[key].as_str().unwrap()))),
            400 => json!({"undecodable": reply.body["message"]}),
            _ => panic!("{reply:?}"),
        }
    }

    fn record(&self) -> PathBuf {
        self.folder.join("answers.jsonl")
    }

    /// The CRD with a schema that takes anything.
    fn permissive_crd(&self) -> String {
        let head = self.crd.split_once("storage: true").unwrap().0;
        let anything = "{type: object, x-kubernetes-preserve-unknown-fields: true}";
        format!("{head}storage: true\n    schema: {{openAPIV3Schema: {anything}}}\n")
    }

    fn store_old_objects(&self, cluster: &Cluster) {
        for number in 0..self.requests.len() {
            if let Some(old) = self.object(number, "old") {
                assert_eq!(cluster.request("POST", &self.collection(number), &old.to_string()).code, 201);
            }
        }
    }

    fn wait_for_schema(&self, cluster: &Cluster) {
        let path = format!("{}?dryRun=All", self.collection(0));
        let probe =
            json!({"apiVersion": "cases.example.com/v1", "kind": self.kind, "metadata": {"name": "probe"}, "spec": 0});
        eventually("the real schema is in force", || {
            (cluster.request("POST", &path, &probe.to_string()).code == 422).then_some(())
        });
    }
}

fn agrees(answer: &Value, recorded: &Value) -> bool {
    match recorded["undecodable"].as_str() {
        Some(message) => is_cause_of(answer, message),
        None => answer == recorded,
    }
}

/// For what it cannot decode, the server has a message and no causes. crdc's only cause must be the end of it.
fn is_cause_of(answer: &Value, server_message: &str) -> bool {
    let Some([cause]) = answer["causes"].as_array().map(Vec::as_slice) else { return false };
    let field = cause[0].as_str().unwrap();
    let message = cause[2].as_str().unwrap();
    let (_, after_preamble) = server_message.split_once(" cannot be handled as a ").unwrap();
    let (_kind, detail) = after_preamble.split_once(": ").unwrap();
    // The server names the field only within an embedded resource.
    detail == message || detail == format!("{field}: {message}")
}

fn admitted(mut stored: Value, warnings: &[String]) -> Value {
    stored.as_object_mut().unwrap().retain(|key, _| !["apiVersion", "kind", "metadata"].contains(&key.as_str()));
    let unknown: BTreeSet<_> = warnings.iter().filter(|warning| warning.starts_with("unknown field")).collect();
    json!({"stored": as_go_writes_it(stored), "warnings": unknown})
}

fn as_go_writes_it(value: Value) -> Value {
    match value {
        Value::Number(number)
            if let Some(float) = number.as_f64().filter(|float| number.is_f64() && float.fract() == 0.0) =>
        {
            json!(float as i64)
        }
        Value::Array(items) => items.into_iter().map(as_go_writes_it).collect(),
        Value::Object(members) => members.into_iter().map(|(key, value)| (key, as_go_writes_it(value))).collect(),
        other => other,
    }
}

fn refused<'a>(causes: impl Iterator<Item = [&'a str; 3]>) -> Value {
    json!({"causes": causes.collect::<BTreeSet<_>>()})
}

#[test]
fn both_back_ends_give_the_recorded_answers() {
    let mut differences = String::new();
    for topic in topics() {
        for (number, recorded) in read_record(&topic.record(), topic.requests.len()).iter().enumerate() {
            let answer = topic.our_answer(number);
            if !agrees(&answer, recorded) {
                let place = format!("{}:{}", topic.record().display(), number + 1);
                differences += &format!("{place}\n  recorded: {recorded}\n  crdc:     {answer}\n");
            }
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn every_object_survives_its_type_even_if_it_is_invalid() {
    for topic in topics() {
        for object in
            (0..topic.requests.len()).flat_map(|number| ["new", "old"].map(|side| topic.object(number, side))).flatten()
        {
            let typed: Resource = serde_json::from_value(object.clone()).unwrap();
            assert_eq!(as_go_writes_it(serde_json::to_value(&typed).unwrap()), as_go_writes_it(object));
        }
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_real_server_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    let topics = topics();

    // Old objects go in under a schema that takes anything, as they might have under an earlier CRD.
    cluster.apply(&topics.iter().map(Topic::permissive_crd).collect::<Vec<_>>().join("---\n"));
    for topic in &topics {
        topic.store_old_objects(&cluster);
    }

    let mut installable = Vec::new();
    for topic in &topics {
        if let Some((_, why)) = STORED_ONLY.iter().find(|(name, _)| topic.folder.ends_with(name)) {
            let refusal = cluster.try_crd(&topic.crd);
            assert!(refusal.body.to_string().contains(why), "{refusal:?}");
            cluster.store_versions_unchecked(&topic.crd);
        } else {
            installable.push(topic.crd.as_str());
        }
    }
    cluster.apply(&installable.join("---\n"));

    for topic in &topics {
        topic.wait_for_schema(&cluster);
        let answers: Vec<_> = (0..topic.requests.len()).map(|number| topic.server_answer(&cluster, number)).collect();
        confirm_record(&topic.record(), &answers);
    }
}
