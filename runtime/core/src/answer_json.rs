//! Appending JSON to an answer of `review` or the webhook, which cannot afford an allocation for each value.

use crdc_document::write_string;

use crate::Reason;

/// Appends `opening`, which is JSON up to a member's value, and then `text` as that value.
pub fn member(out: &mut String, opening: &str, text: &str) {
    out.push_str(opening);
    write_string(out, text);
}

/// Like [`member`], for a list.
pub fn list<T>(out: &mut String, opening: &str, items: &[T], write: impl Fn(&mut String, &T)) {
    out.extend([opening, "["]);
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(']');
}

/// Appends a cause, as in a Kubernetes `Status`.
pub fn cause(out: &mut String, field: &str, reason: Reason, message: &str) {
    member(out, r#"{"field":"#, field);
    member(out, r#","reason":"#, reason.as_str());
    member(out, r#","message":"#, message);
    out.push('}');
}
