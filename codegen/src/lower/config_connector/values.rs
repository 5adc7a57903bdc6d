//! Where in a target a reference's value, and the variables of its template, are found.

use heck::ToLowerCamelCase;

use super::mappings::Mapping;
use super::names::ANNOTATION_PREFIX;
use crate::diagnostics::Place;
use crate::lower::marks::Target;
use crate::lower::view::{has_string, locate};
use crate::template::placeholders;
use crate::tree::Tree;

const READY: &[(&str, bool)] = &[("Ready", true)];

/// Where a reference's value comes from, in Config Connector's words.
#[derive(Clone, PartialEq)]
pub(super) struct ValueSource {
    /// A name in any case, or a whole path.
    field: String,
    template: Option<String>,
}

impl ValueSource {
    /// With no field named, it is the target's name.
    pub fn field(field: &str) -> Self {
        let field = if field.is_empty() { "name" } else { field };
        Self { field: field.to_owned(), template: None }
    }

    /// The field, put into `template` unless that is empty.
    pub fn formatted(field: &str, template: &str) -> Self {
        let bare = Self::field(field);
        let template = match bare.field.as_str() {
            "name" => template.replace("{{name}}", "{{value}}"),
            _ => template.to_owned(),
        };
        if template.is_empty() || template == "{{value}}" {
            return bare;
        }
        // A template that is one placeholder and nothing else only names another field.
        if let Ok([only]) = placeholders(&template).as_deref()
            && template == format!("{{{{{only}}}}}")
        {
            return Self::field(only);
        }
        Self { template: Some(template), ..bare }
    }

    /// From a format meant for people, such as `projects/{{projectID}}/topics/{{topicID}}`, whose last part is the
    /// name. `None` if it has parents other than a project and a location: no field holds those bare.
    pub fn from_example(example: &str) -> Option<Self> {
        let segments: Vec<&str> = example.split('/').collect();
        let (last, parents) = segments.split_last()?;
        if !is_blank(last) {
            return None;
        }
        let mut template = String::new();
        let mut previous = "";
        for &segment in parents {
            template.push_str(if is_blank(segment) { placeholder_after(previous)? } else { segment });
            template.push('/');
            previous = segment;
        }
        template.push_str("{{value}}");
        Some(Self::formatted("name", &template))
    }
}

/// Whether a part of an example is one for the reader to fill in.
fn is_blank(segment: &str) -> bool {
    segment.starts_with(['{', '[', '*'])
}

fn placeholder_after(collection: &str) -> Option<&'static str> {
    match collection {
        "projects" => Some("{{project}}"),
        "locations" => Some("{{location}}"),
        "regions" => Some("{{region}}"),
        "zones" => Some("{{zone}}"),
        _ => None,
    }
}

/// The kind that a reference points to.
pub(super) struct TargetKind<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    /// If its CRD is an input.
    pub root: Option<&'a Tree>,
    pub mapping: &'a Mapping<'a>,
}

/// An entry of `to`.
pub(super) struct Binding {
    pub target: Target,
    /// The kind has all that the entry reads.
    is_supplied: bool,
}

/// The paths to try for one value.
struct Narrowed {
    paths: Vec<String>,
    /// The kind has them.
    exist: bool,
}

impl TargetKind<'_> {
    /// Takes the first of `values` that the kind can supply. Failing that it takes the first, and the checker says
    /// what is missing. Each value comes with the place that gave it.
    pub fn bind_best<'v>(&self, values: impl IntoIterator<Item = (&'v ValueSource, Place)>) -> Option<Target> {
        let mut first = None;
        for (value, at) in values {
            let binding = self.bind(value, at);
            if binding.is_supplied {
                return Some(binding.target);
            }
            first.get_or_insert(binding.target);
        }
        first
    }

    pub fn bind(&self, value: &ValueSource, at: Place) -> Binding {
        let fields = self.narrow(field_paths(&value.field));
        let mut is_supplied = fields.exist;
        let mut variables = Vec::new();
        for name in variable_names(value.template.as_deref().unwrap_or_default()) {
            let narrowed = self.narrow(self.variable_paths(name));
            is_supplied &= narrowed.exist;
            variables.push((name.to_owned(), narrowed.paths));
        }
        let target = Target {
            at,
            group: self.group.to_owned(),
            kind: self.kind.to_owned(),
            fields: fields.paths,
            template: value.template.clone(),
            variables,
            ready: READY,
            when: None,
        };
        Binding { target, is_supplied }
    }

    /// Keeps the `possible` paths that the CRD has; all of them if it has none, or if there is no CRD to ask.
    fn narrow(&self, possible: Vec<String>) -> Narrowed {
        let Some(root) = self.root else { return Narrowed { paths: possible, exist: true } };
        let existing: Vec<String> = possible.iter().filter_map(|path| value_path(root, path)).collect();
        if existing.is_empty() {
            return Narrowed { paths: possible, exist: false };
        }
        Narrowed { paths: existing, exist: true }
    }

    fn variable_paths(&self, name: &str) -> Vec<String> {
        match name {
            "project" => {
                vec!["spec.projectRef".to_owned(), format!("metadata.annotations[{ANNOTATION_PREFIX}project-id]")]
            }
            "location" => vec!["spec.location".to_owned()],
            "region" | "zone" => vec!["spec.location".to_owned(), format!("spec.{name}")],
            _ => match self.mapping.reference_for(name) {
                Some(path) => vec![format!("spec.{path}")],
                None => field_paths(name),
            },
        }
    }
}

/// The placeholders other than `value`: sorted, and each once.
fn variable_names(template: &str) -> Vec<&str> {
    let mut names = placeholders(template).unwrap_or_default();
    names.retain(|name| *name != "value");
    names.sort_unstable();
    names.dedup();
    names
}

/// `path` in the CRD's spelling, if a scalar or a reference is there.
fn value_path(root: &Tree, path: &str) -> Option<String> {
    if path.starts_with("metadata.") {
        return Some(path.to_owned());
    }
    let located = locate(root, path)?;
    let is_scalar = !matches!(located.schema.text("type"), "object" | "array");
    if is_scalar || has_string(located.schema, "external") { Some(located.path) } else { None }
}

/// Where a kind may keep `field`, likeliest first.
fn field_paths(field: &str) -> Vec<String> {
    if field == "name" {
        return vec!["spec.resourceID".to_owned(), "metadata.name".to_owned()];
    }
    if field.starts_with("status.") {
        return vec![field.to_owned()];
    }
    let path = field.split('.').map(json_name).collect::<Vec<_>>().join(".");
    vec![format!("spec.{path}"), format!("status.{path}"), format!("status.observedState.{path}")]
}

/// Terraform's `self_link` is the CRD's `selfLink`.
fn json_name(name: &str) -> String {
    if name.contains('_') { name.to_lower_camel_case() } else { name.to_owned() }
}
