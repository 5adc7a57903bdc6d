//! A review's findings as problems at places in a file.

use std::ops::Range;

use super::arguments::Options;
use super::skip::is_placeholder;
use super::suggest::did_you_mean;
use crate::cli::input::Source;
use crate::cli::report::{Problem, Severity};
use crate::document::{Node, Tag};
use crate::findings::{Fault, Step};
use crate::path;
use crate::session::{RULES_NOT_CHECKED, Session};
use crate::validator::Kind;
use crate::verdict::{NO_FIELD, Reason};

/// Where an object was written.
pub(super) struct Site<'a> {
    pub source: &'a Source,
    /// Its document, in the file.
    pub part: Range<usize>,
    /// Its start, in the file.
    pub offset: usize,
}

impl Site<'_> {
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

/// Adds what the session's last review found, less what `options` skip.
pub(super) fn explain(session: &Session, kind: &Kind, site: &Site<'_>, options: &Options, problems: &mut Vec<Problem>) {
    let Session { doc, findings, .. } = session;
    let errors = findings.faults.iter().map(|fault| (Severity::Error, fault));
    for (severity, fault) in errors.chain(findings.warnings.iter().map(|fault| (Severity::Warning, fault))) {
        let (node, cause) = (doc.node(fault.node), &fault.cause);
        let field = if cause.field == NO_FIELD { "" } else { &cause.field };
        let skipped = options.skipped_fields.cover(node, field) || options.skip_placeholders && is_placeholder(node);
        if field.is_empty() && cause.message.ends_with(RULES_NOT_CHECKED) {
            let message = "some validation rules were not checked, because they need every value to fit the schema";
            problems.push(Problem::new(Severity::Note, "rules-not-checked", "", message).at(site.source, site.offset));
        } else if !skipped || fault.step == Step::Decode {
            // Nothing else is checked after a failure to decode, so skipping that would pass anything.
            let problem = Problem::new(severity, cause.reason.as_str(), field, &cause.message);
            problems.push(site.at_value(node, problem.with_help(help(fault, node))));
        }
    }
    if let Some(severity) = options.unknown_fields {
        for unknown in &findings.unknown {
            let node = doc.node(unknown.node);
            let field = path::dotted(node, None);
            if !options.skipped_fields.cover(node, &field) {
                let help = match field.as_str() {
                    "sops" => Some("`--skip-field sops --skip-placeholders` passes over what SOPS adds".to_owned()),
                    _ => did_you_mean(node.key(), unknown.owner.fields.iter().map(|field| field.0)),
                };
                let problem = Problem::new(severity, "unknown-field", &field, "unknown field");
                problems.push(site.at_name(node, problem.with_help(help)));
            }
        }
    }
    if let Some(message) = kind.deprecation {
        problems.push(Problem::new(Severity::Warning, "deprecated", "", message).at(site.source, site.offset));
    }
}

fn help(fault: &Fault, node: Node<'_>) -> Option<String> {
    let wants_string = match fault.step {
        Step::Decode => fault.cause.message.ends_with("of type string"),
        _ => fault.cause.reason == Reason::TypeInvalid && fault.cause.message.contains("must be of type string"),
    };
    let help = match node.tag() {
        Tag::String if is_placeholder(node) => "if this is replaced later, use --skip-placeholders",
        Tag::String => return did_you_mean(node.as_str()?, fault.choices.iter().copied()),
        Tag::Bool if wants_string => "this is read as a boolean; put it in quotes",
        Tag::Int | Tag::Float if wants_string => "this is read as a number; put it in quotes",
        _ => return None,
    };
    Some(help.to_owned())
}
