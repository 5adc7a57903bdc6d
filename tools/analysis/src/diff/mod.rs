//! What a change to CRDs breaks, shown with an object. This is `crdc diff`, for an xtask or a test.
//!
//! ```no_run
//! # mod crdc { pub use {crdc_analysis::diff, crdc_codegen::{Config, Error}}; }
//! use crdc::Config;
//! use crdc::diff::{Diff, Level};
//!
//! # fn main() -> Result<(), crdc::Error> {
//! let changes = Diff::new(Config::new("released/crds"), Config::new("crds")).waivers("waivers.yaml").run()?;
//! for finding in &changes.findings {
//!     println!("{finding}");
//! }
//! assert!(!changes.reaches(Level::Possible));
//! # Ok(())
//! # }
//! ```

mod comparison;
mod conversions;
mod finding;
mod logic;
mod new_fields;
mod remarks;
mod replay;
mod schemas;
mod server;
mod side;
mod solve;
mod storage;
mod trial;
mod versions;
mod waivers;
mod wording;

use std::collections::HashMap;
use std::path::PathBuf;

use crdc_codegen::model::Crd;
use crdc_codegen::settings::Installing;
use crdc_codegen::{Config, Error, parallel};
pub use finding::{Finding, Harm, Level, Location, Victim};
#[doc(hidden)]
pub use logic::values::parse_json;
use replay::Objects;
use waivers::Waivers;

/// A comparison of two sets of CRDs.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diff {
    old: Config,
    new: Config,
    objects: Vec<PathBuf>,
    waivers: Option<PathBuf>,
    allowances: Vec<Allowance>,
    /// An old side with no CRD is no mistake.
    from_nothing: bool,
}

/// A class of findings that is let through, as notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowance {
    /// Those at and below `status`.
    Status,
    /// Those about an alpha version, or about a CRD that has no other, unless the server is sure to refuse the new CRD.
    Alpha,
    /// CRDs that only the old side has, as when that is a whole cluster.
    AbsentCrds,
}

/// What [`Diff::run`] gives. The same input always gives the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// By CRD. Those about replayed objects follow those about their CRD.
    pub findings: Vec<Finding>,
    /// How many CRDs the old side has.
    pub crds: usize,
    /// How many objects were replayed.
    pub objects: usize,
    /// Ready to print.
    pub warnings: Vec<String>,
}

impl Changes {
    /// Whether any finding has this level or a higher one.
    pub fn reaches(&self, level: Level) -> bool {
        self.findings.iter().any(|finding| finding.level >= level)
    }
}

impl Diff {
    /// Compares what `old` reads with what `new` does, overlays and dialects included.
    pub fn new(old: Config, new: Config) -> Self {
        Self { old, new, objects: Vec::new(), waivers: None, allowances: Vec::new(), from_nothing: false }
    }

    /// For a revision, which may be from before the first CRD.
    #[doc(hidden)]
    pub fn even_from_nothing(self) -> Self {
        Self { from_nothing: true, ..self }
    }

    /// Also replays the manifests or the dump in this file or folder.
    pub fn objects(mut self, input: impl Into<PathBuf>) -> Self {
        self.objects.push(input.into());
        self
    }

    /// Makes notes of the findings that this file waives. A waiver that matches nothing gets a warning.
    pub fn waivers(self, file: impl Into<PathBuf>) -> Self {
        Self { waivers: Some(file.into()), ..self }
    }

    /// Makes notes of a class of findings.
    pub fn allow(mut self, allowance: Allowance) -> Self {
        self.allowances.push(allowance);
        self
    }

    /// The CRDs that differ are linked, and that memory is never freed, as with [`Config::link`].
    pub fn run(&self) -> Result<Changes, Error> {
        let waivers = self.waivers.as_deref().map(Waivers::read).transpose()?.unwrap_or_default();
        let objects = Objects::read(&self.objects)?;
        let new = self.new.analyze(Installing::Assumed).map_err(naming("new", &self.new))?;
        let old = match self.old.analyze(Installing::Assumed) {
            Err(Error::NoCrds) if self.from_nothing => {
                let warning = "warning: the old side has no CRD, so every CRD is new".to_owned();
                let mut warnings = vec![warning];
                warnings.extend(waivers.apply(&mut [])?);
                return Ok(Changes { warnings, ..Changes::default() });
            }
            outcome => outcome.map_err(naming("old", &self.old))?,
        };
        let by_name: HashMap<_, _> = new.crds.iter().map(|crd| (&crd.name, crd)).collect();
        let pairs: Vec<_> = old.crds.iter().map(|crd| (crd, by_name.get(&crd.name).copied())).collect();
        let replays = objects.replay(&pairs)?;
        let compared = parallel::map(pairs, |(crd, namesake)| match namesake {
            Some(namesake) => versions::compare((crd, &old.sources), (namesake, &new.sources)),
            None => {
                let successor = new.crds.iter().find(|other| other.group == crd.group && other.kind == crd.kind);
                vec![versions::removed(crd, &old.sources, successor.map(|crd| crd.name.as_str()))]
            }
        });

        let mut changes = Changes { crds: old.crds.len(), ..Changes::default() };
        changes.warnings.extend(new.warnings.iter().map(crdc_report::Diagnostic::render));
        for ((crd, findings), replay) in old.crds.iter().zip(compared).zip(replays) {
            for mut finding in findings.into_iter().chain(replay.findings) {
                self.let_through(&mut finding, crd, !by_name.contains_key(&crd.name));
                changes.findings.push(finding);
            }
            changes.objects += replay.count;
            changes.warnings.extend(replay.warnings);
        }
        if !self.objects.is_empty() && changes.objects == 0 {
            changes.warnings.push("warning: none of the objects is one that the old CRDs store".to_owned());
        }
        changes.warnings.extend(waivers.apply(&mut changes.findings)?);
        Ok(changes)
    }

    fn let_through(&self, finding: &mut Finding, crd: &Crd, is_absent: bool) {
        if finding.level == Level::Note || finding.stops_upgrade {
            return;
        }
        let is_in_status = crdc_document::path::steps(&finding.field).next() == Some("status");
        let reason = self.allowances.iter().find_map(|allowance| match allowance {
            Allowance::Status if is_in_status => Some("changes to `status` are allowed"),
            Allowance::Alpha if is_alpha(&finding.version) || has_only_alpha_versions(crd) => {
                Some("changes to alpha versions are allowed")
            }
            Allowance::AbsentCrds if is_absent && finding.harm == Harm::Removed => Some("absent CRDs are allowed"),
            _ => None,
        });
        if let Some(reason) = reason {
            finding.level = Level::Note;
            finding.waived = Some(reason.to_owned());
        }
    }
}

fn is_alpha(version: &str) -> bool {
    version.contains("alpha")
}

fn has_only_alpha_versions(crd: &Crd) -> bool {
    crd.plain.items_at("spec.versions").iter().all(|version| is_alpha(version.text("name")))
}

/// Says which side it is that has no CRD.
fn naming(side: &str, config: &Config) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::NoCrds => {
            Error::Usage(format!("the {side} side, {}, has no CustomResourceDefinition", config.describe()))
        }
        other => other,
    }
}
