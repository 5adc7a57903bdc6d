//! What random rules cost, against a real API server of any release. `CRDC_SEED` picks other ones.
//!
//! The server does not tell a cost. So each rule is padded to what crdc counts as just its budget, and to one unit more.

use std::fs;

use crdc::Config;
use crdc_runtime::support::work_spent;
use crdc_runtime::{Request, Validator};
use crdc_testkit::{Cluster, Grammar, Random, eventually};
use serde_json::{Value, json};

const COLLECTION: &str = "/apis/cases.example.com/v1/paddeds?dryRun=All";
const BUDGET: u64 = 1_000_000;
const OVER_BUDGET: &str = "actual cost limit exceeded";
/// What a rule costs when the object asks for another.
const IDLE_COST: u64 = 3;
/// `contains` costs a tenth of one length times a tenth of the other. This is that tenth for `wide`.
const COARSE_UNIT: u64 = 1000;
const OBJECTS_PER_RULE: usize = 2;

fn crd(schema: Value) -> String {
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "paddeds.cases.example.com"}, "spec": {
        "group": "cases.example.com", "scope": "Cluster", "names": {"kind": "Padded", "plural": "paddeds"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": schema}}}}],
    }})
    .to_string()
}

fn schema(expressions: &[String]) -> Value {
    let padding = "self.wide.contains(self.coarse) == self.fine.contains('a')";
    let rule = |(number, expression)| json!({"rule": format!("self.rule != {number} || [{padding}].size() == [{expression}].size()")});
    let int = json!({"type": "integer"});
    let text = json!({"type": "string"});
    let list = json!({"type": "array", "items": int});
    let inner = json!({"type": "object", "properties": {"number": int, "maybe": int, "list": list}});
    json!({"type": "object", "x-kubernetes-validations": expressions.iter().enumerate().map(rule).collect::<Value>(), "properties": {
        "rule": int, "wide": text, "coarse": text, "fine": text,
        "flag": {"type": "boolean"}, "number": int, "zero": int, "maybe": int, "real": {"type": "number"},
        "either": {"x-kubernetes-int-or-string": true}, "inner": inner, "absent": inner, "list": list,
        "set": {"type": "array", "items": int, "x-kubernetes-list-type": "set"}, "words": {"type": "array", "items": text},
        "map": {"type": "object", "additionalProperties": int},
        "wait": {"type": "string", "format": "duration"}, "time": {"type": "string", "format": "date-time"},
        "text": text, "word": text, "pattern": text, "url": text, "amount": text, "address": text, "network": text,
    }})
}

fn spec(random: &mut Random, rule: usize) -> Value {
    let choices = json!({
        "rule": [rule], "flag": [true, false], "number": [0, 1, 7], "zero": [0], "maybe": [null, null, 0, 3], "real": [0.5, 2],
        "either": [1, "1"], "inner": [{"number": 1}, {"number": 2, "maybe": 0}],
        "list": [[1], [2, 0, 2], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]], "set": [[], [2, 1]],
        "words": [[], ["a", "banana bread and butter"], ["b", "", "a"]], "map": [{"a": 0}, {"a": 2, "b": 3}],
        "wait": ["2h"], "time": ["2024-01-01T00:00:00Z"],
        "text": ["", "banana", " é 12 and a rather longer text, of fifty characters "], "word": ["a", "ééééééé", "a longer word"],
        "pattern": ["^[a-c]+n"], "url": ["https://example.com/a/b"], "amount": ["100m"],
        "address": ["10.0.0.1", "2001:db8::1"], "network": ["0.0.0.0/0", "10.0.0.0/8", "2001:db8::1/128"],
    });
    let field = |(name, values): (&String, &Value)| (name.clone(), random.pick(values.as_array().unwrap()).clone());
    choices.as_object().unwrap().iter().map(field).collect()
}

/// An object whose padding costs `padding` more than the least.
fn padded(mut spec: Value, padding: u64) -> String {
    let text = |tenths: u64| json!("x".repeat(10 * tenths as usize));
    spec["wide"] = text(COARSE_UNIT);
    spec["coarse"] = text(padding / COARSE_UNIT);
    spec["fine"] = text(padding % COARSE_UNIT);
    json!({"apiVersion": "cases.example.com/v1", "kind": "Padded", "metadata": {"name": "a"}, "spec": spec}).to_string()
}

/// The rules are far past the server's estimate, so they go straight into etcd.
fn install(cluster: &Cluster, schema: Value) -> &'static Validator {
    let real = crd(schema);
    cluster.apply(&crd(json!({"type": "object"})));
    cluster.store_versions_unchecked(&real);
    let probe = padded(json!({"rule": "none"}), 0);
    eventually("the rules are in force", || (cluster.request("POST", COLLECTION, &probe).code == 422).then_some(()));
    let file = cluster.folder().join("padded.json");
    fs::write(&file, real).unwrap();
    Config::new(file).kubernetes(format!("1.{}", cluster.minor())).link().unwrap().validator
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn rules_run_out_of_budget_just_where_the_servers_do() {
    let cluster = Cluster::start();
    let mut random = Random(std::env::var("CRDC_SEED").map_or(1, |seed| seed.parse().unwrap()));
    // 1.34 already runs the stored rules that use what 1.35 brought.
    let minor = if cluster.minor() == 34 { 35 } else { cluster.minor() };
    let expressions = Grammar::read(include_str!("../../grammars/costs.txt"), minor).each_form(&mut random, 3);
    let validator = install(&cluster, schema(&expressions));
    let idle_cost = IDLE_COST * (expressions.len() as u64 - 1);

    let mut differences = String::new();
    for (number, expression) in expressions.iter().enumerate() {
        for _ in 0..Random::rounds(OBJECTS_PER_RULE) {
            let spec = spec(&mut random, number);
            let unpadded = padded(spec.clone(), 0);
            let cost = work_spent(validator, Request::create(unpadded.as_bytes())).unwrap() - idle_cost;
            let within = padded(spec.clone(), BUDGET - cost);
            let over = padded(spec.clone(), BUDGET - cost + 1);
            assert_eq!(validator.validate(Request::create(within.as_bytes())), Ok(()));
            let refusal = validator.validate(Request::create(over.as_bytes())).unwrap_err();
            assert!(refusal.to_string().contains(OVER_BUDGET), "{refusal}");

            let [within, over] = [within, over].map(|object| cluster.request("POST", COLLECTION, &object));
            if within.code != 201 || !over.body["message"].to_string().contains(OVER_BUDGET) {
                let said = [&within.body["message"], &over.body["message"]];
                differences += &format!("{expression}\n  on {spec}\n  crdc counts {cost}; the server says {said:?}\n");
            }
        }
    }
    assert!(differences.is_empty(), "{differences}");
}
