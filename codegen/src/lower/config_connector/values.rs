//! Where in a target a reference's value, and the variables of its template, are found.

use heck::ToLowerCamelCase;

use super::ANNOTATION_PREFIX;
use super::mappings::Mapping;
use crate::diagnostics::Place;
use crate::lower::marks::Target;
use crate::lower::spec::{has_string, locate};
use crate::template::placeholders;
use crate::tree::Tree;

/// A reference's value, in Config Connector's words.
#[derive(Clone, PartialEq)]
pub(super) struct Value {
    /// A name in any case, or a whole path.
    field: String,
    template: Option<String>,
}

impl Value {
    pub fn field(field: &str) -> Self {
        Self::formatted(field, "")
    }

    pub fn formatted(field: &str, template: &str) -> Self {
        let field = if field.is_empty() { "name" } else { field };
        let template = if field == "name" { template.replace("{{name}}", "{{value}}") } else { template.to_owned() };
        match placeholders(&template).as_deref() {
            Ok([]) if template.is_empty() => Self { field: field.to_owned(), template: None },
            Ok(["value"]) if template == "{{value}}" => Self::field(field),
            Ok([only]) if template == format!("{{{{{only}}}}}") => Self::field(only),
            _ => Self { field: field.to_owned(), template: Some(template) },
        }
    }

    /// From a format meant for people, such as `projects/{{projectID}}/topics/{{topicID}}`, whose last part is the
    /// name. `None` if it has parents other than a project and a location: no field holds those bare.
    pub fn from_example(example: &str) -> Option<Self> {
        let is_blank = |segment: &str| segment.starts_with(['{', '[', '*']);
        let segments: Vec<_> = example.split('/').collect();
        let (last, parents) = segments.split_last()?;
        let mut template = String::new();
        for (position, &segment) in parents.iter().enumerate() {
            template += match position.checked_sub(1).map(|before| parents[before]) {
                _ if !is_blank(segment) => segment,
                Some("projects") => "{{project}}",
                Some("locations") => "{{location}}",
                Some("regions") => "{{region}}",
                Some("zones") => "{{zone}}",
                _ => return None,
            };
            template.push('/');
        }
        is_blank(last).then(|| Self::formatted("name", &(template + "{{value}}")))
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

impl TargetKind<'_> {
    /// The entry of `to`, and whether the kind can supply all that it reads.
    pub fn bind(&self, value: &Value, at: Place) -> (Target, bool) {
        let mut supplied = true;
        let mut narrow = |possible: Vec<String>| {
            let existing = self.existing(&possible);
            supplied &= !existing.is_empty();
            if existing.is_empty() { possible } else { existing }
        };
        let fields = narrow(field_paths(&value.field));
        let mut names = value.template.as_deref().and_then(|template| placeholders(template).ok()).unwrap_or_default();
        names.retain(|name| *name != "value");
        names.sort_unstable();
        names.dedup();
        let variables = names.iter().map(|&name| (name.to_owned(), narrow(self.variable_paths(name)))).collect();
        let (group, kind, template) = (self.group.to_owned(), self.kind.to_owned(), value.template.clone());
        (Target { at, group, kind, fields, template, variables, ready: &[("Ready", true)], when: None }, supplied)
    }

    /// Those of `paths` that hold a scalar or a reference, in the CRD's spelling; all of them if there is no CRD.
    fn existing(&self, paths: &[String]) -> Vec<String> {
        let Some(root) = self.root else { return paths.to_vec() };
        let is_value =
            |schema: &Tree| !matches!(schema.text("type"), "object" | "array") || has_string(schema, "external");
        let find = |path: &String| {
            if path.starts_with("metadata.") {
                return Some(path.clone());
            }
            locate(root, path).filter(|(_, schema)| is_value(schema)).map(|(path, _)| path)
        };
        paths.iter().filter_map(find).collect()
    }

    fn variable_paths(&self, name: &str) -> Vec<String> {
        match name {
            "project" => {
                vec!["spec.projectRef".to_owned(), format!("metadata.annotations[{ANNOTATION_PREFIX}project-id]")]
            }
            "location" => vec!["spec.location".to_owned()],
            "region" | "zone" => vec!["spec.location".to_owned(), format!("spec.{name}")],
            _ => {
                self.mapping.reference_for(name).map_or_else(|| field_paths(name), |path| vec![format!("spec.{path}")])
            }
        }
    }
}

fn field_paths(field: &str) -> Vec<String> {
    if field == "name" {
        return vec!["spec.resourceID".to_owned(), "metadata.name".to_owned()];
    }
    if field.starts_with("status.") {
        return vec![field.to_owned()];
    }
    let camel = |name: &str| if name.contains('_') { name.to_lower_camel_case() } else { name.to_owned() };
    let path = field.split('.').map(camel).collect::<Vec<_>>().join(".");
    ["spec", "status", "status.observedState"].map(|parent| format!("{parent}.{path}")).to_vec()
}
