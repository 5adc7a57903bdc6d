//! The Markdown of an outline.

use crdc_codegen::markdown;
use crdc_codegen::model::{Crd, Reference, Schema};
use crdc_core::support::ANY_KIND;
use crdc_document::{Document, yaml};

use super::facts::{self, fields, layers, quoted, text};
use super::outline::{Heading, KindPart, Outline, TITLE, VersionPart};
use super::{NOTICE, changes};
use crate::samples::Samplers;

const IN_ITEM: &str = "  ";

struct Page<'a> {
    outline: &'a Outline<'a>,
    samplers: Samplers,
    out: String,
}

pub(super) fn write(outline: &Outline<'_>, samplers: Samplers) -> String {
    let mut page = Page { outline, samplers, out: format!("{NOTICE}\n\n# {TITLE}\n") };
    page.contents();
    for kind in &outline.kinds {
        page.kind(kind);
    }
    page.out
}

fn link(text: &str, heading: &Heading) -> String {
    format!("[{text}](#{})", heading.anchor)
}

impl Page<'_> {
    /// After an empty line.
    fn block(&mut self, indent: &str, lines: &[String]) {
        if !lines.is_empty() {
            self.out.push('\n');
        }
        for line in lines {
            self.out.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
        }
    }

    fn paragraph(&mut self, text: impl Into<String>) {
        self.block("", &[text.into()]);
    }

    fn list(&mut self, indent: &str, title: &str, items: &[String]) {
        if !items.is_empty() {
            self.block(indent, &[title.to_owned()]);
            self.block(indent, &items.iter().map(|item| format!("- {item}")).collect::<Vec<_>>());
        }
    }

    fn contents(&mut self) {
        let mut rows = vec!["| Kind | Group | Versions |".to_owned(), "|---|---|---|".to_owned()];
        for KindPart { crd, heading, versions } in &self.outline.kinds {
            let versions: Vec<_> = versions.iter().map(|part| link(&part.version.name, &part.heading)).collect();
            rows.push(format!("| {} | {} | {} |", link(&crd.kind, heading), quoted(&crd.group), versions.join(", ")));
        }
        self.block("", &rows);
    }

    fn kind(&mut self, kind: &KindPart<'_>) {
        let crd = kind.crd;
        self.paragraph(format!("## {}", kind.heading.text));
        let scope = if crd.namespaced { "Each belongs to a namespace." } else { "It has no namespace." };
        let names: Vec<_> = [&crd.name].into_iter().chain(&crd.short_names).cloned().collect();
        self.paragraph(format!("{scope} kubectl knows it as {}.", facts::joined(&names, "or")));
        for (older, newer) in changes::neighbours(crd) {
            let title = format!("From {} to {}", older.name, newer.name);
            match &changes::between(crd, older, newer)[..] {
                [] => self.paragraph(format!("{title}, no field has changed.")),
                changes => self.list("", &format!("{title}:"), changes),
            }
        }
        for version in &kind.versions {
            self.version(kind, version);
        }
    }

    fn version(&mut self, kind: &KindPart<'_>, part: &VersionPart<'_>) {
        let version = part.version;
        self.paragraph(format!("### {}", part.heading.text));
        if let Some(warning) = &version.deprecation {
            self.paragraph(format!("**Deprecated:** {}", text(warning)));
        }
        self.block("", &markdown::lines(&version.schema.description));
        if version.storage && kind.versions.len() > 1 {
            self.paragraph("Objects are stored in this version.");
        }
        self.example(kind.crd, part);
        self.object(&version.schema);
        for section in &self.outline.sections[part.sections.clone()] {
            self.paragraph(format!("#### {}", section.heading.text));
            let places = self.outline.places_of(section.object);
            if places > 1 {
                self.paragraph(format!("{places} fields have this shape, which is described only here."));
            }
            self.object(section.object);
        }
    }

    fn example(&mut self, crd: &Crd, part: &VersionPart<'_>) {
        let json = match self.samplers.of(crd, part.version).example() {
            Ok(json) => json,
            Err(error) => return self.paragraph(format!("There is no example, since {}.", text(&error.to_string()))),
        };
        let mut doc = Document::new();
        let object = doc.parse_json_str(&json).expect("a sample is JSON");
        let mut example = String::new();
        yaml::print::write_value(&mut example, doc.node(object), 0);
        let longest_run = example.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        self.paragraph("The smallest valid object:");
        self.paragraph(format!("{fence}yaml\n{example}{fence}"));
    }

    fn object(&mut self, object: &Schema) {
        for (name, field) in fields(object) {
            self.field(name, field, object);
        }
        self.list("", "Rules for the whole object:", &facts::object_rules(object));
    }

    fn field(&mut self, name: &str, field: &Schema, parent: &Schema) {
        let need = if facts::is_required(parent, name) { ", required" } else { "" };
        let mut line = vec![format!("- **{}**: {}{need}.", quoted(name), self.type_name(field))];
        line.extend(facts::brief(field));
        let layers = layers(field);
        for reference in layers.iter().filter_map(|(_, layer)| layer.reference.as_deref()) {
            line.push(format!("Refers to {}.", self.targets(reference)));
            line.extend(facts::reference_terms(reference));
        }
        self.paragraph(line.join(" "));
        let mut descriptions: Vec<_> = layers.iter().map(|(_, layer)| layer.description.trim()).collect();
        descriptions.dedup();
        for description in descriptions {
            self.block(IN_ITEM, &markdown::lines(description));
        }
        self.list(IN_ITEM, "Rules:", &facts::field_rules(field));
    }

    fn type_name(&self, field: &Schema) -> String {
        let section = layers(field).into_iter().find_map(|(_, layer)| self.outline.section_of(layer));
        facts::type_name(field, &section.map(|section| link("object", &section.heading)).unwrap_or_default())
    }

    fn targets(&self, reference: &Reference) -> String {
        let mut targets = Vec::new();
        for to in reference.to.iter().filter(|to| to.kind != ANY_KIND) {
            let described = self.outline.kinds.iter().find(|it| it.crd.kind == to.kind && it.crd.group == to.group);
            let target = match described {
                Some(kind) => link(&kind.crd.kind, &kind.heading),
                None => quoted(format!("{}.{}", to.kind, to.group).trim_end_matches('.')),
            };
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        if !reference.limits_kind() {
            targets.push("another object".to_owned());
        }
        targets.join(" or ")
    }
}
