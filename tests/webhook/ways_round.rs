//! On a real server, no version or subresource gets round an extension: not under the exported policies, and not under
//! the webhook as `deploy/` configures it.

use std::process::Command;

use crdc_testkit::{Cluster, Reply, eventually};
use serde_json::{Value, json};

use crate::webhook::cluster::{dry_run_deployment, succeeded};
use crate::webhook::converter::Converter;
use crate::webhook::server::{Server, crdc};

const CRDS: &str = "tests/webhook/ways_round.yaml";
const GROUP: &str = "river.example.com";

enum Expect {
    Allowed,
    /// With this in the message.
    Denied(&'static str),
    Warned(&'static str),
}

/// A merge patch, by a user, to `VERSION/PLURAL/NAME[/SUBRESOURCE]`.
struct Attempt(&'static str, &'static str, Value, Expect);

fn attempts() -> Vec<Attempt> {
    use Expect::{Allowed, Denied, Warned};
    let replicas = |count: u32| json!({"spec": {"replicas": count}});
    let spec = |spec: Value| json!({"spec": spec});
    let label = || json!({"metadata": {"labels": {"a": "b"}}});
    let new_id = || json!({"status": {"id": "other"}});
    vec![
        // Through /scale.
        Attempt("admin", "v1/dams/full/scale", replicas(4), Denied("field is immutable")),
        Attempt("admin", "v1/dams/full/scale", replicas(0), Denied("field is immutable")),
        Attempt("admin", "v1/dams/full/scale", replicas(3), Allowed),
        Attempt("engineer", "v1/dams/full/scale", replicas(4), Allowed),
        Attempt("admin", "v1/dams/bare/scale", replicas(0), Denied("may not be set after creation")),
        Attempt("admin", "v1beta1/dams/full/scale", replicas(9), Warned("spec.turbines: field is immutable")),
        Attempt("admin", "v1beta1/weirs/full/scale", replicas(9), Denied("spec.steps: ")),
        Attempt("admin", "v1beta1/weirs/full/scale", replicas(2), Allowed),
        Attempt("admin", "v1alpha1/weirs/full/scale", replicas(9), Allowed),
        Attempt("admin", "v1alpha1/weirs/bare/scale", replicas(9), Denied("only one of boards, automatic")),
        // Through a version without the marks.
        Attempt("admin", "v1/dams/full", spec(json!({"site": "west"})), Denied("spec.site: ")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"site": "west"})), Denied("spec.site: ")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"site": null})), Denied("may not be removed")),
        Attempt("admin", "v1beta1/dams/bare", spec(json!({"site": "west"})), Denied("may not be set")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"concrete": true})), Denied("only one of earth, concrete")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"turbines": 9})), Warned("spec.turbines: ")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"earth": false})), Allowed),
        Attempt("admin", "v1beta1/dams/full", label(), Allowed),
        Attempt("engineer", "v1beta1/dams/full", spec(json!({"site": "west"})), Allowed),
        // By way of a type that the marked version does not expect.
        Attempt("admin", "v1beta1/dams/full", spec(json!({"site": 7})), Denied("spec.site: ")),
        Attempt("admin", "v1beta1/dams/full", spec(json!({"wall": "none"})), Denied("spec.wall.height: ")),
        // Through a /status that the marked version lacks.
        Attempt("admin", "v1beta1/dams/full/status", new_id(), Denied("status.id: ")),
        Attempt("admin", "v1beta1/dams/bare/status", new_id(), Allowed),
        // Through a version that would drop the fields.
        Attempt("admin", "v1alpha1/dams/full", label(), Denied("v1alpha1 would drop")),
        Attempt("engineer", "v1alpha1/dams/full", label(), Allowed),
        // Through a converter. Only v1's extensions hold there, and not its schema.
        Attempt("admin", "v1beta1/mills/full", spec(json!({"oldsite": "west"})), Denied("spec.site: ")),
        Attempt("admin", "v1beta1/mills/full", spec(json!({"oldsite": null})), Denied("spec.site: ")),
        Attempt("admin", "v1beta1/mills/full", spec(json!({"oldgrain": "buckwheat"})), Allowed),
        Attempt("admin", "v1beta1/mills/full/scale", replicas(9), Denied("spec.wheels: ")),
        Attempt("admin", "v1beta1/mills/full/scale", replicas(2), Allowed),
        Attempt("admin", "v1beta1/mills/full/status", json!({"status": {"oldid": "other"}}), Denied("status.id: ")),
    ]
}

