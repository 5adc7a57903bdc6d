//! What no policy enforces is an error, or with `--allow-unenforced` a warning.

use serde_json::json;

use crate::export::{Exported, crd, export, export_with, immutable_string, nested, object, run, wide};

/// What is printed with the flag, without which nothing is.
fn allowed(input: &str) -> Exported {
    let refused = run(input, |_| {});
    let said = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && refused.stdout.is_empty(), "{said}");
    assert!(said.contains(": error: ") && said.contains("use the webhook, and pass --allow-unenforced"), "{said}");
    export_with(input, &["--allow-unenforced"])
}

fn warnings(stderr: &str) -> Vec<&str> {
    stderr.lines().filter_map(|line| Some(line.split_once(": warning: ")?.1)).collect()
}

#[test]
fn a_rule_past_the_parsers_limits_is_named_and_the_others_stay() {
    let spec = object(json!({"id": immutable_string(), "rows": {"type": "array", "items": wide()}}));
    let exported = allowed(&crd("jars", spec).to_string());
    let [only] = warnings(&exported.stderr)[..] else { panic!("{}", exported.stderr) };
    assert!(only.starts_with("no policy enforces `x-crdc-immutable` at `spec.rows[*]`"), "{only}");
    assert!(exported.yaml.contains("spec.id: field is immutable"));

    let stderr = allowed(&crd("jars", nested(10)).to_string()).stderr;
    assert!(stderr.contains(&format!("at `spec{}.id`", ".next.list[*]".repeat(9))), "{stderr}");
}

#[test]
fn a_policy_that_etcd_would_not_store_is_named() {
    let fields = |count: usize| {
        let name = |number| format!("{}{number}", "long".repeat(50));
        crd("jars", object((0..count).map(|number| (name(number), immutable_string())).collect())).to_string()
    };
    assert_eq!(export(&fields(10)).stderr, "");
    let exported = allowed(&fields(1500));
    let [only] = warnings(&exported.stderr)[..] else { panic!("{}", exported.stderr) };
    assert!(only.starts_with("the policy `") && only.contains("is larger than etcd stores by default"), "{only}");
    assert!(exported.yaml.len() > 1_400_000);
}
