//! Which objects a list or a watch is about.

use crdc_core::go::names;
use crdc_core::tooling::{Kind, Session};
use crdc_document::Tag;
use crdc_document::go::text::quote;

use super::record::{Record, Resource};
use super::{Ask, Failure, view};

/// The selectable fields of built-in kinds that are no strings, with what they are when absent.
const ZEROS: [(&str, &str); 3] =
    [("spec.hostNetwork", "false"), ("spec.unschedulable", "false"), ("status.replicas", "0")];

pub(super) struct Selection {
    pub kind: &'static Kind,
    pub resource: Resource,
    /// With which the paths of its objects start.
    pub prefix: String,
    labels: Vec<Requirement>,
    fields: Vec<Requirement>,
}

struct Requirement {
    key: String,
    test: Test,
    is_negated: bool,
}

enum Test {
    Exists,
    Among(Vec<String>),
    Above(i64),
    Below(i64),
}

impl Selection {
    pub fn of(Ask { call, kind, .. }: Ask<'_>) -> Result<Self, Failure> {
        let labels = call.query.get("labelSelector").unwrap_or_default();
        let unparsed = || Failure::bad_request(format!("unable to parse requirement: {}", quote(labels)));
        let labels = label_terms(labels).into_iter().map(label).collect::<Option<_>>().ok_or_else(unparsed)?;
        let fields = field_terms(call.query.get("fieldSelector").unwrap_or_default());
        let fields = fields.iter().map(|term| field(kind, term)).collect::<Result<_, _>>()?;
        let prefix = if call.namespace.is_empty() { String::new() } else { format!("{}/", call.namespace) };
        Ok(Self { kind, resource: Resource::of(kind), prefix, labels, fields })
    }

    /// Whether it has no selector.
    pub fn is_total(&self) -> bool {
        self.labels.is_empty() && self.fields.is_empty()
    }

    pub fn includes(&self, record: &Record) -> bool {
        record.key.resource == self.resource
            && record.key.path.starts_with(&self.prefix)
            && self.labels.iter().all(|label| label.holds_for(record.label(&label.key)))
            && self.fields.iter().all(|field| field.holds_for(Some(&self.value(record, &field.key))))
    }

    fn value(&self, record: &Record, path: &str) -> String {
        match path {
            "metadata.name" => record.key.name().to_owned(),
            "metadata.namespace" => record.key.namespace().to_owned(),
            _ => Session::with(|session| {
                let object = view::load(session, self.kind, record).ok();
                match object.and_then(|object| session.doc.at(object, path)) {
                    Some(value) if value.tag() == Tag::String => value.as_str().unwrap_or_default().to_owned(),
                    Some(value) => value.to_go_json(),
                    None if self.kind.builtin.is_none() => String::new(),
                    None => ZEROS.iter().find(|zero| zero.0 == path).map_or("", |zero| zero.1).to_owned(),
                }
            }),
        }
    }
}

impl Requirement {
    fn holds_for(&self, value: Option<&str>) -> bool {
        let number = || value?.parse::<i64>().ok();
        let passes = match &self.test {
            Test::Exists => value.is_some(),
            Test::Among(values) => values.iter().any(|listed| Some(listed.as_str()) == value),
            Test::Above(bound) => number().is_some_and(|number| number > *bound),
            Test::Below(bound) => number().is_some_and(|number| number < *bound),
        };
        passes != self.is_negated
    }
}

/// The parts between the commas that are in no parentheses.
fn label_terms(selector: &str) -> Vec<&str> {
    let mut is_inside = false;
    let ends_term = |character| {
        is_inside = character == '(' || is_inside && character != ')';
        character == ',' && !is_inside
    };
    if selector.trim().is_empty() { Vec::new() } else { selector.split(ends_term).map(str::trim).collect() }
}

fn label(term: &str) -> Option<Requirement> {
    let end = term.find(['=', '!', '<', '>', ' ', '(']).unwrap_or(term.len());
    let (key, rest) = (&term[..end], term[end..].trim_start());
    let after = |operator| rest.strip_prefix(operator).map(str::trim);
    let (key, test, is_negated) = if key.is_empty() {
        (after("!")?, Test::Exists, true)
    } else if rest.is_empty() {
        (key, Test::Exists, false)
    } else if let Some(value) = after("!=") {
        (key, among([value])?, true)
    } else if let Some(value) = after("==").or(after("=")) {
        (key, among([value])?, false)
    } else if let Some(bound) = after(">") {
        (key, Test::Above(bound.parse().ok()?), false)
    } else if let Some(bound) = after("<") {
        (key, Test::Below(bound.parse().ok()?), false)
    } else {
        let listed = after("in").or(after("notin"))?.strip_prefix('(')?.strip_suffix(')')?;
        (key, among(listed.split(',').map(str::trim))?, rest.starts_with("notin"))
    };
    names::qualified_name(key).is_empty().then(|| Requirement { key: key.to_owned(), test, is_negated })
}

fn among<'a>(values: impl IntoIterator<Item = &'a str>) -> Option<Test> {
    let valid = |value: &str| names::label_value(value).is_empty().then(|| value.to_owned());
    values.into_iter().map(valid).collect::<Option<_>>().map(Test::Among)
}

/// The parts between the commas, without the backslashes that escape others.
fn field_terms(selector: &str) -> Vec<String> {
    let mut terms = Vec::new();
    let mut term = String::new();
    let mut characters = selector.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => term.extend(characters.next()),
            ',' => terms.push(std::mem::take(&mut term)),
            _ => term.push(character),
        }
    }
    terms.push(term);
    terms.retain(|term| !term.is_empty());
    terms
}

fn field(kind: &Kind, term: &str) -> Result<Requirement, Failure> {
    let invalid = || Failure::bad_request(format!("invalid selector: can't understand {}", quote(term)));
    let (before, after) = term.split_once('=').ok_or_else(invalid)?;
    let key = before.trim_end_matches('!');
    let is_negated = key != before;
    let value = after.strip_prefix('=').filter(|_| !is_negated).unwrap_or(after);
    if !matches!(key, "metadata.name" | "metadata.namespace") && !kind.serving.selectable.contains(&key) {
        return Err(Failure::bad_request(format!("field label not supported: {key}")));
    }
    Ok(Requirement { key: key.to_owned(), test: Test::Among(vec![value.to_owned()]), is_negated })
}
