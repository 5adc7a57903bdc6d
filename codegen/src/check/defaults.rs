//! A default must fit its own schema. The schema is planned and linked, so the validators themselves decide.

use crdc_core::support::judge_default;
use crdc_core::{Cause, Release};

use super::context::Position;
use crate::diagnostics::Report;
use crate::link;
use crate::model::Schema;
use crate::plan::Planner;

pub(super) fn check(schema: &Schema, position: Position, release: Release, report: &mut Report) {
    let Some(default) = &schema.default else { return };
    let mut planner = Planner::without_defaults();
    let shape = planner.root_shape(schema, "default");
    let plan = planner.finish();
    let faults = match judge_default(link::tables(&plan).shape(shape), &default.to_json(), release) {
        Ok(faults) => faults,
        Err(error) => return report.error_or_gap(default.at, format!("the default cannot be read: {}", error.message)),
    };
    let unknown = faults.unknown_fields.iter().map(|name| format!("unknown field `{name}`"));
    let misfits: Vec<_> = unknown.chain(faults.schema.iter().map(describe)).collect();
    if !misfits.is_empty() {
        let message = format!("the default does not fit its schema: {}", misfits.join("; "));
        if position.in_map {
            report.unsupported(default.at, message);
        } else {
            report.error_or_gap(default.at, message);
        }
    }
    // With these the validators work all the same.
    let mut refusals = faults.metadata;
    // A build script has no database of time zones, without which a sound rule could seem to fail.
    if cfg!(feature = "link") || !plan.uses.named_zones {
        refusals.extend(faults.rules);
    }
    for cause in &refusals {
        let message = format!("the default is not valid: {}", describe(cause));
        if position.in_map {
            report.warning(default.at, message);
        } else {
            report.refusal(default.at, message);
        }
    }
}

/// The server's sentences name a path, which for the default itself is empty.
fn describe(cause: &Cause) -> String {
    cause.to_string().replace(":  in body", ":").replace(r#"Invalid value: "": "" must"#, "it must")
}
