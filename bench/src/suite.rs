//! A suite's objects: `cases.jsonl` or `cases.jsonl.gz`, or else the manifests in `examples/`.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use crdc_runtime::Validator;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::measure::Turn;

/// Gives this program another role: a suite's number makes it that suite's validator program.
pub const CHILD: &str = "CRDC_BENCH_CHILD";

pub struct Compiled {
    folder: &'static str,
    pub validator: &'static Validator,
    dialect: crdc::Dialect,
    schemas: &'static str,
    /// jsonschema's compiled validators, in the order of the schemas; empty for a large suite.
    pub macros: &'static [fn(&Value) -> bool],
}

include!(concat!(env!("OUT_DIR"), "/suites.rs"));

pub struct Case {
    pub json: Vec<u8>,
    pub value: Value,
    /// A position in [`Suite::schemas`]. The peers are told it; crdc finds the kind by itself.
    pub schema: usize,
}

pub struct Suite {
    pub number: usize,
    pub name: String,
    pub compiled: &'static Compiled,
    pub linked: &'static Validator,
    pub schemas: Vec<Value>,
    pub admitted: Vec<Case>,
    pub refused: Vec<Case>,
    pub turn: Turn,
}

impl Suite {
    pub fn load(number: usize, compiled: &'static Compiled, turn: Turn) -> Self {
        let folder = Path::new(compiled.folder);
        let kinds: Vec<Value> = serde_json::from_slice(&fs::read(compiled.schemas).unwrap()).unwrap();
        let key = |object: &Value| format!("{}{}", object["apiVersion"], object["kind"]);
        let positions: HashMap<_, _> = kinds.iter().map(key).zip(0..).collect();
        let (name, creates) = recorded(folder).map_or_else(
            || ("examples".to_owned(), examples(folder)),
            |creates| (folder.file_name().unwrap_or_default().to_string_lossy().into_owned(), creates),
        );
        let cases = |wanted: bool| {
            let chosen = creates.iter().filter(|(_, allowed)| *allowed == wanted);
            chosen
                .map(|(value, _)| Case {
                    json: value.to_string().into(),
                    value: value.clone(),
                    schema: positions[&key(value)],
                })
                .collect()
        };
        let schemas = kinds.iter().map(|kind| kind["schema"].clone()).collect();
        let linked = crdc::Config::new(folder.join("crds")).dialect(compiled.dialect).link().unwrap().validator;
        Self { number, name, compiled, linked, schemas, admitted: cases(true), refused: cases(false), turn }
    }

    /// An admitted object of the kind that has the most.
    pub fn commonest(&self) -> &Case {
        let count = |schema| self.admitted.iter().filter(|case| case.schema == schema).count();
        self.admitted.iter().max_by_key(|case| count(case.schema)).expect("a suite has admitted objects")
    }

    pub fn crds(&self) -> PathBuf {
        Path::new(self.compiled.folder).join("crds")
    }

    /// This suite's validator program.
    pub fn program(&self) -> Command {
        child(&self.number.to_string())
    }
}

pub fn child(role: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(CHILD, role);
    command
}

/// Each create, and whether the server admitted it.
fn recorded(folder: &Path) -> Option<Vec<(Value, bool)>> {
    let mut text = fs::read_to_string(folder.join("cases.jsonl")).unwrap_or_default();
    if text.is_empty() {
        flate2::read::GzDecoder::new(fs::File::open(folder.join("cases.jsonl.gz")).ok()?)
            .read_to_string(&mut text)
            .unwrap();
    }
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let creates = cases.filter(|case| case.get("oldObject").is_none());
    Some(creates.map(|case| (case["object"].clone(), case["expect"]["allowed"] == true)).collect())
}

/// Each example, and a copy that is refused for a `spec` of the wrong type.
fn examples(folder: &Path) -> Vec<(Value, bool)> {
    let files =
        fs::read_dir(folder.join("examples")).unwrap_or_else(|_| panic!("{} has no cases.jsonl", folder.display()));
    let mut creates = Vec::new();
    for text in files.filter_map(|file| fs::read_to_string(file.ok()?.path()).ok()) {
        for object in serde_yaml::Deserializer::from_str(&text).map(|document| Value::deserialize(document).unwrap()) {
            let mut broken = object.clone();
            broken["spec"] = json!("text");
            creates.extend([(object, true), (broken, false)]);
        }
    }
    creates
}
