//! The invariants of ARCHITECTURE.md that are about the source itself.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use walkdir::WalkDir;

/// Each may use only those before it.
const CRATES: [&str; 15] = [
    "crdc-control-plane",
    "crdc-testkit",
    "crdc-document",
    "crdc-core",
    "crdc-sample",
    "crdc-report",
    "crdc-manifests",
    "crdc-webhook",
    "crdc-program",
    "crdc-runtime",
    "crdc-builtin",
    "crdc-codegen",
    "crdc-analysis",
    "crdc-sandbox",
    "crdc",
];

/// The package and all that it needs, with these arguments to `cargo tree`.
fn closure(package: &str, arguments: &[&str]) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["tree", "--prefix=none", "--package", package]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

fn own(mut packages: BTreeSet<String>) -> Vec<String> {
    packages.retain(|name| name.starts_with("crdc"));
    packages.into_iter().collect()
}

#[test]
fn no_crate_depends_on_a_later_one_even_for_its_tests() {
    for (position, package) in CRATES.iter().enumerate() {
        for used in own(closure(package, &["--all-features"])) {
            assert!(CRATES[..=position].contains(&used.as_str()), "{package} uses {used}");
        }
    }
}

#[test]
fn a_build_script_compiles_only_the_compiler() {
    let packages = closure("crdc", &["--no-default-features", "--edges=no-dev"]);
    assert!(packages.is_disjoint(&["clap", "serde", "tokio"].map(str::to_owned).into()));
    assert_eq!(own(packages), ["crdc", "crdc-codegen", "crdc-core", "crdc-document", "crdc-report"]);
}

#[test]
fn built_in_kinds_and_the_sandbox_need_no_compiler() {
    assert!(!closure("crdc-sandbox", &["--all-features", "--edges=no-dev"]).contains("crdc-codegen"));
    assert_eq!(own(closure("crdc-builtin", &["--edges=no-dev"])), ["crdc-builtin", "crdc-core", "crdc-document"]);
}

#[test]
fn no_phase_after_lower_names_a_vendor() {
    for phase in ["check", "plan", "emit", "link"] {
        for entry in WalkDir::new(format!("../../codegen/src/{phase}")) {
            let path = entry.unwrap().into_path();
            if path.is_dir() {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap().to_lowercase();
            for vendor in ["crossplane", "cnrm", "config connector", "fluxcd", "k8s.aws"] {
                assert!(!text.contains(vendor), "{} names {vendor}", path.display());
            }
        }
    }
}
