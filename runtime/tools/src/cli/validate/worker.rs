//! One thread's work: files in, a share of the report out.

use std::ops::ControlFlow;

use crdc_core::tooling::{Document, Id, Kind};
use crdc_yaml::Part;

use super::arguments::Options;
use super::old::OldObjects;
use crate::check::checker::{Checker, Old, Recipient};
use crate::check::classify::Catalog;
use crate::check::source::Source;
use crate::check::{Code, Identity, Outcome, Problem, Severity, Status};
use crate::cli::input::{self, Input, NoText, Origin};
use crate::cli::report::{Counts, Entry};

/// What all threads share.
pub(super) struct Job<'a> {
    pub catalog: Catalog<'a>,
    pub options: &'a Options,
    pub old: OldObjects,
    pub inputs: &'a [Input],
}

#[derive(Default)]
pub(super) struct Harvest {
    pub entries: Vec<Entry>,
    /// The objects that have no entry, since the report would not name them.
    pub unlisted: Counts,
    /// Files in which something was skipped, and why.
    pub skips: Vec<(usize, &'static str)>,
}

impl Harvest {
    fn recorded(&self) -> usize {
        self.entries.len() + self.unlisted.total()
    }
}

/// Each method breaks if something failed under `--exit-on-error`. Files are indexes into the inputs.
pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    checker: Checker<'a>,
    pub harvest: Harvest,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, checker: Checker::new(&job.catalog, &job.options.policy), harvest: Harvest::default() }
    }

    /// A file's text, or else its outcome is recorded. Reuses the memory of `buffer`.
    pub fn open(&mut self, file: usize, buffer: Vec<u8>) -> ControlFlow<(), Option<Source>> {
        let mut record = FileRecord { job: self.job, file, harvest: &mut self.harvest };
        let input = &self.job.inputs[file];
        if let Origin::Skipped(reason) = input.origin {
            record.record(Status::Skipped(reason), Vec::new(), Identity::default)?;
            return ControlFlow::Continue(None);
        }
        match input::read(input, buffer) {
            Ok(source) => ControlFlow::Continue(Some(source)),
            Err(NoText { message, is_io }) => {
                let code = if is_io { Code::Unreadable } else { Code::Syntax };
                let problem = Problem::new(Severity::Error, code, "", &message);
                record.record(Status::Error, vec![problem], Identity::default)?;
                ControlFlow::Continue(None)
            }
        }
    }

    /// Checks all documents of a file.
    pub fn check_whole(&mut self, file: usize, source: &Source, parts: &[Part]) -> ControlFlow<()> {
        let before = self.harvest.recorded();
        self.check(file, source, parts)?;
        if self.harvest.recorded() > before {
            return ControlFlow::Continue(());
        }
        let mut record = FileRecord { job: self.job, file, harvest: &mut self.harvest };
        record.record(Status::Skipped("it holds no objects"), Vec::new(), Identity::default)
    }

    /// Checks some documents of a file.
    pub fn check(&mut self, file: usize, source: &Source, parts: &[Part]) -> ControlFlow<()> {
        self.checker.check(source, parts, &mut FileRecord { job: self.job, file, harvest: &mut self.harvest })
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
        problems: Vec<Problem>,
        identify: impl FnOnce() -> Identity,
    ) -> ControlFlow<()> {
        let options = self.job.options;
        if let Status::Skipped(reason) = status
            && self.harvest.skips.last() != Some(&(self.file, reason))
        {
            self.harvest.skips.push((self.file, reason));
        }
        // A run that stops early counts only what came before the failure, so it needs everything in order.
        if problems.is_empty() && !options.lists_everything() && !options.exit_on_error {
            self.harvest.unlisted.add(status);
        } else {
            self.harvest.entries.push(Entry { file: self.file, outcome: Outcome::new(status, identify(), problems) });
        }
        if options.exit_on_error && status.is_failure() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn add_old(&self, doc: &mut Document, kind: &Kind, object: Id) -> Option<Old> {
        self.job.old.add_namesake(doc, kind, object, &self.job.inputs[self.file].path)
    }

    fn may_be_foreign(&self) -> bool {
        self.job.inputs[self.file].may_be_foreign()
    }
}
