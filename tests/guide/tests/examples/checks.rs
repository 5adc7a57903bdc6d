//! The Rust of the pages on checking manifests, built-in kinds and changes to CRDs.

use std::fs;

use crdc::Config;
use crdc::diff::{Diff, Level};
use crdc_generated::VALIDATOR;
use k8s_openapi::api::core::v1::ConfigMap;

use super::Outcome;

#[test]
fn a_file_is_checked() -> Outcome {
    let file = &fs::read_to_string("../../examples/orders.yaml")?.replace("partitions", "partitons");
    for outcome in crdc_runtime::yaml::check(&VALIDATOR, file) {
        for problem in &outcome.problems {
            println!("{}:{}: {}: {problem}", problem.line, problem.column, outcome.identity);
        }
    }
    assert_eq!(crdc_runtime::yaml::check(&VALIDATOR, file)[1].problems[0].field, "spec.partitons");
    Ok(())
}

#[test]
fn a_built_in_object_is_judged() -> Outcome {
    let mut settings = ConfigMap::default();
    settings.metadata.name = Some("settings".to_owned());
    let edited = ConfigMap { immutable: Some(true), ..settings.clone() };
    let kubernetes = crdc_builtin::Builtin::default(); // or Builtin::new("1.32".parse()?)
    kubernetes.validate(&settings)?;
    kubernetes.validate_update(&edited, &settings)?;
    assert!(kubernetes.validate_update(&settings, &edited).is_err());
    Ok(())
}

#[test]
fn two_sets_of_crds_are_compared() -> Outcome {
    let released = "crds";
    let changes = Diff::new(Config::new(released), Config::new("crds")).run()?;
    assert!(!changes.reaches(Level::Possible), "{:#?}", changes.findings);
    assert_eq!(changes.crds, 1);
    Ok(())
}
