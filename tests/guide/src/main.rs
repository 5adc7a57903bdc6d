mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
}
mod deployment;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use crdc_runtime::references::{Cluster, Index};
use crdc_runtime::{Condition, Conditions, DecodeReporter};
use crds::web_example_com::v1::{Site, site};
use futures_util::StreamExt;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Secret;
use kube::api::{Patch, PatchParams};
use kube::core::DeserializeGuard;
use kube::runtime::{Controller, controller::Action, watcher};
use kube::{Api, Client, ResourceExt};

struct Context {
    client: Client,
    cluster: Cluster,
    index: Index<DeserializeGuard<Site>>,
    reporter: DecodeReporter,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    if std::env::args().nth(1).as_deref() == Some("crd") {
        println!("{}\n{}", serde_json::to_string(&Site::crd())?, serde_json::to_string(&Site::policies())?);
        return Ok(());
    }
    operator(Client::try_default().await?).await;
    Ok(())
}

async fn operator(client: Client) {
    let controller = Controller::new(Api::all(client.clone()), watcher::Config::default());
    let index = Index::new(controller.store());
    let reporter = DecodeReporter::new(client.clone(), "site-operator");
    let context = Context { client: client.clone(), cluster: Cluster::new(client.clone()), index, reporter };
    controller
        .owns(Api::<Deployment>::all(client.clone()), watcher::Config::default())
        .watches(Api::<Secret>::all(client), watcher::Config::default(), context.index.mapper())
        .shutdown_on_signal()
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(5)), Arc::new(context))
        .for_each(async |outcome| outcome.err().into_iter().for_each(|error| eprintln!("{error}")))
        .await;
}

async fn reconcile(stored: Arc<DeserializeGuard<Site>>, context: Arc<Context>) -> Result<Action, kube::Error> {
    let (Some(site), Some(namespace)) = (context.reporter.decoded(&stored).await?, stored.namespace()) else {
        return Ok(Action::await_change());
    };
    let name = site.name_any();
    let as_manager = PatchParams::apply("site-operator").force();
    let ready = match (site.checked(), site.resolve(&context.index.track(&stored, &context.cluster)).await) {
        (Err(error), _) => Condition::new("Ready", false, "WrongValue", error.to_string()),
        (_, Err(error)) => Condition::new("Ready", false, error.reason(), error.to_string()),
        (Ok(checked), Ok(_)) => {
            let deployments = Api::<Deployment>::namespaced(context.client.clone(), &namespace);
            deployments.patch(&name, &as_manager, &Patch::Apply(deployment::of(&checked))).await?;
            Condition::new("Ready", true, "Deployed", "")
        }
    };
    let status = site::PartialStatus::default().with_conditions([site.next_condition(ready)]);
    let sites = Api::<Site>::namespaced(context.client.clone(), &namespace);
    sites.patch_status(&name, &as_manager, &Patch::Apply(Site::partial(&name).with_status(status))).await?;
    Ok(Action::requeue(Duration::from_secs(300)))
}
