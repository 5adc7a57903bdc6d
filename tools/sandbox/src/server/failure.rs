//! A request that fails, as the `Status` that says so.

use crdc_core::tooling::Kind;
use crdc_core::write::Refusal;
use crdc_core::{Cause, Invalid, Reason};
use crdc_document::go::text::quote;
use http::{Response, StatusCode};
use serde_json::{Value, json};

use super::body::MOST_BYTES;
use super::{Payload, json_response};

/// The status for what a real server does and the sandbox does not. No real one answers with it.
pub(crate) const NOT_MODELLED: StatusCode = StatusCode::NOT_IMPLEMENTED;

#[derive(Debug)]
pub(crate) struct Failure {
    code: StatusCode,
    reason: &'static str,
    message: String,
    details: Option<Box<Value>>,
}

impl Failure {
    pub fn new(code: StatusCode, reason: &'static str, message: impl Into<String>) -> Self {
        Self { code, reason, message: message.into(), details: None }
    }

    fn with(self, details: Value) -> Self {
        Self { details: Some(Box::new(details)), ..self }
    }

    /// About one object. `what` follows its name.
    fn about(code: StatusCode, reason: &'static str, kind: &Kind, name: &str, what: &str) -> Self {
        Self::new(code, reason, format!("{} {} {what}", resource_name(kind), quote(name))).with(details_of(kind, name))
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "BadRequest", message)
    }

    /// What the server has no status for.
    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "", message)
    }

    /// The same, where the server says that it is one.
    pub fn declared_internal(why: &str) -> Self {
        let message = format!("Internal error occurred: {why}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "InternalError", message)
            .with(json!({"causes": [{"message": why}]}))
    }

    pub fn not_modelled(what: impl std::fmt::Display) -> Self {
        Self::new(NOT_MODELLED, "NotModelled", format!("the sandbox does not model {what}; test that on a real server"))
    }

    pub fn no_route() -> Self {
        Self::new(StatusCode::NOT_FOUND, "NotFound", "the server could not find the requested resource")
    }

    pub fn method_not_allowed() -> Self {
        let message = "the server does not allow this method on the requested resource";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "MethodNotAllowed", message)
    }

    pub fn unsupported_media_type(content_type: &str) -> Self {
        let message = format!("the body of this request cannot be of the type {}", quote(content_type));
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "UnsupportedMediaType", message)
    }

    pub fn body_too_large() -> Self {
        Self::too_large(format!("Request entity too large: limit is {MOST_BYTES}"))
    }

    fn too_large(message: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "RequestEntityTooLarge", message)
    }

    pub fn not_found(kind: &Kind, name: &str) -> Self {
        Self::about(StatusCode::NOT_FOUND, "NotFound", kind, name, "not found")
    }

    pub fn already_exists(kind: &Kind, name: &str) -> Self {
        Self::about(StatusCode::CONFLICT, "AlreadyExists", kind, name, "already exists")
    }

    pub fn forbidden(kind: &Kind, name: &str, why: &str) -> Self {
        Self::about(StatusCode::FORBIDDEN, "Forbidden", kind, name, &format!("is forbidden: {why}"))
    }

    /// Controllers know this refusal by its cause.
    pub fn namespace_is_terminating(kind: &Kind, name: &str, namespace: &str) -> Self {
        let why = format!("unable to create new content in namespace {namespace} because it is being terminated");
        let mut details = details_of(kind, name);
        let message = format!("namespace {namespace} is being terminated");
        details["causes"] =
            json!([{"reason": "NamespaceTerminating", "message": message, "field": "metadata.namespace"}]);
        Self::forbidden(kind, name, &why).with(details)
    }

    pub fn conflict(kind: &Kind, name: &str, why: &str) -> Self {
        let message = format!("Operation cannot be fulfilled on {} {}: {why}", resource_name(kind), quote(name));
        Self::new(StatusCode::CONFLICT, "Conflict", message).with(details_of(kind, name))
    }

    pub fn modified(kind: &Kind, name: &str) -> Self {
        Self::conflict(
            kind,
            name,
            "the object has been modified; please apply your changes to the latest version and try again",
        )
    }

    pub fn invalid(kind: &Kind, name: &str, cause: Cause) -> Self {
        kind.refusal(name, vec![cause]).into()
    }

    /// A query's parameter that is wrong. `options` names the Go type that holds it.
    pub fn invalid_option(options: &str, cause: Cause) -> Self {
        Self::of_causes(
            format!("{options}.meta.k8s.io \"\" is invalid: {cause}"),
            ["meta.k8s.io", options, ""],
            &[cause],
        )
    }

    pub fn unsupported_option(options: &str, name: &str, value: &str, choices: &[&str]) -> Self {
        let choices: Vec<_> = choices.iter().map(|choice| quote(choice)).collect();
        let detail = format!("supported values: {}", choices.join(", "));
        Self::invalid_option(options, Cause::new(name, Reason::NotSupported, quote(value), &detail))
    }

    fn of_causes(message: String, [group, kind, name]: [&str; 3], causes: &[Cause]) -> Self {
        let cause =
            |cause: &Cause| json!({"reason": cause.reason.as_str(), "message": cause.message, "field": cause.field});
        let mut details = identity(group, kind, name);
        details["causes"] = causes.iter().map(cause).collect();
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "Invalid", message).with(details)
    }

    pub fn expired(message: String) -> Self {
        Self::new(StatusCode::GONE, "Expired", message)
    }

    pub fn too_new(version: u64, current: u64) -> Self {
        let message = format!("Timeout: Too large resource version: {version}, current: {current}");
        let cause = json!({"reason": "ResourceVersionTooLarge", "message": "Too large resource version"});
        Self::new(StatusCode::GATEWAY_TIMEOUT, "Timeout", message)
            .with(json!({"causes": [cause], "retryAfterSeconds": 1}))
    }

    pub fn status(&self) -> Value {
        let mut status = json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure", "message": self.message,
            "code": self.code.as_u16(),
        });
        if !self.reason.is_empty() {
            status["reason"] = self.reason.into();
        }
        if let Some(details) = &self.details {
            status["details"] = Value::clone(details);
        }
        status
    }

    pub fn into_response(self) -> Response<Payload> {
        json_response(self.code, self.status().to_string())
    }

    /// As the last event of a watch.
    pub fn event(&self) -> bytes::Bytes {
        format!("{}\n", json!({"type": "ERROR", "object": self.status()})).into()
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::of_causes(invalid.to_string(), [&invalid.group, &invalid.kind, &invalid.name], &invalid.causes)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let message = refusal.to_string();
        match refusal {
            Refusal::BadRequest(_) => Self::bad_request(message),
            Refusal::Unpatchable(_) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, "Invalid", message),
            Refusal::TooLarge(_) => Self::too_large(message),
            Refusal::Failed(_) => Self::internal(message),
            Refusal::TooDeep => Self::not_modelled(format_args!("such deep nesting: {message}")),
            Refusal::Conflicts(conflicts) => {
                let causes = conflicts.iter().map(|conflict| {
                    let message = format!("conflict with {}", conflict.manager);
                    json!({"reason": "FieldManagerConflict", "message": message, "field": conflict.field})
                });
                Self::new(StatusCode::CONFLICT, "Conflict", message).with(json!({"causes": causes.collect::<Value>()}))
            }
        }
    }
}

/// Such as `deployments.apps`.
fn resource_name(kind: &Kind) -> String {
    if kind.group().is_empty() { kind.plural.to_owned() } else { format!("{}.{}", kind.plural, kind.group()) }
}

pub(super) fn details_of(kind: &Kind, name: &str) -> Value {
    identity(kind.group(), kind.plural, name)
}

fn identity(group: &str, kind: &str, name: &str) -> Value {
    let named = [("group", group), ("kind", kind), ("name", name)].into_iter().filter(|(_, text)| !text.is_empty());
    named.collect()
}
