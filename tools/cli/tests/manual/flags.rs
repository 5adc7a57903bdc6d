//! Writes the reference of flags from what the command says of itself.

use std::collections::HashSet;

use crate::manual::page::Page;
use crate::manual::root;
use crate::manual::session::{Streams, run};

const COMMANDS: [&str; 11] =
    ["validate", "resolve", "serve", "sandbox", "check", "diff", "generate", "build", "export", "sample", "docs"];
const INTRODUCTION: &str = "\
# Flags

This page is generated from `crdc COMMAND -h`. A flag that several commands share stands only under the first. To teach
your shell all of them, use `crdc completions SHELL`.
";

#[test]
fn the_reference_is_the_commands_own_help() {
    let mut text = INTRODUCTION.to_owned();
    let mut listed = HashSet::new();
    for command in COMMANDS {
        text += &format!("\n## {command}\n\n");
        let help = run(&format!("crdc {command} -h"), &root(), Streams::Together);
        // Where the flags are long, clap puts each one's help on the next line.
        for line in help.replace("\n          ", "  ").lines().map(str::trim) {
            let Some((flag, purpose)) = line.split_once("  ").filter(|_| line.starts_with('-')) else { continue };
            let purpose = purpose.trim().replace("possible values:", "one of:");
            if flag != "-h, --help" && listed.insert((flag.to_owned(), purpose.clone())) {
                text += &format!("- `{flag}`: {purpose}\n");
            }
        }
    }
    Page::read(root().join("docs/flags.md")).assert_is(text);
}
