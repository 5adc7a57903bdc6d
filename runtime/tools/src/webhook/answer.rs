//! The AdmissionReview that goes back.

use crdc_core::tooling::write_string;
use crdc_core::{Cause, Invalid};

use crate::escape::Printable;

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

fn cause(out: &mut String, cause: &Cause) {
    member(out, r#"{"field":"#, &printable(&cause.field));
    member(out, r#","reason":"#, cause.reason.as_str());
    member(out, r#","message":"#, &printable(&cause.message));
    out.push('}');
}

/// Clients print these to a terminal as they are.
fn printable(text: &str) -> String {
    Printable(text).to_string()
}

fn member(out: &mut String, opening: &str, text: &str) {
    out.push_str(opening);
    write_string(out, text);
}

fn list<T>(out: &mut String, opening: &str, items: &[T], write: impl Fn(&mut String, &T)) {
    out.extend([opening, "["]);
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(']');
}
