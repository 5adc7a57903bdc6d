//! Checking manifests, with a line and a column for each problem. The `validate` command runs the same code.
//!
//! ```no_run
//! # mod crdc_runtime { pub use crdc_manifests as yaml; }
//! # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
//! use crdc_runtime::yaml::{self, Status};
//!
//! let file = "\
//! apiVersion: messaging.example.com/v1
//! kind: Topic
//! metadata: {name: orders}
//! spec:
//!   tenantRef: {name: shop}
//!   region: eu-west
//!   partitons: 12
//! ";
//! let outcomes = yaml::check(&VALIDATOR, file);
//! assert_eq!(outcomes[0].status, Status::Invalid);
//! let problem = &outcomes[0].problems[0];
//! assert_eq!((problem.line, problem.column), (7, 3));
//! assert_eq!(problem.to_string(), r#"spec.partitons: unknown field; did you mean "partitions"?"#);
//! ```

#[doc(hidden)]
pub mod checker;
#[doc(hidden)]
pub mod classify;
mod explain;
#[doc(hidden)]
pub mod kubectl;
#[doc(hidden)]
pub mod lists;
#[doc(hidden)]
pub mod placeholders;
#[doc(hidden)]
pub mod policy;
#[doc(hidden)]
pub mod redaction;
#[doc(hidden)]
pub mod secrets;
#[doc(hidden)]
pub mod size;
mod suggest;
mod unjudged;
#[doc(hidden)]
pub mod variables;

use std::ops::ControlFlow;
use std::path::PathBuf;

use checker::{Checker, Recipient};
use classify::Classifier;
use crdc_core::Validator;
use crdc_document::files::SourceFile;
use crdc_document::yaml;
use crdc_report::Diagnostic;
pub use crdc_report::{Code, Diagnostic as Problem, Identity, Outcome, Severity, Status};
#[doc(hidden)]
pub use explain::Refusal;
use policy::Policy;

/// Judges the creation of each object in a YAML or JSON file, as `validate` does without flags.
///
/// The outcomes are in the order of the file: one for each document, or for each item of a `List`, and none for a
/// document that is empty. Text that cannot be read gives an outcome too, with [`Status::Error`].
pub fn check(validator: &Validator, file: impl AsRef<[u8]>) -> Vec<Outcome> {
    let source = match SourceFile::decode(PathBuf::new(), file.as_ref().to_vec()) {
        Ok(source) => source,
        Err(error) => {
            let problem = Diagnostic::new(Severity::Error, Code::Syntax, "", &error.message);
            return vec![Outcome::new(Status::Error, Identity::default(), vec![problem])];
        }
    };
    let catalog = Classifier::new(validator);
    let policy = Policy::default();
    let mut outcomes = Vec::new();
    // A list takes every outcome, so the check never stops early.
    let _ = Checker::new(&catalog, &policy).check(&source, &yaml::split(&source.text), &mut outcomes);
    outcomes
}

impl Recipient for Vec<Outcome> {
    fn record(
        &mut self,
        status: Status,
        problems: Vec<Diagnostic>,
        identify: impl FnOnce() -> Identity,
    ) -> ControlFlow<()> {
        self.push(Outcome::new(status, identify(), problems));
        ControlFlow::Continue(())
    }
}
