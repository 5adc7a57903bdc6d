//! Each folder in `cases/` holds a CRD, requests, and the answers that a real API server gave to them.
//!
//! A request is `{"new": BODY}`, with `"old": BODY` for an update and `"status": true` for one of the status.
//! `"departsOn"` lists the releases on which crdc answers it otherwise, as docs/releases.md says.
//! `cargo xtask record` writes the answers.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crdc::Config;
use crdc_conformance::crds::Resource;
use crdc_conformance::{BackEnds, CASES, newest, oldest};
use crdc_runtime::{Release, Request, Verdict};
use crdc_testkit::{Cluster, confirm_record_of, eventually, read_lines, read_record_of};
use serde_json::{Value, json};

/// The topics whose CRDs the default release refuses as new ones, and a part of the refusal.
const STORED_ONLY: [(&str, &str); 2] =
    [("rule-newer-lists", "undeclared reference to 'sort'"), ("rule-charges", "estimated rule cost exceeds budget")];

/// Recorded for a request that meets a rule which the release cannot compile. No cluster of it could have the CRD.
const NOT_IN_RELEASE: &str = "not in this release";

struct Topic {
    folder: PathBuf,
    crd: String,
    kind: String,
    requests: Vec<Value>,
}

fn topics() -> Vec<Topic> {
    fs::read_dir("cases").unwrap().map(|entry| Topic::read(entry.unwrap().path())).collect()
}

impl Topic {
    fn read(folder: PathBuf) -> Self {
        let crd = fs::read_to_string(folder.join("crd.yaml")).unwrap();
        let kind = crd.split_once("{kind: ").and_then(|(_, rest)| rest.split(',').next()).unwrap().to_owned();
        Self { requests: read_lines(&folder.join("requests.jsonl")), folder, crd, kind }
    }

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

    fn our_answer(&self, number: usize, review: impl Fn(Request<'_>) -> Verdict) -> Value {
        let [new, old] =
            ["new", "old"].map(|side| self.object(number, side).map(|object| object.to_string().into_bytes()));
        let new = new.unwrap();
        let verdict = review(match &old {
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
            422 if reply.body["message"].to_string().contains("compile error") => json!(NOT_IN_RELEASE),
            422 => refused(causes.map(|cause| ["field", "reason", "message"].map(|key| cause[key].as_str().unwrap()))),
            400 => json!({"undecodable": reply.body["message"]}),
            _ => panic!("{reply:?}"),
        }
    }

    /// Where `review` does not answer as `release` did.
    fn differences(&self, release: Release, review: impl Fn(Request<'_>) -> Verdict) -> String {
        let mut differences = String::new();
        let record = read_record_of(release.minor(), &self.record(), self.requests.len());
        for (number, recorded) in record.iter().enumerate().filter(|(_, recorded)| *recorded != NOT_IN_RELEASE) {
            let answer = self.our_answer(number, &review);
            if agrees(&answer, recorded) == self.is_departure(release, number) {
                let place = format!("{}:{} on {release}", self.record().display(), number + 1);
                differences += &format!("{place}\n  recorded: {recorded}\n  crdc:     {answer}\n");
            }
        }
        differences
    }

    fn is_departure(&self, release: Release, number: usize) -> bool {
        self.requests[number]["departsOn"]
            .as_array()
            .is_some_and(|releases| releases.contains(&json!(release.to_string())))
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

    /// A server runs stored rules that it would refuse as new ones, for their functions or their cost.
    fn install(&self, cluster: &Cluster) {
        let is_default = cluster.minor() == Release::DEFAULT.minor();
        match STORED_ONLY.iter().find(|(name, _)| self.folder.ends_with(name)) {
            None if is_default => return cluster.apply(&self.crd),
            Some((_, why)) if is_default => {
                let refusal = cluster.try_crd(&self.crd);
                assert!(refusal.body.to_string().contains(why), "{refusal:?}");
            }
            _ => {}
        }
        // 1.31 crashes on a computed format string, so there it gets a rule that plainly does not compile.
        let lacks_it = cluster.minor() == 31;
        let crd = if lacks_it { self.crd.replace("part.format(", "part.missing(") } else { self.crd.clone() };
        cluster.store_versions_unchecked(&crd);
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
    let causes =
        causes.map(|[field, reason, message]| [field.to_owned(), reason.to_owned(), without_addresses(message)]);
    json!({"causes": causes.collect::<BTreeSet<_>>()})
}

/// Before 1.34 the server prints pointers.
fn without_addresses(message: &str) -> String {
    const POINTER: &str = "(*bool)(";
    let mut parts = message.split(POINTER);
    let mut masked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (address, rest) = part.split_once(')').unwrap();
        masked.extend([POINTER, if address == "nil" { "nil)" } else { "…)" }, rest]);
    }
    masked
}

crdc_testkit::test_each!(
    "cases",
    "",
    replay,
    [
        bounds,
        embedded,
        formats,
        junctors,
        lists,
        metadata,
        patterns,
        patterns_large,
        pruning,
        ratcheting,
        releases,
        rule_budget,
        rule_charges,
        rule_functions,
        rule_libraries,
        rule_messages,
        rule_newer_lists,
        rule_oddities,
        rule_operators,
        subresources,
        types
    ]
);

/// Both back ends on the default release, the linked one on every other, and the generated types.
fn replay(folder: PathBuf) {
    let topic = Topic::read(folder);
    let mut differences = topic.differences(Release::DEFAULT, |request| CASES.review(request));
    for release in Release::all().filter(|&release| release != Release::DEFAULT) {
        let validator = Config::new(&topic.folder).kubernetes(release).link().unwrap().validator;
        differences += &topic.differences(release, |request| validator.review(request));
    }
    assert!(differences.is_empty(), "{differences}");
    for number in 0..topic.requests.len() {
        ["new", "old"].into_iter().filter_map(|side| topic.object(number, side)).for_each(survives_its_type);
    }
}

fn survives_its_type(object: Value) {
    let json = object.to_string();
    let Ok(typed) = serde_json::from_str::<Resource>(&json) else {
        // A request may lack what the server fills in or drops, but what it stores always decodes.
        if let Ok(stored) = CASES.compiled.review(Request::create(json.as_bytes())).object {
            serde_json::from_str::<Resource>(&stored).unwrap();
        }
        return;
    };
    let written = serde_json::to_string(&typed).unwrap();
    let reread: Value = serde_json::from_str(&written).unwrap();
    assert_eq!(written, reread.to_string(), "the keys are sorted");
    assert_eq!(as_go_writes_it(reread), as_go_writes_it(object));
    assert_eq!(typed.validate(), CASES.compiled.validate(Request::create(written.as_bytes())), "{json}");
}

#[test]
fn compiled_code_answers_as_the_release_that_it_was_built_for() {
    let topic = Topic::read("cases/releases".into());
    for (release, compiled) in [(Release::OLDEST, &oldest::VALIDATOR), (Release::NEWEST, &newest::VALIDATOR)] {
        let both = BackEnds::new(compiled, &Config::new(&topic.folder).kubernetes(release));
        let differences = topic.differences(release, |request| both.review(request));
        assert!(differences.is_empty(), "{differences}");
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

    for topic in &topics {
        topic.install(&cluster);
    }

    for topic in &topics {
        topic.wait_for_schema(&cluster);
        let answers: Vec<_> = (0..topic.requests.len()).map(|number| topic.server_answer(&cluster, number)).collect();
        confirm_record_of(cluster.minor(), &topic.record(), &answers);
    }
}
