//! Twins, `extract` and `merge` against a real server's server-side apply.

use crdc_option_tests::all::ships_example_com::v1::{Fleet, PartialFleet, fleet};
use crdc_testkit::{Cluster, Random};
use kube::api::{Api, Patch, PatchParams};
use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::{Value, from_value, json, to_value};

use crate::{fleet, fleet_json};

struct Server {
    api: Api<Fleet>,
    _cluster: Cluster,
}

impl Server {
    async fn start() -> Self {
        let cluster = Cluster::start();
        cluster.apply(&serde_json::to_string(&Fleet::crd()).unwrap());
        let kubeconfig = Kubeconfig::read_from(cluster.kubeconfig()).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap();
        config.proxy_url = None;
        Self { api: Api::namespaced(config.try_into().unwrap(), "default"), _cluster: cluster }
    }

    async fn apply(&self, manager: &str, twin: &PartialFleet) -> Fleet {
        let name = twin.metadata.name.as_deref().unwrap();
        let applied = self.api.patch(name, &PatchParams::apply(manager).force(), &Patch::Apply(twin)).await;
        applied.unwrap_or_else(|error| panic!("{error}: {}", to_value(twin).unwrap()))
    }
}

#[tokio::test]
#[ignore = "needs kube-apiserver and etcd"]
async fn a_manager_sends_and_extracts_only_its_own_fields() {
    let server = Server::start().await;
    let theirs = json!({
        "endpoints": [{"port": "web"}], "selector": {"matchLabels": {"app": "a"}}, "weights": {"east": 1},
        "ports": [{"port": 80, "name": "web"}], "token": {"key": "k", "name": "theirs"},
    });
    server.apply("them", &fleet(theirs.clone())).await;

    let mine = Fleet::partial("a").with_spec(fleet::PartialSpec::default().with_sample_limit(0));
    let stored = server.apply("me", &mine).await;
    let spec = stored.spec.as_ref().unwrap();
    assert_eq!((spec.sample_limit, spec.endpoints.len()), (Some(0), 1));
    assert_eq!(spec.selector.match_labels.as_ref().unwrap()["app"], "a");
    assert_eq!(stored.extract("me"), Some(mine.with_namespace("default")));
    assert_eq!(to_value(stored.extract("them")).unwrap()["spec"], theirs);
    assert_eq!(stored.extract("nobody"), Some(Fleet::partial("a").with_namespace("default")));

    // An empty object or list is owned without what others put into it, and an item without their fields.
    let outlines = json!({"weights": {}, "ports": [{"port": 80}], "token": {"key": "k"}});
    let stored = server.apply("outliner", &fleet(outlines.clone())).await;
    assert_eq!(to_value(stored.extract("outliner")).unwrap()["spec"], outlines);

    // What an edited twin leaves out is given up.
    let mut edited = stored.extract("me").unwrap();
    edited.spec = Some(fleet::PartialSpec::default().with_ratio(0.5));
    let spec = server.apply("me", &edited).await.spec.unwrap();
    assert_eq!((spec.sample_limit, spec.ratio), (None, Some(0.5)));

    let status = Fleet::partial("a").with_status(fleet::PartialStatus::default().with_ready(0));
    let stored = server.api.patch_status("a", &PatchParams::apply("me"), &Patch::Apply(&status)).await.unwrap();
    assert_eq!(stored.extract_status("me"), Some(status.with_namespace("default")));
    assert_eq!(stored.extract("me"), Some(edited));
}

#[tokio::test]
#[ignore = "needs kube-apiserver and etcd"]
async fn merging_and_extracting_agree_with_the_server_on_random_twins() {
    const MANAGERS: [&str; 5] = ["a", "b", "c", "d", "e"];
    let server = Server::start().await;
    for seed in 1..=Random::rounds(25) as u64 {
        let mut random = Random(seed);
        let name = format!("random-{seed}");
        let mut base: PartialFleet = fleet(json!({"endpoints": [], "selector": {}}));
        base.metadata.name = Some(name.clone());
        let mut stored = server.apply("base", &base).await;

        for manager in MANAGERS {
            let sent = random_twin(&mut random, &name);
            let twin = from_value(sent.clone()).unwrap();
            let mut predicted = stored.clone();
            predicted.merge(&twin).unwrap();
            stored = server.apply(manager, &twin).await;
            assert_eq!(content(&predicted.defaulted()), content(&stored), "merging {sent}");
        }

        for manager in MANAGERS {
            let extracted = stored.extract(manager).unwrap();
            let again = server.apply(manager, &extracted).await;
            let said = format!("{manager} applied {}", to_value(&extracted).unwrap());
            assert_eq!(content(&again), content(&stored), "{said}");
            assert_eq!(owned_fields(&again, manager), owned_fields(&stored, manager), "{said}");
            stored = again;
        }
    }
}

