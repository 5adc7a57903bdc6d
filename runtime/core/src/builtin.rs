//! The way in for Kubernetes' own kinds. The server decodes and judges them with Go code and not with a schema, so
//! `crdc-builtin` does both, and a session only calls it.

use crdc_document::{Document, Id, Node};

use crate::fault::{Fault, Hint, Stage};
use crate::release::Release;
use crate::session::Subject;
use crate::shape::Shape;
use crate::tally::{Tally, Unknown};
use crate::verdict::{Cause, Reason};
use crate::wording::shown;

/// What stands in for the schema of one built-in kind. A write calls its steps in this order.
pub trait BuiltinKind: Sync {
    /// Its lists and maps, as patches merge them.
    fn shape(&self) -> &'static Shape;

    /// Where its writes differ from a custom resource's.
    fn habits(&self) -> &'static Habits;

    /// Prunes and defaults an object, and notes the values that have the wrong type. What has its zero value goes.
    fn decode(&self, doc: &mut Document, object: Id, notes: &mut Notes<'_>);

    /// Gives decoded objects what the server settles before it judges, such as the status that a write cannot change.
    fn prepare(&self, doc: &mut Document, subject: Subject<'_>, notes: &mut Notes<'_>);

    /// Judges a prepared object, in all but the metadata that every kind has.
    fn judge(&self, doc: &Document, subject: Subject<'_>, notes: &mut Notes<'_>);

    /// Gives an admitted object, which has its `uid`, what the server derives from it, and spells it as it is stored.
    fn complete(&self, doc: &mut Document, subject: Subject<'_>, now: &str);

    /// Spells a decoded object as Go writes it.
    fn encode(&self, doc: &mut Document, object: Id);

    /// Gives a stored object the few defaults that it gets only as it is read.
    fn read_stored(&self, doc: &mut Document, object: Id);

    /// The JSON of an object, or of the Go type `other`, from its message in Kubernetes' protobuf.
    fn read_protobuf(&self, other: Option<&str>, message: &[u8]) -> Option<String>;
}

/// What a kind's own code in the server decides about its writes.
pub struct Habits {
    /// Replacing an object that is not there creates it.
    pub creates_on_update: bool,
    /// Replacing one needs its `resourceVersion`.
    pub needs_version: bool,
    /// The paths that a write of the status does not come to own.
    pub unowned_by_status: &'static [&'static str],
    /// A deletion answers with the object, and not with a `Status`.
    pub returns_deleted: bool,
    /// A deletion that names no policy leaves the dependents alone.
    pub orphans_by_default: bool,
}

impl Habits {
    /// Those of a custom resource.
    pub const CUSTOM: Self = Self {
        creates_on_update: false,
        needs_version: true,
        unowned_by_status: &["spec"],
        returns_deleted: false,
        orphans_by_default: false,
    };
}

/// What a release of Kubernetes has to say of the kinds that it lacks.
pub trait BuiltinCatalog: Sync {
    /// `None` if the kind may well be a custom one.
    fn absence(&self, api_version: &str, kind: &str) -> Option<Absence>;
}

/// Why a kind that seems to be built in is not known.
pub struct Absence {
    /// How sure that is.
    pub certainty: Certainty,
    /// `apiVersion` or `kind`.
    pub field: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
}

/// How sure it is that a cluster lacks a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// Kubernetes had it, and removed it.
    Removed,
    /// Kubernetes does not have it.
    Unknown,
    /// A cluster may have switched it on, or be newer than what was recorded.
    Unrecorded,
}

/// One thing that is wrong with a built-in object.
pub struct Note<'a> {
    /// The offending value or, for something missing, the object that lacks it.
    pub node: Node<'a>,
    /// The path to it.
    pub field: String,
    /// What kind of cause it is.
    pub reason: Reason,
    /// The value to show, where the reason shows one; by default, that of `node`.
    pub value: Option<&'a str>,
    /// What follows the reason and the value.
    pub detail: &'a str,
    /// What the words do not say.
    pub hint: Hint,
}

impl Note<'_> {
    fn fault(self, stage: Stage) -> Fault {
        let value = match self.reason {
            Reason::Required | Reason::Forbidden | Reason::TooLong => String::new(),
            _ => self.value.map_or_else(|| shown(self.node, Release::DEFAULT), str::to_owned),
        };
        let cause = Cause::new(self.field, self.reason, value, self.detail);
        Fault { hint: self.hint, ..Fault::new(stage, self.node, cause) }
    }
}

/// Takes the findings of a [`BuiltinKind`].
pub struct Notes<'a>(pub(crate) &'a mut Tally);

impl Notes<'_> {
    /// Refuses the object.
    pub fn refuse(&mut self, note: Note<'_>) {
        self.0.faults.add(note.node, note.fault(Stage::Other));
    }

    /// Refuses the object, and keeps it from being judged any further.
    pub fn refuse_as_undecodable(&mut self, note: Note<'_>) {
        self.0.faults.add(note.node, note.fault(Stage::Decode));
    }

    /// Whether the object whose root is `root` may grow by a default of this size. If not, it is refused.
    pub fn may_default(&mut self, root: Node<'_>, bytes: usize) -> bool {
        self.0.may_default(root, bytes)
    }

    /// Says something that does not refuse the object.
    pub fn warn(&mut self, node: Node<'_>, field: &str, message: String) {
        self.0.warnings.add(node, Fault::new(Stage::Other, node, Cause::malformed(field, message)));
    }

    /// Notes a pruned member of an object whose shape is `owner`.
    pub fn unknown_field(&mut self, member: Id, owner: &'static Shape) {
        self.0.unknown.push(Unknown { node: member, owner });
    }
}
