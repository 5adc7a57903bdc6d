//! Samples of checked CRDs, and the warning for a version that has none.

use crdc_codegen::diagnostics::{Place, Report};
use crdc_codegen::model::{Crd, Version, spell};
use crdc_codegen::{link, plan};
use crdc_core::Validator;
use crdc_sample::{Obstacle, SampleError, Sampler};

/// The validators of some CRDs, from which their samplers are made.
#[derive(Clone, Copy)]
pub struct Samplers(&'static Validator);

impl Samplers {
    pub fn link(crds: &[Crd]) -> Self {
        Self(link::validator(&plan::plan(crds, None)))
    }

    /// `version` is served.
    pub fn of(self, crd: &Crd, version: &Version) -> Sampler {
        let kind = self.0.find(&format!("{}/{}", crd.group, version.name), &crd.kind).expect("it is linked");
        Sampler::new(kind, &crd.plain.to_json()).expect("the CRD is checked")
    }

    /// Warns of each version for which no valid object is found.
    pub fn check(self, crd: &Crd, report: &mut Report) {
        for version in &crd.versions {
            if let Err(error) = self.of(crd, version).example() {
                report.warning(place_of(&error, version), format!("in {}, {error}", version.name));
            }
        }
    }
}

/// That of the first rule that is in the way.
pub fn place_of(error: &SampleError, version: &Version) -> Place {
    let mut place = version.schema.at;
    let SampleError::Obstructed(obstacles) = error else { return place };
    let Some(Obstacle { field, expression, .. }) = obstacles.first() else { return place };
    version.schema.walk(&mut |path, schema| {
        if spell(path) == *field || path.is_empty() && field.is_empty() {
            let rule = schema.rules.iter().find(|rule| Some(rule.test.source.as_str()) == *expression);
            place = rule.map_or(schema.at, |rule| rule.at);
        }
    });
    place
}
