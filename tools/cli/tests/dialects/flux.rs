use serde_json::{Value, json};

use crate::dialects::{assert_has, crdc, explain, run_on, stdout};

fn sync(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"name": name}, "spec": spec})
}

fn bucket(namespace: &str) -> Value {
    json!({"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "Bucket", "metadata": {"name": "b", "namespace": namespace}})
}

#[test]
fn sources_and_dependencies_are_found_though_nothing_is_ready() {
    let source = json!({"kind": "Bucket", "name": "b", "namespace": "flux"});
    let apps = sync("apps", json!({"sourceRef": source, "dependsOn": [{"name": "base"}], "secretRef": {"name": "s"}}));
    let mut objects = [apps, sync("base", json!({})), bucket("flux")];
    let (status, report) = run_on(&["resolve"], "flux", &objects);
    assert_has(&report, "2 of 2 references found: 0 resolved, 2 waiting\n");
    assert_eq!(status, 0);
    let (_, order) = run_on(&["resolve", "--output", "order"], "flux", &objects);
    assert_has(order.lines().nth(2).unwrap(), "default/apps");

    objects[1]["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    objects[2] = bucket("other");
    let (status, report) = run_on(&["resolve"], "flux", &objects);
    assert_has(&report, "spec.sourceRef: not-found");
    assert_has(&report, "spec.dependsOn[0]: resolved: base");
    assert_eq!(status, 1);
}

#[test]
fn the_dialect_refuses_nothing_more_and_exports_no_policy() {
    assert_has(&explain(&["flux"]), "references: 2\n");
    assert_eq!(run_on(&["validate"], "flux", &[sync("a", json!({"dependsOn": [{"name": ""}]}))]).0, 0);
    assert_eq!(stdout(crdc().args(["export", "flux"])), stdout(crdc().args(["export", "flux", "--dialect", "none"])));
}

#[test]
fn only_a_dependency_must_be_ready_in_its_latest_generation() {
    let stale = |mut object: Value| {
        object["metadata"]["generation"] = json!(7);
        object["status"] = json!({"conditions": [{"type": "Ready", "status": "True", "observedGeneration": 1}]});
        object
    };
    let apps = sync("apps", json!({"sourceRef": {"kind": "Bucket", "name": "b"}, "dependsOn": [{"name": "base"}]}));
    let (_, report) = run_on(&["resolve"], "flux", &[apps, stale(sync("base", json!({}))), stale(bucket("default"))]);
    assert_has(&report, "spec.sourceRef: resolved: b");
    assert_has(&report, "spec.dependsOn[0]: not-ready");
}

#[test]
fn an_oci_helm_repository_is_ready_once_it_exists() {
    let apps = sync("apps", json!({"sourceRef": {"kind": "HelmRepository", "name": "b"}}));
    for (form, expected) in [("oci", "resolved: b"), ("default", "not-ready")] {
        let mut source = bucket("default");
        source["kind"] = json!("HelmRepository");
        source["spec"] = json!({"type": form});
        assert_has(&run_on(&["resolve"], "flux", &[apps.clone(), source]).1, expected);
    }
}
