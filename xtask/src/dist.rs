//! Packs `crdc` as one static program, with its licences.

use std::error::Error;
use std::fs;
use std::process::Command;

use crate::{Outcome, cargo, root, run as must};

const NOTICES: [&str; 2] = ["LICENSE", "tools/builtin/src/data/NOTICE"];

/// By default for this machine.
pub fn run(target: Option<&str>) -> Outcome {
    let target = target.map_or_else(host, |target| Ok(target.to_owned()))?;
    let dist = root().join("target/dist");
    let mut build = cargo();
    build.args(["build", "--locked", "--release", "--package=crdc", "--target", &target, "--target-dir"]).arg(&dist);
    must(build.env("RUSTFLAGS", "-C target-feature=+crt-static -C strip=symbols").current_dir(root()))?;

    let name = format!("crdc-{}-{target}", env!("CARGO_PKG_VERSION"));
    let folder = dist.join(&name);
    let program = if target.contains("windows") { "crdc.exe" } else { "crdc" };
    fs::create_dir_all(&folder)?;
    fs::copy(dist.join(&target).join("release").join(program), folder.join(program))?;
    for notice in NOTICES.map(|notice| root().join(notice)) {
        fs::copy(&notice, folder.join(notice.file_name().unwrap_or_default()))?;
    }
    let archive = dist.join(format!("{name}.tar.gz"));
    must(Command::new("tar").arg("czf").arg(&archive).arg(&name).current_dir(&dist))?;
    println!("{}", archive.display());
    Ok(())
}

fn host() -> Result<String, Box<dyn Error>> {
    let output = Command::new("rustc").args(["--print", "host-tuple"]).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
