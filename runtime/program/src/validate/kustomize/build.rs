//! Choosing the kustomizations to build, and running kustomize on them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{io, panic, thread};

use super::complaint;
use super::confine::{self, Restrictor};
use crate::input::kustomization::{Kustomization, absolute};
use crate::input::{IGNORED, Input, Origin, kustomization};
use crate::validate::options::Options;

/// Each program and its subcommand, in the order that they are tried.
const BUILDERS: [(&str, &str); 2] = [("kustomize", "build"), ("kubectl", "kustomize")];

/// Builds each kustomization that no other includes, and sets aside the files that go into those.
pub(in crate::validate) fn build_all(
    inputs: &mut [Input],
    options: &Options,
    confinement: Option<&Path>,
) -> io::Result<()> {
    let mut graph = Graph::default();
    let mut candidates = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        if kustomization::has_its_name(&input.path) && !matches!(input.origin, Origin::Skipped(IGNORED)) {
            let file = absolute(&input.path);
            if graph.load(&file).is_some_and(|found| !found.is_component) {
                candidates.push((index, file));
            }
        }
    }
    let included: HashSet<_> = candidates.iter().flat_map(|(_, file)| graph.folders_below(file)).collect();
    // Those that include each other come last, and one of them is built, so that kustomize reports the cycle.
    candidates.sort_by_key(|(_, file)| included.contains(file));
    let mut covered = HashSet::new();
    let mut tops = Vec::new();
    for (index, file) in candidates {
        if !covered.contains(&file) {
            tops.push((index, file.clone()));
            graph.cover(file, &mut covered);
        }
    }
    for input in inputs.iter_mut().filter(|input| !covered.is_empty() && covered.contains(&absolute(&input.path))) {
        input.origin = Origin::Covered;
    }
    for (index, built) in run_all(tops, options, confinement)? {
        inputs[index].origin = Origin::Built(built);
    }
    Ok(())
}

/// Kustomizations by their absolute paths, read when they are first asked for.
#[derive(Default)]
struct Graph(HashMap<PathBuf, Option<Kustomization>>);

impl Graph {
    fn load(&mut self, file: &Path) -> Option<&Kustomization> {
        self.0.entry(file.to_owned()).or_insert_with(|| Kustomization::read(file)).as_ref()
    }

    /// The kustomizations that `file` includes, directly or not.
    fn folders_below(&mut self, file: &Path) -> HashSet<PathBuf> {
        let mut below = HashSet::new();
        let mut waiting = vec![file.to_owned()];
        while let Some(next) = waiting.pop() {
            let Some(found) = self.load(&next) else { continue };
            let files = found.resources.iter().chain(&found.others).filter_map(|path| kustomization::file_in(path));
            waiting.extend(files.filter(|file| below.insert(file.clone())));
        }
        below
    }

    /// Adds `top` and every file that its build reads.
    fn cover(&mut self, top: PathBuf, covered: &mut HashSet<PathBuf>) {
        for file in self.folders_below(&top).into_iter().chain([top]) {
            if let Some(found) = self.load(&file) {
                covered.extend(found.resources.iter().chain(&found.patches).chain(&found.others).cloned());
            }
            covered.insert(file);
        }
    }
}

/// What kustomize printed, or its complaint.
type Built = Result<Vec<u8>, String>;

/// Each kustomization comes with its index among the inputs.
fn run_all(
    files: Vec<(usize, PathBuf)>,
    options: &Options,
    confinement: Option<&Path>,
) -> io::Result<Vec<(usize, Built)>> {
    let threads = options.threads.min(files.len());
    let queue = Mutex::new(files.into_iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> io::Result<Vec<_>> {
        std::iter::from_fn(next).map(|(index, file)| Ok((index, run(&file, options, confinement)?))).collect()
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let mut all = work()?;
        for other in others {
            all.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(all)
    })
}

/// `file` is absolute.
fn run(file: &Path, options: &Options, confinement: Option<&Path>) -> io::Result<Built> {
    let folder = file.parent().unwrap_or(file);
    let restrictor = match confinement.map(|boundary| confine::restrictor(folder, boundary)) {
        None => Restrictor::None,
        Some(Ok(restrictor)) => restrictor,
        Some(Err(why)) => {
            let advice = "a build that only crdc.toml asks for stays within it, unless you pass --kustomize";
            return Ok(Err(format!("{why}; {advice}")));
        }
    };
    for (program, subcommand) in BUILDERS {
        let mut command = Command::new(program);
        // An absolute path is taken neither for a flag nor for a URL.
        command.arg(subcommand).arg(folder).arg(restrictor.flag());
        if options.flags.rendering.enable_helm {
            command.arg("--enable-helm");
        }
        let output = match command.stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(error) => return Err(io::Error::other(format!("--kustomize: cannot run `{program}`: {error}"))),
        };
        if output.status.success() {
            return Ok(Ok(output.stdout));
        }
        let mut files = HashSet::new();
        Graph::default().cover(file.to_owned(), &mut files);
        let said =
            complaint::retell(&String::from_utf8_lossy(&output.stderr), &files, options.flags.rendering.enable_helm);
        return Ok(Err(format!("`{program} {subcommand}` failed ({}): {said}", output.status)));
    }
    Err(io::Error::other("--kustomize needs `kustomize` or `kubectl` on the PATH, and neither is there"))
}
