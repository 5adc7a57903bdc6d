//! docs/samples.md.

use crdc_generated::VALIDATOR;
use crdc_generated::messaging_example_com::v1::Topic;
use crdc_runtime::Request;
use proptest::prelude::*;

use super::Outcome;

#[test]
fn samples_and_updates() -> Outcome {
    let topic = Topic::sample(7);
    topic.validate()?;
    topic.sample_update(7).validate_update(&topic)?;

    let breach = Topic::sampler().invalid(7)?;
    let refusal = VALIDATOR.validate(Request::create(breach.json.as_bytes())).unwrap_err();
    assert!(refusal.causes.contains(&breach.cause));
    Ok(())
}

proptest! {
    #[test]
    fn defaults_keep_a_topic_valid(topic: Topic) {
        prop_assert!(topic.defaulted().validate().is_ok());
    }
}

#[test]
fn conversions() {
    crdc_runtime::sample::assert_round_trips(&VALIDATOR);
    crdc_runtime::sample::assert_valid_conversions(&VALIDATOR);
}
