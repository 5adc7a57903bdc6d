//! The old objects of `--old-git`, each with the file that holds it now.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::Options;
use crate::console::say;
use crate::git::{Checkout, File, Revision, Standing, moves};
use crate::input;
use crate::input::kustomization::absolute;
use crate::input::{Collector, Input, Manifest, Origin, Unreadable, aside, decode};

type Objects = Vec<Result<Manifest, Unreadable>>;

/// An old object, and the file whose object of that key updates it.
pub(super) struct Predecessor<Key> {
    pub key: Key,
    pub file: PathBuf,
    pub manifest: Arc<Manifest>,
}

/// What `revision` held of the objects in `inputs`. `key_in` says which object a manifest is.
pub(super) fn predecessors<Key: Clone + Eq + Hash>(
    revision: &str,
    options: &Options,
    inputs: &[Input],
    key_in: impl Fn(&Manifest) -> Option<Key>,
) -> io::Result<Vec<Predecessor<Key>>> {
    let with_flag = |why: &dyn Display| io::Error::other(format!("--old-git: {why}"));
    if options.flags.paths.iter().any(|path| path == "-") {
        return Err(with_flag(&"standard input has no history; name files or folders, or use --old"));
    }
    let Some(revision) = Revision::of(revision, &options.flags.paths).map_err(|why| with_flag(&why))? else {
        return Ok(Vec::new());
    };
    // The bases of a kustomization may be anywhere in the tree.
    let is_rendered = |input: &Input| input.is_built() || input.delivery.is_some();
    let checkout = if options.renderer.builds_everything() || inputs.iter().any(is_rendered) {
        Some(revision.check_out().map_err(|why| with_flag(&why))?)
    } else {
        None
    };
    History { revision: &revision, checkout, options, key_in }.predecessors(inputs).map_err(|why| with_flag(&why))
}

struct History<'a, F> {
    revision: &'a Revision,
    checkout: Option<Checkout>,
    options: &'a Options,
    key_in: F,
}

impl<Key: Clone + Eq + Hash, F: Fn(&Manifest) -> Option<Key>> History<'_, F> {
    fn predecessors(&self, inputs: &[Input]) -> io::Result<Vec<Predecessor<Key>>> {
        let objects = self.old_objects(self.revision)?;
        for error in objects.iter().filter_map(|object| object.as_ref().err()) {
            // History cannot be mended, and this very change may be the repair.
            say(format_args!("warning: {error} (in the old revision)"));
        }
        let (mut then, mut manifests) = self.standings(objects);
        let mut found: Vec<_> =
            then.iter().zip(&manifests).map(|(old, manifest)| Predecessor::of(old, manifest)).collect();

        // A pipe can be read only once.
        let (mut now, _) =
            self.standings(input::objects_in(inputs.iter().filter(|input| input.is_built() || input.path.is_file())));
        let settled: HashSet<_> = then.iter().map(|old| (&old.key, &old.file)).collect();
        let arrivals = now.iter().filter(|new| !settled.contains(&(&new.key, &new.file)));
        let arrived: HashSet<_> = arrivals.map(|new| new.key.clone()).collect();
        if arrived.is_empty() {
            return Ok(found);
        }
        // An object may have come from outside the paths, or its true heir may be there.
        let elsewhere = self.revision.changed_elsewhere()?;
        let (more, more_manifests) = self.standings(self.old_objects(&elsewhere)?);
        then.extend(more);
        manifests.extend(more_manifests);
        if then.iter().any(|old| arrived.contains(&old.key)) {
            now.extend(self.standings(self.present_objects(&elsewhere)?).0);
        }
        found.extend(
            moves(&then, &now).into_iter().map(|moved| Predecessor::of(&now[moved.to], &manifests[moved.from])),
        );
        Ok(found)
    }

    fn standings(&self, objects: Objects) -> (Vec<Standing<Key>>, Vec<Arc<Manifest>>) {
        let mut standings = Vec::new();
        let mut manifests = Vec::new();
        for manifest in objects.into_iter().flatten() {
            if let Some(key) = (self.key_in)(&manifest) {
                standings.push(Standing::new(key, absolute(&manifest.holder()), &manifest.json));
                manifests.push(Arc::new(manifest));
            }
        }
        (standings, manifests)
    }

    fn old_objects(&self, revision: &Revision) -> io::Result<Objects> {
        let files = revision.files(|path| self.options.renderer.ignores(path))?;
        match &self.checkout {
            Some(checkout) => self.built(revision, checkout),
            None => Ok(as_written(files)),
        }
    }

    fn built(&self, revision: &Revision, checkout: &Checkout) -> io::Result<Objects> {
        let copies = revision.copies_in(checkout);
        let is_ignored = |copy: &Path| {
            let path = copies.original(copy);
            self.options.renderer.ignores(&path) || revision.leaves_out(&path)
        };
        let inputs = self.options.renderer.render(&copies.paths(), Some(checkout.top()), is_ignored)?.inputs;
        // The build may have failed for want of it, and then nothing would be compared.
        if inputs.iter().any(|input| matches!(input.origin, Origin::Built(Err(_)))) {
            revision.require_submodules()?;
        }
        let mut objects = input::objects_in(&inputs);
        for object in &mut objects {
            let (Ok(Manifest { place, .. }) | Err(Unreadable { place, .. })) = object;
            place.file = copies.original(&place.file);
        }
        Ok(objects)
    }

    fn present_objects(&self, elsewhere: &Revision) -> io::Result<Objects> {
        let is_ignored = |path: &Path| self.options.renderer.ignores(path) || elsewhere.leaves_out(path);
        Ok(input::objects_in(&self.options.renderer.render(&elsewhere.present_paths(), None, is_ignored)?.inputs))
    }
}

impl<Key: Clone> Predecessor<Key> {
    fn of(holder: &Standing<Key>, manifest: &Arc<Manifest>) -> Self {
        Self { key: holder.key.clone(), file: holder.file.clone(), manifest: Arc::clone(manifest) }
    }
}

fn as_written(files: Vec<File>) -> Objects {
    let input = |file: &File| Input::new(file.path.clone(), if file.is_named { Origin::Named } else { Origin::Found });
    let mut inputs: Vec<_> = files.iter().map(input).collect();
    aside::set_aside(&mut inputs, |index, input| decode(input, files[index].content.clone()).ok());
    let mut collector = Collector::new();
    for (input, file) in inputs.iter().zip(files).filter(|(input, _)| input.is_read()) {
        collector.add_file(input, decode(input, file.content));
    }
    collector.found
}
