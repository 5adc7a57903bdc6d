//! One thread's work: documents in, outcomes out.

use std::mem;

use crdc_core::tooling::{Document, Id, Kind, Node, Session, Subject};
use crdc_yaml::Part;

use super::arguments::Options;
use super::classify::{Catalog, Class, NOT_A_MANIFEST, metadata, type_of};
use super::explain::{Site, explain};
use super::old::OldObjects;
use crate::cli::input::{Failure, Input, Origin, Source, expand};
use crate::cli::report::{Counts, Identity, Outcome, Problem, Severity, Status, UNREADABLE};
use crate::escape::shortened;

/// Longer than any valid name. A name is repeated with each of its object's problems.
const LONGEST_NAME: usize = 320;
const DUPLICATE_KEY: &str = "duplicate-key";

/// What all threads share.
pub(super) struct Job<'a> {
    pub catalog: Catalog,
    pub options: &'a Options,
    pub old: OldObjects,
    pub inputs: &'a [Input],
}

#[derive(Default)]
pub(super) struct Harvest {
    pub outcomes: Vec<Outcome>,
    /// The objects that have no outcome, since the report would not name them.
    pub unlisted: Counts,
    /// Files in which something was skipped, and why.
    pub skips: Vec<(usize, &'static str)>,
}

pub(super) struct Checker<'a> {
    job: &'a Job<'a>,
    pub harvest: Harvest,
    /// The index of the file at hand.
    pub file: usize,
    /// With `--exit-on-error`: something failed, so the work at hand was left unfinished.
    pub stopped: bool,
    objects: Vec<Id>,
    /// Those of the object at hand.
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, harvest: Harvest::default(), file: 0, stopped: false, objects: Vec::new(), problems: Vec::new() }
    }

    /// The text and the documents of the file at hand, or else its outcome is recorded.
    pub fn open(&mut self, buffer: Vec<u8>) -> Option<(Source, Vec<Part>)> {
        let input = &self.job.inputs[self.file];
        if let Origin::Skipped(reason) = input.origin {
            self.record(Status::Skipped(reason), Identity::default);
            return None;
        }
        match Source::read(input, buffer) {
            Ok(source) => {
                let parts = crdc_yaml::split(&source.text);
                Some((source, parts))
            }
            Err(Failure { message, is_io }) => {
                let rule = if is_io { UNREADABLE } else { "syntax" };
                self.problems.push(Problem::new(Severity::Error, rule, "", &message));
                self.record(Status::Error, Identity::default);
                None
            }
        }
    }

    /// Checks all documents of the file at hand.
    pub fn check_whole(&mut self, source: &Source, parts: &[Part]) {
        let recorded = |harvest: &Harvest| harvest.outcomes.len() + harvest.unlisted.total();
        let before = recorded(&self.harvest);
        self.check(source, parts);
        if recorded(&self.harvest) == before {
            self.record(Status::Skipped("it holds no objects"), Identity::default);
        }
    }

    /// Checks some documents of the file at hand.
    pub fn check(&mut self, source: &Source, parts: &[Part]) {
        Session::with(|session| {
            for part in parts {
                if !self.stopped {
                    self.check_part(session, source, part);
                }
            }
        });
    }

    fn check_part(&mut self, session: &mut Session, source: &Source, part: &Part) {
        let parsed = match crdc_yaml::parse(&mut session.doc, &source.text, part) {
            Ok(parsed) => parsed,
            Err(_) if source.is_foreign(&self.job.inputs[self.file]) => {
                return self.record(Status::Skipped(NOT_A_MANIFEST), Identity::default);
            }
            Err(error) => {
                self.problems
                    .push(Problem::new(Severity::Error, "syntax", "", &error.message).at(source, error.offset));
                return self.record(Status::Error, Identity::default);
            }
        };
        let mut remarks = self.duplicate_keys(&session.doc, source, part);
        let mut objects = mem::take(&mut self.objects);
        expand(&mut session.doc, parsed.root, &mut objects);
        for (index, &object) in objects.iter().enumerate() {
            let start = |id: Id| part.range.start + session.doc.node(id).offset();
            let site = Site { source, part: part.range.clone(), offset: start(object) };
            let next = objects.get(index + 1).map(|&next| start(next));
            while let Some((_, remark)) = remarks.pop_if(|remark| next.is_none_or(|next| remark.0 < next)) {
                self.problems.push(remark);
            }
            self.problems.extend(parsed.dropped.filter(|_| next.is_none()).map(|offset| dropped(source, offset)));
            self.check_object(session, object, &site);
            if self.stopped {
                break;
            }
        }
        if let Some(offset) = parsed.dropped.filter(|_| objects.is_empty()) {
            self.problems.push(dropped(source, offset));
            self.record(Status::Skipped("kubectl never reads it"), Identity::default);
        }
        self.objects = objects;
    }

    /// With their offsets, the last one first.
    fn duplicate_keys(&self, doc: &Document, source: &Source, part: &Part) -> Vec<(usize, Problem)> {
        let remark = |node: Node<'_>| {
            let key = shortened(node.key(), LONGEST_NAME);
            let message =
                format!("duplicate key {key:?}: it is written again further on, and only the last one counts");
            let offset = part.range.start + node.key_offset();
            (offset, Problem::new(self.job.options.duplicate_keys, DUPLICATE_KEY, "", &message).at(source, offset))
        };
        let mut remarks: Vec<_> = doc.duplicates().map(remark).collect();
        remarks.sort_by_key(|remark| std::cmp::Reverse(remark.0));
        remarks
    }

    fn check_object(&mut self, session: &mut Session, object: Id, site: &Site<'_>) {
        let mut generated_name = false;
        let status = match self.job.catalog.classify(session.doc.node(object), self.job.options) {
            Class::Known(kind) => {
                generated_name = metadata(session.doc.node(object), "name").is_empty();
                self.review(session, kind, object, site)
            }
            Class::Skipped(reason) => Status::Skipped(reason),
            Class::Suspect(reason, node, problem) => {
                self.problems.push(site.at_value(session.doc.node(node), problem));
                Status::Skipped(reason)
            }
            Class::Refused(node, problem) => {
                self.problems.push(site.at_value(session.doc.node(node), problem));
                Status::Error
            }
        };
        if matches!(status, Status::Skipped(_)) {
            self.problems.retain(|problem| problem.rule != DUPLICATE_KEY);
        }
        self.record(status, || {
            let object = session.doc.node(object);
            let (api_version, kind) = type_of(object);
            let name = metadata(object, if generated_name { "generateName" } else { "name" });
            let [api_version, kind, namespace, name] =
                [api_version, kind, metadata(object, "namespace"), name].map(|text| shortened(text, LONGEST_NAME));
            Identity { api_version, kind, namespace, name, line: site.source.locate(site.offset).line }
        });
    }

    fn review(&mut self, session: &mut Session, kind: &'static Kind, object: Id, site: &Site<'_>) -> Status {
        let Job { options, old, inputs, .. } = self.job;
        let old = old.add_namesake(&mut session.doc, kind, object, &inputs[self.file].path);
        let review = session.review(kind, Subject { old, user: options.user.as_deref(), ..Subject::create(object) });
        explain(&review, kind, site, options, &mut self.problems);
        if self.problems.iter().any(|problem| problem.severity == Severity::Error) {
            Status::Invalid
        } else {
            Status::Valid
        }
    }

    /// Closes the object at hand. If the report will not name it, it is only counted.
    fn record(&mut self, status: Status, identify: impl FnOnce() -> Identity) {
        let options = self.job.options;
        if let Status::Skipped(reason) = status {
            self.note_skip(reason);
        }
        // A run that stops early counts only what came before the failure, so it needs everything in order.
        if self.problems.is_empty() && !options.lists_everything() && !options.exit_on_error {
            return self.harvest.unlisted.add(status);
        }
        self.stopped |= options.exit_on_error && status.is_failure();
        self.harvest.outcomes.push(Outcome::new(self.file, status, identify(), mem::take(&mut self.problems)));
    }

    fn note_skip(&mut self, reason: &'static str) {
        if self.harvest.skips.last() != Some(&(self.file, reason)) {
            self.harvest.skips.push((self.file, reason));
        }
    }
}

fn dropped(source: &Source, offset: usize) -> Problem {
    let message = "kubectl silently drops the rest of this document, so it is not checked";
    let help = "put `---` before it, or mend its indentation".to_owned();
    Problem::new(Severity::Warning, "dropped-content", "", message).with_help(Some(help)).at(source, offset)
}
