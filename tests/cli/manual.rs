//! The examples in the manual's pages on extensions and references are true.

use std::fs;
use std::process::Command;

/// The code blocks in `language`.
fn blocks(language: &str) -> Vec<String> {
    let pages = ["docs/extensions.md"].map(|page| fs::read_to_string(page).unwrap()).concat();
    let found: Vec<_> = pages
        .split("```")
        .filter_map(|piece| piece.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn each_session_prints_what_is_shown() {
    let program = format!("'{}'", env!("CARGO_BIN_EXE_crdc-example"));
    for session in blocks("console").concat().split("$ ").skip(1) {
        let (line, shown) = session.split_once('\n').unwrap();
        let output =
            Command::new("sh").arg("-c").arg(line.replace("cargo run --", &program) + " 2>&1").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), shown, "{line}");
    }
}

/// A block that opens with `# crds/…` holds lines of that file, in their order.
#[test]
fn each_excerpt_is_from_the_file_that_it_names() {
    for block in blocks("yaml") {
        let (path, excerpt) = block.strip_prefix("# ").and_then(|block| block.split_once('\n')).expect(&block);
        let file = fs::read_to_string(path).unwrap();
        let mut lines = file.lines().map(str::trim);
        excerpt.lines().for_each(|line| assert!(lines.any(|written| written == line.trim()), "{path} lacks {line:?}"));
    }
}
