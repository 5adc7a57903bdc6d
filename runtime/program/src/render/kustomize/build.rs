//! Choosing the kustomizations to build, and running kustomize on them.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::complaint;
use super::confine::{self, Restrictor};
use super::graph::Graph;
use crate::input::kustomization::{absolute, real};
use crate::input::{IGNORED, Input, Origin, kustomization};
use crate::render::{Renderer, parallel};

/// Each program and its subcommand, in the order that they are tried.
const BUILDERS: [(&str, &str); 2] = [("kustomize", "build"), ("kubectl", "kustomize")];

/// What kustomize printed, or its complaint.
pub(in crate::render) type Built = Result<Vec<u8>, String>;

/// Builds each kustomization that nothing includes, and sets aside the files that go into those.
pub(in crate::render) fn build_all(
    inputs: &mut [Input],
    renderer: &Renderer,
    confinement: Option<&Path>,
) -> io::Result<()> {
    let mut graph = Graph::default();
    let mut candidates = Vec::new();
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| kustomization::has_its_name(&input.path)) {
        let folder = real(&absolute(&input.path).with_file_name(""));
        let is_free = !matches!(input.origin, Origin::Skipped(IGNORED) | Origin::Covered | Origin::Built(_));
        if is_free && graph.load(&folder).is_some_and(|(_, found)| !found.is_component) {
            candidates.push((index, graph.reach([&folder]), folder));
        }
    }
    let included: HashSet<_> = candidates.iter().flat_map(|(_, reach, _)| reach.folders.clone()).collect();
    // Those that include each other come last, and one of them is built, so that kustomize reports the cycle.
    candidates.sort_by_key(|(_, _, folder)| included.contains(folder));
    let mut covered = HashSet::new();
    let mut tops = Vec::new();
    for (index, reach, folder) in candidates {
        if !covered.contains(&folder) {
            covered.extend(reach.files.iter().chain(&reach.folders).chain([&folder]).cloned());
            tops.push((index, reach.files, folder));
        }
    }
    for input in inputs.iter_mut().filter(|input| !covered.is_empty() && input.delivery.is_none()) {
        if covered.contains(&real(&input.path)) {
            input.origin = Origin::Covered;
        }
    }
    let build = |(_, files, folder): &(usize, HashSet<PathBuf>, PathBuf)| {
        let restrictor = match confinement.map(|boundary| confine::restrictor([folder], boundary)) {
            None => Restrictor::None,
            Some(Ok(restrictor)) => restrictor,
            Some(Err(why)) => {
                let advice = "a build that only crdc.toml asks for stays within it, unless you pass --kustomize";
                return Ok(Err(format!("{why}; {advice}")));
            }
        };
        let missing =
            || io::Error::other("--kustomize needs `kustomize` or `kubectl` on the PATH, and neither is there");
        run(folder, restrictor, files, renderer.flags.enable_helm)?.ok_or_else(missing)
    };
    for ((index, ..), built) in tops.iter().zip(parallel::map(&tops, renderer.threads, build)) {
        inputs[*index].origin = Origin::Built(built?);
    }
    Ok(())
}

/// `None` if there is no program to do it. `folder` is absolute, and `files` are those that the build reads.
pub(in crate::render) fn run(
    folder: &Path,
    restrictor: Restrictor,
    files: &HashSet<PathBuf>,
    has_charts: bool,
) -> io::Result<Option<Built>> {
    for (program, subcommand) in BUILDERS {
        let mut command = Command::new(program);
        // An absolute path is taken neither for a flag nor for a URL.
        command.arg(subcommand).arg(folder).arg(restrictor.flag());
        if has_charts {
            command.arg("--enable-helm");
        }
        let output = match command.stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(error) => return Err(io::Error::other(format!("--kustomize: cannot run `{program}`: {error}"))),
        };
        if output.status.success() {
            return Ok(Some(Ok(output.stdout)));
        }
        let said = complaint::retell(&String::from_utf8_lossy(&output.stderr), files, has_charts);
        return Ok(Some(Err(format!("`{program} {subcommand}` failed ({}): {said}", output.status))));
    }
    Ok(None)
}
