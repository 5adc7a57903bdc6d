//! What the other commands make of several versions.

use serde_json::json;

use super::{QUEUE, conversion, crd, with_queue};
use crate::repository::checkout::{Repository, run};

const BOTH: &str = "a: {type: string}";
const ELSEWHERE: &str = "apiVersion: crdc/v1\nkind: Conversion\ncrd: boxes.example.com\nelsewhere: true\n";

fn lossy() -> String {
    crd(&[&format!("{BOTH}, old: {{type: string}}"), &format!("{BOTH}, new: {{type: string, x-crdc-immutable: true}}")])
}

fn queue(version: &str, spec: &str) -> String {
    format!("apiVersion: messaging.example.com/{version}\nkind: Queue\nmetadata: {{name: a}}\nspec: {{{spec}}}\n")
}

#[test]
fn what_versions_lose_without_a_conversion_is_reported() {
    let said = ["v1 accepts `spec.old`, which v2 lacks", "a write through v1 erases `spec.new`"];
    let before = crd(&[&format!("{BOTH}, old: {{type: string}}")]);
    let repository = Repository::new(&[("old/crd.yaml", &before), ("new/crd.yaml", &lossy())]);
    repository.crdc("check new --deny-warnings").expect(1, &said);
    repository.crdc("generate new --out out --module").expect(0, &said);
    repository.crdc("diff old new").expect(1, &said);
    repository.crdc("diff new new").expect(0, &[]).never("erases");

    repository.write("new/patched.yaml", ELSEWHERE);
    repository.crdc("check new --deny-warnings").expect(0, &[]);
    repository.crdc("diff old new").expect(1, &["v1 is not compared with v2"]).never("erases");
    repository.crdc("export new").expect(0, &[]).never("Webhook");
}

#[test]
fn diff_tells_of_an_entry_that_has_changed() {
    let changed = QUEUE.replace("{fifo: Strict, any: None}", "{fifo: None, any: Strict}");
    let repository = Repository::new(&[("old/crd.yaml", QUEUE), ("new/crd.yaml", &changed)]);
    repository.crdc("diff old old").expect(0, &["0 possible"]);
    assert!(
        repository.crdc("diff old new").stdout.contains("spec.order: the entry that converts this to v1 is another")
    );
}

#[test]
fn an_old_object_is_converted_before_it_is_compared() {
    let live = queue("v1", "ordering: Strict, encryption: AES256").replace("name: a", "name: a, uid: u");
    let repository = with_queue(&[
        ("earlier.yaml", &queue("v1alpha1", "order: fifo")),
        ("live.yaml", &live),
        ("same.yaml", &queue("v1", "ordering: Strict")),
        ("other.yaml", &queue("v1", "ordering: None")),
        ("old-same.yaml", &queue("v1alpha1", "order: fifo, paused: true")),
        ("old-other.yaml", &queue("v1alpha1", "order: any")),
    ]);
    for old in ["earlier.yaml", "live.yaml"] {
        for new in ["", "old-"] {
            repository.validate(&format!("{new}same.yaml --old {old}")).expect(0, &["0 warnings"]);
            let place = format!("{new}other.yaml:4:");
            repository
                .validate(&format!("{new}other.yaml --old {old}"))
                .expect(1, &[&place, "spec.ordering", "immutable"]);
        }
    }
    repository
        .validate("old-same.yaml --old live.yaml --apply replace")
        .expect(1, &["spec.encryption", "drops what only v1"]);
}

#[test]
fn a_webhook_that_crdc_cannot_run_raises_no_false_alarm() {
    let object = |version, spec| {
        format!("apiVersion: example.com/{version}\nkind: Box\nmetadata: {{name: a}}\nspec: {{{spec}: x}}\n")
    };
    let definitions = format!("{}---\n{ELSEWHERE}", lossy());
    let repository = Repository::new(&[
        ("crds/box.yaml", &definitions),
        ("old.yaml", &object("v1", "old")),
        ("new.yaml", &object("v2", "new")),
    ]);
    repository.validate("new.yaml --old old.yaml").expect(0, &["new.yaml:1:13: warning", "which crdc cannot convert"]);
    repository.crdc("convert --crds crds old.yaml").expect(1, &["cannot be converted"]);
}

