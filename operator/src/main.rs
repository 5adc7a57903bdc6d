//! A controller for `Subscription`s. It waits for their references, and applies only its own part of their status.

use std::sync::Arc;
use std::time::Duration;

use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::crdc_runtime::references::{Cluster, Index, ResolveError, Stores};
use crdc_generated::crdc_runtime::{Condition, ConditionStatus, Conditions, convert};
use crdc_generated::messaging_example_com::v1::subscription::{PartialStatus, ResolvedReferences};
use crdc_generated::messaging_example_com::v1::{Subscription, Topic};
use futures_util::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::{WatchStreamExt, reflector, watcher};
use kube::{Api, Client, ResourceExt};

const MANAGER: &str = "crdc-operator";
/// Secrets are not watched, and a watch that starts over can miss a change.
const LOOK_AGAIN: Duration = Duration::from_secs(300);

struct Context {
    client: Client,
    targets: Stores,
    index: Index<Subscription>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), kube::Error> {
    let client = Client::try_default().await?;
    let (topics, topic_writer) = reflector::store::<Topic>();
    let (tenants, tenant_writer) = reflector::store::<Tenant>();
    let topic_events = watcher(Api::all(client.clone()), watcher::Config::default()).reflect(topic_writer);
    let tenant_events = watcher(Api::all(client.clone()), watcher::Config::default()).reflect(tenant_writer);
    let targets = Stores::new().with(topics).with(tenants).or_else(Cluster::new(client.clone()));
    let controller = Controller::new(Api::all(client.clone()), watcher::Config::default());
    let index = Index::new(controller.store());
    controller
        .watches_stream(topic_events.touched_objects(), index.mapper())
        .watches_stream(tenant_events.touched_objects(), index.mapper())
        .shutdown_on_signal()
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(Context { client, targets, index }))
        .for_each(async |outcome| outcome.err().into_iter().for_each(|error| eprintln!("{error}")))
        .await;
    Ok(())
}

async fn reconcile(subscription: Arc<Subscription>, context: Arc<Context>) -> Result<Action, kube::Error> {
    let resolved = subscription.resolve(&context.index.track(&subscription, &context.targets)).await;
    let name = subscription.name_any();
    let namespace = subscription.namespace().unwrap_or_default();
    let wanted = Subscription::partial(&name).with_namespace(&namespace).with_status(status(&subscription, resolved));
    if subscription.extract_status(MANAGER).as_ref() != Some(&wanted) {
        let api = Api::<Subscription>::namespaced(context.client.clone(), &namespace);
        api.patch_status(&name, &PatchParams::apply(MANAGER).force(), &Patch::Apply(&wanted)).await?;
    }
    Ok(Action::requeue(LOOK_AGAIN))
}

fn status(subscription: &Subscription, resolved: Result<ResolvedReferences, ResolveError>) -> PartialStatus {
    let mut status = PartialStatus::default();
    let ready = match (subscription.ensure_fit(), resolved) {
        (Err(wrong), _) => Condition::new("Ready", false, "WrongValue", wrong.to_string()),
        (_, Err(error @ ResolveError::Lookup { .. })) => {
            Condition::new("Ready", ConditionStatus::Unknown, error.reason(), error.to_string())
        }
        (_, Err(error)) => Condition::new("Ready", false, error.reason(), error.to_string()),
        (Ok(()), Ok(references)) => {
            status.topic_path = references.topic_ref.clone().or_else(|| subscription.spec.topic_path.clone());
            Condition::new("Ready", true, "Resolved", backlog(&references).unwrap_or_default())
        }
    };
    status.with_conditions([subscription.next_condition(ready)])
}

/// What a new subscriber can replay, if the topic is in this cluster and keeps its messages for a time.
fn backlog(references: &ResolvedReferences) -> Option<String> {
    let topic = references.get("spec.topicRef")?.object::<Topic>().ok()??.defaulted();
    let minutes = convert::to_duration(&topic.spec.retention?).ok()?.as_secs() / 60;
    Some(format!("can replay {minutes} minutes from {} partition(s)", topic.spec.partitions?))
}
