//! With the `source` feature, lists this crate's files so that an installed crdc can write them out.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_SOURCE").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=src");
    let root = env::current_dir()?;
    let mut files = vec![PathBuf::from("build.rs")];
    collect(Path::new("src"), &mut files)?;
    files.sort();
    // `cargo package` rewrites the manifest and keeps ours beside it.
    let manifest = if Path::new("Cargo.toml.orig").exists() { "Cargo.toml.orig" } else { "Cargo.toml" };
    let mut list = format!("&[(\"Cargo.toml\", include_str!({:?})),\n", root.join(manifest));
    for file in files {
        list += &format!("({:?}, include_str!({:?})),\n", file.to_string_lossy().replace('\\', "/"), root.join(&file));
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("source.rs"), list + "]")
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(())
}
