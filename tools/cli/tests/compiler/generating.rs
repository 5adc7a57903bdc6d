//! `crdc generate`: what is written, and what is left alone.

use std::fs;
use std::path::{Path, PathBuf};

use crdc::{Config, Runtime};

use crate::compiler::{crd, crdc, outcome};

const GENERATE: &str = "generate crds --out kinds --name kinds";

fn folder_with(kinds: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("crds")).unwrap();
    kinds.iter().for_each(|kind| {
        fs::write(folder.path().join(format!("crds/{kind}.yaml")), crd(kind, "{type: string}")).unwrap();
    });
    folder
}

#[test]
fn output_does_not_depend_on_the_order_of_the_inputs() {
    let generate = |[a, b, c]: [&str; 3]| {
        let path = |name| Path::new("../../crds").join(name);
        Config::new(path(a)).input(path(b)).input(path(c)).generate("kinds", &Runtime::Copy).unwrap()
    };
    assert!(generate(["tenant.yaml", "overlay.yaml", "."]) == generate(["subscription.yaml", "topic.yaml", "."]));
}

#[test]
fn a_second_run_changes_nothing_and_a_removed_crd_takes_its_files() {
    let folder = folder_with(&["Cup", "Jar"]);
    let (run, path) = (|args: &str| outcome(&mut crdc(folder.path(), args)), |name: &str| folder.path().join(name));
    assert_eq!(run(&format!("{GENERATE} --check")).0, 1);
    assert!(!path("kinds").exists());
    assert_eq!(run(GENERATE), (0, String::new()));
    let written = || fs::metadata(path("kinds/src/lib.rs")).unwrap().modified().unwrap();
    let first = written();
    assert_eq!((run(GENERATE).0, run(&format!("{GENERATE} --check")).0, written()), (0, 0, first));

    fs::write(path("kinds/NOTES.md"), "mine").unwrap();
    fs::remove_file(path("crds/Jar.yaml")).unwrap();
    let (status, said) = run(&format!("{GENERATE} --check"));
    assert!(status == 1 && said.contains("jar.rs"), "{said}");
    assert_eq!(run(GENERATE).0, 0);
    assert_eq!(
        ["src/example_com/v1/jar.rs", "src/example_com/v1/cup.rs", "NOTES.md"]
            .map(|name| path("kinds").join(name).exists()),
        [false, true, true]
    );
}

/// Every file and folder below `top`, sorted.
fn tree(top: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut open = vec![top.to_owned()];
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        }
        found.push(path.strip_prefix(top).unwrap().to_owned());
    }
    found.sort();
    found
}

#[test]
fn what_a_killed_run_left_fails_the_check_and_goes_with_the_next_run() {
    let folder = folder_with(&["Cup"]);
    let out = folder.path().join("kinds");
    let run = |args: &str| outcome(&mut crdc(folder.path(), args));
    assert_eq!(run(GENERATE).0, 0);
    fs::write(out.join("notes.77.tmp"), "mine").unwrap();
    let clean = tree(&out);

    for staged in ["src/lib.rs.77.tmp", ".crdc-files.77.tmp"] {
        fs::write(out.join(staged), "half").unwrap();
        let (status, said) = run(&format!("{GENERATE} --check"));
        assert!(status == 1 && said.contains(staged), "{said}");
        assert_eq!((run(GENERATE).0, tree(&out)), (0, clean.clone()));
    }

    // A run for other CRDs, which had moved one file into place and staged another.
    let index = fs::read_to_string(out.join(".crdc-files")).unwrap();
    fs::write(out.join(".crdc-files"), index + "src/other/v1/jar.rs\nsrc/other/v2/jar.rs\n").unwrap();
    for left in ["src/other/v1/jar.rs", "src/other/v2/jar.rs.77.tmp"] {
        fs::create_dir_all(out.join(left).parent().unwrap()).unwrap();
        fs::write(out.join(left), "").unwrap();
    }
    assert_eq!(run(&format!("{GENERATE} --check")).0, 1);
    assert_eq!((run(GENERATE).0, tree(&out)), (0, clean));
}

