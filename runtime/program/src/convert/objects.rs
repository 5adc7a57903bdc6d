//! Converting the objects of one document, and what is to be said of that.

use std::io;

use crdc_core::Validator;
use crdc_core::support::convert::strays;
use crdc_core::tooling::{Audience, Conversion, KEPT_ANNOTATION, Kind, Versions};
use crdc_document::path::dotted;
use crdc_document::{Document, Id};
use crdc_report::{Code, Diagnostic, Severity};

pub(super) struct Converter<'c> {
    validator: &'static Validator,
    /// A version, with or without its group. Without one, each kind's storage version.
    to: Option<&'c str>,
    annotates: bool,
}

/// With its offset in the document.
type Problem = (usize, Diagnostic);

impl<'c> Converter<'c> {
    pub fn new(validator: &'static Validator, to: Option<&'c str>, annotates: bool) -> io::Result<Self> {
        let converter = Self { validator, to, annotates };
        match to.filter(|_| !validator.kinds().any(|kind| converter.is_goal(kind))) {
            Some(version) => Err(io::Error::other(format!("--to: no kind is served in {version:?}"))),
            None => Ok(converter),
        }
    }

    fn is_goal(&self, kind: &Kind) -> bool {
        self.to.map_or(kind.stored_as.is_none(), |to| to == kind.version() || to == kind.api_version)
    }

    /// In place. An object of another kind, or of one that lacks the version, stays as it is.
    pub fn convert_all(&self, doc: &mut Document, root: Id) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut waiting = vec![root];
        while let Some(object) = waiting.pop() {
            if doc.text_at(object, "kind").ends_with("List") {
                waiting.extend(doc.children_at(object, "items").into_iter().rev());
            }
            let Some(relative) = self.validator.relative_of(doc.node(object)) else { continue };
            let mut versions = self.validator.named(relative.kind).filter(|kind| kind.group() == relative.group());
            let goal = versions.find(|kind| self.is_goal(kind));
            if let Some(goal) = goal.filter(|goal| goal.api_version != doc.text_at(object, "apiVersion")) {
                self.convert(doc, object, goal, &mut problems);
            }
        }
        problems
    }

    fn convert(&self, doc: &mut Document, object: Id, goal: &'static Kind, problems: &mut Vec<Problem>) {
        let at = doc.at(object, "apiVersion").map_or(0, |version| version.key_offset());
        let version = goal.version();
        let mut note = |severity, code, field: &str, message: &str, at| {
            problems.push((at, Diagnostic::new(severity, code, field, message)));
        };
        let versions = match goal.serving.conversion {
            Conversion::Declared(versions) => versions,
            Conversion::Elsewhere => {
                let message = format!("this cannot be converted: {}", Kind::NOT_CONVERTIBLE);
                return note(Severity::Error, Code::Unconvertible, "", &message, at);
            }
            Conversion::None => {
                for stray in strays(doc.node(object), goal.shape).into_iter().filter(|stray| !stray.is_null()) {
                    let message = format!("{version} has no such field, and no Conversion says where it goes");
                    note(Severity::Error, Code::Unconvertible, &dotted(stray, None), &message, stray.key_offset());
                }
                let [old, new] = [doc.id_at(object, "apiVersion").unwrap_or(object), doc.push_string(goal.api_version)];
                return doc.replace(old, new);
            }
        };
        let own = versions.find(doc.text_at(object, "apiVersion"));
        for stray in own.into_iter().flat_map(|own| strays(doc.node(object), own.shape)).filter(|it| !it.is_null()) {
            note(Severity::Warning, Code::UnknownField, &dotted(stray, None), "unknown field", stray.key_offset());
        }
        let converted = match versions.convert(doc, object, goal.api_version, Audience::Author) {
            Ok(converted) => converted,
            Err(why) => return note(Severity::Error, Code::Unconvertible, "", &why.to_string(), at),
        };
        let kept = own.map(|own| versions.kept_fields(doc.node(converted), own)).unwrap_or_default();
        if !kept.is_empty() {
            let fate =
                if self.annotates { format!("kept in the annotation {KEPT_ANNOTATION}") } else { "dropped".into() };
            let message = format!("{version} cannot hold {} as written; the rest is {fate}", kept.join(", "));
            note(Severity::Warning, Code::DroppedContent, "", &message, at);
        }
        if !self.annotates {
            Versions::forget(doc, converted);
        }
        doc.replace(object, converted);
    }
}
