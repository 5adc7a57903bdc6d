//! Reading the body of a request, and the options of a write.

use crdc_builtin::Message;
use crdc_core::tooling::Session;
use crdc_core::write::{Body, PatchType};
use crdc_core::{Cause, Reason};
use crdc_document::{Id, Tag, yaml};

use super::route::Verb;
use super::{Ask, Failure};

/// kube-apiserver's limit.
pub(crate) const MOST_BYTES: usize = 3 << 20;
const LONGEST_MANAGER: usize = 128;
const APPLY: &str = "application/apply-patch+yaml";

/// What the server does about unknown and repeated fields.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strictness {
    Ignore,
    Warn,
    Strict,
}

/// What the query of a write says.
#[derive(Clone, Copy)]
pub(super) struct Options {
    pub is_dry_run: bool,
    pub strictness: Strictness,
}

impl Options {
    pub fn of(Ask { call, content_type, .. }: Ask<'_>) -> Result<Self, Failure> {
        let options = &format!("{:?}Options", call.verb);
        let query = &call.query;
        let invalid =
            |name, reason, detail| Err(Failure::invalid_option(options, Cause::new(name, reason, "", detail)));
        match query.get("fieldManager") {
            None if content_type == APPLY => {
                return invalid("fieldManager", Reason::Required, "is required for apply patch");
            }
            Some(name) if name.len() > LONGEST_MANAGER => {
                return invalid("fieldManager", Reason::TooLong, "may not be more than 128 bytes");
            }
            _ => {}
        }
        if call.verb == Verb::Patch && content_type != APPLY && query.get("force").is_some() {
            return invalid("force", Reason::Forbidden, "may not be specified for non-apply patch");
        }
        let strictness = match query.choice(options, "fieldValidation", &["Ignore", "Strict", "Warn"])? {
            Some("Ignore") => Strictness::Ignore,
            Some("Strict") => Strictness::Strict,
            _ => Strictness::Warn,
        };
        Ok(Self { is_dry_run: query.choice(options, "dryRun", &["All"])?.is_some(), strictness })
    }
}

/// That of a create, a replacement or a patch. `go_type` is for one that is not of the kind itself.
pub(super) fn read(session: &mut Session, ask: Ask<'_>, go_type: Option<&str>) -> Result<Body, Failure> {
    let patch = |session, patch_type| Ok(Body::Patch(patch_type, json(session, ask.body)?));
    match (ask.call.verb, ask.content_type) {
        _ if ask.body.len() > MOST_BYTES => Err(Failure::body_too_large()),
        (Verb::Patch, "application/json-patch+json") => patch(session, PatchType::Json),
        (Verb::Patch, "application/merge-patch+json") => patch(session, PatchType::Merge),
        (Verb::Patch, "application/strategic-merge-patch+json") if ask.kind.builtin.is_some() => {
            patch(session, PatchType::Strategic)
        }
        (Verb::Patch, APPLY) => {
            let wanted = json_or_yaml(session, ask.body)?;
            Ok(Body::Apply { wanted: as_object(session, wanted)?, is_forced: ask.call.query.is_set("force") })
        }
        (Verb::Patch, other) => Err(Failure::unsupported_media_type(other)),
        _ => object(session, ask, go_type).map(Body::Whole),
    }
}

pub(super) fn object(session: &mut Session, ask: Ask<'_>, go_type: Option<&str>) -> Result<Id, Failure> {
    let value = match (ask.content_type, ask.kind.builtin) {
        ("" | "application/json", _) => json(session, ask.body)?,
        ("application/yaml", _) => json_or_yaml(session, ask.body)?,
        ("application/vnd.kubernetes.protobuf", Some(builtin)) => {
            // The envelope has the type in its first field, and the object in its second.
            let envelope = ask.body.strip_prefix(b"k8s\0").and_then(Message::parse);
            let text = envelope.and_then(|envelope| builtin.read_protobuf(go_type, envelope.bytes(2)));
            json(session, text.ok_or_else(|| Failure::bad_request("the body is not valid protobuf"))?.as_bytes())?
        }
        (other, _) => return Err(Failure::unsupported_media_type(other)),
    };
    as_object(session, value)
}

fn as_object(session: &Session, value: Id) -> Result<Id, Failure> {
    if session.doc.node(value).tag() == Tag::Object {
        Ok(value)
    } else {
        Err(Failure::bad_request("the body must be an object"))
    }
}

fn json(session: &mut Session, bytes: &[u8]) -> Result<Id, Failure> {
    session.doc.parse_json(bytes).map_err(|error| Failure::bad_request(format!("the body is not valid JSON: {error}")))
}

fn json_or_yaml(session: &mut Session, bytes: &[u8]) -> Result<Id, Failure> {
    if let Ok(value) = session.doc.parse_json(bytes) {
        // The server reads it as YAML, which has no floats that are whole.
        session.doc.convert_floats(|float| (float.fract() == 0.0 && float.abs() < 1e15).then_some(float as i64));
        return Ok(value);
    }
    let invalid = |why: &dyn std::fmt::Display| Failure::bad_request(format!("error decoding YAML: {why}"));
    let text = str::from_utf8(bytes).map_err(|error| invalid(&error))?;
    for part in yaml::split(text) {
        if let Some(root) = yaml::parse(&mut session.doc, text, &part).map_err(|error| invalid(&error))?.root {
            return Ok(root);
        }
    }
    Err(invalid(&"it is empty"))
}
