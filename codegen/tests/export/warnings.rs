//! What no policy enforces is said on standard error.

use serde_json::json;

use crate::{crd, documents, export, immutable_string, nested, object, wide};

fn warnings(stderr: &str) -> Vec<&str> {
    stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).collect()
}

#[test]
fn scale_can_change_a_marked_field() {
    let replicas = json!({"type": "integer", "x-crdc-immutable": true});
    let mut input = crd("jars", object(json!({"count": replicas, "id": immutable_string()})));
    input["spec"]["versions"][0]["subresources"] =
        json!({"scale": {"specReplicasPath": ".spec.count", "statusReplicasPath": ".status.count"}});
    let text = format!("{input:#}");
    let stderr = export(&text).stderr;
    let expected =
        "`x-crdc-immutable` at `spec.count` in JARSKind v1 is not enforced on `/scale`, which can change `spec.count`";
    assert_eq!(warnings(&stderr), [expected]);
    let line = text.lines().position(|line| line.contains("x-crdc-immutable")).unwrap() + 1;
    assert!(stderr.contains(&format!("input.yaml:{line}:")), "{stderr}");
}

#[test]
fn another_served_version_lacks_a_rule() {
    let mut input = crd("jars", object(json!({"id": immutable_string(), "size": immutable_string()})));
    let mut other = crd("jars", object(json!({"id": immutable_string(), "size": {"type": "string"}})));
    let other = &mut other["spec"]["versions"][0];
    (other["name"], other["storage"]) = (json!("v2"), json!(false));
    input["spec"]["versions"].as_array_mut().unwrap().push(other.take());
    let exported = export(&input.to_string());
    let expected = "`x-crdc-immutable` at `spec.size` in JARSKind v1 is not enforced on writes through v2, \
                    which is served without the same rule";
    assert_eq!(warnings(&exported.stderr), [expected]);
    assert_eq!(documents(&exported.yaml).len(), 5);

    input["spec"]["versions"][1]["served"] = json!(false);
    assert_eq!(export(&input.to_string()).stderr, "");
}

#[test]
fn a_rule_past_the_parsers_limits_is_named_and_the_others_stay() {
    let spec = object(json!({"id": immutable_string(), "rows": {"type": "array", "items": wide()}}));
    let exported = export(&crd("jars", spec).to_string());
    let [only] = warnings(&exported.stderr)[..] else { panic!("{}", exported.stderr) };
    assert!(only.starts_with("no policy enforces `x-crdc-immutable` at `spec.rows[*]`"), "{only}");
    assert!(exported.yaml.contains("spec.id: field is immutable"));

    let stderr = export(&crd("jars", nested(10)).to_string()).stderr;
    assert!(stderr.contains(&format!("at `spec{}.id`", ".next.list[*]".repeat(9))), "{stderr}");
}

#[test]
fn a_policy_that_etcd_would_not_store_is_named() {
    let fields = |count: usize| {
        let name = |number| format!("{}{number}", "long".repeat(50));
        crd("jars", object((0..count).map(|number| (name(number), immutable_string())).collect())).to_string()
    };
    assert_eq!(export(&fields(10)).stderr, "");
    let exported = export(&fields(1500));
    let [only] = warnings(&exported.stderr)[..] else { panic!("{}", exported.stderr) };
    assert!(only.starts_with("the policy `") && only.contains("is larger than etcd stores by default"), "{only}");
    assert!(exported.yaml.len() > 1_400_000);
}
