//! The operator under faults, and one with a bug that only a fault shows.

use std::sync::Arc;
use std::time::Duration;

use crdc_runtime::{Condition, Conditions};
use crdc_sandbox::{Error, Sandbox};
use futures_util::StreamExt;
use k8s_openapi::api::apps::v1::Deployment;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::runtime::{Controller, watcher};
use kube::{Api, Client};

use super::{password, shop};
use crate::crds::VALIDATOR;
use crate::crds::web_example_com::v1::{Site, site};
use crate::{deployment, operator};

#[tokio::test]
async fn in_the_sandbox_no_fault_keeps_a_site_from_being_deployed() -> Result<(), Error> {
    for seed in crdc_sandbox::seeds(20) {
        let sandbox = Sandbox::new(&VALIDATOR).with_faults(seed);
        let running = tokio::spawn(operator(sandbox.client()));
        sandbox.apply(&shop("nginx", "shop")).await?;
        sandbox.apply(&password()).await?;
        sandbox.settle().await?;
        sandbox.get::<Deployment>("default", "shop")?;
        running.abort();
    }
    Ok(())
}

#[tokio::test]
async fn the_role_allows_only_what_the_operator_does() -> Result<(), Error> {
    let sandbox = Sandbox::in_memory(&VALIDATOR);
    tokio::spawn(operator(sandbox.client()));
    sandbox.apply(&password()).await?;
    sandbox.apply(&shop("nginx", "shop")).await?;
    sandbox.settle().await?;

    let role = sandbox.cluster_role("site-operator");
    let mut rights = Vec::new();
    for rule in role.rules.unwrap() {
        rights.push(format!("{}: {}", rule.resources.unwrap().join(" "), rule.verbs.join(" ")));
    }
    let expected =
        ["secrets: get list watch", "deployments: list watch create patch", "sites: list watch", "sites/status: patch"];
    assert_eq!(rights, expected);
    Ok(())
}

/// The planted bug: it says that the Site is ready first, and then takes that to mean that the Deployment is there.
async fn reconcile_hastily(site: Arc<Site>, client: Arc<Client>) -> Result<Action, kube::Error> {
    if site.condition("Ready").is_none() {
        let as_manager = PatchParams::apply("site-operator");
        let ready = site.next_condition(Condition::new("Ready", true, "Deployed", ""));
        let status = Site::partial("shop").with_status(site::PartialStatus::default().with_conditions([ready]));
        Api::<Site>::default_namespaced(Client::clone(&client))
            .patch_status("shop", &as_manager, &Patch::Apply(status))
            .await?;
        let wanted = Patch::Apply(deployment::of(&site.checked().unwrap()));
        Api::<Deployment>::default_namespaced(Client::clone(&client)).patch("shop", &as_manager, &wanted).await?;
    }
    Ok(Action::await_change())
}

async fn is_deployed_hastily(sandbox: &Sandbox) -> Result<bool, Error> {
    let controller = Controller::new(Api::all(sandbox.client()), watcher::Config::default());
    let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(5));
    let running = tokio::spawn(controller.run(reconcile_hastily, retry, Arc::new(sandbox.client())).count());
    sandbox.apply(&shop("nginx", "shop")).await?;
    sandbox.settle().await?;
    running.abort();
    Ok(sandbox.get::<Deployment>("default", "shop").is_ok())
}

#[tokio::test]
async fn a_fault_between_two_writes_catches_a_planted_bug() -> Result<(), Error> {
    assert!(is_deployed_hastily(&Sandbox::in_memory(&VALIDATOR)).await?);
    for seed in 0..20 {
        let sandbox = Sandbox::in_memory(&VALIDATOR).with_faults(seed);
        if !is_deployed_hastily(&sandbox).await? {
            assert!(sandbox.faults().iter().any(|fault| fault.starts_with("patch")), "{:?}", sandbox.faults());
            return Ok(());
        }
    }
    panic!("no seed has caught the bug");
}

#[tokio::test]
async fn a_finalizer_that_is_never_removed_is_found_with_its_sample() {
    let sandbox = Sandbox::in_memory(&VALIDATOR);
    let sites = Api::<Site>::default_namespaced(sandbox.client());
    let hold = |site: Arc<Site>, sites: Arc<Api<Site>>| async move {
        let patch = Patch::Merge(serde_json::json!({"metadata": {"finalizers": ["example.com/hold"]}}));
        let name = site.metadata.name.as_deref().unwrap_or_default();
        sites.patch(name, &PatchParams::default(), &patch).await.map(|_| Action::await_change())
    };
    let controller = Controller::new(sites.clone(), watcher::Config::default());
    tokio::spawn(controller.run(hold, |_, _, _| Action::await_change(), Arc::new(sites)).count());
    let message = sandbox.settle_on_samples::<Site>(1).await.unwrap_err().to_string();
    assert!(message.contains("held by [\"example.com/hold\"]") && message.contains("\"name\":\"sample-"), "{message}");
}
