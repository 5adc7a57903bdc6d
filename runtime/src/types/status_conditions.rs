//! The conditions in a kind's status. They are reached as JSON, since each CRD may give them a type of its own.

use super::decode::fresh;
use super::{Blank, Condition, Json, Wire};

pub use super::conditions::succeeding;

const CONDITIONS: &str = "conditions";

pub fn find(status: &dyn Wire, type_: &str) -> Option<Condition> {
    let status = status.view().to_json();
    let stored = status[CONDITIONS].as_array()?.iter().find(|stored| stored["type"] == type_)?;
    Some(fresh(stored.clone()))
}

pub fn set<S: Wire + Blank + PartialEq>(status: &mut S, condition: &Condition) -> bool {
    let edited = with_condition(status.view().to_json(), condition);
    // Reading drops the members that this CRD's conditions lack, so they never count as a change.
    let edited = fresh(edited);
    let has_changed = *status != edited;
    *status = edited;
    has_changed
}

fn with_condition(mut status: Json, condition: &Condition) -> Json {
    let mut list = match status[CONDITIONS].take() {
        Json::Array(list) => list,
        _ => Vec::new(),
    };
    let mut next = condition.view().to_json();
    match list.iter_mut().find(|stored| stored["type"] == condition.r#type) {
        Some(Json::Object(stored)) => {
            stored.remove("observedGeneration");
            if let Some(members) = next.as_object_mut() {
                stored.append(members);
            }
        }
        _ => list.push(next),
    }
    status[CONDITIONS] = list.into();
    status
}

pub fn remove<S: Wire + Blank>(status: &mut S, type_: &str) -> bool {
    let mut edited = status.view().to_json();
    let Some(Json::Array(list)) = edited.get_mut(CONDITIONS) else { return false };
    if list.extract_if(.., |stored| stored["type"] == type_).count() == 0 {
        return false;
    }
    *status = fresh(edited);
    true
}
