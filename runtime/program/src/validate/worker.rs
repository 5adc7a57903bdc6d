//! One thread's work: files in, a share of the report out.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crdc_core::tooling::Kind;
use crdc_document::escape::shortened;
use crdc_document::files::SourceFile;
use crdc_document::yaml::Part;
use crdc_document::{Document, Id, Node};
use crdc_manifests::Refusal;
use crdc_manifests::checker::{Checker, Old, Recipient, Remarks};
use crdc_manifests::classify::Classifier;
use crdc_report::formats::{Counts, Entry};
use crdc_report::{Code, Diagnostic, Identity, Outcome, Severity, Status};

use super::Installer;
use super::old::OldObjects;
use super::options::Options;
use super::repeats::{self, Repeat, Sighting};
use crate::input::{self, Delivery, Input, NoText, Origin};
use crate::render::point_at_sources;

/// Of a kind with its `apiVersion`, in the list of those that were not checked.
const LONGEST_KIND: usize = 400;

/// What all threads share.
pub(super) struct Job<'a> {
    pub catalog: Classifier<'a>,
    pub options: &'a Options,
    pub old: OldObjects<'a>,
    pub inputs: &'a [Input],
    pub installer: Option<&'a dyn Installer>,
}

impl Job<'_> {
    fn delivery(&self, file: usize) -> &Delivery {
        self.options.renderer.delivery(&self.inputs[file].delivery)
    }
}

#[derive(Default)]
pub(super) struct Harvest {
    pub entries: Vec<Entry>,
    /// The objects that have no entry, since the report would not name them.
    pub unlisted: Counts,
    /// Files in which something was skipped, and why.
    pub skips: Vec<(usize, &'static str)>,
    /// How many objects were skipped for want of a schema, by `apiVersion/Kind`.
    pub unchecked: BTreeMap<String, usize>,
    pub repeats: Vec<Repeat>,
    /// Of the file or the slice at hand.
    pub sightings: Vec<Sighting>,
}

impl Harvest {
    fn recorded(&self) -> usize {
        self.entries.len() + self.unlisted.total()
    }

    /// Gives each repeat's warning to its object. The entries are in the order of the input.
    pub fn attach_repeats(&mut self) {
        for Repeat { file, identity, problem } in std::mem::take(&mut self.repeats) {
            let start = self.entries.partition_point(|entry| entry.file < file);
            let end = self.entries.partition_point(|entry| entry.file <= file);
            let of_file = &mut self.entries[start..end];
            let is_it = |entry: &&mut Entry| {
                let listed = &entry.outcome.identity;
                let is_namesake = listed.kind == identity.kind
                    && listed.name == identity.name
                    && (listed.namespace == identity.namespace || identity.namespace.is_empty());
                // Its name may have had a variable in it.
                listed.line == identity.line && (problem.column == 1 || is_namesake)
            };
            if let Some(Entry { outcome, .. }) = of_file.iter_mut().rfind(is_it) {
                outcome.problems.insert(0, problem);
            } else {
                let after = of_file.iter().position(|entry| entry.outcome.identity.line > identity.line);
                let entry = Entry::new(file, Outcome::new(Status::Valid, identity, vec![problem]));
                self.entries.insert(after.map_or(end, |after| start + after), entry);
                self.unlisted.valid = self.unlisted.valid.saturating_sub(1);
            }
        }
    }
}

/// Each method breaks if something failed under `--exit-on-error`. Files are indexes into the inputs.
pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    pub harvest: Harvest,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, harvest: Harvest::default() }
    }

    /// A file's text, or else its outcome is recorded. Reuses the memory of `buffer`.
    pub fn open(&mut self, file: usize, buffer: Vec<u8>) -> ControlFlow<(), Option<SourceFile>> {
        let mut record = FileRecord { job: self.job, file, harvest: &mut self.harvest };
        let input = &self.job.inputs[file];
        if let Origin::Skipped(reason) = input.origin {
            record.record(Status::Skipped(reason), Vec::new(), Identity::default)?;
        }
        if !input.is_read() {
            return ControlFlow::Continue(None);
        }
        match input::read(input, buffer) {
            Ok(source) => ControlFlow::Continue(Some(source)),
            Err(NoText { message, is_io }) => {
                let code = match input.origin {
                    Origin::Built(_) => Code::Kustomize,
                    _ if is_io => Code::Unreadable,
                    _ => Code::Syntax,
                };
                let mut problem = Diagnostic::new(Severity::Error, code, "", &message);
                problem.file = input.name();
                record.record(Status::Error, vec![problem], Identity::default)?;
                ControlFlow::Continue(None)
            }
        }
    }

    /// Checks all documents of a file.
    pub fn check_whole(&mut self, file: usize, source: &SourceFile, parts: &[Part]) -> ControlFlow<()> {
        let before = self.harvest.recorded();
        let listed_before = self.harvest.entries.len();
        let flow = self.check(file, source, parts);
        let input = &self.job.inputs[file];
        if self.is_built(file) {
            point_at_sources(&mut self.harvest.entries[listed_before..], input, source, parts);
        }
        self.find_repeats(file, source, parts);
        flow?;
        if self.harvest.recorded() > before {
            return ControlFlow::Continue(());
        }
        let mut record = FileRecord { job: self.job, file, harvest: &mut self.harvest };
        record.record(Status::Skipped("it holds no objects"), Vec::new(), Identity::default)
    }

    pub fn is_built(&self, file: usize) -> bool {
        self.job.inputs[file].is_built()
    }

    /// Uses up the sightings, which are all those of the file.
    pub fn find_repeats(&mut self, file: usize, source: &SourceFile, parts: &[Part]) {
        // Standard input may be the builds for several clusters, and a run that stops early has not seen every object.
        let input = &self.job.inputs[file];
        let is_file = !self.is_built(file) && input.path.as_os_str() != "-";
        if is_file && !self.job.options.flags.checking.exit_on_error {
            self.harvest.repeats.extend(repeats::find(file, &mut self.harvest.sightings, source, parts));
        }
        self.harvest.sightings.clear();
    }

    /// Checks some documents of a file.
    pub fn check(&mut self, file: usize, source: &SourceFile, parts: &[Part]) -> ControlFlow<()> {
        let mut checker = Checker::new(&self.job.catalog, &self.job.delivery(file).policy);
        checker.check(source, parts, &mut FileRecord { job: self.job, file, harvest: &mut self.harvest })
    }
}

