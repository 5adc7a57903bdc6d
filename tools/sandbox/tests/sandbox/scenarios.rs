//! What no random story reaches. Each scenario runs in memory, and all of them run on a real server too.

use std::time::Duration;

use crdc_sandbox::Sandbox;
use k8s_openapi::api::core::v1::{ConfigMap, Event, Namespace, Pod, Service};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::runtime::wait::Condition;
use kube::runtime::wait::conditions::is_crd_established;
use serde_json::{Value, json};

use crate::samples::*;
use crate::server::{APPLY, Ask, JSON_PATCH, MERGE, validator};
use crate::versions::*;

const HOLD: &str = "example.com/hold";
const MOST_TRIES: usize = 600;
const PAUSE: Duration = Duration::from_millis(50);

macro_rules! scenarios {
    ($($name:ident),+ $(,)?) => {
        mod in_memory {
            $(#[tokio::test]
            async fn $name() {
                let sandbox = &crdc_sandbox::Sandbox::in_memory(super::validator());
                super::$name(super::Scene::new(sandbox, stringify!($name)).await).await;
            })+
        }

        #[tokio::test]
        #[ignore = "starts a real API server"]
        async fn a_real_server_does_the_same() {
            let sandbox = &Sandbox::real(validator()).unwrap();
            $($name(Scene::new(sandbox, stringify!($name)).await).await;)+
        }
    };
}

scenarios![
    garbage_goes_with_its_last_owner,
    a_deletion_may_wait_for_dependents_or_leave_them,
    a_namespace_goes_once_it_is_empty,
    pages_show_one_moment,
    a_watch_follows_its_selector,
    names_and_addresses_are_handed_out,
    a_running_pod_gets_its_grace,
    an_event_shows_in_both_apis,
    extensions_are_enforced,
    the_eleventh_updater_is_merged_with_the_oldest,
    a_request_that_makes_no_sense_is_refused,
    discovery_lists_each_resource,
    an_operator_may_install_its_crd_again,
    two_managers_apply_through_two_versions,
    a_mark_holds_through_every_version,
    the_annotation_is_no_way_round,
    what_is_too_large_to_keep_is_not_lost,
    samples_and_their_updates_are_stored_as_the_validator_says,
];

/// A namespace of a sandbox.
pub struct Scene<'a> {
    pub sandbox: &'a Sandbox,
    pub namespace: String,
}

impl<'a> Scene<'a> {
    async fn new(sandbox: &'a Sandbox, name: &str) -> Self {
        let namespace = name.replace('_', "-");
        sandbox
            .apply(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}))
            .await
            .unwrap();
        Self { sandbox, namespace }
    }

    /// `rest` starts with a plural of the core group.
    fn url(&self, rest: &str) -> String {
        format!("/api/v1/namespaces/{}/{rest}", self.namespace)
    }

    pub async fn expect(&self, code: u16, ask: Ask) -> Value {
        let answer = ask.of(self.sandbox).await;
        assert_eq!(answer.code, code, "{ask:?}: {}", answer.body);
        answer.body
    }

    /// The refusal of a new ConfigMap, once it has this code. The real server learns of a namespace through a cache.
    async fn refusal_of_a_map(&self, code: u16) -> Value {
        let ask = Ask::new("POST", self.url("configmaps?dryRun=All"), json!({"metadata": {"name": "b"}}));
        for _ in 0..MOST_TRIES {
            if ask.of(self.sandbox).await.code == code {
                break;
            }
            std::thread::sleep(PAUSE);
        }
        self.expect(code, Ask { url: self.url("configmaps"), ..ask }).await
    }

    /// Creates a ConfigMap, and returns a reference to it that blocks its deletion.
    async fn add(&self, metadata: Value) -> Value {
        let created = self.expect(201, Ask::new("POST", self.url("configmaps"), json!({"metadata": metadata}))).await;
        let [name, uid] = ["name", "uid"].map(|field| &created["metadata"][field]);
        json!({"apiVersion": "v1", "kind": "ConfigMap", "name": name, "uid": uid, "blockOwnerDeletion": true})
    }

    async fn delete(&self, name: &str, policy: &str) {
        let options = json!({"propagationPolicy": policy});
        self.expect(200, Ask::new("DELETE", self.url(&format!("configmaps/{name}")), options)).await;
    }

    async fn set_metadata(&self, name: &str, metadata: Value) {
        self.expect(200, Ask::patch(self.url(&format!("configmaps/{name}")), MERGE, json!({"metadata": metadata})))
            .await;
    }

    /// Once all is quiet: each ConfigMap, with its number of owners, and a `!` if it is being deleted.
    async fn maps(&self) -> Vec<String> {
        self.sandbox.settle().await.unwrap();
        let describe = |ConfigMap { metadata, .. }| {
            let mark = if metadata.deletion_timestamp.is_some() { "!" } else { "" };
            format!("{}{}{mark}", metadata.name.unwrap(), metadata.owner_references.unwrap_or_default().len())
        };
        self.sandbox.list(&self.namespace).unwrap().into_iter().map(describe).collect()
    }
}

