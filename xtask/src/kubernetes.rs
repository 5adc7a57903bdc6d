//! The table of k8s-openapi's structs, which lets the compiler recognise them without depending on that crate.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cargo;

const MODULES: [&str; 8] = [
    "api::apps::v1",
    "api::autoscaling::v2",
    "api::batch::v1",
    "api::core::v1",
    "api::networking::v1",
    "api::policy::v1",
    "api::rbac::v1",
    "apimachinery::pkg::apis::meta::v1",
];
const HEADER: &str = "\
# Written by `cargo xtask codegen`. Each line is a struct of k8s-openapi: its name, its module (`-` unless every
# release has it), and the fields that any release has. `!` marks a field that no release can leave out.
";

#[derive(Default)]
struct Struct {
    module: &'static str,
    releases: usize,
    fields: BTreeMap<String, Field>,
}

#[derive(Default)]
struct Field {
    ty: String,
    required_in: usize,
}

pub fn table() -> Result<String, Box<dyn Error>> {
    let mut releases = entries(&source_folder()?)?;
    releases.retain(|path| path.is_dir());
    let mut structs = BTreeMap::<String, Struct>::new();
    for release in &releases {
        for module in MODULES {
            for file in entries(&release.join(module.replace("::", "/")))? {
                add_struct(&fs::read_to_string(file)?, module, &mut structs)?;
            }
        }
    }

    let mut table = HEADER.to_owned();
    for (name, found) in &structs {
        write!(table, "{name} {}", if found.releases == releases.len() { found.module } else { "-" })?;
        for (key, field) in &found.fields {
            write!(table, " {key}{}:{}", if field.required_in == found.releases { "!" } else { "" }, field.ty)?;
        }
        table.push('\n');
    }
    Ok(table)
}

fn source_folder() -> Result<PathBuf, Box<dyn Error>> {
    let output = cargo().args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "k8s-openapi");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("error: k8s-openapi is not in the workspace")?).with_file_name("src"))
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Passes over whole kinds, and over files that hold no struct with named fields.
fn add_struct(source: &str, module: &'static str, structs: &mut BTreeMap<String, Struct>) -> Result<(), String> {
    let name = source.lines().find_map(|line| line.strip_prefix("pub struct ")?.strip_suffix(" {"));
    let Some(name) = name else { return Ok(()) };
    if source.contains(" crate::Resource for ") || name.contains('<') {
        return Ok(());
    }
    let found = structs.entry(name.to_owned()).or_insert_with(|| Struct { module, ..Struct::default() });
    if found.module != module {
        return Err(format!("error: both {} and {module} have a struct {name}", found.module));
    }
    found.releases += 1;
    for declaration in source.lines().filter_map(|line| line.strip_prefix("    pub ")?.strip_suffix(',')) {
        let (field_name, ty) = declaration.split_once(": ").ok_or_else(|| format!("error: {declaration}?"))?;
        let arm = format!("\" => Field::Key_{field_name},");
        let key = source.lines().find_map(|line| line.trim().strip_prefix('"')?.strip_suffix(&arm));
        let field = found.fields.entry(key.unwrap_or(field_name).to_owned()).or_default();
        let optional = argument(ty, "Option<");
        field.ty = spell(optional.unwrap_or(ty));
        field.required_in += usize::from(optional.is_none());
    }
    Ok(())
}

fn argument<'a>(ty: &'a str, opening: &str) -> Option<&'a str> {
    ty.strip_prefix(opening)?.strip_suffix('>')
}

fn spell(ty: &str) -> String {
    if let Some(item) = argument(ty, "std::vec::Vec<") {
        format!("[{}]", spell(item))
    } else if let Some(value) = argument(ty, "std::collections::BTreeMap<std::string::String, ") {
        format!("{{{}}}", spell(value))
    } else {
        ty.rsplit("::").next().unwrap_or(ty).to_owned()
    }
}
