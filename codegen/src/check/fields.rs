//! Reading a map's entries by type, and reporting those that have another.

use crate::diagnostics::{Place, Report, suggestion};
use crate::tree::{Tree, Value};

pub(crate) struct Fields<'t, 'r> {
    pub tree: &'t Tree,
    what: &'t str,
    pub report: &'r mut Report,
}

impl<'t, 'r> Fields<'t, 'r> {
    /// `what` names the map in messages: "an overlay".
    pub fn new(tree: &'t Tree, what: &'t str, report: &'r mut Report) -> Self {
        if !tree.is_map() {
            report.error(tree.at, format!("{what} must be a map"));
        }
        Self { tree, what, report }
    }

    pub fn only(&mut self, known: &[&str]) {
        for entry in self.tree.entries().iter().filter(|entry| !known.contains(&entry.key.as_str())) {
            let hint = Some(suggestion(&entry.key, known.iter().copied())).filter(|hint| !hint.is_empty());
            let hint = hint.unwrap_or_else(|| format!("; it takes {}", known.join(", ")));
            self.report.error(entry.at, format!("{} has no key `{}`{hint}", self.what, entry.key));
        }
    }

    /// The value of `key`, or else the map itself.
    pub fn place(&self, key: &str) -> Place {
        self.tree.get(key).unwrap_or(self.tree).at
    }

    pub fn error(&mut self, key: &str, message: impl Into<String>) {
        self.report.error(self.place(key), message);
    }

    pub fn require(&mut self, key: &str) {
        if self.tree.is_map() && self.tree.get(key).is_none() {
            self.error(key, format!("{} needs `{key}`", self.what));
        }
    }

    fn typed<T>(&mut self, key: &str, expected: &str, read: impl FnOnce(&'t Tree) -> Option<T>) -> Option<T> {
        let value = read(self.tree.get(key)?);
        if value.is_none() {
            self.error(key, format!("`{key}` must be {expected}"));
        }
        value
    }

    pub fn string(&mut self, key: &str) -> Option<String> {
        self.typed(key, "a string", |value| value.as_str().map(str::to_owned))
    }

    pub fn required_string(&mut self, key: &str) -> String {
        self.require(key);
        self.string(key).unwrap_or_default()
    }

    /// The position in `choices` of the value.
    pub fn choice(&mut self, key: &str, choices: &[&str]) -> Option<usize> {
        let written = self.string(key)?;
        let found = choices.iter().position(|choice| *choice == written);
        if found.is_none() {
            self.error(key, format!("`{key}` must be one of {}, not `{written}`", choices.join(", ")));
        }
        found
    }

    pub fn bool(&mut self, key: &str) -> Option<bool> {
        self.typed(key, "true or false", |value| if let Value::Bool(truth) = value.value { Some(truth) } else { None })
    }

    pub fn flag(&mut self, key: &str) -> bool {
        self.bool(key).unwrap_or(false)
    }

    pub fn number(&mut self, key: &str) -> Option<f64> {
        self.typed(key, "a number", |value| match value.value {
            Value::Int(int) => Some(int as f64),
            Value::Float(float) => Some(float),
            _ => None,
        })
    }

    pub fn count(&mut self, key: &str) -> Option<usize> {
        // No object can reach a count past 32 bits, and generated code must also build for such targets.
        let count = |value: &Tree| {
            if let Value::Int(int @ 0..) = value.value { Some(int.min(u32::MAX.into()) as usize) } else { None }
        };
        self.typed(key, "a whole number, zero or more", count)
    }

    pub fn map(&mut self, key: &str) -> Option<&'t Tree> {
        self.typed(key, "a map", |value| value.is_map().then_some(value))
    }

    pub fn list(&mut self, key: &str) -> &'t [Tree] {
        self.typed(key, "a list", |value| matches!(value.value, Value::List(_)).then(|| value.items()))
            .unwrap_or_default()
    }

    pub fn strings(&mut self, key: &str) -> Vec<String> {
        let items = self.list(key);
        for item in items.iter().filter(|item| item.as_str().is_none()) {
            self.report.error(item.at, format!("the items of `{key}` must be strings; put this one in quotes"));
        }
        items.iter().filter_map(Tree::as_str).map(str::to_owned).collect()
    }

    /// One string, or a list of them.
    pub fn string_or_strings(&mut self, key: &str) -> Vec<String> {
        self.tree.get(key).and_then(Tree::as_str).map_or_else(|| self.strings(key), |only| vec![only.to_owned()])
    }
}
