//! The files that are checked in, but written by a program.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::{Outcome, kubernetes, root, sources, unicode};

const LOCK_FILE: &str = "codegen/src/command/program.lock";
const KUBERNETES_TYPES: &str = "codegen/src/plan/type_planner/kubernetes/structs.txt";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Write,
    /// Fail if anything is stale.
    Check,
}

pub fn run(mode: Mode) -> Outcome {
    std::env::set_current_dir(root())?;
    let config = crdc::Config::new("crds").checked("Subscription").checked("Topic");
    let generated = config.generate("crdc-generated", &crdc::Runtime::Path("../runtime".into()))?;
    for warning in &generated.warnings {
        eprintln!("{warning}");
    }
    match mode {
        Mode::Write => generated.write("generated")?,
        Mode::Check => generated.check("generated").map_err(|error| format!("{error}\nrun `cargo xtask codegen`"))?,
    }
    update(unicode::FILE, &unicode::table()?, mode)?;
    for folder in sources::CRATES {
        update(&format!("{folder}/source.rs"), &sources::list(Path::new(folder))?, mode)?;
    }
    update(KUBERNETES_TYPES, &kubernetes::table()?, mode)?;
    update(LOCK_FILE, &runtime_lock(&fs::read_to_string("Cargo.lock")?.replace('\r', "")), mode)
}

fn update(path: &str, text: &str, mode: Mode) -> Outcome {
    if fs::read_to_string(path).is_ok_and(|written| written.replace('\r', "") == text) {
        return Ok(());
    }
    match mode {
        Mode::Write => Ok(fs::write(path, text)?),
        Mode::Check => Err(format!("error: {path} is stale; run `cargo xtask codegen`").into()),
    }
}

/// The workspace's lock file, less the packages that the runtime cannot reach. `crdc build` starts from it.
fn runtime_lock(workspace: &str) -> String {
    const SEPARATOR: &str = "\n[[package]]\n";
    // Only the runtime's tests use this, and they are not copied.
    let workspace = workspace.replace(" \"crdc-testkit\",\n", "");
    let blocks: Vec<_> = workspace.split(SEPARATOR).collect();
    // The first block is the header.
    let mut reached = BTreeSet::from([0]);
    let mut open = vec!["crdc-runtime"];
    while let Some(wanted) = open.pop() {
        for (position, package) in blocks.iter().enumerate() {
            if package.split('"').nth(1) == Some(wanted) && reached.insert(position) {
                open.extend(package.lines().filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next()));
            }
        }
    }
    reached.into_iter().map(|position| blocks[position]).collect::<Vec<_>>().join(SEPARATOR)
}
