//! A default must fit its own schema. The schema is planned and linked, so the validators themselves decide.

use crdc_runtime::Cause;
use crdc_runtime::support::judge_default;

use crate::diagnostics::Report;
use crate::link;
use crate::model::Schema;
use crate::plan::Planner;

pub(super) fn check(schema: &Schema, report: &mut Report) {
    let Some(default) = &schema.default else { return };
    let mut planner = Planner::without_defaults();
    let shape = planner.root_shape(schema, "default");
    let plan = planner.finish();
    let faults = match judge_default(link::tables(&plan).shape(shape), &default.to_json()) {
        Ok(faults) => faults,
        Err(error) => return report.error_or_gap(default.at, format!("the default cannot be read: {}", error.message)),
    };
    let unknown = faults.unknown_fields.iter().map(|name| format!("unknown field `{name}`"));
    let misfits: Vec<_> = unknown.chain(faults.schema.iter().map(describe)).collect();
    if !misfits.is_empty() {
        report.error_or_gap(default.at, format!("the default does not fit its schema: {}", misfits.join("; ")));
    }
    // These are only warnings, since the validators work all the same.
    let mut refusals = faults.metadata;
    // A build script has no database of time zones, without which a sound rule could seem to fail.
    if cfg!(feature = "link") || !plan.uses.named_zones {
        refusals.extend(faults.rules);
    }
    for cause in &refusals {
        report.warning(default.at, format!("the server refuses a CRD with this default: {}", describe(cause)));
    }
}

/// The server's sentences name a path, which for the default itself is empty.
fn describe(cause: &Cause) -> String {
    cause.to_string().replace(":  in body", ":").replace(r#"Invalid value: "": "" must"#, "it must")
}