#[test]
fn review_answers_with_what_a_server_would_store_and_show() {
    let review = |repository: &Repository, request| {
        run(&mut repository.command("review --crds crds"), &format!("{request}\n")).expect(0, &[]).json()
    };
    let object = json!({"apiVersion": "messaging.example.com/v1alpha1", "kind": "Queue", "metadata": {"name": "a"}, "spec": {"size": "1Gi", "retention": "24h"}});
    assert_eq!(review(&with_queue(&[]), json!({"object": object}))["object"]["spec"], object["spec"]);

    // The old object has the defaults of the stored version, and so lacks this one.
    let fixed = "a: {type: object, x-kubernetes-validations: [{rule: self == oldSelf}], properties: {b: {type: string, default: x}}}";
    let definition = crd(&[fixed, "a: {type: object, properties: {b: {type: string}}}"]);
    let object = json!({"apiVersion": "example.com/v1", "kind": "Box", "metadata": {"name": "a"}, "spec": {"a": {}}});
    let answer =
        review(&Repository::new(&[("crds/box.yaml", &definition)]), json!({"object": object, "oldObject": object}));
    assert_eq!(answer["causes"][0]["field"], "spec.a");
}

#[test]
fn export_wires_the_webhook_and_its_guard() {
    let said =
        ["strategy: Webhook", "path: \"/convert\"", "kind: ValidatingWebhookConfiguration", "path: \"/validate\""];
    with_queue(&[]).crdc("export crds --kind Queue").expect(0, &said).expect(0, &["inject-ca-from: crdc/crdc-webhook"]);

    let with_own = |url: &str| {
        let webhook = format!("{{conversionReviewVersions: [v1], clientConfig: {{url: '{url}'}}}}");
        let own = crd(&[BOTH; 2])
            .replace("  versions:", &format!("  conversion: {{strategy: Webhook, webhook: {webhook}}}\n  versions:"));
        Repository::new(&[("in/crd.yaml", &own), ("in/c.yaml", &conversion(&[]))]).crdc("export in")
    };
    with_own("https://example.com/hooks/convert")
        .expect(0, &["https://example.com/hooks/validate"])
        .never("inject-ca-from");
    with_own("https://example.com/other").expect(0, &["warning: this webhook's path does not end in /convert"]);
}

#[test]
fn a_draft_passes_the_checks_and_marks_its_guesses() {
    let (definition, _) = QUEUE.split_once("---\n").unwrap();
    let repository = Repository::new(&[("in/crd.yaml", definition)]);
    let draft = repository.crdc("convert --draft in");
    draft.expect(
        0,
        &[
            "- {from: spec.size, to: spec.storage.size}  # guess",
            "- {from: spec.topic, to: spec.topics, as: list}  # guess",
            "- {from: spec.retention, to: spec.retentionSeconds, as: seconds}  # guess",
            "to: spec.ordering, values: {\"fifo\": \"Strict\", \"any\": \"None\"}}",
            "as: entries, key: \"name\", value: \"value\"}",
            "- {to: spec.storage.class}  # guess",
        ],
    );
    repository.write("in/draft.yaml", &draft.stdout);
    repository.crdc("check in --deny-warnings").expect(0, &[]);
    repository.crdc("convert --draft in").expect(2, &["lack a Conversion"]);

    let third = Repository::new(&[("in/crd.yaml", &crd(&[BOTH; 3])), ("in/c.yaml", &conversion(&[]))]);
    third.crdc("convert --draft in").expect(0, &["from: v2\nto: v3\nfields: []"]).never("from: v1");
}
