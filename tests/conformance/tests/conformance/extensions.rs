//! Immutability, exclusive groups and references. The expected answers are model-labelled from the manual.

use std::sync::Mutex;

use crdc_conformance::crds::odd_example_com::v1::Link;
use crdc_conformance::{CASES, EXAMPLES};
use crdc_generated::messaging_example_com::v1::Subscription;
use crdc_runtime::Request;
use crdc_runtime::references::{Lookup, LookupError, Manifests, ResolveError, State, Target};
use pollster::block_on;
use serde_json::{Value, from_value, json, to_value};

fn object(kind: &str, mut spec: Value, changes: &Value) -> Value {
    changes.as_object().unwrap().iter().for_each(|(key, value)| spec[key] = value.clone());
    json!({"apiVersion": "messaging.example.com/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

fn topic(changes: Value) -> Value {
    object("Topic", json!({"tenantRef": {"name": "shop"}, "region": "us-east"}), &changes)
}

fn subscription(changes: Value) -> Value {
    object("Subscription", json!({"topicRef": {"name": "a"}, "endpoint": "https://example.com"}), &changes)
}

/// The fields at fault, joined by spaces.
fn faults(new: &Value, old: Option<&Value>, user: &str) -> String {
    let (new, old) = (new.to_string(), old.map(Value::to_string));
    let request =
        old.as_ref().map_or(Request::create(new.as_bytes()), |old| Request::update(new.as_bytes(), old.as_bytes()));
    let causes = EXAMPLES.review(request.by(user)).object.err().into_iter().flat_map(|invalid| invalid.causes);
    causes.map(|cause| cause.field).filter(|field| field != "<nil>").collect::<Vec<_>>().join(" ")
}

#[test]
fn updates_are_judged_by_each_mark() {
    let schemas = |items: &[(i64, &str)]| json!({"schemas": items.iter().map(|(version, encoding)| json!({"version": version, "encoding": encoding})).collect::<Value>()});
    let compaction = json!({"compaction": {"keyField": "id"}});
    let both = json!({"retention": "1h", "compaction": {"keyField": "id"}});
    for (old, new, expected) in [
        (json!({}), json!({"partitions": 4}), ""),
        (json!({}), json!({"region": "eu-west", "tenantRef": {"external": "1"}}), "spec.region spec.tenantRef"),
        (json!({}), json!({"region": 5}), "spec.region spec.region"),
        (schemas(&[(1, "json"), (2, "avro")]), schemas(&[(3, "json"), (2, "avro"), (1, "json")]), ""),
        (schemas(&[(1, "json"), (2, "avro")]), schemas(&[(2, "json")]), "spec.schemas spec.schemas[0].encoding"),
        (schemas(&[(1, "json")]), json!({}), "spec.schemas"),
        (json!({}), compaction.clone(), ""),
        (json!({"retention": "1h"}), compaction.clone(), "spec"),
        (json!({"retention": "1h"}), both.clone(), "spec"),
        (both.clone(), both.clone(), ""),
        (both, compaction, ""),
    ] {
        assert_eq!(faults(&topic(new.clone()), Some(&topic(old.clone())), "someone"), expected, "{old} to {new}");
    }
}

#[test]
fn an_annotation_can_be_set_once_and_an_exempt_user_skips_only_immutability() {
    const MIGRATOR: &str = "system:serviceaccount:messaging:migrator";
    let on = |cluster: Value| {
        let mut topic = topic(json!({}));
        topic["metadata"]["annotations"] = json!({"messaging.example.com/cluster": cluster});
        topic
    };
    let (blue, field) = (on(json!("blue")), "metadata.annotations[messaging.example.com/cluster]");
    assert_eq!(faults(&blue, Some(&topic(json!({}))), ""), "");
    assert_eq!(faults(&topic(json!({})), Some(&blue), ""), field);
    assert_eq!(faults(&on(json!("green")), Some(&blue), &format!("{MIGRATOR}-2")), field);
    assert_eq!(faults(&on(json!("green")), Some(&blue), MIGRATOR), "");
    assert_eq!(faults(&topic(json!({"partitions": 0})), Some(&blue), MIGRATOR), "spec.partitions spec.partitions");
}

#[test]
fn references_are_checked_without_a_look_up_and_ratchet() {
    let route = |reference: Value| json!({"routes": [{"match": {}, "forwardRef": reference}]});
    for (broken, expected) in [
        (subscription(json!({"topicPath": "x"})), "spec.topicRef"),
        (subscription(json!({"topicRef": null})), "spec.topicRef"),
        (subscription(json!({"topicRef": {"name": ""}})), "spec.topicRef"),
        (subscription(route(json!({"name": "b", "namespace": "other"}))), "spec.routes[0].forwardRef"),
        (subscription(route(json!({"name": "b", "namespace": "default"}))), ""),
        (topic(json!({"tenantRef": {"name": "a", "external": "1"}})), "spec.tenantRef"),
    ] {
        assert_eq!(faults(&broken, None, ""), expected, "{broken}");
        assert_eq!(faults(&broken, Some(&broken), ""), "", "{broken}");
    }
}

#[test]
fn clearing_leaves_only_the_reference() {
    let kept = json!({"match": {}, "forwardPath": "by/hand", "forward": "by/hand"});
    let written_back = json!({"match": {}, "forwardRef": {"name": "b"}, "forwardPath": "x", "forward": "x"});
    let object = subscription(json!({"topicPath": "x", "routes": [kept, written_back]}));
    let cleared = EXAMPLES.clear_resolved(object.to_string().as_bytes()).unwrap();
    let mut stored: Subscription = from_value(object).unwrap();
    assert_eq!(stored.validate().unwrap_err().causes.len(), 2);
    stored.clear_resolved();
    assert_eq!(
        to_value(&stored).unwrap(),
        subscription(json!({"routes": [kept, {"match": {}, "forwardRef": {"name": "b"}}]}))
    );
    assert_eq!(stored.validate(), Ok(()));
    assert_eq!(stored, serde_json::from_str(&cleared).unwrap());
}

/// Notes what it is asked for.
struct Recording(Manifests, Mutex<Vec<String>>);

impl Lookup for Recording {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        self.1.lock().unwrap().push(target.to_string());
        self.0.get(target).await
    }
}

fn among(objects: &[Value]) -> Recording {
    let mut manifests = Manifests::new();
    objects.iter().for_each(|object| manifests.insert(object.to_string().as_bytes()).unwrap());
    Recording(manifests, Mutex::default())
}

#[test]
fn resolving_gives_a_typed_view_and_fetches_each_target_once() {
    let mut ready = topic(json!({}));
    ready["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    let tenant = json!({"apiVersion": "accounts.example.com/v1", "kind": "Tenant", "metadata": {"name": "shop"}, "spec": {"account": "000001"}});
    let lookup = among(&[ready, tenant]);
    let object: Subscription =
        from_value(subscription(json!({"routes": [{"match": {}}, {"match": {}, "forwardRef": {"name": "a"}}]})))
            .unwrap();
    let listed: Vec<_> =
        object.references().into_iter().map(|reference| (reference.field, reference.target.unwrap().name)).collect();
    assert_eq!(listed, [("spec.topicRef".into(), "a".into()), ("spec.routes[1].forwardRef".into(), "a".into())]);

    let view = block_on(object.resolve(&lookup)).unwrap();
    let path = "accounts/000001/us-east/topics/a";
    assert_eq!((view.topic_ref.as_deref(), view.token_secret), (Some(path), None));
    assert_eq!(
        (view.routes_forward_ref[0].field.as_str(), view.routes_forward_ref[0].value.as_str()),
        ("spec.routes[1].forwardRef", path)
    );
    assert_eq!(
        *lookup.1.lock().unwrap(),
        [r#"Topic.messaging.example.com "default/a""#, r#"Tenant.accounts.example.com "shop""#]
    );

    let json = serde_json::to_vec(&object).unwrap();
    assert_eq!(EXAMPLES.references(&json), Ok(object.references()));
    let values: Vec<_> = EXAMPLES.resolve(&json, &lookup).into_iter().map(|outcome| outcome.unwrap().value).collect();
    assert_eq!(values, [path, path]);
}

#[test]
fn each_failure_has_its_state_and_says_whether_to_wait() {
    let link = |name: &str, spec: Value| json!({"apiVersion": "odd.example.com/v1", "kind": "Link", "metadata": {"name": name}, "spec": spec});
    let built_in = |api_version: &str, kind: &str, name: &str, labels: Value, conditions: &[&str]| {
        let conditions: Value = conditions.iter().map(|name| json!({"type": name, "status": "True"})).collect();
        json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "labels": labels}, "status": {"conditions": conditions}})
    };
    let lookup = among(&[
        link("top", json!({"alias": "t", "parentRef": {"external": "org"}})),
        link("middle", json!({"parentRef": {"name": "top"}})),
        link("orphan", json!({})),
        link("loop", json!({"parentRef": {"name": "subject"}})),
        built_in("v1", "ConfigMap", "settings", json!({"example.com/team": "teams/red"}), &[]),
        built_in("apps/v1", "Deployment", "up", json!({}), &["Available"]),
        built_in("apps/v1", "Deployment", "failing", json!({}), &["Available", "ReplicaFailure"]),
    ]);
    let owner = |tier: &str, reference: Value| json!({"tier": tier, "owners": {"x": reference}});
    for (spec, expected) in [
        (json!({"parentRef": {"name": "middle"}}), Ok("org/t/middle")),
        (json!({"parentRef": {"name": "orphan"}}), Err((State::MissingValue, true))),
        (json!({"parentRef": {"name": "loop"}}), Err((State::Cycle, false))),
        (owner("paid", json!({"name": "settings"})), Ok("teams/red/settings")),
        (owner("free", json!({"name": "up"})), Ok("up")),
        (owner("paid", json!({"kind": "Deployment", "name": "failing"})), Err((State::NotReady, true))),
        (owner("free", json!({"name": "up", "namespace": "other"})), Err((State::NotFound, true))),
        (owner("free", json!({"kind": "ConfigMap", "name": "settings"})), Err((State::NoTarget, false))),
    ] {
        let subject: Link = from_value(link("subject", spec.clone())).unwrap();
        let outcome = match block_on(subject.resolve(&lookup)) {
            Ok(view) => Ok(view.parent_ref.unwrap_or_else(|| view.owners[0].value.clone())),
            Err(ResolveError::Unresolved(failures)) => Err((failures[0].state, failures[0].should_retry())),
            Err(other) => panic!("{other}"),
        };
        assert_eq!(outcome, expected.map(str::to_owned), "{spec}");

        let untyped = CASES.resolve(&serde_json::to_vec(&subject).unwrap(), &lookup).remove(0);
        let untyped = untyped.map(|resolved| resolved.value).map_err(|failure| (failure.state, failure.should_retry()));
        assert_eq!(untyped, outcome, "{spec}");
    }
}