/// Adds the outcomes of one file to a harvest.
struct FileRecord<'a> {
    job: &'a Job<'a>,
    file: usize,
    harvest: &'a mut Harvest,
}

impl Recipient for FileRecord<'_> {
    /// An object that the report will not name is only counted.
    fn record(
        &mut self,
        status: Status,
        mut problems: Vec<Diagnostic>,
        identify: impl FnOnce() -> Identity,
    ) -> ControlFlow<()> {
        let options = self.job.options;
        if let Some(route) = self.job.delivery(self.file).route.as_ref().filter(|_| !problems.is_empty()) {
            let context = format!("in the Flux Kustomization {}", route.name);
            problems = problems.into_iter().map(|problem| problem.with_context(&context)).collect();
        }
        if let Status::Skipped(reason) = status
            && self.harvest.skips.last() != Some(&(self.file, reason))
        {
            self.harvest.skips.push((self.file, reason));
        }
        // A run that stops early counts only what came before the failure, so it needs everything in order.
        if problems.is_empty() && !options.flags.appearance.lists_everything() && !options.flags.checking.exit_on_error
        {
            self.harvest.unlisted.add(status);
        } else {
            self.harvest.entries.push(Entry::new(self.file, Outcome::new(status, identify(), problems)));
        }
        if options.flags.checking.exit_on_error && status.is_failure() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn add_old(&self, doc: &mut Document, kind: &Kind, object: Id, remarks: &mut Remarks) -> Option<Old> {
        self.job.old.add_namesake(doc, kind, object, &self.job.inputs[self.file], remarks)
    }

    fn rewrite(&self, doc: &mut Document, object: Id, remarks: &mut Remarks) {
        self.job.delivery(self.file).rewrite(doc, object, remarks);
    }

    fn refusals(&self, object: Node<'_>) -> Vec<Refusal> {
        self.job.installer.map(|installer| installer.refusals(object)).unwrap_or_default()
    }

    fn note_judged(&mut self, kind: &Kind, object: Node<'_>, offset: usize) {
        self.harvest.sightings.extend(Sighting::of(kind, object, offset, &self.job.delivery(self.file).policy));
    }

    fn note_unchecked(&mut self, api_version: &str, kind: &str) {
        *self.harvest.unchecked.entry(shortened(&format!("{api_version}/{kind}"), LONGEST_KIND)).or_default() += 1;
    }

    fn may_be_foreign(&self) -> bool {
        self.job.inputs[self.file].may_be_foreign()
    }
}
