//! Running git.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

#[derive(Clone)]
pub(super) struct Repository {
    /// Where git runs: the top of the working tree, if there is one.
    pub folder: PathBuf,
    /// Where its objects are, unless git is to find them.
    git_dir: Option<PathBuf>,
}

impl Repository {
    /// The innermost one that holds `folder`.
    pub fn around(folder: &Path) -> io::Result<Self> {
        let top = Self { folder: folder.to_owned(), git_dir: None }.line(&["rev-parse", "--show-toplevel"])?;
        Ok(Self { folder: PathBuf::from(top).canonicalize()?, git_dir: None })
    }

    /// A submodule, whose working tree may be gone. Then `folder` is any that exists.
    pub fn stored_in(git_dir: PathBuf, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), git_dir: Some(git_dir) }
    }

    /// The one whose submodule this is.
    pub fn superproject(&self) -> io::Result<Option<Self>> {
        let top = self.line(&["rev-parse", "--show-superproject-working-tree"])?;
        let outer = if top.is_empty() { None } else { Some(Self::around(Path::new(&top))?) };
        // The environment can make git answer with the same one.
        Ok(outer.filter(|outer| outer.folder != self.folder))
    }

    pub fn line(&self, arguments: &[&str]) -> io::Result<String> {
        run(self.command(arguments)?, "").map(line)
    }

    /// For a command that has `-z`.
    pub fn records(&self, arguments: &[&str]) -> io::Result<Vec<String>> {
        let output = run(self.command(arguments)?, "")?;
        Ok(String::from_utf8_lossy(&output).split_terminator('\0').map(str::to_owned).collect())
    }

    /// The content of each of these objects.
    pub fn blobs(&self, ids: &[&str]) -> io::Result<Vec<Vec<u8>>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let contents = run(self.command(&["cat-file", "--batch=%(objectsize)"])?, &(ids.join("\n") + "\n"))?;
        let mut rest = contents.as_slice();
        let mut blobs = Vec::new();
        for id in ids {
            let missing = || io::Error::other(format!("git has no content for the object {id}"));
            blobs.push(next_blob(&mut rest).ok_or_else(missing)?.to_vec());
        }
        Ok(blobs)
    }

    /// Writes the files of `tree` into a folder. An `index` of its own leaves the repository as it is.
    pub fn check_out(&self, tree: &str, into: &Path, index: &Path) -> io::Result<()> {
        let prefix = format!("--prefix={}/", into.display());
        for arguments in [&["read-tree", tree][..], &["checkout-index", "--all", &prefix]] {
            let mut command = self.command(arguments)?;
            command.env("GIT_INDEX_FILE", index);
            run(command, "")?;
        }
        Ok(())
    }

    fn command(&self, arguments: &[&str]) -> io::Result<Command> {
        let mut command = Command::new("git");
        command.current_dir(&self.folder).args(arguments).env_remove("GIT_INDEX_FILE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(git_dir) = &self.git_dir {
            command.env("GIT_DIR", git_dir).env("GIT_WORK_TREE", &self.folder);
        } else {
            keep_repository(&mut command)?;
        }
        Ok(command)
    }
}

/// Takes `SIZE\nCONTENT\n` off the front.
fn next_blob<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (size, after) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
    let (blob, after) = after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
    *rest = after.get(1..)?;
    Some(blob)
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
