//! The term of a version's locks.

use crdc_core::support::Trigger;

use super::cel::{self, Case, FaultPath};
use super::scope::Scope;
use super::variables::Variables;
use crate::model::Lock;

pub(super) fn term(variables: &mut Variables, locks: &[&Lock]) -> String {
    let mut terms = Vec::new();
    for lock in locks {
        let mut conditions = vec![triggered(variables, lock.trigger)];
        if !lock.exempt_users.is_empty() {
            let tests: Vec<_> = lock.exempt_users.iter().map(|pattern| cel::user_matches(pattern)).collect();
            let is_exempt = variables.combine(&Scope::default(), "exempt", &tests, cel::disjunction);
            conditions.push(format!("!{}", variables.declare("exempt", &is_exempt)));
        }
        let fault = FaultPath::default().field(&lock.field).fault(&lock.detail);
        terms.push(cel::first_of(&[Case { condition: conditions.join(" && "), fault }]));
    }
    variables.combine(&Scope::default(), "faults", &terms, cel::concatenation)
}

fn triggered(variables: &mut Variables, trigger: Trigger) -> String {
    const SUBRESOURCE: &str = "request.?subResource.orValue('')";
    // A Scale leaves out replicas that are 0.
    let mut replicas = |stem, scale| variables.declare(stem, &format!("dyn({scale}).?spec.?replicas.orValue(0)"));
    match trigger {
        Trigger::Update => "true".to_owned(),
        Trigger::StatusUpdate => format!("{SUBRESOURCE} == 'status'"),
        Trigger::Scaling => {
            format!("{SUBRESOURCE} == 'scale' && {} != {}", replicas("new", "object"), replicas("old", "oldObject"))
        }
        Trigger::ScalingFromZero => format!("{SUBRESOURCE} == 'scale' && {} == 0", replicas("old", "oldObject")),
    }
}
