//! Updates of old objects that no test can have a server store: those of earlier releases, and earlier manifests.

use crdc_builtin::Builtin;
use serde_json::{Value, json};

fn pod_template(container: &Value) -> Value {
    let template = json!({"spec": {"containers": [container]}});
    json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "web"}, "template": template})
}

#[test]
fn an_update_is_spared_only_the_late_checks_that_the_old_object_fails() {
    let with_pages = |image, amount| {
        pod_template(
            &json!({"name": "web", "image": image, "resources": {"limits": {"cpu": 1, "hugepages-2Mi": amount}}}),
        )
    };
    let builtin = Builtin::default();
    assert_eq!(builtin.validate_update(&with_pages("web", "5Mi"), &with_pages("web", "3Mi")), Ok(()));
    assert!(builtin.validate_update(&with_pages("web", "5Mi"), &with_pages("web", "4Mi")).is_err());
    assert!(builtin.validate_update(&with_pages("", "3Mi"), &with_pages("", "3Mi")).is_err());
}

#[test]
fn some_fields_are_checked_only_when_they_change() {
    let at = |ip| {
        let subset = json!({"addresses": [{"ip": ip}]});
        json!({"apiVersion": "v1", "kind": "Endpoints", "metadata": {"name": "web"}, "subsets": [subset]})
    };
    let builtin = Builtin::default();
    assert_eq!(builtin.validate_update(&at("127.0.0.1"), &at("127.0.0.1")), Ok(()));
    assert!(builtin.validate_update(&at("127.0.0.2"), &at("127.0.0.1")).is_err());
}

#[test]
fn an_earlier_manifest_does_not_say_that_a_claim_is_unbound() {
    let claim = |metadata: &Value, size| {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}});
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})
    };
    let written = json!({"name": "data"});
    let stored = json!({"name": "data", "uid": "a"});
    let builtin = Builtin::default();
    assert_eq!(builtin.validate_update(&claim(&written, "2Gi"), &claim(&written, "1Gi")), Ok(()));
    assert!(builtin.validate_update(&claim(&stored, "2Gi"), &claim(&stored, "1Gi")).is_err());
}

#[test]
fn a_default_that_follows_another_field_is_no_change_between_manifests() {
    let pod = |image| {
        let spec = json!({"containers": [{"name": "web", "image": image}]});
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": spec})
    };
    let job = |parallelism: Option<u8>| {
        let template = json!({"spec": {"restartPolicy": "Never", "containers": [{"name": "work", "image": "work"}]}});
        let spec = json!({"parallelism": parallelism, "template": template});
        json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "work"}, "spec": spec})
    };
    let builtin = Builtin::default();
    assert_eq!(builtin.validate_update(&pod("web:1"), &pod("web:latest")), Ok(()));
    assert_eq!(builtin.validate_update(&job(Some(2)), &job(None)), Ok(()));
}
