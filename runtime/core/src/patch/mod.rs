//! The three patches that are no apply. Each changes an object in its place, and leaves the patch as it is.

mod json;
mod merge;
mod order;
mod strategic;

use crdc_document::{Document, Id, Node, Tag};
pub use merge::drop_nulls;

use crate::shape::Shape;
use crate::write::Refusal;

/// A `Content-Type` of PATCH.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatchType {
    /// A list of operations, as in RFC 6902.
    Json,
    /// A part of the object, as in RFC 7386.
    Merge,
    /// The same, but with some lists of built-in kinds merged by a key.
    Strategic,
}

impl PatchType {
    /// Changes `object`, which is left half changed on an error.
    pub fn apply(self, doc: &mut Document, shape: &'static Shape, object: Id, patch: Id) -> Result<(), Refusal> {
        match (self, doc.node(patch).tag()) {
            (Self::Json, Tag::List) => json::apply(doc, object, patch),
            (Self::Json, _) => Err(Refusal::BadRequest("a JSON patch must be a list of operations".to_owned())),
            (Self::Merge, Tag::Object) => {
                merge::apply(doc, object, patch);
                Ok(())
            }
            (Self::Strategic, Tag::Object) => strategic::apply(doc, shape, object, patch),
            (Self::Merge | Self::Strategic, _) => {
                Err(Refusal::BadRequest("a merge patch must be an object".to_owned()))
            }
        }
    }
}

/// An object's members, to be changed by name in constant time and then written back.
struct Members {
    object: Id,
    ids: Vec<Option<Id>>,
    positions: std::collections::HashMap<String, usize>,
}

impl Members {
    fn of(object: Node<'_>) -> Self {
        Self {
            object: object.id(),
            ids: object.children().map(|member| Some(member.id())).collect(),
            positions: object.children().map(|member| member.key().to_owned()).zip(0..).collect(),
        }
    }

    fn get(&self, name: &str) -> Option<Id> {
        self.ids[*self.positions.get(name)?]
    }

    /// `member` has that name already.
    fn set(&mut self, name: &str, member: Option<Id>) {
        let position = *self.positions.entry(name.to_owned()).or_insert(self.ids.len());
        self.ids.resize(self.ids.len().max(position + 1), None);
        self.ids[position] = member;
    }

    fn write(self, doc: &mut Document) {
        let ids: Vec<_> = self.ids.into_iter().flatten().collect();
        doc.set_children(self.object, &ids);
    }
}