async fn garbage_goes_with_its_last_owner(scene: Scene<'_>) {
    let owners = [scene.add(json!({"name": "a"})).await, scene.add(json!({"name": "b"})).await];
    let child = scene.add(json!({"name": "c", "ownerReferences": owners})).await;
    scene.add(json!({"name": "d", "ownerReferences": [child]})).await;
    let stranger = json!({"apiVersion": "example.com/v1", "kind": "Stranger", "name": "x", "uid": "x"});
    scene.add(json!({"name": "e", "ownerReferences": [stranger]})).await;
    let namesake = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "b", "uid": "of-an-earlier-one"});
    scene.add(json!({"name": "f", "ownerReferences": [namesake]})).await;

    scene.delete("a", "Background").await;
    assert_eq!(scene.maps().await, ["b0", "c1", "d1", "e1"]);
    scene.delete("b", "Background").await;
    assert_eq!(scene.maps().await, ["e1"]);
}

async fn a_deletion_may_wait_for_dependents_or_leave_them(scene: Scene<'_>) {
    let patient = scene.add(json!({"name": "a"})).await;
    let middle = scene.add(json!({"name": "b", "ownerReferences": [patient]})).await;
    scene.add(json!({"name": "c", "ownerReferences": [middle], "finalizers": [HOLD]})).await;
    let careless = scene.add(json!({"name": "d"})).await;
    scene.add(json!({"name": "e", "ownerReferences": [careless]})).await;

    scene.delete("a", "Foreground").await;
    scene.delete("d", "Orphan").await;
    assert_eq!(scene.maps().await, ["a0!", "b1!", "c1!", "e0"]);
    scene.set_metadata("c", json!({"finalizers": null})).await;
    assert_eq!(scene.maps().await, ["e0"]);
}

async fn a_namespace_goes_once_it_is_empty(scene: Scene<'_>) {
    let Scene { sandbox, namespace } = &scene;
    scene.add(json!({"name": "a"})).await;
    sandbox.delete::<Namespace>("", namespace).await.unwrap();
    sandbox.settle().await.unwrap();
    assert!(sandbox.get::<Namespace>("", namespace).unwrap_err().is_not_found());
    assert_eq!(scene.maps().await, [""; 0]);
    scene.refusal_of_a_map(404).await;
    scene.expect(403, Ask::new("DELETE", "/api/v1/namespaces/default", Value::Null)).await;

    let held = Scene::new(sandbox, "held").await;
    held.add(json!({"name": "a", "finalizers": [HOLD]})).await;
    let marked = held.expect(200, Ask::new("DELETE", "/api/v1/namespaces/held", Value::Null)).await;
    assert_eq!(marked["status"]["phase"], "Terminating");
    let refusal = held.refusal_of_a_map(403).await;
    assert_eq!(refusal["details"]["causes"][0]["reason"], "NamespaceTerminating");
    held.set_metadata("a", json!({"finalizers": null})).await;
    sandbox.settle().await.unwrap();
    assert!(sandbox.get::<Namespace>("", "held").unwrap_err().is_not_found());
}

