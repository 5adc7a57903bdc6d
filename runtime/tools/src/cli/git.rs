//! Files as they are in a Git revision.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use super::input::is_manifest_name;

/// Some paths of a repository, in one of its revisions.
pub struct Revision {
    pub(super) root: PathBuf,
    pub(super) paths: Vec<PathBuf>,
    tree: String,
}

/// A file of a revision.
pub struct File {
    /// From the top of the repository.
    pub name: String,
    /// What it held.
    pub content: Vec<u8>,
    /// It is one of the paths, and not in one of them.
    pub(super) is_named: bool,
}

impl Revision {
    /// In the repository that `paths` are in. `None` if none of them exists, which is for the caller to report.
    pub fn of(name: &str, paths: &[PathBuf]) -> io::Result<Option<Self>> {
        let paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let Some(folder) = paths.first().and_then(|path| path.ancestors().find(|path| path.is_dir())) else {
            return Ok(None);
        };
        let root = PathBuf::from(line(git(folder, &["rev-parse", "--show-toplevel"], "")?)).canonicalize()?;
        if let Some(outside) = paths.iter().find(|path| !path.starts_with(&root)) {
            return Err(io::Error::other(format!(
                "{} is outside the repository {}",
                outside.display(),
                root.display()
            )));
        }
        let tree = git(&root, &["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{tree}}")], "")
            .map_err(|_| io::Error::other(format!("{} has no revision {name:?}; is it fetched?", root.display())))?;
        Ok(Some(Self { root, paths, tree: line(tree) }))
    }

    /// The manifest files that the paths named or held.
    ///
    /// `is_ignored` gets a file's path from the top of the repository, and from the nearest of the paths.
    pub fn files(&self, is_ignored: impl Fn(&Path, &Path) -> bool) -> io::Result<Vec<File>> {
        let listing = git(&self.root, &["ls-tree", "-r", "-z", &self.tree], "")?;
        let wanted: HashSet<_> = self.paths.iter().map(PathBuf::as_path).collect();
        let mut files = Vec::new();
        let mut request = String::new();
        for (id, name) in String::from_utf8_lossy(&listing).split('\0').filter_map(plain_file) {
            let path = self.root.join(name);
            let nearest = path.ancestors().find(|above| wanted.contains(above));
            let Some(below) = nearest.and_then(|above| path.strip_prefix(above).ok()) else { continue };
            let is_named = nearest == Some(&path);
            if (is_named || is_manifest_name(&path)) && !is_ignored(Path::new(name), below) {
                files.push(File { name: name.to_owned(), content: Vec::new(), is_named });
                request.extend([id, "\n"]);
            }
        }
        let contents = git(&self.root, &["cat-file", "--batch=%(objectsize)"], &request)?;
        let mut rest = contents.as_slice();
        for file in &mut files {
            let missing = || io::Error::other(format!("git has no content for {}", file.name));
            file.content = next_blob(&mut rest).ok_or_else(missing)?.to_vec();
        }
        Ok(files)
    }

    /// Copies the whole tree into `scratch`, and returns the top of the copy.
    pub(super) fn copy_into(&self, scratch: &Path) -> io::Result<PathBuf> {
        let copy = path::absolute(scratch.join("tree"))?;
        let prefix = format!("--prefix={}/", copy.display());
        for arguments in [&["read-tree", &self.tree][..], &["checkout-index", "--all", &prefix]] {
            let mut command = git_command(&self.root, arguments)?;
            // An index of its own leaves the repository as it is.
            command.env("GIT_INDEX_FILE", copy.with_file_name("index"));
            run(command, "")?;
        }
        Ok(copy)
    }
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
    run(git_command(folder, arguments)?, input)
}

fn git_command(folder: &Path, arguments: &[&str]) -> io::Result<Command> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    keep_repository(&mut command)?;
    Ok(command)
}

fn run(mut command: Command, input: &str) -> io::Result<Vec<u8>> {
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
