//! Between the versions of a kind, with nothing lost.
//!
//! A conversion runs the [steps](Step) that lead to a neighbouring version, and then those that lead back. Whatever does
//! not come back is a *loss*, and travels in an annotation until the object returns.

mod annotation;
mod crossing;
mod digest;
mod guard;
mod likeness;
mod losses;
mod restore;
mod steps;
mod strays;

use std::{fmt, iter};

pub use annotation::KEPT_ANNOTATION;
pub(crate) use annotation::written as kept_text;
use annotation::{Kept, Parcel};
use crdc_document::{Document, Id, Node, path};
use crossing::Crossing;
pub use steps::{Codec, Entries, Expression, Hook, Step};
pub use strays::strays;

use crate::shape::{ANY, Shape};

/// How an object of one version becomes one of another.
#[derive(Clone, Copy)]
pub enum Conversion {
    /// Only its `apiVersion` changes.
    None,
    /// By a webhook that crdc cannot run.
    Elsewhere,
    /// By the `Conversion` documents among the inputs.
    Declared(&'static Versions),
}

/// All the versions of a CRD, served or not. Their legs join them into a tree.
pub struct Versions {
    pub all: &'static [Version],
    /// A position in `all`.
    pub storage: usize,
}

pub struct Version {
    pub api_version: &'static str,
    pub shape: &'static Shape,
    pub has_defaults: bool,
    pub has_rules: bool,
    pub legs: &'static [Leg],
}

/// The way to a neighbouring version.
pub struct Leg {
    /// A position among the versions.
    pub to: usize,
    pub steps: &'static [Step],
    /// The lists that have map keys only in that version, with what this one calls the keys.
    pub keyed_there: &'static [(&'static Shape, &'static [&'static str])],
}

/// Who gets a converted object.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// It takes no field that a version does not declare, and limits the size of annotations.
    Server,
    /// A file or a struct, which gets back whatever it had.
    Author,
}

/// Why an object is not converted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unconvertible {
    /// No conversion knows this `apiVersion`.
    UnknownVersion(String),
    /// What only this `apiVersion` can hold does not fit in the annotation, so storing the object would lose it.
    TooLarge(&'static str),
}

impl fmt::Display for Unconvertible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(f, "no conversion knows the version {:?}", path::abridged(version).0)
            }
            Self::TooLarge(version) => write!(
                f,
                "what only {version} can hold does not fit in the annotation {KEPT_ANNOTATION}, and would be lost"
            ),
        }
    }
}

impl std::error::Error for Unconvertible {}

impl Version {
    fn name(&self) -> &'static str {
        self.api_version.rsplit('/').next().unwrap_or_default()
    }

    fn leg_to(&self, position: usize) -> &'static Leg {
        self.legs.iter().find(|leg| leg.to == position).expect("legs come in pairs")
    }
}

