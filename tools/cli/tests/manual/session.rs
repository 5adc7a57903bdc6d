//! Runs a page's `console` blocks, in which a line that starts with `$ ` is a command and the rest is what it prints.
//!
//! The commands of a page run in turn in one scratch folder. It starts with copies of `crds/` and `examples/`, and gains
//! each file that the page shows on the way: a block whose first line is a comment with a path.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::manual::page::Page;
use crate::manual::{CRDC, files_below, root};

#[derive(Clone, Copy)]
pub enum Streams {
    /// As a terminal shows them.
    Together,
    /// Standard output; then standard error, with `! ` before each line; then `? ` and the exit status, unless it is 0.
    Apart,
}

/// The text of the page, with what each command prints today.
pub fn replay(page: &Page, streams: Streams) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let root = root();
    for file in [files_below(&root.join("crds")), files_below(&root.join("examples"))].concat() {
        write(&scratch.path().join(file.strip_prefix(&root).unwrap()), &fs::read_to_string(&file).unwrap());
    }

    let mut text = String::new();
    let mut copied = 0;
    for block in &page.blocks {
        if let Some((path, _)) = block.file()
            && !root.join(path).exists()
        {
            write(&scratch.path().join(path), &block.code);
        }
        if block.language != "console" {
            continue;
        }
        assert!(block.code.starts_with("$ "), "a console block starts with a command:\n{}", block.code);
        text += &page.text[copied..block.range.start];
        copied = block.range.end;
        for command in block.code.lines().filter_map(|line| line.strip_prefix("$ ")) {
            text += &format!("$ {command}\n{}", run(command, scratch.path(), streams));
        }
    }
    text + &page.text[copied..]
}

/// What a line of shell prints, when `crdc` is the program that was just built.
pub fn run(command: &str, folder: &Path, streams: Streams) -> String {
    let script = match streams {
        Streams::Together => format!("exec 2>&1\n{command}"),
        Streams::Apart => command.to_owned(),
    };
    let programs = format!("{}:{}", Path::new(CRDC).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", &script]).current_dir(folder).env_clear().env("PATH", programs).output().unwrap();

    let mut printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.is_empty() || printed.ends_with('\n'), "`{command}` leaves its last line open:\n{printed}");
    if let Streams::Apart = streams {
        for line in String::from_utf8(output.stderr).unwrap().lines() {
            printed += format!("! {line}").trim_end();
            printed.push('\n');
        }
        if !output.status.success() {
            printed += &format!("? {}\n", output.status.code().unwrap());
        }
    }
    printed
}

fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}
