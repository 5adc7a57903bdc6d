//! Files that look like manifests, but that only go into kustomize or Helm.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crdc_document::files::SourceFile;

use super::discover::{Input, Origin};
use super::kustomization::{self, Kustomization, absolute};

pub(crate) const PATCH: &str = "a kustomization names it as a patch";
pub(crate) const DATA: &str = "a kustomization names it for a generator or a transformer";
pub(crate) const TEMPLATE: &str = "it is a template of a Helm chart";
pub(crate) const CHART_FILE: &str = "Chart.yaml";

/// Skips those files. `text` reads an input, given its index.
pub(crate) fn set_aside(inputs: &mut [Input], text: impl Fn(usize, &Input) -> Option<SourceFile>) {
    skip_templates(inputs, &text);
    let mut reasons = HashMap::new();
    let mut resources = Vec::new();
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| kustomization::has_its_name(&input.path)) {
        if let Some(found) = text(index, input).and_then(|source| Kustomization::parse(&input.path, &source)) {
            reasons.extend(found.data.into_iter().map(|path| (path, DATA)));
            reasons.extend(found.patches.into_iter().map(|path| (path, PATCH)));
            resources.extend(found.resources);
        }
    }
    for resource in &resources {
        reasons.remove(resource);
    }
    if reasons.is_empty() {
        return;
    }
    for input in inputs.iter_mut().filter(|input| input.is_as_written()) {
        if let Some(reason) = reasons.get(&absolute(&input.path)) {
            input.origin = Origin::Skipped(reason);
        }
    }
}

/// Helm reads `crds` as it stands. Any other file of a chart may be a template, since a template can load it as one.
fn skip_templates(inputs: &mut [Input], text: &impl Fn(usize, &Input) -> Option<SourceFile>) {
    let chart_files = inputs.iter().filter(|input| input.path.ends_with(CHART_FILE));
    let charts: HashSet<_> = chart_files.map(|input| input.path.with_file_name("")).collect();
    for (index, input) in inputs.iter_mut().enumerate().filter(|(_, input)| input.is_as_written()) {
        let may_be_loaded = !charts.is_empty()
            && input.path.ancestors().any(|above| charts.contains(above))
            && !is_in_folder_of_chart(&input.path, "crds");
        if is_in_folder_of_chart(&input.path, "templates")
            || (may_be_loaded && text(index, input).is_some_and(|source| source.text.contains("{{")))
        {
            input.origin = Origin::Skipped(TEMPLATE);
        }
    }
}

/// Whether a file is below the folder called `name` beside a `Chart.yaml`.
pub(crate) fn is_in_folder_of_chart(file: &Path, name: &str) -> bool {
    file.ancestors().any(|above| above.ends_with(name) && above.with_file_name(CHART_FILE).is_file())
}
