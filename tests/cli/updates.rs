//! `--old`, `--old-git` and the flags that go with them.

use std::process::Command;

use serde_json::{Value, json};

use crate::cli::sandbox::{CONFIG_MAP, Sandbox, bad_topic, topic};

fn moved(name: &str) -> String {
    topic(name, "").replace("eu-west", "us-east")
}

#[test]
fn pairs_objects_by_group_kind_namespace_and_name() {
    let sandbox = Sandbox::new(&[("old.yaml", &topic("a", ""))]);
    let check = |new: &str| sandbox.run("validate - --old old.yaml", new);
    check(&moved("a")).expect(1, &["stdin:7:11: error: Topic a: spec.region"]);
    check(&moved("a\n  namespace: default")).expect(1, &["spec.region"]);
    check(&moved("a\n  namespace: other")).expect(0, &[]);
    check(&moved("b")).expect(0, &[]);
    sandbox.write("old.yaml", topic("a", "").replace("/v1", "/v1beta1"));
    check(&moved("a")).expect(1, &["spec.region"]);
    sandbox.write("old.yaml", topic("a", "").replace("messaging", "other"));
    check(&moved("a")).expect(0, &[]);
}

#[test]
fn a_default_that_breaks_a_transition_rule_is_placed_at_its_parent() {
    let sandbox = Sandbox::new(&[("old.yaml", &topic("a", "  partitions: 4\n")), ("new.yaml", &topic("a", ""))]);
    sandbox.validate("new.yaml --old old.yaml").expect(1, &["new.yaml:5:1: error", "cannot be taken away"]);
}

#[test]
fn an_unchanged_mistake_is_forgiven_with_a_warning() {
    let sandbox = Sandbox::new(&[("a.yaml", &bad_topic("a")), ("good.yaml", &topic("a", ""))]);
    let warning = "a.yaml:8:15: warning: Topic a: spec.partitions";
    sandbox.validate("a.yaml --old a.yaml").expect(0, &[warning, "would refuse it", "1 valid", "1 warning"]);
    sandbox.validate("a.yaml --old good.yaml").expect(1, &["error: Topic a: spec.partitions", "0 warnings"]);
}

#[test]
fn one_objects_pairs_do_not_leak_into_the_next() {
    let new = [bad_topic("a"), bad_topic("b"), bad_topic("c")].join("---\n");
    let old = [bad_topic("a"), topic("b", "  partitions: -1\n"), bad_topic("c")].join("---\n");
    let sandbox = Sandbox::new(&[("new.yaml", &new), ("old.yaml", &old)]);
    sandbox.validate("new.yaml --old old.yaml").expect(1, &["error: Topic b:", "2 valid, 1 invalid"]);
}

#[test]
fn an_exempt_user_gets_through() {
    let sandbox = Sandbox::new(&[("old.yaml", &topic("a", "")), ("new.yaml", &moved("a"))]);
    sandbox.validate("new.yaml --old old.yaml --user system:serviceaccount:messaging:migrator").expect(0, &[]);
    sandbox.validate("new.yaml --old old.yaml --user ann").expect(1, &["spec.region"]);
}

#[test]
fn namesakes_pair_by_their_paths() {
    let (eu, us) = (topic("a", ""), moved("a"));
    let sandbox =
        Sandbox::new(&[("old/eu/t.yaml", &eu), ("old/us/t.yaml", &us), ("new/eu/t.yaml", &eu), ("new/us/t.yaml", &us)]);
    sandbox.validate("new --old old").expect(0, &["2 valid"]);
    sandbox.write("new/us/t.yaml", &eu);
    sandbox.validate("new --old old").expect(1, &["t.yaml:7:11", "1 valid, 1 invalid"]);
}

#[test]
fn old_files_that_cannot_be_read_fail_the_run() {
    let sandbox = Sandbox::new(&[("new.yaml", &topic("a", "")), ("old.yaml", "a: [")]);
    sandbox.validate("new.yaml --old old.yaml").expect(1, &["error: old.yaml:1:", "1 valid"]);
    sandbox.validate("new.yaml --old gone").expect(2, &["gone: cannot be read"]);
    sandbox.validate("- --old -").expect(2, &["standard input"]);
}

#[test]
fn takes_old_objects_from_a_revision() {
    let (a, broken) = (topic("a", ""), "apiVersion: [");
    let sandbox = Sandbox::new(&[("apps/é a.yaml", &a), ("apps/b.yaml", broken), ("other/c.yaml", &topic("c", ""))]);
    commit_all(&sandbox);
    std::fs::remove_file(sandbox.path().join("apps/é a.yaml")).unwrap();
    sandbox.write("apps/b.yaml", moved("c"));
    sandbox.validate("apps --old-git HEAD").expect(0, &["warning:", "in the old revision", "1 valid"]);
    sandbox.write("apps/renamed.yaml", moved("a"));
    sandbox.validate("apps --old-git HEAD").expect(1, &["renamed.yaml:7:11", "1 valid, 1 invalid"]);
    sandbox.write("other/c.yaml", moved("c"));
    sandbox.validate("other/c.yaml --old-git HEAD").expect(1, &["Topic c: spec.region"]);
    sandbox.validate("apps --old-git nowhere").expect(2, &["no revision \"nowhere\""]);
    sandbox.validate("- --old-git HEAD").expect(2, &["standard input"]);
}

fn git(sandbox: &Sandbox, line: &str) {
    assert!(Command::new("git").args(line.split(' ')).current_dir(sandbox.path()).status().unwrap().success());
}

