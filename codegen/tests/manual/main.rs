//! Holds the manual, and the snapshots of each command's output, to the real `crdc`.
//!
//! `SNAPSHOTS=overwrite cargo test -p crdc --test manual` writes today's output into all of them.
#![cfg(unix)]

mod excerpts;
mod links;
mod page;
mod session;

use std::fs;
use std::path::{Path, PathBuf};

use page::Page;
use session::Streams;

/// The root of the repository.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const CRDC: &str = env!("CARGO_BIN_EXE_crdc");

/// A test for each Markdown file of a folder, and one that fails if a file is left out.
macro_rules! test_each {
    ($folder:expr, $check:expr, [$($name:ident),* $(,)?]) => {
        const FILES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                $check(&Page::read($folder.join(stringify!($name).replace('_', "-") + ".md")));
            }
        )*

        #[test]
        #[ignore]
        fn every_file_has_a_test() {
            for file in pages_in(&$folder) {
                let name = file.file_stem().unwrap().to_str().unwrap().replace('-', "_");
                assert!(FILES.contains(&name.as_str()), "add `{name}` to the list in {}", file!());
            }
        }
    };
}

#[test]
fn readme() {
    check_examples(&Page::read(root().join("README.md")));
}

mod docs {
    use super::*;

    test_each!(
        root().join("docs"),
        check_examples,
        [
            apply,
            cel,
            checked,
            dialects,
            generated_code,
            guide,
            moving,
            objects,
            performance,
            references,
            releases,
            resolving,
            types
        ]
    );
}

fn check_examples(page: &Page) {
    excerpts::check(page);
    page.assert_is(session::replay(page, Streams::Together));
}

fn root() -> PathBuf {
    Path::new(ROOT).canonicalize().unwrap()
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_below(folder);
    files.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    files
}

/// Leaves out what Cargo and Git keep there.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("target") || path.ends_with(".git") || path.is_symlink() {
            continue;
        }
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files
}
