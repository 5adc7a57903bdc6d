//! The examples that are not run here are held to something that is.

use std::fs;
use std::sync::LazyLock;

use crate::manual::page::{Block, Page};
use crate::manual::session::{Streams, run};
use crate::manual::{files_below, root};

/// The Rust under `tests/`, without its white space.
static COMPILED: LazyLock<String> = LazyLock::new(|| {
    let mut code = String::new();
    for file in files_below(&root().join("tests")) {
        if file.extension().is_some_and(|extension| extension == "rs") {
            code.extend(fs::read_to_string(file).unwrap().split_whitespace());
        }
    }
    code
});

pub fn check(page: &Page) {
    for block in &page.blocks {
        match block.language.as_str() {
            "rust" => is_compiled(block),
            "sh" => uses_known_flags(block),
            _ => matches_its_file(block),
        }
    }
}

/// Each run of lines between blank ones stands in a test.
fn is_compiled(block: &Block) {
    let code = block.file().map_or(block.code.as_str(), |(_, rest)| rest);
    for lines in code.split("\n\n") {
        let squeezed: String = lines.split_whitespace().collect();
        assert!(
            COMPILED.contains(&squeezed),
            "no test has these lines; add them to tests/guide/tests/examples:\n{lines}"
        );
    }
}

/// These commands need a cluster, a compiler or the reader's own files.
fn uses_known_flags(block: &Block) {
    for command in block.code.split(['\n', '|']) {
        let words: Vec<_> = command.split_whitespace().take_while(|word| *word != "#").collect();
        let ["crdc", name, arguments @ ..] = words.as_slice() else { continue };
        let help = run(&format!("crdc {name} --help"), &root(), Streams::Together);
        assert!(!help.starts_with("error"), "{help}");
        for flag in arguments.iter().filter(|argument| argument.starts_with("--")) {
            assert!(help.split_whitespace().any(|word| word == *flag), "crdc {name} has no {flag}");
        }
    }
}

/// A block that names a file of the repository holds lines of that file, in their order.
fn matches_its_file(block: &Block) {
    let Some((path, excerpt)) = block.file() else { return };
    let Ok(file) = fs::read_to_string(root().join(path)) else { return };
    let mut written = file.lines().map(str::trim);
    for line in excerpt.lines() {
        assert!(written.any(|written| written == line.trim()), "{path} lacks {line:?}");
    }
}