fn commit_all(sandbox: &Sandbox) {
    git(sandbox, "init -q");
    git(sandbox, "add .");
    git(sandbox, "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t");
}

#[test]
fn a_hooks_environment_does_not_hide_the_revision() {
    let sandbox = Sandbox::new(&[("apps/a.yaml", &topic("a", ""))]);
    commit_all(&sandbox);
    git(&sandbox, "worktree add -q linked");
    sandbox.write("linked/apps/a.yaml", moved("a"));
    let git_dir = sandbox.path().join(".git/worktrees/linked");
    let in_hook = [("GIT_DIR", git_dir.to_str().unwrap())];
    let relative = [("GIT_DIR", "../.git/worktrees/linked"), ("GIT_WORK_TREE", ".")];
    for variables in [&in_hook[..], &relative] {
        let mut command = sandbox.command("validate apps/a.yaml --old-git HEAD");
        let output = command.current_dir(sandbox.path().join("linked")).envs(variables.to_vec()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("spec.region"), "{variables:?}: {output:?}");
    }
}

/// A topic from a cluster, with four partitions. A manifest that takes them away is refused.
fn live(mut metadata: Value) -> String {
    metadata["name"] = json!("a");
    metadata["resourceVersion"] = json!("7");
    let spec = json!({"tenantRef": {"name": "shop"}, "region": "eu-west", "partitions": 4, "dropped": true});
    json!({"apiVersion": "messaging.example.com/v1", "kind": "Topic", "metadata": metadata, "spec": spec}).to_string()
}

fn last_applied(spec: Value) -> Value {
    json!({"annotations": {"kubectl.kubernetes.io/last-applied-configuration": json!({"spec": spec}).to_string()}})
}

fn owned_by(managers: &[&str]) -> Value {
    let fields = json!({"f:spec": {"f:partitions": {}}});
    let entry = |manager| {
        json!({
            "manager": manager, "operation": "Apply", "apiVersion": "messaging.example.com/v1",
            "fieldsType": "FieldsV1", "fieldsV1": fields,
        })
    };
    json!({"managedFields": managers.iter().map(entry).collect::<Vec<_>>()})
}

#[test]
fn a_live_object_loses_only_what_the_applier_wrote() {
    let mut both_ways = owned_by(&["controller"]);
    both_ways["annotations"] = last_applied(json!({"partitions": 4}))["annotations"].take();
    for (metadata, flags, is_removed) in [
        (json!({}), "", false),
        (json!({}), "--apply replace", true),
        (last_applied(json!({})), "", false),
        (last_applied(json!({"partitions": 4})), "", true),
        (owned_by(&["kubectl"]), "", true),
        (owned_by(&["kubectl"]), "--apply client-side", false),
        (owned_by(&["kubectl", "controller"]), "", false),
        (owned_by(&["flux"]), "", false),
        (owned_by(&["flux"]), "--field-manager flux", true),
        (both_ways.clone(), "", true),
        (both_ways, "--apply server-side", false),
    ] {
        let sandbox = Sandbox::new(&[("new.yaml", &topic("a", "")), ("live.json", &live(metadata))]);
        let run = sandbox.validate(&format!("new.yaml --old live.json {flags}"));
        run.expect(i32::from(is_removed), &[if is_removed { "cannot be taken away" } else { "1 valid" }]);
    }
}

#[test]
fn a_merged_manifest_keeps_its_places() {
    for metadata in [json!({}), last_applied(json!({}))] {
        let sandbox = Sandbox::new(&[("new.yaml", &moved("a")), ("live.json", &live(metadata))]);
        sandbox.validate("new.yaml --old live.json").expect(1, &["new.yaml:7:11: error: Topic a: spec.region"]);
    }
}

#[test]
fn an_export_in_a_revision_is_a_manifest() {
    let sandbox = Sandbox::new(&[("a.yaml", &live(json!({})))]);
    commit_all(&sandbox);
    sandbox.write("a.yaml", topic("a", ""));
    sandbox.validate("a.yaml --old-git HEAD").expect(1, &["cannot be taken away"]);
}

#[test]
fn aliases_are_limited_over_all_documents() {
    let heavy = format!("{}notes: [&a {}{}]\n---\n", CONFIG_MAP, "x".repeat(50_000), ", *a".repeat(400));
    let sandbox = Sandbox::new(&[("a.yaml", &(heavy.repeat(2) + &topic("a", ""))), ("new.yaml", &moved("a"))]);
    let refusal = "a.yaml:6:1: aliases expand the objects, taken together, past the limit of 32 MiB";
    sandbox.validate("new.yaml --old a.yaml").expect(1, &[refusal, "spec.region"]);
    sandbox.run("resolve a.yaml", "").expect(1, &[refusal, "spec.tenantRef"]);
}

#[test]
fn an_object_too_large_for_the_last_applied_annotation_needs_server_side_apply() {
    let noted = |bytes| topic(&format!("a\n  annotations: {{note: {}}}", "x".repeat(bytes)), "");
    let sandbox = Sandbox::new(&[("large.yaml", &noted(140_000)), ("small.yaml", &noted(120_000))]);
    sandbox.validate("small.yaml").expect(0, &["0 warnings"]);
    sandbox.validate("large.yaml").expect(0, &["warning: Topic a: only server-side apply", "1 valid"]);
    sandbox.validate("large.yaml --apply client-side").expect(1, &["error: Topic a: only server-side apply"]);
    sandbox.validate("large.yaml --apply server-side").expect(0, &["0 warnings"]);
}
