//! Opt-in lints for the conventions of Kubernetes APIs that show in a CRD.

mod field;
mod table;

use crdc_codegen::diagnostics::Report;
use crdc_codegen::model::{Crd, Schema, Step, Version, spell};
use field::Field;
pub use table::{LINTS, Lint, Set};

pub fn run(crd: &Crd, lints: &[&'static Lint], report: &mut Report) {
    for version in &crd.versions {
        visit(version, &version.schema, &mut Vec::new(), lints, report);
    }
}

/// Lints what is below `parent`.
fn visit<'a>(
    version: &'a Version,
    parent: &'a Schema,
    path: &mut Vec<Step<'a>>,
    lints: &[&'static Lint],
    report: &mut Report,
) {
    for (step, schema) in parent.children() {
        // These are Kubernetes' own.
        if parent.resource && matches!(step, Step::Property("apiVersion" | "kind" | "metadata")) {
            continue;
        }
        path.push(step);
        let field = Field { version, path, parent, schema };
        for lint in lints.iter().filter(|lint| (lint.finds)(&field)) {
            report.lint(schema.at, lint.name, format!("`{}` {}: {}", spell(path), lint.finding, lint.reason));
        }
        visit(version, schema, path, lints, report);
        path.pop();
    }
}
