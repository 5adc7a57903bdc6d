//! Each folder in `cases/` holds a CRD, requests, and the answers that a real API server gave to them.
//!
//! A request is `{"new": BODY}`, with `"old": BODY` for an update and `"status": true` for one of the status.
//! `cargo xtask record` writes the answers.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crdc_conformance::crds::{Resource, VALIDATOR};
use crdc_runtime::Request;
use crdc_testkit::{Cluster, eventually};
use serde_json::{Value, json};

struct Topic {
    folder: PathBuf,
    crd: String,
    kind: String,
    requests: Vec<Value>,
}

fn lines(path: PathBuf) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn topics() -> Vec<Topic> {
    let topic = |folder: PathBuf| {
        let crd = fs::read_to_string(folder.join("crd.yaml")).unwrap();
        let kind = crd.split_once("{kind: ").and_then(|(_, rest)| rest.split(',').next()).unwrap().to_owned();
        Topic { requests: lines(folder.join("requests.jsonl")), folder, crd, kind }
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

    fn compiled_answer(&self, number: usize) -> Value {
        let [new, old] =
            ["new", "old"].map(|side| self.object(number, side).map(|object| object.to_string().into_bytes()));
        let new = new.unwrap();
        let verdict = VALIDATOR.review(match &old {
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
            400 => json!({"undecodable": true}),
            _ => panic!("{reply:?}"),
        }
    }

    fn assert_answers(&self, answers: impl Iterator<Item = Value>) {
        let recorded = lines(self.folder.join("answers.jsonl"));
        assert_eq!(recorded.len(), self.requests.len(), "run `cargo xtask record`");
        for ((answer, recorded), request) in answers.zip(recorded).zip(&self.requests) {
            // The server gives no causes for what it cannot decode.
            let agrees = answer == recorded || recorded["undecodable"] == true && answer["causes"].is_array();
            assert!(agrees, "{}: {request}\n  recorded: {recorded}\n  now:      {answer}", self.folder.display());
        }
    }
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
fn validators_give_the_recorded_answers() {
    for topic in topics() {
        topic.assert_answers((0..topic.requests.len()).map(|number| topic.compiled_answer(number)));
    }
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
    let (cluster, topics) = (Cluster::start(), topics());
    // Old objects go in under a schema that takes anything, as they might have under an earlier CRD.
    let anything = "    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}\n";
    let permissive =
        |topic: &Topic| format!("---\n{}storage: true\n{anything}", topic.crd.split_once("storage: true").unwrap().0);
    cluster.apply(&topics.iter().map(permissive).collect::<String>());
    for topic in &topics {
        for (number, old) in (0..topic.requests.len()).filter_map(|number| Some((number, topic.object(number, "old")?)))
        {
            assert_eq!(cluster.request("POST", &topic.collection(number), &old.to_string()).code, 201);
        }
    }
    cluster.apply(&topics.iter().map(|topic| format!("---\n{}", topic.crd)).collect::<String>());
    for topic in &topics {
        let probe =
            json!({"apiVersion": "cases.example.com/v1", "kind": topic.kind, "metadata": {"name": "probe"}, "spec": 0});
        let probe = || cluster.request("POST", &format!("{}?dryRun=All", topic.collection(0)), &probe.to_string());
        eventually("the real schema is in force", || (probe().code == 422).then_some(()));
        let answers: Vec<_> = (0..topic.requests.len()).map(|number| topic.server_answer(&cluster, number)).collect();
        if std::env::var_os("CRDC_RECORD").is_some() {
            fs::write(
                topic.folder.join("answers.jsonl"),
                answers.iter().map(|answer| answer.to_string() + "\n").collect::<String>(),
            )
            .unwrap();
        }
        topic.assert_answers(answers.into_iter());
    }
}
