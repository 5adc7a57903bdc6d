//! Writes a `.crate` file for each package that users need.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Outcome, run as must};

/// Those that `crdc` depends on.
pub const LIBRARIES: [&str; 13] = [
    "crdc-analysis",
    "crdc-builtin",
    "crdc-codegen",
    "crdc-control-plane",
    "crdc-core",
    "crdc-document",
    "crdc-manifests",
    "crdc-program",
    "crdc-report",
    "crdc-runtime",
    "crdc-sample",
    "crdc-sandbox",
    "crdc-webhook",
];

/// `cargo` runs in `checkout`.
pub fn run(mut cargo: Command, checkout: &Path) -> Outcome {
    let staged = checkout.join("tools/cli/staged");
    cargo.args(["package", "--no-verify", "--allow-dirty", "--package=crdc"]);
    cargo.args(LIBRARIES.map(|name| format!("--package={name}")));
    let outcome = stage(&staged).and_then(|()| must(cargo.current_dir(checkout)));
    fs::remove_dir_all(staged)?;
    outcome
}

/// Copies what the build script of `crdc` embeds to where it looks first.
fn stage(folder: &Path) -> Outcome {
    for (name, text) in crdc::runtime_files() {
        // Cargo leaves out each folder that has a manifest.
        let path = folder.join(name.replace("Cargo.toml", "Cargo.toml.staged"));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(fs::write(folder.join("Cargo.lock"), crdc::runtime_lock())?)
}
