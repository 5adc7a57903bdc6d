//! The structs of one kind of each suite: crdc's, and kopium's if that is on the `PATH`.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// A suite's kind is the first of these that it has.
const KINDS: [(&str, &str); 6] = [
    ("HTTPRoute", "v1"),
    ("VirtualService", "v1"),
    ("ServiceMonitor", "v1"),
    ("ComputeDisk", "v1beta1"),
    ("Pooler", "v1"),
    ("Topic", "v1"),
];

#[derive(Default)]
pub struct Table {
    modules: String,
    rows: String,
}

impl Table {
    pub fn add(
        &mut self,
        suite: usize,
        config: &crdc::Config,
        crds: &[Value],
        out: &Path,
    ) -> Result<(), Box<dyn Error>> {
        let defining = |kind: &str| crds.iter().find(|crd| crd["spec"]["names"]["kind"] == kind);
        let Some((kind, version, crd)) =
            KINDS.iter().find_map(|&(kind, version)| Some((kind, version, defining(kind)?)))
        else {
            return Ok(write!(self.rows, "None,")?);
        };
        let ours = format!("structs_{suite}");
        config.clone().kind(kind).api_version(version).out_name(&ours).build()?;
        writeln!(self.modules, "mod {ours} {{ include!({:?}); }}", out.join(&ours).join("mod.rs"))?;

        let mut peer = "None".to_owned();
        let crd_file = out.join(format!("{kind}.json"));
        fs::write(&crd_file, crd.to_string())?;
        match Command::new("kopium").args(["--api-version", version, "--filename"]).arg(crd_file).output() {
            Ok(done) if done.status.success() => {
                let source = String::from_utf8(done.stdout)?;
                writeln!(self.modules, "#[allow(warnings, clippy::all)] mod kopium_{suite} {{\n{source}\n}}")?;
                // It respells the kind, as in `HttpRoute`, and its first struct is the spec.
                let root = source.split("pub struct ").nth(1).and_then(|first| first.split_once("Spec "));
                peer = format!("Some(Codec::of::<kopium_{suite}::{}>())", root.ok_or("kopium wrote no spec")?.0);
            }
            _ => println!("cargo::warning=kopium is not on the PATH or failed, so {kind} has no peer"),
        }
        let group = crd["spec"]["group"].as_str().unwrap_or_default().replace(['.', '-'], "_");
        Ok(write!(self.rows, "Some(Structs::of::<{ours}::{group}::{version}::{kind}>({peer})),")?)
    }

    pub fn source(&self) -> String {
        format!("{}\n/// By suite.\npub static STRUCTS: &[Option<Structs>] = &[{}];", self.modules, self.rows)
    }
}
