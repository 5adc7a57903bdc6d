//! `--old-git` and `diff --against`, across links, submodules and moves.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use super::checkout::{CRD, Repository, shed};

const IMMUTABLE: [&str; 1] = ["spec.plot: Forbidden"];
const NARROWED: [&str; 1] = ["1 certain"];

fn on(plot: &str) -> String {
    shed("a", &["size: 1", &format!("plot: {plot}")])
}

fn narrow() -> String {
    CRD.replace("maximum: 5", "maximum: 4")
}

fn rename(repository: &Repository, from: &str, to: &str) {
    fs::rename(repository.path().join(from), repository.path().join(to)).unwrap();
}

#[test]
fn links_lead_where_they_led_in_the_revision() {
    let repository = Repository::new(&[("v1/a.yaml", &on("north")), ("v2/a.yaml", &on("south")), ("m/keep", "")]);
    repository.link("m/a.yaml", "../v1/a.yaml");
    repository.link("m/crds", "../crds");
    repository.link("m/loop", "loop");
    repository.link("current", "v1");
    repository.commit();
    repository.validate("m current --old-git HEAD").expect(0, &[]);
    repository.link("current", "v2");
    repository.validate("current --old-git HEAD").expect(1, &IMMUTABLE);
    repository.write("v1/a.yaml", &on("west"));
    repository.validate("m --old-git HEAD").expect(1, &IMMUTABLE);
    repository.write("crds/shed.yaml", &narrow());
    repository.crdc("diff --against HEAD m").expect(1, &NARROWED);
    repository.link("new", "crds");
    repository.crdc("diff --against HEAD new").expect(1, &NARROWED);
}

#[test]
fn a_link_out_of_the_repository_is_refused() {
    let repository = Repository::new(&[("out.yaml", &on("north")), ("in/b.yaml", "")]);
    repository.link("in/a.yaml", "../out.yaml");
    repository.commit_in("in");
    repository.validate("in --old-git HEAD").expect(2, &["in/a.yaml leads out of the repository"]);
}

/// The submodule `vendor` has moved on from what the last commit has.
fn with_submodule() -> Repository {
    let repository = Repository::new(&[
        (".gitignore", "upstream"),
        ("upstream/shed.yaml", CRD),
        ("upstream/a.yaml", &on("north")),
        ("k/kustomization.yaml", "resources: [../vendor/a.yaml]"),
    ]);
    repository.commit_in("upstream");
    repository.git("init -q");
    repository.git("-c protocol.file.allow=always submodule -q add ./upstream vendor");
    repository.commit();
    repository.write("vendor/shed.yaml", &narrow());
    repository.write("vendor/a.yaml", &on("south"));
    repository.commit_in("vendor");
    repository
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_revision_has() {
    let repository = with_submodule();
    repository.crdc("diff --against HEAD vendor").expect(1, &NARROWED);
    repository.validate("vendor/a.yaml k --old-git HEAD").expect(1, &IMMUTABLE);
    repository.git("add .");
    repository.git("mv vendor third");
    repository.crdc("diff --against HEAD third").expect(1, &NARROWED);
    repository.validate("third --old-git HEAD").expect(1, &IMMUTABLE);
}

#[test]
fn a_submodule_that_changed_and_cannot_be_read_is_refused() {
    let repository = with_submodule();
    repository.commit();
    repository.git("submodule -q deinit vendor");
    fs::remove_dir_all(repository.path().join(".git/modules")).unwrap();
    repository.crdc("diff --against HEAD~1 crds vendor").expect(2, &["the submodule vendor"]);
    repository.crdc("diff --against HEAD~1 crds").expect(0, &[]);
    repository.crdc("diff --against HEAD crds vendor").expect(0, &[]);
}

#[test]
fn a_copy_is_new_while_its_namesake_stands() {
    let repository = Repository::new(&[("m/east/a.yaml", &on("east"))]);
    repository.commit();
    repository.write("m/west/a.yaml", &on("west"));
    for paths in ["m", "m/west"] {
        repository.validate(&format!("{paths} --old-git HEAD")).expect(0, &[]);
    }
    rename(&repository, "m", "fleet");
    for paths in ["fleet", "fleet/west"] {
        repository.validate(&format!("{paths} --old-git HEAD")).expect(0, &[]);
    }
    repository.write("fleet/east/a.yaml", &on("north"));
    repository.validate("fleet --old-git HEAD").expect(1, &["fleet/east/a.yaml:7:9", "1 valid, 1 invalid"]);
}

#[test]
fn an_object_that_left_a_file_outside_the_paths_is_an_update() {
    let other = shed("b", &["size: 1"]);
    let repository = Repository::new(&[("all.yaml", &format!("{}---\n{other}", on("north")))]);
    repository.commit();
    repository.write("m/a.yaml", &on("south"));
    repository.validate("m --old-git HEAD").expect(0, &[]);
    repository.write("all.yaml", &other);
    repository.validate("m --old-git HEAD").expect(1, &IMMUTABLE);
}

#[test]
fn crds_are_followed_into_a_renamed_folder() {
    let hut = CRD.replace("Shed", "Hut").replace("shed", "hut");
    let repository = Repository::new(&[("crds/hut.yaml", &hut)]);
    repository.commit();
    rename(&repository, "crds", "api");
    repository.crdc("diff --against HEAD api").expect(0, &["2 CRDs"]);
    repository.write("api/shed.yaml", &narrow());
    repository.crdc("diff --against HEAD api").expect(1, &NARROWED);
    repository.crdc("diff --against HEAD api/hut.yaml").expect(0, &[]);
    repository.write("api/shed.yaml", "");
    repository.crdc("diff --against HEAD api").expect(1, &["sheds.garden.example.com", "removed"]);
}

#[test]
#[ignore = "needs kustomize"]
fn builds_are_followed_into_a_submodule_and_a_renamed_folder() {
    let repository = with_submodule();
    repository.validate("k --kustomize --old-git HEAD").expect(1, &IMMUTABLE);
    rename(&repository, "k", "prod");
    repository.validate("prod --kustomize --old-git HEAD").expect(1, &IMMUTABLE);
}

#[test]
fn a_signal_leaves_no_copy_of_the_tree() {
    // It stands in for kustomize, and signals crdc while the copy is being built.
    let script =
        "#!/bin/sh\ncase $2 in \"$TMPDIR\"/*) kill -TERM $PPID; while kill -0 $PPID; do sleep 1; done;; esac\n";
    let repository = Repository::new(&[("m/kustomization.yaml", ""), ("bin/kustomize", script), ("tmp/keep", "")]);
    repository.commit();
    let top = repository.path().canonicalize().unwrap();
    fs::set_permissions(top.join("bin/kustomize"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", top.join("bin").display(), std::env::var("PATH").unwrap());
    let mut command = repository.command("validate m --kustomize --old-git HEAD");
    let status = command.env("PATH", path).env("TMPDIR", top.join("tmp")).stdin(Stdio::null()).status().unwrap();
    assert_eq!(status.signal(), Some(15));
    assert_eq!(fs::read_dir(top.join("tmp")).unwrap().count(), 1);
}
