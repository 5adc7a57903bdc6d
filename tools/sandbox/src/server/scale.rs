//! The scale subresource: an object's replicas, as an object of their own.

use crdc_core::support::OPAQUE_OBJECT;
use crdc_core::tooling::{Kind, Session};
use crdc_core::write::Body;
use crdc_core::{Cause, Reason};
use crdc_document::{Content, Document, Id, Node};

use super::record::Record;
use super::{Ask, Failure, view};

pub(super) const GO_TYPE: &str = "autoscaling.v1.Scale";

const REPLICAS: &str = "spec.replicas";
const IDENTITY: [&str; 4] = ["metadata.name", "metadata.namespace", "metadata.uid", "metadata.resourceVersion"];

pub(super) fn show(kind: &'static Kind, record: &Record) -> Result<String, Failure> {
    Session::with(|session| {
        let object = view::load(session, kind, record)?;
        let paths = kind.scale.as_ref().ok_or_else(Failure::no_route)?;
        if session.doc.at(object, paths.spec_replicas).is_none() {
            return Err(Failure::declared_internal(&format!(
                "the spec replicas field {:?} does not exist",
                paths.spec_replicas
            )));
        }
        let scale = scale_of(&mut session.doc, kind, object)?;
        Ok(session.doc.node(scale).to_go_json())
    })
}

fn scale_of(doc: &mut Document, kind: &Kind, object: Id) -> Result<Id, Failure> {
    let paths = kind.scale.as_ref().ok_or_else(Failure::no_route)?;
    let [wanted, running] = [paths.spec_replicas, paths.status_replicas].map(|path| count_at(doc, object, path));
    let selector = match paths.label_selector {
        None if kind.builtin.is_some() => doc.at(object, "spec.selector").map(selector_text).unwrap_or_default(),
        None => String::new(),
        Some(path) => doc.text_at(object, path).to_owned(),
    };
    let scale = doc.parse_json_str(r#"{"apiVersion":"autoscaling/v1","kind":"Scale","spec":{}}"#).expect("it is JSON");
    IDENTITY.iter().chain(&["metadata.creationTimestamp"]).for_each(|path| doc.restore(scale, path, object));
    if wanted != 0 {
        doc.put_int(scale, REPLICAS, wanted);
    }
    doc.put_int(scale, "status.replicas", running);
    if !selector.is_empty() {
        doc.put_text(scale, "status.selector", &selector);
    }
    Ok(scale)
}

fn count_at(doc: &Document, object: Id, path: &str) -> i64 {
    doc.at(object, path).and_then(Node::as_i64).unwrap_or(0)
}

/// A label selector, or a plain map of labels, as a query has it.
fn selector_text(selector: Node<'_>) -> String {
    let is_plain = selector.children().all(|label| label.as_str().is_some());
    let labels =
        if is_plain { Some(selector) } else { selector.get("matchLabels") }.into_iter().flat_map(Node::children);
    let mut terms: Vec<_> =
        labels.map(|label| (label.key(), format!("{}={}", label.key(), label.as_str().unwrap_or_default()))).collect();
    for expression in selector.get("matchExpressions").into_iter().flat_map(Node::children) {
        let key = expression.get_str("key").unwrap_or_default();
        let mut values: Vec<_> =
            expression.get("values").into_iter().flat_map(Node::children).filter_map(Node::as_str).collect();
        values.sort_unstable();
        let term = match expression.get_str("operator").unwrap_or_default() {
            "Exists" => key.to_owned(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({})", operator.to_lowercase(), values.join(",")),
        };
        terms.push((key, term));
    }
    terms.sort_by_key(|term| term.0);
    terms.into_iter().map(|term| term.1).collect::<Vec<_>>().join(",")
}

/// Turns a request about the Scale of `live` into one about the object itself.
pub(super) fn for_object(
    doc: &mut Document,
    Ask { kind, call, .. }: Ask<'_>,
    live: Id,
    body: Body,
) -> Result<Body, Failure> {
    let scale = match body {
        Body::Whole(scale) | Body::Apply { wanted: scale, .. } => scale,
        Body::Patch(patch_type, patch) => {
            let scale = scale_of(doc, kind, live)?;
            patch_type.apply(doc, &OPAQUE_OBJECT, scale, patch)?;
            scale
        }
    };
    if !matches!(doc.text_at(scale, "kind"), "" | "Scale") {
        return Err(Failure::bad_request("the body must be a Scale of autoscaling/v1"));
    }
    let replicas = doc
        .at(scale, REPLICAS)
        .map(|sent| sent.as_i64().ok_or_else(|| Failure::bad_request("spec.replicas must be an integer")));
    let replicas = replicas.transpose()?;
    if let Some(negative @ ..0) = replicas.filter(|_| kind.builtin.is_some()) {
        return Err(Failure::invalid(
            kind,
            &call.name,
            Cause::new(REPLICAS, Reason::Invalid, negative, "must be greater than or equal to 0"),
        ));
    }
    let is_applied = matches!(body, Body::Apply { .. });
    let object = if is_applied { doc.make(Content::Object) } else { doc.copy(live) };
    doc.set_string(object, "apiVersion", kind.api_version);
    doc.set_string(object, "kind", kind.kind);
    for path in IDENTITY {
        if !doc.text_at(scale, path).is_empty() {
            doc.restore(object, path, scale);
        }
    }
    if let Some((paths, replicas)) = kind.scale.as_ref().zip(if is_applied { replicas } else { replicas.or(Some(0)) }) {
        doc.put_int(object, paths.spec_replicas, replicas);
    }
    Ok(if let Body::Apply { is_forced, .. } = body {
        Body::Apply { wanted: object, is_forced }
    } else {
        Body::Whole(object)
    })
}
