//! Reading a review, and the request inside an AdmissionReview.

use crdc_core::Validator;
use crdc_core::tooling::{Kind, Session, Write};
use crdc_document::{Limit, MAX_DEPTH, Node, Tag};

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
pub(super) struct Envelope<'a> {
    pub request: Node<'a>,
    pub operation: Operation,
}

pub(super) fn malformed(problem: &str) -> Rejection {
    Ground::Malformed.because(format!("not a valid AdmissionReview: {problem}"))
}

/// The `apiVersion` and the `kind`.
pub(super) fn type_of(object: Node<'_>) -> Option<(&str, &str)> {
    object.get_str("apiVersion").zip(object.get_str("kind"))
}

/// Names are repeated in the answer, with escapes, and no real one is nearly this long.
pub(super) fn abridged(name: &str) -> &str {
    const LONGEST_NAME: usize = 1024;
    &name[..name.floor_char_boundary(LONGEST_NAME)]
}

pub(super) fn parse<'s>(session: &'s mut Session, body: &[u8], depth: usize) -> Result<Node<'s>, Rejection> {
    let review = session.doc.parse_json(body).map_err(|error| {
        let ground = if error.limit == Some(Limit::Depth) { Ground::TooDeep } else { Ground::Malformed };
        ground.because(format!("cannot read the body as JSON: {error}"))
    })?;
    let review = session.doc.node(review);
    if depth < MAX_DEPTH && is_deeper_than(review, depth) {
        return Err(Ground::TooDeep.because(format!("the body is nested deeper than the limit of {depth} levels")));
    }
    Ok(review)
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

impl<'a> Envelope<'a> {
    pub fn open(review: Node<'a>) -> Result<Self, Rejection> {
        if type_of(review) != Some(("admission.k8s.io/v1", "AdmissionReview")) {
            return Err(malformed("apiVersion must be admission.k8s.io/v1, and kind AdmissionReview"));
        }
        let request = review.get("request").filter(|request| request.tag() == Tag::Object);
        let request = request.ok_or_else(|| malformed("request must be an object"))?;
        if request.get_str("uid").is_none_or(str::is_empty) {
            return Err(malformed("request.uid must be a string that is not empty"));
        }
        match request.get_str("operation").and_then(Operation::named) {
            Some(operation) => Ok(Self { request, operation }),
            None => Err(malformed("request.operation must be CREATE, UPDATE, DELETE or CONNECT")),
        }
    }

    pub fn uid(self) -> &'a str {
        self.request.get_str("uid").unwrap_or_default()
    }

    pub fn user(self) -> Option<&'a str> {
        self.request.get("userInfo")?.get_str("username")
    }

    pub fn object(self) -> Result<Node<'a>, Rejection> {
        self.object_called("object")
    }

    /// `None` unless this is an update.
    pub fn old_object(self) -> Result<Option<Node<'a>>, Rejection> {
        if self.operation == Operation::Update { self.object_called("oldObject").map(Some) } else { Ok(None) }
    }

    fn object_called(self, name: &str) -> Result<Node<'a>, Rejection> {
        let object = self.request.get(name).filter(|object| object.tag() == Tag::Object);
        object.ok_or_else(|| malformed(&format!("request.{name} must be an object")))
    }

    /// `None` unless this is an update.
    pub fn write(self) -> Result<Option<Write>, Rejection> {
        let Some(old) = self.old_object()? else { return Ok(None) };
        Ok(Some(match self.request.get_str("subResource") {
            Some("status") => Write::Status,
            Some("scale") => Write::Scale { old: replicas(old)?, new: replicas(self.object()?)? },
            _ => Write::Object,
        }))
    }

    /// Whether the client wrote through another version, from which the server has converted the objects to `kind`.
    pub fn is_converted_to(self, kind: &Kind) -> bool {
        self.resource()
            .and_then(|resource| resource.get_str("version"))
            .is_some_and(|version| version != kind.version())
    }

    /// The kind that the client wrote to, which a `Scale` does not tell.
    pub fn addressed(self, validator: &Validator) -> Option<&'static Kind> {
        let resource = self.resource()?;
        let address = (resource.get_str("resource")?, resource.get_str("group")?, resource.get_str("version")?);
        validator.kinds().find(|kind| (kind.plural, kind.group(), kind.version()) == address)
    }

    fn resource(self) -> Option<Node<'a>> {
        self.request.get("requestResource").or_else(|| self.request.get("resource"))
    }
}

/// A `Scale` leaves out replicas that are 0.
fn replicas(scale: Node<'_>) -> Result<i64, Rejection> {
    match scale.get("spec").and_then(|spec| spec.get("replicas")) {
        Some(replicas) => replicas.as_i64().ok_or_else(|| malformed("the replicas of a Scale must be an integer")),
        None => Ok(0),
    }
}
