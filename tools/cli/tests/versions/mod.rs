//! Kinds that have several versions.

mod commands;
mod guard;
mod language;
mod manifests;
mod mistakes;

use crate::repository::checkout::Repository;

const QUEUE: &str = include_str!("../../../../crds/queue.yaml");

/// A kind whose versions v1, v2 and so on have these properties in `spec`, as YAML. The last is stored.
fn crd(specs: &[&str]) -> String {
    let mut text = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
                    metadata: {name: boxes.example.com}\n\
                    spec:\n  group: example.com\n  scope: Namespaced\n  names: {kind: Box, plural: boxes}\n  versions:\n"
        .to_owned();
    for (number, spec) in (1..).zip(specs) {
        let schema = format!("{{type: object, properties: {{spec: {{type: object, properties: {{{spec}}}}}}}}}");
        let storage = number == specs.len();
        text += &format!(
            "  - {{name: v{number}, served: true, storage: {storage}, schema: {{openAPIV3Schema: {schema}}}}}\n"
        );
    }
    text
}

/// From v1 to v2. Its first entry is on the seventh line.
fn conversion(entries: &[&str]) -> String {
    let head = "apiVersion: crdc/v1\nkind: Conversion\ncrd: boxes.example.com\nfrom: v1\nto: v2\nfields:\n";
    entries.iter().fold(head.to_owned(), |text, entry| format!("{text}- {entry}\n"))
}

fn with_queue(files: &[(&str, &str)]) -> Repository {
    Repository::new(&[&[("crds/queue.yaml", QUEUE)], files].concat())
}
