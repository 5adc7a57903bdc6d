//! What calling crdc from a build script adds to a clean build.

use std::fs;
use std::path::Path;

use crate::cold::METER;
use crate::measure::{Comparison, Row};
use crate::suite::child;

pub fn compare() -> Comparison {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let dependency = format!("crdc = {{ path = {:?}, default-features = false }}", root.join("tools/cli"));
    let call = format!("crdc::Config::new({:?}).build().unwrap()", root.join("crds"));
    let rows = vec![clean_build("crdc", &root, &dependency, &call), clean_build("an empty script", &root, "", "")];
    Comparison {
        suite: "examples".to_owned(),
        measure: "CPU time for a clean build with a build script",
        objects: 1,
        rows,
    }
}

fn clean_build(name: &'static str, root: &Path, dependency: &str, call: &str) -> Row {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    let package = "[package]\nname = 'user'\nedition = '2024'\n[lib]\npath = 'lib.rs'";
    write("Cargo.toml", &format!("{package}\n[build-dependencies]\n{dependency}"));
    write("Cargo.lock", &fs::read_to_string(root.join("Cargo.lock")).unwrap());
    write("build.rs", &format!("fn main() {{ {call} }}"));
    write("lib.rs", "");
    let mut build = child(METER);
    // As for a dependency from git or a registry.
    build.env("CARGO_INCREMENTAL", "0").current_dir(&folder).args(["cargo", "build", "--target-dir", "target"]);
    let output = build.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (micros, bytes) = serde_json::from_slice(&output.stdout).unwrap();
    Row { micros, peak_bytes: Some(bytes), ..Row::new(name, None) }
}
