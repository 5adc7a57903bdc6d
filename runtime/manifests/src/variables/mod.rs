//! `--substitute`: filling in variables as Flux does after a build.

mod expand;
mod glob;
mod values;

use crdc_document::secret::HIDDEN;
use crdc_document::{Content, Document, Id, MAX_BYTES, Node, Tag, path, yaml};
use crdc_report::{Code, Diagnostic, Severity};
use expand::{Expanded, expand};
pub use values::{Assignment, Values};

use crate::checker::Remarks;

/// As a label or an annotation.
const SWITCH: &str = "[kustomize.toolkit.fluxcd.io/substitute]";
const APOSTROPHE: &str = "Flux puts this string in single quotes, so an apostrophe in a value must be doubled";

#[derive(Clone)]
pub struct Substitution {
    pub values: Values,
    /// Leaves a variable that has no value as it is written, for `--skip-placeholders`.
    pub keeps_unset: bool,
}

impl Substitution {
    /// Fills in the strings and names of an object.
    pub fn apply(&self, doc: &mut Document, object: Id, remarks: &mut Remarks) {
        let root = doc.node(object);
        if is_disabled(root) {
            return;
        }
        let members = root.descendants().filter(|node| node.parent().is_some_and(|parent| parent.tag() == Tag::Object));
        let keys: Vec<_> = members.filter_map(|member| with_variable(member, member.key())).collect();
        let strings: Vec<_> = root.descendants().filter_map(|node| with_variable(node, node.as_str()?)).collect();
        for (member, key) in keys {
            let Some(filled) = self.fill(doc, member, &key, remarks) else { continue };
            doc.rename(member, &filled.text);
            if filled.is_secret {
                remarks.secrets.add_name(&filled.text);
            }
        }
        for (node, text) in strings {
            self.fill_string(doc, node, &text, remarks);
        }
    }

    /// Fills in only what says which object it is.
    pub fn apply_to_identity(&self, doc: &mut Document, object: Id) {
        if is_disabled(doc.node(object)) {
            return;
        }
        for field in ["metadata", "metadata.name", "metadata.namespace"] {
            let string = path::follow(doc.node(object), field).and_then(|node| with_variable(node, node.as_str()?));
            if let Some((node, text)) = string {
                self.fill_string(doc, node, &text, &mut Remarks::default());
            }
        }
    }

    fn fill_string(&self, doc: &mut Document, node: Id, text: &str, remarks: &mut Remarks) {
        let quoting = Quoting::of(text);
        let written = if quoting == Quoting::Single { text.replace('\'', "''") } else { text.to_owned() };
        let Some(filled) = self.fill(doc, node, &written, remarks) else { return };
        match value_of(doc, &filled.text, quoting) {
            Ok(value) => {
                doc.replace(node, value);
                if filled.is_secret {
                    remarks.secrets.add_value(doc.node(node));
                }
            }
            Err(why) => {
                let why = if filled.is_secret { HIDDEN } else { &why };
                let message = format!("with its variables filled in, this is not YAML: {why}");
                let help = (quoting == Quoting::Single).then(|| APOSTROPHE.to_owned());
                let problem = Diagnostic::new(Severity::Error, Code::Variable, "", &message).with_help(help);
                remarks.problems.push((node, problem));
            }
        }
    }

    /// `None` if the text stays as it is.
    fn fill(&self, doc: &Document, node: Id, text: &str, remarks: &mut Remarks) -> Option<Filled> {
        let expanded = if doc.text_end() as usize > 2 * MAX_BYTES {
            Err("variables make the document larger than the limit of 512 MiB".to_owned())
        } else {
            expand(text, &self.values, self.keeps_unset)
        };
        match expanded {
            Ok(Expanded { text: filled, unset, secrets }) => {
                remarks.problems.extend(unset.iter().map(|name| (node, unset_variable(name))));
                let is_secret = !secrets.is_empty();
                secrets.into_iter().for_each(|part| remarks.secrets.add_text(part));
                if filled == text { None } else { Some(Filled { text: filled, is_secret }) }
            }
            Err(why) => {
                let help = "`$${` stands for a plain `${`".to_owned();
                let problem = Diagnostic::new(Severity::Error, Code::Variable, "", &why).with_help(Some(help));
                remarks.problems.push((node, problem));
                None
            }
        }
    }
}

struct Filled {
    text: String,
    /// Some of it was made from a secret.
    is_secret: bool,
}

fn is_disabled(object: Node<'_>) -> bool {
    let switch = |map| path::follow(object, &format!("metadata.{map}{SWITCH}")).and_then(Node::as_str);
    switch("labels") == Some("disabled") || switch("annotations") == Some("disabled")
}

fn with_variable(node: Node<'_>, text: &str) -> Option<(Id, String)> {
    text.contains('$').then(|| (node.id(), text.to_owned()))
}

fn unset_variable(name: &str) -> Diagnostic {
    let message = format!("the variable {name} has no value and no default");
    let help = format!("give it with --set {name}=VALUE, or pass over it with --skip-placeholders");
    Diagnostic::new(Severity::Error, Code::Variable, "", &message).with_help(Some(help))
}

/// Flux substitutes in YAML that it writes afresh, so a string has quotes only if it needs them.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    None,
    Single,
    /// Several lines, or a character that needs an escape.
    Other,
}

impl Quoting {
    fn of(text: &str) -> Self {
        let starts_with_indicator = text.starts_with(|first| "#,[]{}&*!|>'\"%@` ".contains(first))
            || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start));
        let has_indicator = text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']);
        if text.contains(char::is_control) {
            Self::Other
        } else if starts_with_indicator || has_indicator {
            Self::Single
        } else {
            Self::None
        }
    }
}

/// Adds what `text` is read as. Without quotes it may be a number, a boolean, null or a whole list.
fn value_of(doc: &mut Document, text: &str, quoting: Quoting) -> Result<Id, String> {
    let yaml = match quoting {
        Quoting::None => format!("value: {text}\n"),
        Quoting::Single => format!("value: '{text}'\n"),
        Quoting::Other => {
            let span = doc.store(text);
            return Ok(doc.add(Content::String(span), span.start as usize));
        }
    };
    let mut scratch = Document::new();
    let parsed = yaml::parse(&mut scratch, &yaml, &yaml::split(&yaml)[0]).map_err(|error| error.message)?;
    let value = parsed.root.and_then(|root| scratch.node(root).get("value"));
    doc.parse_json_str(&value.map_or_else(|| "null".to_owned(), Node::to_json)).map_err(|error| error.message)
}