impl Attempt {
    /// What went otherwise than expected, if anything did.
    fn surprise(&self, cluster: &Cluster) -> Option<String> {
        let Self(user, target, patch, expect) = self;
        let (version, rest) = target.split_once('/').unwrap();
        let path = format!("/apis/{GROUP}/{version}/namespaces/default/{rest}?dryRun=All");
        let Reply { code, body, warnings } = cluster.request_as(user, "PATCH", &path, &patch.to_string());
        let message = body["message"].as_str().unwrap_or_default();
        let is_expected = match expect {
            Expect::Allowed => code == 200 && warnings.is_empty(),
            Expect::Denied(text) => code == 422 && message.contains(text),
            Expect::Warned(text) => code == 200 && warnings.iter().any(|warning| warning.contains(text)),
        };
        (!is_expected).then(|| format!("{user} {target} {patch}: {code} {message} {warnings:?}"))
    }
}

fn export(flags: &[&str]) -> String {
    let output = Command::new(crdc()).args(["export", CRDS]).args(flags).output().unwrap();
    // These CRDs are meant to lose fields between their versions. Any other warning is of a rule left unenforced.
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(said.matches("warning: ").count(), said.matches("add a Conversion").count(), "{said}");
    succeeded(output)
}

/// Installs the CRDs without their policies, and stores the objects.
fn prepare(cluster: &Cluster, converter: &Converter) {
    let plain = export(&[]).replace(&export(&["--policies-only"]), "");
    cluster.apply(&plain);
    let conversion = json!({"spec": {"conversion": {"webhook": {"clientConfig": converter.client_config}}}});
    let mills = format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/mills.{GROUP}");
    assert_eq!(cluster.request("PATCH", &mills, &conversion.to_string()).code, 200);
    let dam = json!({"gates": 3, "turbines": 1, "site": "east", "wall": {"height": 9}, "earth": true});
    let objects = [
        ("Dam", "full", json!({"spec": dam, "status": {"id": "a"}})),
        ("Dam", "bare", json!({"spec": {}})),
        ("Weir", "full", json!({"spec": {"steps": {"count": 2}, "boards": 2}})),
        ("Weir", "bare", json!({"spec": {"automatic": true}})),
        ("Mill", "full", json!({"spec": {"wheels": 2, "site": "east"}, "status": {"id": "a"}})),
    ];
    for (kind, name, mut object) in objects {
        object["apiVersion"] = json!(format!("{GROUP}/v1"));
        object["kind"] = json!(kind);
        object["metadata"] = json!({"name": name});
        let path = format!("/apis/{GROUP}/v1/namespaces/default/{}s", kind.to_lowercase());
        assert_eq!(cluster.request("POST", &path, &object.to_string()).code, 201);
    }
}

fn try_every_way(cluster: &Cluster) {
    let attempts = attempts();
    // Rules take effect a moment after they are stored, and not all at once.
    for attempt in attempts.iter().filter(|attempt| !matches!(attempt.3, Expect::Allowed)) {
        let mut last = None;
        eventually(&format!("{} {} is noticed", attempt.1, attempt.2), || {
            let surprise = attempt.surprise(cluster);
            if surprise != last {
                println!("{surprise:?}");
                last.clone_from(&surprise);
            }
            surprise.is_none().then_some(())
        });
    }
    let surprises: Vec<_> = attempts.iter().filter_map(|attempt| attempt.surprise(cluster)).collect();
    assert!(surprises.is_empty(), "{surprises:#?}");
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn the_policies_leave_no_way_round() {
    let cluster = Cluster::start();
    let converter = Converter::start();
    prepare(&cluster, &converter);
    cluster.apply(&export(&["--policies-only"]));
    try_every_way(&cluster);
    eventually("kubectl explains that a field is immutable", || {
        let explained = cluster.kubectl(&["explain", "dams.spec.site"], "");
        String::from_utf8_lossy(&explained.stdout).contains("This field is immutable.").then_some(())
    });
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn the_webhook_leaves_no_way_round() {
    let cluster = Cluster::start();
    let converter = Converter::start();
    let server = Server::start_crdc(&["--crds", CRDS]);
    prepare(&cluster, &converter);
    let mut configuration = dry_run_deployment(&cluster);
    for webhook in configuration["webhooks"].as_array_mut().unwrap() {
        webhook["clientConfig"] = server.client_config();
        // The shipped rule for tenants, for each of these kinds.
        let shipped = webhook["rules"][1].to_string().replace("accounts.example.com", GROUP);
        let rule = |plural| serde_json::from_str::<Value>(&shipped.replace("tenants", plural)).unwrap();
        webhook["rules"] = json!(["dams", "weirs", "mills"].map(rule));
    }
    cluster.apply(&configuration.to_string());
    try_every_way(&cluster);
}
