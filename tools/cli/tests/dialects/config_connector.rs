use serde_json::{Value, json};

use crate::dialects::{NONE, assert_has, explain, order, refused, resolved, resolved_among, review, section};

fn object(service: &str, kind: &str, spec: Value) -> Value {
    let api_version = format!("{service}.cnrm.cloud.google.com/v1");
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "one"}, "spec": spec})
}

fn kiln(spec: Value) -> Value {
    object("pottery", "PotteryKiln", spec)
}

fn annotated(mut object: Value, name: &str, value: &str) -> Value {
    object["metadata"]["annotations"] = json!({format!("cnrm.cloud.google.com/{name}"): value});
    object
}

fn update(old: &Value, new: &Value) -> Vec<String> {
    refused(json!({"oldObject": old, "object": new}))
}

#[test]
fn each_sort_of_marked_field_has_its_rule() {
    let old = json!({
        "resourceID": "a", "location": "a", "note": "a", "fuel": "a", "colour": "a", "ownRule": "a", "vents": ["a"],
        "door": {"hinge": "a", "handle": "a"}, "shelves": [{"height": 1}], "projectRef": {"name": "a"},
    });
    for (field, value, expected) in [
        ("resourceID", json!("b"), Some("spec.resourceID")),
        ("location", json!("b"), Some("spec.location")),
        ("fuel", json!("b"), Some("spec.fuel")),
        ("vents", json!(["a", "b"]), Some("spec.vents")),
        ("projectRef", json!({"external": "a"}), Some("spec.projectRef")),
        ("door", json!({"hinge": "b", "handle": "a"}), Some("spec.door.hinge")),
        ("shelves", Value::Null, Some("spec.shelves")),
        ("door", json!({"hinge": "a", "handle": "b"}), None),
        ("shelves", json!([{"height": 1}, {"height": 2}]), None),
        ("note", json!("b"), None),
        ("colour", json!("b"), None),
        ("ownRule", json!("b"), None),
    ] {
        let mut new = old.clone();
        new[field] = value;
        assert_eq!(update(&kiln(old.clone()), &kiln(new)), expected.as_slice(), "{field}");
    }
}

#[test]
fn a_change_inside_a_list_is_a_warning() {
    let [old, new] = [1, 2].map(|height| kiln(json!({"shelves": [{"height": height}]})));
    let answer = review(json!({"oldObject": old, "object": new}));
    assert_eq!(answer["allowed"], true);
    assert_has(answer["warnings"][0].as_str().unwrap(), "spec.shelves[0].height");
}

#[test]
fn only_the_controller_is_exempt() {
    let [old, new] = ["a", "b"].map(|fuel| kiln(json!({"fuel": fuel})));
    let by = |account: &str| {
        let user = json!({"username": format!("system:serviceaccount:cnrm-system:{account}")});
        refused(json!({"oldObject": old, "object": new, "userInfo": user}))
    };
    assert_eq!(by("cnrm-controller-manager-team"), NONE);
    assert_eq!(by("default"), ["spec.fuel"]);
}

#[test]
fn annotations_follow_the_mapping() {
    let [kiln, glaze, folder, member] = [
        ("pottery", "PotteryKiln"),
        ("pottery", "PotteryGlaze"),
        ("resourcemanager", "Folder"),
        ("iam", "IAMPolicyMember"),
    ]
    .map(|(service, kind)| object(service, kind, json!({})));
    for (bare, name, refuses_set_change_unset) in [
        (&kiln, "state-into-spec", [true, true, true]),
        (&kiln, "project-id", [true, true, true]),
        (&kiln, "folder-id", [false, false, false]),
        (&glaze, "project-id", [true, true, false]),
        (&folder, "folder-id", [true, false, true]),
        (&member, "state-into-spec", [false, false, false]),
    ] {
        let [a, b] = ["a", "b"].map(|value| annotated(bare.clone(), name, value));
        let refuses = [(bare, &a), (&a, &b), (&a, bare)].map(|(old, new)| !update(old, new).is_empty());
        assert_eq!(refuses, refuses_set_change_unset, "{} {name}", bare["kind"]);
    }
}

#[test]
fn an_iam_member_may_name_a_kind_alone_and_never_changes() {
    let [old, new] =
        ["a", "b"].map(|role| object("iam", "IAMPolicyMember", json!({"role": role, "resourceRef": {"kind": "Any"}})));
    assert_eq!(refused(json!({"object": old})), NONE);
    assert_eq!(update(&old, &new), ["spec"]);
}

#[test]
fn a_kind_is_checked_only_where_the_crd_fixes_it() {
    let reference = json!({"kind": "Folder", "name": "a"});
    let object = kiln(json!({"projectRef": reference, "ownerRef": reference}));
    assert_eq!(refused(json!({"object": object})), ["spec.projectRef"]);
}

