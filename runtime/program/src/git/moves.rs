//! Telling an object that has moved to another file from a new copy of it.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

/// An object in a file.
pub struct Standing<Key> {
    /// What makes two objects one.
    pub key: Key,
    /// Spelt alike on both sides.
    pub file: PathBuf,
    digest: u64,
}

impl<Key> Standing<Key> {
    /// `content` is the object itself, in any one form.
    pub fn new(key: Key, file: PathBuf, content: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        Self { key, file, digest: hasher.finish() }
    }
}

/// An object that has left one file for another.
pub struct Move {
    /// An index into what stood then.
    pub from: usize,
    /// An index into what stands now.
    pub to: usize,
}

/// What two namesakes must have in common to be taken for one object.
#[derive(Clone, Copy)]
enum Likeness {
    /// This many names at the end of their paths, and their content.
    Unchanged(usize),
    /// This many names at the end of their paths.
    Ending(usize),
    Folder,
}

/// Pairs each object that has left its file with the likeliest of its namesakes that are new to theirs.
///
/// One that still stands where it stood has not moved, so any other namesake is a copy.
pub fn moves<Key: Eq + Hash>(then: &[Standing<Key>], now: &[Standing<Key>]) -> Vec<Move> {
    let mut departed = only_in(then, now);
    let mut arrived = only_in(now, then);
    let deepest = departed.iter().map(|&old| then[old].file.iter().count()).max().unwrap_or(0);
    // A file's name alone says little, since every cluster's folder has the same.
    let by_folders = (2..=deepest).rev().flat_map(|names| [Likeness::Unchanged(names), Likeness::Ending(names)]);
    let by_less =
        [Likeness::Unchanged(1), Likeness::Unchanged(0), Likeness::Folder, Likeness::Ending(1), Likeness::Ending(0)];
    let mut found = Vec::new();
    for likeness in by_folders.chain(by_less) {
        let mut groups: HashMap<_, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for &old in &departed {
            groups.entry(likeness.of(&then[old])).or_default().0.push(old);
        }
        for &new in &arrived {
            groups.entry(likeness.of(&now[new])).and_modify(|(_, alike)| alike.push(new));
        }
        let before = found.len();
        for (old, new) in groups.into_values() {
            found.extend(likeness.pair(&old, &new));
        }
        let (left, reached): (HashSet<_>, HashSet<_>) = found[before..].iter().map(|it| (it.from, it.to)).unzip();
        departed.retain(|old| !left.contains(old));
        arrived.retain(|new| !reached.contains(new));
    }
    found.sort_by_key(|moved| moved.to);
    found
}

/// Those of `these` that the same file of `others` lacks. Of several in one file the last counts.
fn only_in<Key: Eq + Hash>(these: &[Standing<Key>], others: &[Standing<Key>]) -> Vec<usize> {
    let mut seen: HashSet<_> = others.iter().map(|other| (&other.key, &other.file)).collect();
    (0..these.len()).rev().filter(|&at| seen.insert((&these[at].key, &these[at].file))).collect()
}

impl Likeness {
    fn of<Key>(self, standing: &Standing<Key>) -> (&Key, Vec<&OsStr>, Option<u64>) {
        let backwards = standing.file.iter().rev();
        match self {
            Self::Unchanged(names) => (&standing.key, backwards.take(names).collect(), Some(standing.digest)),
            Self::Ending(names) => (&standing.key, backwards.take(names).collect(), None),
            Self::Folder => (&standing.key, backwards.skip(1).collect(), None),
        }
    }

    /// If several changed objects are equally likely heirs, each is compared, so that no change passes unseen.
    fn pair(self, old: &[usize], new: &[usize]) -> Vec<Move> {
        let shared = if matches!(self, Self::Unchanged(_)) { None } else { old.last() };
        let origins = old.iter().chain(shared.into_iter().cycle());
        origins.zip(new).map(|(&from, &to)| Move { from, to }).collect()
    }
}
