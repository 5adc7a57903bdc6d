//! Compiles the CRDs that the tests use, one of which is made of random rules.

mod expressions;
#[allow(dead_code)]
#[path = "../../testkit/src/grammar.rs"]
mod grammar;
#[allow(dead_code)]
#[path = "../../testkit/src/random.rs"]
mod random;

use std::env;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use crdc::Release;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=CRDC_SEED");
    let seed = env::var("CRDC_SEED").map_or(Ok(1), |seed| seed.parse())?;
    let random = format!("{}/random.json", env::var("OUT_DIR")?);
    fs::write(&random, expressions::crd(&mut random::Random(seed)).to_string())?;
    write_module("random", &crdc::Config::new(random).validators_only())?;

    for (folder, release) in [("oldest", Release::OLDEST), ("newest", Release::NEWEST)] {
        crdc::Config::new("cases/releases").kubernetes(release).validators_only().out_name(folder).build()?;
    }

    let cases = crdc::Config::new("cases")
        .input("crds")
        .checked("*")
        .derive("Option.spec.limits", "Eq")
        .derive("Option.spec.limits", "Hash")
        .substitute("Option.spec.quota", "crate::Quota");
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=crds");
    write_module("crds", &cases)
}

/// For CRDs that on purpose would not install, of which `Config::build` would warn on every run.
fn write_module(name: &str, config: &crdc::Config) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?).join(name);
    config.generate_module()?.write(&folder)?;
    let declaration = format!("#[path = {:?}]\npub mod {name};\n", folder.join("mod.rs"));
    Ok(fs::write(folder.with_extension("rs"), declaration)?)
}
