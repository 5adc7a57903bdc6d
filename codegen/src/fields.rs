//! Reading a map's entries by type, and reporting those that have another.

use crate::diagnostics::{Place, Report, suggestion};
use crate::tree::{Tree, Value};

/// A map being read. A value of the wrong type is reported and then treated as absent, so that reading goes on and
/// finds the other mistakes too.
pub struct Fields<'t, 'r> {
    pub tree: &'t Tree,
    what: &'t str,
    pub report: &'r mut Report,
}

impl<'t, 'r> Fields<'t, 'r> {
    /// `what` names the map in messages: "an overlay".
    pub fn new(tree: &'t Tree, what: &'t str, report: &'r mut Report) -> Self {
        if !tree.is_map() {
            report.error_or_gap(tree.at, format!("{what} must be a map"));
        }
        Self { tree, what, report }
    }

    /// Reports every key that is not in `known`.
    pub fn only(&mut self, known: &[&str]) {
        for entry in self.tree.entries() {
            if known.contains(&entry.key.as_str()) {
                continue;
            }
            let mut hint = suggestion(&entry.key, known.iter().copied());
            if hint.is_empty() {
                hint = format!("; it takes {}", known.join(", "));
            }
            self.report.error_or_gap(entry.at, format!("{} has no key `{}`{hint}", self.what, entry.key));
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.tree.get(key).is_some()
    }

    /// The place of the value of `key`, or else of the map itself.
    pub fn place(&self, key: &str) -> Place {
        self.tree.get(key).unwrap_or(self.tree).at
    }

    /// Reports a mistake at the value of `key`: an error, or a gap if a dialect wrote the value.
    pub fn reject(&mut self, key: &str, message: impl Into<String>) {
        self.report.error_or_gap(self.place(key), message);
    }

    pub fn require(&mut self, key: &str) {
        if self.tree.is_map() && !self.has(key) {
            self.reject(key, format!("{} needs `{key}`", self.what));
        }
    }

    fn wrong_type<T>(&mut self, key: &str, expected: &str) -> Option<T> {
        self.reject(key, format!("`{key}` must be {expected}"));
        None
    }

    pub fn str(&mut self, key: &str) -> Option<&'t str> {
        match &self.tree.get(key)?.value {
            Value::String(text) => Some(text),
            _ => self.wrong_type(key, "a string"),
        }
    }

    pub fn string(&mut self, key: &str) -> Option<String> {
        self.str(key).map(str::to_owned)
    }

    /// For the keys where the server cannot tell an empty string from none.
    pub fn non_empty_str(&mut self, key: &str) -> Option<&'t str> {
        self.str(key).filter(|text| !text.is_empty())
    }

    pub fn required_string(&mut self, key: &str) -> String {
        self.require(key);
        self.string(key).unwrap_or_default()
    }

    /// A string that may be neither left out nor empty.
    pub fn required_text(&mut self, key: &str) -> Option<&'t str> {
        self.require(key);
        let text = self.str(key)?;
        if text.is_empty() { self.wrong_type(key, "a string that is not empty") } else { Some(text) }
    }

    pub fn int32(&mut self, key: &str) -> Option<i32> {
        match self.tree.get(key)?.value {
            Value::Int(int) if let Ok(int) = i32::try_from(int) => Some(int),
            _ => self.wrong_type(key, "a whole number of 32 bits"),
        }
    }

    /// What the word under `key` stands for. `choices` pairs each word that is allowed with its meaning.
    pub fn choice<T: Clone>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let written = self.str(key)?;
        for (word, meaning) in choices {
            if *word == written {
                return Some(meaning.clone());
            }
        }
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        self.reject(key, format!("`{key}` must be one of {}, not `{written}`", words.join(", ")));
        None
    }

    pub fn bool(&mut self, key: &str) -> Option<bool> {
        match self.tree.get(key)?.value {
            Value::Bool(truth) => Some(truth),
            _ => self.wrong_type(key, "true or false"),
        }
    }

    /// A boolean that is false when left out.
    pub fn flag(&mut self, key: &str) -> bool {
        self.bool(key).unwrap_or(false)
    }

    pub fn number(&mut self, key: &str) -> Option<f64> {
        match self.tree.get(key)?.value {
            Value::Int(int) => Some(int as f64),
            Value::Float(float) => Some(float),
            _ => self.wrong_type(key, "a number"),
        }
    }

    pub fn count(&mut self, key: &str) -> Option<usize> {
        match self.tree.get(key)?.value {
            // No object can reach a count past 32 bits, and generated code must also build for such targets.
            Value::Int(int) if int >= 0 => Some(int.min(u32::MAX.into()) as usize),
            Value::Int(_) => {
                self.report.unsupported(self.place(key), format!("`{key}` must be a whole number, zero or more"));
                Some(0)
            }
            _ => self.wrong_type(key, "a whole number, zero or more"),
        }
    }

    pub fn map(&mut self, key: &str) -> Option<&'t Tree> {
        let value = self.tree.get(key)?;
        if value.is_map() { Some(value) } else { self.wrong_type(key, "a map") }
    }

    pub fn list(&mut self, key: &str) -> &'t [Tree] {
        let Some(written) = self.tree.get(key) else { return &[] };
        match &written.value {
            Value::List(items) => items,
            _ => self.wrong_type(key, "a list").unwrap_or_default(),
        }
    }

    pub fn strings(&mut self, key: &str) -> Vec<String> {
        let mut strings = Vec::new();
        for item in self.list(key) {
            if let Some(text) = item.as_str() {
                strings.push(text.to_owned());
            } else {
                let message = format!("the items of `{key}` must be strings; put this one in quotes");
                self.report.error_or_gap(item.at, message);
            }
        }
        strings
    }

    /// One string, or a list of them.
    pub fn string_or_strings(&mut self, key: &str) -> Vec<String> {
        match self.tree.get(key).and_then(Tree::as_str) {
            Some(only) => vec![only.to_owned()],
            None => self.strings(key),
        }
    }
}
