//! The tests of a validator's conversions.

use crdc_core::tooling::{Audience, Versions};
use crdc_core::{Request, Validator};
use crdc_document::{Document, Id, Numbers};

use crate::sampler::Sampler;

const SEEDS: u64 = 200;

/// Converts 200 samples of each version to every other, and back.
///
/// # Panics
///
/// With the smallest object that does not come back whole, or if no kind has a conversion.
#[track_caller]
pub fn assert_round_trips(validator: &Validator) {
    assert_of_each_trip(validator, |trip| {
        let home = trip.doc.text_at(trip.object, "apiVersion").to_owned();
        let back = trip.versions.convert(trip.doc, trip.converted, &home, Audience::Server);
        let back = trip.doc.node(back.map_err(|error| format!("does not come back: {error}"))?);
        if back.equals(trip.doc.node(trip.object), Numbers::ByValue) {
            return Ok(());
        }
        Err(format!("comes back as\n{}", back.to_json()))
    });
}

/// Converts 200 samples of each version to every other that is served. A server stores the result without judging it,
/// so this finds a field whose bounds differ, and a conversion that gives a wrong value.
///
/// # Panics
///
/// With the smallest object whose conversion is invalid, or if no kind has a conversion.
#[track_caller]
pub fn assert_valid_conversions(validator: &Validator) {
    assert_of_each_trip(validator, |trip| {
        if validator.kind_of(trip.doc.node(trip.converted)).is_err() {
            return Ok(());
        }
        // A create may not bring a status in the annotation.
        Versions::forget(trip.doc, trip.converted);
        let json = trip.doc.node(trip.converted).to_json();
        let verdict = validator.validate(Request::create(json.as_bytes()));
        verdict.map_err(|invalid| format!("becomes\n{json}\nwhich is refused: {invalid}"))
    });
}

/// A sample, and what it is in one other version.
struct Trip<'a> {
    doc: &'a mut Document,
    versions: &'static Versions,
    object: Id,
    converted: Id,
}

/// The error of `test` goes on from the sample's JSON.
#[track_caller]
fn assert_of_each_trip(validator: &Validator, test: impl Fn(Trip<'_>) -> Result<(), String>) {
    let kinds: Vec<_> = validator.kinds().filter_map(|kind| Some((kind, kind.versions()?))).collect();
    assert!(!kinds.is_empty(), "no kind has a Conversion");
    for (kind, versions) in kinds {
        let sampler = Sampler::find(validator, kind.api_version, kind.kind).unwrap_or_else(|error| panic!("{error}"));
        for seed in 0..SEEDS {
            let mut case = sampler.shrinker(seed).unwrap_or_else(|error| panic!("{}: {error}", kind.kind));
            let Err(mut fault) = make_trips(&case.current()[0], versions, &test) else { continue };
            while case.simplify() {
                match make_trips(&case.current()[0], versions, &test) {
                    Err(smaller) => fault = smaller,
                    Ok(()) => _ = case.complicate(),
                }
            }
            panic!("{}\n{fault}", case.current()[0]);
        }
    }
}

fn make_trips(
    json: &str,
    versions: &'static Versions,
    test: impl Fn(Trip<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let doc = &mut Document::new();
    let object = doc.parse_json_str(json).expect("a sample is JSON");
    for other in versions.all {
        if other.api_version != doc.text_at(object, "apiVersion") {
            let converted = versions.convert(doc, object, other.api_version, Audience::Server);
            let converted = converted.map_err(|error| format!("is not converted to {}: {error}", other.api_version))?;
            test(Trip { doc, versions, object, converted })?;
        }
    }
    Ok(())
}
