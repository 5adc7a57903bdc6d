//! Inputs, flags and reports.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::diff::crd;

const WIDE: &str = "{type: object, properties: {size: {type: integer, maximum: 9}, tail: {type: string}}}";
const NARROW: &str = "{type: object, properties: {size: {type: integer, maximum: 4}, tail: {type: string}}}";

struct Folder(TempDir);

impl Folder {
    fn new(old: &str, new: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("old.yaml", old);
        folder.write("new.yaml", new);
        folder
    }

    fn narrowed() -> Self {
        Self::new(&crd(WIDE), &crd(NARROW))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    #[track_caller]
    fn run(&self, program: &str, line: &str, status: i32, parts: &[&str]) -> String {
        let output = Command::new(program).args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        let printed = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        for part in parts {
            assert!(printed.contains(part), "no {part:?} in:\n{printed}");
        }
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn diff(&self, flags: &str, status: i32, parts: &[&str]) -> String {
        self.run(env!("CARGO_BIN_EXE_crdc"), &format!("diff old.yaml new.yaml {flags}"), status, parts)
    }

    fn findings(&self, flags: &str) -> Value {
        let report = self.diff(&format!("--output json --fail-on never {flags}"), 0, &[]);
        serde_json::from_str::<Value>(&report).unwrap()["findings"].take()
    }
}

#[test]
fn every_format_gives_the_place() {
    let folder = Folder::narrowed();
    folder.diff(
        "",
        1,
        &["before, at old.yaml:16:", "new.yaml:16:", "kind: Kite", "size: 9", "1 CRD: 1 certain, 0 possible"],
    );
    folder.diff("-o markdown", 1, &["### Breaking changes", "`spec.size`", "(`new.yaml:16`)", "```yaml"]);
    folder.diff("-o github", 1, &["::error file=new.yaml,line=16"]);
    folder.diff("-o sarif", 1, &["\"startLine\": 16"]);
    let finding = &folder.findings("")[0];
    let keys = ["crd", "version", "field", "harm", "level", "file", "line"];
    assert_eq!(
        json!(keys.map(|key| &finding[key])),
        json!(["kites.example.com", "v1", "spec.size", "refused", "certain", "new.yaml", 16])
    );
    assert_eq!(finding["example"]["spec"], json!({"size": 9}));
}

#[test]
fn stored_objects_are_hurt_only_where_ratcheting_does_not_save_them() {
    assert_eq!(Folder::narrowed().findings("")[0]["hurts"], json!(["new-objects"]));
    let rule = "x-kubernetes-validations: [{rule: 'oldSelf.orValue(0) > 9 || self < 5', optionalOldSelf: true}]";
    let folder = Folder::new(&crd("{type: integer, maximum: 9}"), &crd(&format!("{{type: integer, {rule}}}")));
    assert_eq!(folder.findings("")[0]["hurts"], json!(["new-objects", "stored-objects"]));
}

#[test]
fn versions_scope_and_whole_crds_have_their_own_words() {
    let old = crd(WIDE);
    let changed = |from: &str, to: &str| Folder::new(&old, &old.replace(from, to));
    changed("name: v1", "name: v2").diff("", 1, &["[removed]", "objects are stored in it"]);
    changed("Namespaced", "Cluster").diff("", 1, &["[identity]", "from Namespaced to Cluster"]);
    let other = changed("example.com", "example.org");
    other.diff("", 1, &["the CRD is gone"]);
    other.diff("--allow absent-crds", 0, &["1 note"]);
}

#[test]
fn status_and_alpha_versions_can_be_let_through() {
    let both = |from: &str, to: &str| Folder::new(&crd(WIDE).replace(from, to), &crd(NARROW).replace(from, to));
    let status = both("spec: {", "status: {");
    status.diff("--allow alpha", 1, &["status.size"]);
    status.diff("--allow status", 0, &["1 note"]);
    let alpha = both("name: v1", "name: v1alpha1");
    alpha.diff("--allow alpha", 0, &["1 note"]);
    alpha.diff("--allow alpha --fail-on note", 1, &[]);
}

#[test]
fn no_allowance_covers_what_stops_the_upgrade() {
    let alpha = crd(WIDE).replace("name: v1", "name: v1alpha1");
    for (from, to) in [("v1alpha1", "v1alpha2"), ("Namespaced", "Cluster"), ("kind: Kite", "kind: Glider")] {
        Folder::new(&alpha, &alpha.replace(from, to)).diff("--allow alpha", 1, &["the server refuses"]);
    }
    let both = crd(WIDE) + &version("v1alpha1", WIDE);
    let stored_in =
        |versions: &str| Folder::new(&format!("{both}status: {{storedVersions: [{versions}]}}"), &crd(WIDE));
    stored_in("v1alpha1, v1").diff("--allow alpha", 1, &["storedVersions"]);
    stored_in("v1").diff("--allow alpha", 0, &["1 note"]);
}

/// One more served version, to follow [`crd`].
fn version(name: &str, spec: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{spec: {spec}}}}}}}");
    format!("  - {{name: {name}, served: true, storage: false, schema: {schema}}}\n")
}

