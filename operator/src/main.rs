//! A controller for `Subscription`s. It waits for their references, and writes only their status.

mod status;

use std::sync::Arc;
use std::time::Duration;

use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::crdc_runtime::references::{Cluster, Target};
use crdc_generated::messaging_example_com::v1::{Subscription, Topic};
use futures_util::StreamExt;
use kube::api::PostParams;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher;
use kube::{Api, Client, Resource, ResourceExt};

/// Secrets are not watched, and a look-up can fail, so waiting also means trying again.
const RETRY: Duration = Duration::from_secs(300);

struct Context {
    client: Client,
    cluster: Cluster,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), kube::Error> {
    let client = Client::try_default().await?;
    let controller = Controller::new(Api::<Subscription>::all(client.clone()), watcher::Config::default());
    let (by_topic, by_tenant) = (controller.store(), controller.store());
    controller
        .watches(Api::<Topic>::all(client.clone()), watcher::Config::default(), move |topic| {
            referring(&by_topic, |target| is(target, &topic))
        })
        // A topic's path holds its tenant's account, so a tenant can matter to any topic's subscribers.
        .watches(Api::<Tenant>::all(client.clone()), watcher::Config::default(), move |_| {
            referring(&by_tenant, |target| target.kind == Topic::kind(&()))
        })
        .shutdown_on_signal()
        .run(reconcile, retry_soon, Arc::new(Context { cluster: Cluster::new(client.clone()), client }))
        .for_each(async |outcome| outcome.err().into_iter().for_each(|error| eprintln!("{error}")))
        .await;
    Ok(())
}

fn is(target: &Target, topic: &Topic) -> bool {
    target.kind == Topic::kind(&()) && target.name == topic.name_any() && target.namespace == topic.namespace()
}

fn referring(subscriptions: &Store<Subscription>, matters: impl Fn(&Target) -> bool) -> Vec<ObjectRef<Subscription>> {
    let refers = |subscription: &&Arc<Subscription>| {
        subscription.references().iter().filter_map(|reference| reference.target.as_ref()).any(&matters)
    };
    subscriptions.state().iter().filter(refers).map(|subscription| ObjectRef::from_obj(&**subscription)).collect()
}

async fn reconcile(subscription: Arc<Subscription>, context: Arc<Context>) -> Result<Action, kube::Error> {
    let resolved = subscription.resolve(&context.cluster).await;
    let status = Some(status::of(&subscription, &resolved));
    if status != subscription.status {
        let api =
            Api::<Subscription>::namespaced(context.client.clone(), &subscription.namespace().unwrap_or_default());
        let updated = Subscription { status, ..Subscription::clone(&subscription) };
        api.replace_status(&subscription.name_any(), &PostParams::default(), &updated).await?;
    }
    Ok(if resolved.is_err_and(|error| error.should_retry()) { Action::requeue(RETRY) } else { Action::await_change() })
}

fn retry_soon(_: Arc<Subscription>, _: &kube::Error, _: Arc<Context>) -> Action {
    Action::requeue(Duration::from_secs(1))
}
