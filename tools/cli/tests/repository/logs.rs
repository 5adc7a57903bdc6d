//! What a CI runner makes of the output.

use serde_json::Value;

use super::checkout::{CRD, FORMATS, Repository, run, shed};

#[test]
fn no_text_of_the_input_becomes_a_command() {
    let repository = Repository::new(&[
        ("::error::a.yaml", &shed("'##[error]'", &["size: 1", "shown: '##vso[task.complete]'"])),
        ("##[error].yaml", "apiVersion: a.example.org/v1\nkind: '##[error]'\n"),
        ("new/shed.yaml", &CRD.replace("enum: [never]", "enum: ['##[error]']")),
        ("bad/shed.yaml", &CRD.replace("Namespaced", "'##[error]'")),
    ]);
    let validate = FORMATS.map(|format| format!("validate --crds crds ::error::a.yaml ##[error].yaml -o {format}"));
    let others = ["check bad", "explain bad", "check ##[gone]", "diff new crds", "diff new crds -o json"];
    for line in validate.iter().map(String::as_str).chain(others) {
        let run = repository.crdc(line);
        run.never("##[").never("##vso[");
        assert!(!run.stdout.lines().any(|line| line.trim_start().starts_with("::error::")), "{}", run.stdout);
    }
    let report: Value = serde_json::from_str(&repository.crdc(&validate[1]).stdout).unwrap();
    assert_eq!(report["resources"][0]["name"], "##[error]");
}

#[test]
fn annotations_have_paths_from_the_top_of_the_repository() {
    let repository = Repository::new(&[("m/deep/a.yaml", &shed("a", &["size: 9"]))]);
    let in_folder = |line: &str| {
        let mut command = repository.command(&format!("validate --crds ../crds {line}"));
        command.current_dir(repository.path().join("m"));
        command
    };
    let placed = ["::error file=m/deep/a.yaml,"];
    run(in_folder(". -o github").env("GITHUB_WORKSPACE", repository.path()), "").expect(1, &placed);
    repository.git("init -q");
    run(&mut in_folder("../m/deep -o github"), "").expect(1, &placed);
    run(&mut in_folder("deep -o sarif"), "").expect(1, &[r#""uri": "m/deep/a.yaml""#]);
    run(&mut in_folder("- -o github"), &shed("a", &["size: 9"])).expect(1, &["::error file=stdin,"]);
}
