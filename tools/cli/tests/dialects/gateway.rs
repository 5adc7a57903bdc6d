//! The expected answers are model-labelled from Gateway API's specification.

use serde_json::{Value, json};

use crate::dialects::{assert_has, crdc, run_on, stdout};

const API: &str = "gateway.networking.k8s.io/v1";

fn object(api_version: &str, kind: &str, namespace: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a", "namespace": namespace}, "spec": spec})
}

#[track_caller]
fn assert_resolves_as(objects: &[Value], expected: &str) {
    let (status, report) = run_on(&["resolve"], "gateway", objects);
    assert_has(&report, expected);
    assert_eq!(status, i32::from(!expected.starts_with("resolved")), "{report}");
}

#[test]
fn a_route_attaches_only_to_a_listener_that_takes_it() {
    let by_label = json!({"namespaces": {"from": "Selector", "selector": {"matchLabels": {"tier": "web"}}}});
    let open = json!({"namespaces": {"from": "All"}});
    let listeners = json!([
        {"name": "own", "port": 80, "protocol": "HTTP"},
        {"name": "open", "port": 81, "protocol": "HTTP", "allowedRoutes": open},
        {"name": "raw", "port": 82, "protocol": "TCP", "allowedRoutes": open},
        {"name": "web", "port": 83, "protocol": "HTTP", "allowedRoutes": by_label},
        {"name": "host", "port": 84, "protocol": "HTTP", "allowedRoutes": open, "hostname": "*.example.org"},
    ]);
    let gateway = object(API, "Gateway", "edge", json!({"listeners": listeners}));
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}});
    for (mut parent, expected) in [
        (json!({"name": "a"}), "resolved: a"),
        (json!({"name": "b"}), "not-found"),
        (json!({"name": "a", "sectionName": "open", "port": 81}), "resolved: a"),
        (json!({"name": "a", "sectionName": "open", "port": 80}), r#"has no listener "open" on port 80"#),
        (json!({"name": "a", "sectionName": "own"}), r#"allows routes from "shop""#),
        (json!({"name": "a", "sectionName": "web"}), r#"allows routes from "shop""#),
        (json!({"name": "a", "sectionName": "raw"}), "takes a HTTPRoute"),
        (json!({"name": "a", "sectionName": "host"}), "hostnames"),
    ] {
        parent["namespace"] = json!("edge");
        let route =
            object(API, "HTTPRoute", "shop", json!({"hostnames": ["shop.example.com"], "parentRefs": [parent]}));
        assert_resolves_as(&[route, gateway.clone(), namespace.clone()], expected);
    }
    let parent = json!({"name": "a", "namespace": "edge", "sectionName": "web"});
    let route = object(API, "HTTPRoute", "shop", json!({"parentRefs": [parent]}));
    let (status, report) = run_on(&["resolve"], "gateway", &[route, gateway]);
    assert_has(&report, "parentRefs[0]: found: ");
    assert_eq!(status, 0);
}

#[test]
fn a_reference_across_namespaces_needs_a_grant_if_its_dialect_or_its_mark_says_so() {
    let service = object("v1", "Service", "back", json!({}));
    let across = json!({"name": "a", "namespace": "back"});
    for (group, kind, spec) in [
        ("gateway.networking.k8s.io", "HTTPRoute", json!({"backendRefs": [across]})),
        ("example.com", "Mirror", json!({"serviceRef": across})),
    ] {
        let referrer = |namespace| object(&format!("{group}/v1"), kind, namespace, spec.clone());
        assert_resolves_as(&[referrer("back"), service.clone()], "resolved: a");
        assert_resolves_as(&[referrer("shop"), service.clone()], "not-permitted");
        for (from, name, expected) in
            [("shop", "a", "resolved: a"), ("shop", "b", "not-permitted"), ("other", "a", "not-permitted")]
        {
            let from = json!([{"group": group, "kind": kind, "namespace": from}]);
            let spec = json!({"from": from, "to": [{"group": "", "kind": "Service", "name": name}]});
            let grant = object(API, "ReferenceGrant", "back", spec);
            assert_resolves_as(&[referrer("shop"), service.clone(), grant], expected);
        }
    }
}

#[test]
fn the_dialect_refuses_nothing_more_and_exports_no_policy() {
    let backends = json!({"backendRefs": [{"name": ""}, {"group": "x.example.com", "kind": "Pool", "name": "p"}]});
    assert_eq!(run_on(&["validate"], "gateway", &[object(API, "HTTPRoute", "shop", backends)]).0, 0);
    let exported = |dialect| stdout(crdc().args(["export", "gateway", "--kind", "HTTPRoute", "--dialect", dialect]));
    assert_eq!(exported("auto"), exported("none"));
}
