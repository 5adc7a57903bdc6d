//! Where in a target a reference's value, and the variables of its template, are found.

use crdc_core::support::NAMESPACE_PREFIX;
use heck::ToLowerCamelCase;

use super::mappings::Mapping;
use super::names::{ANNOTATION_PREFIX, READY};
use crate::diagnostics::Place;
use crate::lower::marks::Target;
use crate::lower::view::{folded, has_string, locate};
use crate::template::placeholders;
use crate::tree::Tree;

/// The field that stands for a mapping's `targetField: name`, which is not always the name in a description.
const REPORTED_NAME: &str = "the name in status";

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

    /// A mapping's `targetField` and `valueTemplate`.
    pub fn mapped(field: &str, template: &str) -> Self {
        let source = Self::formatted(field, template);
        if field == "name" && source.field == "name" {
            Self { field: REPORTED_NAME.to_owned(), ..source }
        } else {
            source
        }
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
}

/// The kind that a reference points to.
pub(super) struct TargetKind<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    /// If its CRD is an input.
    pub root: Option<&'a Tree>,
    /// Its CRD is an input, and says that its controller is a direct one.
    pub is_direct: bool,
    pub mapping: &'a Mapping<'a>,
}

/// An entry of `to`.
pub(super) struct Binding {
    pub target: Target,
    /// The kind has all that the entry reads.
    pub is_supplied: bool,
}

/// The paths to try for one value.
struct Narrowed {
    paths: Vec<String>,
    /// The kind has them.
    exist: bool,
}

impl TargetKind<'_> {
    pub fn bind(&self, value: &ValueSource, at: Place) -> Binding {
        let fields = self.narrow(field_paths(&value.field));
        let target = Target {
            template: value.template.clone(),
            ready: READY,
            ..Target::new(self.group, self.kind, fields.paths, at)
        };
        let binding = self.bind_variables(target);
        Binding { is_supplied: binding.is_supplied && fields.exist, ..binding }
    }

    /// Says where to read the variables of the target's template and fallback.
    pub fn bind_variables(&self, mut target: Target) -> Binding {
        let mut is_supplied = true;
        let templates = [&target.template, &target.fallback].map(|text| text.as_deref().unwrap_or_default()).concat();
        for name in variable_names(&templates) {
            let narrowed = self.narrow(self.variable_paths(name));
            is_supplied &= narrowed.exist;
            target.variables.push((name.to_owned(), narrowed.paths));
        }
        Binding { target, is_supplied }
    }

    /// The paths at which the kind's CRD has `field`; all that are possible, if there is no CRD to ask.
    pub fn paths_to(&self, field: &str) -> Vec<String> {
        let narrowed = self.narrow(field_paths(field));
        if narrowed.exist { narrowed.paths } else { Vec::new() }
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
                let annotation = format!("metadata.annotations[{ANNOTATION_PREFIX}project-id]");
                let inherited = format!("{NAMESPACE_PREFIX}{annotation}");
                vec!["spec.projectRef".to_owned(), annotation, inherited, format!("{NAMESPACE_PREFIX}metadata.name")]
            }
            "location" => ["spec.location", "spec.region", "spec.zone"].map(str::to_owned).to_vec(),
            "region" | "zone" => vec!["spec.location".to_owned(), format!("spec.{name}")],
            "name" => field_paths(name),
            _ => match self.mapping.reference_for(name) {
                Some(path) => vec![format!("spec.{path}")],
                None => [field_paths(name), vec![self.parent_reference(name)]].concat(),
            },
        }
    }

    /// The reference to the parent called `name`, which may be spelt with its service: `apigeeOrganizationRef`.
    fn parent_reference(&self, name: &str) -> String {
        let ending = format!("{}ref", folded(name));
        let fields = self.root.map(|root| root.entries_at("properties.spec.properties")).unwrap_or_default();
        let candidates = fields.iter().filter(|field| folded(&field.key).ends_with(&ending));
        match candidates.min_by_key(|field| field.key.len()) {
            Some(field) => format!("spec.{}", field.key),
            None => format!("spec.{}Ref", json_name(name)),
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
    if path.starts_with("metadata.") || path.starts_with(NAMESPACE_PREFIX) {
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
    if field == REPORTED_NAME {
        return [vec!["status.name".to_owned(), "status.observedState.name".to_owned()], field_paths("name")].concat();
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
