//! kube-apiserver's steps for one request, in its order, on memory that is reused.

mod versions;

use std::cell::RefCell;

use crdc_document::{Document, Id, Node, Tag, path};

use crate::builtin::{BuiltinKind, Notes};
use crate::convert::Conversion;
use crate::extensions::{Submission, Written};
use crate::fault::{Fault, Hint, Stage};
use crate::kind::Kind;
use crate::metadata::{self, Meta, Names};
use crate::release::Change;
use crate::review::Review;
use crate::schema::{Mode, Pairs, Prepared, Ratchet, Walk};
use crate::tally::Tally;
use crate::verdict::{Cause, Invalid, Reason};
use crate::{cel, defaults, extensions, wording};

/// A thread's session is dropped, not kept, once a large object has grown it past this.
const KEPT_BYTES: usize = 32 << 20;

const RULES_NOT_CHECKED: &str = "some validation rules were not checked because the object was invalid; \
                                 correct the existing errors to complete validation";

/// The objects of a request, which are in the session's document.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The new object.
    pub object: Id,
    /// In an update, the object that it replaces.
    pub old: Option<Id>,
    /// An update through the status subresource.
    pub status_only: bool,
    /// Who asks, for `x-crdc-exempt-users`.
    pub user: Option<&'a str>,
}

impl Subject<'_> {
    /// The creation of `object`, by nobody in particular.
    pub fn create(object: Id) -> Self {
        Self { object, old: None, status_only: false, user: None }
    }
}

/// Whether an update is forgiven the faults in what it leaves unchanged.
fn ratchets(kind: &Kind, subject: Subject<'_>) -> bool {
    !subject.status_only || kind.release.has(Change::StatusRatcheting)
}

#[inline]
fn submission<'a>(doc: &'a Document, kind: &Kind, subject: Subject<'a>) -> Submission<'a> {
    let old = subject.old.map(|old| doc.node(old));
    Submission { new: doc.node(subject.object), old, namespaced: kind.namespaced, user: subject.user }
}

/// A document, and the memory for judging the objects in it.
#[derive(Default)]
pub struct Session {
    /// Where the objects of a request are put.
    pub doc: Document,
    tally: Tally,
    pairs: Pairs,
    prepared: Option<Prepared>,
    /// The old object comes from the write path, so it has all the defaults that it gets.
    is_old_read: bool,
}

impl Session {
    /// Runs `work` with this thread's session, emptied.
    #[inline]
    pub fn with<T>(work: impl FnOnce(&mut Session) -> T) -> T {
        thread_local!(static SESSION: RefCell<Session> = RefCell::default());
        SESSION.with_borrow_mut(|session| {
            session.doc.clear();
            session.tally.clear();
            // A panic may have left it in place.
            session.tally.faults.excuse = None;
            session.tally.faults.is_verdict_only = false;
            session.tally.keeps_nulls = false;
            session.is_old_read = false;
            session.set_unlimited(false);
            let result = work(session);
            if session.doc.held_bytes() + session.tally.held_bytes() + session.pairs.held_bytes() > KEPT_BYTES {
                *session = Session::default();
            }
            result
        })
    }

    /// Lifts the limit on listed findings, for a caller that passes over some and must see the rest.
    pub fn set_unlimited(&mut self, is_unlimited: bool) {
        self.tally.faults.is_unlimited = is_unlimited;
        self.tally.warnings.is_unlimited = is_unlimited;
    }

    /// For a create. In an update a fault may be forgiven, so the first does not settle the verdict.
    pub(crate) fn stop_at_first_fault(&mut self) {
        self.tally.faults.is_verdict_only = true;
    }

    /// Adds a JSON value to the document. The error calls it `what`.
    #[inline]
    pub fn parse(&mut self, json: &[u8], what: &str) -> Result<Id, Invalid> {
        self.doc.parse_json(json).map_err(|error| Invalid::malformed("", format!("{what} is not valid JSON: {error}")))
    }

