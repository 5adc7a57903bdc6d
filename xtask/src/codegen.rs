//! The files that are checked in, but written by a program.

use std::fs;

use crate::{Outcome, kubernetes, root, unicode};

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
    update(KUBERNETES_TYPES, &kubernetes::table()?, mode)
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
