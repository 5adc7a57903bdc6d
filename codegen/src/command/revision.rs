//! The old side of `diff --against`: what the inputs held in a Git revision, wherever that stood then.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use crdc_runtime::cli::git::{self, File, Revision, Search, Standing};
use crdc_runtime::support::{Document, Node, manifest};

use super::definitions::Source;
use crate::{Error, load, write};

/// What makes two documents one: the kind, and the name or the CRD of an overlay.
type Key = (String, String);

/// Each file is called `REV:PATH`, as `git show` takes it.
pub(super) fn files_in(name: &str, inputs: &[PathBuf]) -> Result<Vec<Source>, Error> {
    for input in inputs {
        input.metadata().map_err(Error::io(input))?;
    }
    let with_flag = |why: io::Error| Error::Usage(format!("--against: {why}"));
    let Some(revision) = Revision::of(name, inputs).map_err(with_flag)? else { return Ok(Vec::new()) };
    let mut files = without_generated(revision.files(Search::Definitions, |_| false).map_err(with_flag)?);

    let mut then = Documents::of(files.iter().map(|file| (&file.path, &file.content)));
    let mut now = present(load::files(inputs)?)?;
    let known: HashSet<_> = then.standings.iter().map(|old| &old.key).collect();
    let is_new: Vec<_> = now.standings.iter().map(|new| !known.contains(&new.key)).collect();
    if is_new.contains(&true) {
        let elsewhere = revision.changed_elsewhere().map_err(with_flag)?;
        let others = without_generated(elsewhere.files(Search::Definitions, |_| false).map_err(with_flag)?);
        then = Documents::of(files.iter().chain(&others).map(|file| (&file.path, &file.content)));
        let mut changed = load::files(&elsewhere.present_paths())?;
        changed.retain(|file| !elsewhere.leaves_out(file) && file.is_file());
        now.standings.extend(present(changed)?.standings);
        let mut wanted = moved_in(&then, files.len(), &now.standings, &is_new);
        for (index, file) in (files.len()..).zip(others) {
            files.extend(wanted.remove(&index).map(|ranges| with_only(file, &ranges)));
        }
    }
    Ok(files.into_iter().map(|file| (format!("{name}:{}", file.name.display()).into(), file.content)).collect())
}

/// The objects of some files. The two lists are of one length.
#[derive(Default)]
struct Documents {
    standings: Vec<Standing<Key>>,
    /// The index of its file, and its document there.
    places: Vec<(usize, Range<usize>)>,
}

impl Documents {
    fn of<'a>(files: impl IntoIterator<Item = (&'a PathBuf, &'a Vec<u8>)>) -> Self {
        let mut all = Self::default();
        let mut doc = Document::new();
        for (index, (path, content)) in files.into_iter().enumerate() {
            let text = manifest::decode(content.clone()).unwrap_or_default();
            let path = path::absolute(path).unwrap_or_default();
            for part in manifest::split(&text) {
                let Ok(manifest::Parsed { root: Some(root), .. }) = manifest::parse(&mut doc, &text, &part) else {
                    continue;
                };
                let root = doc.node(root);
                let objects: Vec<_> = root.get("items").map_or_else(|| vec![root], |items| items.children().collect());
                for object in objects {
                    all.standings.push(Standing::new(key(object), path.clone(), &object.to_json()));
                    all.places.push((index, part.range.clone()));
                }
            }
        }
        all
    }
}

fn key(object: Node<'_>) -> Key {
    let name = object.get("metadata").and_then(|metadata| metadata.get_str("name")).or(object.get_str("crd"));
    (object.get_str("kind").unwrap_or_default().to_owned(), name.unwrap_or_default().to_owned())
}

/// A pipe can be read only once.
fn present(mut paths: Vec<PathBuf>) -> Result<Documents, Error> {
    paths.retain(|path| path.is_file());
    Ok(Documents::of(load::read(paths)?.iter().map(|(path, content)| (path, content))))
}

/// By file, the documents from outside the inputs that belong to the old side.
///
/// The files of `then` before `outside` are the inputs' own. `is_new` has an entry for each of the inputs' objects,
/// which come first in `now`.
fn moved_in(
    then: &Documents,
    outside: usize,
    now: &[Standing<Key>],
    is_new: &[bool],
) -> BTreeMap<usize, Vec<Range<usize>>> {
    let moves = git::moves(&then.standings, now);
    let mut wanted: Vec<_> = moves.iter().filter(|it| is_new.get(it.to) == Some(&true)).map(|it| it.from).collect();
    // What was dropped from a file or a folder as it was renamed has been removed from the inputs.
    let gone: HashSet<_> = wanted.iter().filter_map(|&old| renamed(&then.standings[old].file)).collect();
    let has_heir: HashSet<_> = moves.iter().map(|moved| moved.from).collect();
    for (index, old) in then.standings.iter().enumerate() {
        if !has_heir.contains(&index) && old.file.ancestors().any(|above| gone.contains(above)) {
            wanted.push(index);
        }
    }
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (file, range) in wanted.into_iter().map(|index| then.places[index].clone()).filter(|(file, _)| *file >= outside)
    {
        by_file.entry(file).or_default().push(range);
    }
    by_file
}

/// An old file's folder if that is gone, or else the file if that is.
fn renamed(file: &Path) -> Option<&Path> {
    file.parent().into_iter().chain([file]).find(|path| !path.exists())
}

/// The other documents are blanked, so that lines keep their numbers.
fn with_only(mut file: File, wanted: &[Range<usize>]) -> File {
    let wanted: HashSet<_> = wanted.iter().collect();
    let text = manifest::decode(file.content).unwrap_or_default();
    let mut kept = String::new();
    let mut done = 0;
    for part in manifest::split(&text) {
        kept += &text[done..part.range.start];
        done = part.range.end;
        if wanted.contains(&part.range) {
            kept += &text[part.range];
        } else {
            kept.extend(text[part.range].matches('\n'));
        }
    }
    file.content = kept.into_bytes();
    file
}

/// As the compiler does on the disk, drops what `crdc generate` wrote, if the CRD that it came from is there too.
fn without_generated(files: Vec<File>) -> Vec<File> {
    let (copies, mut files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| write::has_written(&file.path));
    if copies.is_empty() {
        return files;
    }
    let originals = Documents::of(files.iter().map(|file| (&file.path, &file.content)));
    let known: HashSet<_> = originals.standings.iter().map(|original| &original.key).collect();
    for copy in copies {
        if Documents::of([(&copy.path, &copy.content)]).standings.iter().any(|own| !known.contains(&own.key)) {
            files.push(copy);
        }
    }
    files
}
