//! `crdc validate --crds` on one manifest, from a cold start, beside a YAML reader that only reads the CRDs.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use crdc_runtime::Request;
use wait4::Wait4;

use crate::measure::{Comparison, Row};
use crate::suite::{Suite, child};

/// The role of a child process that measures another.
pub const METER: &str = "meter";

const ROUNDS: usize = 5;
/// PyYAML refuses a bare `=`, which some enums list, unless it is told that this is a string.
const PYYAML: &str = "\
import sys, yaml
yaml.CSafeLoader.add_constructor('tag:yaml.org,2002:value', yaml.CSafeLoader.construct_yaml_str)
for path in sys.argv[1:]: list(yaml.load_all(open(path, 'rb'), yaml.CSafeLoader))";

pub fn compare(suite: &Suite) -> Comparison {
    let is_clean = |json: &[u8]| suite.compiled.validator.review(Request::create(json)).warnings.is_empty();
    let case = suite.admitted.iter().find(|case| is_clean(&case.json)).expect("the suite has an admitted object");
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("only.json");
    fs::write(&manifest, &case.json).unwrap();

    let mut crdc = child(METER);
    crdc.arg(env::current_exe().unwrap().with_file_name("crdc"))
        .args(["validate", "--crds"])
        .arg(suite.crds())
        .arg(manifest);
    let mut peer = child(METER);
    peer.args(["python3", "-c", PYYAML]).args(files(&suite.crds()));

    let mut rows = vec![Row::new("crdc", Some(1)), Row::new("PyYAML's C loader, reading only", None)];
    for _ in 0..ROUNDS {
        for (row, command) in rows.iter_mut().zip([&mut crdc, &mut peer]) {
            let (micros, bytes) = metered(command)
                .unwrap_or_else(|errors| panic!("{} failed; the peer needs python3 with PyYAML\n{errors}", row.name));
            row.micros = row.micros.min(micros);
            row.peak_bytes = row.peak_bytes.max(Some(bytes));
        }
    }
    Comparison { suite: suite.name.clone(), measure: "CPU time for one manifest, from the CRDs", objects: 1, rows }
}

pub fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Runs a child that is a [`METER`]. It gives CPU microseconds and peak bytes, or else its standard error.
pub fn metered(command: &mut Command) -> Result<(f64, u64), String> {
    let output = command.output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    Ok(serde_json::from_slice(&output.stdout).unwrap())
}

/// Runs the program that the arguments name, and prints its CPU time and peak memory.
///
/// A child's peak starts from its parent's, so the parent must be this small process and not the benchmark.
pub fn meter() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let mut command = Command::new(&arguments[0]);
    command.args(&arguments[1..]).stdout(Stdio::null());
    let Ok(used) = command.spawn().and_then(|child| child.wait4()) else { return ExitCode::FAILURE };
    println!("[{}, {}]", (used.rusage.utime + used.rusage.stime).as_micros(), used.rusage.maxrss);
    if used.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
