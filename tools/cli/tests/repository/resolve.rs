//! `crdc resolve` as a gate.

use super::checkout::Repository;
use super::flux::kustomization;

const CRD: &str = include_str!("../dialects/flux/crds.yaml");
const SOURCE: &str = "{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: garden}}";

fn with(objects: &[&str]) -> Repository {
    Repository::new(&[("crds/flux.yaml", CRD), ("m/source.yaml", SOURCE), ("m/all.yaml", &objects.join("---\n"))])
}

fn after(name: &str, dependency: &str) -> String {
    kustomization(name, "./absent", &[&format!("dependsOn: [{{name: {dependency}}}]")])
}

#[test]
fn objects_that_wait_for_each_other_fail() {
    with(&[&after("a", "a")]).crdc("resolve .").expect(1, &["spec.dependsOn[0]: cycle"]);
    let done = with(&[&after("a", "b"), &after("b", "a"), &after("c", "a")]).crdc("resolve .");
    assert_eq!(done.expect(1, &["wait for each other"]).stdout.matches(": cycle:").count(), 2);
}

#[test]
fn an_object_that_cannot_be_read_fails() {
    let plain = kustomization("a", "./absent", &[]);
    with(&[&plain]).crdc("resolve .").expect(0, &["1 of 1"]);
    for (from, to, expected) in [
        ("io/v1", "io/v9", "m/all.yaml:1:1: Kustomization is not served"),
        ("kind: Kustomization", "kind: Kustomisation", "has no kind"),
        ("name: garden", "name: 5", "spec.sourceRef.name has the wrong type"),
    ] {
        with(&[&plain.replace(from, to)]).crdc("resolve .").expect(1, &[expected]);
    }
}

#[test]
fn variables_and_the_namespace_are_filled_in_and_secrets_stay_hidden() {
    let repository = with(&[&after("a", "'${FIRST}'"), &kustomization("hunter2", "./absent", &[])]);
    repository.crdc("resolve . --set FIRST=hunter2 --namespace yard").expect(0, &["yard/hunter2", "3 of 3"]);
    repository.crdc("resolve . --substitute").expect(1, &["the variable FIRST has no value"]);
    repository.crdc("resolve . --skip-placeholders").expect(0, &["has no known value"]);
    repository.write("s.yaml", "{apiVersion: v1, kind: Secret, stringData: {FIRST: hunter2}}");
    for format in ["text", "json", "dot", "mermaid", "order"] {
        let done = repository.crdc(&format!("resolve . --set-from s.yaml -o {format}"));
        assert!(!done.expect(0, &[]).stdout.contains("hunter2"), "{}", done.stdout);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn references_are_followed_in_what_is_built() {
    let repository = with(&[&after("a", "b, namespace: yard"), &kustomization("b", "./absent", &[])]);
    repository.write("m/kustomization.yaml", "namespace: yard\nresources: [all.yaml, source.yaml]\n");
    repository.crdc("resolve .").expect(1, &["not-found"]);
    repository.crdc("resolve --kustomize .").expect(0, &["3 of 3"]);
}

#[test]
fn a_target_that_only_another_cluster_gets_is_not_found() {
    let placed = |text: String| text.replacen('}', ", namespace: default}", 1);
    let apps = placed(kustomization("apps", "./apps", &["dependsOn: [{name: base}]"]));
    let base = placed(kustomization("base", "./base", &[]));
    let repository = Repository::new(&[
        ("crds/flux.yaml", CRD),
        ("source.yaml", SOURCE),
        ("clusters/staging/all.yaml", &format!("{apps}---\n{base}")),
        ("clusters/live/apps.yaml", &apps),
        ("apps/inner.yaml", &after("inner", "tools")),
        ("base/tools.yaml", &kustomization("tools", "./absent", &[])),
    ]);
    let done = repository.crdc("resolve .");
    let missing = ["\"default/base\" was not found", "\"default/tools\" was not found"];
    done.expect(
        1,
        &missing.map(|what| format!("{what} in the cluster \"clusters/live\"")).each_ref().map(String::as_str),
    );
    assert_eq!(done.stdout.matches("not-found").count(), 2, "{}", done.stdout);

    // Nothing shows that this folder is not a part of the same cluster.
    repository.write("clusters/addons/base.yaml", &base);
    repository.crdc("resolve .").expect(0, &[]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_target_that_only_another_overlay_makes_is_not_found() {
    let repository = Repository::new(&[
        ("crds/flux.yaml", CRD),
        ("yard/namespace.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: yard}}"),
        ("sources/source.yaml", SOURCE),
        ("sources/kustomization.yaml", "resources: [source.yaml, ../yard/namespace.yaml]\n"),
        ("base/apps.yaml", &after("apps", "tools")),
        ("base/kustomization.yaml", "resources: [apps.yaml, ../yard/namespace.yaml]\n"),
        ("staging/tools.yaml", &kustomization("tools", "./absent", &[])),
        ("staging/kustomization.yaml", "resources: [../base, tools.yaml]\n"),
        ("live/kustomization.yaml", "resources: [../base]\n"),
    ]);
    let done = repository.crdc("resolve --kustomize .");
    done.expect(1, &["\"default/tools\" was not found in the environment of", "live/kustomization.yaml\""]);
    // A Namespace in common does not hide the source.
    assert_eq!(done.stdout.matches("not-found").count(), 1, "{}", done.stdout);

    repository.write("live/kustomization.yaml", "resources: [../base, ../staging/tools.yaml]\n");
    repository.crdc("resolve --kustomize .").expect(0, &[]);
}
