//! A stored object as a request sees it: in its version, and whole or as metadata alone.

use crdc_core::tooling::{Kind, Session};
use crdc_document::{Content, Document, Id, Node};
use http::StatusCode;

use super::Failure;
use super::record::{Record, Resource};

/// What the two APIs of Events call the same field: the core group, and `events.k8s.io`.
const EVENT_FIELDS: [[&str; 2]; 7] = [
    ["involvedObject", "regarding"],
    ["message", "note"],
    ["reportingComponent", "reportingController"],
    ["source", "deprecatedSource"],
    ["firstTimestamp", "deprecatedFirstTimestamp"],
    ["lastTimestamp", "deprecatedLastTimestamp"],
    ["count", "deprecatedCount"],
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Whole,
    Metadata,
}

impl View {
    /// The first in an `Accept` header that is served. Clients that prefer tables or protobuf also take JSON.
    pub fn accepted(header: &str) -> Result<Self, Failure> {
        for choice in header.split(',') {
            let mut parts = choice.split(';').map(str::trim);
            if matches!(parts.next(), Some("" | "*/*" | "application/*" | "application/json")) {
                match parts.find_map(|part| part.strip_prefix("as=")) {
                    None => return Ok(Self::Whole),
                    Some("PartialObjectMetadata" | "PartialObjectMetadataList") => return Ok(Self::Metadata),
                    Some(_) => {}
                }
            }
        }
        Err(Failure::new(StatusCode::NOT_ACCEPTABLE, "NotAcceptable", "the sandbox answers only in application/json"))
    }

    /// The `apiVersion` and the `kind` of what it shows.
    pub fn type_of(self, kind: &Kind) -> [&'static str; 2] {
        match self {
            Self::Whole => [kind.api_version, kind.kind],
            Self::Metadata => ["meta.k8s.io/v1", "PartialObjectMetadata"],
        }
    }

    /// The JSON of a stored object.
    pub fn show(self, kind: &'static Kind, record: &Record) -> Result<String, Failure> {
        if self == Self::Whole && record.is_read_as_stored && std::ptr::eq(kind, record.kind) {
            return Ok(record.json.to_string());
        }
        Session::with(|session| {
            let object = load(session, kind, record)?;
            Ok(self.json(session, kind, object))
        })
    }

    /// The JSON of an object that is in its version already.
    pub fn json(self, session: &mut Session, kind: &Kind, mut object: Id) -> String {
        let doc = &mut session.doc;
        if self == Self::Metadata {
            let partial = doc.make(Content::Object);
            let [api_version, name] = self.type_of(kind);
            doc.set_string(partial, "apiVersion", api_version);
            doc.set_string(partial, "kind", name);
            doc.restore(partial, "metadata", object);
            if kind.builtin.is_some() && kind.kind == "DaemonSet" {
                drop_template_generation(doc, partial);
            }
            object = partial;
        }
        doc.node(object).to_go_json()
    }
}

/// The server takes metadata from its own form of a DaemonSet, in which this annotation is a field of the spec.
fn drop_template_generation(doc: &mut Document, partial: Id) {
    doc.delete(partial, "metadata.annotations[deprecated.daemonset.template.generation]");
    if doc.at(partial, "metadata.annotations").is_some_and(Node::is_empty) {
        doc.delete(partial, "metadata.annotations");
    }
}

/// Adds a record's object to the session, as it is stored.
pub(super) fn parse(session: &mut Session, record: &Record) -> Id {
    session.doc.parse_json_str(&record.json).expect("the store holds the JSON that it wrote")
}

/// The same, as a request through `kind` sees it.
pub(super) fn load(session: &mut Session, kind: &'static Kind, record: &Record) -> Result<Id, Failure> {
    let object = parse(session, record);
    session.read_stored(kind, object);
    if kind.builtin.is_some() && kind.api_version != record.kind.api_version {
        if record.key.resource != Resource::EVENTS {
            let [from, to] = [record.kind.api_version, kind.api_version];
            return Err(Failure::not_modelled(format_args!("converting {} from {from} to {to}", kind.plural)));
        }
        convert_event(session, kind, object);
    }
    Ok(object)
}

fn convert_event(session: &mut Session, kind: &'static Kind, event: Id) {
    for [core, newer] in EVENT_FIELDS {
        let (from, to) = if kind.group().is_empty() { (newer, core) } else { (core, newer) };
        if let Some(member) = session.doc.node(event).get(from).map(|member| member.id()) {
            session.doc.rename(member, to);
        }
    }
    session.doc.set_string(event, "apiVersion", kind.api_version);
    session.respell(kind, event);
}
