//! A review's findings as problems at places in a file.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crdc_core::Reason;
use crdc_core::tooling::{Hint, Kind, MOST_LISTED, PlacedCause, Review};
use crdc_core::write::{Misfit, MisfitKind, Refusal as WriteRefusal};
use crdc_document::files::SourceFile;
use crdc_document::yaml::FalseSpace;
use crdc_document::{Document, Node, Tag, path};
use crdc_report::{Code, Diagnostic, Severity};

use super::kubectl::{Answer, Obstacle};
use super::placeholders::{Doubts, is_placeholder};
use super::policy::Policy;
use super::secrets::Secrets;
use super::suggest::did_you_mean;

/// Past this many, for one object, no member of an enum is suggested.
const MOST_COMPARISONS: usize = 50_000;

/// Where an object was written.
pub(super) struct Locator<'a> {
    pub source: &'a SourceFile,
    /// Its document, in the file.
    pub part: Range<usize>,
    /// Its start, in the file.
    pub offset: usize,
}

impl Locator<'_> {
    pub fn at_object(&self, problem: Diagnostic) -> Diagnostic {
        problem.at(self.source, self.offset)
    }

    /// At a scalar itself, and at the name of anything larger.
    pub fn at_value(&self, node: Node<'_>, problem: Diagnostic) -> Diagnostic {
        let is_scalar = !matches!(node.tag(), Tag::List | Tag::Object | Tag::Null);
        if is_scalar && node.offset() < self.part.len() {
            return problem.at(self.source, self.part.start + node.offset());
        }
        self.at_name(node, problem)
    }

    /// What was not written, such as a default, is placed at the nearest thing above it that was.
    fn at_name(&self, node: Node<'_>, problem: Diagnostic) -> Diagnostic {
        let written = node.ancestors().map(Node::key_offset).find(|&offset| offset < self.part.len());
        problem.at(self.source, written.map_or(self.offset, |offset| self.part.start + offset))
    }
}

/// Something in a CRD, or in an expression, for which the server would not take the object.
pub struct Refusal {
    /// Of a value or of its name, in the CRD's document.
    pub offset: usize,
    /// What is wrong there.
    pub message: String,
}

/// Words what was found in one object, less what `policy` skips.
pub(super) struct Explainer<'a> {
    pub kind: &'static Kind,
    pub locator: &'a Locator<'a>,
    pub policy: &'a Policy,
    pub secrets: &'a Secrets,
}

