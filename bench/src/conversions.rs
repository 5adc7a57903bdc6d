//! Converting an object, from bytes to bytes, beside merely parsing and printing it.

use std::hint::black_box;

use crdc_control_plane::http::Request;
use crdc_core::support::{Document, Id};
use crdc_core::tooling::{Audience, Kind, Session};
use crdc_runtime::Validator;
use crdc_sandbox::{Payload, Server};
use serde_json::Value;

use crate::measure::{Comparison, Pass, interleave};
use crate::suite::Suite;

const ROUNDS: usize = 15;

/// An object's JSON, and the `apiVersion` that it is wanted in.
type Job = (Vec<u8>, &'static str);

/// Empty unless the suite has conversions. Each admitted object goes to every other version, and back.
pub fn compare(suite: &Suite) -> Vec<Comparison> {
    let validator = suite.compiled.validator;
    let mut there = Vec::new();
    let mut back = Vec::new();
    let mut stored = Vec::new();
    let server = Server::new(validator, Default::default(), Vec::new());
    for case in &suite.admitted {
        let [api_version, kind] = ["apiVersion", "kind"].map(|field| case.value[field].as_str().unwrap());
        let kind = validator.find(api_version, kind).unwrap();
        let versions = kind.versions().map_or(&[][..], |versions| versions.all);
        for other in versions.iter().filter(|other| other.api_version != api_version) {
            let job = (case.json.clone(), other.api_version);
            back.push((convert(validator, &job).into_bytes(), kind.api_version));
            there.push(job);
            stored.extend(as_stored(&server, kind, &case.json).map(|json| (json, other.api_version)));
        }
    }
    let measures = [
        ("Converting to another version", there),
        ("Converting back", back),
        ("Converting what a server sends", stored),
    ];
    let measure = |(name, jobs): (_, Vec<Job>)| {
        let contenders = vec![
            ("crdc", pass(&jobs, |job| convert(validator, job))),
            ("crdc, linked", pass(&jobs, |job| convert(suite.linked, job))),
            ("crdc, only parsing and printing", pass(&jobs, |job| reprint(&job.0, |_, object| object))),
            ("serde_json, parsing and printing", pass(&jobs, parse_and_print)),
        ];
        interleave(suite, name, jobs.len(), ROUNDS, contenders)
    };
    measures.into_iter().filter(|(_, jobs)| !jobs.is_empty()).map(measure).collect()
}

fn pass<'a>(jobs: &'a [Job], work: impl Fn(&Job) -> String + 'a) -> Pass<'a> {
    Box::new(move || {
        jobs.iter().for_each(|job| drop(black_box(work(black_box(job)))));
        None
    })
}

/// With the metadata that a server adds, `managedFields` above all.
fn as_stored(server: &Server, kind: &Kind, json: &[u8]) -> Option<Vec<u8>> {
    let scope = if kind.namespaced { "/namespaces/default" } else { "" };
    let request = Request::post(format!("/apis/{}{scope}/{}?dryRun=All", kind.api_version, kind.plural));
    let response =
        server.handle(&request.header("Content-Type", "application/json").body(json.to_vec().into()).unwrap());
    match response.body() {
        Payload::Whole(created) if response.status().is_success() => Some(created.to_vec()),
        _ => None,
    }
}

fn convert(validator: &Validator, (json, to): &Job) -> String {
    reprint(json, |doc, object| {
        let versions = validator.relative_of(doc.node(object)).unwrap().versions().unwrap();
        versions.convert(doc, object, to, Audience::Server).unwrap()
    })
}

/// As the webhook does.
fn reprint(json: &[u8], change: impl Fn(&mut Document, Id) -> Id) -> String {
    Session::with(|Session { doc, .. }| {
        let object = doc.parse_json(json).unwrap();
        let changed = change(doc, object);
        let mut out = String::with_capacity(doc.text_end() as usize);
        doc.node(changed).write_json(&mut out);
        out
    })
}

fn parse_and_print((json, _): &Job) -> String {
    serde_json::to_string(&serde_json::from_slice::<Value>(json).unwrap()).unwrap()
}