async fn pages_show_one_moment(scene: Scene<'_>) {
    for name in ["a", "b", "c"] {
        scene.add(json!({"name": name})).await;
    }
    let names = |list: &Value| {
        list["items"].as_array().unwrap().iter().map(|item| item["metadata"]["name"].clone()).collect::<Vec<_>>()
    };
    let first = scene.expect(200, Ask::get(scene.url("configmaps?limit=1"))).await;
    assert_eq!((names(&first), &first["metadata"]["remainingItemCount"]), (vec![json!("a")], &json!(2)));

    scene.delete("b", "Background").await;
    scene.add(json!({"name": "d"})).await;
    let [token, version] = ["continue", "resourceVersion"].map(|field| first["metadata"][field].as_str().unwrap());
    let rest = scene.expect(200, Ask::get(scene.url(&format!("configmaps?limit=5&continue={token}")))).await;
    assert_eq!(names(&rest), ["b", "c"]);
    let exact = format!("configmaps?resourceVersion={version}&resourceVersionMatch=Exact");
    assert_eq!(names(&scene.expect(200, Ask::get(scene.url(&exact))).await), ["a", "b", "c"]);
}

async fn a_watch_follows_its_selector(scene: Scene<'_>) {
    let start = scene.expect(200, Ask::get(scene.url("configmaps"))).await["metadata"]["resourceVersion"].take();
    scene.add(json!({"name": "a"})).await;
    for labels in [json!({"tier": "1"}), json!({"tier": "2"}), json!({"tier": "9"}), json!({"tier": "2"})] {
        scene.set_metadata("a", json!({"labels": labels})).await;
    }
    let seen = async |query: &str| {
        let url = scene.url(&format!("configmaps?watch=true&timeoutSeconds=1&labelSelector=tier%3C5&{query}"));
        let describe = |event: &Value| {
            format!("{} {}", event["type"], event["object"]["metadata"]["labels"]["tier"]).replace('"', "")
        };
        scene.expect(200, Ask::get(url)).await.as_array().unwrap().iter().map(describe).collect::<Vec<_>>()
    };
    let since = format!("resourceVersion={}", start.as_str().unwrap());
    assert_eq!(seen(&since).await, ["ADDED 1", "MODIFIED 2", "DELETED 2", "ADDED 2"]);
    assert_eq!(seen("resourceVersion=0").await, ["ADDED 2"]);
}

