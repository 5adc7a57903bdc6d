//! The script behind the pre-commit hook and the GitHub Action.
#![cfg(unix)]

use std::process::Command;

use super::checkout::{Repository, run, shed};

#[test]
fn the_script_checks_the_whole_repository_unless_it_is_told_what_to() {
    let repository = Repository::new(&[("m/a.yaml", &shed("a", &["size: 9"]))]);
    let script = |line: &str| {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../integrations/crdc"));
        command.args(line.split(' ')).env("CRDC", env!("CARGO_BIN_EXE_crdc")).current_dir(repository.path());
        run(&mut command, "")
    };
    script("validate --output=github").expect(1, &["::error file=", "a.yaml,line=6"]);
    script("validate --output=text crds").expect(0, &["1 valid"]);
    repository.write("crdc.toml", "validate.paths = 'crds'");
    script("validate --output=text").expect(0, &["1 valid"]);
}
