//! `--old`, `--old-git` and `--user`.

use std::process::Command;

use crate::sandbox::{Sandbox, bad_topic, topic};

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
fn an_unchanged_mistake_is_forgiven() {
    Sandbox::new(&[("a.yaml", &bad_topic("a"))]).validate("a.yaml --old a.yaml").expect(0, &["1 valid"]);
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
    for line in ["init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t"]
    {
        assert!(Command::new("git").args(line.split(' ')).current_dir(sandbox.path()).status().unwrap().success());
    }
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
