//! What an operator does on every event: decoding a struct, validating it, and encoding it.

use std::io::Write;
use std::process::{Command, Stdio};

use crdc_bench::{Codec, STRUCTS, Work};
use serde_json::Value;

use crate::measure::{Comparison, Pass, Row, interleave};
use crate::suite::{Case, Suite};
use crate::verdicts::{PARSER, ROUNDS, parsing};

const PEER: &str = "kopium's derive";
/// Allocations are counted on the object that has nearest to so many values, as one of 1.3 KB does.
const MIDDLING_VALUES: usize = 60;

pub fn compare(suite: &Suite) -> Vec<Comparison> {
    let Some(structs) = &STRUCTS[suite.number] else { return Vec::new() };
    let peer = structs.kopium.as_ref();
    let suits_both = |case: &&Case| (structs.holds)(&case.json) && peer.is_none_or(|peer| (peer.decode)(&case.json));
    let cases: Vec<_> = suite.admitted.iter().filter(suits_both).collect();
    let Some(middling) = cases.iter().min_by_key(|case| values(&case.value).abs_diff(MIDDLING_VALUES)) else {
        return Vec::new();
    };

    let texts = || cases.iter().map(|case| &case.json[..]);
    let decoding =
        |codec: &'static Codec| -> Pass<'_> { Box::new(|| Some(texts().filter(|json| (codec.decode)(json)).count())) };
    let working = |prepare: fn(&[u8]) -> Work| -> Pass<'_> {
        let objects: Vec<_> = texts().map(prepare).collect();
        Box::new(move || Some(objects.iter().filter(|work| work()).count()))
    };
    let timed = |measure, ours, theirs: Option<_>| {
        let mut contenders = vec![("crdc", ours), (PARSER, parsing(texts().collect()))];
        contenders.extend(theirs.map(|pass| (PEER, pass)));
        interleave(&suite.name, measure, cases.len(), ROUNDS, contenders)
    };
    vec![
        timed("decoding a struct", decoding(&structs.ours), peer.map(decoding)),
        timed("validating a struct", working(structs.validator), None),
        timed("encoding a struct", working(structs.ours.encoder), peer.map(|peer| working(peer.encoder))),
        allocations(suite, "allocations in decoding", &middling.value),
        allocations(suite, "the same, with an unknown field", &with_unknown_field(middling.value.clone())),
    ]
}

fn values(value: &Value) -> usize {
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    1 + members.chain(value.as_array().into_iter().flatten()).map(values).sum::<usize>()
}

/// In the first item of a list if `spec` has one, since that costs most.
fn with_unknown_field(mut object: Value) -> Value {
    let mut members = object["spec"].as_object().into_iter().flatten();
    let list = members.rfind(|(_, value)| value[0].is_object()).map(|(key, _)| key.clone());
    match list {
        Some(key) => object["spec"][key][0]["novelty"] = "new".into(),
        None => object["spec"]["novelty"] = "new".into(),
    }
    object
}

fn allocations(suite: &Suite, measure: &'static str, object: &Value) -> Comparison {
    let mut counter = Command::new(std::env::current_exe().unwrap().with_file_name("allocations"));
    let mut child = counter.arg(suite.number.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(object.to_string().as_bytes()).unwrap();
    let counts: [Option<f64>; 2] = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    let rows = ["crdc", PEER].into_iter().zip(counts).filter_map(|(name, count)| Some(Row::counting(name, count?)));
    Comparison { suite: suite.name.clone(), measure, objects: 1, rows: rows.collect() }
}
