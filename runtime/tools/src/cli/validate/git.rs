//! Manifests as they are in a Git revision.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use super::arguments::Options;
use crate::cli::input::{Collector, Input, Manifest, Origin, Unreadable, decode, is_manifest_name};

/// A file of a revision.
pub struct File {
    /// From the top of the repository.
    pub name: String,
    pub content: Vec<u8>,
    input: Input,
}

/// The objects that the paths being checked held in `revision` of the repository that they are in.
pub(super) fn read_objects(revision: &str, options: &Options) -> io::Result<Vec<Result<Manifest, Unreadable>>> {
    let with_flag = |why: &dyn Display| io::Error::other(format!("--old-git: {why}"));
    if options.paths.iter().any(|path| path == "-") {
        return Err(with_flag(&"standard input has no history; name files or folders, or use --old"));
    }
    let files = files(revision, &options.paths, |name, _| options.ignores(name)).map_err(|why| with_flag(&why))?;
    let mut collector = Collector::new();
    for file in files {
        collector.add_file(&file.input, decode(file.content));
    }
    Ok(collector.found)
}

/// The manifest files that `paths` named or held in `revision` of the repository that they are in.
///
/// `is_ignored` gets a file's path from the top of the repository, and from the nearest of `paths`.
pub fn files(revision: &str, paths: &[PathBuf], is_ignored: impl Fn(&Path, &Path) -> bool) -> io::Result<Vec<File>> {
    // A path that does not exist is reported with the other results.
    let paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let Some(folder) = paths.first().and_then(|path| path.ancestors().find(|path| path.is_dir())) else {
        return Ok(Vec::new());
    };
    let root = PathBuf::from(line(git(folder, &["rev-parse", "--show-toplevel"], "")?)).canonicalize()?;
    if let Some(outside) = paths.iter().find(|path| !path.starts_with(&root)) {
        return Err(io::Error::other(format!("{} is outside the repository {}", outside.display(), root.display())));
    }
    let tree = git(&root, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")], "");
    let tree =
        tree.map_err(|_| io::Error::other(format!("{} has no revision {revision:?}; is it fetched?", root.display())))?;
    let listing = git(&root, &["ls-tree", "-r", "-z", &line(tree)], "")?;

    let wanted: HashSet<_> = paths.iter().map(PathBuf::as_path).collect();
    let mut files = Vec::new();
    let mut request = String::new();
    for (id, name) in String::from_utf8_lossy(&listing).split('\0').filter_map(plain_file) {
        let path = root.join(name);
        let nearest = path.ancestors().find(|above| wanted.contains(above));
        let Some(below) = nearest.and_then(|above| path.strip_prefix(above).ok()) else { continue };
        let is_named = nearest == Some(&path);
        if (is_named || is_manifest_name(&path)) && !is_ignored(Path::new(name), below) {
            let input = Input { path, origin: if is_named { Origin::Named } else { Origin::Found } };
            files.push(File { name: name.to_owned(), content: Vec::new(), input });
            request.extend([id, "\n"]);
        }
    }
    let contents = git(&root, &["cat-file", "--batch=%(objectsize)"], &request)?;
    let mut rest = contents.as_slice();
    for file in &mut files {
        let blob = next_blob(&mut rest)
            .ok_or_else(|| io::Error::other(format!("git has no content for {}", file.input.name())))?;
        file.content = blob.to_vec();
    }
    Ok(files)
}

/// The id and the path in an entry `MODE blob ID\tPATH`, unless it is a link or a submodule.
fn plain_file(entry: &str) -> Option<(&str, &str)> {
    entry.strip_prefix("100")?.split_once(" blob ")?.1.split_once('\t')
}

/// Takes `SIZE\nCONTENT\n` off the front.
fn next_blob<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (size, after) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
    let (blob, after) = after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
    *rest = after.get(1..)?;
    Some(blob)
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    keep_repository(&mut command)?;
    let mut child = command.spawn().map_err(|error| io::Error::other(format!("cannot run `git`: {error}")))?;
    let stdin = child.stdin.take();
    // git answers as it reads, so writing everything first could fill both pipes.
    let output = thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    if output.status.success() { Ok(output.stdout) } else { Err(io::Error::other(line(output.stderr))) }
}

/// git runs in another folder than ours, which must not change the repository that it sees.
fn keep_repository(command: &mut Command) -> io::Result<()> {
    // A hook in a linked worktree or a submodule gets `GIT_DIR` alone, which makes any folder the top of the tree.
    if env::var_os("GIT_WORK_TREE").is_none() {
        command.env_remove("GIT_DIR");
        return Ok(());
    }
    for name in ["GIT_DIR", "GIT_WORK_TREE"] {
        if let Some(folder) = env::var_os(name) {
            command.env(name, path::absolute(folder)?);
        }
    }
    Ok(())
}

fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end_matches(['\r', '\n']).to_owned()
}
