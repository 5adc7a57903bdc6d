//! The inputs, by where they really are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::input::kustomization::{self, real};
use crate::input::{self, IGNORED, Input, Origin};
use crate::render::Site;
use crate::render::kustomize::Graph;

pub(super) struct Files<'a> {
    inputs: &'a [Input],
    /// The index of each input, by its path with links resolved.
    places: BTreeMap<PathBuf, usize>,
    /// The folders that were given, each with links resolved and as it was typed.
    folders: Vec<(PathBuf, &'a Path)>,
    pub graph: Graph,
}

impl<'a> Files<'a> {
    pub fn new(inputs: &'a [Input], site: Site<'a>) -> Self {
        let places = inputs.iter().enumerate().map(|(index, input)| (real(&input.path), index)).collect();
        let folders = site.paths.iter().filter(|path| path.is_dir()).map(|path| (real(path), path.as_path())).collect();
        Self { inputs, places, folders, graph: Graph::default() }
    }

    pub fn into_places(self) -> BTreeMap<PathBuf, usize> {
        self.places
    }

    pub fn input(&self, file: &Path) -> Option<&'a Input> {
        self.places.get(file).map(|&index| &self.inputs[index])
    }

    pub fn is_ignored(&self, file: &Path) -> bool {
        self.input(file).is_some_and(|input| matches!(input.origin, Origin::Skipped(IGNORED)))
    }

    /// What the user would call a path. `None` if it is not in a folder that was given.
    pub fn spelling(&self, path: &Path) -> Option<PathBuf> {
        self.folders.iter().find_map(|(folder, typed)| Some(typed.join(path.strip_prefix(folder).ok()?)))
    }

    fn below(&self, folder: &Path) -> impl Iterator<Item = (&PathBuf, &'a Input)> {
        let from_there = self.places.range(folder.to_owned()..).map(|(file, &index)| (file, &self.inputs[index]));
        from_there.take_while(move |(file, _)| file.starts_with(folder))
    }

    pub fn directly_in(&self, folder: &Path) -> impl Iterator<Item = &'a Input> {
        let direct = self.below(folder).filter(move |(file, _)| file.parent() == Some(folder));
        direct.map(|(_, input)| input).filter(|input| input.is_as_written())
    }

    /// What Flux lists for a folder without a kustomization: the YAML files, and the folders that have one.
    pub fn resources_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut resources = Vec::new();
        for (file, input) in self.below(folder) {
            let between = file.ancestors().skip(1).take_while(|above| *above != folder);
            let is_yaml = file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml");
            match between.filter(|above| kustomization::file_in(above).is_some()).last() {
                Some(inner) => resources.push(inner.to_owned()),
                None if is_yaml && !input::objects_in([input]).is_empty() => resources.push(file.clone()),
                None => {}
            }
        }
        resources.dedup();
        resources
    }
}
