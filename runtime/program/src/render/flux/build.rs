//! Building the path of one Kustomization.

use std::io;
use std::path::{Path, PathBuf};

use crdc_document::Node;
use crdc_manifests::placeholders::has_variable;

use super::ELSEWHERE;
use super::files::Files;
use super::mirror::{self, Amendments};
use super::object::Object;
use crate::input::kustomization::{self, normalized, real};
use crate::input::{self, Input, Manifest, Origin, Recipe};
use crate::render::kustomize::confine::{self, Hindrance, Restrictor};
use crate::render::kustomize::{self, Built, Reach};
use crate::render::{Renderer, Site};

const NO_FOLDER: &str = "not followed, since the path is no folder of the repository";
const NO_BUILDER: &str = "read unbuilt, since neither `kustomize` nor `kubectl` is on the PATH";
const NEEDS_TRUST: &str = "read unbuilt, since the build has a remote base, a plugin or a file from outside \
                           of the repository, which needs --kustomize";
const NEEDS_HELM: &str = "read unbuilt, since the build inflates a chart, which needs --enable-helm";
const HAS_IGNORED: &str = "read unbuilt, since the build would read an ignored file, which needs --kustomize";
const UNSURE: &str = "read unbuilt, since the build fails, perhaps on a file that Flux leaves out";
const FAILED: &str = "read unbuilt, since the build fails";

pub(super) struct Plan {
    top: PathBuf,
    folder: PathBuf,
    /// What reports call the build: the folder's kustomization, or else the folder.
    name: PathBuf,
    /// Those that the folder's kustomization or, if it has none, Flux lists, and then the Kustomization's components.
    starts: Vec<PathBuf>,
    amendments: Amendments,
    pub reach: Reach,
    /// The inputs that stand in for the build, if none is needed or can be made.
    unbuilt: Vec<PathBuf>,
    has_ignored: bool,
    pub recipe: Recipe,
}

pub(super) struct Output {
    /// A build, the files as they are written, or a complaint and those files.
    pub inputs: Vec<Input>,
    pub objects: Vec<Manifest>,
    /// Why this is not what Flux would make.
    pub obstacle: Option<&'static str>,
}

impl Output {
    pub fn has_variables(&self) -> bool {
        self.objects.iter().any(|object| has_variable(&object.json))
    }
}

impl Plan {
    /// Fails with the reason why the Kustomization is not followed.
    pub fn new(object: &Object, top: &Path, files: &mut Files<'_>) -> Result<Self, &'static str> {
        let folder = real(&object.folder(top));
        if !folder.is_dir() || !folder.starts_with(top) {
            return Err(NO_FOLDER);
        }
        let spelt = files.spelling(&folder).ok_or(ELSEWHERE)?;
        let own = kustomization::file_in(&spelt);
        let resources = if own.is_some() { vec![folder.clone()] } else { files.resources_in(&folder) };
        let forgives = object.at("spec.ignoreMissingComponents").and_then(Node::as_bool) == Some(true);
        let named = object.items("spec.components").filter_map(Node::as_str).map(|it| normalized(&folder.join(it)));
        let components: Vec<_> = named.filter(|component| !forgives || component.exists()).collect();
        let starts = [resources.as_slice(), &components].concat();
        let reach = files.graph.reach(&starts);

        let is_whole = |file: &&PathBuf| !reach.of_components.contains(*file) && !kustomization::has_its_name(file);
        let unbuilt = reach.files.iter().filter(is_whole).filter_map(|file| files.input(file));
        let mut unbuilt: Vec<_> = unbuilt.filter(|it| it.is_as_written()).map(|it| it.path.clone()).collect();
        unbuilt.sort();
        let spell =
            |paths: &[PathBuf]| paths.iter().map(|it| files.spelling(it).unwrap_or_else(|| it.clone())).collect();
        Ok(Self {
            top: top.to_owned(),
            name: own.clone().unwrap_or(spelt),
            amendments: Amendments::new(object, own.is_none().then_some(&resources), &components),
            has_ignored: reach.files.iter().any(|file| files.is_ignored(file)),
            recipe: Recipe {
                resources: spell(&resources),
                components: spell(&components),
                written: object.origin.clone(),
            },
            folder,
            starts,
            reach,
            unbuilt,
        })
    }

    pub fn run(&self, renderer: &Renderer, site: Site<'_>) -> io::Result<Output> {
        let as_written = || self.unbuilt.iter().map(|path| Input::new(path.clone(), Origin::Found));
        let made = |built| Input::new(self.name.clone(), Origin::Built(built));
        let is_plain = !self.amendments.has_changes() && self.starts.iter().all(|start| start.is_file());
        let (inputs, obstacle): (Vec<_>, _) = if is_plain {
            (as_written().collect(), None)
        } else {
            match self.build(renderer, site)? {
                Ok(Ok(text)) => (vec![made(Ok(text))], None),
                Ok(Err(complaint)) => ([made(Err(complaint))].into_iter().chain(as_written()).collect(), Some(FAILED)),
                Err(obstacle) => (as_written().collect(), Some(obstacle)),
            }
        };
        let objects = input::objects_in(&inputs).into_iter().flatten().collect();
        Ok(Output { inputs, objects, obstacle })
    }

    /// Nobody has asked for this build unless with `--kustomize`, so it otherwise stays within the repository.
    fn build(&self, renderer: &Renderer, site: Site<'_>) -> io::Result<Result<Built, &'static str>> {
        let flags = &renderer.flags;
        if self.has_ignored && !flags.kustomize {
            return Ok(Err(HAS_IGNORED));
        }
        if self.starts.iter().any(|start| !start.starts_with(&self.top)) {
            return Ok(Ok(Err("a component is outside of the repository".to_owned())));
        }
        let boundary = if flags.kustomize { site.confinement } else { Some(self.top.as_path()) };
        let restrictor = match boundary.map(|boundary| confine::restrictor(&self.starts, boundary)) {
            None => Restrictor::None,
            Some(Ok(restrictor)) => restrictor,
            Some(Err(missing @ Hindrance::Missing(_))) => return Ok(Ok(Err(missing.to_string()))),
            Some(Err(Hindrance::Untrusted(_))) => return Ok(Err(NEEDS_TRUST)),
        };
        let run = |folder: &Path| kustomize::run(folder, restrictor, &self.reach.files, flags.enable_helm);
        let Some(built) = mirror::build_amended(&self.top, &self.folder, &self.amendments, run)? else {
            return Ok(Err(NO_BUILDER));
        };
        Ok(match built {
            Err(complaint) if complaint.contains("--enable-helm") => Err(NEEDS_HELM),
            Err(_) if restrictor == Restrictor::RootOnly => Err(NEEDS_TRUST),
            Err(_) if self.may_hold_more_than_flux_sees() => Err(UNSURE),
            built => Ok(built),
        })
    }

    /// A source leaves out what `.sourceignore` names, and the files of many tools at the top.
    fn may_hold_more_than_flux_sees(&self) -> bool {
        let mut above = self.folder.ancestors().take_while(|above| above.starts_with(&self.top));
        let is_filtered = self.folder == self.top || above.any(|above| above.join(".sourceignore").exists());
        is_filtered && kustomization::file_in(&self.folder).is_none()
    }
}
