//! The guide shows this crate's files, and its operator does what the guide says.

mod examples;

use std::fs;
use std::process::Command;

use crdc_testkit::{Cluster, Process, eventually};
use serde_json::json;

const OPERATOR: &str = env!("CARGO_BIN_EXE_site-operator");

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_page_shows_each_file_whole() {
    let page = read("../../docs/guide.md");
    for path in ["crds/site.yaml", "build.rs", "src/main.rs", "src/deployment.rs", "shop.yaml"] {
        assert!(page.contains(&format!(" {path}\n{}```", read(path))), "docs/guide.md differs from {path}");
    }
}

#[test]
fn the_page_shows_the_dependencies_as_a_user_writes_them() {
    let manifest = read("Cargo.toml");
    let dependencies = &manifest[manifest.find("[dependencies]").unwrap()..manifest.find("\n[dev-").unwrap()];
    let dependencies = dependencies
        .replace(r#"path = "../../runtime""#, r#"git = "URL""#)
        .replace(r#"path = "../../tools/cli""#, r#"git = "URL""#)
        .replace(r#"k8s-openapi = "0.29""#, r#"k8s-openapi = { version = "0.29", features = ["latest"] }"#);
    assert!(read("../../docs/guide.md").contains(&dependencies), "docs/guide.md lacks:\n{dependencies}");
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_site_is_deployed_once_its_secret_has_the_key() {
    let cluster = Cluster::start();
    let crd = Command::new(OPERATOR).arg("crd").output().unwrap().stdout;
    cluster.apply(&String::from_utf8(crd).unwrap());
    let _operator = Process(Command::new(OPERATOR).env("KUBECONFIG", cluster.kubeconfig()).spawn().unwrap());
    let message_once = |reason: &str| {
        eventually(&format!("the site is {reason}"), || {
            let site = cluster.request("GET", "/apis/web.example.com/v1/namespaces/default/sites/shop", "").body;
            let ready = &site["status"]["conditions"][0];
            if ready["reason"] == reason { ready["message"].as_str().map(str::to_owned) } else { None }
        })
    };
    let apply_secret = |key: &str| {
        let secret =
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "shop"}, "stringData": {key: "hunter2"}});
        cluster.apply(&secret.to_string());
    };

    cluster.apply(&read("shop.yaml"));
    assert!(read("../../docs/guide.md").contains(&message_once("TargetNotFound")));
    apply_secret("passwort");
    assert_eq!(message_once("TargetLacksValue"), r#"spec.passwordRef: Secret "default/shop" has no key "password""#);
    apply_secret("password");
    message_once("Deployed");

    let deployment = cluster.request("GET", "/apis/apps/v1/namespaces/default/deployments/shop", "").body;
    assert_eq!(deployment["spec"]["template"]["spec"]["containers"][0]["resources"]["limits"]["memory"], "64Mi");
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_site_that_was_stored_under_an_older_schema_gets_an_event_and_stops_no_other() {
    let cluster = Cluster::start();
    let crd = read("crds/site.yaml");
    let plain = crd.replace("x-crdc-", "# x-crdc-");
    let replicas = "{type: integer, minimum: 0, maximum: 100, default: 2}";
    cluster.apply(&plain.replace(replicas, "{x-kubernetes-int-or-string: true}"));
    for (name, replicas) in [("text", json!("3")), ("huge", json!(1000)), ("sound", json!(1))] {
        let spec = json!({"image": "nginx", "replicas": replicas, "passwordRef": {"name": "shop", "key": "password"}});
        let site =
            json!({"apiVersion": "web.example.com/v1", "kind": "Site", "metadata": {"name": name}, "spec": spec});
        cluster.apply(&site.to_string());
    }
    cluster.apply(&plain);
    cluster.apply("{apiVersion: v1, kind: Secret, metadata: {name: shop}, stringData: {password: hunter2}}");
    let _operator = Process(Command::new(OPERATOR).env("KUBECONFIG", cluster.kubeconfig()).spawn().unwrap());
    let path = |name: &str| format!("/apis/web.example.com/v1/namespaces/default/sites/{name}");
    let becomes = |name: &str, reason: &str| {
        eventually(&format!("{name} is {reason}"), || {
            let site = cluster.request("GET", &path(name), "").body;
            (site["status"]["conditions"][0]["reason"] == reason).then_some(())
        });
    };

    becomes("sound", "Deployed");
    becomes("huge", "WrongValue");
    let event = eventually("the event is published", || {
        let events = cluster.request("GET", "/apis/events.k8s.io/v1/namespaces/default/events", "").body;
        events["items"].as_array()?.iter().find(|event| event["regarding"]["name"] == "text").cloned()
    });
    assert_eq!(event["reason"], "Undecodable");
    assert!(read("../../docs/guide.md").contains(event["note"].as_str().unwrap()), "{event}");
    assert_eq!(cluster.request("GET", "/apis/apps/v1/namespaces/default/deployments/text", "").code, 404);

    assert_eq!(cluster.request("PATCH", &path("text"), r#"{"spec": {"replicas": 3}}"#).code, 200);
    becomes("text", "Deployed");
}
