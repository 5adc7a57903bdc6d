//! The one write path: what the server does with a request, between the stored object and the next one.
//!
//! A [`Writer`] [drafts](Writer::draft) the new object, [records](Writer::record) who owns what,
//! [judges](Writer::judge) it and [completes](Writer::complete) it. Between those steps its caller does what needs a
//! store, such as finding a free name. One who only wants the verdict drafts and judges.

mod refusal;
mod scale;
mod stored;

use crdc_document::path::follow;
use crdc_document::{Content, Document, Id, Node, Numbers, Tag};
pub use refusal::Refusal;

pub use crate::apply::{
    Conflict, LAST_APPLIED, Misfit, MisfitKind, has_applied, last_applied, outgrows_annotations, upgrade_client_side,
};
use crate::apply::{Entry, FieldSet, Managers, Operation, Repeats, Updater, UpdaterError, misfits};
use crate::convert::Unconvertible;
use crate::kind::Kind;
pub use crate::patch::{PatchType, drop_nulls};
use crate::review::Review;
use crate::session::{Session, Subject};
use crate::validator::Validator;

/// The most levels of lists and objects that are patched, merged or owned.
pub const DEEPEST: usize = 256;
/// `managedFields` name the deepest place from this much further down.
const MANAGERS_DEPTH: usize = 8;

/// Who owns what an object had before its first apply, if nobody did.
const BEFORE_FIRST_APPLY: &str = "before-first-apply";

/// What a request writes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// The object itself.
    Object,
    /// Its status subresource.
    Status,
    /// Its scale subresource. The body is that of the object, and changes only its replicas.
    Scale,
}

/// What a request holds, in the session's document.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// The new object, of a create or a replacement. It is changed where it stands.
    Whole(Id),
    /// A patch.
    Patch(PatchType, Id),
    /// What a manager applies.
    Apply {
        /// The part of the object that it wants.
        wanted: Id,
        /// It takes fields from other managers.
        is_forced: bool,
    },
}

/// Who writes, when, and to what.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    /// It knows the kind's other versions.
    pub validator: &'a Validator,
    /// The version that the request names.
    pub kind: &'static Kind,
    /// The subresource, if any.
    pub part: Part,
    /// The field manager.
    pub manager: &'a str,
    /// For `x-crdc-exempt-users`.
    pub user: Option<&'a str>,
    /// As in `2006-01-02T15:04:05Z`.
    pub now: &'a str,
}

/// An object on its way to being stored.
pub struct Draft {
    /// The new object.
    pub object: Id,
    /// The stored one, as this version shows it. No step changes it.
    pub live: Option<Id>,
    managers: Managers,
    is_applied: bool,
    /// An apply that changes no value. The server then goes on with the stored object, and adds no default to it.
    is_idle: bool,
    /// The members of its metadata that an apply has left empty, and that the verdict dropped.
    leftovers: Vec<Id>,
}

impl Draft {
    /// That of a request which sends the whole `object`.
    pub fn whole(object: Id, live: Option<Id>) -> Self {
        Self { object, live, managers: Managers::default(), is_applied: false, is_idle: false, leftovers: Vec::new() }
    }
}

