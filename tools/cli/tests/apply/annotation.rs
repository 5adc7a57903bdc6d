//! How large a manifest can be before kubectl's copy of it no longer fits among the annotations.

use std::fs;

use crdc_core::tooling::Session;
use crdc_core::write::outgrows_annotations;
use crdc_testkit::Cluster;
use serde_json::{Value, json};

use crate::apply::{file, validator};

/// Metadata, a character, and how often that fits in `spec.zone`.
fn edges() -> [(Value, char, usize); 4] {
    let annotations = json!({"note": "é", "kubectl.kubernetes.io/last-applied-configuration": "{}"});
    [
        (json!({"name": "a"}), 'x', 261_960),
        (json!({"name": "b", "namespace": "default"}), '<', 43_660),
        (json!({"name": "c"}), 'é', 130_980),
        (json!({"name": "d", "annotations": annotations}), 'x', 261_943),
    ]
}

fn assert_edges(fits: impl Fn(&str) -> bool) {
    for (metadata, character, most) in edges() {
        for count in [most + 1, most] {
            let spec = json!({"zone": character.to_string().repeat(count)});
            let dock =
                json!({"apiVersion": "harbour.example.com/v1", "kind": "Dock", "metadata": metadata, "spec": spec});
            assert_eq!(fits(&dock.to_string()), count == most, "{count} of {character} with {metadata}");
        }
    }
}

#[test]
fn the_edge_is_exact() {
    let validator = validator();
    assert_edges(|dock| {
        let mut session = Session::default();
        let manifest = session.parse(dock.as_bytes(), "the manifest").unwrap();
        let kind = validator.kind_of(session.doc.node(manifest)).unwrap();
        !outgrows_annotations(&mut session.doc, kind, manifest)
    });
}

#[test]
#[ignore = "starts a real API server"]
fn kubectl_has_the_same_edge() {
    let cluster = Cluster::start();
    cluster.apply(&fs::read_to_string(file("crd.yaml")).unwrap());
    assert_edges(|dock| {
        let output = cluster.kubectl(&["apply", "-f", "-"], dock);
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() || complaints.contains("Too long"), "{complaints}");
        output.status.success()
    });
}
