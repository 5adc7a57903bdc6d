//! Every reference, as text or as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use crdc_core::references::{State, Target};
use crdc_document::escape::Printable;
use crdc_report::json;
use crdc_report::json::Spacing;
use serde::Serialize;

use super::link::Link;
use super::objects::Object;

pub(super) fn text(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let mut all = 0;
    let mut resolved = 0;
    let mut waiting = 0;
    let mut unknown = 0;
    for object in objects.iter().filter(|object| !object.references.is_empty()) {
        writeln!(out, "{}: {}", object.place, Printable(&object.identity.to_string()))?;
        for link in &object.references {
            writeln!(out, "  {}: {}: {}", Printable(&link.field), link.state(), Printable(&link.detail))?;
            all += 1;
            resolved += usize::from(link.failure.is_none());
            waiting += usize::from(link.is_waiting());
            unknown += usize::from(link.failure == Some(State::Found));
        }
    }
    if waiting + unknown == 0 {
        return writeln!(out, "{resolved} of {all} references resolved");
    }
    let found = resolved + waiting + unknown;
    let rest = if unknown > 0 { format!(", {unknown} of unknown value") } else { String::new() };
    writeln!(out, "{found} of {all} references found: {resolved} resolved, {waiting} waiting{rest}")
}

#[derive(Serialize)]
struct References<'a> {
    references: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    file: Cow<'a, str>,
    line: usize,
    object: Named<'a>,
    field: &'a str,
    target: Option<Named<'a>>,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct Named<'a> {
    group: &'a str,
    kind: &'a str,
    namespace: Option<&'a str>,
    name: &'a str,
}

pub(super) fn json(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let mut references = Vec::new();
    for object in objects {
        references.extend(object.references.iter().map(|link| row(object, link)));
    }
    json::write(out, Spacing::Tight, &References { references })
}

fn row<'a>(object: &'a Object, link: &'a Link) -> Row<'a> {
    Row {
        file: object.place.file.to_string_lossy(),
        line: object.place.line,
        object: named(&object.identity),
        field: &link.field,
        target: link.target.as_ref().map(named),
        state: link.state(),
        value: link.failure.is_none().then_some(&link.detail),
        message: link.failure.is_some().then_some(&link.detail),
    }
}

fn named(target: &Target) -> Named<'_> {
    Named { group: &target.group, kind: &target.kind, namespace: target.namespace.as_deref(), name: &target.name }
}
