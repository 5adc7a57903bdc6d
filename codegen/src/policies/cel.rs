//! Small pieces of CEL text. Values are `dyn`, and `null` when absent.

use crdc_core::support::Type;
use crdc_core::support::cel::RESERVED;

use crate::model::Schema;
use crdc_document::yaml::print::escaped;

/// The term that reports nothing.
pub(super) const NO_FAULT: &str = "''";
/// Ends each fault.
pub(super) const SEPARATOR: &str = "; ";

/// One value, after and before the request.
#[derive(Clone)]
pub(super) struct Change {
    pub new: String,
    pub old: String,
}

impl Change {
    pub fn field(&self, name: &str) -> Self {
        Self { new: field(&self.new, name), old: field(&self.old, name) }
    }
}

/// A field's path, whose indexes and keys are known only to the running policy.
#[derive(Clone, Default)]
pub(super) struct FaultPath {
    /// CEL up to the last index or key, with its `+`.
    computed: String,
    /// The text after that, not yet in quotes.
    rest: String,
}

impl FaultPath {
    pub fn field(&self, name: &str) -> Self {
        let rest = match self.rest.as_str() {
            "" => name.to_owned(),
            above @ ("metadata.labels" | "metadata.annotations") => format!("{above}[{name}]"),
            above => format!("{above}.{name}"),
        };
        Self { computed: self.computed.clone(), rest }
    }

    /// `key` is a CEL string.
    pub fn element(&self, key: &str) -> Self {
        let computed = format!("{}{} + {key} + ", self.computed, string(&format!("{}[", self.rest)));
        Self { computed, rest: "]".to_owned() }
    }

    /// The CEL string that reports `detail` at this path.
    pub fn fault(&self, detail: &str) -> String {
        self.text(&format!("{detail}{SEPARATOR}"))
    }

    /// A fault with the CEL string `value` in the middle.
    pub fn fault_with(&self, before: &str, value: &str, after: &str) -> String {
        format!("{} + {value} + {}", self.text(before), string(&format!("{after}{SEPARATOR}")))
    }

    fn text(&self, detail: &str) -> String {
        let colon = if self.rest.is_empty() { "" } else { ": " };
        format!("{}{}", self.computed, string(&format!("{}{colon}{detail}", self.rest)))
    }
}

pub(super) fn string(text: &str) -> String {
    escaped(text, '\'')
}

pub(super) fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    format!("[{}]", items.join(", "))
}

/// An optional selection, which gives nothing on `null` too.
pub(super) fn select(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|character| character.is_ascii_alphanumeric())
        && !RESERVED.contains(&name);
    if is_identifier { format!(".?{name}") } else { format!("[?{}]", string(name)) }
}

pub(super) fn field(object: &str, name: &str) -> String {
    format!("{object}{}.orValue(dyn(null))", select(name))
}

/// Whether a value is absent or has its schema's type. One stored under an earlier schema may have any.
pub(super) fn fits(value: &str, schema: &Schema) -> String {
    let types: &[&str] = match schema.ty {
        Type::Any => return "true".to_owned(),
        Type::Boolean => &["bool"],
        Type::Integer => &["int"],
        Type::Number => &["int", "double"],
        Type::String => &["string"],
        Type::IntOrString => &["int", "string"],
        Type::Array => &["list"],
        Type::Object => &["map"],
    };
    let tests: String = types.iter().map(|name| format!(" || type({value}) == {name}")).collect();
    match schema.ty {
        Type::Integer | Type::IntOrString => format!("({value} == null{tests} || {})", is_whole_double(value)),
        _ => format!("({value} == null{tests})"),
    }
}

/// As in `1.0`. The bounds keep `int` from overflowing.
pub(super) fn is_whole_double(value: &str) -> String {
    format!("type({value}) == double && {value} > -9e18 && {value} < 9e18 && {value} == int({value})")
}

/// An empty list or map does not count as set.
pub(super) fn is_set(value: &str, schema: &Schema) -> String {
    match schema.ty {
        Type::Array | Type::Any => format!("({value} != null && {value} != [])"),
        _ if schema.values().is_some() => format!("({value} != null && {value} != {{}})"),
        _ => format!("({value} != null)"),
    }
}

/// A fault, and when to report it.
pub(super) struct Case {
    pub condition: String,
    pub fault: String,
}

/// The term that gives the fault of the first case whose condition holds.
pub(super) fn first_of(cases: &[Case]) -> String {
    let mut term = String::new();
    for Case { condition, fault } in cases {
        term.push_str(&format!("{condition} ? {fault} :\n"));
    }
    term + NO_FAULT
}

/// The term that gives the faults of all of `terms`.
pub(super) fn concatenation(terms: &[String]) -> String {
    match terms {
        [] => NO_FAULT.to_owned(),
        [only] => only.clone(),
        _ => format!("[\n  {}\n].join('')", terms.join(",\n").replace('\n', "\n  ")),
    }
}

pub(super) fn disjunction(tests: &[String]) -> String {
    tests.join(" ||\n")
}

/// Whether the whole name of the user matches `pattern`.
pub(super) fn user_matches(pattern: &str) -> String {
    format!("request.userInfo.?username.orValue('').matches({})", string(&format!("^(?:{pattern})$")))
}