impl Writer<'_> {
    /// What keeps the server from applying `wanted`.
    pub fn misfits_in_applied(&self, doc: &Document, wanted: Id) -> Vec<Misfit> {
        self.misfits(doc, wanted, Repeats::Refused)
    }

    /// What keeps it from applying anything to `live`.
    pub fn misfits_in_live(&self, doc: &Document, live: Id) -> Vec<Misfit> {
        self.misfits(doc, live, Repeats::Allowed)
    }

    fn misfits(&self, doc: &Document, object: Id, repeats: Repeats) -> Vec<Misfit> {
        if is_too_deep(doc, object) {
            Vec::new()
        } else {
            misfits(doc.node(object), self.kind.merging_shape(), repeats)
        }
    }

    /// The object that the request asks for. An apply goes ahead even with misfits, so look for those first.
    pub fn draft(&self, doc: &mut Document, live: Option<Id>, body: Body) -> Result<Draft, Refusal> {
        if let (Part::Scale, Some(scale), Some(live)) = (self.part, &self.kind.scale, live) {
            return self.rescale(doc, scale.spec_replicas, live, body);
        }
        match (body, live) {
            (Body::Whole(object), _) => Ok(Draft::whole(object, live)),
            (Body::Patch(_, sent) | Body::Apply { wanted: sent, .. }, _)
                if live.into_iter().chain([sent]).any(|object| is_too_deep(doc, object)) =>
            {
                Err(Refusal::TooDeep)
            }
            (Body::Patch(..), None) => Err(Refusal::BadRequest("there is no object to patch".to_owned())),
            (Body::Patch(patch_type, patch), Some(live)) => {
                let object = doc.copy(live);
                patch_type.apply(doc, self.kind.merging_shape(), object, patch)?;
                Ok(Draft::whole(object, Some(live)))
            }
            (Body::Apply { wanted, is_forced }, _) => self.apply(doc, live, wanted, is_forced),
        }
    }

    fn apply(&self, doc: &mut Document, live: Option<Id>, wanted: Id, is_forced: bool) -> Result<Draft, Refusal> {
        if doc.at(wanted, "metadata.managedFields").is_some() {
            return Err(Refusal::BadRequest("metadata.managedFields must be nil".to_owned()));
        }
        let mut managers = live.and_then(|live| Managers::of(doc.node(live))).unwrap_or_default();
        let before = self.without_managers(doc, live);
        if managers.0.is_empty() && live.is_some() {
            let blank = self.without_managers(doc, None);
            let nobody = Writer { manager: BEFORE_FIRST_APPLY, ..*self };
            nobody.updater(Operation::Update).update(doc, &mut managers, blank, before)?;
        }
        let object = self.updater(Operation::Apply).apply(doc, &mut managers, [before, wanted], is_forced)?;
        doc.make_root(object);
        let mut leftovers = doc.children_at(object, "metadata");
        leftovers.retain(|&member| is_blank(doc.node(member)));
        let is_idle = doc.node(object).equals(doc.node(before), Numbers::ByValue);
        Ok(Draft { object, live, managers, is_applied: true, is_idle, leftovers })
    }

    /// Settles who owns what after a write that is no apply. The review has what decoding found, and no verdict.
    pub fn record<'s>(&self, session: &'s mut Session, draft: &mut Draft) -> Result<Review<'s>, Refusal> {
        if is_too_deep(&session.doc, draft.object) {
            return Err(Refusal::TooDeep);
        }
        let sent = self.managers_sent(&session.doc, draft.object);
        let received = session.doc.copy(draft.object);
        let is_decoded = session.respell(self.kind, received);
        if is_decoded && !draft.is_applied {
            let stored = draft.live.and_then(|live| Managers::of(session.doc.node(live)));
            draft.managers = sent.or(stored).unwrap_or_default();
            // An object whose managers were wiped stays without any, until the next apply.
            if !draft.managers.0.is_empty() || draft.live.is_none() {
                self.update_managers(&mut session.doc, draft, received);
            }
        }
        Ok(session.findings(self.kind, received))
    }

    /// Those that a request puts in place of the stored ones. An empty list, or one empty entry, wipes them.
    fn managers_sent(&self, doc: &Document, object: Id) -> Option<Managers> {
        let entries = doc.at(object, "metadata.managedFields").filter(|_| self.part == Part::Object)?;
        if entries.len() == 1 && entries.children().all(Node::is_empty)
            || entries.is_empty() && self.kind.builtin.is_some()
        {
            return Some(Managers::default());
        }
        Managers::of(doc.node(object)).filter(|managers| !managers.0.is_empty())
    }

    fn update_managers(&self, doc: &mut Document, draft: &mut Draft, received: Id) {
        doc.delete(received, "metadata.managedFields");
        let before = self.without_managers(doc, draft.live);
        let updater = self.updater(Operation::Update);
        let fits = [before, received].iter().all(|&object| self.misfits_in_live(doc, object).is_empty());
        // The server would rather lose the managers than refuse the write.
        if !fits || updater.update(doc, &mut draft.managers, before, received).is_err() {
            draft.managers = Managers::default();
        }
    }

    /// The verdict. It prunes and defaults the draft's object, and gives it what no request can change.
    pub fn judge<'s>(&self, session: &'s mut Session, draft: &mut Draft) -> Review<'s> {
        let doc = &mut session.doc;
        doc.delete(draft.object, "metadata.managedFields");
        if let Some(live) = draft.live {
            keep_server_metadata(doc, draft.object, live);
        }
        let old = draft.live.map(|live| self.without_managers(doc, Some(live)));
        let subject = Subject {
            object: draft.object,
            old,
            status_only: self.part == Part::Status && old.is_some(),
            user: self.user,
        };
        let review = session.review_write(self.kind, subject, draft.is_applied);
        draft.object = review.object().id();
        review
    }

    /// Gives a judged draft its generation and its managers. A new object must have its `uid` by now.
    pub fn complete(&self, session: &mut Session, mut draft: Draft) -> Id {
        let before = draft.live.map(|live| self.without_managers(&mut session.doc, Some(live)));
        let object = match before {
            Some(before) if draft.is_idle && self.kind.builtin.is_none() => session.doc.copy(before),
            _ => draft.object,
        };
        if let Some(builtin) = self.kind.builtin {
            let old = before.map(|before| session.doc.copy(before));
            old.into_iter().for_each(|old| _ = session.decode(self.kind, old));
            let subject =
                Subject { object, old, status_only: self.part == Part::Status && old.is_some(), user: self.user };
            builtin.complete(&mut session.doc, subject, self.now);
        } else if self.part != Part::Status {
            raise_generation(&mut session.doc, object, before);
            // The server stores these and drops them on reading, so the next write is never one that changes nothing.
            for leftover in draft.leftovers.into_iter().filter(|_| self.kind.stored_as.is_none()) {
                let path = format!("metadata.{}", session.doc.node(leftover).key());
                if session.doc.at(object, &path).is_none() {
                    session.doc.put_copy(object, &path, leftover);
                }
            }
        }
        let doc = &mut session.doc;
        if let Some((live, before)) = draft.live.zip(before)
            && doc.node(object).equals(doc.node(before), Numbers::ByValue)
            && let Some(stored) = Managers::of(doc.node(live))
            && draft.managers.equals_but_for_times(&stored)
        {
            draft.managers = stored;
        }
        draft.managers.write(doc, object);
        object
    }

    /// A copy of `live` or, with none, the kind's zero value.
    fn without_managers(&self, doc: &mut Document, live: Option<Id>) -> Id {
        if let Some(live) = live {
            let copy = doc.copy(live);
            doc.delete(copy, "metadata.managedFields");
            return copy;
        }
        let blank = doc.make(Content::Object);
        if let Some(builtin) = self.kind.builtin {
            builtin.encode(doc, blank);
        }
        blank
    }

    fn updater(&self, operation: Operation) -> Updater<'_> {
        let (subresource, ignored) = match self.part {
            Part::Object if self.kind.status => ("", &["status"][..]),
            Part::Object => ("", &[][..]),
            Part::Status => ("status", self.kind.habits().unowned_by_status),
            Part::Scale => ("scale", &[][..]),
        };
        let writer = Entry {
            manager: if self.manager.is_empty() { "unknown" } else { self.manager }.to_owned(),
            operation,
            api_version: self.kind.api_version.to_owned(),
            subresource: subresource.to_owned(),
            time: self.now.to_owned(),
            fields: FieldSet::default(),
        };
        Updater { validator: self.validator, kind: self.kind, writer, ignored: FieldSet::of_paths(ignored) }
    }
}

