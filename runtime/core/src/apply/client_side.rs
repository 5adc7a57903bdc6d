//! Client-side apply: a three-way JSON merge, which knows nothing of the schema and so replaces every list whole.

use crdc_document::{Document, Id, Node, Tag};

use super::members;

/// One object of the manifest, and what stands at its place in the other two.
struct Counterparts {
    wanted: Id,
    live: Option<Id>,
    previous: Option<Id>,
}

/// `previous` is the manifest that was applied last. What it had and `manifest` lacks is removed.
pub(super) fn merge(doc: &mut Document, manifest: Id, live: Id, previous: Option<Id>) {
    let mut waiting = vec![Counterparts { wanted: manifest, live: Some(live), previous }];
    while let Some(place) = waiting.pop() {
        let wanted = doc.node(place.wanted);
        let mut live = members(place.live.map(|id| doc.node(id)));
        let previous = members(place.previous.map(|id| doc.node(id)));
        let mut children = Vec::new();
        let mut kept = Vec::new();
        for member in wanted.children() {
            let stored = live.remove(member.key()).map(Node::id);
            let before = previous.get(member.key());
            if member.is_null() {
                // A null deletes, but kubectl sends only one that is new.
                if before.is_some_and(|before| before.is_null())
                    && let Some(stored) = stored
                {
                    kept.push(stored);
                }
                continue;
            }
            if member.tag() == Tag::Object {
                waiting.push(Counterparts {
                    wanted: member.id(),
                    live: stored,
                    previous: before.map(|before| before.id()),
                });
            }
            children.push(member.id());
        }
        for (name, stored) in live {
            if !previous.contains_key(name) {
                kept.push(stored.id());
            }
        }
        kept.sort_unstable();
        children.extend(kept.into_iter().map(|stored| doc.copy_member(stored)));
        doc.set_children(place.wanted, &children);
    }
}
