//! A `crdc.toml` that nobody named.
#![cfg(unix)]

use crdc_testkit::Run;

use super::checkout::{Repository, run, shed};

const MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: OUTSIDE}\n";

/// The repository is the folder `in`.
fn nested(files: &[(&str, &str)]) -> Repository {
    let repository = Repository::new(files);
    repository.write("out/map.yaml", MAP);
    repository.write("out/kustomization.yaml", "resources: [map.yaml]");
    repository.write("in/m/map.yaml", &MAP.replace("OUTSIDE", "inside"));
    repository.git("init -q in");
    repository
}

fn crdc(repository: &Repository, folder: &str, line: &str) -> Run {
    run(repository.command(line).current_dir(repository.path().join(folder)), "")
}

#[test]
fn it_reads_nothing_outside_and_uses_no_credentials() {
    let repository = nested(&[("in/linked/a.yaml", "")]);
    repository.link("in/linked/b.yaml", "../../out/map.yaml");
    repository.link("in/door", "../out");
    for (command, setting) in [
        ("validate", "paths = '../out'"),
        ("validate", "paths = '../gone'"),
        ("validate", "paths = 'door'"),
        ("validate", "paths = 'linked'"),
        ("validate", "paths = '.git/config'"),
        ("validate m", &format!("set-from = '{}/out/map.yaml'", repository.path().display())),
        ("validate m", "old = ['m', '../out']"),
        ("validate m", "crds = '../crds'"),
        ("validate m", "cluster = true"),
        ("validate m --kustomize", "enable-helm = true"),
        ("check", "paths = '.'"),
        ("diff m m", "objects = 'door'"),
    ] {
        let table = command.split(' ').next().unwrap();
        repository.write("in/crdc.toml", &format!("[{table}]\n{setting}"));
        crdc(&repository, "in", command).expect(2, &["crdc.toml:2: ", "--config crdc.toml"]).never("OUTSIDE");
    }
    repository.write("in/crdc.toml", "validate.paths = '../out'");
    crdc(&repository, "in", "validate --config crdc.toml").expect(1, &["OUTSIDE"]);
    crdc(&repository, "in", "validate m").expect(0, &[]);
    repository.link("in/crdc.toml", "../out/map.yaml");
    crdc(&repository, "in", "validate m").expect(2, &["is not among the files"]);
}

#[test]
fn it_may_read_anywhere_in_its_repository() {
    let repository = nested(&[("in/sub/crdc.toml", "validate = {paths = '../m', cluster = false}")]);
    crdc(&repository, "in/sub", "validate").expect(0, &["1 valid"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_build_that_it_asks_for_stays_inside() {
    let repository = nested(&[
        ("in/crdc.toml", "validate = {paths = 'k', kustomize = true}"),
        ("in/base/kustomization.yaml", "resources: [../../out]"),
        (
            "in/k/plugin.yaml",
            "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: ../../out/map.yaml}",
        ),
        ("out/shed.yaml", &shed("OUTSIDE", &["size: 1"])),
    ]);
    repository.link("in/k/linked.yaml", "../../out/map.yaml");
    let validate = |kustomization: &str, flags: &str| {
        repository.write("in/k/kustomization.yaml", kustomization);
        crdc(&repository, "in", &format!("validate k/kustomization.yaml {flags}"))
    };
    for kustomization in [
        "resources: [../../out/map.yaml]",
        "Resources: [../../out]",
        "resources: [../base]",
        "resources: [linked.yaml]",
        "configMapGenerator: [{name: a, files: [a=../../out/map.yaml]}]",
        "resources: [not-a-folder]",
    ] {
        validate(kustomization, "").expect(1, &["is not in the repository"]).never("OUTSIDE");
    }
    validate("transformers: [plugin.yaml]", "").expect(1, &["is not in or below"]).never("OUTSIDE");
    validate("resources: [../m/map.yaml]", "").expect(0, &["1 valid"]);
    validate("resources: [../base]", "--kustomize").expect(1, &["OUTSIDE"]);
}
