//! The `when` of a reference's targets. It reads the whole referring resource, so it is compiled once that is read.

use super::context::Context;
use crate::cel::{self, Environment, Expected, OldSelf};
use crate::model::{Additional, Program, Schema};

/// Compiles every `when` below `root`. A target whose condition does not compile is dropped.
pub(super) fn compile(root: &mut Schema, context: &mut Context<'_>) {
    // Compiling reads all of `root`, so the results are stored in a second pass.
    let environment = Environment { schema: root, old_self: OldSelf::Absent, server: None };
    let mut programs = Vec::new();
    root.walk(&mut |_, schema| {
        let Some(reference) = &schema.reference else { return };
        for to in &reference.to {
            if let Some(written) = &to.when_source {
                programs.push(cel::compile(written, environment, Expected::Bool, context.sources, context.report));
            }
        }
    });
    if !programs.is_empty() {
        attach(root, &mut programs.into_iter());
    }
}

/// Visits the schemas in the order of [`Schema::walk`], which is that of `programs`.
fn attach(schema: &mut Schema, programs: &mut impl Iterator<Item = Option<Program>>) {
    if let Some(reference) = &mut schema.reference {
        for to in &mut reference.to {
            if to.when_source.is_some() {
                to.when = programs.next().flatten();
            }
        }
        reference.to.retain(|to| to.when_source.is_none() || to.when.is_some());
    }
    for (_, property) in &mut schema.properties {
        attach(property, programs);
    }
    if let Some(items) = &mut schema.items {
        attach(items, programs);
    }
    if let Additional::Values(values) = &mut schema.additional {
        attach(values, programs);
    }
}
