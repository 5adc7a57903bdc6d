//! `review`: one JSON answer for each JSON request line.

use std::io::{self, BufRead, Read, Write};

use crdc_core::references::{Manifests, Resolved, Unresolved};
use crdc_core::tooling::{MAX_BYTES, Node, Session, Subject, Tag, write_string};
use crdc_core::{Cause, Invalid, Validator};

use super::resolve::references_of;

pub(super) fn run(validator: &'static Validator, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        if input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let request = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let answered = Session::with(|session| answer(validator, session, request));
        let members = answered.unwrap_or_else(|invalid| verdict(&invalid.causes, &[]));
        output.write_all(format!("{{{members}}}\n").as_bytes())?;
        output.flush()?;
    }
}

/// The members of the answer.
fn answer(validator: &'static Validator, session: &mut Session, line: &[u8]) -> Result<String, Invalid> {
    let bad = |field: &str, problem: &str| Invalid::malformed(field, format!("bad request: {problem}"));
    let request = session.parse(line, "the request")?;
    let request = session.doc.node(request);
    let member = |name: &str, tag: Tag, what: &str| match request.get(name).filter(|member| !member.is_null()) {
        Some(member) if member.tag() != tag => Err(bad(name, &format!("{name} must be {what}"))),
        member => Ok(member),
    };
    let object = member("object", Tag::Object, "an object")?.ok_or_else(|| bad("object", "object is missing"))?;
    let old = member("oldObject", Tag::Object, "an object")?;
    let user =
        member("userInfo", Tag::Object, "an object")?.and_then(|info| info.get_str("username")).map(str::to_owned);
    let related = member("related", Tag::List, "a list")?.map(manifests).transpose()?;
    let kind = validator.kind_of(object)?;
    let status_only = match member("subResource", Tag::String, "a string")?.and_then(Node::as_str) {
        None | Some("") => false,
        Some("status") if !kind.status => return Err(bad("subResource", "this kind has no status subresource")),
        Some("status") if old.is_none() => return Err(bad("oldObject", "a status update needs oldObject")),
        Some("status") => true,
        Some(_) => return Err(bad("subResource", "the only subResource is status")),
    };
    let subject = Subject { object: object.id(), old: old.map(Node::id), status_only, user: user.as_deref() };
    session.doc.make_root(subject.object);
    let mut review = session.review(kind, subject);
    let warnings = review.warnings();
    let mut members = match review.result() {
        Ok(()) => format!("{},\"object\":{}", verdict(&[], &warnings), review.stored_json()),
        Err(invalid) => verdict(&invalid.causes, &warnings),
    };
    if let Some(related) = related {
        let outcomes = references_of(validator, &review.object().to_json(), &related);
        members += &format!(",\"references\":{}", list(outcomes.iter().map(reference)));
    }
    Ok(members)
}

fn manifests(related: Node<'_>) -> Result<Manifests, Invalid> {
    let mut manifests = Manifests::new();
    for object in related.children() {
        manifests.insert_node(object).map_err(|mut invalid| {
            invalid
                .causes
                .iter_mut()
                .for_each(|cause| cause.field = format!("related[{}].{}", object.index(), cause.field));
            invalid
        })?;
    }
    Ok(manifests)
}

fn reference(outcome: &Result<Resolved, Unresolved>) -> String {
    match outcome {
        Ok(Resolved { field, value, .. }) => object(&[("field", field), ("state", "resolved"), ("value", value)]),
        Err(Unresolved { field, state, cause, .. }) => {
            object(&[("field", field), ("state", state.as_str()), ("message", cause)])
        }
    }
}

fn verdict(causes: &[Cause], warnings: &[String]) -> String {
    let cause = |cause: &Cause| {
        object(&[("field", &cause.field), ("reason", cause.reason.as_str()), ("message", &cause.message)])
    };
    let (allowed, causes) = (causes.is_empty(), list(causes.iter().map(cause)));
    format!(
        "\"allowed\":{allowed},\"causes\":{causes},\"warnings\":{}",
        list(warnings.iter().map(|warning| string(warning)))
    )
}

fn string(text: &str) -> String {
    let mut out = String::new();
    write_string(&mut out, text);
    out
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn object(members: &[(&str, &str)]) -> String {
    format!(
        "{{{}}}",
        members.iter().map(|(name, value)| format!("\"{name}\":{}", string(value))).collect::<Vec<_>>().join(",")
    )
}
