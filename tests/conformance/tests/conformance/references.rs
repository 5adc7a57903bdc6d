//! Keys, Secrets, selectors, long chains, stores and the index. The expected answers are model-labelled from the manual.

use crdc_conformance::CASES;
use crdc_conformance::crds::VALIDATOR;
use crdc_conformance::crds::odd_example_com::v1::{Flag, Link, Picker, Pool, link, pool};
use crdc_runtime::Request;
use crdc_runtime::references::{Index, Lookup, Manifests, ResolveError, State, Stores};
use crdc_runtime::support::Batch;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, Secret};
use kube_core::Resource;
use kube_runtime::reflector::store::{Store, Writer};
use kube_runtime::watcher::Event;
use pollster::block_on;
use serde_json::{Value, from_value, json, to_string};

const PASSWORD: &str = "hunter2";
const ENCODED: &str = "aHVudGVyMg==";

fn link(name: &str, spec: Value) -> Link {
    from_value(json!({"metadata": {"name": name, "namespace": "shop"}, "spec": spec})).unwrap()
}

fn child_of(parent: &str, name: &str) -> Link {
    link(name, json!({"parentRef": {"name": parent}}))
}

fn top(name: &str) -> Link {
    link(name, json!({"parentRef": {"external": "org"}}))
}

fn credentials() -> Manifests {
    let metadata = json!({"name": "db", "namespace": "shop"});
    let data = json!({"password": ENCODED, "tls.crt": ENCODED, "both": ENCODED, "empty": "", "store": "/w=="});
    let secret: Secret =
        from_value(json!({"metadata": metadata, "data": data, "stringData": {"both": "new"}})).unwrap();
    let settings: ConfigMap =
        from_value(json!({"metadata": metadata, "data": {"host": "aG9zdA=="}, "binaryData": {"logo": "aGk="}}))
            .unwrap();
    let mut manifests = Manifests::new();
    manifests.add(&secret).unwrap();
    manifests.add(&settings).unwrap();
    manifests.add(&link("db", json!({"passwordRef": {"name": "db", "key": "password"}}))).unwrap();
    manifests
}

fn resolve(link: &Link, lookup: &impl Lookup) -> Result<link::ResolvedReferences, ResolveError> {
    block_on(link.resolve(lookup))
}

