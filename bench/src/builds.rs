//! What crdc adds to a user's build: the generated crate, beside kopium's structs, and the build script.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::cold::{METER, metered};
use crate::measure::{Comparison, Row};
use crate::suite::{Suite, child};

/// With more CRDs than this a build takes many minutes, so the generated crate is only checked.
const MOST_CRDS_BUILT: usize = 100;

const PEER_DEPENDENCIES: &str = "[dependencies]
k8s-openapi = '0.29'
kube = { version = '5', default-features = false, features = ['derive'] }
serde = { version = '1', features = ['derive'] }
serde_json = '1'";

pub fn compare(suite: &Suite) -> Comparison {
    let runtime = crdc::Runtime::Path(root().join("runtime"));
    let files = crdc::Config::new(suite.crds()).generate("user", &runtime).unwrap().files;
    let ours = Package::new("");
    files.iter().for_each(|(path, text)| ours.write(path, text));
    let is_crd = |path: &&String| path.ends_with(".json") && !path.ends_with(".policies.json");
    let crds: Vec<_> = files.keys().filter(is_crd).map(|path| ours.0.path().join(path)).collect();

    let comparison = |measure, rows| Comparison { suite: suite.name.clone(), measure, objects: crds.len(), rows };
    if crds.len() > MOST_CRDS_BUILT {
        return comparison("CPU time to check the generated crate", vec![ours.own_cost("crdc", "check")]);
    }
    let mut rows = vec![ours.own_cost("crdc", "build")];
    if let Some(source) = by_kopium(&crds) {
        let theirs = Package::new(PEER_DEPENDENCIES);
        theirs.write("src/lib.rs", &source);
        rows.push(theirs.own_cost("kopium's structs", "build"));
    }
    comparison("CPU time for a dev build of the generated crate", rows)
}

pub fn compare_build_scripts() -> Comparison {
    let clean_build = |name, dependency: &str, call: &str| {
        let package = Package::new(&format!("[build-dependencies]\n{dependency}"));
        package.write("build.rs", &format!("fn main() {{ {call} }}"));
        package.cost(name, "build", &package.0.path().join("target"))
    };
    let dependency = format!("crdc = {{ path = {:?}, default-features = false }}", root().join("tools/cli"));
    let call = format!("crdc::Config::new({:?}).build().unwrap()", root().join("crds"));
    let rows = vec![clean_build("crdc", &dependency, &call), clean_build("an empty script", "", "")];
    let measure = "CPU time for a clean build with a build script";
    Comparison { suite: "examples".to_owned(), measure, objects: 1, rows }
}

/// A module for the storage version of each CRD. `None` if kopium is not on the `PATH`.
fn by_kopium(crds: &[PathBuf]) -> Option<String> {
    let mut source = "#![allow(warnings)]\n".to_owned();
    for (number, crd) in crds.iter().enumerate() {
        let output = Command::new("kopium").arg("--filename").arg(crd).output().ok()?;
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        source += &format!("pub mod kind_{number} {{\n{}}}\n", String::from_utf8_lossy(&output.stdout));
    }
    Some(source)
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A library, which is empty at first.
struct Package(TempDir);

impl Package {
    fn new(dependencies: &str) -> Self {
        let package = Self(tempfile::tempdir().unwrap());
        package.write("Cargo.toml", &format!("[package]\nname = 'user'\nedition = '2024'\n{dependencies}"));
        package.write("Cargo.lock", &fs::read_to_string(root().join("Cargo.lock")).unwrap());
        package.write("src/lib.rs", "");
        package
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Without its dependencies, which are compiled beforehand.
    fn own_cost(&self, name: &'static str, subcommand: &str) -> Row {
        let target = env::current_exe().unwrap().with_file_name("builds");
        let source = fs::read_to_string(self.0.path().join("src/lib.rs")).unwrap();
        self.write("src/lib.rs", "");
        self.cost(name, subcommand, &target);
        self.write("src/lib.rs", &source);
        self.cost(name, subcommand, &target)
    }

    fn cost(&self, name: &'static str, subcommand: &str, target: &Path) -> Row {
        let mut cargo = child(METER);
        cargo.current_dir(&self.0).args(["cargo", subcommand, "--target-dir"]).arg(target);
        // As for a dependency from git or a registry.
        cargo.env("CARGO_INCREMENTAL", "0").env("K8S_OPENAPI_ENABLED_VERSION", "1.34");
        let (micros, bytes) = metered(&mut cargo).unwrap_or_else(|errors| panic!("{errors}"));
        Row { micros, peak_bytes: Some(bytes), ..Row::new(name, None) }
    }
}
