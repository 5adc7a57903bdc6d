//! One reference, as the tools report it.

use crdc_core::references::{Batch, Resolved, State, Target, Unresolved};

pub(crate) struct Link {
    pub field: String,
    pub target: Option<Target>,
    /// Where the target is among the objects.
    pub to: Option<usize>,
    pub failure: Option<State>,
    /// Someone must edit a manifest: waiting for controllers will not mend it.
    pub is_broken: bool,
    /// The target need not be applied first.
    pub is_weak: bool,
    pub awaits_readiness: bool,
    /// The value, or why there is none.
    pub detail: String,
}

impl Link {
    pub fn state(&self) -> &'static str {
        self.failure.map_or("resolved", State::as_str)
    }

    /// It has no value yet, but its target is there, and a controller may supply one.
    pub fn is_waiting(&self) -> bool {
        matches!(self.failure, Some(State::NotReady | State::MissingValue)) && !self.is_broken
    }

    /// What JSON calls `detail`.
    pub fn detail_key(&self) -> &'static str {
        if self.failure.is_none() { "value" } else { "message" }
    }
}

impl From<Result<Resolved, Unresolved>> for Link {
    fn from(outcome: Result<Resolved, Unresolved>) -> Self {
        match outcome {
            Ok(Resolved { field, target, value, is_weak, awaits_readiness, .. }) => Self {
                field,
                target,
                to: None,
                failure: None,
                is_broken: false,
                is_weak,
                awaits_readiness,
                detail: value,
            },
            Err(Unresolved { field, target, key, state, cause, is_optional, is_weak, awaits_readiness, .. }) => {
                let lacks_key = state == State::MissingValue && key.is_some();
                let is_fault = lacks_key || matches!(state, State::NotFound | State::Cycle | State::NotPermitted);
                let is_excused = is_optional && state != State::Found;
                let detail = if is_excused { format!("{cause}, but it may stay unresolved") } else { cause };
                let is_broken = is_fault && !is_optional;
                Self { field, target, to: None, failure: Some(state), is_broken, is_weak, awaits_readiness, detail }
            }
        }
    }
}

pub(crate) fn links_of(batch: &mut Batch<'_>, object: &str) -> Vec<Link> {
    batch.resolve(object).into_iter().map(Link::from).collect()
}
