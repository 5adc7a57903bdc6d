//! The server converts a write to `/status` only to a version that has that subresource too.

use crdc_core::support::Trigger;

use super::Route;
use crate::model::{Conversion, Immutable, Lock, Step};

pub(super) fn add_locks(route: Route<'_>, locks: &mut Vec<Lock>) {
    let Route { written, marked, conversion } = route;
    // Without a converter, the object is judged as it is written.
    if conversion == Conversion::None || marked.status || !written.status {
        return;
    }
    marked.schema.walk(&mut |path, schema| {
        let Some(rule) = &schema.immutable else { return };
        let twin = written.schema.at_path(path).and_then(|twin| twin.immutable.as_ref());
        if path.first() == Some(&Step::Property("status")) && !twin.is_some_and(|twin| forbids_as_much(twin, rule)) {
            let name = &marked.name;
            let detail =
                format!("field is immutable in {name}, which has no /status; update the object through {name}");
            locks.push(route.lock(Trigger::StatusUpdate, path, rule, detail));
        }
    });
}

fn forbids_as_much(twin: &Immutable, rule: &Immutable) -> bool {
    let is_as_strict = rule.warn || !twin.warn;
    is_as_strict && rule.forbid.iter().all(|forbid| twin.forbid.contains(forbid))
}
