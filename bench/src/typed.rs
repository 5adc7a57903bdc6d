//! What an operator does on every event: decoding a struct, validating it, and encoding it.

use std::io::Write;
use std::process::{Command, Stdio};

use crdc_bench::{Codec, Decoder, STRUCTS, Work};
use serde_json::{Value, json};

use crate::measure::{Comparison, Pass, Row, interleave};
use crate::suite::Suite;
use crate::verdicts::{PARSER, ROUNDS, as_in_a_cluster, parsing};

const PEER: &str = "kopium's derive";
/// Allocations are counted on the object that has nearest to so many values, as one of 1.3 KB does.
const MIDDLING_VALUES: usize = 60;

pub fn compare(suite: &Suite) -> Vec<Comparison> {
    let Some(structs) = &STRUCTS[suite.number] else { return Vec::new() };
    let peer = structs.kopium.as_ref();
    let is_read = |object: &Value| {
        let json = object.to_string().into_bytes();
        (structs.ours.decode)(&json) && peer.is_none_or(|peer| (peer.decode)(&json))
    };
    let admitted = suite.admitted.iter().filter(|case| is_read(&case.value));
    let Some(schema) = admitted.clone().next().map(|case| &suite.schemas[case.schema]) else { return Vec::new() };
    let objects: Vec<_> = admitted.map(|case| with_pod_template(case.value.clone(), schema)).collect();
    let middling = objects.iter().min_by_key(|object| values(object).abs_diff(MIDDLING_VALUES)).unwrap();
    let plain: Vec<_> = objects.iter().map(Value::to_string).collect();
    let whole: Vec<_> = plain.iter().filter(|text| (structs.fits)(text.as_bytes())).cloned().collect();
    let novel: Vec<_> = objects.iter().map(|object| with_unknown_field(object.clone()).to_string()).collect();
    let stored = objects.iter().map(|object| as_in_a_cluster(object.clone(), schema)).filter(is_read);
    // As from a server, whose `type` comes first.
    let events: Vec<_> = stored.map(|object| format!(r#"{{"type":"MODIFIED","object":{object}}}"#)).collect();

    let timed = |measure, texts: &[String], ours, theirs: Option<_>| {
        let mut contenders = vec![("crdc", ours), (PARSER, parsing(texts.iter().map(String::as_bytes).collect()))];
        contenders.extend(theirs.map(|pass| (PEER, pass)));
        interleave(suite, measure, texts.len(), ROUNDS, contenders)
    };
    let decoding = |measure, texts: &[String], decoder: fn(&Codec) -> Decoder| {
        let pass = |codec| decoding_all(texts.to_vec(), decoder(codec));
        timed(measure, texts, pass(&structs.ours), peer.map(pass))
    };
    let encoding = |measure, texts: &[String]| {
        let pass = |codec: &Codec| working_on(texts, codec.encoder);
        timed(measure, texts, pass(&structs.ours), peer.map(pass))
    };
    let validating = |measure, texts: &[String]| timed(measure, texts, working_on(texts, structs.validator), None);
    vec![
        decoding("decoding a struct", &plain, |codec| codec.decode),
        decoding("decoding one that fits its fields", &whole, |codec| codec.decode),
        decoding("decoding a watch event", &events, |codec| codec.decode_event),
        validating("validating a struct", &plain),
        validating("validating one that fits its fields", &whole),
        validating("validating one with an unknown field", &novel),
        encoding("encoding a struct", &plain),
        encoding("encoding one that fits its fields", &whole),
        encoding("encoding one with an unknown field", &novel),
        allocations(suite, "allocations in decoding", middling),
        allocations(suite, "the same, with an unknown field", &with_unknown_field(middling.clone())),
    ]
}

fn decoding_all<'a>(texts: Vec<String>, decode: Decoder) -> Pass<'a> {
    Box::new(move || Some(texts.iter().filter(|text| decode(text.as_bytes())).count()))
}

fn working_on<'a>(texts: &[String], prepare: fn(&[u8]) -> Work) -> Pass<'a> {
    let objects: Vec<_> = texts.iter().map(|text| prepare(text.as_bytes())).collect();
    Box::new(move || Some(objects.iter().filter(|work| work()).count()))
}

/// Unchanged, unless its kind holds one at `spec.template`.
fn with_pod_template(mut object: Value, schema: &Value) -> Value {
    if schema.pointer("/properties/spec/properties/template/properties/spec/properties/containers").is_none() {
        return object;
    }
    let container = |name: &str| {
        json!({
            "name": name,
            "image": "example.com/shop/app:1.4.2",
            "args": ["--port=8080", "--verbose"],
            "env": [{"name": "MODE", "value": "live"}, {"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}],
            "ports": [{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
            "readinessProbe": {"httpGet": {"path": "/ready", "port": "http"}, "periodSeconds": 5},
            "resources": {"limits": {"memory": "256Mi"}, "requests": {"cpu": "100m", "memory": "128Mi"}},
            "volumeMounts": [{"name": "settings", "mountPath": "/etc/app"}],
        })
    };
    let volumes = json!([{"name": "settings", "configMap": {"name": "app"}}]);
    let spec = json!({"containers": [container("app"), container("proxy")], "volumes": volumes});
    object["spec"]["template"] = json!({"metadata": {"labels": {"app": "shop"}}, "spec": spec});
    object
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
