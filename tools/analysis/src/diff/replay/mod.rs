//! Real objects, put to both forms of their CRD. They stay in documents, as they may be far deeper than any schema.

mod case;
mod differences;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;

use case::Case;
use crdc_codegen::diagnostics::{Error, Place, Report, Sources};
use crdc_codegen::model::Crd;
use crdc_codegen::settings::Installing;
use crdc_codegen::{link, load, plan};
use crdc_core::Validator;
use crdc_document::escape::printable;
use crdc_document::files::SourceFile;
use crdc_document::{Document, Node, Tag, yaml};

use super::finding::Finding;
use super::server::Server;

pub(super) struct Objects(Sources);

/// What became of the objects of one CRD.
#[derive(Default)]
pub(super) struct Replay {
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    /// How many objects the old CRD stores.
    pub count: usize,
}

impl Objects {
    pub fn read(inputs: &[PathBuf]) -> Result<Self, Error> {
        let mut report = Report::default();
        let mut sources = Sources::default();
        for (file, load::InputFile { path, bytes, .. }) in (0..).zip(load::read(inputs)?) {
            let text = yaml::decode(bytes).unwrap_or_else(|error| {
                report.error(Place { file, ..Place::default() }, error.message);
                String::new()
            });
            sources.0.push(SourceFile::new(path, text));
        }
        report.conclude(&sources, Installing::Assumed)?;
        Ok(Self(sources))
    }

    /// One replay for each old CRD, which comes with its namesake if it has one.
    pub fn replay(&self, pairs: &[(&Crd, Option<&Crd>)]) -> Result<Vec<Replay>, Error> {
        let mut stages = Vec::new();
        let mut positions = HashMap::new();
        for &(old, new) in pairs {
            positions.insert((old.group.as_str(), old.kind.as_str()), stages.len());
            stages.push(Stage { old: Linked::new(old), new: new.map(Linked::new), replay: Replay::default() });
        }
        self.for_each(|object, start| {
            let Some((group, version)) = object.get_str("apiVersion").and_then(|it| it.split_once('/')) else { return };
            if let Some(&position) = positions.get(&(group, object.get_str("kind").unwrap_or_default())) {
                stages[position].play(object, version, start, &self.0);
            }
        })?;
        Ok(stages.into_iter().map(|stage| stage.replay).collect())
    }

    /// Visits each object, in a list or not, with the place from which its offsets count.
    fn for_each(&self, mut visit: impl FnMut(Node<'_>, Place)) -> Result<(), Error> {
        let mut report = Report::default();
        let mut doc = Document::new();
        for (file, SourceFile { text, .. }) in (0..).zip(&self.0.0) {
            let start = Place { file, ..Place::default() };
            for part in yaml::split(text) {
                let root = match yaml::parse(&mut doc, text, &part) {
                    Ok(parsed) => parsed.root,
                    Err(error) => {
                        report.error(Place { offset: error.offset as u32, ..start }, error.message);
                        continue;
                    }
                };
                let mut open = Vec::from_iter(root.map(|root| doc.node(root)));
                while let Some(object) = open.pop() {
                    match items_of(object) {
                        Some(items) => open.extend(Vec::from_iter(items.children()).into_iter().rev()),
                        None => visit(object, Place { offset: part.range.start as u32, ..start }),
                    }
                }
            }
        }
        report.conclude(&self.0, Installing::Assumed).map(drop)
    }
}

/// `None` unless it is a list of objects.
fn items_of(document: Node<'_>) -> Option<Node<'_>> {
    let is_list = document.get_str("kind").is_none_or(|kind| kind.ends_with("List"));
    document.get("items").filter(|items| is_list && items.tag() == Tag::List)
}

/// One form of a CRD, linked once it has an object.
struct Linked<'a> {
    crd: &'a Crd,
    validator: OnceCell<&'static Validator>,
}

impl<'a> Linked<'a> {
    fn new(crd: &'a Crd) -> Self {
        Self { crd, validator: OnceCell::new() }
    }

    /// `None` if the version is not served.
    fn server(&self, version: &str) -> Option<Server> {
        let crd = self.crd;
        let validator = self.validator.get_or_init(|| link::validator(&plan::plan(std::slice::from_ref(crd), None)));
        validator.find(&format!("{}/{version}", crd.group), &crd.kind).map(Server)
    }
}

struct Stage<'a> {
    old: Linked<'a>,
    new: Option<Linked<'a>>,
    replay: Replay,
}

impl Stage<'_> {
    fn play(&mut self, object: Node<'_>, version: &str, start: Place, sources: &Sources) {
        let mut case = Case { sources, start, object, crd: &self.old.crd.name, version, findings: Vec::new() };
        let outcome = match self.old.server(version) {
            Some(old) => case.run(old, self.new.as_ref().and_then(|new| new.server(version))),
            None => Err("its version is not served".to_owned()),
        };
        match outcome {
            Ok(()) => self.replay.count += 1,
            Err(why) => {
                let words = format!("{} is passed over, since the old CRD refuses it too: {why}", case.name());
                let place = sources.describe(case.place(object.offset()));
                self.replay.warnings.push(format!("warning: {place}: {}", printable(&words)));
            }
        }
        self.replay.findings.append(&mut case.findings);
    }
}