    /// Judges a request, which prunes and defaults its objects where they are.
    #[inline]
    pub fn review(&mut self, kind: &'static Kind, subject: Subject<'_>) -> Review<'_> {
        let root = self.judge(kind, subject);
        Review { doc: &mut self.doc, tally: &mut self.tally, kind, root }
    }

    /// The same, for the write path. What comes of an apply keeps its nulls.
    pub(crate) fn review_write(&mut self, kind: &'static Kind, subject: Subject<'_>, is_applied: bool) -> Review<'_> {
        self.tally.keeps_nulls = is_applied;
        self.is_old_read = true;
        let root = self.judge(kind, subject);
        self.tally.keeps_nulls = false;
        self.is_old_read = false;
        self.findings(kind, root)
    }

    /// Only prunes and defaults an object. The review has its unknown fields, and what does not decode.
    pub(crate) fn decode(&mut self, kind: &'static Kind, object: Id) -> Review<'_> {
        self.tally.clear();
        self.tally.faults.release = kind.release;
        self.normalize(kind, object);
        self.findings(kind, object)
    }

    /// What the last step found.
    pub(crate) fn findings(&mut self, kind: &'static Kind, root: Id) -> Review<'_> {
        Review { doc: &mut self.doc, tally: &mut self.tally, kind, root }
    }

    /// Judges by the extensions alone a request that the server has converted from another version, whose schema and
    /// rules it has met.
    pub fn review_converted(&mut self, kind: &'static Kind, subject: Subject<'_>) -> Review<'_> {
        self.tally.clear();
        if self.doc.fits_allowance(0) {
            for object in subject.old.into_iter().chain([subject.object]) {
                self.normalize(kind, object);
                self.tally.clear();
            }
            self.judge_extensions(kind, Written::Elsewhere, subject);
        }
        Review { doc: &mut self.doc, tally: &mut self.tally, kind, root: subject.object }
    }

    /// Fills `findings` afresh, and returns the root of what the server would store.
    fn judge(&mut self, kind: &Kind, subject: Subject<'_>) -> Id {
        self.tally.clear();
        self.tally.faults.release = kind.release;
        if !self.doc.fits_allowance(0) {
            return subject.object;
        }
        if let Some(builtin) = kind.builtin {
            self.judge_builtin(kind, builtin, subject);
            return subject.object;
        }
        let mut old = subject.old.filter(|&old| self.doc.node(old).tag() == Tag::Object);
        let is_converted = kind.stored_as.is_some() || !matches!(kind.serving.conversion, Conversion::None);
        if let Some(given) = old.filter(|_| !self.is_old_read && is_converted) {
            old = self.read_through(kind, given, subject.object);
        } else if let Some(old) = old.filter(|_| !self.is_old_read) {
            self.normalize(kind, old);
            let is_outgrown = self.tally.is_outgrown();
            self.tally.clear();
            if is_outgrown {
                self.tally.refuse_as_outgrown(self.doc.node(subject.object));
                return subject.object;
            }
        }
        let subject = Subject { old, status_only: subject.status_only && kind.status && old.is_some(), ..subject };
        let root = self.prepare(kind, subject);
        if !self.tally.faults.is_empty() || !self.doc.fits_allowance(0) {
            return root;
        }
        self.pairs.reset(old.map(|old| (root, old, kind.shape)));
        if !ratchets(kind, subject) {
            self.pairs.forgive_nothing();
        }
        self.judge_structure(kind, subject, root);
        if self.tally.faults.is_settled() {
            return root;
        }
        if self.tally.faults.has(Stage::Decode) {
            self.tally.faults.retain(Some(Stage::Decode), |fault| fault.stage == Stage::Decode);
            return root;
        }
        self.judge_metadata(kind, root, old);
        if let Some(scale) = &kind.scale {
            scale.check(self.doc.node(root), subject.status_only, &mut self.tally);
        }
        if self.tally.faults.is_settled() {
            return root;
        }
        if !self.tally.faults.stop_rules() {
            cel::run_rules(&mut self.doc, &mut self.pairs, &mut self.tally, kind.shape);
        } else if kind.has_rules {
            let cause =
                Cause::worded(String::new(), Reason::Invalid, wording::null(kind.release), &[RULES_NOT_CHECKED]);
            self.tally.refuse_with_hint(Stage::Other, self.doc.node(root), cause, Hint::RulesNotChecked);
        }
        let subject = Subject { object: root, ..subject };
        self.judge_extensions(kind, Written::Here, subject);
        if let Some(versions) = kind.versions() {
            versions.guard(&mut self.doc, kind, subject, &mut self.tally);
        }
        root
    }

    #[inline]
    fn judge_extensions(&mut self, kind: &Kind, written: Written, subject: Subject<'_>) {
        extensions::check(kind, written, submission(&self.doc, kind, subject), &mut self.tally);
        if let Some(versions) = kind.versions() {
            self.judge_converted(kind, versions, subject);
        }
    }

    #[inline(never)]
    fn judge_builtin(&mut self, kind: &Kind, builtin: &dyn BuiltinKind, subject: Subject<'_>) {
        let mut old = subject.old;
        if let Some(stored) = old {
            self.normalize(kind, stored);
            // No server ever held one that does not decode.
            old = old.filter(|_| !self.tally.faults.has(Stage::Decode));
            self.tally.clear();
        }
        self.normalize(kind, subject.object);
        if self.tally.faults.has(Stage::Decode) || self.tally.faults.is_settled() {
            return;
        }
        if old.is_none()
            && let Some(meta) = self.member(subject.object, "metadata")
        {
            metadata::generate_name(&mut self.doc, meta);
        }
        let subject = Subject { old, status_only: subject.status_only && kind.status && old.is_some(), ..subject };
        builtin.prepare(&mut self.doc, subject, &mut Notes(&mut self.tally));
        self.judge_metadata(kind, subject.object, old);
        builtin.judge(&self.doc, subject, &mut Notes(&mut self.tally));
    }

    /// Prunes and defaults an object, as reading it from storage does.
    pub(crate) fn normalize(&mut self, kind: &Kind, object: Id) {
        self.doc.make_root(object);
        if let Some(builtin) = kind.builtin {
            return builtin.decode(&mut self.doc, object, &mut Notes(&mut self.tally));
        }
        self.decode_metadata(kind, object);
        self.walk(kind, object, Mode::Normalize, None).run();
    }

    fn walk(&mut self, kind: &Kind, root: Id, mode: Mode, base: Option<Id>) -> Walk<'_> {
        Walk { doc: &mut self.doc, tally: &mut self.tally, mode, root: (root, kind.shape), base, prepared: None }
    }

    #[inline(always)]
    fn member(&self, object: Id, name: &str) -> Option<Id> {
        self.doc.node(object).get(name).map(Node::id)
    }

    pub(crate) fn decode_metadata(&mut self, kind: &Kind, object: Id) -> Id {
        let meta = self.member(object, "metadata").unwrap_or_else(|| {
            let empty = self.doc.push(Tag::Object, 0, self.doc.node(object).offset() as u32);
            self.doc.set(object, "metadata", empty);
            empty
        });
        if let Err(problem) = metadata::decode(&mut self.doc, &mut self.tally, meta) {
            let node = self.doc.node(problem.node);
            let cause = Cause::malformed(&path::dotted(node, None), problem.message);
            self.tally.refuse_with_hint(Stage::Decode, node, cause, problem.hint);
        } else if !kind.namespaced {
            self.doc.remove(meta, "namespace");
        }
        meta
    }

    /// Decodes the new object and settles which status goes with it. Returns the root to judge.
    fn prepare(&mut self, kind: &Kind, subject: Subject<'_>) -> Id {
        let object = subject.object;
        if subject.status_only
            && let Some(old) = subject.old
        {
            self.normalize(kind, object);
            let root = self.doc.copy(old);
            self.take_status(root, object);
            return root;
        }
        self.doc.make_root(object);
        let meta = self.decode_metadata(kind, object);
        if subject.old.is_none() && self.tally.faults.is_empty() {
            metadata::generate_name(&mut self.doc, meta);
        }
        if kind.status
            && let Some(status) = self.member(object, "status")
        {
            // The server warns of unknown fields before it discards the status.
            match kind.shape.field("status") {
                Some(shape) => self.walk(kind, object, Mode::Normalize, None).value(status, shape),
                None => self.walk(kind, object, Mode::Normalize, None).run(),
            }
            self.doc.remove(object, "status");
        }
        if kind.status
            && let Some(old) = subject.old
        {
            self.take_status(object, old);
        }
        object
    }

    fn take_status(&mut self, object: Id, from: Id) {
        match self.member(from, "status").map(|status| self.doc.copy(status)) {
            Some(status) => self.doc.set(object, "status", status),
            None => self.doc.remove(object, "status"),
        }
    }

    /// The schema, list types and embedded resources, less what an update is forgiven.
    fn judge_structure(&mut self, kind: &Kind, subject: Subject<'_>, root: Id) {
        let mode = if kind.status && subject.old.is_none() { Mode::JudgeWithoutStatus } else { Mode::Judge };
        let status = if subject.status_only { self.member(root, "status") } else { None };
        let Some(old) = subject.old else {
            let prepared = Some(self.prepared.get_or_insert_with(|| Prepared::new(defaults::prepare)));
            let tally = &mut self.tally;
            return Walk { doc: &mut self.doc, tally, mode, root: (root, kind.shape), base: None, prepared }.run();
        };
        self.walk(kind, root, mode, status).run();
        if self.tally.faults.is_empty() {
            return;
        }
        let old_repeats = self.tally.faults.has(Stage::Uniqueness) && {
            let tally = &mut Tally::default();
            Walk { doc: &mut self.doc, tally, mode, root: (old, kind.shape), base: None, prepared: None }.run();
            tally.faults.has(Stage::Uniqueness)
        };
        let ratchet = Ratchet { status_only: subject.status_only, status, old_repeats };
        if self.tally.faults.unlisted() == 0 {
            let is_kept = |fault: &Fault| !ratchet.forgives(&mut self.pairs, fault.stage, self.doc.node(fault.anchor));
            return self.tally.faults.retain(None, is_kept);
        }
        // Any of the unlisted faults may be one that is not forgiven. Now that every default is in place, a second
        // walk can tell as it finds them.
        let mut pairs = Pairs::default();
        pairs.reset(Some((root, old, kind.shape)));
        if !ratchets(kind, subject) {
            pairs.forgive_nothing();
        }
        self.tally.faults.clear();
        self.tally.ruled.clear();
        self.tally.faults.excuse = Some(Box::new(move |stage, anchor| ratchet.forgives(&mut pairs, stage, anchor)));
        self.walk(kind, root, mode, status).run();
        self.tally.faults.excuse = None;
    }

    fn judge_metadata(&mut self, kind: &Kind, root: Id, old: Option<Id>) {
        let root = self.doc.node(root);
        let Some(node) = root.get("metadata") else { return };
        if node.get("name").is_none() {
            let cause = Cause::new("metadata.name", Reason::Required, "", "name or generateName is required");
            self.tally.refuse(Stage::Other, node, cause);
        }
        let mut meta = Meta { node, tally: &mut self.tally, stage: Stage::Other, root: kind.shape };
        // Each built-in kind has its own rule for names.
        meta.check(if old.is_some() || kind.builtin.is_some() { Names::PathSegment } else { Names::DnsSubdomain });
        if let Some(old) = old.and_then(|old| self.doc.node(old).get("metadata")) {
            meta.check_update(old);
        }
    }
}
