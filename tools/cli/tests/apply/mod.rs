//! Merging a manifest into a live object, against kubectl and a real server.
//!
//! In each round an object is applied, another manager changes it, and an edited manifest is applied.

mod annotation;
mod edits;

use std::path::{Path, PathBuf};
use std::{env, fs};

use crdc::Config;
use crdc_core::Validator;
use crdc_core::tooling::Session;
use crdc_manifests::kubectl::{Applier, ApplyMode};
use crdc_testkit::{Cluster, Random, confirm_record, read_record};
use serde_json::{Value, json};

const CLIENT_SIDE: &[&str] = &["apply"];
const SERVER_SIDE: &[&str] = &["apply", "--server-side", "--force-conflicts"];
const AS_FLUX: &[&str] = &["apply", "--server-side", "--force-conflicts", "--field-manager=flux"];

/// How the first manifest and the second are applied, and what crdc is told of the second.
type Way = (&'static [&'static str], &'static [&'static str], ApplyMode, Option<&'static str>);

const WAYS: [Way; 6] = [
    (CLIENT_SIDE, CLIENT_SIDE, ApplyMode::Auto, None),
    (SERVER_SIDE, SERVER_SIDE, ApplyMode::Auto, None),
    (AS_FLUX, AS_FLUX, ApplyMode::Auto, Some("flux")),
    (CLIENT_SIDE, SERVER_SIDE, ApplyMode::ServerSide, None),
    (&["create"], CLIENT_SIDE, ApplyMode::ClientSide, None),
    (&["create"], SERVER_SIDE, ApplyMode::Auto, None),
];

const RECORDED_ROUNDS: usize = 6;
const DOCKS: &str = "/apis/harbour.example.com/v1/namespaces/default/docks";

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/apply").join(name)
}

fn validator() -> &'static Validator {
    Config::new(file("crd.yaml")).link().unwrap().validator
}

/// Runs kubectl on all `objects` at once, and returns the names of those that the server refused. It does that when
/// server-side apply takes the last child out of a list or an object, and leaves a null in its place.
fn kubectl(cluster: &Cluster, command: &[&str], objects: &[Value]) -> Vec<String> {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let output = cluster.kubectl(&[command, &["-f", "-"]].concat(), &list.to_string());
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() || complaints.contains(r#"Invalid value: "null""#), "{command:?}: {complaints}");
    let names = objects.iter().map(|object| object["metadata"]["name"].as_str().unwrap().to_owned());
    names.filter(|name| complaints.contains(&format!("\"{name}\" is invalid"))).collect()
}

/// The object, without what differs from run to run.
fn get(cluster: &Cluster, manifest: &Value) -> Value {
    let mut object =
        cluster.request("GET", &format!("{DOCKS}/{}", manifest["metadata"]["name"].as_str().unwrap()), "").body;
    let metadata = object["metadata"].as_object_mut().unwrap();
    metadata.retain(|name, _| !matches!(name.as_str(), "uid" | "resourceVersion" | "creationTimestamp"));
    let entries = metadata["managedFields"].as_array_mut().unwrap();
    entries.sort_by_key(|entry| entry["manager"].to_string());
    for entry in entries {
        entry.as_object_mut().unwrap().remove("time");
    }
    object
}

/// What apply decides of an object.
fn content(object: &Value) -> Value {
    let metadata = &object["metadata"];
    let mut annotations = metadata["annotations"].as_object().cloned().unwrap_or_default();
    annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    json!({"labels": metadata["labels"], "annotations": annotations, "finalizers": metadata["finalizers"], "spec": object["spec"]})
}

/// For each way and round: the live object, the manifest, and the content that applying it left, unless it was refused.
fn ask_kubectl(seed: u64, rounds: usize) -> Vec<Value> {
    let cluster = Cluster::start();
    cluster.apply(&fs::read_to_string(file("crd.yaml")).unwrap());
    let random = &mut Random(seed);
    let mut answers = Vec::new();
    for (way, (first_command, second_command, ..)) in WAYS.into_iter().enumerate() {
        let mut firsts: Vec<_> = (0..rounds).map(|round| edits::manifest(random, &format!("d{way}-{round}"))).collect();
        let mut seconds: Vec<_> = firsts.iter().map(|first| edits::edited(random, first)).collect();
        let mut others: Vec<_> = firsts.iter().map(|first| edits::edited(random, first)).collect();
        if second_command == CLIENT_SIDE {
            firsts.iter_mut().chain(&mut seconds).for_each(|manifest| edits::add_null(random, manifest));
        }
        kubectl(&cluster, first_command, &firsts);
        // Controllers write both ways, but kubectl would take over what was applied client-side.
        for patch in others.split_off(if first_command == CLIENT_SIDE { 0 } else { rounds / 2 }) {
            let path = format!("{DOCKS}/{}?fieldManager=patcher", patch["metadata"]["name"].as_str().unwrap());
            assert!(cluster.request("PATCH", &path, &patch.to_string()).body["spec"].is_object());
        }
        if !others.is_empty() {
            kubectl(&cluster, &["apply", "--server-side", "--force-conflicts", "--field-manager=controller"], &others);
        }
        let lives: Vec<_> = firsts.iter().map(|first| get(&cluster, first)).collect();
        let refused = kubectl(&cluster, second_command, &seconds);
        for (live, manifest) in lives.into_iter().zip(seconds) {
            let is_refused = refused.iter().any(|name| manifest["metadata"]["name"] == *name);
            let result = if is_refused { Value::Null } else { content(&get(&cluster, &manifest)) };
            answers.push(json!({"way": way, "live": live, "manifest": manifest, "result": result}));
        }
    }
    answers
}

fn merged(validator: &'static Validator, answer: &Value) -> Value {
    let (.., mode, manager) = WAYS[answer["way"].as_u64().unwrap() as usize];
    let mut session = Session::default();
    let manifest = session.parse(answer["manifest"].to_string().as_bytes(), "the manifest").unwrap();
    let live = session.parse(answer["live"].to_string().as_bytes(), "the live object").unwrap();
    let kind = validator.kind_of(session.doc.node(manifest)).unwrap();
    let applier = Applier { mode, manager: manager.map(str::to_owned) };
    let mut sent = applier.kubectl(validator, kind, None).send(&mut session, manifest, Some(live));
    if !sent.obstacles.is_empty() || !sent.review.is_allowed() {
        return Value::Null;
    }
    content(&serde_json::from_str(&sent.review.stored_json()).unwrap())
}

fn assert_agreement(answers: &[Value]) {
    let validator = validator();
    let mut disagreements = Vec::new();
    for answer in answers {
        let ours = merged(validator, answer);
        if ours != answer["result"] {
            disagreements.push(json!({"ours": ours, "theirs": answer}).to_string());
        }
    }
    assert!(disagreements.is_empty(), "{} of {}:\n{}", disagreements.len(), answers.len(), disagreements.join("\n"));
}

#[test]
fn merges_as_recorded() {
    assert_agreement(&read_record(&file("answers.jsonl"), RECORDED_ROUNDS * WAYS.len()));
}

#[test]
#[ignore = "starts a real API server"]
fn kubectl_gives_the_recorded_answers() {
    confirm_record(&file("answers.jsonl"), &ask_kubectl(0, RECORDED_ROUNDS));
}

#[test]
#[ignore = "starts a real API server"]
fn merges_random_edits_as_kubectl_does() {
    let seed = env::var("CRDC_SEED").map_or(1, |seed| seed.parse().expect("CRDC_SEED is a number"));
    assert_agreement(&ask_kubectl(seed, Random::rounds(20)));
}
