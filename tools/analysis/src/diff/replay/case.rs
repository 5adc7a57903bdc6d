//! The findings about one real object.

use crdc_codegen::cel::abridged;
use crdc_codegen::diagnostics::{Place, Sources};
use crdc_core::support::Shape;
use crdc_core::tooling::Hint;
use crdc_document::path::steps;
use crdc_document::{Document, Node, Tag};

use super::differences::{Difference, Written, differences};
use crate::diff::finding::{Finding, Harm, Level, Location, Victim};
use crate::diff::logic::{Key, Path};
use crate::diff::server::{Refusal, Server, field_of};

pub(super) struct Case<'c> {
    pub sources: &'c Sources,
    /// Where the offsets in the object's document count from.
    pub start: Place,
    pub object: Node<'c>,
    pub crd: &'c str,
    pub version: &'c str,
    pub findings: Vec<Finding>,
}

impl Case<'_> {
    pub fn name(&self) -> String {
        let kind = self.object.get_str("kind").unwrap_or_default();
        let name = self.metadata("name").or(self.metadata("generateName")).unwrap_or_default();
        match self.metadata("namespace") {
            Some(namespace) => format!("{kind} {namespace}/{name}"),
            None => format!("{kind} {name}"),
        }
    }

    fn metadata(&self, key: &str) -> Option<&str> {
        self.object.get("metadata")?.get_str(key).filter(|text| !text.is_empty())
    }

    pub fn place(&self, offset: usize) -> Place {
        Place { offset: self.start.offset + offset as u32, ..self.start }
    }

    fn add(&mut self, harm: Harm, field: &Path, offset: usize, message: String) -> &mut Finding {
        let finding = Finding::new(self.crd, harm, Location::new(self.sources, self.place(offset)), message);
        let object = Some(self.name());
        self.findings.push_mut(Finding { version: self.version.to_owned(), field: field.spell(), object, ..finding })
    }

    /// The error is why the old side refuses the object.
    pub fn run(&mut self, old: Server, new: Option<Server>) -> Result<(), String> {
        let route = old.status_route();
        let json = self.object.to_json();
        let stored = old.store(&json, route).map_err(first_cause)?.json;
        let Some(new) = new else {
            self.add(Harm::Removed, &Path::OBJECT, self.object.offset(), "its version is no longer served".to_owned());
            return Ok(());
        };
        // What the old CRD prunes is in no cluster, so the new one is not asked about it.
        let kept = old.pruned(&json).unwrap_or(json);
        match new.store(&kept, route) {
            Ok(now) => self.compare(old, &stored, &now.json),
            Err(refusal) => {
                self.refused(new, &refusal, &new.update(&kept, &stored, route).err().unwrap_or_default());
                if let Some((before, after)) = old.read(&kept).zip(new.read(&kept)) {
                    self.compare(old, &before, &after);
                }
            }
        }
        Ok(())
    }

    /// `lasting` is what the new side says to an update that changes nothing.
    fn refused(&mut self, new: Server, refusal: &Refusal, lasting: &Refusal) {
        for objection in refusal.iter().filter(|objection| !matches!(objection.hint, Hint::RulesNotChecked)) {
            let cause = &objection.cause;
            let (field, offset) = self.follow(new.0.shape, &cause.field);
            let finding = self.add(Harm::Refused, &field, offset, format!("the object is refused: {cause}"));
            if lasting.binary_search_by_key(&cause, |lasting| &lasting.cause).is_ok() {
                finding.message.push_str("; in spite of ratcheting, so is an update to it");
                finding.hurts.push(Victim::StoredObjects);
            } else if objection.stops_apply {
                finding.message.push_str("; once it is stored, every server-side apply to it fails");
                finding.hurts.push(Victim::StoredObjects);
            }
        }
    }

    /// The field in the schema that a cause's path leads to, and the nearest offset in the object.
    fn follow(&self, root: &'static Shape, field: &str) -> (Path, usize) {
        let mut path = Path::OBJECT;
        let mut shape = Some(root);
        let mut written = Written::whole(self.object);
        for step in steps(field).filter(|_| field != "<nil>") {
            let element = shape.and_then(|shape| shape.items.or(shape.values));
            let named = shape.and_then(|shape| field_of(shape, step));
            path = if named.is_none() && element.is_some() { path.join(Key::Witness(0)) } else { path.field(step) };
            shape = named.or(element);
            written = written.below(written.value.and_then(|value| match value.tag() {
                Tag::List => value.children().nth(step.parse().ok()?),
                _ => value.get(step),
            }));
        }
        (path, written.offset)
    }

    fn compare(&mut self, old: Server, before: &str, after: &str) {
        let mut doc = Document::new();
        let (Ok(before), Ok(after)) = (doc.parse_json_str(before), doc.parse_json_str(after)) else { return };
        for difference in differences(old.0.shape, self.object, doc.node(before), doc.node(after)) {
            let Difference { harm, field, before, after, offset, is_new_field, more } = difference;
            let mut message = match harm {
                Harm::Pruned => format!("the value {} is pruned", quoted(before)),
                _ => format!("the field is defaulted to {}, not {}", quoted(after), quoted(before)),
            };
            if more > 0 {
                message.push_str(&format!(", and so {} {more} more", if more == 1 { "is" } else { "are" }));
            }
            let finding = self.add(harm, &field, offset, message);
            if is_new_field {
                finding.level = Level::Note;
            }
        }
    }
}

fn first_cause(refusal: Refusal) -> String {
    let mut causes = refusal.iter().filter(|objection| !matches!(objection.hint, Hint::RulesNotChecked));
    causes.next().map(|objection| objection.cause.to_string()).unwrap_or_default()
}

fn quoted(value: Option<Node<'_>>) -> String {
    let Some(value) = value else { return "nothing".to_owned() };
    match value.as_str() {
        Some(text) if !text.is_empty() => format!("`{}`", abridged(text)),
        _ => format!("`{}`", abridged(&value.to_json())),
    }
}