/// All that a twin can set.
fn content(object: &Fleet) -> Value {
    let json = to_value(object).unwrap();
    let metadata = &json["metadata"];
    json!([json["spec"], metadata["labels"], metadata["finalizers"], metadata["ownerReferences"]])
}

/// Less the claim that a null makes on `tags`: once others have filled the list, it is extracted as an empty one.
fn owned_fields(object: &Fleet, manager: &str) -> Value {
    let mut entries = object.metadata.managed_fields.iter().flatten();
    let entry = entries.find(|entry| entry.manager.as_deref() == Some(manager));
    let mut owned = entry.and_then(|entry| entry.fields_v1.clone()).unwrap_or_default().0;
    if let Some(spec) = owned["f:spec"].as_object_mut() {
        spec.retain(|field, below| field != "f:tags" || *below != json!({}));
    }
    owned
}

fn random_twin(random: &mut Random, name: &str) -> Value {
    let mut ports = Vec::new();
    for key in some(
        random,
        &[json!({"port": 1}), json!({"port": 1, "protocol": "UDP"}), json!({"port": 2}), json!({"port": 3})],
    ) {
        let mut port = json!({"name": word(random), "zones": words(random)});
        port = some_members(random, port);
        port.as_object_mut().unwrap().extend(key.as_object().unwrap().clone());
        ports.push(port);
    }
    let finalizers = some(random, &[json!("example.com/a"), json!("example.com/b"), json!("example.com/c")]);
    let child_finalizers = [random.pick(&["example.com/a", "example.com/b"])];
    let spec = json!({
        "sampleLimit": random.below(2),
        "note": if random.below(2) == 0 { json!(null) } else { word(random) },
        "endpoints": [{"port": word(random)}],
        "selector": {"matchLabels": keyed(random, word)},
        "ports": ports,
        "tags": if random.below(4) == 0 { json!(null) } else { words(random) },
        "weights": if random.below(4) == 0 { json!(null) } else { keyed(random, |random| random.below(3).into()) },
        "limits": keyed(random, |random| random.below(3).into()),
        "crews": keyed(random, words),
        "extra": keyed(random, |random| keyed(random, words)),
        "child": {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "c", "finalizers": child_finalizers}, "data": keyed(random, word)},
        "resources": {"limits": keyed(random, |random| random.below(3).into())},
        "tolerations": [{"key": word(random), "graceSeconds": random.below(3)}],
        "token": {"key": word(random)},
    });
    let owner = |uid| json!({"apiVersion": "v1", "kind": "Pod", "name": "owner", "uid": uid});
    let mut owners = some(random, &[owner("1"), owner("2"), owner("3")]);
    if let Some(first) = owners.first_mut()
        && random.below(2) == 0
    {
        first["blockOwnerDeletion"] = true.into();
    }

    let mut twin = fleet_json(some_members(random, spec));
    let mut metadata = json!({"labels": keyed(random, word), "finalizers": finalizers, "ownerReferences": owners});
    // The server stores an empty one of these as none.
    metadata.as_object_mut().unwrap().retain(|_, value| *value != json!([]) && *value != json!({}));
    twin["metadata"] = some_members(random, metadata);
    twin["metadata"]["name"] = name.into();
    twin
}

/// Some of `choices`, in any order.
fn some(random: &mut Random, choices: &[Value]) -> Vec<Value> {
    let mut left = choices.to_vec();
    let count = random.below(left.len() + 1);
    (0..count).map(|_| left.swap_remove(random.below(left.len()))).collect()
}

fn some_members(random: &mut Random, mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|_, _| random.below(2) == 0);
    object
}

fn word(random: &mut Random) -> Value {
    ["x", "y", "z"][random.below(3)].into()
}

fn words(random: &mut Random) -> Value {
    some(random, &["p", "q", "r", "s", "t"].map(Value::from)).into()
}

fn keyed(random: &mut Random, value: fn(&mut Random) -> Value) -> Value {
    let all = ["k", "l", "m"].into_iter().map(|key| (key, value(random))).collect();
    some_members(random, all)
}
