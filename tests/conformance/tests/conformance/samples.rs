//! Samples, through both back ends and through generated structs.

use crdc_conformance::{BackEnds, CASES, EXAMPLES};
use crdc_generated::Resource;
use crdc_generated::messaging_example_com::v1::Topic;
use crdc_runtime::sample::{self, Sampler};
use crdc_runtime::{Request, Validator};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestError, TestRunner};
use serde_json::{Value, from_str, json};

/// Of each kind. Both back ends must give the same, and admit it.
fn samples(back_ends: &BackEnds, seeds: u64) -> Vec<String> {
    let mut all = Vec::new();
    for kind in back_ends.compiled.kinds() {
        let find = |validator: &Validator| Sampler::find(validator, kind.api_version, kind.kind).unwrap();
        let [compiled, linked] = [back_ends.compiled, back_ends.linked].map(find);
        for seed in 0..seeds {
            let json = compiled.sample(seed).unwrap_or_else(|error| panic!("{}: {error}", kind.kind));
            assert_eq!(linked.sample(seed).as_ref(), Ok(&json));
            let verdict = back_ends.review(Request::create(json.as_bytes()));
            assert!(verdict.object.is_ok() && verdict.warnings.len() == kind.deprecation.iter().len(), "{json}");
            all.push(json);
        }
    }
    all
}

#[test]
fn every_kind_of_the_cases_has_samples() {
    assert!(samples(&CASES, 3).len() > 60);
}

#[test]
fn a_struct_holds_any_sample() {
    for json in samples(&EXAMPLES, 100) {
        assert_eq!(json!(from_str::<Resource>(&json).unwrap()), from_str::<Value>(&json).unwrap());
    }
}

/// It may change with a release of crdc, but not with the machine.
#[test]
fn a_seed_gives_this_object() {
    let spec = json!({
        "tenantRef": {"name": "pearl916"}, "region": "eu-west", "partitions": 1, "compaction": {"keyField": "lotus"},
        "schemas": [{"version": 90, "encoding": "json", "deprecated": false}],
    });
    assert_eq!(json!(Topic::sample(2).spec), spec);
}

/// The smallest case in which `holds` does not.
fn counterexample<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, holds: impl Fn(&T) -> bool) -> T {
    let mut runner = TestRunner::new_with_rng(
        Config { failure_persistence: None, ..Config::default() },
        TestRunner::deterministic().new_rng(),
    );
    let outcome = runner.run(&strategy, |case| if holds(&case) { Ok(()) } else { Err(TestCaseError::fail("")) });
    let Err(TestError::Fail(_, case)) = outcome else { panic!("{outcome:?}") };
    case
}

#[test]
fn a_failing_object_shrinks_to_the_example_and_what_fails() {
    let found = counterexample(any::<Topic>(), |topic| {
        assert_eq!(topic.validate(), Ok(()));
        topic.spec.compaction.is_none()
    });
    let mut expected = json!(Topic::example());
    expected["spec"]["compaction"] = json!({"keyField": "example"});
    expected["spec"]["tenantRef"] = json!(found.spec.tenant_ref);
    assert_eq!(json!(found), expected);
}

#[test]
fn a_failing_update_shrinks_and_stays_valid() {
    let (old, new) = counterexample(sample::updates::<Topic>(), |(old, new)| {
        assert_eq!((old.validate(), new.validate_update(old)), (Ok(()), Ok(())));
        old.spec.partitions == new.spec.partitions
    });
    for topic in [old, new] {
        assert!(topic.status.is_none() && topic.spec.schemas.is_none() && topic.metadata.labels.is_none(), "{topic:?}");
    }
}
