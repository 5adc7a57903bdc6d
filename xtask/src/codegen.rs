//! The files that are checked in, but written by a program.

use std::collections::BTreeSet;
use std::fs;

use crate::{Outcome, root};

const LOCK_FILE: &str = "codegen/src/command/program.lock";

pub fn run(check: bool) -> Outcome {
    std::env::set_current_dir(root())?;
    let generated = crdc::Config::new("crds").generate("crdc-generated", &crdc::Runtime::Path("../runtime".into()))?;
    generated.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    let lock = runtime_lock(&fs::read_to_string("Cargo.lock")?.replace('\r', ""));
    let is_current = fs::read_to_string(LOCK_FILE).is_ok_and(|written| written.replace('\r', "") == lock);
    if check {
        generated.check("generated").map_err(|error| format!("{error}\nrun `cargo xtask codegen`"))?;
        return if is_current {
            Ok(())
        } else {
            Err(format!("error: {LOCK_FILE} is stale; run `cargo xtask codegen`").into())
        };
    }
    generated.write("generated")?;
    if !is_current {
        fs::write(LOCK_FILE, lock)?;
    }
    Ok(())
}

/// The workspace's lock file, less the packages that the runtime cannot reach. `crdc build` starts from it.
fn runtime_lock(workspace: &str) -> String {
    const SEPARATOR: &str = "\n[[package]]\n";
    let name = |package: &str| package.split('"').nth(1).unwrap_or_default().to_owned();
    let blocks: Vec<_> = workspace.split(SEPARATOR).collect();
    let (mut reached, mut open) = (BTreeSet::new(), vec!["crdc-runtime".to_owned()]);
    while let Some(wanted) = open.pop() {
        for (position, package) in blocks.iter().enumerate().skip(1).filter(|(_, package)| name(package) == wanted) {
            let dependencies = package.lines().filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next());
            if reached.insert(position) {
                open.extend(dependencies.map(str::to_owned));
            }
        }
    }
    [0].iter().chain(&reached).map(|&position| blocks[position]).collect::<Vec<_>>().join(SEPARATOR)
}