#[test]
fn a_change_in_many_versions_and_crds_is_told_once() {
    let [old, new] = [WIDE, NARROW].map(|spec| {
        let kites = crd(spec) + &version("v2", spec);
        format!("{kites}---\n{}", kites.replace("kites", "yoyos").replace("Kite", "Yoyo"))
    });
    let folder = Folder::new(&old, &new);
    let also = "also in: kites.example.com v2; yoyos.example.com v1, v2";
    let text = folder.diff("", 1, &[also, "2 CRDs: 1 certain, 0 possible, 0 notes, in 4 places"]);
    assert_eq!(text.matches("example:").count(), 1);
    let markdown = folder.diff("-o markdown", 1, &["Also in `kites.example.com v2`, `yoyos.example.com v1, v2`."]);
    assert_eq!(markdown.matches("<details>").count(), 1);
    assert_eq!(folder.findings("").as_array().unwrap().len(), 4);

    folder.write("w.yaml", "waivers:\n- {field: spec.size, harm: refused, version: v1, reason: Unused.}");
    folder.diff(
        "--waivers w.yaml",
        1,
        &["also in: yoyos.example.com v2", "1 certain, 0 possible, 1 note, in 4 places"],
    );
}

#[test]
fn a_new_storage_version_prunes_and_defaults() {
    let stored = "{type: object, properties: {size: {type: integer, default: 1}}}";
    let new = crd(WIDE).replace("storage: true", "storage: false") + &version("v2", stored).replace("false", "true");
    let parts = ["spec.tail: the storage version, v2, lacks the field", "v2, defaults the field to `1`, not nothing"];
    Folder::new(&crd(WIDE), &new).diff("", 1, &parts);
}

#[test]
fn a_narrower_format_refuses_numbers_from_the_release_that_enforces_it() {
    for (wide, narrow) in [("integer, format: int64", "integer, format: int32"), ("number", "number, format: float")] {
        let folder = Folder::new(&crd(&format!("{{type: {wide}}}")), &crd(&format!("{{type: {narrow}}}")));
        folder.diff("--kubernetes 1.35", 0, &[]);
        folder.diff("--kubernetes 1.36", 1, &["certain [refused]", "`format`", "the server says"]);
    }
}

#[test]
fn a_waiver_needs_a_reason_and_outlives_its_change() {
    let folder = Folder::narrowed();
    folder.write("w.yaml", "waivers:\n- {field: spec.size, harm: refused, reason: Nobody has one.}");
    folder.diff("--waivers w.yaml", 0, &["waived: Nobody has one."]);
    folder.write("w.yaml", "waivers:\n- {field: spec.size, harm: pruned, reason: Gone.}");
    folder.diff("--waivers w.yaml", 1, &["w.yaml:2:3", "matches no finding", "1 certain"]);
    folder.write("old.yaml", &crd(NARROW));
    folder.diff("--waivers w.yaml", 0, &["warning", "w.yaml:2:3", "matches no finding"]);
    folder.write("w.yaml", "waivers:\n- {field: spec.size, harm: refused}");
    folder.diff("--waivers w.yaml", 2, &["w.yaml:2:3", "`reason`"]);
}

