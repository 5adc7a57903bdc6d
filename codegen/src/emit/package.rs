//! What stands around the sources in a crate: its manifest, and the runtime.

use std::fmt::Write;
use std::path::PathBuf;

use crdc_document::write_string;

use super::print::NOTICE;
use crate::plan::Plan;
use crate::write::Files;

/// Where a generated crate gets `crdc-runtime` from.
pub enum RuntimeSource {
    /// These files, which go into the crate. Their paths start with `runtime/`.
    Copy(Files),
    Path(PathBuf),
    Git(String),
    Version(String),
}

fn quoted(text: &str) -> String {
    let mut out = String::new();
    write_string(&mut out, text);
    out
}

pub(crate) fn library(name: &str, runtime: RuntimeSource, plan: &Plan<'_>, sources: Files) -> Files {
    // Only what the rules need is compiled into the user's program.
    let with_types = plan.types.is_some();
    let needs = [("types", with_types), ("regex", plan.needs_regex()), ("time-zones", plan.needs_time_zones())];
    let features: Vec<_> = needs.iter().filter(|(_, needed)| *needed).map(|(feature, _)| quoted(feature)).collect();
    let features = features.join(", ");
    let source = match &runtime {
        RuntimeSource::Copy(_) => "path = \"runtime\"".to_owned(),
        RuntimeSource::Path(path) => format!("path = {}", quoted(&path.to_string_lossy())),
        RuntimeSource::Git(url) => format!("git = {}", quoted(url)),
        RuntimeSource::Version(version) => format!("version = {}", quoted(version)),
    };
    let groups: Vec<_> = plan.groups.iter().map(|group| &group.names).collect();
    let mut manifest = format!(
        "# {NOTICE}\n\n[package]\nname = {}\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[lib]\npath = \"src/lib.rs\"\n\n\
         [dependencies]\ncrdc-runtime = {{ {source}, default-features = false, features = [{features}] }}\n\n\
         [features]\ndefault = [{}]\nall-groups = [\n",
        quoted(name),
        if with_types { "\"all-groups\", \"kube\", \"schemars\"" } else { "\"all-groups\"" },
    );
    manifest.extend(groups.iter().map(|group| format!("    {},\n", quoted(&group.module))));
    manifest.push_str("]\n");
    for feature in ["kube", "schemars", "client", "controller", "cli", "webhook", "sample", "proptest"] {
        let _ = writeln!(manifest, "{feature} = [\"crdc-runtime/{feature}\"]");
    }
    manifest.extend(groups.iter().map(|group| format!("{} = []\n", group.module)));

    let mut files: Files = sources.into_iter().map(|(path, text)| (format!("src/{path}"), text)).collect();
    let alone = "# Only for building this crate alone. A program that uses it chooses the version itself.";
    files.insert("Cargo.toml".to_owned(), manifest);
    files.insert(".cargo/config.toml".to_owned(), format!("{alone}\n[env]\nK8S_OPENAPI_ENABLED_VERSION = \"1.34\"\n"));
    files.insert("rustfmt.toml".to_owned(), "disable_all_formatting = true\n".to_owned());
    if let RuntimeSource::Copy(copy) = runtime {
        files.extend(copy);
    }
    files
}
