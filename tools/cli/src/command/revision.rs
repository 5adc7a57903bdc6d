//! The old side of `diff --against`: what the inputs held in a Git revision, wherever that stood then.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{self, Path, PathBuf};

use crdc::Error;
use crdc_codegen::load::{self, InputFile, Share};
use crdc_codegen::write;
use crdc_document::{Document, Node, files, yaml};
use crdc_program::git::{self, File, Revision, Standing};

use super::failure::Failure;

/// What makes two documents one: the kind, and the name or the CRD of an overlay.
type Key = (String, String);

/// Each file is called `REV:PATH`, as `git show` takes it.
pub(super) fn files_in(name: &str, inputs: &[PathBuf]) -> Result<Vec<InputFile>, Failure> {
    for input in inputs {
        input.metadata().map_err(Error::io(input))?;
    }
    let Some(revision) = Revision::of(name, inputs).map_err(git_failure)? else { return Ok(Vec::new()) };
    let own = definitions_in(&revision)?;
    let mut files: Vec<_> = own.iter().map(|file| input_file(name, file, Share::All)).collect();

    let then = Objects::of(own.iter().map(|file| (&file.path, &file.content)));
    let mut now = present(inputs, |_| false)?;
    let known: HashSet<_> = then.standings.iter().map(|old| &old.key).collect();
    let is_new: Vec<_> = now.standings.iter().map(|new| !known.contains(&new.key)).collect();
    if is_new.contains(&true) {
        let elsewhere = revision.changed_elsewhere().map_err(git_failure)?;
        let others = definitions_in(&elsewhere)?;
        let then = Objects::of(own.iter().chain(&others).map(|file| (&file.path, &file.content)));
        now.standings.extend(present(&elsewhere.present_paths(), |file| elsewhere.leaves_out(file))?.standings);
        for (index, offsets) in moved_in(&then, own.len(), &now.standings, &is_new) {
            files.push(input_file(name, &others[index - own.len()], Share::At(offsets)));
        }
    }
    Ok(files)
}

fn git_failure(error: io::Error) -> Failure {
    Failure::Tool { cause: "--against", reason: error.to_string() }
}

/// As on the disk, a file counts once, however many links lead to it.
fn definitions_in(revision: &Revision) -> Result<Vec<File>, Failure> {
    let mut files = revision.files(|_| false).map_err(git_failure)?;
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.name.clone()));
    Ok(without_generated(files))
}

fn input_file(revision: &str, file: &File, share: Share) -> InputFile {
    InputFile { path: format!("{revision}:{}", file.name.display()).into(), bytes: file.content.clone(), share }
}

/// The objects of some files. The two lists are of one length.
#[derive(Default)]
struct Objects {
    standings: Vec<Standing<Key>>,
    /// The index of its file, and the offset of its document there.
    places: Vec<(usize, usize)>,
}

impl Objects {
    fn of<'a>(files: impl IntoIterator<Item = (&'a PathBuf, &'a Vec<u8>)>) -> Self {
        let mut all = Self::default();
        let mut doc = Document::new();
        for (index, (path, content)) in files.into_iter().enumerate() {
            let text = yaml::decode(content.clone()).unwrap_or_default();
            let path = path::absolute(path).unwrap_or_default();
            for part in yaml::split(&text) {
                let Ok(yaml::Parsed { root: Some(root), .. }) = yaml::parse(&mut doc, &text, &part) else {
                    continue;
                };
                let root = doc.node(root);
                let objects: Vec<_> = root.get("items").map_or_else(|| vec![root], |items| items.children().collect());
                for object in objects {
                    all.standings.push(Standing::new(key(object), path.clone(), &object.to_json()));
                    all.places.push((index, part.range.start));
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
fn present(inputs: &[PathBuf], is_left_out: impl Fn(&Path) -> bool) -> Result<Objects, Error> {
    let mut paths = files::distinct(inputs).map_err(|(path, error)| Error::Io(path, error))?;
    paths.retain(|path| path.is_file() && !is_left_out(path));
    Ok(Objects::of(load::read(&paths)?.iter().map(|file| (&file.path, &file.bytes))))
}

/// By file, the offsets of the documents from outside the inputs that belong to the old side.
///
/// The files of `then` before `outside` are the inputs' own. `is_new` has an entry for each of the inputs' objects,
/// which come first in `now`.
fn moved_in(then: &Objects, outside: usize, now: &[Standing<Key>], is_new: &[bool]) -> BTreeMap<usize, HashSet<usize>> {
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
    let mut by_file: BTreeMap<_, HashSet<_>> = BTreeMap::new();
    for (file, offset) in wanted.into_iter().map(|index| then.places[index]) {
        if file >= outside {
            by_file.entry(file).or_default().insert(offset);
        }
    }
    by_file
}

/// An old file's folder if that is gone, or else the file if that is.
fn renamed(file: &Path) -> Option<&Path> {
    file.parent().into_iter().chain([file]).find(|path| !path.exists())
}

/// As the compiler does on the disk, drops what `crdc generate` wrote, if the CRD that it came from is there too.
fn without_generated(files: Vec<File>) -> Vec<File> {
    let (copies, mut files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| write::has_written(&file.path));
    if copies.is_empty() {
        return files;
    }
    let originals = Objects::of(files.iter().map(|file| (&file.path, &file.content)));
    let known: HashSet<_> = originals.standings.iter().map(|original| &original.key).collect();
    for copy in copies {
        if Objects::of([(&copy.path, &copy.content)]).standings.iter().any(|own| !known.contains(&own.key)) {
            files.push(copy);
        }
    }
    files
}
