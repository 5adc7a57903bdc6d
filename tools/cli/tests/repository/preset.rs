//! `crdc.toml`.

use crdc_testkit::Run;

use super::checkout::{Repository, run, shed};

const PRESET: &str = r#"
[validate]
paths = ["m"]
crds = "crds"
skip-field = ["Shed:spec.size"]
require-schemas = true
verbose = false

[check]
paths = "crds"
kubernetes = 1.30
"#;

fn repository(preset: &str) -> Repository {
    let others = shed("b", &["size: 1", "colour: red"]);
    Repository::new(&[("crdc.toml", preset), ("m/a.yaml", &shed("a", &["size: 9"])), ("others/b.yaml", &others)])
}

fn crdc(repository: &Repository, line: &str) -> Run {
    run(&mut repository.command(line), "")
}

#[test]
fn the_file_gives_what_the_command_line_leaves_out() {
    let repository = repository(PRESET);
    crdc(&repository, "validate").expect(0, &["1 valid"]);
    crdc(&repository, "check").expect(0, &["1 valid"]);
    crdc(&repository, "validate others").expect(1, &["spec.colour"]);
    crdc(&repository, "validate --skip-field spec.note").expect(1, &["spec.size"]);
    crdc(&repository, "validate --no-config --crds crds m").expect(1, &["spec.size"]);
}

#[test]
fn paths_are_relative_to_the_file() {
    let repository = repository(PRESET);
    let mut command = repository.command("validate --config ../crdc.toml");
    run(command.current_dir(repository.path().join("others")), "").expect(0, &["1 valid"]);
    crdc(&repository, "validate --config none.toml").expect(2, &["none.toml"]);
}

#[test]
fn a_flag_replaces_a_key_that_it_conflicts_with() {
    let repository = repository(&PRESET.replace("verbose = false", "old-git = 'main'"));
    crdc(&repository, "validate --old m").expect(0, &["1 valid"]);
}

#[test]
fn a_mistake_names_its_line() {
    for (from, to, message) in [
        ("crds =", "crd =", "crdc.toml:4: `crdc validate` has no `crd`; did you mean `crds`?"),
        ("= true", "= 'yes'", "crdc.toml:6: expected true or false"),
        ("verbose = false", "output = 'yaml'", "crdc.toml:7: invalid value 'yaml'"),
        ("[check]", "[generate]", "crdc.toml:9: unknown field `generate`"),
        ("1.30", "1.2", "crdc.toml:11: invalid value '1.2'"),
        ("[\"m\"]", "[[]]", "crdc.toml:3: expected a string"),
        ("\"crds\"\nskip", "\"crds\nskip", "crdc.toml:4: "),
    ] {
        crdc(&repository(&PRESET.replace(from, to)), "validate").expect(2, &[message]);
    }
}
