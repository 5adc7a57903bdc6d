//! `crdc diff`.

mod admission;
mod command;
mod own_crds;
mod schemas;
mod sizes;
mod soundness;

/// A CRD whose `spec` has this schema, which is on line 16.
fn crd(spec: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: kites.example.com}}
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: Kite, plural: kites}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {spec}
"
    )
}

/// Each finding as `level harm field`.
fn summary(changes: &crdc::diff::Changes) -> Vec<String> {
    changes.findings.iter().map(|it| format!("{} {} {}", it.level.as_str(), it.harm.as_str(), it.field)).collect()
}
