//! Checking manifests, with a line and a column for each problem. The `validate` command runs the same code.
//!
//! ```no_run
//! # mod crdc_runtime { pub use crdc_tools::check as yaml; }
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

pub(crate) mod checker;
pub(crate) mod classify;
pub(crate) mod explain;
pub(crate) mod lists;
mod outcome;
pub(crate) mod placeholders;
pub(crate) mod policy;
mod problem;
pub(crate) mod redaction;
pub(crate) mod secrets;
pub(crate) mod size;
pub(crate) mod source;
mod suggest;

use std::ops::ControlFlow;

use crdc_core::Validator;

pub use outcome::{Identity, Outcome, Status};
pub use problem::{Code, Problem, Severity};

use checker::{Checker, Recipient};
use classify::Catalog;
use policy::Policy;
use source::Source;

/// Judges the creation of each object in a YAML or JSON file, as `validate` does without flags.
///
/// The outcomes are in the order of the file: one for each document, or for each item of a `List`, and none for a
/// document that is empty. Text that cannot be read gives an outcome too, with [`Status::Error`].
pub fn check(validator: &Validator, file: impl AsRef<[u8]>) -> Vec<Outcome> {
    let source = match Source::decode(file.as_ref().to_vec()) {
        Ok(source) => source,
        Err(error) => {
            let problem = Problem::new(Severity::Error, Code::Syntax, "", &error.message);
            return vec![Outcome::new(Status::Error, Identity::default(), vec![problem])];
        }
    };
    let catalog = Catalog::new(validator);
    let policy = Policy::default();
    let mut outcomes = Vec::new();
    // A list takes every outcome, so the check never stops early.
    let _ = Checker::new(&catalog, &policy).check(&source, &crdc_yaml::split(&source.text), &mut outcomes);
    outcomes
}

impl Recipient for Vec<Outcome> {
    fn record(
        &mut self,
        status: Status,
        problems: Vec<Problem>,
        identify: impl FnOnce() -> Identity,
    ) -> ControlFlow<()> {
        self.push(Outcome::new(status, identify(), problems));
        ControlFlow::Continue(())
    }
}
