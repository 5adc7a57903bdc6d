//! One leg of an object's way.

use crdc_document::{Document, Id, Tag};

use super::annotation::{Kept, Parcel};
use super::restore::Admitted;
use super::{Audience, Version, losses, restore, steps, strays};
use crate::schema::normalize;

/// Stands before the trees of an object in which a server sent fields that this program does not know. A server sends
/// only what its CRD declares, so that CRD is the newer one, and it gets them back.
const HAS_NEWER_FIELDS: &str = "true,";

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: &'static Version,
    pub to: &'static Version,
    pub here: usize,
    pub next: usize,
    pub audience: Audience,
}

impl Crossing {
    /// What `object` becomes, without its [identity](super::IDENTITY).
    pub fn cross(self, doc: &mut Document, object: Id, kept: &mut Kept) -> Id {
        let source = strays::without(doc, object, self.from.shape);
        let mut arrived = steps::run(doc, self.from.leg_to(self.next).steps, source);
        let mut admitted = if self.audience == Audience::Server { Admitted::Declared } else { Admitted::Anything };
        if let Some(Parcel::Losses(json)) = kept.take(self.to)
            && let Ok(trees) = doc.parse_json_str(&json)
        {
            for tree in doc.children_at(trees, "") {
                if doc.node(tree).tag() == Tag::Object {
                    arrived = restore::into_root(doc, tree, arrived, self.to.shape, admitted);
                } else if admitted == Admitted::Declared {
                    admitted = Admitted::WellTyped;
                }
            }
        }
        // No step makes a stray.
        let declared =
            if admitted == Admitted::Declared { arrived } else { strays::without(doc, arrived, self.to.shape) };
        let has_newer_fields = self.audience == Audience::Server
            && source != object
            && strays(doc.node(object), self.from.shape).iter().any(|stray| !stray.is_null());
        let opening = if has_newer_fields { HAS_NEWER_FIELDS } else { "" };
        let trees = self.losses(doc, object, declared);
        kept.add(self.from, trees.map(|trees| ["[", opening, &trees, "]"].concat()));
        arrived
    }

    /// The trees of what `original` has and `arrived` would not give back, with a comma between them.
    fn losses(self, doc: &mut Document, original: Id, arrived: Id) -> Option<String> {
        let there = self.from.leg_to(self.next);
        let back = self.to.leg_to(self.here).steps;
        let returned = steps::run(doc, back, arrived);
        let mut trees = losses::between(doc.node(original), doc.node(returned), self.from.shape, there)?;
        // A default is no edit, so what is kept must also know the object once a server has filled those in.
        if self.to.has_defaults {
            let defaulted = doc.copy(arrived);
            let nodes = doc.node_count();
            if normalize(doc, defaulted, self.to.shape) && doc.node_count() > nodes {
                let returned = steps::run(doc, back, defaulted);
                let again = losses::values_between(doc.node(original), doc.node(returned), self.from.shape, there);
                if let Some(again) = again.filter(|again| *again != trees) {
                    trees.extend([",", &again]);
                }
            }
        }
        Some(trees)
    }
}
