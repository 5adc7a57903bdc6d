//! From the bytes of an AdmissionReview to a decision.

use crdc_core::tooling::{Kind, Review, Session, Subject, Write};
use crdc_core::{Invalid, Validator};
use crdc_document::Node;
use crdc_document::go::text::quote;

use super::answer;
use super::envelope::{Envelope, Operation, abridged, malformed, parse, type_of};
use super::lanes::{Attempt, Ending, Ration};
use super::log::Log;

#[derive(Clone, Copy)]
pub(super) enum Ruling {
    Allowed,
    Denied,
    /// Admitted without a look: a DELETE, a CONNECT or an unknown kind.
    Unchecked,
}

impl Ruling {
    /// In the order of the variants.
    pub const LABELS: [&str; 3] = ["allowed", "denied", "unchecked"];
}

pub(super) struct Decision {
    pub kind: Option<&'static Kind>,
    pub operation: Operation,
    pub ruling: Ruling,
    /// The AdmissionReview to send back.
    pub answer: String,
}

/// What is said of a request that has been looked at.
#[derive(Default)]
struct Remarks {
    refusal: Option<Invalid>,
    warnings: Vec<String>,
}

/// What every request is judged with.
#[derive(Clone, Copy)]
pub(super) struct Admission<'a> {
    pub validator: &'a Validator,
    pub depth: usize,
    pub log: &'a Log,
}

impl Admission<'_> {
    pub fn decide(self, session: &mut Session, body: &[u8], ration: Ration) -> Attempt<Decision> {
        let envelope = Envelope::open(parse(session, body, self.depth)?)?;
        let operation = envelope.operation;
        if matches!(operation, Operation::Delete | Operation::Connect) {
            let deleted = envelope.request.get("oldObject").and_then(type_of);
            let kind = deleted.and_then(|(api_version, kind)| self.validator.find(api_version, kind));
            return Ok(Ending::Decided(unchecked(envelope, kind, &[])));
        }
        let object = envelope.object()?;
        let old = envelope.old_object()?;
        let write = envelope.write()?;
        let named = type_of(object).ok_or_else(|| malformed("request.object needs apiVersion and kind"))?;
        if let Some(scaling @ Write::Scale { .. }) = write
            && let Some(kind) = envelope.addressed(self.validator)
        {
            let mut outcome = Remarks::default();
            outcome.add_locks(kind, scaling, envelope);
            return Ok(Ending::Decided(self.conclude(envelope, kind, outcome)));
        }
        let Some(kind) = self.validator.find(named.0, named.1) else {
            let api_version = quote(abridged(named.0));
            let kind = quote(abridged(named.1));
            let warning = format!("not validated: the webhook does not know kind {kind} in {api_version}");
            return Ok(Ending::Decided(unchecked(envelope, None, &[warning])));
        };
        let is_converted = envelope.is_converted_to(kind);
        let addressed = if is_converted { envelope.addressed(self.validator) } else { Some(kind) };
        // Only kinds with extensions ask who the user is, so the others are spared the copy.
        let has_extensions = kind.marks.is_some() || !kind.siblings.is_empty();
        let user = envelope.user().filter(|_| has_extensions).map(str::to_owned);
        let status_only = matches!(write, Some(Write::Status));
        let subject = Subject { object: object.id(), old: old.map(Node::id), status_only, user: user.as_deref() };
        let request = envelope.request.id();

        Ok(ration.spend(|| judge(session, kind, subject, is_converted)).map(|review| {
            let envelope = Envelope { request: review.document().node(request), operation };
            let mut outcome = Remarks { refusal: review.result().err(), warnings: review.warnings() };
            if let Some((addressed, write)) = addressed.zip(write) {
                outcome.add_locks(addressed, write, envelope);
            }
            self.conclude(envelope, kind, outcome)
        }))
    }

    fn conclude(self, envelope: Envelope<'_>, kind: &'static Kind, mut outcome: Remarks) -> Decision {
        if let Some(invalid) = &mut outcome.refusal {
            invalid.name.truncate(abridged(&invalid.name).len());
            log_denial(self.log, envelope.request, kind, invalid);
        }
        let answer = answer::review(envelope.uid(), outcome.refusal.as_ref(), &outcome.warnings);
        let ruling = if outcome.refusal.is_some() { Ruling::Denied } else { Ruling::Allowed };
        Decision { kind: Some(kind), operation: envelope.operation, ruling, answer }
    }
}

fn unchecked(envelope: Envelope<'_>, kind: Option<&'static Kind>, warnings: &[String]) -> Decision {
    let answer = answer::review(envelope.uid(), None, warnings);
    Decision { kind, operation: envelope.operation, ruling: Ruling::Unchecked, answer }
}

impl Remarks {
    /// `kind` is the version that the client wrote through.
    fn add_locks(&mut self, kind: &Kind, write: Write, envelope: Envelope<'_>) {
        for lock in kind.locks.iter().filter(|lock| lock.stops(write, envelope.user())) {
            if lock.warn {
                self.warnings.push(lock.cause().to_string());
                continue;
            }
            let name = envelope.request.get_str("name").unwrap_or_default();
            self.refusal.get_or_insert_with(|| kind.refusal(name, Vec::new())).causes.push(lock.cause());
        }
    }
}

/// Errors at the root, transition rules and rules that fail to run do not ratchet, and would keep an object's
/// finalizers on it for good. So an update of metadata alone answers only for its labels and annotations.
fn judge<'s>(session: &'s mut Session, kind: &'static Kind, subject: Subject<'_>, is_converted: bool) -> Review<'s> {
    if is_converted {
        return session.review_converted(kind, subject);
    }
    session.doc.make_root(subject.object);
    let mut review = session.review(kind, subject);
    if let Some(old) = subject.old
        && !review.is_allowed()
        && review.changes_only_metadata(old)
    {
        review.forgive_all_but_labels();
    }
    review
}

/// Messages quote values and paths hold map keys, so only the reasons are logged.
#[cold]
fn log_denial(log: &Log, request: Node<'_>, kind: &Kind, invalid: &Invalid) {
    let mut reasons: Vec<_> = invalid.causes.iter().map(|cause| cause.reason.as_str()).collect();
    reasons.sort_unstable();
    reasons.dedup();
    let text = |name| (name, request.get_str(name).unwrap_or_default());
    let reasons = reasons.join(",");
    let mut fields = vec![("apiVersion", kind.api_version), ("kind", kind.kind), ("reasons", &reasons)];
    fields.extend(["uid", "operation", "subResource", "namespace", "name"].map(text));
    log.info("denied", &fields);
}