#[test]
fn references_resolve_as_mapped_or_described() {
    let mut glaze = object("pottery", "PotteryGlaze", json!({"location": "west", "resourceID": "blue"}));
    let to_glaze = json!({"name": "one"});
    assert_eq!(resolved(kiln(json!({"spareRef": to_glaze})), glaze.clone()), "not-ready");
    glaze["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}], "observedState": {"gaugeID": "7"}});
    assert_eq!(resolved(kiln(json!({"spareRef": to_glaze})), glaze.clone()), "missing-value");
    let mut glaze = annotated(glaze, "project-id", "shop");
    for (spec, expected) in [
        (json!({"location": "global", "glazeRef": to_glaze}), "projects/shop/global/glazes/blue"),
        (json!({"location": "west", "glazeRef": to_glaze}), "projects/shop/regions/west/glazes/blue"),
        (json!({"glazeRef": to_glaze}), "projects/shop/regions/west/glazes/blue"),
        (json!({"heat": {"gaugeRef": to_glaze}}), "7"),
        (json!({"spareRef": to_glaze}), "projects/shop/glazes/blue"),
        (json!({"mysteryRef": to_glaze}), "no-target"),
    ] {
        assert_eq!(resolved(kiln(spec), glaze.clone()), expected);
    }
    glaze["spec"]["projectRef"] = json!({"external": "projects/studio"});
    assert_eq!(resolved(kiln(json!({"spareRef": to_glaze})), glaze), "projects/studio/glazes/blue");
}

#[test]
fn a_target_outside_the_inputs_gets_its_service_and_every_possible_path() {
    let report = explain(&["config-connector", "PotteryKiln"]);
    let account = section(&report, "spec.accountRef");
    assert_has(&account, "to IAMServiceAccount iam.cnrm.cloud.google.com");
    assert_has(&account, "value: spec.email, else status.email, else status.observedState.email\n");
    assert_has(&section(&report, "spec.topicRef"), "to PubSubLiteTopic pubsublite.cnrm.cloud.google.com");
    assert_has(&section(&report, "spec.heat.gaugeRef"), "value: status.observedState.gaugeID\n");
}

fn ready(mut object: Value, mut status: Value) -> Value {
    status["conditions"] = json!([{"type": "Ready", "status": "True"}]);
    object["status"] = status;
    object
}

/// Whether an update is allowed, and how many warnings it gets.
fn verdict(service: &str, kind: &str, old: Value, new: Value) -> (bool, usize) {
    let answer = review(json!({"oldObject": object(service, kind, old), "object": object(service, kind, new)}));
    (answer["allowed"] == true, answer["warnings"].as_array().map_or(0, Vec::len))
}

#[test]
fn a_direct_kind_is_only_warned() {
    let wheel = |old, new| verdict("pottery", "PotteryWheel", old, new);
    assert_eq!(wheel(json!({}), json!({"resourceID": "a"})), (true, 0));
    assert_eq!(wheel(json!({"resourceID": "a"}), json!({"resourceID": "b"})), (true, 1));
    assert_eq!(wheel(json!({"speed": 1}), json!({"speed": 2})), (true, 1));
    let bare = object("pottery", "PotteryWheel", json!({}));
    assert_eq!(update(&bare, &annotated(bare.clone(), "project-id", "a")), NONE);
    assert_eq!(update(&bare, &annotated(bare.clone(), "state-into-spec", "merge")).len(), 1);
}

#[test]
fn a_log_metric_is_direct_but_has_its_own_list() {
    let metric = |old, new| verdict("logging", "LoggingLogMetric", old, new);
    assert_eq!(metric(json!({}), json!({"resourceID": "a"})), (false, 0));
    assert_eq!(metric(json!({"filter": "a"}), json!({"filter": "b"})), (true, 1));
}

#[test]
fn what_terraform_would_replace_needs_no_mark() {
    let [old, new] = ["a", "b"].map(|name| json!({"instanceRef": {"name": name}}));
    assert_eq!(verdict("spanner", "SpannerDatabase", old, new), (false, 0));
    let [old, new] = ["a", "b"].map(|name| json!({"encryptionConfig": {"kmsKeyRef": {"name": name}}}));
    assert_eq!(verdict("spanner", "SpannerDatabase", old, new), (true, 1));
}

#[test]
fn a_sensitive_field_is_one_value() {
    let [old, new] = ["a", "b"].map(|value| object("pottery", "PotteryPot", json!({"stamp": {"value": value}})));
    assert_eq!(update(&old, &new), ["spec.stamp"]);
}

#[test]
fn a_mapped_name_is_the_reported_one_first() {
    let mut jar = object("pottery", "PotteryPot", json!({"lidRef": {"name": "one"}}));
    jar["metadata"]["name"] = json!("jar");
    let lid = object("pottery", "PotteryPot", json!({"resourceID": "lid"}));
    assert_eq!(resolved(jar.clone(), ready(lid.clone(), json!({"name": "pots/7"}))), "pots/7");
    assert_eq!(resolved(jar, ready(lid, json!({}))), "lid");
}

#[test]
fn an_identity_is_built_unless_a_direct_controller_reports_it() {
    let mut wheel = object("pottery", "PotteryWheel", json!({"potRef": {"name": "one"}}));
    let glaze = ready(object("pottery", "PotteryGlaze", json!({"resourceID": "blue"})), json!({}));
    for (parent, status, expected) in [
        (json!({"name": "one"}), json!({"externalRef": "as/reported"}), "as/reported"),
        (json!({"name": "one"}), json!({}), "projects/shop/glazes/blue/pots/one"),
        (json!({"external": "red"}), json!({}), "projects/shop/glazes/red/pots/one"),
        (json!({"external": "projects/far/glazes/red"}), json!({}), "projects/far/glazes/red/pots/one"),
        (json!({"name": "gone"}), json!({}), "not-found"),
    ] {
        let pot = annotated(object("pottery", "PotteryPot", json!({"glazeRef": parent})), "project-id", "shop");
        assert_eq!(resolved_among(wheel.clone(), &[ready(pot, status), glaze.clone()]), expected);
    }
    wheel["metadata"]["name"] = json!("other");
    wheel["spec"] = json!({"twinRef": {"name": "one"}});
    let twin = annotated(object("pottery", "PotteryWheel", json!({})), "project-id", "shop");
    assert_eq!(resolved(wheel, ready(twin, json!({}))), "missing-value");
}

#[test]
fn the_project_falls_back_on_the_namespace() {
    let referrer = kiln(json!({"spareRef": {"name": "one", "namespace": "studio"}}));
    let mut glaze = ready(object("pottery", "PotteryGlaze", json!({})), json!({}));
    glaze["metadata"]["namespace"] = json!("studio");
    let bare = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "studio"}});
    let namespace = annotated(bare.clone(), "project-id", "inherited");
    for (related, project) in [
        (vec![annotated(glaze.clone(), "project-id", "own"), namespace.clone()], "own"),
        (vec![glaze.clone(), namespace], "inherited"),
        (vec![glaze.clone(), bare], "studio"),
        (vec![glaze], "studio"),
    ] {
        assert_eq!(resolved_among(referrer.clone(), &related), format!("projects/{project}/glazes/one"));
    }
}

