//! Changes that make admission refuse a write, though the written version's own schema is as it was.

use crdc::Config;
use crdc::diff::Diff;

use crate::diff::{crd, summary};

const FREE: &str = "{type: object, properties: {replicas: {type: integer}}}";
const FIXED: &str = "{type: object, properties: {replicas: {type: integer, x-crdc-immutable: true}}}";

fn findings(old: &str, new: &str) -> Vec<String> {
    let empty = tempfile::tempdir().unwrap();
    let old = Config::new(empty.path()).input_text("old.yaml", old);
    let new = Config::new(empty.path()).input_text("new.yaml", new);
    summary(&Diff::new(old, new).run().unwrap())
}

fn with_second_version(first: &str, second: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{spec: {second}}}}}}}");
    format!("{}  - {{name: v2, served: true, storage: false, schema: {schema}}}\n", crd(first))
}

#[test]
fn a_new_version_brings_its_extensions_to_the_others() {
    assert_eq!(findings(&crd(FREE), &with_second_version(FREE, FIXED)), ["possible update ."]);
    assert_eq!(findings(&crd(FIXED), &with_second_version(FIXED, FIXED)), [""; 0]);
}

#[test]
fn a_new_lock_is_reported() {
    let scale = "    subresources: {scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}\n";
    let scalable = crd(FIXED) + scale;
    assert!(findings(&crd(FIXED), &scalable).contains(&"possible update spec.replicas".to_owned()));
    assert_eq!(findings(&scalable, &scalable), [""; 0]);
}
