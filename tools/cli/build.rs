//! Lists the runtime's files, so that crdc can write them into the crates that it generates.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, path};

use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    // A package holds nothing from outside its folder, so `cargo xtask package` puts a copy there.
    let top = path::absolute(if Path::new("staged").is_dir() { "staged" } else { "../.." })?;
    let runtime = top.join("runtime");
    println!("cargo::rerun-if-changed={}", runtime.display());

    let mut code = String::from("static FILES: &[(&str, &str)] = &[\n");
    for entry in WalkDir::new(&runtime).sort_by_file_name().into_iter().filter_entry(|entry| !is_left_out(entry)) {
        let file = entry?.into_path();
        let name = file.strip_prefix(&top)?.to_string_lossy().replace('\\', "/");
        // Cargo leaves out of a package each folder that has a manifest, so staged ones have another name.
        let name = name.trim_end_matches(".staged");
        if name.ends_with(".rs") || name.ends_with("/Cargo.toml") {
            writeln!(code, "    ({name:?}, include_str!({file:?})),")?;
        }
    }
    writeln!(code, "];\nconst LOCK: &str = include_str!({:?});", top.join("Cargo.lock"))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("runtime.rs"), code)?)
}

fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name == "target" || name == "tests" || name.ends_with("tests.rs")
}
