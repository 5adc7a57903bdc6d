//! Making valid objects of a suite's commonest kind, beside hypothesis-jsonschema if Python has it.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

use crdc_runtime::Validator;
use crdc_sample::Sampler;
use serde_json::{Value, json};

use crate::measure::{Comparison, Pass, Row, interleave};
use crate::suite::Suite;

const SEEDS: usize = 1000;
const ROUNDS: usize = 5;
/// Reads a schema, and prints the microseconds that an object takes. It is closed to unknown fields, as a server is.
const PEER: &str = "
import json, sys, time
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis_jsonschema import from_schema
def closed(schema: dict) -> dict:
    return {'additionalProperties': False, **schema} if schema.get('type') == 'object' else schema
strategy = from_schema(json.load(sys.stdin, object_hook=closed))
made = []
@settings(max_examples=100, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(strategy)
def make(value: object) -> None:
    made.append(time.perf_counter())
make()
print((made[-1] - made[0]) * 1e6 / (len(made) - 1))
";

pub fn compare(suite: &Suite) -> Comparison {
    let common = suite.commonest();
    let [api_version, kind] = ["apiVersion", "kind"].map(|field| common.value[field].as_str().unwrap());
    let (group, version) = api_version.split_once('/').unwrap();
    let schema = &suite.schemas[common.schema];
    let versions = json!([{"name": version, "schema": {"openAPIV3Schema": schema}}]);
    let crd = json!({"spec": {"group": group, "names": {"kind": kind}, "versions": versions}}).to_string();
    let pass = |validator: &Validator| -> Pass<'_> {
        let sampler = Sampler::new(validator.find(api_version, kind).unwrap(), &crd).unwrap();
        Box::new(move || {
            (0..SEEDS).for_each(|seed| drop(black_box(sampler.sample(seed as u64).unwrap())));
            None
        })
    };
    let contenders = vec![("crdc", pass(suite.compiled.validator)), ("crdc, linked", pass(suite.linked))];
    let mut comparison = interleave(suite, "Making a valid object", SEEDS, ROUNDS, contenders);
    comparison
        .rows
        .extend(peer(schema).map(|micros| Row { micros, ..Row::new("hypothesis-jsonschema, no CEL", None) }));
    comparison
}

fn peer(schema: &Value) -> Option<f64> {
    let folder = tempfile::tempdir().ok()?;
    let mut python = Command::new("python3");
    python.args(["-c", PEER]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut python = python.spawn().ok()?;
    python.stdin.take()?.write_all(schema.to_string().as_bytes()).ok()?;
    String::from_utf8(python.wait_with_output().ok()?.stdout).ok()?.trim().parse().ok()
}
