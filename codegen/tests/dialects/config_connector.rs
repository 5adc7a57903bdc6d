use serde_json::{Value, json};

use crate::{NONE, assert_has, explain, refused, resolved, review, section};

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
