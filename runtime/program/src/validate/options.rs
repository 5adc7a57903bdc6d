//! What the flags of `validate` come to, once they are checked against each other and their files are read.

use std::io::{self, IsTerminal};

use super::flags::Flags;
use crate::render::Renderer;

pub(super) struct Options {
    pub flags: Flags,
    pub renderer: Renderer,
}

impl Options {
    pub fn new(mut flags: Flags) -> io::Result<Self> {
        if flags.updates.old_git.is_some() && !flags.updates.old.is_empty() {
            return Err(io::Error::other("--old-git cannot be used with --old"));
        }
        if flags.paths.is_empty() {
            // Otherwise it would sit waiting for someone to type a manifest.
            if io::stdin().is_terminal() {
                return Err(io::Error::other("name a PATH of manifests, or `-` for standard input"));
            }
            flags.paths.push("-".into());
        }
        let ignored = flags.skipping.ignore_filename_pattern.clone();
        let renderer = Renderer::new(flags.rendering.clone(), flags.policy(), ignored, flags.checking.jobs)?;
        Ok(Self { flags, renderer })
    }
}
