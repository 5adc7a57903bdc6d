//! What the phases find, gathered until the command decides what counts.

use std::collections::{BTreeMap, BTreeSet};

use crdc_report::{Code, Diagnostic, Severity};

use super::error::Error;
use super::places::{Origin, Place, Sources};
use crate::settings::Installing;

/// Who objects to something, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    /// crdc cannot go on, and no server takes it.
    Mistake,
    /// The server does not install it, though crdc can compile it.
    Refusal,
    /// The server installs it, but crdc cannot compile it.
    Unsupported,
    Warning,
    Lint(&'static str),
    /// What a rule costs.
    Cost,
}

/// Something to say, whose line is not looked up yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub place: Place,
    pub gravity: Gravity,
    pub message: String,
    /// Where the CRD that it concerns starts.
    pub about: Option<Place>,
}

impl Remark {
    /// With its line looked up.
    pub fn diagnostic(&self, severity: Severity, sources: &Sources) -> Diagnostic {
        let code = match self.gravity {
            Gravity::Mistake | Gravity::Refusal => "refused",
            Gravity::Unsupported => "unsupported",
            Gravity::Warning => "suspicious",
            Gravity::Lint(name) => name,
            Gravity::Cost => "cost",
        };
        let unplaced = Diagnostic::new(severity, Code::Definition(code), "", &self.message);
        unplaced.at(sources.file_of(self.place), self.place.offset as usize)
    }
}

/// Everything found wrong so far.
#[derive(Default)]
pub struct Report {
    found: Vec<Remark>,
    /// What the dialects could not work out; a build only counts these.
    pub gaps: Vec<(Place, String)>,
    /// The name of each CRD that was checked, by where it starts.
    pub definitions: BTreeMap<Place, String>,
    /// Where the CRDs start that differ from an earlier one of their name or kind.
    pub repeats: BTreeSet<Place>,
}

impl Report {
    fn add(&mut self, place: Place, gravity: Gravity, message: impl Into<String>) {
        self.found.push(Remark { place, gravity, message: message.into(), about: None });
    }

    /// How many things have been found.
    pub fn count(&self) -> usize {
        self.found.len() + self.gaps.len()
    }

    /// Stops the build.
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Mistake, message);
    }

    /// The mistake of defining something again, in the CRD called `name`, which starts at `start`.
    pub fn repeat(&mut self, start: Place, name: &str, place: Place, message: String) {
        self.repeats.insert(start);
        self.definitions.insert(start, name.to_owned());
        self.found.push(Remark { place, gravity: Gravity::Mistake, message, about: Some(start) });
    }

    /// A mistake in the YAML of a document, which is taken for a CRD that has no name.
    pub fn unreadable(&mut self, place: Place, message: String) {
        self.found.push(Remark { place, gravity: Gravity::Mistake, message, about: Some(place) });
    }

    pub fn refusal(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Refusal, message);
    }

    pub fn unsupported(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Unsupported, message);
    }

    pub fn lint(&mut self, place: Place, name: &'static str, message: impl Into<String>) {
        self.add(place, Gravity::Lint(name), message);
    }

    pub fn cost(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Cost, message);
    }

    /// Records something that a dialect could not work out. The build goes on without it.
    pub fn gap(&mut self, place: Place, message: impl Into<String>) {
        self.gaps.push((place, message.into()));
    }

    /// For a mistake in something that a dialect may have written. That one is only a gap, as the user did not make it.
    pub fn error_or_gap(&mut self, place: Place, message: impl Into<String>) {
        match place.origin {
            Origin::Crd | Origin::Overlay => self.error(place, message),
            Origin::Dialect => self.gap(place, message),
        }
    }

    /// Forgets the gaps at `place`, once an overlay has replaced what the dialect wrote there.
    pub fn settle_gaps(&mut self, place: Place) {
        self.gaps.retain(|(at, _)| *at != place);
    }

    pub fn warning(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Warning, message);
    }

    pub fn absorb(&mut self, mut other: Report) {
        self.found.append(&mut other.found);
        self.gaps.append(&mut other.gaps);
    }

    /// Takes over what was found in the CRD called `name`, which starts at `start`.
    pub fn absorb_about(&mut self, start: Place, name: &str, mut other: Report) {
        self.definitions.insert(start, name.to_owned());
        for remark in &mut other.found {
            remark.about = Some(start);
        }
        self.absorb(other);
    }

    /// Takes over errors that only the server minds.
    pub fn absorb_as_refusals(&mut self, other: Report) {
        for remark in other.found {
            self.refusal(remark.place, remark.message);
        }
    }

    /// In the order of the input. What is said twice stands once, at its gravest.
    pub fn remarks(&mut self) -> &[Remark] {
        self.found
            .sort_by(|a, b| (a.place, &a.message, a.about, a.gravity).cmp(&(b.place, &b.message, b.about, b.gravity)));
        self.found.dedup_by(|a, b| (a.place, &a.message, a.about) == (b.place, &b.message, b.about));
        &self.found
    }

    /// Takes out the errors that stand in one CRD and concern no other, by where that starts.
    pub fn take_faults_of_crds(&mut self) -> BTreeMap<Place, Vec<Remark>> {
        self.remarks();
        let is_own_fault = |remark: &mut Remark| {
            let is_error = matches!(remark.gravity, Gravity::Mistake | Gravity::Unsupported);
            is_error && remark.about.is_some() && remark.place.origin != Origin::Overlay
        };
        let mut faults: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for remark in self.found.extract_if(.., is_own_fault) {
            faults.entry(remark.about.unwrap_or_default()).or_default().push(remark);
        }
        faults
    }

    /// The warnings or, if there is any error, all the errors.
    pub fn conclude(&mut self, sources: &Sources, installing: Installing) -> Result<Vec<Diagnostic>, Error> {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for remark in self.remarks() {
            match (remark.gravity, installing) {
                (Gravity::Cost, _) | (Gravity::Refusal, Installing::Assumed) => {}
                (Gravity::Refusal, Installing::Hoped) => {
                    let mut warning = remark.diagnostic(Severity::Warning, sources);
                    warning.message.insert_str(0, "this CRD will not install: ");
                    warnings.push(warning);
                }
                (Gravity::Mistake | Gravity::Refusal | Gravity::Unsupported, _) => {
                    errors.push(remark.diagnostic(Severity::Error, sources));
                }
                (Gravity::Warning | Gravity::Lint(_), _) => {
                    warnings.push(remark.diagnostic(Severity::Warning, sources));
                }
            }
        }
        // An overlay's mistake is found in each CRD that it applies to.
        errors.dedup();
        warnings.dedup();
        if errors.is_empty() { Ok(warnings) } else { Err(Error::Input(errors)) }
    }
}

#[cfg(test)]
mod tests {
    use crdc_document::files::SourceFile;

    use super::*;

    #[test]
    fn only_error_or_gap_spares_what_a_dialect_wrote() {
        let sources = Sources(vec![SourceFile::new("x.yaml".into(), "a: b".to_owned())]);
        let derived = Place::default().derived();
        let mut report = Report::default();
        report.error_or_gap(derived, "spared");
        assert!(report.conclude(&sources, Installing::Hoped).unwrap().is_empty());
        assert_eq!(report.gaps, [(derived, "spared".to_owned())]);

        report.error(derived, "always");
        report.error_or_gap(Place::default(), "the user's");
        let Err(Error::Input(errors)) = report.conclude(&sources, Installing::Hoped) else { panic!("no errors") };
        let messages: Vec<&str> = errors.iter().map(|error| error.message.as_str()).collect();
        assert_eq!(messages, ["the user's", "always"]);
    }
}
