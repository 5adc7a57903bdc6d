//! A target's identity in Google Cloud, such as `projects/shop/topics/orders`.
//!
//! A direct controller reports it in `status.externalRef`. The others never do, even where their CRD has the field,
//! so it is built from the target's spec, or read from what they do report.

use super::names::READY;
use super::values::TargetKind;
use crate::diagnostics::Place;
use crate::lower::marks::Target;

const EXTERNAL_REF: &str = "status.externalRef";

/// The formats of kinds whose references state none, or one that their spec cannot fill.
const KNOWN_FORMATS: [(&str, &str); 6] = [
    ("BigtableInstance", "projects/{{project}}/instances/{{name}}"),
    ("BigtableTable", "projects/{{project}}/instances/{{instance}}/tables/{{name}}"),
    ("IAMServiceAccount", "projects/{{project}}/serviceAccounts/{{email}}"),
    ("Project", "projects/{{name}}"),
    ("SecretManagerSecret", "projects/{{project}}/secrets/{{name}}"),
    ("SpannerInstance", "projects/{{project}}/instances/{{name}}"),
];

/// What a reference says about the identity.
#[derive(Default)]
pub(super) struct Identity {
    /// As people write them: `projects/{{projectID}}/topics/{{topicID}}`.
    pub examples: Vec<String>,
    /// A template from the service mapping.
    pub mapped: Option<String>,
    pub prefers_self_link: bool,
}

impl Identity {
    pub fn bind(&self, kind: &TargetKind<'_>, at: Place) -> Target {
        let reading = |fields| Target { ready: READY, ..Target::new(kind.group, kind.kind, fields, at) };
        let self_link = kind.paths_to("selfLink");
        if self.prefers_self_link && !self_link.is_empty() {
            return reading(self_link);
        }
        let external_ref = reading(vec![EXTERNAL_REF.to_owned()]);
        let has_external_ref = !kind.paths_to(EXTERNAL_REF).is_empty();
        if kind.is_direct && has_external_ref {
            return external_ref;
        }
        let build = |format: &String| {
            let binding = kind.bind_variables(Target { fallback: Some(format.clone()), ..external_ref.clone() });
            if binding.is_supplied { Some(binding.target) } else { None }
        };
        if let Some(built) = self.sure_formats(kind).iter().find_map(build) {
            return built;
        }
        let reported = [self_link, kind.paths_to("status.name")].concat();
        if !reported.is_empty() {
            return reading([kind.paths_to(EXTERNAL_REF), reported].concat());
        }
        let mut alternatives = self.examples.iter().filter_map(|example| format_of(example));
        // Failing all, the checker says what is missing.
        alternatives.find_map(|format| build(&format)).unwrap_or(external_ref)
    }

    /// Best first. Where several are given, as for a kind that is global or regional, none is sure.
    fn sure_formats(&self, kind: &TargetKind<'_>) -> Vec<String> {
        let mut formats = Vec::new();
        if let [example] = &self.examples[..]
            && let Some(format) = format_of(example)
        {
            formats.push(format);
        }
        if let Some(format) = &self.mapped {
            formats.push(format.clone());
        }
        if let Some((_, format)) = KNOWN_FORMATS.iter().find(|(name, _)| *name == kind.kind) {
            formats.push((*format).to_owned());
        }
        formats
    }
}

/// The template for an example, whose last part is the name, and whose other blanks are named by their collections.
fn format_of(example: &str) -> Option<String> {
    let segments: Vec<&str> = example.split('/').collect();
    let (last, parents) = segments.split_last()?;
    if !is_blank(last) {
        return None;
    }
    let mut format = String::new();
    let mut previous = "";
    for &segment in parents {
        if is_blank(segment) {
            format.push_str(&format!("{{{{{}}}}}/", singular(previous)?));
        } else {
            format.push_str(&format!("{segment}/"));
        }
        previous = segment;
    }
    Some(format + "{{name}}")
}

/// Whether a part of an example is one for the reader to fill in.
fn is_blank(segment: &str) -> bool {
    segment.starts_with(['{', '[', '*'])
}

fn singular(collection: &str) -> Option<String> {
    match collection.strip_suffix("ies") {
        Some(stem) => Some(format!("{stem}y")),
        None => collection.strip_suffix('s').map(str::to_owned),
    }
}
