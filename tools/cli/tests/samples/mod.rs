//! `crdc sample`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crdc::Config;
use crdc::crdc_runtime::{Request, Validator};
use crdc_testkit::Cluster;
use serde_json::{Value, json};

use crate::repository::checkout::{Repository, run, shed};

const KILN: &str = include_str!("kiln.yaml");
const KILNS: &str = "/apis/example.com/v1/namespaces/default/kilns";

fn kilns(flags: &str, stdin: &str) -> Vec<Value> {
    let repository = Repository::new(&[("kiln.yaml", KILN)]);
    let mut command = repository.command(&format!("sample --crds kiln.yaml --kind Kiln --output json {flags}"));
    let printed = run(&mut command, stdin);
    printed.expect(0, &[]);
    printed.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Those of a create, or of an update of `old`.
fn causes(object: &Value, old: Option<&Value>) -> Vec<String> {
    static VALIDATOR: LazyLock<&Validator> = LazyLock::new(|| {
        Config::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/kiln.yaml")).link().unwrap().validator
    });
    let [json, old] = [Some(object), old].map(|object| object.map(Value::to_string).unwrap_or_default());
    let request = match old.as_bytes() {
        [] => Request::create(json.as_bytes()),
        old => Request::update(json.as_bytes(), old),
    };
    let causes = VALIDATOR.validate(request).err().map(|invalid| invalid.causes).unwrap_or_default();
    causes.iter().map(ToString::to_string).collect()
}

fn broken_rule(object: &Value) -> &str {
    object["metadata"]["annotations"]["crdc/breaks"].as_str().unwrap()
}

#[test]
fn samples_are_valid_and_reach_every_field_member_side_and_edge() {
    let samples = kilns("--count 600", "");
    for sample in &samples {
        assert_eq!(causes(sample, None), [""; 0], "{sample}");
    }
    let values = |pointer| samples.iter().filter_map(move |sample| sample.pointer(pointer));
    let fields = "glaze stain slip burners firings log door/hinge door/rail shelves/0/soak probe/metadata/name";
    for pointer in fields.split(' ').map(|field| format!("/spec/{field}")).chain(["/status/burners".to_owned()]) {
        assert!(samples.iter().any(|sample| sample.pointer(&pointer).is_some()), "{pointer} is never set");
    }
    let edges = [
        ("/spec/fuel", json!(["gas", "wood", "coal"])),
        ("/spec/cool", json!([20, 900])),
        ("/spec/hot", json!([20, 1300])),
        ("/spec/pressure", json!([2.5])),
        ("/spec/door/rail", json!([null])),
    ];
    for (pointer, wanted) in edges {
        for value in wanted.as_array().unwrap() {
            assert!(values(pointer).any(|found| found == value), "{pointer} is never {value}");
        }
    }
    let lengths: BTreeSet<_> = values("/spec/serial").map(|serial| serial.as_str().unwrap().len()).collect();
    let counts: BTreeSet<_> = values("/spec/shelves").map(|shelves| shelves.as_array().unwrap().len()).collect();
    assert_eq!([lengths.first(), lengths.last(), counts.first(), counts.last()], [4, 9, 0, 6].each_ref().map(Some));
    assert!(values("/spec/tags").any(|tags| *tags != json!({})));
}

#[test]
fn each_object_comes_from_the_next_seed() {
    assert_eq!(kilns("--seed 7 --count 3", "")[2], kilns("--seed 9", "")[0]);
}

#[test]
fn the_smallest_has_only_what_it_needs() {
    let smallest = &kilns("--smallest", "")[0];
    assert_eq!(smallest["metadata"], json!({"name": "example"}));
    assert_eq!(smallest["spec"].as_object().unwrap().len(), 3, "{smallest}");
}

#[test]
fn an_invalid_sample_breaks_the_rule_that_it_names() {
    let samples = kilns("--invalid --count 400", "");
    for sample in &samples {
        assert!(causes(sample, None).iter().any(|cause| cause == broken_rule(sample)), "{sample}");
    }
    let rules = [
        "only gas has a pressure",
        "cool must be below hot",
        "Required value",
        "Unsupported value",
        "should match",
        "Too long",
        "Too many",
        "Duplicate value",
        "less than or equal to",
        "multiple of 10",
        "(oneOf)",
        "only one of glaze",
    ];
    for rule in rules {
        assert!(samples.iter().any(|sample| broken_rule(sample).contains(rule)), "nothing breaks {rule:?}");
    }
}

#[test]
fn updates_keep_or_break_the_rules_about_the_old_object() {
    let spec = json!({"serial": "AB-1", "fuel": "wood", "slip": 1, "firings": 50});
    let old = json!({"apiVersion": "example.com/v1", "kind": "Kiln", "metadata": {"name": "a"}, "spec": spec});
    for new in kilns("--update - --count 60", &old.to_string()) {
        assert!(causes(&new, Some(&old)).is_empty() && new["spec"] != old["spec"], "{new}");
    }
    let breaches = kilns("--update - --invalid --count 30", &old.to_string());
    for new in &breaches {
        assert_eq!((causes(new, None).len(), causes(new, Some(&old))), (0, vec![broken_rule(new).to_owned()]));
    }
    for rule in ["field is immutable", "firings only grow"] {
        assert!(breaches.iter().any(|new| broken_rule(new).contains(rule)), "nothing breaks {rule:?}");
    }
}

#[test]
fn rules_that_contradict_each_other_are_named_by_sample_and_by_check() {
    let rules = "x-kubernetes-validations: [{rule: self > 5}, {rule: self != 100}, {rule: self < 3}]";
    let sound = KILN.replace("burners: {type: integer}\n", &format!("burners: {{type: integer, {rules}}}\n"));
    let unsound = sound.replace("[serial, fuel]", "[serial, fuel, burners]");
    let repository = Repository::new(&[("sound.yaml", &sound), ("unsound.yaml", &unsound)]);
    repository.crdc("check sound.yaml --deny-warnings").expect(0, &[]);
    let said = ["unsound.yaml:35:", "the rule `self < 3` on `spec.burners`, and the rule `self > 5` on `spec.burners`"];
    repository.crdc("check unsound.yaml").expect(0, &said).never("the rule `self != 100`");
    repository.crdc("sample --crds unsound.yaml --kind Kiln").expect(1, &said);
}

#[test]
fn a_mistake_in_the_request_is_named() {
    let repository = Repository::new(&[
        ("kiln.yaml", KILN),
        ("other.yaml", &shed("a", &[])),
        ("two.yaml", "a: 1\n---\nb: 2\n"),
        ("broken.yaml", "a: [\n"),
        ("nameless.yaml", "apiVersion: example.com/v1\nkind: Kiln\n"),
    ]);
    let mistakes = [
        ("--kind Kilm", 2, "did you mean `Kiln`"),
        ("--kind Kiln --api-version v2", 2, "but in `example.com/v1`"),
        ("--kind Kiln --update two.yaml", 2, "must hold one object, and holds 2"),
        ("--kind Kiln --update broken.yaml", 1, "broken.yaml:"),
        ("--kind Kiln --api-version v1 --update other.yaml", 1, "is no Kiln of example.com/v1"),
        ("--kind Kiln --update nameless.yaml", 1, "is refused even unchanged"),
    ];
    for (flags, status, said) in mistakes {
        repository.crdc(&format!("sample --crds kiln.yaml {flags}")).expect(status, &[said]);
    }
}

#[test]
#[ignore = "starts a real API server"]
fn a_real_server_takes_samples_and_their_updates_and_refuses_the_invalid() {
    let cluster = Cluster::start();
    let repository = Repository::new(&[("kiln.yaml", KILN)]);
    let exported = repository.crdc("export kiln.yaml").stdout;
    // The policies take a while to come into force, so only the CRD is installed.
    cluster.apply(exported.split("\n---\n").next().unwrap());
    for (seed, sample) in kilns("--count 60", "").iter().enumerate() {
        let created = cluster.request("POST", &format!("{KILNS}?fieldValidation=Strict"), &sample.to_string());
        assert_eq!(created.code, 201, "{sample}: {}", created.body);
        let update = &kilns(&format!("--update - --seed {seed}"), &created.body.to_string())[0];
        let url = format!("{KILNS}/{}?fieldValidation=Strict", update["metadata"]["name"].as_str().unwrap());
        assert_eq!(cluster.request("PUT", &url, &update.to_string()).code, 200, "{update}");
    }
    for sample in
        kilns("--invalid --count 100", "").iter().filter(|sample| !broken_rule(sample).contains("one of glaze"))
    {
        let refusal = cluster.request("POST", &format!("{KILNS}?dryRun=All"), &sample.to_string()).body;
        assert!(refusal["message"].as_str().unwrap().contains(broken_rule(sample)), "{sample}: {refusal}");
    }
}
