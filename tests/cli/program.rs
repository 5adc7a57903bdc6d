//! Help, completions, usage errors and pipes.

use crate::cli::sandbox::{Sandbox, bad_topic, topic, validate};

#[test]
fn the_examples_are_valid() {
    let mut command = Sandbox::new(&[]).command("validate examples");
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn explains_itself() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("--help", "").expect(0, &["Examples:", "validate", "review", "Exit status"]);
    sandbox.run("--version", "").expect(0, &[env!("CARGO_PKG_VERSION")]);
    sandbox.run("", "").expect(2, &["Usage:"]);
    sandbox.validate("-help").expect(0, &["--old-git"]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        sandbox.run(&format!("completions {shell}"), "").expect(0, &["crdc-example", "skip-placeholders"]);
    }
}

#[test]
fn usage_errors_exit_2() {
    validate("", "--output yaml").expect(2, &["sarif"]);
    validate("", "-n 0").expect(2, &["--jobs"]);
    validate("", "--ignore-filename-pattern (").expect(2, &["missing closing )"]);
    validate("", "-schema-location default").expect(2, &["compiled in"]);
}

#[test]
fn a_compiled_program_confirms_its_release_and_cannot_change_it() {
    let text = topic("a", "");
    validate(&text, "-kubernetes-version 1.34.3").expect(0, &["1 valid"]);
    validate(&text, "--kubernetes 1.35").expect(2, &["answers as Kubernetes 1.34", "--kubernetes 1.35"]);
    validate(&text, "--kubernetes 1.29").expect(2, &["1.30"]);
}

#[test]
fn flags_may_be_spelled_as_in_go() {
    let text = topic("a", "  region: us-east\n");
    for flags in ["-strict", "--strict", "-strict=true", "-n=2 -strict -summary -output pretty", "--n 2 --strict"] {
        validate(&text, flags).expect(1, &["error: Topic a: duplicate key"]);
    }
    for flags in ["-strict=1", "-strict=T", "-strict=TRUE -debug -insecure-skip-tls-verify"] {
        validate(&text, flags).expect(1, &["error: Topic a: duplicate key"]);
    }
    for flags in ["-strict=false", "-strict=0", "-strict=False -debug=f"] {
        validate(&text, flags).expect(0, &["warning: Topic a: duplicate key"]);
    }
    Sandbox::new(&[("-strict", &text)]).validate("-- -strict").expect(0, &["-strict:7:3: warning"]);
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let sandbox = Sandbox::new(&[("a.yaml", &bad_topic("a"))]);
    for (line, status) in [("validate a.yaml", 1), ("completions bash", 0), ("--help", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_exits_2() {
    let sandbox = Sandbox::new(&[("a.yaml", &topic("a", ""))]);
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(sandbox.command("validate a.yaml").stdout(full).output().unwrap().status.code(), Some(2));
}