impl From<UpdaterError> for Refusal {
    fn from(error: UpdaterError) -> Self {
        match error {
            UpdaterError::Conflicts(conflicts) => Self::Conflicts(conflicts),
            UpdaterError::Unconvertible(version) => {
                Self::Failed(format!("the object does not fit {version}, in which a manager has named its fields"))
            }
            UpdaterError::Conversion(why) => why.into(),
        }
    }
}

impl From<Unconvertible> for Refusal {
    fn from(why: Unconvertible) -> Self {
        Self::Failed(format!("the conversion webhook fails: {why}"))
    }
}

/// Whether it is nested deeper than [`DEEPEST`].
pub fn is_too_deep(doc: &Document, object: Id) -> bool {
    let room = if doc.at(object, "metadata.managedFields").is_some() { MANAGERS_DEPTH } else { 0 };
    doc.extent(object).depth > DEEPEST + room
}

fn keep_server_metadata(doc: &mut Document, object: Id, live: Id) {
    doc.restore(object, "metadata.generation", live);
    for path in ["metadata.creationTimestamp", "metadata.deletionTimestamp"] {
        if doc.at(live, path).is_some() {
            doc.restore(object, path, live);
        }
    }
    for path in
        ["metadata.uid", "metadata.namespace", "metadata.resourceVersion", "metadata.deletionGracePeriodSeconds"]
    {
        if doc.at(object, path).is_none_or(|sent| sent.as_str() == Some("")) {
            doc.restore(object, path, live);
        }
    }
}

/// A custom resource counts every change outside its metadata, even from `1` to `1.0`.
fn raise_generation(doc: &mut Document, object: Id, before: Option<Id>) {
    let new = doc.node(object);
    let before = before.map(|before| doc.node(before)).filter(|before| before.tag() == Tag::Object);
    if !before.is_some_and(|before| crate::review::has_same_content(new, before, Numbers::ByType)) {
        let last = before.and_then(|before| follow(before, "metadata.generation")?.as_i64());
        doc.put_int(object, "metadata.generation", last.unwrap_or(0) + 1);
    }
}

fn is_blank(value: Node<'_>) -> bool {
    value.is_null() || matches!(value.tag(), Tag::List | Tag::Object) && value.is_empty()
}
