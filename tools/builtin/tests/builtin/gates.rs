//! Fields behind a feature gate.

use crdc_builtin::Catalog;
use crdc_core::{Request, Verdict};
use serde_json::{Value, json};

fn pod_with_image_volume(reference: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
        "spec": {
            "containers": [{"name": "web", "image": "web", "volumeMounts": [{"name": "model", "mountPath": "/model"}]}],
            "volumes": [{"name": "model", "image": {"reference": reference}}],
        },
    })
}

fn review(release: &str, request: Request<'_>) -> Verdict {
    Catalog::shipped(release.parse().unwrap()).validator(None).review(request)
}

#[test]
fn a_field_whose_gate_is_off_is_dropped_with_a_warning() {
    let verdict = review("1.34", Request::create(pod_with_image_volume("").to_string().as_bytes()));
    assert!(!verdict.object.unwrap().contains("model"));
    let [warning] = verdict.warnings.as_slice() else { panic!("{:?}", verdict.warnings) };
    assert!(warning.contains("spec.volumes[0].image"), "{warning}");
    assert!(warning.contains("a default server of Kubernetes 1.34 drops this"), "{warning}");
}

#[test]
fn it_is_kept_if_the_stored_object_uses_it() {
    let mut pod = pod_with_image_volume("model:1");
    pod["metadata"]["uid"] = "a".into();
    let pod = pod.to_string();
    let verdict = review("1.34", Request::update(pod.as_bytes(), pod.as_bytes()));
    assert!(verdict.object.unwrap().contains("model:1"));
    assert_eq!(verdict.warnings, [""; 0]);
}

#[test]
fn it_is_kept_and_checked_where_the_gates_are_not_known() {
    let verdict = review("1.35", Request::create(pod_with_image_volume("model:1").to_string().as_bytes()));
    assert!(verdict.object.unwrap().contains("model:1"));
    let verdict = review("1.35", Request::create(pod_with_image_volume("").to_string().as_bytes()));
    assert_eq!(verdict.object.unwrap_err().causes[0].field, "spec.volumes[0].image.reference");
}