#[test]
fn replayed_objects_are_named() {
    let folder =
        Folder::new(&crd(WIDE), &crd("{type: object, properties: {size: {type: integer, maximum: 4, default: 1}}}"));
    let kite = |name: &str, spec: Value| json!({"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": name}, "spec": spec});
    let items = [
        kite("fine", json!({"size": 1})),
        kite("big", json!({"size": 7})),
        kite("tailed", json!({"size": 1, "tail": "red"})),
        kite("plain", json!({})),
    ];
    folder.write("dump.json", &json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string());
    let findings = folder.findings("--objects dump.json");
    let replayed = findings.as_array().unwrap().iter().filter(|finding| finding["object"].is_string());
    assert_eq!(
        json!(replayed.map(|finding| [&finding["object"], &finding["harm"]]).collect::<Vec<_>>()),
        json!([["Kite big", "refused"], ["Kite tailed", "pruned"], ["Kite plain", "default"]])
    );
}

#[test]
fn a_replayed_object_may_be_deep_and_wide() {
    let spec = |entry: &str| {
        let notes = "{type: object, x-kubernetes-preserve-unknown-fields: true}";
        let lines = format!("{{type: object, additionalProperties: {{type: object, properties: {{{entry}}}}}}}");
        crd(&format!("{{type: object, properties: {{notes: {notes}, lines: {lines}}}}}"))
    };
    let folder = Folder::new(&spec("tail: {type: string}"), &spec(""));
    let notes = format!("{}1{}", r#"{"a":"#.repeat(9000), "}".repeat(9000));
    let lines: Vec<_> = (0..20_000).map(|number| format!(r#""k{number}": {{"tail": "red"}}"#)).collect();
    let head = r#""apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "a"}"#;
    folder.write("a.json", &format!(r#"{{{head}, "spec": {{"notes": {notes}, "lines": {{{}}}}}}}"#, lines.join(",")));
    folder.diff(
        "--objects a.json",
        1,
        &["Kite a v1 spec.lines[*].tail: the value `red` is pruned, and so are 19999 more"],
    );
}

#[test]
fn the_old_side_may_come_from_git_and_overlays_count() {
    let folder = Folder::new(&crd(WIDE), "");
    for line in ["init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t"]
    {
        folder.run("git", line, 0, &[]);
    }
    let crdc = |line: &str, status, parts: &[&str]| folder.run(env!("CARGO_BIN_EXE_crdc"), line, status, parts);
    crdc("diff --against HEAD .", 0, &["0 certain"]);
    let overlay =
        "{apiVersion: crdc/v1, kind: Overlay, crd: kites.example.com, fields: {spec.tail: {x-crdc-immutable: true}}}";
    folder.write("overlay.yaml", overlay);
    crdc("diff --against HEAD .", 1, &["[update]", "spec.tail", "at HEAD:old.yaml:16"]);
    crdc("diff --against nowhere .", 2, &["no revision \"nowhere\""]);
}

#[test]
fn input_that_cannot_be_read_is_no_verdict() {
    Folder::new(&crd(WIDE), "a: [").diff("", 2, &["new.yaml:1:"]);
    Folder::new(&crd("{type: pot}"), &crd(WIDE)).diff("", 2, &["old.yaml:16:"]);
    Folder::new("a: b", &crd(WIDE)).diff("", 2, &["the old side, old.yaml, has no CustomResourceDefinition"]);
    Folder::narrowed().diff("--objects missing", 2, &["missing"]);
}
