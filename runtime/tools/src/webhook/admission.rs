//! From the bytes of an AdmissionReview to a decision.

use crdc_core::tooling::go::quote;
use crdc_core::tooling::{Kind, Limit, MAX_DEPTH, Node, Review, Session, Subject, Tag, within};
use crdc_core::{Invalid, Validator};

use super::answer;
use super::lanes::{Attempt, Lane};
use super::log::Log;
use super::rejection::{Ground, Rejection};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

impl Operation {
    /// In the order of the variants.
    pub const LABELS: [&str; 4] = ["CREATE", "UPDATE", "DELETE", "CONNECT"];

    fn named(name: &str) -> Option<Self> {
        let all = [Self::Create, Self::Update, Self::Delete, Self::Connect];
        all.into_iter().find(|&operation| Self::LABELS[operation as usize] == name)
    }
}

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

pub(super) fn decide(validator: &Validator, body: &[u8], depth: usize, lane: Lane, log: &Log) -> Attempt<Decision> {
    let decide = |session: &mut Session| {
        let review = session.doc.parse_json(body).map_err(|error| {
            let ground = if error.limit == Some(Limit::Depth) { Ground::TooDeep } else { Ground::Malformed };
            ground.because(format!("cannot read the body as JSON: {error}"))
        })?;
        let review = session.doc.node(review);
        if depth < MAX_DEPTH && is_deeper_than(review, depth) {
            return Err(Ground::TooDeep.because(format!("the body is nested deeper than the limit of {depth} levels")));
        }
        let (request, operation) = open_envelope(review)?;
        let unchecked = |kind, warnings: &[String]| {
            let answer = answer::review(request.get_str("uid").unwrap_or_default(), None, warnings);
            Ok(Some(Decision { kind, operation, ruling: Ruling::Unchecked, answer }))
        };
        if matches!(operation, Operation::Delete | Operation::Connect) {
            let kind = request.get("oldObject").and_then(type_of).and_then(|(api, kind)| validator.find(api, kind));
            return unchecked(kind, &[]);
        }
        let object = object_in(request, "object")?;
        let old = if operation == Operation::Update { Some(object_in(request, "oldObject")?) } else { None };
        let (api_version, kind) =
            type_of(object).ok_or_else(|| malformed("request.object needs apiVersion and kind"))?;
        let Some(kind) = validator.find(api_version, kind) else {
            let api_version = quote(api_version);
            let kind = quote(kind);
            return unchecked(
                None,
                &[format!("not validated: the webhook does not know kind {kind} in {api_version}")],
            );
        };
        // Only marked kinds ask who the user is, so the others are spared the copy.
        let user = if kind.marks.is_some() { user_of(request) } else { None };
        let status_only = request.get_str("subResource") == Some("status");
        let subject = Subject { object: object.id(), old: old.map(Node::id), status_only, user: user.as_deref() };
        let request = request.id();

        let review = match lane.time_limit() {
            Some(time) => within(time, || judge(session, kind, subject)),
            None => Some(judge(session, kind, subject)),
        };
        let Some(review) = review else { return Ok(None) };
        let refusal = review.result().err();
        let request = review.document().node(request);
        if let Some(invalid) = &refusal {
            log_denial(log, request, kind, invalid);
        }
        let uid = request.get_str("uid").unwrap_or_default();
        let answer = answer::review(uid, refusal.as_ref(), &review.warnings());
        let ruling = if refusal.is_some() { Ruling::Denied } else { Ruling::Allowed };
        Ok(Some(Decision { kind: Some(kind), operation, ruling, answer }))
    };
    // Only the async workers keep their memory from one request to the next, since their bodies are small.
    if lane == Lane::Immediate { Session::with(decide) } else { decide(&mut Session::default()) }
}

fn malformed(problem: &str) -> Rejection {
    Ground::Malformed.because(format!("not a valid AdmissionReview: {problem}"))
}

fn open_envelope(review: Node<'_>) -> Result<(Node<'_>, Operation), Rejection> {
    if type_of(review) != Some(("admission.k8s.io/v1", "AdmissionReview")) {
        return Err(malformed("apiVersion must be admission.k8s.io/v1, and kind AdmissionReview"));
    }
    let request = review.get("request").filter(|request| request.tag() == Tag::Object);
    let request = request.ok_or_else(|| malformed("request must be an object"))?;
    if request.get_str("uid").is_none_or(str::is_empty) {
        return Err(malformed("request.uid must be a string that is not empty"));
    }
    let operation = request.get_str("operation").and_then(Operation::named);
    Ok((request, operation.ok_or_else(|| malformed("request.operation must be CREATE, UPDATE, DELETE or CONNECT"))?))
}

fn object_in<'a>(request: Node<'a>, name: &str) -> Result<Node<'a>, Rejection> {
    let object = request.get(name).filter(|object| object.tag() == Tag::Object);
    object.ok_or_else(|| malformed(&format!("request.{name} must be an object")))
}

fn user_of(request: Node<'_>) -> Option<String> {
    request.get("userInfo")?.get_str("username").map(str::to_owned)
}

fn type_of(object: Node<'_>) -> Option<(&str, &str)> {
    object.get_str("apiVersion").zip(object.get_str("kind"))
}

fn is_deeper_than(root: Node<'_>, limit: usize) -> bool {
    let mut open = vec![root.children()];
    while let Some(children) = open.last_mut() {
        match children.find(|child| !child.is_empty()) {
            Some(_) if open.len() == limit => return true,
            Some(child) => open.push(child.children()),
            None => drop(open.pop()),
        }
    }
    false
}

/// Errors at the root, transition rules and rules that fail to run do not ratchet, and would keep an object's
/// finalizers on it for good. So an update of metadata alone answers only for its labels and annotations.
fn judge<'s>(session: &'s mut Session, kind: &'static Kind, subject: Subject<'_>) -> Review<'s> {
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
