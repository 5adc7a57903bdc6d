//! `review`: one JSON answer for each JSON request line.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use crdc_core::answer_json::{list, member};
use crdc_core::references::{Batch, Manifests};
use crdc_core::tooling::{Session, Subject};
use crdc_core::{Cause, Invalid, Validator, answer_json};
use crdc_document::{MAX_BYTES, Node, Tag, write_string};

use super::resolve::{Link, links_of};
use crate::console::print_with;

pub const ABOUT: &str = "Answer each JSON request on standard input with a line of JSON";

pub fn run(validator: &'static Validator) -> io::Result<ExitCode> {
    print_with(|out| answer_all(validator, io::stdin().lock(), out))?;
    Ok(ExitCode::SUCCESS)
}

fn answer_all(validator: &'static Validator, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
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
        let mut answer = answered.unwrap_or_else(|invalid| verdict(&invalid.causes, &[]));
        answer.push_str("}\n");
        output.write_all(answer.as_bytes())?;
        output.flush()?;
    }
}

/// The answer, less its closing brace.
fn answer(validator: &'static Validator, session: &mut Session, line: &[u8]) -> Result<String, Invalid> {
    let bad = |field: &str, problem: &str| Invalid::malformed(field, format!("bad request: {problem}"));
    let request = session.parse(line, "the request")?;
    let request = session.doc.node(request);
    let part = |name: &str, tag: Tag, what: &str| match request.get(name).filter(|member| !member.is_null()) {
        Some(member) if member.tag() != tag => Err(bad(name, &format!("{name} must be {what}"))),
        member => Ok(member),
    };
    let object = part("object", Tag::Object, "an object")?.ok_or_else(|| bad("object", "object is missing"))?;
    let old = part("oldObject", Tag::Object, "an object")?;
    let user = part("userInfo", Tag::Object, "an object")?.and_then(|info| info.get_str("username")).map(str::to_owned);
    let related = part("related", Tag::List, "a list")?.map(manifests).transpose()?;
    let kind = validator.kind_of(object)?;
    let status_only = match part("subResource", Tag::String, "a string")?.and_then(Node::as_str) {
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
    let mut out = match review.result() {
        Ok(()) => verdict(&[], &warnings) + r#","object":"# + &review.stored_json(),
        Err(invalid) => verdict(&invalid.causes, &warnings),
    };
    if let Some(mut related) = related {
        // Its references can lead back to it, unless it has no name.
        let _ = related.insert_node(review.object());
        let links = links_of(&mut Batch::new(validator, &related), &review.object().to_json());
        list(&mut out, r#","references":"#, &links, reference);
    }
    Ok(out)
}

fn manifests(related: Node<'_>) -> Result<Manifests, Invalid> {
    let mut manifests = Manifests::new();
    for object in related.children() {
        if let Err(mut invalid) = manifests.insert_node(object) {
            for cause in &mut invalid.causes {
                cause.field = format!("related[{}].{}", object.index(), cause.field);
            }
            return Err(invalid);
        }
    }
    Ok(manifests)
}

fn reference(out: &mut String, link: &Link) {
    member(out, r#"{"field":"#, &link.field);
    member(out, r#","state":"#, link.state());
    member(out, &format!(r#","{}":"#, link.detail_key()), &link.detail);
    out.push('}');
}

/// The start of every answer.
fn verdict(causes: &[Cause], warnings: &[String]) -> String {
    let mut out = format!(r#"{{"allowed":{}"#, causes.is_empty());
    list(&mut out, r#","causes":"#, causes, |out, cause| {
        answer_json::cause(out, &cause.field, cause.reason, &cause.message);
    });
    list(&mut out, r#","warnings":"#, warnings, |out, warning| write_string(out, warning));
    out
}
