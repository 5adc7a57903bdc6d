//! The one writer of generated files. It leaves unchanged files alone and replaces the others all together.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::diagnostics::Error;

/// Text by path, with `/` between the parts.
pub(crate) type Files = BTreeMap<String, String>;

/// Lists what was generated, so that the next run removes what is stale and nothing else.
const INDEX: &str = ".crdc-files";

struct Plan<'a> {
    changed: Vec<(PathBuf, &'a str)>,
    stale: Vec<PathBuf>,
    /// Files that would be overwritten, but that crdc did not write.
    foreign: Vec<PathBuf>,
}

fn index(files: &Files) -> String {
    files.keys().flat_map(|path| [path, "\n"]).collect()
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(Error::io(path)),
    }
}

fn plan<'a>(folder: &Path, files: &'a Files, index: &'a str) -> Result<Plan<'a>, Error> {
    let earlier = String::from_utf8_lossy(&read(&folder.join(INDEX))?.unwrap_or_default()).into_owned();
    let inside = |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let earlier: std::collections::BTreeSet<_> = earlier.lines().filter(inside).collect();
    let stale = earlier.iter().filter(|path| !files.contains_key(**path)).map(|path| folder.join(path));
    let mut plan =
        Plan { changed: Vec::new(), stale: stale.filter(|path| path.is_file()).collect(), foreign: Vec::new() };
    for (name, text) in
        [(INDEX, index)].into_iter().chain(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    {
        let path = folder.join(name);
        match read(&path)? {
            // Git may have checked the file out with other line endings.
            Some(existing)
                if existing == text.as_bytes()
                    || existing.iter().filter(|&&byte| byte != b'\r').copied().eq(text.bytes()) =>
            {
                continue;
            }
            Some(_) if name != INDEX && !earlier.contains(name) => plan.foreign.push(path.clone()),
            _ => {}
        }
        plan.changed.push((path, text));
    }
    Ok(plan)
}

pub(crate) fn check(folder: &Path, files: &Files) -> Result<(), Error> {
    let index = index(files);
    let Plan { changed, stale, .. } = plan(folder, files, &index)?;
    let paths: Vec<_> = changed.into_iter().map(|(path, _)| path).chain(stale).collect();
    if paths.is_empty() { Ok(()) } else { Err(Error::Stale(paths)) }
}

pub(crate) fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    let index = index(files);
    let Plan { changed, stale, foreign } = plan(folder, files, &index)?;
    if let Some(path) = foreign.first() {
        return Err(Error::Usage(format!(
            "{} was not written by crdc; remove it, or generate into another folder",
            path.display()
        )));
    }
    let staged = |path: &Path| path.with_added_extension(format!("{}.tmp", std::process::id()));
    let stage = |(path, text): &(PathBuf, &str)| {
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(staged(path), text))
            .map_err(Error::io(path))
    };
    let replace = |(path, _): &(PathBuf, &str)| fs::rename(staged(path), path).map_err(Error::io(path));
    let written = changed.iter().try_for_each(stage).and_then(|()| changed.iter().try_for_each(replace));
    if written.is_err() {
        changed.iter().for_each(|(path, _)| drop(fs::remove_file(staged(path))));
        return written;
    }
    for path in stale {
        fs::remove_file(&path).map_err(Error::io(&path))?;
        // Fails, as it should, at the first folder that still holds something.
        let _ = path.ancestors().skip(1).take_while(|above| *above != folder).try_for_each(fs::remove_dir);
    }
    Ok(())
}