#[test]
fn a_key_must_be_in_the_target_and_gives_its_content() {
    let manifests = credentials();
    for (reference, expected) in [
        (json!({"name": "db", "key": "password"}), Ok(PASSWORD.as_bytes())),
        (json!({"name": "db", "key": "tls.crt"}), Ok(PASSWORD.as_bytes())),
        (json!({"name": "db", "key": "both"}), Ok(b"new")),
        (json!({"name": "db", "key": "empty"}), Ok(b"")),
        (json!({"name": "db", "key": "store"}), Ok(&[0xff])),
        (json!({"kind": "ConfigMap", "name": "db", "key": "host"}), Ok(b"aG9zdA==")),
        (json!({"kind": "ConfigMap", "name": "db", "key": "logo"}), Ok(b"hi")),
        (json!({"name": "db", "key": "nope"}), Err((State::MissingValue, r#"Secret "shop/db" has no key "nope""#))),
        (json!({"name": "db"}), Err((State::MissingValue, r#"Secret "shop/db" is named without a key"#))),
        (json!({"name": "no", "key": "password"}), Err((State::NotFound, r#"Secret "shop/no" was not found"#))),
    ] {
        match resolve(&link("a", json!({"passwordRef": reference})), &manifests) {
            Ok(view) => assert_eq!(Ok(view.password_ref.unwrap().bytes()), expected),
            Err(ResolveError::Unresolved(all)) => assert_eq!(Err((all[0].state, all[0].cause.as_str())), expected),
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn a_secret_s_value_is_given_to_the_controller_and_never_shown() {
    let manifests = credentials();
    let subject = link(
        "a",
        json!({"passwordRef": {"name": "db", "key": "password"}, "urlRef": {"name": "db"}, "certificate": "db"}),
    );
    let view = resolve(&subject, &manifests).unwrap();
    assert_eq!(view.url_ref.as_deref(), Some("db://me:hunter2@db"));
    assert_eq!(view.certificate.as_deref(), Some(ENCODED));

    let report = Batch::new(&VALIDATOR, &manifests).resolve(&to_string(&subject).unwrap());
    let values: Vec<_> = report.into_iter().map(|outcome| outcome.unwrap().value).collect();
    assert_eq!(values, ["<secret>"; 3]);

    #[derive(Debug, serde::Deserialize)]
    struct Numbers {
        #[serde(rename = "data")]
        _data: std::collections::BTreeMap<String, u8>,
    }
    let misread = view.all[0].object::<Numbers>().unwrap_err();
    let shown = format!("{view:#?} {:?} {:?} {manifests:?} {misread}", view.all, view.password_ref);
    assert!(!shown.contains(PASSWORD) && !shown.contains(ENCODED), "{shown}");
}

#[test]
fn the_view_has_each_target_and_the_object_that_was_fetched() {
    let mut manifests = Manifests::new();
    manifests.add(&top("top")).unwrap();
    let view = resolve(&child_of("top", "a"), &manifests).unwrap();
    let parent = view.get("spec.parentRef").unwrap();
    assert_eq!(parent.target.as_ref().unwrap().namespace.as_deref(), Some("shop"));
    assert_eq!(parent.object().unwrap(), Some(top("top")));
    assert!(format!("{view:?}").contains(r#"parent_ref: Some("org/top")"#));
    assert_eq!(resolve(&top("a"), &manifests).unwrap().all[0].object::<Link>().unwrap(), None);

    manifests.add(&Pool::new("big", pool::Spec::new(0))).unwrap();
    let view = block_on(Flag { all: Some("big".into()), ..Flag::new("a") }.resolve(&manifests)).unwrap();
    assert_eq!((view.all.as_deref(), view.all_.len()), (Some("big"), 1));
}

#[test]
fn shared_work_gives_each_object_its_own_answer_in_any_order() {
    let mut links = vec![top("n0"), child_of("b", "a"), child_of("a", "b"), child_of("a", "c"), child_of("no", "d")];
    links.extend((1..=103).map(|depth| child_of(&format!("n{}", depth - 1), &format!("n{depth}"))));
    let mut manifests = Manifests::new();
    for link in &links {
        manifests.add(link).unwrap();
    }
    let alone = |link: &Link| match resolve(link, &manifests) {
        Ok(view) => Ok(view.parent_ref.unwrap()),
        Err(ResolveError::Unresolved(all)) => Err(all[0].state),
        Err(other) => panic!("{other}"),
    };
    assert!(alone(&child_of("n99", "n100")).unwrap().ends_with("/n98/n99"));
    assert_eq!(alone(&child_of("n100", "n101")), Err(State::Cycle));
    for _ in ["forwards", "backwards"] {
        let mut batch = Batch::new(&VALIDATOR, &manifests);
        for link in &links {
            let shared = batch.resolve(&to_string(link).unwrap()).remove(0);
            assert_eq!(shared.map(|resolved| resolved.value).map_err(|failure| failure.state), alone(link));
        }
        links.reverse();
    }
}

fn listed<K: Resource<DynamicType = ()> + Clone>(objects: &[K]) -> (Store<K>, Writer<K>) {
    let mut writer = Writer::default();
    for object in objects {
        writer.apply_watcher_event(&Event::InitApply(object.clone()));
    }
    writer.apply_watcher_event(&Event::InitDone);
    (writer.as_reader(), writer)
}

#[test]
fn stores_answer_only_for_what_they_have_listed() {
    let (links, _writer) = listed(&[top("top")]);
    let stores = Stores::new().with(links);
    assert_eq!(resolve(&child_of("top", "a"), &stores).unwrap().parent_ref.as_deref(), Some("org/top"));
    assert_eq!(resolve(&child_of("no", "a"), &stores).unwrap_err().reason(), "TargetNotFound");

    let with_secret = link("a", json!({"certificate": "db"}));
    assert!(resolve(&with_secret, &stores).unwrap_err().to_string().ends_with("no store holds this kind"));
    assert!(resolve(&with_secret, &stores.or_else(credentials())).is_ok());

    let never_listed = Stores::new().with(Writer::<Link>::default().as_reader());
    assert_eq!(resolve(&child_of("top", "a"), &never_listed).unwrap_err().reason(), "LookupFailed");
}

#[test]
fn the_index_maps_a_target_to_whatever_asked_for_it() {
    let leaf = child_of("middle", "leaf");
    let (links, mut writer) = listed(&[leaf.clone(), child_of("top", "middle")]);
    let stores = Stores::new().with(links.clone());
    let index = Index::new(links);
    let mapper = index.mapper();
    let woken_by = |target: Link| mapper(target).into_iter().map(|key| key.name).collect::<Vec<_>>();

    assert!(resolve(&leaf, &index.track(&leaf, &stores)).is_err());
    assert_eq!([woken_by(top("middle")), woken_by(top("top"))], [["leaf"], ["leaf"]]);
    let mut elsewhere = top("top");
    elsewhere.metadata.namespace = Some("other".into());
    assert!(woken_by(elsewhere).is_empty());
    let other_kind: Namespace = from_value(json!({"metadata": {"name": "top"}})).unwrap();
    assert!(index.referrers(&other_kind).is_empty());

    let moved = child_of("another", "leaf");
    assert!(resolve(&moved, &index.track(&moved, &stores)).is_err());
    assert_eq!((woken_by(top("top")).len(), woken_by(top("another")).len()), (0, 1));
    writer.apply_watcher_event(&Event::Delete(moved));
    assert!(woken_by(top("another")).is_empty());
}

fn picker(spec: Value) -> Picker {
    from_value(json!({"metadata": {"name": "p", "namespace": "shop", "ownerReferences": owned_by("1")}, "spec": spec}))
        .unwrap()
}

fn owned_by(uid: &str) -> Value {
    json!([{"apiVersion": "v1", "kind": "Pod", "name": "o", "uid": uid, "controller": true}])
}

fn labelled_maps() -> Vec<ConfigMap> {
    let map = |name: &str, namespace: &str, labels: Value, owner: &str| {
        let metadata =
            json!({"name": name, "namespace": namespace, "labels": labels, "ownerReferences": owned_by(owner)});
        from_value(json!({"metadata": metadata})).unwrap()
    };
    vec![
        map("c", "shop", json!({"tier": "web"}), "1"),
        map("b", "shop", json!({"tier": "web"}), "2"),
        map("d", "shop", json!({}), "2"),
        map("a", "other", json!({"tier": "web"}), "1"),
    ]
}

#[test]
fn a_selector_fills_its_reference_s_field_from_manifests_and_stores() {
    let mut manifests = Manifests::new();
    let mut writer = Writer::default();
    for map in labelled_maps() {
        manifests.add(&map).unwrap();
        writer.apply_watcher_event(&Event::InitApply(map));
    }
    writer.apply_watcher_event(&Event::InitDone);
    let stores = Stores::new().with(writer.as_reader());
    let expression =
        |operator: &str| json!({"matchExpressions": [{"key": "tier", "operator": operator, "values": ["web"]}]});
    for (selector, expected) in [
        (json!({}), "bcd"),
        (json!({"matchLabels": {"tier": "web"}}), "bc"),
        (json!({"matchControllerRef": true}), "c"),
        (expression("In"), "bc"),
        (expression("NotIn"), "d"),
        (expression("Exists"), "bc"),
        (expression("DoesNotExist"), "d"),
    ] {
        let subject = picker(json!({"homeSelector": selector, "peerSelector": selector}));
        assert_eq!(CASES.resolve(to_string(&subject).unwrap().as_bytes(), &manifests).len(), 1 + expected.len());
        for view in [block_on(subject.resolve(&manifests)).unwrap(), block_on(subject.resolve(&stores)).unwrap()] {
            assert_eq!(view.home_ref.unwrap(), expected[..1]);
            assert_eq!(view.peer_refs.iter().map(|peer| peer.value.as_str()).collect::<String>(), expected);
        }
    }
    let failure = block_on(picker(json!({"homeSelector": expression("Near")})).resolve(&manifests)).unwrap_err();
    assert_eq!(failure.reason(), "NoTarget");
}

#[test]
fn the_index_wakes_a_selector_for_any_object_that_it_could_pick() {
    let subject = picker(json!({"homeSelector": {"matchLabels": {"tier": "web"}}}));
    let mut writer = Writer::default();
    writer.apply_watcher_event(&Event::Apply(subject.clone()));
    let index = Index::new(writer.as_reader());
    let failure = block_on(subject.resolve(&index.track(&subject, &Manifests::new()))).unwrap_err();
    assert!(failure.should_retry());
    assert_eq!(labelled_maps().iter().map(|map| index.referrers(map).len()).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn an_optional_reference_and_one_beside_its_literal_may_stay_unresolved() {
    for (spec, succeeds) in [
        (json!({"homeRef": {"name": "z"}}), false),
        (json!({"homeRef": {"name": "z", "optional": false}}), false),
        (json!({"homeRef": {"name": "z", "optional": true}}), true),
        (json!({"homeRef": {"name": "z"}, "home": "given"}), true),
    ] {
        let subject = picker(spec);
        let outcomes = CASES.resolve(to_string(&subject).unwrap().as_bytes(), &Manifests::new());
        assert_eq!(outcomes[0].as_ref().unwrap_err().is_optional, succeeds);
        assert_eq!(block_on(subject.resolve(&Manifests::new())).is_ok(), succeeds);
    }
}

#[test]
fn a_selector_counts_as_its_reference_beside_a_literal() {
    for (spec, expected) in [
        (json!({"home": "a", "homeRef": {"name": "a"}, "homeSelector": {}}), None),
        (json!({"homeSelector": {}, "peerRefs": ["a"], "peerSelector": {}}), None),
        (json!({}), Some("Required value: one of homeRef, homeSelector, home must be set")),
        (
            json!({"home": "a", "peers": ["a"], "peerSelector": {}}),
            Some("Forbidden: only one of peerSelector and peers may be set"),
        ),
    ] {
        let verdict = CASES.review(Request::create(to_string(&picker(spec)).unwrap().as_bytes()));
        let causes = verdict.object.err().map(|invalid| invalid.causes).unwrap_or_default();
        assert_eq!(causes.iter().map(|cause| cause.message.as_str()).collect::<Vec<_>>(), expected.as_slice());
    }
}
