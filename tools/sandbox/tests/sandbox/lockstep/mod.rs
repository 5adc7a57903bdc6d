//! The same seeded requests, to the sandbox and to a real server. `CRDC_SEED` picks others.
//!
//! A story is some requests about two objects of one kind, and then a watch of all that happened.

mod side;
mod story;

use std::collections::BTreeSet;

use crdc_document::{Document, yaml};
use crdc_sandbox::Sandbox;
use crdc_testkit::Random;
use serde_json::{Value, json};
use side::Side;
use story::Story;

use crate::server::{Ask, MERGE, validator};

const STEPS: usize = 30;

fn examples() -> Vec<Value> {
    let text = include_str!("../fixtures/objects.yaml");
    let mut doc = Document::new();
    let root = yaml::parse(&mut doc, text, &yaml::split(text)[0]).unwrap().root.unwrap();
    serde_json::from_str(&doc.node(root).to_json()).unwrap()
}

/// The first difference between the two, if there is one. `codes` takes the real server's.
async fn tell(sandboxes: [&Sandbox; 2], mut story: Story, codes: &mut BTreeSet<u16>) -> Option<String> {
    let [mut real, mut ours] = sandboxes.map(Side::new);
    let mut starts = Vec::new();
    for sandbox in sandboxes {
        let namespace = json!({"metadata": {"name": story.namespace}});
        assert_eq!(Ask::new("POST", "/api/v1/namespaces", namespace).of(sandbox).await.code, 201);
        starts.push(Ask::get(&story.collection).of(sandbox).await.body["metadata"]["resourceVersion"].take());
    }
    let mut told = Vec::new();
    for step in 0..=STEPS {
        let ask = if step < STEPS { story.next() } else { story.last() };
        let wanted = real.answer(&ask, story.is_custom()).await;
        // Some JSON patches make the server's handler panic.
        if real.last_message.contains("did not answer") {
            return None;
        }
        codes.insert(wanted["code"].as_u64().unwrap() as u16);
        told.push(format!("{} {} {} {} -> {}", ask.method, ask.url, ask.content_type, ask.body, wanted["code"]));
        if let Some(difference) = difference(&wanted, &ours.answer(&ask, story.is_custom()).await, "") {
            return Some(format!("{}\n{difference}\n{}\n{}", told.join("\n"), real.last_message, ours.last_message));
        }
        story.learn(&ask, &wanted);
    }
    let wanted = real.events(&story, &starts[0]).await;
    let difference = difference(&wanted, &ours.events(&story, &starts[1]).await, "the watch")?;
    Some(format!("{}\n{difference}", told.join("\n")))
}

/// Objects without a namespace would show in the next story's lists.
async fn clear(sandboxes: [&Sandbox; 2], collection: &str) {
    for sandbox in sandboxes {
        for object in Ask::get(collection).of(sandbox).await.body["items"].as_array().unwrap() {
            let url = format!("{collection}/{}", object["metadata"]["name"].as_str().unwrap());
            Ask::patch(&url, MERGE, json!({"metadata": {"finalizers": null}})).of(sandbox).await;
            Ask::new("DELETE", &url, Value::Null).of(sandbox).await;
        }
    }
}

fn difference(wanted: &Value, got: &Value, place: &str) -> Option<String> {
    match (wanted, got) {
        _ if wanted == got => None,
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().find_map(|(key, value)| difference(value, &b[key], &format!("{place}.{key}")))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().enumerate().find_map(|(at, item)| difference(item, &b[at], &format!("{place}[{at}]")))
        }
        _ => Some(format!("at {place}\n  the server has {wanted}\n the sandbox has {got}")),
    }
}

#[tokio::test]
#[ignore = "starts a real API server"]
async fn the_sandbox_answers_as_a_real_server_does() {
    let sandboxes = [&Sandbox::real(validator()).unwrap(), &Sandbox::in_memory(validator())];
    let random = &mut Random(std::env::var("CRDC_SEED").map_or(1, |seed| seed.parse().expect("CRDC_SEED is a number")));
    let examples = examples();
    let mut codes = BTreeSet::new();
    let mut failures = Vec::new();
    for number in 0..Random::rounds(4 * examples.len()) {
        // Every other story is about a custom kind.
        let example =
            &examples[if number % 2 == 0 { [0, 2, 0, 1][number / 2 % 4] } else { number / 2 % examples.len() }];
        let seed = random.below(usize::MAX) as u64;
        let mut failure = None;
        // The order of managers goes by the second, which may end between the two sides. That does not happen thrice.
        for attempt in 0..3 {
            let story = Story::new(example, format!("story-{number}-{attempt}"), seed);
            let collection = story.collection.clone();
            failure = tell(sandboxes, story, &mut codes).await;
            if !collection.contains("/namespaces/") {
                clear(sandboxes, &collection).await;
            }
            if failure.is_none() {
                break;
            }
        }
        failures.extend(failure.map(|failure| format!("story {number}:\n{failure}")));
    }
    assert!(failures.is_empty(), "{} stories differ\n\n{}", failures.len(), failures.join("\n\n"));
    assert!(codes.is_superset(&[200, 201, 400, 404, 409, 415, 422, 500].into()), "{codes:?}");
}
