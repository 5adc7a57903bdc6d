//! Converting an object, from bytes to bytes, beside merely parsing and printing it.

use std::hint::black_box;

use crdc_core::tooling::{Audience, Session};
use crdc_runtime::Validator;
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
    for case in &suite.admitted {
        let [api_version, kind] = ["apiVersion", "kind"].map(|field| case.value[field].as_str().unwrap());
        let kind = validator.find(api_version, kind).unwrap();
        let versions = kind.versions().map_or(&[][..], |versions| versions.all);
        for other in versions.iter().filter(|other| other.api_version != api_version) {
            let job = (case.json.clone(), other.api_version);
            back.push((convert(validator, &job).into_bytes(), kind.api_version));
            there.push(job);
        }
    }
    let measures = [("Converting to another version", there), ("Converting back", back)];
    let measure = |(name, jobs): (_, Vec<Job>)| {
        let contenders = vec![
            ("crdc", pass(&jobs, |job| convert(validator, job))),
            ("crdc, linked", pass(&jobs, |job| convert(suite.linked, job))),
            ("serde_json, parsing and printing", pass(&jobs, parse_and_print)),
        ];
        interleave(&suite.name, name, jobs.len(), ROUNDS, contenders)
    };
    measures.into_iter().filter(|(_, jobs)| !jobs.is_empty()).map(measure).collect()
}

fn pass<'a>(jobs: &'a [Job], work: impl Fn(&Job) -> String + 'a) -> Pass<'a> {
    Box::new(move || {
        jobs.iter().for_each(|job| drop(black_box(work(black_box(job)))));
        None
    })
}

fn convert(validator: &Validator, (json, to): &Job) -> String {
    Session::with(|Session { doc, .. }| {
        let object = doc.parse_json(json).unwrap();
        let versions = validator.relative_of(doc.node(object)).unwrap().versions().unwrap();
        let converted = versions.convert(doc, object, to, Audience::Server).unwrap();
        doc.node(converted).to_json()
    })
}

fn parse_and_print((json, _): &Job) -> String {
    serde_json::to_string(&serde_json::from_slice::<Value>(json).unwrap()).unwrap()
}
