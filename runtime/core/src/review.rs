//! What a session found out about one object, each finding with the node that it is about.

use crdc_document::go::text::quote;
use crdc_document::{Document, Id, Node, Numbers, path};

use crate::convert::kept_text;
use crate::fault::{Fault, Hint, Stage};
use crate::fault_list::{MOST_LISTED, MOST_LISTED_BYTES};
use crate::kind::Kind;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::shape::Shape;
use crate::tally::{Tally, Unknown};
use crate::verdict::{Cause, Invalid, NO_FIELD};

/// The outcome of one request.
pub struct Review<'s> {
    pub(crate) doc: &'s mut Document,
    pub(crate) tally: &'s mut Tally,
    pub(crate) kind: &'static Kind,
    pub(crate) root: Id,
}

/// A cause, and where it lies.
pub struct PlacedCause<'r> {
    /// In the server's words.
    pub cause: &'r Cause,
    /// The cause's field; empty where the server gives none.
    pub field: &'r str,
    /// The offending value or, for something missing, the object that lacks it.
    pub node: Node<'r>,
    /// The value whose junctor or CEL rule failed, or else `node`.
    pub anchor: Node<'r>,
    /// The object could not be decoded, so nothing else about it was checked.
    pub is_undecodable: bool,
    /// What the words do not say.
    pub hint: Hint,
}

/// A member that was pruned.
pub struct UnknownField<'r> {
    /// It is out of its object, but keeps its ancestors and its place in the text.
    pub node: Node<'r>,
    owner: &'static Shape,
}

impl UnknownField<'_> {
    /// Such as `spec.replicsa`.
    pub fn field(&self) -> String {
        path::dotted(self.node, None)
    }

    /// The names that its object could have had.
    pub fn known_names(&self) -> impl Iterator<Item = &'static str> {
        self.owner.fields.iter().map(|field| field.0)
    }
}

impl Review<'_> {
    /// The session's document.
    pub fn document(&self) -> &Document {
        self.doc
    }

    /// The object, pruned and defaulted.
    pub fn object(&self) -> Node<'_> {
        self.doc.node(self.root)
    }

    /// Whether nothing refuses the object.
    #[inline]
    pub fn is_allowed(&self) -> bool {
        self.tally.faults.is_empty()
    }

    /// The server's verdict.
    #[inline]
    pub fn result(&self) -> Result<(), Invalid> {
        if self.is_allowed() {
            return Ok(());
        }
        Err(self.refusal(self.tally.faults.listed().iter().map(|fault| fault.cause.clone()).collect()))
    }

    /// The same, with nothing copied.
    #[inline]
    pub fn into_result(self) -> Result<(), Invalid> {
        if self.is_allowed() {
            return Ok(());
        }
        let causes = self.tally.faults.take_causes();
        Err(self.refusal(causes))
    }

    #[cold]
    fn refusal(&self, mut causes: Vec<Cause>) -> Invalid {
        causes.sort();
        causes.dedup();
        if self.unlisted_errors() > 0 {
            causes.push(Cause::unlisted(self.unlisted_errors()));
        }
        let name = self.object().get("metadata").and_then(|meta| meta.get_str("name")).unwrap_or_default();
        self.kind.refusal(name, causes)
    }

    /// The findings that refuse the object.
    pub fn errors(&self) -> impl Iterator<Item = PlacedCause<'_>> {
        self.tally.faults.listed().iter().map(|fault| self.finding(fault))
    }

    /// How many there are besides [`Review::errors`], past the limit.
    pub fn unlisted_errors(&self) -> usize {
        self.tally.faults.unlisted()
    }

    /// How many there are besides [`Review::tolerated`], past the limit.
    pub fn unlisted_tolerated(&self) -> usize {
        self.tally.warnings.unlisted()
    }

    /// The changes that are marked `action: warn`.
    pub fn tolerated(&self) -> impl Iterator<Item = PlacedCause<'_>> {
        self.tally.warnings.listed().iter().map(|fault| self.finding(fault))
    }

    /// In an unlimited session: the anchor of each failed junctor, with each value that any of its branches objects to.
    pub fn disputed(&self) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
        self.tally.faults.disputed.iter().map(|&(anchor, value)| (self.doc.node(anchor), self.doc.node(value)))
    }

    /// The members that pruning removed.
    pub fn unknown_fields(&self) -> impl Iterator<Item = UnknownField<'_>> {
        self.tally.unknown.iter().map(|&Unknown { node, owner }| UnknownField { node: self.doc.node(node), owner })
    }

    fn finding<'r>(&'r self, fault: &'r Fault) -> PlacedCause<'r> {
        let cause = &fault.cause;
        let field = if cause.field == NO_FIELD { "" } else { &cause.field };
        let is_undecodable = fault.stage == Stage::Decode;
        PlacedCause {
            cause,
            field,
            node: self.doc.node(fault.node),
            anchor: self.doc.node(fault.anchor),
            is_undecodable,
            hint: fault.hint,
        }
    }

    /// Withdraws every error that is not about the object's own labels or annotations.
    pub fn forgive_all_but_labels(&mut self) {
        self.tally.faults.retain(Some(Stage::Labels), |fault| fault.cause.is_about_labels());
    }

    /// Whether the object equals `old` in everything but `metadata`. What a conversion keeps there counts as content.
    pub fn changes_only_metadata(&self, old: Id) -> bool {
        let old = self.doc.node(old);
        has_same_content(self.object(), old, Numbers::ByValue) && kept_text(self.object()) == kept_text(old)
    }

    /// The JSON of an allowed object, as the server would store it and give it back.
    pub fn stored_json(&mut self) -> String {
        if self.kind.namespaced
            && let Some(meta) = self.object().get("metadata")
            && meta.get("namespace").is_none()
        {
            self.doc.set_string(meta.id(), "namespace", DEFAULT_NAMESPACE);
        }
        if self.kind.stored_as.is_some() {
            self.kind.reread(self.doc, self.root);
        }
        self.object().to_json()
    }

    /// Unknown and duplicate fields, tolerated changes and deprecation, in the server's words where it has them.
    pub fn warnings(&self) -> Vec<String> {
        let unknown = self.unknown_fields().map(|unknown| ("unknown", unknown.node));
        let duplicates = self.doc.duplicates().map(|node| ("duplicate", node));
        let mut warnings = Vec::new();
        let mut bytes = 0;
        let mut unlisted = self.unlisted_tolerated();
        for (what, node) in unknown.chain(duplicates) {
            if warnings.len() < MOST_LISTED && bytes < MOST_LISTED_BYTES {
                let warning = format!("{what} field {}", quote(&path::dotted(node, None)));
                bytes += warning.len();
                warnings.push(warning);
            } else {
                unlisted += 1;
            }
        }
        warnings.extend(self.tolerated().map(|finding| finding.cause.to_string()));
        if let Some(deprecation) = self.kind.deprecation {
            warnings.push(deprecation.to_owned());
        }
        warnings.sort();
        warnings.dedup();
        if unlisted > 0 {
            warnings.push(format!("{unlisted} more warnings are not listed"));
        }
        warnings
    }
}

/// Whether two objects are equal in everything but `metadata`.
pub(crate) fn has_same_content(new: Node<'_>, old: Node<'_>, numbers: Numbers) -> bool {
    let is_content = |member: &Node<'_>| !member.is_named("metadata");
    let is_kept = |member: Node<'_>| old.find(member.key()).is_some_and(|before| member.equals(before, numbers));
    let mut content = new.children().filter(is_content);
    content.clone().count() == old.children().filter(is_content).count() && content.all(is_kept)
}
