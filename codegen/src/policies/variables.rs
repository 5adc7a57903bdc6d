//! A policy's variables, and the means to keep each expression within the server's limits.

use std::collections::HashMap;

use super::cel::Change;
use super::scope::Scope;

/// The server parses up to 100,000 characters; the rest is for the loops around an expression.
const LONGEST: usize = 70_000;
/// The server's parser recurses 250 deep, and a local name takes up to five of those.
const MOST_LOCALS: usize = 44;
/// Each variable has its own cost limit, and long expressions compile slowly.
const COMFORTABLE: usize = 4000;

/// The server evaluates a variable at most once, on first use.
pub(super) struct Variable {
    pub name: String,
    pub expression: String,
}

#[derive(Default)]
pub(super) struct Variables {
    pub declared: Vec<Variable>,
    by_expression: HashMap<String, String>,
    uses_of_stem: HashMap<String, usize>,
    /// Something written since the last [`Variables::accepts`] is past the server's limits.
    overflowed: bool,
}

impl Variables {
    /// The CEL that reads a variable which holds `expression`. If it is new, its name starts with `stem`.
    pub fn declare(&mut self, stem: &str, expression: &str) -> String {
        if let Some(known) = self.by_expression.get(expression) {
            return known.clone();
        }
        if self.overflowed {
            // The rule is reported and left out, so nothing will read this.
            return "null".to_owned();
        }
        let uses = self.uses_of_stem.entry(stem.to_owned()).or_default();
        *uses += 1;
        let name = if *uses == 1 { stem.to_owned() } else { format!("{stem}_{uses}") };
        let reference = format!("variables.{name}");
        self.declared.push(Variable { name, expression: expression.to_owned() });
        self.by_expression.insert(expression.to_owned(), reference.clone());
        reference
    }

    /// A name for `value`: a variable if possible, else a local one, as policies have no `cel.bind`.
    pub fn bind(&mut self, scope: &mut Scope, stem: &str, value: &str) -> String {
        if is_name(value) {
            return value.to_owned();
        }
        if scope.is_global() {
            return self.declare(stem, value);
        }
        let name = scope.local(stem);
        scope.enclose(&format!("[{value}].map({name}, "), ")[0]");
        name
    }

    /// `label` tells variables apart for the reader.
    pub fn bind_change(&mut self, scope: &mut Scope, label: &str, change: &Change) -> Change {
        let label = if scope.is_global() { identifier(label) } else { String::new() };
        let new = self.bind(scope, &format!("new{label}"), &change.new);
        let old = self.bind(scope, &format!("old{label}"), &change.old);
        Change { new, old }
    }

    /// Holds a part of the current rule to the server's limits.
    pub fn measure(&mut self, scope: &Scope, expression: &str) {
        if scope.locals > MOST_LOCALS || expression.len() > LONGEST {
            self.overflowed = true;
        }
    }

    /// Whether the server can parse `term`, which is all that was written since the last call.
    pub fn accepts(&mut self, scope: &Scope, term: &str) -> bool {
        self.measure(scope, term);
        let fits = !self.overflowed;
        self.overflowed = false;
        fits
    }

    /// Joins `parts` into one expression. Outside loops, a long one is spread over variables.
    pub fn combine(&mut self, scope: &Scope, stem: &str, parts: &[String], join: fn(&[String]) -> String) -> String {
        let length: usize = parts.iter().map(String::len).sum();
        if !scope.is_global() || length <= COMFORTABLE {
            return join(parts);
        }
        let names: Vec<_> = batches(parts).into_iter().map(|batch| self.declare(stem, &join(batch))).collect();
        self.combine(scope, stem, &names, join)
    }
}

/// Runs of `parts` of a comfortable length. A part that is longer than that stands alone.
pub(super) fn batches(parts: &[String]) -> Vec<&[String]> {
    let mut batches = Vec::new();
    let mut start = 0;
    let mut length = 0;
    for (position, part) in parts.iter().enumerate() {
        if position > start && length + part.len() > COMFORTABLE {
            batches.push(&parts[start..position]);
            start = position;
            length = 0;
        }
        length += part.len();
    }
    if start < parts.len() {
        batches.push(&parts[start..]);
    }
    batches
}

fn is_name(expression: &str) -> bool {
    expression.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '_' | '.'))
}

/// The end of a variable's name. It has no `_`, which is kept for numbering.
pub(super) fn identifier(label: &str) -> String {
    let mut letters: String = label.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    if let Some(first) = letters.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    letters
}
