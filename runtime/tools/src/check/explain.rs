//! A review's findings as problems at places in a file.

use std::collections::HashSet;
use std::ops::Range;

use crdc_core::Reason;
use crdc_core::tooling::{Finding, Hint, Kind, MOST_LISTED, Node, Review, Tag};
use crdc_yaml::FalseSpace;

use super::placeholders::{Doubts, is_placeholder};
use super::policy::Policy;
use super::problem::{Code, Problem, Severity};
use super::source::Source;
use super::suggest::did_you_mean;

/// Where an object was written.
pub(super) struct Locator<'a> {
    pub source: &'a Source,
    /// Its document, in the file.
    pub part: Range<usize>,
    /// Its start, in the file.
    pub offset: usize,
}

impl Locator<'_> {
    /// At a scalar itself, and at the name of anything larger.
    pub fn at_value(&self, node: Node<'_>, problem: Problem) -> Problem {
        let is_scalar = !matches!(node.tag(), Tag::List | Tag::Object | Tag::Null);
        if is_scalar && node.offset() < self.part.len() {
            return problem.at(self.source, self.part.start + node.offset());
        }
        self.at_name(node, problem)
    }

    /// What was not written, such as a default, is placed at the nearest thing above it that was.
    fn at_name(&self, node: Node<'_>, problem: Problem) -> Problem {
        let written = node.ancestors().map(Node::key_offset).find(|&offset| offset < self.part.len());
        problem.at(self.source, written.map_or(self.offset, |offset| self.part.start + offset))
    }
}

/// Adds what a review found, less what `policy` skips.
pub(super) fn explain(
    review: &Review<'_>,
    kind: &Kind,
    locator: &Locator<'_>,
    policy: &Policy,
    problems: &mut Vec<Problem>,
) {
    let mut causes = Quota { listed: 0, unlisted: review.unlisted_errors() };
    let mut changes = Quota { listed: 0, unlisted: review.unlisted_tolerated() };
    let doubts = if policy.skip_placeholders { Some(Doubts::new(review)) } else { None };
    let errors = review.errors().map(|finding| (Severity::Error, finding));
    for (severity, finding) in errors.chain(review.tolerated().map(|finding| (Severity::Warning, finding))) {
        let quota = if severity == Severity::Error { &mut causes } else { &mut changes };
        let Finding { cause, field, node, .. } = finding;
        let skipped = policy.skipped_fields.cover(kind, node, field)
            || doubts.as_ref().is_some_and(|doubts| doubts.cover(&finding));
        if finding.hint == Hint::RulesNotChecked {
            let message = "some validation rules were not checked, because they need every value to fit the schema";
            problems.push(
                Problem::new(Severity::Note, Code::RulesNotChecked, "", message).at(locator.source, locator.offset),
            );
        } else if (!skipped || finding.is_undecodable) && quota.admits() {
            // Nothing else is checked after a failure to decode, so skipping that would pass anything.
            let problem = Problem::new(severity, Code::Cause(cause.reason), field, &cause.message);
            problems.push(locator.at_value(node, problem.with_help(help(finding.hint, node))));
        }
    }
    causes.report(Severity::Error, Code::Cause(Reason::TooMany), "errors", locator, problems);
    changes.report(Severity::Warning, Code::Cause(Reason::TooMany), "warnings", locator, problems);
    if let Some(severity) = policy.unknown_fields {
        let mut fields = Quota { listed: 0, unlisted: 0 };
        for unknown in review.unknown_fields() {
            let field = unknown.field();
            if !policy.skipped_fields.cover(kind, unknown.node, &field) && fields.admits() {
                let help = match field.as_str() {
                    "sops" => Some("`--skip-field sops --skip-placeholders` passes over what SOPS adds".to_owned()),
                    _ => false_space(unknown.node.key())
                        .or_else(|| did_you_mean(unknown.node.key(), unknown.known_names())),
                };
                let problem = Problem::new(severity, Code::UnknownField, &field, "unknown field");
                problems.push(locator.at_name(unknown.node, problem.with_help(help)));
            }
        }
        fields.report(severity, Code::UnknownField, "unknown fields", locator, problems);
    }
    if let Some(message) = kind.deprecation {
        problems
            .push(Problem::new(Severity::Warning, Code::Deprecated, "", message).at(locator.source, locator.offset));
    }
}

/// Warnings for the errors that an object has as a new one, but not as an update.
pub(super) fn forgiven(as_new: Vec<Problem>, as_update: &[Problem]) -> Vec<Problem> {
    const HELP: &str = "this passes as an update, but a cluster that lacks the object would refuse it";
    if as_new.is_empty() {
        return as_new;
    }
    let reported: HashSet<_> = as_update.iter().map(|problem| (&problem.field, problem.code, problem.line)).collect();
    let mut warnings = Vec::new();
    for problem in as_new {
        if problem.severity == Severity::Error && !reported.contains(&(&problem.field, problem.code, problem.line)) {
            warnings.push(Problem { severity: Severity::Warning, help: Some(HELP.to_owned()), ..problem });
        }
    }
    warnings
}

/// Keeps one object's problems of one sort within the limit.
struct Quota {
    listed: usize,
    unlisted: usize,
}

impl Quota {
    fn admits(&mut self) -> bool {
        if self.listed < MOST_LISTED {
            self.listed += 1;
            return true;
        }
        self.unlisted += 1;
        false
    }

    fn report(&self, severity: Severity, code: Code, sort: &str, locator: &Locator<'_>, problems: &mut Vec<Problem>) {
        if self.unlisted > 0 {
            let message = format!("{} more {sort} are not listed", self.unlisted);
            problems.push(Problem::new(severity, code, "", &message).at(locator.source, locator.offset));
        }
    }
}

fn false_space(text: &str) -> Option<String> {
    FalseSpace::find(text).map(|space| space.to_string())
}

fn help(hint: Hint, node: Node<'_>) -> Option<String> {
    if let Some(advice) = node.as_str().and_then(false_space) {
        return Some(advice);
    }
    let help = match (node.tag(), hint) {
        (Tag::String, _) if is_placeholder(node) => "if this is replaced later, use --skip-placeholders",
        (Tag::String, Hint::OneOf(choices)) => return did_you_mean(node.as_str()?, choices.iter().copied()),
        (Tag::Bool, Hint::WantsString) => "this is read as a boolean; put it in quotes",
        (Tag::Int | Tag::Float, Hint::WantsString) => "this is read as a number; put it in quotes",
        _ => return None,
    };
    Some(help.to_owned())
}
