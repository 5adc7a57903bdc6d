//! What anchors stand for, and the limits on repeating it.

use std::collections::HashMap;

use super::resolve::Scalar;
use super::{Result, fail};
use crate::Id;

/// A request of 3 MiB holds at most 1.6 million values.
const MAX_COPIED_NODES: usize = 4_000_000;
const MAX_COPIED_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(super) enum Anchored {
    Scalar(Scalar),
    /// A collection that has not ended yet.
    Open(Id),
    /// `visits` is what it adds to [`Aliases::visits`].
    Collection {
        id: Id,
        visits: usize,
    },
}

#[derive(Default)]
pub(super) struct Aliases<'a> {
    anchors: HashMap<&'a str, Anchored>,
    /// The keys, values and aliases so far, with aliases expanded.
    pub visits: usize,
    visits_through_aliases: usize,
    copied_nodes: usize,
    copied_bytes: usize,
}

impl<'a> Aliases<'a> {
    pub fn define(&mut self, name: &'a str, value: Anchored) {
        self.anchors.insert(name, value);
    }

    /// Ends an anchored collection, unless something inside it has taken its name.
    pub fn complete(&mut self, name: &str, id: Id, visits_before: usize) {
        if let Some(anchored) = self.anchors.get_mut(name)
            && matches!(anchored, Anchored::Open(open) if *open == id)
        {
            *anchored = Anchored::Collection { id, visits: self.visits - visits_before };
        }
    }

    /// Looks up the alias at `at`; the answer is never `Open`.
    pub fn expand(&mut self, name: &str, at: usize) -> Result<Anchored> {
        // The name is not quoted, since it may be a password that starts with `*`.
        let Some(&anchored) = self.anchors.get(name) else {
            return fail(at, "no anchor of this name comes before this alias; quote the value if it is text");
        };
        let visits = match anchored {
            Anchored::Scalar(_) => 1,
            Anchored::Collection { visits, .. } => visits,
            Anchored::Open(_) => return fail(at, "the alias is inside the value that it repeats"),
        };
        self.visits += visits;
        self.visits_through_aliases += visits;
        if self.is_excessive() {
            return fail(at, "aliases expand to a larger share of the document than kubectl allows");
        }
        Ok(anchored)
    }

    /// go-yaml's rule: aliases may make up 99% of a small document, falling to 10% of a huge one.
    fn is_excessive(&self) -> bool {
        let hugeness = ((self.visits as f64 - 400_000.0) / 3_600_000.0).clamp(0.0, 1.0);
        self.visits > 1000 && self.visits_through_aliases as f64 / self.visits as f64 > 0.99 - 0.89 * hugeness
    }

    /// Accounts for a copy that is about to be made. Strings are shared, but every reader pays for each use.
    pub fn charge(&mut self, nodes: usize, bytes: usize, at: usize) -> Result<()> {
        self.copied_nodes += nodes;
        self.copied_bytes += bytes;
        if self.copied_nodes > MAX_COPIED_NODES {
            return fail(at, "aliases and merge keys expand to more than the limit of 4,000,000 values");
        }
        if self.copied_bytes > MAX_COPIED_BYTES {
            return fail(at, "aliases and merge keys expand to more than the limit of 64 MiB of text");
        }
        Ok(())
    }
}
