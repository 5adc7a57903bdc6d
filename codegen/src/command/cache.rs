//! Compiling a validator program with Cargo, in a cache that concurrent runs can share.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, process};

use crdc_runtime::support::SOURCE;

use super::output::say;
use crate::emit::{self, Root, package};
use crate::write::{self, Files};
use crate::{Dialect, Error, compiler, load, plan};

/// The versions of the runtime's dependencies that this crdc was tested with.
const LOCK_FILE: &str = include_str!("program.lock");
/// The least recently used programs past this many are removed.
const KEPT_PROGRAMS: usize = 32;

#[derive(Clone, Copy, Hash)]
pub(super) enum Profile {
    Dev,
    Release,
}

pub(super) struct Build {
    pub inputs: Vec<PathBuf>,
    pub dialect: Dialect,
    pub profile: Profile,
}

impl Build {
    /// The program in the cache, compiled now unless these inputs have been before.
    pub fn program(&self) -> Result<PathBuf, Error> {
        let files = load::read(load::files(&self.inputs)?)?;
        let compiler = env::current_exe().and_then(fs::metadata).and_then(|own| Ok((own.len(), own.modified()?))).ok();
        let key = digest((&files, self.dialect, self.profile, compiler, env::var_os("RUSTFLAGS")));
        let cache = cache_folder()?;
        let program = cache.join("programs").join(key).with_extension(env::consts::EXE_EXTENSION);
        let notes = program.with_extension("warnings");
        if let (Ok(warnings), true) = (fs::read_to_string(&notes), program.exists()) {
            warnings.lines().for_each(say);
            let _ = File::open(&notes).and_then(|notes| notes.set_modified(SystemTime::now()));
            return Ok(program);
        }
        let checked = compiler::analyze(files, self.dialect)?;
        let warnings = checked.warning_texts().join("\n");
        warnings.lines().for_each(say);
        let sources = emit::sources(&plan::plan(&checked.crds, None), Root::Program);
        let kinds = checked.crds.len();
        drop(checked);

        fs::create_dir_all(cache.join("programs")).map_err(Error::io(&cache))?;
        let _lock = lock(&cache.join("lock"))?;
        if !program.exists() {
            install(&self.compile(&cache, sources, kinds)?, &program)?;
        }
        fs::write(&notes, warnings).map_err(Error::io(&notes))?;
        evict(&cache.join("programs"));
        Ok(program)
    }

    fn compile(&self, cache: &Path, sources: Files, kinds: usize) -> Result<PathBuf, Error> {
        let mut files: Files = sources.into_iter().map(|(path, text)| (format!("src/{path}"), text)).collect();
        files.insert("Cargo.toml".to_owned(), package::program_manifest());
        files.extend(package::runtime_files());
        write::write(cache, &files)?;
        let target = cache.join("target");
        if fs::read(cache.join("runtime.key")).ok() != Some(digest((SOURCE, LOCK_FILE)).into_bytes()) {
            // Cargo trims the lock file to what it uses, so it is written only for a new runtime.
            fs::write(cache.join("Cargo.lock"), LOCK_FILE).map_err(Error::io(cache))?;
            fs::write(cache.join("runtime.key"), digest((SOURCE, LOCK_FILE))).map_err(Error::io(cache))?;
        }
        let (profile, folder) = match self.profile {
            Profile::Dev => ("dev", "debug"),
            Profile::Release => ("release", "release"),
        };
        let first = if target.join(folder).exists() {
            ""
        } else {
            "; the first build also compiles its dependencies, which takes a few minutes"
        };
        say(format_args!("crdc: compiling a validator for {kinds} CRD{}{first}", if kinds == 1 { "" } else { "s" }));
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.args(["build", "--profile", profile, "--target-dir"]).arg(&target).current_dir(cache);
        cargo.env_remove("CARGO_BUILD_TARGET").stdin(Stdio::null());
        // On a terminal Cargo shows its own progress; elsewhere it speaks only if it fails.
        let output = cargo.stderr(if io::stderr().is_terminal() { Stdio::inherit() } else { Stdio::piped() }).output();
        match output {
            Ok(output) if output.status.success() => {
                Ok(target.join(folder).join("validator").with_extension(env::consts::EXE_EXTENSION))
            }
            Ok(output) => Err(Error::Usage(format!(
                "cargo could not compile the validator in {}; it needs Rust {} or later, and a C compiler\n{}",
                cache.display(),
                env!("CARGO_PKG_RUST_VERSION"),
                String::from_utf8_lossy(&output.stderr).trim_end()
            ))),
            Err(error) => Err(Error::Usage(format!(
                "cannot run `cargo` ({error}). Compiling a validator needs a Rust toolchain: install one from https://rustup.rs, \
                 or use `crdc validate`, `resolve`, `review` or `serve` with `--crds`, which need none"
            ))),
        }
    }
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn cache_folder() -> Result<PathBuf, Error> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || {
        variable("XDG_CACHE_HOME")
            .or_else(|| variable("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".cache")))
    };
    let folder = variable("CRDC_CACHE").or_else(|| Some(usual()?.join("crdc")));
    let folder =
        folder.ok_or_else(|| Error::Usage("there is no home folder for the cache; set CRDC_CACHE".to_owned()))?;
    std::path::absolute(folder.join(env!("CARGO_PKG_VERSION"))).map_err(Error::io(folder))
}

/// Held until it is dropped.
fn lock(path: &Path) -> Result<File, Error> {
    let file = File::create(path).map_err(Error::io(path))?;
    if file.try_lock().is_err() {
        say("crdc: waiting for another build that uses the cache");
        file.lock().map_err(Error::io(path))?;
    }
    Ok(file)
}

/// Copies a program so that it appears whole, or not at all.
pub(super) fn install(from: &Path, to: &Path) -> Result<(), Error> {
    let staged = to.with_added_extension(format!("{}.tmp", process::id()));
    let copied = to
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::copy(from, &staged))
        .and_then(|_| fs::rename(&staged, to));
    copied.inspect_err(|_| drop(fs::remove_file(&staged))).map_err(Error::io(to))
}

/// A program's warnings file records when it was last used. Failing to tidy up harms nothing.
fn evict(programs: &Path) {
    let entries = fs::read_dir(programs).into_iter().flatten().flatten();
    let notes = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "warnings"));
    let mut used: Vec<_> =
        notes.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    used.sort();
    for (_, notes) in used.iter().rev().skip(KEPT_PROGRAMS) {
        let _ = fs::remove_file(notes).and_then(|()| fs::remove_file(notes.with_extension(env::consts::EXE_EXTENSION)));
    }
}
