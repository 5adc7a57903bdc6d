//! Every reference, as text or as JSON.

use std::io::{self, Write};

use crdc_core::references::Target;
use serde_core::ser::{Serialize, SerializeMap, Serializer};

use super::objects::{Link, Object};
use crate::cli::json::{self, Items, Members, Spacing};
use crate::escape::Printable;

pub(super) fn text(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let mut all = 0;
    let mut resolved = 0;
    let mut waiting = 0;
    for object in objects.iter().filter(|object| !object.references.is_empty()) {
        writeln!(out, "{}: {}", object.place, Printable(&object.identity.to_string()))?;
        for link in &object.references {
            writeln!(out, "  {}: {}: {}", Printable(&link.field), link.state(), Printable(&link.detail))?;
            all += 1;
            resolved += usize::from(link.failure.is_none());
            waiting += usize::from(link.is_waiting());
        }
    }
    if waiting == 0 {
        return writeln!(out, "{resolved} of {all} references resolved");
    }
    writeln!(out, "{} of {all} references found: {resolved} resolved, {waiting} waiting", resolved + waiting)
}

pub(super) fn json(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let rows = || objects.iter().flat_map(|object| object.references.iter().map(move |link| Row { object, link }));
    json::write(out, Spacing::Tight, &Members([("references", Items(rows))]))
}

struct Row<'a> {
    object: &'a Object,
    link: &'a Link,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { object, link } = self;
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("file", &object.place.file)?;
        map.serialize_entry("line", &object.place.line)?;
        map.serialize_entry("object", &describe(&object.identity))?;
        map.serialize_entry("field", &link.field)?;
        map.serialize_entry("target", &link.target.as_ref().map(describe))?;
        map.serialize_entry("state", link.state())?;
        map.serialize_entry(link.detail_key(), &link.detail)?;
        map.end()
    }
}

fn describe(target: &Target) -> impl Serialize {
    Members([
        ("group", Some(&target.group)),
        ("kind", Some(&target.kind)),
        ("namespace", target.namespace.as_ref()),
        ("name", Some(&target.name)),
    ])
}
