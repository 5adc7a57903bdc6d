//! The ways in that run Cargo: `crdc build`, and a build script.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::compiler::{crd, crdc, outcome};

#[test]
fn without_cargo_the_command_says_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cup.yaml"), crd("Cup", "{type: string}")).unwrap();
    let mut build = crdc(folder.path(), "build cup.yaml --output validator");
    let (status, said) =
        outcome(build.env("CRDC_CACHE", folder.path().join("cache")).env("PATH", "").env_remove("CARGO"));
    assert!(
        status == 2 && said.contains("needs a Rust toolchain") && !folder.path().join("validator").exists(),
        "{said}"
    );
}

#[test]
fn a_target_that_cargo_does_not_know_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cup.yaml"), crd("Cup", "{type: string}")).unwrap();
    let mut build = crdc(folder.path(), "build cup.yaml --output validator --target teapot-unknown-none");
    let (status, said) = outcome(build.env("CRDC_CACHE", folder.path().join("cache")));
    assert!(status == 2 && said.contains("rustup target add teapot-unknown-none"), "{said}");
}

#[test]
#[ignore = "compiles programs, which takes minutes"]
fn concurrent_builds_each_get_their_own_program_and_a_repeat_is_silent() {
    let folder = tempfile::tempdir().unwrap();
    let (_, host) = outcome(Command::new("rustc").args(["--print", "host-tuple"]));
    let build = |kind: &str| {
        let mut build = crdc(folder.path(), &format!("build {kind}.yaml --profile dev --output {kind}"));
        if kind == "Jar" {
            build.args(["--target", host.trim()]);
        }
        // The cache starts empty, and optimizing the runtime would double the test's time.
        build.env("RUSTFLAGS", "-Copt-level=0");
        // Only the flag chooses the target.
        outcome(build.env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"))
    };
    let object =
        |kind: &str| json!({"object": {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "a"}}});
    fs::write(folder.path().join("requests"), format!("{}\nnonsense\n{}\n", object("Cup"), object("Jar"))).unwrap();
    std::thread::scope(|scope| {
        for kind in ["Cup", "Jar"] {
            fs::write(folder.path().join(format!("{kind}.yaml")), crd(kind, "{type: string, default: empty}")).unwrap();
            scope.spawn(move || assert_eq!(build(kind).0, 0));
        }
    });
    for (kind, expected) in [("Cup", [true, false, false]), ("Jar", [false, false, true])] {
        let requests = File::open(folder.path().join("requests")).unwrap();
        let (status, said) = outcome(Command::new(folder.path().join(kind)).arg("review").stdin(requests));
        let answers: Vec<Value> = said.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(
            (status, answers.iter().map(|answer| answer["object"]["spec"] == "empty").collect()),
            (0, expected.to_vec())
        );
    }
    assert_eq!(build("Cup"), (0, String::new()));
}

#[test]
#[ignore = "compiles programs, which takes minutes"]
fn a_build_script_follows_edits_and_otherwise_does_nothing() {
    let (folder, workspace) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    ["src", "crds"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    let dependency = |name| format!("{{ path = {:?}, default-features = false }}", workspace.join(name));
    let dependencies = format!(
        "[dependencies]\ncrdc-runtime = {}\n[build-dependencies]\ncrdc = {}",
        dependency("runtime"),
        dependency("tools/cli")
    );
    write("Cargo.toml", &format!("[package]\nname = 'user'\nedition = '2024'\n{dependencies}"));
    write("Cargo.lock", &fs::read_to_string(workspace.join("Cargo.lock")).unwrap());
    write("build.rs", &fs::read_to_string(workspace.join("build.rs")).unwrap());
    write(
        "src/main.rs",
        r#"include!(concat!(env!("OUT_DIR"), "/crds/mod.rs")); fn main() { print!("{VALIDATOR:?}") }"#,
    );
    // The workspace's own target folder has most of the dependencies compiled already.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("..");
    let run = || {
        outcome(Command::new(env!("CARGO")).arg("run").env("CARGO_TARGET_DIR", &target).current_dir(folder.path())).1
    };
    let assert_says = |wanted: &str| {
        let said = run();
        assert!(said.contains(wanted) && !said.contains("warning"), "{said}");
    };

    write("crds/a.yaml", &crd("Cup", "{type: string}"));
    assert_says(r#"[("example.com/v1", "Cup")]"#);
    assert!(!run().contains("Compiling"));
    write("crds/b.yaml", &crd("Jar", "{type: string}"));
    assert_says(r#""Cup"), ("example.com/v1", "Jar")]"#);
    write("crds/b.yaml", &crd("Jar", "{type: pot}"));
    assert_says("crds/b.yaml:16:24");
    fs::remove_file(folder.path().join("crds/b.yaml")).unwrap();
    assert_says(r#"[("example.com/v1", "Cup")]"#);
}
