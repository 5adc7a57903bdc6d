//! `--substitute`: filling in variables as Flux does after a build.

mod expand;
mod glob;
mod values;

use crdc_core::tooling::{Content, Document, Id, MAX_BYTES, Node, Tag, path};

use crate::check::{Code, Problem, Severity};
use expand::{Expanded, expand};
pub(super) use values::{Values, parse_assignment};

/// As a label or an annotation.
const SWITCH: &str = "[kustomize.toolkit.fluxcd.io/substitute]";

pub(super) struct Substitution {
    pub values: Values,
    /// Leaves a variable that has no value as it is written, for `--skip-placeholders`.
    pub keeps_unset: bool,
}

impl Substitution {
    /// Fills in the strings and names of an object, and gives each problem with its node.
    pub fn apply(&self, doc: &mut Document, object: Id) -> Vec<(Id, Problem)> {
        let root = doc.node(object);
        let is_disabled = |map: &str| {
            path::follow(root, &format!("metadata.{map}{SWITCH}")).and_then(Node::as_str) == Some("disabled")
        };
        let mut problems = Vec::new();
        if is_disabled("labels") || is_disabled("annotations") {
            return problems;
        }
        let with_variable = |node: Node<'_>, text: &str| text.contains('$').then(|| (node.id(), text.to_owned()));
        let members = root.descendants().filter(|node| node.parent().is_some_and(|parent| parent.tag() == Tag::Object));
        let keys: Vec<_> = members.filter_map(|member| with_variable(member, member.key())).collect();
        let strings: Vec<_> = root.descendants().filter_map(|node| with_variable(node, node.as_str()?)).collect();
        for (member, key) in keys {
            if let Some(filled) = self.fill(doc, member, &key, &mut problems) {
                doc.rename(member, &filled);
            }
        }
        for (node, text) in strings {
            let Some(filled) = self.fill(doc, node, &text, &mut problems) else { continue };
            match value_of(doc, &filled, is_written_plain(&text)) {
                Ok(value) => doc.replace(node, value),
                Err(why) => {
                    let message = format!("with its variables filled in, this is not YAML: {why}");
                    problems.push((node, Problem::new(Severity::Error, Code::Variable, "", &message)));
                }
            }
        }
        problems
    }

    /// `None` if the text stays as it is.
    fn fill(&self, doc: &Document, node: Id, text: &str, problems: &mut Vec<(Id, Problem)>) -> Option<String> {
        let expanded = if doc.text_end() as usize > 2 * MAX_BYTES {
            Err("variables make the document larger than the limit of 512 MiB".to_owned())
        } else {
            expand(text, &self.values, self.keeps_unset)
        };
        match expanded {
            Ok(Expanded { text: filled, unset }) => {
                problems.extend(unset.iter().map(|name| (node, unset_variable(name))));
                if filled == text { None } else { Some(filled) }
            }
            Err(why) => {
                let help = "`$${` stands for a plain `${`".to_owned();
                problems.push((node, Problem::new(Severity::Error, Code::Variable, "", &why).with_help(Some(help))));
                None
            }
        }
    }
}

fn unset_variable(name: &str) -> Problem {
    let message = format!("the variable {name} has no value and no default, so it is left empty");
    let help = format!("give it with --set {name}=VALUE, or pass over it with --skip-placeholders");
    Problem::new(Severity::Warning, Code::Variable, "", &message).with_help(Some(help))
}

/// Flux substitutes in YAML that it writes afresh, so a string has quotes only if it needs them.
fn is_written_plain(text: &str) -> bool {
    let starts_with_indicator = text.starts_with(|first| "#,[]{}&*!|>'\"%@` ".contains(first))
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start));
    let has_indicator = text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']);
    !starts_with_indicator && !has_indicator && !text.contains(char::is_control)
}

/// Adds what `text` is read as. Without quotes it may be a number, a boolean, null or a whole list.
fn value_of(doc: &mut Document, text: &str, is_plain: bool) -> Result<Id, String> {
    if !is_plain {
        let span = doc.store(text);
        return Ok(doc.add(Content::String(span), span.start as usize));
    }
    let yaml = format!("value: {text}\n");
    let mut scratch = Document::new();
    let parsed = crdc_yaml::parse(&mut scratch, &yaml, &crdc_yaml::split(&yaml)[0]).map_err(|error| error.message)?;
    let value = parsed.root.and_then(|root| scratch.node(root).get("value"));
    doc.parse_json_str(&value.map_or_else(|| "null".to_owned(), Node::to_json)).map_err(|error| error.message)
}
