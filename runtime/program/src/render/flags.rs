//! The flags that say how manifests are made from files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use crdc_core::Release;
use crdc_core::go::names::dns1123_label;
use crdc_core::go::regex::Regex;
use crdc_manifests::variables::Assignment;

#[derive(Args, Clone)]
#[command(next_help_heading = "Rendering")]
pub struct Rendering {
    /// Build each top-level kustomization, remote bases included; needs kustomize or kubectl
    #[arg(long)]
    pub(super) kustomize: bool,
    /// Render local charts, and let kustomize inflate `helmCharts`; needs helm
    #[arg(long)]
    pub enable_helm: bool,
    /// Fill in ${VAR} as Flux does
    #[arg(long)]
    pub(super) substitute: bool,
    /// Give a variable a value; implies --substitute
    #[arg(long, value_name = "NAME=VALUE")]
    pub(super) set: Vec<Assignment>,
    /// The same, from NAME=VALUE lines, ConfigMaps, Secrets or Flux Kustomizations
    #[arg(long, value_name = "FILE")]
    pub(super) set_from: Vec<PathBuf>,
    /// The folder outside of which no build may read, if a stranger's `crdc.toml` asks for the builds.
    #[arg(skip)]
    pub confinement: Option<PathBuf>,
    /// What Helm is told of the cluster, if the program knows the built-in kinds.
    #[arg(skip)]
    pub capabilities: Option<Capabilities>,
}

#[derive(Clone)]
pub struct Capabilities {
    pub release: Release,
    /// Each `apiVersion` that is served, and each with a slash and a kind after it.
    pub apis: BTreeSet<String>,
}

pub(crate) fn namespace(name: &str) -> Result<String, String> {
    match dns1123_label(name).into_iter().next() {
        Some(fault) => Err(fault),
        None => Ok(name.to_owned()),
    }
}

pub(crate) fn pattern(text: &str) -> Result<Arc<Regex>, String> {
    Regex::new(text).map(Arc::new)
}
