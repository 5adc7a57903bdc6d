//! Holds the manual, and the snapshots of each command's output, to the real `crdc`.
//!
//! `SNAPSHOTS=overwrite cargo test -p crdc manual` writes today's output into all of them.
#![cfg(unix)]

mod excerpts;
mod flags;
mod links;
mod page;
mod session;

use std::path::{Path, PathBuf};

use page::Page;
use session::Streams;
use walkdir::{DirEntry, WalkDir};

/// The root of the repository.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const CRDC: &str = env!("CARGO_BIN_EXE_crdc");

#[test]
fn readme() {
    check_examples(root().join("README.md"));
}

#[test]
fn the_reference_of_the_example_kinds() {
    Page::read(root().join("crds/README.md")).assert_is(session::run("crdc docs crds", &root(), Streams::Together));
}

mod docs {
    use super::*;

    crdc_testkit::test_each!(
        root().join("docs"),
        ".md",
        check_examples,
        [
            apply,
            builtin,
            cel,
            check,
            checked,
            ci,
            dialects,
            diff,
            export,
            extensions,
            flags,
            generated_code,
            guide,
            moving,
            objects,
            performance,
            references,
            reference_pages,
            releases,
            repositories,
            resolving,
            samples,
            sandbox,
            types,
            updates,
            validate,
            validation,
            versions,
            webhook
        ]
    );
}

mod snapshots {
    use super::*;

    crdc_testkit::test_each!(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/manual/snapshots"),
        ".md",
        check_snapshot,
        [check, diff, explain, export, generate, preset, resolve, review, validate]
    );
}

fn check_examples(file: PathBuf) {
    let page = Page::read(file);
    excerpts::check(&page);
    page.assert_is(session::replay(&page, Streams::Together));
}

fn check_snapshot(file: PathBuf) {
    let page = Page::read(file);
    page.assert_is(session::replay(&page, Streams::Apart));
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
    let entries = WalkDir::new(folder)
        .into_iter()
        .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some("target" | ".git")));
    entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}
