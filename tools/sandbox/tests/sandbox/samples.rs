//! The sandbox, driven by samples.

use crdc_core::Request;
use crdc_sample::Sampler;
use serde_json::{Value, from_str, json};

use crate::scenarios::Scene;
use crate::server::{Ask, validator};

fn spec_of(request: Request<'_>) -> Value {
    from_str::<Value>(&validator().review(request).object.unwrap()).unwrap()["spec"].take()
}

pub async fn samples_and_their_updates_are_stored_as_the_validator_says(scene: Scene<'_>) {
    for kind in validator().kinds().filter(|kind| kind.namespaced) {
        let sampler = Sampler::find(validator(), kind.api_version, kind.kind).unwrap();
        let collection = format!("/apis/{}/namespaces/{}/{}", kind.api_version, scene.namespace, kind.plural);
        for seed in 0..8 {
            let sample = sampler.sample(seed).unwrap();
            let created = scene.expect(201, Ask::new("POST", &collection, from_str::<Value>(&sample).unwrap())).await;
            assert_eq!(created["spec"], spec_of(Request::create(sample.as_bytes())));

            let url = format!("{collection}/{}", created["metadata"]["name"].as_str().unwrap());
            let old = created.to_string();
            let update = sampler.update(&old, seed).unwrap();
            let updated = scene.expect(200, Ask::new("PUT", &url, from_str::<Value>(&update).unwrap())).await;
            assert_eq!(updated["spec"], spec_of(Request::update(update.as_bytes(), old.as_bytes())));
            scene.expect(200, Ask::new("DELETE", url, json!({}))).await;
        }
    }
}
