//! Without a converter, an update through a version removes the stored fields that this version lacks. The server
//! prunes them from the old object too, so admission sees no change.

use crdc_core::support::{Forbid, Trigger};

use super::Route;
use crate::check::kept::Kept;
use crate::model::{Conversion, Immutable, ListKind, Lock, Schema, Step, Version};

/// One place in the three versions.
#[derive(Clone, Copy)]
struct AcrossVersions<'a> {
    marked: &'a Schema,
    written: Kept<'a>,
    stored: Kept<'a>,
}

impl<'a> AcrossVersions<'a> {
    fn children(self) -> impl Iterator<Item = (Step<'a>, Self)> {
        let written_properties = self.written.properties();
        let stored_properties = self.stored.properties();
        self.marked.children().map(move |(step, marked)| {
            let written = self.written.below(step, &written_properties);
            let stored = self.stored.below(step, &stored_properties);
            (step, Self { marked, written, stored })
        })
    }

    /// Whether an update removes the value, or a part of it.
    fn loses_anything(self) -> bool {
        match (self.stored, self.written) {
            (Kept::Nothing, _) | (_, Kept::All) => false,
            (_, Kept::Nothing) => true,
            _ if self.marked.preserve && self.stored.is_open() && !self.written.is_open() => true,
            _ => self.children().any(|(_, child)| child.loses_anything()),
        }
    }

    fn breaks(self, rule: &Immutable) -> bool {
        let is_removed = matches!(self.written, Kept::Nothing);
        let has_keys = matches!(self.marked.list, ListKind::Map(_));
        let is_at_stake = |forbid: &Forbid| match forbid {
            Forbid::Unset => is_removed,
            // The default takes the place of a value that is removed.
            Forbid::Change => !is_removed || self.marked.default.is_some(),
            Forbid::RemoveItem => is_removed || !has_keys,
            Forbid::Set | Forbid::AddItem => false,
        };
        rule.forbid.iter().any(is_at_stake) && self.loses_anything()
    }
}

pub(super) fn add_locks(route: Route<'_>, storage: &Version, locks: &mut Vec<Lock>) {
    if route.conversion == Conversion::None && route.written.name != route.marked.name {
        let written = Kept::Described(&route.written.schema);
        let root = AcrossVersions { marked: &route.marked.schema, written, stored: Kept::Described(&storage.schema) };
        add_locks_below(route, root, &mut Vec::new(), locks);
    }
}

fn add_locks_below<'a>(route: Route<'_>, site: AcrossVersions<'a>, path: &mut Vec<Step<'a>>, locks: &mut Vec<Lock>) {
    if let Some(rule) = &site.marked.immutable
        && site.breaks(rule)
    {
        let written = &route.written.name;
        let marked = &route.marked.name;
        let detail =
            format!("field is immutable, and {written} would drop what it lacks of it; update through {marked}");
        locks.push(route.lock(Trigger::Update, path, rule, detail));
    }
    for (step, child) in site.children() {
        // An item that is removed whole unsets nothing.
        let is_removed_whole = step.property().is_none() && matches!(child.written, Kept::Nothing);
        if !is_removed_whole {
            path.push(step);
            add_locks_below(route, child, path, locks);
            path.pop();
        }
    }
}
