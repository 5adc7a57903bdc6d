//! CEL, from a rule's text to a typed tree that the emitter turns into Rust.

mod calls;
mod checker;
mod constants;
mod functions;
mod lexer;
mod macros;
mod parser;
#[cfg(test)]
mod tests;
mod typed;
mod types;

pub(crate) use typed::{Constant, Kind, Loop, Native, Typed};
pub(crate) use types::field_schema;

use crate::diagnostics::{Place, Report, Sources};
use crate::model::Schema;
use crate::tree::Tree;
use types::Ty;

/// The server's limit, in characters.
const MAX_LENGTH: usize = 100_000;

/// A checked expression.
pub(crate) struct Program {
    /// Trimmed.
    pub source: String,
    pub typed: Typed,
    /// The first use of `oldSelf`.
    pub old_self_at: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OldSelf {
    Absent,
    Plain,
    Optional,
}

#[derive(Clone, Copy)]
pub(crate) struct Environment<'s> {
    /// Of `self`.
    pub schema: &'s Schema,
    pub old_self: OldSelf,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Bool,
    String,
}

/// A mistake, at a byte of the expression.
#[derive(Debug)]
struct Problem {
    at: usize,
    message: String,
}

impl Problem {
    fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

pub(crate) fn compile(
    written: &Tree,
    environment: Environment<'_>,
    outcome: Outcome,
    sources: &Sources,
    report: &mut Report,
) -> Option<Program> {
    let source = written.as_str()?;
    let place = |at| sources.inside(written.at, source, at);
    let mut checker = checker::Checker::new(environment, outcome);
    let typed = checker.check_source(source);
    for Problem { at, message } in checker.warnings {
        report.warning(place(at), message);
    }
    let sound = checker.problems.is_empty();
    for Problem { at, message } in checker.problems {
        report.error(place(at), format!("{message}, in the rule `{}`", abridged(source)));
    }
    let old_self_at = checker.old_self_at.map(place);
    typed.filter(|_| sound).map(|typed| Program { source: source.trim().to_owned(), typed, old_self_at })
}

fn abridged(source: &str) -> String {
    let line = source.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(120).map_or(line.clone(), |(cut, _)| format!("{}…", &line[..cut]))
}

impl checker::Checker<'_> {
    fn check_source(&mut self, source: &str) -> Option<Typed> {
        let parsed = match Ty::of(self.environment.schema) {
            None => Err(Problem::new(0, "a value without a `type` cannot have rules")),
            Some(_) if source.chars().count() > MAX_LENGTH => {
                Err(Problem::new(0, "a rule may have at most 100,000 characters"))
            }
            Some(_) => parser::parse(source),
        };
        let expr = parsed.map_err(|problem| self.problems.push(problem)).ok()?;
        let (typed, ty) = self.check(&expr);
        let wanted = if self.outcome == Outcome::Bool { Ty::Bool } else { Ty::String };
        if ty != wanted && self.problems.is_empty() {
            self.problems.push(Problem::new(0, format!("the result must be a {wanted}, not {ty}")));
        }
        Some(typed)
    }
}
