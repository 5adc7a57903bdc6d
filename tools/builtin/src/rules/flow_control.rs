//! Priority and fairness among requests to the server.

use crdc_document::Document;
use serde_json::{Value, json};

use super::admission::wildcard_alone;
use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;
use crate::spot::Spot;

/// A hand of queues is dealt from a hash of this many bits.
const HASH_BITS: f64 = 60.0;

pub(super) fn schema(Judged { new: schema, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = schema.get("spec");
    let precedence = spec.get("matchingPrecedence");
    match schema.at("metadata.name").text() {
        "exempt" => must_be(spec, &own_schema("exempt", 1, &["system:masters"]), faults),
        "catch-all" => {
            let mut own = own_schema("catch-all", 10_000, &["system:unauthenticated", "system:authenticated"]);
            own["distinguisherMethod"] = json!({"type": "ByUser"});
            must_be(spec, &own, faults);
        }
        _ if precedence.int() == Some(1) => faults.invalid(precedence, "only the schema exempt can have 1"),
        _ => {}
    }
}

fn own_schema(name: &str, precedence: i64, groups: &[&str]) -> Value {
    let subjects: Vec<_> = groups.iter().map(|group| json!({"kind": "Group", "group": {"name": group}})).collect();
    let all = ["*"];
    let resources = json!({"verbs": all, "apiGroups": all, "resources": all, "namespaces": all, "clusterScope": true});
    json!({
        "priorityLevelConfiguration": {"name": name},
        "matchingPrecedence": precedence,
        "rules": [{
            "subjects": subjects,
            "resourceRules": [resources],
            "nonResourceRules": [{"verbs": all, "nonResourceURLs": all}],
        }],
    })
}

/// For the objects that every server keeps.
fn must_be(spec: Spot<'_>, own: &Value, faults: &mut Faults<'_, '_>) {
    let mut doc = Document::new();
    if let Ok(own) = doc.parse_json_str(&own.to_string())
        && faults.differs(spec, doc.node(own).into())
    {
        faults.invalid(spec, "the server keeps an object of this name, whose spec is fixed");
    }
}

pub(super) fn rules(Judged { new: rules, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if rules.get("resourceRules").is_empty() && rules.get("nonResourceRules").is_empty() {
        faults.required(rules, "must have resourceRules or nonResourceRules");
    }
    for list in [rules.each("resourceRules.*.*"), rules.each("nonResourceRules.*.*")].concat() {
        wildcard_alone(list, faults);
    }
    for rule in rules.get("resourceRules").items() {
        let namespaces = rule.get("namespaces");
        if namespaces.is_empty() && !rule.get("clusterScope").may_be_true() {
            faults.required(namespaces, "a rule without clusterScope needs at least one");
        }
        namespaces.items().filter(|name| name.text() != "*").for_each(|name| faults.format(name, Format::DnsLabel));
    }
}

pub(super) fn subject(Judged { new: subject, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let field = match subject.get("kind").text() {
        "Group" => "group",
        "ServiceAccount" => "serviceAccount",
        "User" => "user",
        _ => return,
    };
    faults.require(subject.get(field), "the subject's kind needs it");
    let account = subject.at("serviceAccount.name");
    if account.text() != "*" {
        faults.format(account, Format::DnsSubdomain);
    }
}

pub(super) fn level(Judged { new: level, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = level.get("spec");
    let name = level.at("metadata.name").text();
    let kind = spec.get("type");
    if kind.exists() && (name == "exempt") != (kind.text() == "Exempt") {
        faults.invalid(kind, "must be Exempt in the level named exempt, and only there");
    }
    match kind.text() {
        "Exempt" => faults.forbid(spec.get("limited"), "is only for the type Limited"),
        "Limited" => {
            faults.require(spec.get("limited"), "the type Limited needs it");
            faults.forbid(spec.get("exempt"), "is only for the type Exempt");
        }
        _ => {}
    }
    if name == "catch-all" {
        let limited = json!({"nominalConcurrencyShares": 5, "lendablePercent": 0, "limitResponse": {"type": "Reject"}});
        must_be(spec, &json!({"type": "Limited", "limited": limited}), faults);
    }
    if level.get("apiVersion").text().ends_with("/v1") {
        let marker =
            level.at("metadata.annotations").get("flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares");
        faults.forbid(marker, "is only for v1beta3");
    }
}

pub(super) fn response(Judged { new: response, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let queuing = response.get("queuing");
    match response.get("type").text() {
        "Queue" => faults.require(queuing, "the type Queue needs it"),
        "Reject" => faults.forbid(queuing, "is only for the type Queue"),
        _ => {}
    }
    let size = queuing.get("handSize");
    let (Some(hand), Some(queues)) = (size.int(), queuing.get("queues").int()) else { return };
    if hand > queues {
        faults.invalid(size, &format!("must be no more than queues, which is {queues}"));
    } else if ((queues as f64).log2() * hand as f64).ceil() > HASH_BITS {
        faults.invalid(size, &format!("a hand of this size from {queues} queues takes more than {HASH_BITS} bits"));
    }
}