#[test]
#[cfg(unix)]
fn nothing_is_removed_or_written_through_a_link() {
    let folder = folder_with(&["Cup"]);
    let out = folder.path().join("kinds");
    let mine = folder.path().join("mine");
    assert_eq!(outcome(&mut crdc(folder.path(), GENERATE)).0, 0);
    fs::create_dir_all(mine.join("empty")).unwrap();
    for name in ["lib.rs", "lib.rs.77.tmp"] {
        fs::write(mine.join(name), "mine").unwrap();
    }
    let before = tree(&mine);

    std::os::unix::fs::symlink(&mine, out.join("src/away")).unwrap();
    let index = fs::read_to_string(out.join(".crdc-files")).unwrap();
    fs::write(out.join(".crdc-files"), index + "src/away/lib.rs\nsrc/away/empty/gone.rs\n").unwrap();
    assert_eq!(outcome(&mut crdc(folder.path(), GENERATE)).0, 0);
    assert_eq!(tree(&mine), before);

    fs::remove_dir_all(out.join("src")).unwrap();
    std::os::unix::fs::symlink(&mine, out.join("src")).unwrap();
    let (status, said) = outcome(&mut crdc(folder.path(), GENERATE));
    assert!(status == 2 && said.contains("src is a link"), "{said}");
    assert_eq!(tree(&mine), before);
    assert_eq!(fs::read_to_string(mine.join("lib.rs")).unwrap(), "mine");
}

#[test]
fn runs_at_the_same_time_leave_the_files_of_one() {
    let folder = folder_with(&["Cup", "Jar"]);
    let out = folder.path().join("kinds");
    let generate = |input| Config::new(folder.path().join(input)).generate("kinds", &Runtime::Copy).unwrap();
    let crates = ["crds/Cup.yaml", "crds/Jar.yaml"].map(generate);
    for _ in 0..5 {
        std::thread::scope(|scope| {
            for generated in &crates {
                scope.spawn(|| generated.write(&out).unwrap());
            }
        });
        assert_eq!(crates.iter().filter(|generated| generated.check(&out).is_ok()).count(), 1);
        assert_ne!(out.join("src/example_com/v1/cup.rs").exists(), out.join("src/example_com/v1/jar.rs").exists());
        fs::remove_dir_all(&out).unwrap();
    }
}

#[test]
fn nothing_is_written_over_a_users_file_or_after_a_mistake() {
    let folder = folder_with(&["Cup"]);
    let (run, out) = (|args: &str| outcome(&mut crdc(folder.path(), args)), folder.path().join("kinds"));
    fs::create_dir(&out).unwrap();
    fs::write(out.join("Cargo.toml"), "mine").unwrap();
    let (status, said) = run(GENERATE);
    assert!(status == 2 && said.contains("was not written by crdc"), "{said}");
    fs::remove_file(out.join("Cargo.toml")).unwrap();
    fs::write(folder.path().join("crds/bad.yaml"), crd("Jar", "{type: pot}")).unwrap();
    assert_eq!((run(GENERATE).0, fs::read_dir(&out).unwrap().count()), (1, 0));
    assert_eq!(run("generate missing --out kinds --name kinds").0, 2);
    assert_eq!(run("generate kinds --out kinds --name kinds").0, 1);
    assert_eq!(run("generate crds/Cup.yaml --out kinds --name no/good").0, 2);
}

#[test]
fn a_relative_runtime_path_is_written_from_the_new_crate() {
    let folder = folder_with(&["Cup"]);
    assert_eq!(outcome(&mut crdc(folder.path(), GENERATE)).0, 0);
    assert_eq!(
        outcome(&mut crdc(folder.path(), "generate crds --out deep/more --name more --runtime path:kinds/runtime")).0,
        0
    );
    assert!(
        fs::read_to_string(folder.path().join("deep/more/Cargo.toml"))
            .unwrap()
            .contains("path = \"../../kinds/runtime\"")
    );
    assert!(!folder.path().join("deep/more/runtime").exists());
}

