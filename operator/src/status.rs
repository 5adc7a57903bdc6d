//! A subscription's status, from the outcome of resolving its references.

use crdc_generated::crdc_runtime::references::{ResolveError, State};
use crdc_generated::crdc_runtime::{Condition, ConditionStatus};
use crdc_generated::messaging_example_com::v1::subscription::{ResolvedReferences, Status, Subscription};
use k8s_openapi::jiff::Timestamp;

const READY: &str = "Ready";

pub fn of(subscription: &Subscription, resolved: &Result<ResolvedReferences, ResolveError>) -> Status {
    let (status, reason) = match resolved {
        Ok(_) => (ConditionStatus::True, "Resolved"),
        Err(ResolveError::Unresolved(failures)) => match failures.first().map(|failure| failure.state) {
            Some(State::NotFound) => (ConditionStatus::False, "TargetNotFound"),
            Some(State::NotReady) => (ConditionStatus::False, "TargetNotReady"),
            _ => (ConditionStatus::False, "Unresolved"),
        },
        Err(_) => (ConditionStatus::Unknown, "LookupFailed"),
    };
    let mut earlier = subscription.status.iter().filter_map(|status| status.conditions.as_ref()).flatten();
    let since = earlier.find(|condition| condition.r#type == READY && condition.status == status);
    let ready = Condition {
        r#type: READY.to_owned(),
        status,
        reason: reason.to_owned(),
        message: resolved.as_ref().err().map(ToString::to_string).unwrap_or_default(),
        last_transition_time: since
            .map_or_else(|| format!("{:.0}", Timestamp::now()), |ready| ready.last_transition_time.clone()),
        observed_generation: subscription.metadata.generation,
    };
    let topic_path = resolved.as_ref().ok().and_then(|references| references.topic_ref.clone());
    Status { topic_path: topic_path.or_else(|| subscription.spec.topic_path.clone()), conditions: Some(vec![ready]) }
}
