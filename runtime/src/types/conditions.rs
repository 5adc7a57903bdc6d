//! Finding and setting conditions.

use std::time::SystemTime;

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::jiff::Timestamp;

use super::{Condition, ConditionStatus};

impl Condition {
    /// A condition without a time, which [`Conditions`] supplies. `status` can be a `bool`.
    pub fn new(
        type_: impl Into<String>,
        status: impl Into<ConditionStatus>,
        reason: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            r#type: type_.into(),
            status: status.into(),
            reason: reason.into(),
            message: message.into(),
            last_transition_time: String::new(),
            observed_generation: None,
        }
    }
}

impl From<bool> for ConditionStatus {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

/// A list of conditions, or a kind that has one at `status.conditions`.
///
/// A CRD's own form of condition is read and written by the standard names, and its other fields are left alone.
///
/// ```
/// use crdc_runtime::{Condition, Conditions};
///
/// let mut conditions = Vec::<Condition>::new();
/// assert!(conditions.set_condition(Condition::new("Ready", true, "Provisioned", "")));
/// assert!(!conditions.set_condition(Condition::new("Ready", true, "Provisioned", "")));
/// assert!(conditions.is_condition_true("Ready"));
/// ```
pub trait Conditions {
    /// The condition of this type.
    fn condition(&self, type_: &str) -> Option<Condition>;

    /// Stores [`next_condition`](Self::next_condition) in place of any of its type. Returns whether that was a change.
    fn set_condition(&mut self, condition: Condition) -> bool;

    /// Returns whether there was one of this type.
    fn remove_condition(&mut self, type_: &str) -> bool;

    /// Whether the condition of this type is there, and `True`.
    fn is_condition_true(&self, type_: &str) -> bool {
        self.condition(type_).is_some_and(|condition| condition.status == ConditionStatus::True)
    }

    /// `condition` as it should be stored next, such as by a server-side apply.
    ///
    /// The transition time stays while the status does. Otherwise it is the one given, or now. A kind also fills in
    /// `observed_generation`.
    fn next_condition(&self, condition: Condition) -> Condition {
        let stored = self.condition(&condition.r#type);
        succeeding(stored, condition, self.generation_to_observe())
    }

    #[doc(hidden)]
    fn generation_to_observe(&self) -> Option<i64> {
        None
    }
}

/// `condition` as it is stored in place of `stored`.
pub fn succeeding(stored: Option<Condition>, mut condition: Condition, generation: Option<i64>) -> Condition {
    if let Some(stored) = stored
        && stored.status == condition.status
        && !stored.last_transition_time.is_empty()
    {
        condition.last_transition_time = stored.last_transition_time;
    } else if condition.last_transition_time.is_empty() {
        condition.last_transition_time = format!("{:.0}", now());
    }
    condition.observed_generation = condition.observed_generation.or(generation);
    condition
}

impl Conditions for Vec<Condition> {
    fn condition(&self, type_: &str) -> Option<Condition> {
        self.iter().find(|condition| condition.r#type == type_).cloned()
    }

    fn set_condition(&mut self, condition: Condition) -> bool {
        let next = self.next_condition(condition);
        let position = self.iter().position(|stored| stored.r#type == next.r#type);
        put(self, position, next)
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.extract_if(.., |condition| condition.r#type == type_).count() > 0
    }
}

/// k8s-openapi's conditions hold only real times, so a given time that is not one counts as now.
impl Conditions for Vec<meta::Condition> {
    fn condition(&self, type_: &str) -> Option<Condition> {
        self.iter().find(|condition| condition.type_ == type_).cloned().map(Condition::from)
    }

    fn set_condition(&mut self, condition: Condition) -> bool {
        let next = self.next_condition(condition);
        let position = self.iter().position(|stored| stored.type_ == next.r#type);
        let next = meta::Condition {
            last_transition_time: meta::Time(next.last_transition_time.parse().unwrap_or_else(|_| now())),
            type_: next.r#type,
            status: next.status.to_string(),
            reason: next.reason,
            message: next.message,
            observed_generation: next.observed_generation,
        };
        put(self, position, next)
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.extract_if(.., |condition| condition.type_ == type_).count() > 0
    }
}

impl<T: Conditions + Default> Conditions for Option<T> {
    fn condition(&self, type_: &str) -> Option<Condition> {
        self.as_ref()?.condition(type_)
    }

    fn set_condition(&mut self, condition: Condition) -> bool {
        self.get_or_insert_default().set_condition(condition)
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.as_mut().is_some_and(|conditions| conditions.remove_condition(type_))
    }

    fn generation_to_observe(&self) -> Option<i64> {
        self.as_ref()?.generation_to_observe()
    }
}

/// Replaces the item at `position`, or else appends. Returns whether the list changed.
fn put<T: PartialEq>(list: &mut Vec<T>, position: Option<usize>, item: T) -> bool {
    match position {
        Some(position) if list[position] == item => return false,
        Some(position) => list[position] = item,
        None => list.push(item),
    }
    true
}

/// To the second, as the server keeps it. `Timestamp::now` needs a feature that k8s-openapi leaves off.
fn now() -> Timestamp {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Timestamp::from_second(elapsed.as_secs().cast_signed()).unwrap_or_default()
}
