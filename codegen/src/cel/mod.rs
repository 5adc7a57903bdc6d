//! CEL, from a rule's text to the model's typed tree.

pub mod admission;
mod calls;
mod checker;
mod constants;
mod estimate;
mod lexer;
mod macros;
mod mistake;
mod operators;
mod overloads;
mod parser;
mod results;
#[cfg(test)]
mod tests;
mod types;

pub use checker::{Environment, Expected, OldSelf};
pub(crate) use estimate::{Bounds, Estimator};

use crate::diagnostics::{Report, Sources};
use crate::model::{Program, Schema, Typed};
use crate::tree::Tree;
use checker::Checker;
use mistake::Mistake;

/// The most characters of a rule that a message quotes.
const QUOTED_LENGTH: usize = 120;
/// Of one rule. Finding the place of each takes a pass over the rule.
const MOST_PROBLEMS: usize = 100;

/// `None` if the expression has mistakes, which are then in the report.
pub fn compile(
    written: &Tree,
    environment: Environment<'_>,
    outcome: Expected,
    sources: &Sources,
    report: &mut Report,
) -> Option<Program> {
    let mut checker = Checker::new(environment, outcome);
    checker.earlier_mistakes = report.count();
    let typed = checker.check_source(written.as_str()?).map(|(typed, _)| typed);
    conclude(written, checker, typed, sources, report)
}

/// The same for an expression of a conversion, which makes a value for `field` of one that has `schema`.
pub fn compile_value(
    written: &Tree,
    schema: &Schema,
    field: &Schema,
    sources: &Sources,
    report: &mut Report,
) -> Option<Program> {
    let mut checker = Checker::new(Environment { schema, old_self: OldSelf::Absent, server: None }, Expected::Value);
    checker.earlier_mistakes = report.count();
    let checked = checker.check_source(written.as_str()?);
    if let Some((typed, ty)) = checked.as_ref().filter(|_| checker.problems.is_empty()) {
        let wrong_type = || format!("the result must be {}, not {ty}", field.form());
        let mistake = if results::fits(ty, field) { results::unknown_key(typed, field) } else { Some(wrong_type()) };
        checker.problems.extend(mistake.map(|message| Mistake::new(0, message)));
    }
    conclude(written, checker, checked.map(|(typed, _)| typed), sources, report)
}

fn conclude(
    written: &Tree,
    checker: Checker<'_>,
    typed: Option<Typed>,
    sources: &Sources,
    report: &mut Report,
) -> Option<Program> {
    let source = written.as_str()?;
    let place = |at| sources.inside(written.at, source, at);
    for Mistake { at, message } in listed(checker.refusals) {
        report.refusal(place(at), message);
    }
    if !checker.problems.is_empty() {
        let quoted = abridged(source);
        for Mistake { at, message } in listed(checker.problems) {
            report.error_or_gap(place(at), format!("{message}, in the rule `{quoted}`"));
        }
        return None;
    }
    Some(Program {
        at: written.at,
        source: source.trim().to_owned(),
        typed: typed?,
        old_self_at: checker.old_self_at.map(place),
    })
}

/// The first problems, and one that counts the rest.
fn listed(mut problems: Vec<Mistake>) -> Vec<Mistake> {
    let unlisted = problems.split_off(problems.len().min(MOST_PROBLEMS));
    if let Some(next) = unlisted.first() {
        problems.push(Mistake::new(next.at, format!("{} more mistakes are not listed", unlisted.len())));
    }
    problems
}

/// On one line, and not too long to quote.
pub fn abridged(source: &str) -> String {
    let line = source.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(QUOTED_LENGTH) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}
