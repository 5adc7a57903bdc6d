//! A policy's variables, and the means to keep each expression within the server's limits.

use std::collections::HashMap;

use super::cel::Change;

/// The server parses up to 100,000 characters; the rest is for the loops around an expression.
const LONGEST: usize = 70_000;
/// The server's parser recurses 250 deep, and a local name takes up to five of those.
const MOST_LOCALS: usize = 44;
/// Each variable has its own cost limit, and long expressions compile slowly.
const COMFORTABLE: usize = 4000;

#[derive(Default)]
pub(super) struct Program {
    /// Names and expressions. The server evaluates each at most once, on first use.
    pub variables: Vec<(String, String)>,
    by_expression: HashMap<String, String>,
    uses_of_stem: HashMap<String, usize>,
    /// Something written since the last [`Program::accepts`] is past the server's limits.
    overflowed: bool,
}

/// The text around an expression: the conditions, loops and local names that it stands in.
#[derive(Default)]
pub(super) struct Scope {
    locals: usize,
    open: String,
    close: String,
}

impl Scope {
    /// A scope with the same names, and no text yet.
    pub fn inner(&self) -> Self {
        Self { locals: self.locals, ..Self::default() }
    }

    pub fn local(&mut self, stem: &str) -> String {
        self.locals += 1;
        format!("{stem}{}", self.locals)
    }

    pub fn enclose(&mut self, open: &str, close: &str) {
        self.open.push_str(open);
        self.close.insert_str(0, close);
    }

    pub fn wrap(&self, body: &str) -> String {
        format!("{}{body}{}", self.open, self.close)
    }

    /// Outside every loop, where an expression can move to a variable.
    pub fn is_global(&self) -> bool {
        self.locals == 0
    }
}

impl Program {
    pub fn variable(&mut self, stem: &str, expression: &str) -> String {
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
        self.variables.push((name, expression.to_owned()));
        self.by_expression.insert(expression.to_owned(), reference.clone());
        reference
    }

    /// A name for `value`: a variable if possible, else a local one, as policies have no `cel.bind`.
    pub fn bind(&mut self, scope: &mut Scope, stem: &str, value: &str) -> String {
        if is_name(value) {
            return value.to_owned();
        }
        if scope.is_global() {
            return self.variable(stem, value);
        }
        let name = scope.local(stem);
        scope.enclose(&format!("[{value}].map({name}, "), ")[0]");
        name
    }

    /// `label` tells variables apart for the reader.
    pub fn bind_change(&mut self, scope: &mut Scope, label: &str, change: &Change) -> Change {
        let label = if scope.is_global() { identifier(label) } else { String::new() };
        let new = self.bind(scope, &format!("new{label}"), &change.new);
        Change { new, old: self.bind(scope, &format!("old{label}"), &change.old) }
    }

    /// Holds a part of the current rule to the server's limits.
    pub fn measure(&mut self, scope: &Scope, expression: &str) {
        self.overflowed |= scope.locals > MOST_LOCALS || expression.len() > LONGEST;
    }

    /// Whether the server can parse `term`, which is all that was written since the last call.
    pub fn accepts(&mut self, scope: &Scope, term: &str) -> bool {
        self.measure(scope, term);
        !std::mem::take(&mut self.overflowed)
    }

    /// Joins `parts` into one expression. Outside loops, a long one is spread over variables.
    pub fn combine(&mut self, scope: &Scope, stem: &str, parts: &[String], join: fn(&[String]) -> String) -> String {
        if !scope.is_global() || parts.iter().map(String::len).sum::<usize>() <= COMFORTABLE {
            return join(parts);
        }
        let names: Vec<_> = batches(parts).into_iter().map(|batch| self.variable(stem, &join(batch))).collect();
        self.combine(scope, stem, &names, join)
    }
}

/// Runs of `parts` of a comfortable length.
pub(super) fn batches(mut parts: &[String]) -> Vec<&[String]> {
    let mut batches = Vec::new();
    while !parts.is_empty() {
        let mut length = 0;
        let overflows = |part: &String| {
            length += part.len();
            length > COMFORTABLE
        };
        let (batch, rest) = parts.split_at(parts.iter().position(overflows).unwrap_or(parts.len()).max(1));
        batches.push(batch);
        parts = rest;
    }
    batches
}

fn is_name(expression: &str) -> bool {
    expression.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '_' | '.'))
}

/// The end of a variable's name. It has no `_`, which is kept for numbering.
pub(super) fn identifier(label: &str) -> String {
    let letters: String = label.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    letters.get(..1).map(|first| first.to_ascii_uppercase() + &letters[1..]).unwrap_or_default()
}