#[test]
fn a_derive_or_substitute_must_name_a_place() {
    let error = |config: Config| config.generate("kinds", &Runtime::Copy).unwrap_err().to_string();
    assert!(
        error(Config::new("../../crds").derive("Topic.spec.schemas[]", "Eq"))
            .contains("did you mean `Topic.spec.schemas[*]`?")
    );
    assert!(error(Config::new("../../crds").substitute("Topic.spec", "not a type")).contains("is not a Rust type"));
}

#[test]
fn a_module_tree_leaves_the_rest_of_a_crate_alone_and_outlives_rustfmt() {
    let folder = folder_with(&["Cup", "Jar"]);
    let run = |args: &str| outcome(&mut crdc(folder.path(), args));
    let source = folder.path().join("src");
    fs::create_dir(&source).unwrap();
    fs::write(source.join("lib.rs"), "pub mod crds;\n").unwrap();
    let generate = "generate crds --out src/crds --module --kind Cup --derive *=Eq --substitute *.spec=u8";
    assert_eq!(run(generate), (0, String::new()));
    let index = fs::read_to_string(source.join("crds/.crdc-files")).unwrap();
    assert!(index.contains("mod.rs") && !index.contains("Cargo.toml") && !index.contains("jar"), "{index}");
    let cup = fs::read_to_string(source.join("crds/example_com/v1/cup.rs")).unwrap();
    assert!(cup.contains("pub struct PartialCup") && cup.contains("Eq for Cup") && cup.contains("Option<u8>"), "{cup}");

    let formatted = std::process::Command::new("rustfmt").arg("--edition=2024").arg(source.join("lib.rs")).status();
    assert!(formatted.unwrap().success());
    assert_eq!(run(&format!("{generate} --check")), (0, String::new()));

    for flags in ["--module --name kinds", "--module --derive Eq", "--module --kind Pot", "--kind Cup"] {
        assert_eq!(run(&format!("generate crds --out other {flags}")).0, 2, "{flags}");
    }
}

#[test]
fn a_fields_doc_gives_its_default_bounds_immutability_and_target() {
    let cases = [
        (
            "{type: integer, default: 3, minimum: 0, exclusiveMinimum: true, maximum: 9}",
            "Defaults to `3`.|Above 0 and at most 9.",
        ),
        ("{type: string, minLength: 1, maxLength: 5, pattern: '^[`a]$'}", "1 to 5 characters.|Matches `^[\\x60a]$`."),
        ("{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}", "Immutable while it is set."),
        (
            "{type: integer, x-kubernetes-validations: [{rule: self % 2 == 0, message: must be <even>}]}",
            "Must satisfy `self % 2 == 0`: must be \\<even>.",
        ),
        (
            "{type: string, x-crdc-immutable: true, x-crdc-reference: {to: [{kind: Secret, group: ''}]}}",
            "Immutable.|Refers to `Secret`.",
        ),
        (
            "{type: array, maxItems: 1, items: {type: number, multipleOf: 0.5}}",
            "At most 1 item.|Each item: a multiple of 0.5.",
        ),
    ];
    let nothing = tempfile::tempdir().unwrap();
    for (schema, expected) in cases {
        let files = Config::new(nothing.path()).input_text("cup", crd("Cup", schema)).generate_module().unwrap().files;
        let lines = files["example_com/v1/cup.rs"].lines().take_while(|line| !line.starts_with("pub struct Partial"));
        let facts: Vec<_> = lines.filter_map(|line| line.strip_prefix("    /// - ")).collect();
        assert_eq!(facts.join("|"), expected);
    }
}

#[test]
fn docs_give_exclusive_groups_and_a_deprecation() {
    let spec = "{type: object, x-crdc-exclusive: [{fields: [a, b], required: true}], \
                 properties: {a: {type: string}, b: {type: string}}}";
    let crd =
        crd("Cup", spec).replace("served: true", "served: true\n    deprecated: true\n    deprecationWarning: use v2");
    let nothing = tempfile::tempdir().unwrap();
    let files = Config::new(nothing.path()).input_text("cup", crd).generate_module().unwrap().files;
    let cup = &files["example_com/v1/cup.rs"];
    assert!(cup.contains("/// - This version is deprecated: use v2.\n#[derive"), "{cup}");
    assert!(cup.contains("/// - Exactly one of `a`, `b` must be set.\n    pub b:"), "{cup}");
}
