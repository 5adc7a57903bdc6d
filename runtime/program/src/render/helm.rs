//! Helm's charts.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crdc_document::Document;
use crdc_manifests::kubectl::ApplyMode;

use super::{Capabilities, Renderer, parallel};
use crate::input::aside::{CHART_FILE, TEMPLATE, is_in_folder_of_chart};
use crate::input::kustomization::{self, Kustomization, absolute};
use crate::input::{Delivery, Input, Origin, first_document, read_plain_file};

/// Renders each chart with its default values, unless it is a library, a part of another, or a kustomization's.
pub(super) fn render_all(inputs: &mut [Input], renderer: &Renderer) -> io::Result<()> {
    let kustomizations = inputs.iter().filter(|input| kustomization::has_its_name(&input.path));
    let inflated: HashSet<_> =
        kustomizations.filter_map(|input| Kustomization::read(&input.path)).flat_map(|found| found.charts).collect();
    let mut charts = Vec::new();
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| input.path.ends_with(CHART_FILE)) {
        let file = absolute(&input.path);
        let folder = file.with_file_name("");
        let is_wanted = input.is_as_written() || matches!(input.origin, Origin::Skipped(TEMPLATE));
        if is_wanted && !inflated.contains(&folder) && !is_in_folder_of_chart(&file, "charts") && !is_library(&file) {
            charts.push((index, folder));
        }
    }
    let outputs =
        parallel::map(&charts, renderer.threads, |(_, folder)| render(folder, renderer.flags.capabilities.as_ref()));
    let mut rendered = HashSet::new();
    for ((index, folder), output) in charts.into_iter().zip(outputs) {
        inputs[index].origin = Origin::Built(output?);
        rendered.insert(folder);
    }
    for input in inputs.iter_mut().filter(|input| matches!(input.origin, Origin::Skipped(TEMPLATE))) {
        if absolute(&input.path).ancestors().any(|above| rendered.contains(above)) {
            input.origin = Origin::Covered;
        }
    }
    Ok(())
}

/// Helm sends a chart's objects whole, so the limits of `kubectl apply` are not theirs.
pub(super) fn set_deliveries(inputs: &mut [Input], usual: &Delivery) {
    if usual.policy.applier.mode != ApplyMode::Auto {
        return;
    }
    let mut by_helm = usual.clone();
    by_helm.policy.applier.mode = ApplyMode::Replace;
    let by_helm = Arc::new(by_helm);
    let is_of_chart = |path: &Path| path.ends_with(CHART_FILE) || is_in_folder_of_chart(path, "crds");
    for input in inputs.iter_mut().filter(|input| input.is_read() && is_of_chart(&input.path)) {
        input.delivery.get_or_insert_with(|| Arc::clone(&by_helm));
    }
}

fn is_library(chart_file: &Path) -> bool {
    let Some(source) = read_plain_file(chart_file) else { return false };
    let mut doc = Document::new();
    let root = first_document(&mut doc, &source);
    root.is_some_and(|root| doc.text_at(root, "type") == "library")
}

/// What Helm printed, or its complaint. `folder` is absolute, so it is taken neither for a flag nor for a repository.
fn render(folder: &Path, capabilities: Option<&Capabilities>) -> io::Result<Result<Vec<u8>, String>> {
    let mut helm = Command::new("helm");
    helm.arg("template").arg(folder);
    // Without them, a chart that asks what the cluster serves falls back on APIs that are long gone.
    if let Some(Capabilities { release, apis }) = capabilities {
        helm.arg(format!("--kube-version={release}.0")).args(apis.iter().map(|api| format!("--api-versions={api}")));
    }
    let output = helm.stdin(Stdio::null()).output();
    let output = output.map_err(|error| io::Error::other(format!("--enable-helm: cannot run `helm`: {error}")))?;
    if output.status.success() {
        return Ok(Ok(output.stdout));
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let lines = said.lines().skip_while(|line| !line.starts_with("Error:")).take_while(|line| !line.is_empty());
    let error = lines.map(str::trim).collect::<Vec<_>>().join(" ");
    Ok(Err(format!("`helm template` failed ({}): {error}", output.status)))
}