#[test]
fn a_grant_follows_its_resource_of_any_kind() {
    let grant = |reference| object("iam", "IAMPolicyMember", json!({"resourceRef": reference}));
    let glaze = ready(annotated(object("pottery", "PotteryGlaze", json!({})), "project-id", "shop"), json!({}));
    let wheel = ready(object("pottery", "PotteryWheel", json!({})), json!({"externalRef": "wheels/1"}));
    let loom = ready(object("weaving", "WeavingLoom", json!({})), json!({"selfLink": "looms/1"}));
    for (reference, expected) in [
        (json!({"kind": "PotteryGlaze", "name": "one"}), "projects/shop/glazes/one"),
        (json!({"kind": "PotteryWheel", "name": "one"}), "wheels/1"),
        (json!({"kind": "PotteryWheel", "name": "two"}), "not-found"),
        (json!({"apiVersion": loom["apiVersion"], "kind": "WeavingLoom", "name": "one"}), "looms/1"),
        (json!({"kind": "WeavingLoom", "name": "one"}), "no-target"),
        (json!({"kind": "Organization", "external": "7"}), "7"),
    ] {
        assert_eq!(resolved_among(grant(reference), &[glaze.clone(), wheel.clone(), loom.clone()]), expected);
    }
    let mut first = grant(json!({"kind": "PotteryWheel", "name": "one"}));
    first["metadata"]["name"] = json!("grant");
    assert_eq!(order(&[first, wheel]).unwrap(), ["one", "grant"]);
}

#[test]
fn a_member_comes_from_its_sources_status() {
    let grant = |source: &str| object("iam", "IAMPolicyMember", json!({"memberFrom": {source: {"name": "one"}}}));
    let account = ready(object("iam", "IAMServiceAccount", json!({})), json!({"email": "a@example.com"}));
    assert_eq!(resolved(grant("serviceAccountRef"), account), "serviceAccount:a@example.com");
    let sink = ready(object("logging", "LoggingLogSink", json!({})), json!({"writerIdentity": "group:logs"}));
    assert_eq!(resolved(grant("logSinkRef"), sink), "group:logs");
}

#[test]
fn a_secret_must_exist_and_have_the_key() {
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "seal"}, "stringData": {"a": "wax"}});
    for (name, key, expected) in [("seal", "a", "resolved"), ("seal", "b", "missing-value"), ("gone", "a", "not-found")]
    {
        let stamp = json!({"valueFrom": {"secretKeyRef": {"name": name, "key": key}}});
        let pot = object("pottery", "PotteryPot", json!({"stamp": stamp}));
        let answer = review(json!({"object": pot, "related": [secret]}));
        assert_eq!(answer["references"][0]["state"], expected);
        assert!(!answer.to_string().contains("wax"));
    }
}
