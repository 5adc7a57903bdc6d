//! The AdmissionReview that goes back.

use crdc_core::answer_json::{list, member};
use crdc_core::{Cause, Invalid, answer_json};
use crdc_document::escape::printable;
use crdc_document::write_string;

pub(super) fn review(uid: &str, refusal: Option<&Invalid>, warnings: &[String]) -> String {
    let mut out = String::with_capacity(160);
    member(&mut out, r#"{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","response":{"uid":"#, uid);
    match refusal {
        None => out.push_str(r#","allowed":true"#),
        Some(invalid) => denial(&mut out, invalid),
    }
    if !warnings.is_empty() {
        // kube-apiserver drops a warning that holds a control character.
        list(&mut out, r#","warnings":"#, warnings, |out, warning| write_string(out, &printable(warning)));
    }
    out.push_str("}}");
    out
}

/// The Status of the server's own refusals. kubectl prints its details; most other clients print its message.
#[cold]
fn denial(out: &mut String, invalid: &Invalid) {
    out.push_str(r#","allowed":false,"status":{"status":"Failure","code":422,"reason":"Invalid""#);
    member(out, r#","message":"#, &printable(&invalid.to_string()));
    member(out, r#","details":{"group":"#, &invalid.group);
    member(out, r#","kind":"#, &invalid.kind);
    member(out, r#","name":"#, &invalid.name);
    list(out, r#","causes":"#, &invalid.causes, cause);
    out.push_str("}}");
}

/// Clients print a cause to a terminal as it is.
fn cause(out: &mut String, cause: &Cause) {
    answer_json::cause(out, &printable(&cause.field), cause.reason, &printable(&cause.message));
}