async fn names_and_addresses_are_handed_out(scene: Scene<'_>) {
    let [first, second] =
        [scene.add(json!({"generateName": "a-"})).await, scene.add(json!({"generateName": "a-"})).await];
    assert_ne!(first["name"], second["name"]);
    assert_eq!(first["name"].as_str().unwrap().len(), 7);

    let create = |name: &str, spec: Value| {
        Ask::new("POST", scene.url("services"), json!({"metadata": {"name": name}, "spec": spec}))
    };
    scene.expect(201, create("a", json!({"type": "NodePort", "ports": [{"port": 80}]}))).await;
    let spec = scene.sandbox.get::<Service>(&scene.namespace, "a").unwrap().spec.unwrap();
    let node_port = spec.ports.unwrap()[0].node_port;
    scene.expect(422, create("b", json!({"clusterIP": spec.cluster_ip, "ports": [{"port": 80}]}))).await;
    scene.expect(422, create("b", json!({"clusterIP": "192.0.2.1", "ports": [{"port": 80}]}))).await;
    scene.expect(422, create("b", json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": node_port}]}))).await;
    scene.expect(422, create("b", json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": 80}]}))).await;
    scene.expect(422, create("b", json!({"ipFamilies": ["IPv6"], "ports": [{"port": 80}]}))).await;
    let bare = scene.expect(201, create("b", json!({"clusterIP": "None"}))).await;
    assert_eq!(
        (&bare["spec"]["ipFamilies"], &bare["spec"]["clusterIPs"]),
        (&json!(["IPv4", "IPv6"]), &json!(["None"]))
    );

    scene.expect(200, Ask::patch(scene.url("services/a"), MERGE, json!({"spec": {"type": "ClusterIP"}}))).await;
    scene.expect(201, create("c", json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": node_port}]}))).await;
}

async fn a_running_pod_gets_its_grace(scene: Scene<'_>) {
    let pod =
        json!({"metadata": {"name": "a"}, "spec": {"nodeName": "n", "containers": [{"name": "a", "image": "a"}]}});
    scene.expect(201, Ask::new("POST", scene.url("pods"), pod)).await;
    let marked = scene.expect(200, Ask::new("DELETE", scene.url("pods/a"), Value::Null)).await;
    assert_eq!(
        (&marked["metadata"]["deletionGracePeriodSeconds"], &marked["metadata"]["generation"]),
        (&json!(30), &json!(2))
    );
    scene.sandbox.get::<Pod>(&scene.namespace, "a").unwrap();
    scene.expect(200, Ask::new("DELETE", scene.url("pods/a"), json!({"gracePeriodSeconds": 0}))).await;
    scene.expect(404, Ask::get(scene.url("pods/a"))).await;
}

async fn an_event_shows_in_both_apis(scene: Scene<'_>) {
    let event = json!({
        "apiVersion": "events.k8s.io/v1", "kind": "Event", "metadata": {"name": "a", "namespace": scene.namespace},
        "regarding": {"kind": "Pod", "name": "web", "namespace": scene.namespace}, "note": "it runs", "type": "Normal",
        "reason": "Started", "action": "Start", "eventTime": "2020-01-01T00:00:00.000000Z",
        "reportingController": "example.com/me", "reportingInstance": "me",
    });
    scene.sandbox.apply(&event).await.unwrap();
    let older = scene.sandbox.get::<Event>(&scene.namespace, "a").unwrap();
    assert_eq!((older.message.as_deref(), older.involved_object.name.as_deref()), (Some("it runs"), Some("web")));
    let selected = scene.expect(200, Ask::get(scene.url("events?fieldSelector=involvedObject.name=web"))).await;
    assert_eq!(selected["items"][0]["reportingComponent"], "example.com/me");
}

async fn extensions_are_enforced(scene: Scene<'_>) {
    let harbour = |country| json!({"apiVersion": "sea.example.com/v1", "kind": "Harbour", "metadata": {"name": "a"}, "spec": {"country": country}});
    scene.sandbox.apply(&harbour("no")).await.unwrap();
    let refusal = scene.expect(422, Ask::patch("/apis/sea.example.com/v1/harbours/a", MERGE, harbour("se"))).await;
    assert!(refusal["message"].as_str().unwrap().contains("field is immutable"), "{refusal}");
}

async fn the_eleventh_updater_is_merged_with_the_oldest(scene: Scene<'_>) {
    scene
        .expect(
            201,
            Ask::new(
                "POST",
                scene.url("configmaps?fieldManager=m00"),
                json!({"metadata": {"name": "a"}, "data": {"0": ""}}),
            ),
        )
        .await;
    let mut stored = Value::Null;
    for number in 1..12 {
        let url = scene.url(&format!("configmaps/a?fieldManager=m{number:02}"));
        stored = scene.expect(200, Ask::patch(url, MERGE, json!({"data": {number.to_string(): ""}}))).await;
    }
    let entries = stored["metadata"]["managedFields"].as_array().unwrap();
    assert_eq!((entries.len(), &entries[0]["manager"]), (10, &json!("ancient-changes")));
    assert_eq!(entries[0]["fieldsV1"], json!({"f:data": {".": {}, "f:0": {}, "f:1": {}, "f:2": {}}}));

    let wiped = scene
        .expect(200, Ask::patch(scene.url("configmaps/a"), MERGE, json!({"metadata": {"managedFields": [{}]}})))
        .await;
    assert_eq!(wiped["metadata"].get("managedFields"), None);
    let applied = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"0": "changed"}});
    let conflict = scene.expect(409, Ask::patch(scene.url("configmaps/a?fieldManager=m"), APPLY, applied)).await;
    assert_eq!(
        conflict["message"],
        r#"Apply failed with 1 conflict: conflict with "before-first-apply" using v1: .data.0"#
    );
}

async fn a_request_that_makes_no_sense_is_refused(scene: Scene<'_>) {
    scene.add(json!({"name": "a"})).await;
    let [all, one] = ["configmaps", "configmaps/a"].map(|rest| scene.url(rest));
    let with = |metadata: Value| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata});
    for (code, ask) in [
        (400, Ask::new("POST", &all, json!([]))),
        (400, Ask::new("POST", &all, with(json!({"name": "b", "namespace": "other"})))),
        (400, Ask::new("PUT", &one, with(json!({"name": "b"})))),
        (400, Ask::patch(format!("{one}?fieldManager=m"), APPLY, with(json!({"managedFields": [{}]})))),
        (400, Ask::get(format!("{all}?continue=nonsense"))),
        (404, Ask::get("/apis/nothing.example.com/v1/things")),
        (404, Ask::get(format!("{one}/status"))),
        (405, Ask::new("PUT", &all, with(json!({})))),
        (406, Ask { accept: "text/html", ..Ask::get(&one) }),
        (409, Ask::new("PUT", &one, with(json!({"name": "a", "uid": "other"})))),
        (409, Ask::new("DELETE", &one, json!({"preconditions": {"uid": "other"}}))),
        (413, Ask::patch(&one, JSON_PATCH, vec![json!({"op": "test", "path": "/a"}); 10_001].into())),
        (415, Ask::patch(&one, "text/plain", json!({}))),
        (422, Ask::new("POST", &all, with(json!({})))),
        (422, Ask::patch(&one, APPLY, with(json!({})))),
        (422, Ask::patch(format!("{one}?force=true"), MERGE, json!({}))),
        (422, Ask::patch(format!("{one}?dryRun=Some"), MERGE, json!({}))),
        (422, Ask::patch(&one, MERGE, json!({"metadata": {"deletionTimestamp": "2020-01-01T00:00:00Z"}}))),
        (422, Ask::new("DELETE", &one, json!({"propagationPolicy": "Sideways"}))),
        (500, Ask::new("POST", &all, with(json!({"name": "b", "resourceVersion": "1"})))),
    ] {
        scene.expect(code, ask).await;
    }
}

/// In memory it is only compared with itself, so there the literal values count.
async fn discovery_lists_each_resource(scene: Scene<'_>) {
    let group = scene.expect(200, Ask::get("/apis/sea.example.com")).await;
    assert_eq!(group["preferredVersion"]["version"], "v1");
    let reference = &Sandbox::in_memory(validator());
    let groups = Ask::get("/apis").of(reference).await.body;
    let versions = groups["groups"].as_array().unwrap().iter().flat_map(|group| group["versions"].as_array().unwrap());
    let paths = versions.map(|version| format!("/apis/{}", version["groupVersion"].as_str().unwrap()));
    let mut differences = Vec::new();
    for path in paths.chain(["/api/v1".to_owned()]) {
        let served = scene.expect(200, Ask::get(&path)).await;
        for ours in Ask::get(&path).of(reference).await.body["resources"].as_array().unwrap() {
            let theirs =
                served["resources"].as_array().unwrap().iter().find(|theirs| theirs["name"] == ours["name"]).unwrap();
            let differs =
                |field: &&str| theirs.get(field).unwrap_or(&json!([])) != ours.get(field).unwrap_or(&json!([]));
            let fields = ["kind", "namespaced", "singularName", "shortNames", "categories"];
            differences.extend(fields.into_iter().filter(differs).map(|field| format!("{field} of {theirs}")));
        }
    }
    assert_eq!(differences, [""; 0]);
}

async fn an_operator_may_install_its_crd_again(scene: Scene<'_>) {
    let crd: Value = serde_json::from_str(validator().manifests()[0]).unwrap();
    scene.expect(409, Ask::new("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd.clone())).await;
    scene.sandbox.apply(&crd).await.unwrap();
    let stored = scene.sandbox.get::<CustomResourceDefinition>("", crd["metadata"]["name"].as_str().unwrap()).unwrap();
    assert!(is_crd_established().matches_object(Some(&stored)));
}
