//! `validate` on many YAML manifests, as whole processes.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use crdc_runtime::Request;
use serde::Deserialize;

use crate::measure::{Comparison, Pass, interleave};
use crate::suite::{Suite, child};

pub const PEER: &str = "serde_yaml";
const COUNT: usize = 10_000;
const ROUNDS: usize = 15;

pub fn compare(suite: &Suite) -> Vec<Comparison> {
    let is_clean = |json: &[u8]| suite.compiled.validator.review(Request::create(json)).warnings.is_empty();
    let clean = suite.admitted.iter().filter(|case| is_clean(&case.json));
    // serde_yaml writes YAML 1.2, in which words such as `on` need no quotes; kubectl would read them as booleans.
    let is_plain = |yaml: &String| {
        !yaml.split([' ', '\n', ':']).any(|word| ["y", "n", "yes", "no", "on", "off"].contains(&&*word.to_lowercase()))
    };
    let texts: Vec<_> = clean.map(|case| serde_yaml::to_string(&case.value).unwrap()).filter(is_plain).collect();
    let texts: Vec<_> = texts.iter().cycle().take(COUNT).map(String::as_str).collect();
    let folder = tempfile::tempdir().unwrap();
    let [many, one, single] = ["many", "one", "single"].map(|name| folder.path().join(name));
    [&many, &one, &single].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
    texts.iter().enumerate().for_each(|(number, text)| fs::write(many.join(format!("{number}.yaml")), text).unwrap());
    fs::write(one.join("all.yaml"), texts.join("---\n")).unwrap();
    fs::write(single.join("only.yaml"), texts[0]).unwrap();

    let validate = |path: &Path, threads: &str, count: usize| {
        let mut command = suite.program();
        command.args(["validate", "-n", threads]).arg(path);
        process(command, Some(count))
    };
    let throughput = |measure, path: &Path| {
        let mut peer = child(PEER);
        peer.arg(path);
        let contenders = vec![
            ("crdc, one thread", validate(path, "1", COUNT)),
            ("crdc, two threads", validate(path, "2", COUNT)),
            ("serde_yaml, parsing only", process(peer, None)),
        ];
        interleave(suite, measure, COUNT, ROUNDS, contenders)
    };
    let start_up = interleave(suite, "start-up and one manifest", 1, ROUNDS, vec![("crdc", validate(&single, "1", 1))]);
    vec![throughput("YAML manifests, a file each", &many), throughput("YAML manifests, in one file", &one), start_up]
}

/// Success means that all `count` objects were admitted.
fn process(mut command: Command, count: Option<usize>) -> Pass<'static> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    Box::new(move || {
        let succeeded = command.status().unwrap().success();
        assert!(succeeded || count.is_some(), "the peer failed");
        count.map(|count| if succeeded { count } else { 0 })
    })
}

pub fn parse_with_peer() -> ExitCode {
    let mut parsed = 0;
    for file in fs::read_dir(std::env::args().nth(1).unwrap_or_default()).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        parsed += serde_yaml::Deserializer::from_str(&text)
            .filter_map(|document| serde_yaml::Value::deserialize(document).ok())
            .count();
    }
    ExitCode::from(u8::from(parsed != COUNT))
}
