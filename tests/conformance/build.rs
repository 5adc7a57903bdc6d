//! Compiles the CRDs that the tests use, one of which is made of random rules.

mod expressions;
#[allow(dead_code)]
#[path = "../../testkit/src/random.rs"]
mod random;

use std::env;
use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::time::SystemTime;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=CRDC_SEED");
    let seed = env::var("CRDC_SEED").map_or(Ok(1), |seed| seed.parse())?;
    let random = format!("{}/random.json", env::var("OUT_DIR")?);
    let mut file = File::create(&random)?;
    file.write_all(expressions::crd(&mut random::Random(seed)).to_string().as_bytes())?;
    // Cargo watches each input, and would take a fresh one for an edit.
    file.set_modified(SystemTime::UNIX_EPOCH)?;
    crdc::Config::new(random).validators_only().out_name("random").build()?;

    let config = crdc::Config::new("cases").input("crds");
    Ok(config
        .derive("Option.spec.limits", "Eq")
        .derive("Option.spec.limits", "Hash")
        .substitute("Option.spec.quota", "crate::Quota")
        .build()?)
}
