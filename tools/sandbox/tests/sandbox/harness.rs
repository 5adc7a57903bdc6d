//! What only the sandbox has: `settle`, its history, and its refusal of what it does not model.

use std::sync::Arc;
use std::time::Duration;

use crdc_sandbox::{Error, Sandbox, Verb};
use futures_util::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::{ConfigMap, Pod};
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::runtime::{Controller, watcher};
use kube::{Api, ResourceExt};
use serde_json::{Value, json};

use crate::server::{APPLY, Ask, MERGE, validator};

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn map(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}})
}

/// A sandbox with one ConfigMap, and a controller that gives it the data which `next` makes of it.
async fn with_controller(next: fn(&ConfigMap) -> Value, then: Action) -> Sandbox {
    let sandbox = Sandbox::in_memory(validator());
    let maps = Api::<ConfigMap>::default_namespaced(sandbox.client());
    let reconcile = move |map: Arc<ConfigMap>, maps: Arc<Api<ConfigMap>>| {
        let then = then.clone();
        async move {
            let patch = Patch::Merge(json!({"data": next(&map)}));
            maps.patch(&map.name_any(), &PatchParams::default(), &patch).await.map(|_| then)
        }
    };
    let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(300));
    tokio::spawn(
        Controller::new(maps.clone(), watcher::Config::default()).run(reconcile, retry, Arc::new(maps)).count(),
    );
    sandbox.apply(&map("a")).await.unwrap();
    sandbox
}

#[tokio::test]
async fn a_controller_that_only_repeats_itself_settles() {
    let sandbox = with_controller(|_| json!({"a": "1"}), Action::requeue(Duration::from_secs(60))).await;
    sandbox.settle().await.unwrap();
    let patches = sandbox.requests().iter().filter(|request| request.verb == Verb::Patch).count();
    assert!((10..15).contains(&patches), "{patches}");
    let rules = sandbox.role("default", "a").unwrap().rules.unwrap();
    assert_eq!(
        json!(rules),
        json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list", "watch", "patch"]}])
    );
    assert!(sandbox.role("other", "a").unwrap_err().to_string().contains("needs a ClusterRole"));
}

#[tokio::test(start_paused = true)]
async fn one_that_sets_itself_off_does_not() {
    let sandbox = with_controller(|map| json!({"seen": map.resource_version()}), Action::await_change()).await;
    let error = sandbox.settle().await.unwrap_err();
    assert_eq!(error.to_string(), "the operator never settles; it repeats:\n  100 times patch configmaps default/a\n");
}

#[tokio::test]
async fn nor_does_one_that_is_refused_for_ever() {
    let sandbox = with_controller(|_| json!({"a b": ""}), Action::await_change()).await.with_faults(7);
    let message = sandbox.settle().await.unwrap_err().to_string();
    assert!(message.contains("patch configmaps default/a: 422") && message.contains("the seed 7"), "{message}");
}

#[tokio::test]
async fn nor_one_that_reads_without_a_pause() {
    let sandbox = Sandbox::in_memory(validator());
    let maps = Api::<ConfigMap>::default_namespaced(sandbox.client());
    tokio::spawn(async move { while maps.get("a").await.is_err() {} });
    assert!(matches!(sandbox.settle().await, Err(Error::Restless { repeated, .. }) if repeated[0].0.verb == Verb::Get));
}

#[tokio::test]
async fn what_is_not_modelled_fails_the_test_even_if_the_operator_ignores_it() {
    let sandbox = Sandbox::in_memory(validator());
    let _ = Api::<Pod>::default_namespaced(sandbox.client()).evict("a", &Default::default()).await;
    assert!(sandbox.settle().await.unwrap_err().to_string().contains("does not model pods/eviction"));

    let webhooks = json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration", "metadata": {"name": "a"}});
    assert!(sandbox.apply(&webhooks).await.unwrap_err().to_string().contains("does not model admission webhooks"));
    let mut crd: Value = serde_json::from_str(validator().manifests()[0]).unwrap();
    crd["spec"]["names"]["shortNames"] = json!(["other"]);
    assert!(sandbox.apply(&crd).await.unwrap_err().to_string().contains("changing or deleting a CRD"));
    let mut deep = json!({"apiVersion": "sea.example.com/v1", "kind": "Harbour", "metadata": {"name": "a"}});
    deep["status"] = (0..300).fold(json!(1), |inner, _| json!({"a": inner}));
    assert!(sandbox.apply(&deep).await.unwrap_err().to_string().contains("256 levels"));
}

#[tokio::test]
async fn the_deepest_object_that_is_merged_fits_the_stack() {
    let sandbox = &Sandbox::in_memory(validator());
    let url = "/apis/sea.example.com/v1/harbours/a?fieldManager=m";
    for (content_type, leaf) in [(APPLY, 1), (APPLY, 2), (MERGE, 3)] {
        let status = (1..256).fold(json!(leaf), |inner, _| json!({"a": inner}));
        let deep =
            json!({"apiVersion": "sea.example.com/v1", "kind": "Harbour", "metadata": {"name": "a"}, "status": status});
        assert!(Ask::patch(url, content_type, deep).of(sandbox).await.code < 300);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watch_has_bookmarks_and_expires_with_the_history() {
    let sandbox = &Sandbox::in_memory(validator());
    sandbox.apply(&map("a")).await.unwrap();
    let idle = Ask::get(format!("{MAPS}?watch=true&allowWatchBookmarks=true&timeoutSeconds=90&resourceVersion=2"));
    assert_eq!(
        idle.of(sandbox).await.body,
        json!([{"type": "BOOKMARK", "object": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"resourceVersion": "2"}}}])
    );

    let streamed = watcher(Api::<ConfigMap>::all(sandbox.client()), watcher::Config::default().streaming_lists());
    let events: Vec<_> = streamed.take(2).try_collect().await.unwrap();
    assert!(matches!(
        events[..],
        [watcher::Event::Init, watcher::Event::InitApply(_)] | [watcher::Event::InitApply(_), watcher::Event::InitDone]
    ));

    for number in 0..=10_000 {
        let harbour =
            json!({"apiVersion": "sea.example.com/v1", "kind": "Harbour", "metadata": {"name": format!("h{number}")}});
        sandbox.apply(&harbour).await.unwrap();
    }
    let answer = idle.of(sandbox).await;
    assert_eq!(
        (answer.code, &answer.body[0]["type"], &answer.body[0]["object"]["code"]),
        (200, &json!("ERROR"), &json!(410))
    );
}

#[tokio::test]
async fn a_seed_deals_the_same_faults_and_some_seed_deals_each_kind() {
    let dealt = async |seed| {
        let sandbox = Sandbox::in_memory(validator()).with_faults(seed);
        let maps = Api::<ConfigMap>::default_namespaced(sandbox.client());
        sandbox.apply(&map("a")).await.unwrap();
        tokio::spawn(watcher(maps.clone(), watcher::Config::default()).count());
        for number in 0..5 {
            let mut map = maps.get("a").await.unwrap();
            map.data = Some([("a".to_owned(), number.to_string())].into());
            let _ = maps.replace("a", &Default::default(), &map).await;
        }
        sandbox.settle().await.unwrap();
        sandbox.faults().join("; ")
    };
    let mut all = String::new();
    for seed in 0..20 {
        let faults = dealt(seed).await;
        assert_eq!(faults, dealt(seed).await);
        all += &faults;
    }
    for kind in ["a failed", "seemed to fail", "met a conflict", "lagged", "missed events"] {
        assert!(all.contains(kind), "no seed has `{kind}`: {all}");
    }
}
