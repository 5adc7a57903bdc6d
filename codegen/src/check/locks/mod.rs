//! The writes that could get round an extension unseen, which admission therefore refuses as a whole.
//!
//! Every served version's extensions hold for a write through any version. Mostly admission can judge them, on the
//! object as the server converts it. These are the cases in which it cannot.

mod pruning;
mod scale;
mod status;

use crdc_core::support::Trigger;

use crate::model::{Conversion, Crd, Immutable, Lock, Step, Version, spell};

pub(super) fn add(crd: &mut Crd) {
    let found: Vec<_> = crd.versions.iter().map(|written| locks_on(crd, written)).collect();
    for (version, locks) in crd.versions.iter_mut().zip(found) {
        version.locks = locks;
    }
}

/// A version that is written through, and a version whose extensions are at stake. They may be the same.
#[derive(Clone, Copy)]
struct Route<'a> {
    written: &'a Version,
    marked: &'a Version,
    conversion: Conversion,
}

fn locks_on(crd: &Crd, written: &Version) -> Vec<Lock> {
    let mut locks = Vec::new();
    for marked in &crd.versions {
        let route = Route { written, marked, conversion: crd.conversion };
        scale::add_locks(route, &mut locks);
        status::add_locks(route, &mut locks);
        if let Some(storage) = crd.storage() {
            pruning::add_locks(route, storage, &mut locks);
        }
    }
    // Versions often have the same extensions.
    locks.sort();
    locks.dedup();
    locks
}

impl Route<'_> {
    /// The lock that guards `rule`, which stands at `path` in the marked version.
    fn lock(self, trigger: Trigger, path: &[Step<'_>], rule: &Immutable, detail: String) -> Lock {
        Lock { trigger, field: spell(path), detail, warn: rule.warn, exempt_users: self.marked.exempt_users.clone() }
    }
}
