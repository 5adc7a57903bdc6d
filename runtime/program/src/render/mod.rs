//! From paths to what a cluster is sent: kustomize, Flux, Helm and variables. `validate` and `resolve` share it.

mod flags;
mod flux;
mod helm;
mod kustomize;
mod parallel;
mod variables;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use crdc_core::go::regex::Regex;
use crdc_document::escape::Printable;
use crdc_document::files::{self, SourceFile};
use crdc_document::{Document, yaml};
use crdc_manifests::classify::{group_of, type_of};
use crdc_manifests::lists::expand;
use crdc_manifests::policy::Policy;
pub use flags::{Capabilities, Rendering};
pub(crate) use flags::{namespace, pattern};
pub(crate) use flux::Cluster;
pub(crate) use kustomize::point_at_sources;
use variables::Variables;

use crate::console::say;
use crate::input::aside::set_aside;
use crate::input::{self, Delivery, Input, read_plain_file};

const MOST_KEPT_BYTES: usize = 16 << 20;

pub(crate) struct Renderer {
    flags: Rendering,
    variables: Variables,
    /// Whether the user has asked to pass over variables that have no value.
    keeps_unset: bool,
    /// For the inputs that have none of their own.
    pub usual: Delivery,
    ignored: Vec<Arc<Regex>>,
    pub threads: usize,
}

/// The inputs of a run. `crdc` looks for CRDs in them before it has a validator.
pub struct Rendered {
    pub(crate) inputs: Vec<Input>,
    /// Those that Flux runs.
    pub(crate) clusters: Vec<Cluster>,
    /// What could not be done as a cluster would.
    notes: Vec<String>,
}

/// Where a set of files is, and what a build of them may read.
#[derive(Clone, Copy)]
struct Site<'a> {
    paths: &'a [PathBuf],
    /// The top of an old revision, which has no `.git` to show it.
    checkout: Option<&'a Path>,
    confinement: Option<&'a Path>,
}

impl Renderer {
    pub fn new(flags: Rendering, mut policy: Policy, ignored: Vec<Arc<Regex>>, jobs: Option<u16>) -> io::Result<Self> {
        let threads = jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
        let variables = Variables::read(&flags)?;
        let keeps_unset = policy.skip_placeholders;
        let substitution = variables.substitution(keeps_unset)?;
        policy.skip_placeholders |= substitution.as_ref().is_some_and(|it| it.values.has_withheld());
        Ok(Self {
            flags,
            variables,
            keeps_unset,
            usual: Delivery { policy, substitution, route: None },
            ignored,
            threads,
        })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        self.ignored.iter().any(|pattern| pattern.is_match(&path.to_string_lossy()))
    }

    pub fn builds_everything(&self) -> bool {
        self.flags.kustomize
    }

    pub fn delivery<'a>(&'a self, own: &'a Option<Arc<Delivery>>) -> &'a Delivery {
        own.as_deref().unwrap_or(&self.usual)
    }

    /// Finds the files, and builds what is to be built. `checkout` holds `paths`, if they are of an old revision.
    pub fn render(
        &self,
        paths: &[PathBuf],
        checkout: Option<&Path>,
        is_ignored: impl Fn(&Path) -> bool,
    ) -> io::Result<Rendered> {
        let confinement = self.flags.confinement.as_deref().map(|present| checkout.unwrap_or(present));
        let site = Site { paths, checkout, confinement };
        let mut inputs = input::discover(paths, is_ignored);
        set_aside(&mut inputs, |_, input| read_plain_file(&input.path));
        read_ahead(&mut inputs, self.threads);
        let mut followed = flux::follow(&mut inputs, self, site)?;
        if self.flags.kustomize {
            kustomize::build_all(&mut inputs, self, confinement)?;
        }
        if self.flags.enable_helm {
            helm::render_all(&mut inputs, self)?;
        }
        helm::set_deliveries(&mut inputs, &self.usual);
        if let Some(leftover) = &followed.leftover {
            followed.notes.extend(flux::deliver_the_rest(&mut inputs, leftover));
        }
        if self.usual.substitution.as_ref().is_some_and(|it| it.values.has_withheld()) {
            followed
                .notes
                .push("--set-from has encrypted or unfilled variables; values that need one are not checked".into());
        }
        Ok(Rendered { inputs, clusters: followed.clusters, notes: followed.notes })
    }
}

/// Files are searched for Kustomizations, and for CRDs, before they are checked. Most need be opened only once.
fn read_ahead(inputs: &mut [Input], threads: usize) {
    let taken = AtomicUsize::new(0);
    let contents = parallel::map(inputs, threads, |input| {
        if !input.is_plain_file() || taken.load(Ordering::Relaxed) > MOST_KEPT_BYTES {
            return None;
        }
        let mut bytes = Vec::new();
        files::read(&input.path, &mut bytes).ok()?;
        bytes.shrink_to_fit();
        (taken.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() <= MOST_KEPT_BYTES).then_some(bytes)
    });
    for (input, bytes) in inputs.iter_mut().zip(contents) {
        input.kept = bytes;
    }
}

impl Rendered {
    /// Reads pipes ahead, so that [`Rendered::texts`] does not use them up.
    pub fn keep_pipes(&mut self) {
        self.inputs.iter_mut().for_each(input::keep_if_piped);
    }

    /// What cannot be read is left for the check to report.
    pub fn texts(&self) -> impl Iterator<Item = SourceFile> {
        self.inputs.iter().filter(|input| input.is_read()).filter_map(|input| input::read(input, Vec::new()).ok())
    }

    /// The group and the kind of each document, as they are written.
    pub fn kinds(&self) -> HashSet<(String, String)> {
        let mut kinds = HashSet::new();
        let mut doc = Document::new();
        let mut objects = Vec::new();
        for source in self.texts() {
            for part in yaml::split(&source.text) {
                let Ok(parsed) = yaml::parse(&mut doc, &source.text, &part) else { continue };
                expand(&mut doc, parsed.root, &mut objects);
                for object in objects.iter().map(|&id| doc.node(id)) {
                    // A bare list is refused only if it holds objects of a known group.
                    let items = object.children().filter(|child| child.is_item());
                    let types = items.chain([object]).map(type_of);
                    kinds.extend(types.map(|(api_version, kind)| (group_of(api_version).to_owned(), kind.to_owned())));
                }
            }
        }
        kinds
    }

    pub(crate) fn say_notes(&self) {
        for note in &self.notes {
            say(format_args!("note: {}", Printable(note)));
        }
    }
}
