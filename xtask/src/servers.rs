//! A real API server of each release: conda-forge's, or else `tests/oracle` built on Kubernetes' Go module.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crdc::Release;

use crate::{Outcome, root, run};

const MODULE: &str = "k8s.io/apiextensions-apiserver";

enum Origin {
    /// A version of the package `kubernetes-server`.
    CondaForge(&'static str),
    /// A version of [`MODULE`].
    Oracle(&'static str),
}

fn origin(release: Release) -> Option<Origin> {
    Some(match release.minor() {
        30 => Origin::CondaForge("1.30.3"),
        31 => Origin::CondaForge("1.31.4"),
        32 => Origin::CondaForge("1.32.3"),
        33 => Origin::CondaForge("1.33.4"),
        34 => Origin::CondaForge("1.34.3"),
        35 => Origin::Oracle("v0.35.4"),
        36 => Origin::Oracle("v0.36.6"),
        37 => Origin::Oracle("v0.37.2"),
        _ => return None,
    })
}

/// The oracle serves custom resources alone.
pub fn has_builtin_kinds(release: Release) -> bool {
    matches!(origin(release), Some(Origin::CondaForge(_)))
}

/// The folder that has its kube-apiserver, with etcd and kubectl. It is kept in `target/`.
pub fn install(release: Release) -> Result<PathBuf, Box<dyn Error>> {
    let prefix = root().join(format!("target/servers/{release}"));
    let programs = prefix.join("bin");
    if programs.join("kube-apiserver").exists() {
        return Ok(programs);
    }
    let mut conda = Command::new("micromamba");
    conda.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
    conda.args(["etcd", "kubernetes-client=1.34.3"]);
    match origin(release).ok_or_else(|| format!("error: no server is known for {release}"))? {
        Origin::CondaForge(version) => run(conda.arg(format!("kubernetes-server={version}")))?,
        Origin::Oracle(version) => {
            run(&mut conda)?;
            build_oracle(version, &prefix)?;
        }
    }
    Ok(programs)
}

fn build_oracle(version: &str, prefix: &Path) -> Outcome {
    run(go("build", version, prefix)?.arg("-o").arg(prefix.join("bin/kube-apiserver")))
}

/// What `tests/oracle/fields` prints, for the newest release with built-in kinds.
pub fn go_fields() -> Result<Vec<u8>, Box<dyn Error>> {
    let folder = root().join("target/servers/fields");
    fs::create_dir_all(&folder)?;
    let printed = go("run", "v0.34.3", &folder)?.arg("./fields").stderr(Stdio::inherit()).output()?;
    if printed.status.success() { Ok(printed.stdout) } else { Err("error: tests/oracle/fields failed".into()) }
}

/// Each version gets a `go.mod` of its own in `folder`, since Kubernetes' modules must all be of one release.
fn go(subcommand: &str, version: &str, folder: &Path) -> Result<Command, Box<dyn Error>> {
    let module_file = folder.join("go.mod");
    fs::write(&module_file, "module oracle\n")?;
    let command = |subcommand: &str| {
        let mut command = Command::new("go");
        command.arg(subcommand).arg("-modfile").arg(&module_file).current_dir(root().join("tests/oracle"));
        command
    };
    run(command("get").arg(format!("{MODULE}@{version}")))?;
    let mut command = command(subcommand);
    command.arg("-mod=mod");
    Ok(command)
}
