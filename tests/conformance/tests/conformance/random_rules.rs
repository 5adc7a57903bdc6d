//! Random rules: compiled, linked, and in a real API server. `CRDC_SEED` picks other ones.

use std::collections::{BTreeMap, BTreeSet};

use crdc_conformance::{RANDOM, RANDOM_CRD};
use crdc_runtime::Request;
use crdc_testkit::{Cluster, Random};
use serde_json::{Value, json};

const RULES: &str = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/x-kubernetes-validations";

/// Installs the CRD without the rules whose estimated cost the server refuses, and returns how many are left.
fn install(cluster: &Cluster, mut crd: Value) -> usize {
    loop {
        let reply = cluster.try_crd(&crd.to_string());
        let rules = crd.pointer_mut(RULES).unwrap().as_array_mut().unwrap();
        let Some(causes) = reply.body["details"]["causes"].as_array() else {
            let left = rules.len();
            cluster.apply(&crd.to_string());
            return left;
        };
        assert!(causes.iter().all(|cause| cause["message"].as_str().unwrap().contains("cost")), "{causes:#?}");
        let mut position = 0..;
        rules.retain(|_| {
            let field = format!("validations[{}]", position.next().unwrap());
            !causes.iter().any(|cause| cause["field"].as_str().unwrap().contains(&field))
        });
    }
}

fn object(random: &mut Random) -> String {
    let choices = json!({
        "flag": [true, false], "small": [0, 1, 2, -1], "big": [7, i64::MIN, 4_000_000_000_i64], "real": [0.5, -2, 1e18],
        "text": ["", "12", "banana", " é a "], "word": ["a", "an", "b"], "either": [1, "1"], "wait": ["0s", "2h", "2562047h"],
        "list": [[], [2, 0, 2], [1, 2]], "set": [[], [2, 1], [0, 5, 7]], "map": [{}, {"a": 0}, {"a": 2, "b": 3}],
    });
    let field = |(name, values): (&String, &Value)| {
        (random.below(8) > 0).then(|| (name.clone(), random.pick(values.as_array().unwrap()).clone()))
    };
    let spec: Value = choices.as_object().unwrap().iter().filter_map(field).collect();
    json!({"apiVersion": "cases.example.com/v1", "kind": "Random", "metadata": {"name": "a"}, "spec": spec}).to_string()
}

fn by_rule<'a>(messages: impl Iterator<Item = &'a str>) -> BTreeMap<usize, &'a str> {
    messages
        .map(|message| (message.split(['<', '>']).find_map(|piece| piece.parse().ok()).expect(message), message))
        .collect()
}

#[test]
fn both_back_ends_give_the_same_messages_for_the_same_work() {
    let crd: Value = serde_json::from_str(RANDOM_CRD).unwrap();
    let rules = crd.pointer(RULES).unwrap().as_array().unwrap();
    let mut choices = Random(2);
    let mut costs = BTreeSet::new();
    for _ in 0..Random::rounds(200) {
        let object = object(&mut choices);
        let request = Request::create(object.as_bytes());
        assert_eq!(RANDOM.review(request).object.unwrap_err().causes.len(), rules.len(), "{object}");
        costs.insert(RANDOM.work_spent(request));
    }
    // Loops make the cost depend on the object.
    assert!(costs.len() > 20 && !costs.contains(&0), "{costs:?}");
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn both_back_ends_give_the_values_and_errors_of_the_server() {
    let (cluster, crd) = (Cluster::start(), serde_json::from_str::<Value>(RANDOM_CRD).unwrap());
    let rules = crd.pointer(RULES).unwrap().as_array().unwrap();
    let installed = install(&cluster, crd.clone());
    assert!(installed * 10 > rules.len() * 7, "the server took only {installed} rules");
    let (mut choices, mut differences) = (Random(1), BTreeMap::new());
    for _ in 0..Random::rounds(60) {
        let object = object(&mut choices);
        let reply = cluster.request("POST", "/apis/cases.example.com/v1/randoms?dryRun=All", &object);
        let theirs = by_rule(
            reply.body["details"]["causes"].as_array().unwrap().iter().map(|cause| cause["message"].as_str().unwrap()),
        );
        assert_eq!(theirs.len(), installed);
        let invalid = RANDOM.review(Request::create(object.as_bytes())).object.unwrap_err();
        let ours = by_rule(invalid.causes.iter().map(|cause| cause.message.as_str()));
        for (number, message) in theirs.into_iter().filter(|(number, message)| ours[number] != *message) {
            differences.insert(
                number,
                format!("{}\n  on {object}\n  server: {message}\n  crdc:   {}\n", rules[number]["rule"], ours[&number]),
            );
        }
    }
    assert!(differences.is_empty(), "{}", differences.into_values().collect::<String>());
}
