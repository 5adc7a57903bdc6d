//! The old objects of `--old-git`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::arguments::Options;
use super::gather::gather;
use crate::cli::git::{File, Revision};
use crate::cli::input::{self, Collector, Input, Manifest, Origin, Unreadable, decode, kustomization};

type Objects = Vec<Result<Manifest, Unreadable>>;

/// The objects that the paths being checked held in `revision` of the repository that they are in.
pub(super) fn read_objects(revision: &str, options: &Options) -> io::Result<Objects> {
    let with_flag = |why: &dyn Display| io::Error::other(format!("--old-git: {why}"));
    if options.paths.iter().any(|path| path == "-") {
        return Err(with_flag(&"standard input has no history; name files or folders, or use --old"));
    }
    let objects = Revision::of(revision, &options.paths).and_then(|found| match found {
        Some(revision) if options.kustomize => built(&revision, options),
        Some(revision) => as_written(&revision, options),
        None => Ok(Vec::new()),
    });
    objects.map_err(|why| with_flag(&why))
}

/// Builds the kustomizations in a copy of the whole tree, since their bases may be anywhere in it.
fn built(revision: &Revision, options: &Options) -> io::Result<Objects> {
    let scratch = tempfile::tempdir()?;
    let copy = revision.copy_into(scratch.path())?;
    let relative = |path: &Path, base: &Path| path.strip_prefix(base).unwrap_or(path).to_owned();
    let mut copied: Vec<_> = revision.paths.iter().map(|path| copy.join(relative(path, &revision.root))).collect();
    copied.retain(|path| path.exists());
    let mut objects = input::objects_in(&gather(&copied, options, |path| options.ignores(&relative(path, &copy)))?);
    for object in &mut objects {
        let (Ok(Manifest { place, .. }) | Err(Unreadable { place, .. })) = object;
        place.file = revision.root.join(relative(Path::new(&place.file), &copy)).to_string_lossy().into_owned();
    }
    Ok(objects)
}

fn as_written(revision: &Revision, options: &Options) -> io::Result<Objects> {
    let files = revision.files(|name, _| options.ignores(name))?;
    let input = |file: &File| Input {
        path: revision.root.join(&file.name),
        origin: if file.is_named { Origin::Named } else { Origin::Found },
    };
    let mut inputs: Vec<_> = files.iter().map(input).collect();
    kustomization::skip_patches(&mut inputs, |index, _| decode(files[index].content.clone()).ok());
    let mut collector = Collector::new();
    for (input, file) in inputs.iter().zip(files).filter(|(input, _)| input.is_read()) {
        collector.add_file(input, decode(file.content));
    }
    Ok(collector.found)
}
