//! From paths to the inputs that are checked.

use std::io;
use std::path::{Path, PathBuf};

use super::kustomize;
use super::options::Options;
use crate::input;
use crate::input::{Input, kustomization, read_plain_file};

/// Finds the files, sets patches aside and, if asked, builds the kustomizations. No build reads outside
/// of `confinement`.
pub(super) fn gather(
    paths: &[PathBuf],
    options: &Options,
    confinement: Option<&Path>,
    is_ignored: impl Fn(&Path) -> bool,
) -> io::Result<Vec<Input>> {
    let mut inputs = input::discover(paths, is_ignored);
    kustomization::skip_patches(&mut inputs, |_, input| read_plain_file(&input.path));
    if options.flags.rendering.kustomize {
        kustomize::build_all(&mut inputs, options, confinement)?;
    }
    Ok(inputs)
}