impl Explainer<'_> {
    pub fn answer(&self, Answer { obstacles, review }: &Answer<'_>) -> Vec<Diagnostic> {
        let mut problems = self.review(review);
        let reported: HashSet<_> = problems.iter().map(Diagnostic::offset).collect();
        let is_undecodable = review.errors().any(|cause| cause.is_undecodable);
        for obstacle in obstacles.iter().filter(|_| !is_undecodable) {
            let problem = self.obstacle(obstacle, review.document());
            let is_repeat = |problem: &Diagnostic| !problem.field.is_empty() && reported.contains(&problem.offset());
            problems.extend(problem.filter(|problem| !is_repeat(problem)));
        }
        problems
    }

    fn obstacle(&self, obstacle: &Obstacle, doc: &Document) -> Option<Diagnostic> {
        let problem = |field: &str, message: &str| Diagnostic::new(Severity::Error, Code::Unappliable, field, message);
        match obstacle {
            Obstacle::Refused(refusal @ WriteRefusal::TooDeep) => {
                let message = format!("this is checked as a replacement, and not merged: {refusal}");
                Some(self.locator.at_object(Diagnostic::new(Severity::Warning, Code::Unappliable, "", &message)))
            }
            Obstacle::Refused(refusal) => Some(self.locator.at_object(problem("", &refusal.to_string()))),
            Obstacle::InLive(Misfit { node, kind }) => {
                let field = path::dotted(doc.node(*node), None);
                let message = format!("server-side apply cannot read the cluster's object, at {field}: {kind}");
                let help = "mend that with `kubectl edit`, or apply client-side".to_owned();
                Some(self.locator.at_object(problem("", &message).with_help(Some(help))))
            }
            // The verdict has better words for these, and the policy may pass over them.
            Obstacle::InManifest(Misfit { kind: MisfitKind::WrongType(_) | MisfitKind::Undeclared, .. }) => None,
            Obstacle::InManifest(Misfit { node, kind }) => {
                let node = doc.node(*node);
                let field = path::dotted(node, None);
                let problem = problem(&field, &format!("server-side apply refuses this: {kind}"));
                (!self.policy.skipped_fields.cover(self.kind, node, &field))
                    .then(|| self.locator.at_value(node, problem))
            }
        }
    }

    fn review(&self, review: &Review<'_>) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        self.causes(review, &mut problems);
        if let Some(severity) = self.policy.unknown_fields {
            self.unknown_fields(review, severity, &mut problems);
        }
        if let Some(message) = self.kind.deprecation {
            problems.push(self.locator.at_object(Diagnostic::new(Severity::Warning, Code::Deprecated, "", message)));
        }
        problems
    }

    fn causes(&self, review: &Review<'_>, problems: &mut Vec<Diagnostic>) {
        let mut causes = Quota { listed: 0, unlisted: review.unlisted_errors() };
        let mut changes = Quota { listed: 0, unlisted: review.unlisted_tolerated() };
        let mut comparisons = 0;
        let doubts = if self.policy.skip_placeholders { Some(Doubts::new(review)) } else { None };
        let errors = review.errors().map(|finding| (Severity::Error, finding));
        for (severity, finding) in errors.chain(review.tolerated().map(|finding| (Severity::Warning, finding))) {
            let quota = if severity == Severity::Error { &mut causes } else { &mut changes };
            let PlacedCause { cause, field, node, .. } = finding;
            let skipped = self.policy.skipped_fields.cover(self.kind, node, field)
                || doubts.as_ref().is_some_and(|doubts| doubts.cover(&finding));
            if finding.hint == Hint::RulesNotChecked {
                let message = "some validation rules were not checked, because they need every value to fit the schema";
                problems.push(self.locator.at_object(Diagnostic::new(
                    Severity::Note,
                    Code::RulesNotChecked,
                    "",
                    message,
                )));
            } else if (!skipped || finding.is_undecodable) && quota.admits() {
                // Nothing else is checked after a failure to decode, so skipping that would pass anything.
                let problem = Diagnostic::new(severity, Code::Cause(cause.reason), field, &self.message(&finding));
                let hint = self.hint(&finding, &mut comparisons);
                problems.push(self.locator.at_value(node, problem.with_help(help(hint, node))));
            }
        }
        causes.report(Severity::Error, Code::Cause(Reason::TooMany), "errors", self.locator, problems);
        changes.report(Severity::Warning, Code::Cause(Reason::TooMany), "warnings", self.locator, problems);
    }

    /// A rule can compute its message from a secret, in a form that nothing could recognize.
    fn message<'f>(&self, finding: &PlacedCause<'f>) -> Cow<'f, str> {
        match finding.hint {
            Hint::Rule(rule) if self.secrets.are_within(finding.anchor) => {
                format!("failed rule: {}", rule.name()).into()
            }
            _ => finding.cause.message.as_str().into(),
        }
    }

    /// A suggestion would all but show a secret, and costs a comparison with each choice.
    fn hint(&self, finding: &PlacedCause<'_>, comparisons: &mut usize) -> Hint {
        let Hint::OneOf(choices) = finding.hint else { return finding.hint };
        if *comparisons > MOST_COMPARISONS || self.secrets.are_within(finding.node) {
            return Hint::None;
        }
        *comparisons += choices.len();
        finding.hint
    }

    fn unknown_fields(&self, review: &Review<'_>, severity: Severity, problems: &mut Vec<Diagnostic>) {
        let mut fields = Quota { listed: 0, unlisted: 0 };
        for unknown in review.unknown_fields() {
            let field = unknown.field();
            if !self.policy.skipped_fields.cover(self.kind, unknown.node, &field) && fields.admits() {
                let help = match field.as_str() {
                    "sops" => Some("`--skip-field sops --skip-placeholders` passes over what SOPS adds".to_owned()),
                    _ => false_space(unknown.node.key())
                        .or_else(|| did_you_mean(unknown.node.key(), unknown.known_names())),
                };
                let problem = Diagnostic::new(severity, Code::UnknownField, &field, "unknown field");
                problems.push(self.locator.at_name(unknown.node, problem.with_help(help)));
            }
        }
        fields.report(severity, Code::UnknownField, "unknown fields", self.locator, problems);
    }

    pub fn refusals(&self, crd: Node<'_>, refusals: Vec<Refusal>) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        if refusals.is_empty() {
            return problems;
        }
        // An object starts where its first member's name does, and then the member is taken.
        let nodes: HashMap<_, _> =
            crd.descendants().flat_map(|node| [(node.key_offset(), node), (node.offset(), node)]).collect();
        let code = Code::Definition("refused");
        let mut quota = Quota { listed: 0, unlisted: 0 };
        for Refusal { offset, message } in refusals {
            let node = nodes.get(&offset).copied().unwrap_or(crd);
            let skipped = self.policy.skipped_fields.cover(self.kind, node, "")
                || self.policy.skip_placeholders && is_placeholder(node);
            if !skipped && quota.admits() {
                let problem = Diagnostic::new(Severity::Error, code, "", &message);
                let place = if offset == node.key_offset() { Locator::at_name } else { Locator::at_value };
                problems.push(place(self.locator, node, problem));
            }
        }
        quota.report(Severity::Error, code, "errors", self.locator, &mut problems);
        problems
    }
}

/// Warnings for the errors that an object has only when it is sent in another way.
pub(super) fn forgiven(other_way: Vec<Diagnostic>, this_way: &[Diagnostic], help: &str) -> Vec<Diagnostic> {
    if other_way.is_empty() {
        return other_way;
    }
    let reported: HashSet<_> = this_way.iter().map(|problem| (&problem.field, problem.code, problem.line)).collect();
    let mut warnings = Vec::new();
    for problem in other_way {
        if problem.severity == Severity::Error && !reported.contains(&(&problem.field, problem.code, problem.line)) {
            warnings.push(problem.with_severity(Severity::Warning).with_help(Some(help.to_owned())));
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

    fn report(
        &self,
        severity: Severity,
        code: Code,
        sort: &str,
        locator: &Locator<'_>,
        problems: &mut Vec<Diagnostic>,
    ) {
        if self.unlisted > 0 {
            let message = format!("{} more {sort} are not listed", self.unlisted);
            problems.push(locator.at_object(Diagnostic::new(severity, code, "", &message)));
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
