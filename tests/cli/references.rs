//! `resolve`. The manual's examples cover the case in which all is well.

use serde_json::json;

use crate::cli::sandbox::{Sandbox, topic};

#[test]
fn a_missing_target_fails_the_list_but_not_the_graph() {
    let sandbox = Sandbox::new(&[("a.yaml", &topic("orders", "").replace("shop", "'a\"|<b>'"))]);
    let run = |output: &str| sandbox.run(&format!("resolve a.yaml --output {output}"), "");
    run("text").expect(1, &["a.yaml:1:1: Topic", "spec.tenantRef: not-found: Tenant", "0 of 1 references resolved"]);
    let reference = run("json").expect(1, &[]).json()["references"][0].take();
    assert_eq!(
        reference["target"],
        json!({"group": "accounts.example.com", "kind": "Tenant", "namespace": null, "name": "a\"|<b>"})
    );
    assert_eq!(reference["state"], "not-found");
    run("dot").expect(0, &[r#"n1 [label="Tenant a\"|<b>", style=dashed]"#, "n0 -> n1"]);
    run("mermaid").expect(0, &[r#"n1["Tenant a#34;#124;#60;b#62;"]"#, "n0 -.->"]);
}

#[test]
fn a_bad_file_does_not_hide_the_others() {
    let sandbox = Sandbox::new(&[
        ("a.yaml", "{apiVersion: v1, kind: List, items: ["),
        ("b.yaml", &topic("orders", "").replace("name: shop", "external: '7'")),
    ]);
    sandbox.run("resolve .", "").expect(1, &["error: ", "a.yaml:1:", "spec.tenantRef: resolved: 7"]);
    sandbox.run("resolve missing.yaml", "").expect(2, &["missing.yaml"]);
    sandbox.run("resolve -", "").expect(1, &["no Kubernetes object"]);
}

#[test]
fn a_missing_key_fails_and_a_secret_is_never_printed() {
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": "hunter2"}});
    let subscription = |key: &str| {
        let spec = json!({"topicPath": "x", "endpoint": "https://a.b", "signingKeyRef": {"name": "db", "key": key}});
        json!({"apiVersion": "messaging.example.com/v1", "kind": "Subscription", "metadata": {"name": "s"}, "spec": spec})
    };
    let sandbox = Sandbox::new(&[("secret.json", &secret.to_string())]);
    let lacking = sandbox.run("resolve secret.json -", &subscription("nope").to_string());
    lacking.expect(1, &[r#"spec.signingKeyRef: missing-value: Secret "default/db" has no key "nope""#]);

    let found = subscription("a");
    for run in [
        sandbox.run("resolve secret.json -", &found.to_string()),
        sandbox.run("resolve secret.json - --output json", &found.to_string()),
        sandbox.run("review", &json!({"object": found, "related": [secret]}).to_string()),
    ] {
        assert!(!run.expect(0, &["resolved", "<secret>"]).stdout.contains("hunter2"));
    }
}