impl Versions {
    /// The one that has this `apiVersion`.
    pub fn find(&self, api_version: &str) -> Option<&'static Version> {
        self.position(api_version).ok().map(|position| &self.all[position])
    }

    pub fn stored_in(&self) -> &'static Version {
        &self.all[self.storage]
    }

    /// Adds to the document what `object` is in the version `to`, and leaves `object` as it is.
    pub fn convert(&self, doc: &mut Document, object: Id, to: &str, audience: Audience) -> Result<Id, Unconvertible> {
        let [start, goal] = [self.position(doc.text_at(object, "apiVersion"))?, self.position(to)?];
        if start == goal {
            return Ok(doc.copy(object));
        }
        let mut kept = Kept::of(doc.node(object), self);
        kept.take(&self.all[start]);
        let may_be_stored = goal == self.storage;
        if let Some(version) = kept.left_out().filter(|_| may_be_stored) {
            return Err(Unconvertible::TooLarge(version.api_version));
        }
        let converted = self.travel(doc, object, &mut kept, [start, goal], audience);
        if audience == Audience::Server {
            kept.fit(doc.node(converted), may_be_stored)?;
        }
        kept.write(doc, converted);
        Ok(converted)
    }

    /// The same, for a verdict. That is never sent, so no size keeps an object from being judged. One of an unknown
    /// version is taken to be in `to`.
    pub(crate) fn show(&self, doc: &mut Document, object: Id, to: &Version) -> Id {
        let goal = self.position(to.api_version).expect("it is one of these");
        let start = self.position(doc.text_at(object, "apiVersion")).unwrap_or(goal);
        if start == goal {
            return doc.copy(object);
        }
        let mut kept = Kept::of(doc.node(object), self);
        kept.take(&self.all[start]);
        let shown = self.travel(doc, object, &mut kept, [start, goal], Audience::Server);
        kept.write(doc, shown);
        shown
    }

    fn travel(&self, doc: &mut Document, object: Id, kept: &mut Kept, way: [usize; 2], audience: Audience) -> Id {
        let [mut here, goal] = way;
        let mut content = object;
        while here != goal {
            let next = self.first_step(here, goal, None).expect("the versions form a tree");
            let crossing = Crossing { from: &self.all[here], to: &self.all[next], here, next, audience };
            content = crossing.cross(doc, content, kept);
            here = next;
        }
        self.identify(doc, content, object, goal);
        content
    }

    /// Whether an object of `start` passes through `version` as it is stored.
    fn is_on_way_to_storage(&self, start: &str, version: &Version) -> bool {
        let onward = |&here: &usize| self.first_step(here, self.storage, None);
        let mut way = iter::successors(self.position(start).ok(), onward);
        way.any(|position| std::ptr::eq(&self.all[position], version))
    }

    /// The fields of `version` for which the annotation of `object` keeps something.
    pub fn kept_fields(&self, object: Node<'_>, version: &Version) -> Vec<String> {
        match Kept::of(object, self).take(version) {
            Some(Parcel::Losses(json)) => losses::fields(&json, version.shape),
            _ => Vec::new(),
        }
    }

    /// Takes the annotation off an object.
    pub fn forget(doc: &mut Document, object: Id) {
        Kept::default().write(doc, object);
    }

    /// Converts an object in place, for a server.
    pub(crate) fn turn(&self, doc: &mut Document, object: Id, to: &str) -> Result<(), Unconvertible> {
        if doc.text_at(object, "apiVersion") != to {
            let converted = self.convert(doc, object, to, Audience::Server)?;
            doc.replace(object, converted);
        }
        Ok(())
    }

    fn position(&self, api_version: &str) -> Result<usize, Unconvertible> {
        let found = self.all.iter().position(|version| version.api_version == api_version);
        found.ok_or_else(|| Unconvertible::UnknownVersion(api_version.to_owned()))
    }

    /// The neighbour of `here` that lies towards `goal`.
    fn first_step(&self, here: usize, goal: usize, came_from: Option<usize>) -> Option<usize> {
        let mut onward = self.all[here].legs.iter().map(|leg| leg.to).filter(|&next| Some(next) != came_from);
        onward.find(|&next| next == goal || self.first_step(next, goal, Some(here)).is_some())
    }

    /// Puts the `apiVersion`, and the `kind` and `metadata` of `original`, in front of `content`.
    fn identify(&self, doc: &mut Document, content: Id, original: Id, version: usize) {
        let mut members = Vec::with_capacity(IDENTITY.len() + doc.node(content).len());
        for name in IDENTITY {
            let Some(member) = doc.node(original).get(name).map(Node::id) else { continue };
            members.push(doc.copy_member(member));
        }
        let api_version = doc.push_string(self.all[version].api_version);
        doc.replace(members[0], api_version);
        members.extend(doc.node(content).children().map(Node::id));
        doc.set_children(content, &members);
    }
}

/// What every version has alike, and no step touches.
pub const IDENTITY: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The shape of a member, unless pruning would drop it.
#[inline(always)]
fn shape_of(member: Node<'_>, owner: &'static Shape) -> Option<&'static Shape> {
    if owner.resource && IDENTITY.iter().any(|name| member.is_named(name)) {
        return Some(&ANY);
    }
    match owner.position(member.key_bytes(), member.key_hash()) {
        Some(found) => Some(owner.fields[found].1),
        None => owner.values.or(owner.preserve.then_some(&ANY)),
    }
}

/// Whether the schema tells the members of such an object apart. Nothing here recurses into any other.
#[inline]
fn has_parts(shape: &Shape) -> bool {
    !shape.fields.is_empty() || shape.values.is_some() || shape.resource
}
