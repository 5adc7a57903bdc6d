//! A controller for `Subscription`s. It waits for their references, and applies only its own part of their status.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::crdc_runtime::references::{Cluster, Index, ResolveError, Stores};
use crdc_generated::crdc_runtime::{Condition, ConditionStatus, Conditions, DecodeReporter};
use crdc_generated::messaging_example_com::v1::subscription::{PartialStatus, ResolvedReferences, checked};
use crdc_generated::messaging_example_com::v1::topic::checked::spec::RetentionOrCompaction;
use crdc_generated::messaging_example_com::v1::{Subscription, Topic};
use futures_util::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::core::DeserializeGuard;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::{WatchStreamExt, reflector, watcher};
use kube::{Api, Client, ResourceExt};

const MANAGER: &str = "crdc-operator";
/// Secrets are not watched, and a watch that starts over can miss a change.
const LOOK_AGAIN: Duration = Duration::from_secs(300);

struct Context {
    client: Client,
    targets: Stores,
    index: Index<DeserializeGuard<Subscription>>,
    reporter: DecodeReporter,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), kube::Error> {
    operator(Client::try_default().await?).await;
    Ok(())
}

async fn operator(client: Client) {
    let (topics, topic_writer) = reflector::store::<DeserializeGuard<Topic>>();
    let (tenants, tenant_writer) = reflector::store::<DeserializeGuard<Tenant>>();
    let topic_events = watcher(Api::all(client.clone()), watcher::Config::default()).reflect(topic_writer);
    let tenant_events = watcher(Api::all(client.clone()), watcher::Config::default()).reflect(tenant_writer);
    let targets = Stores::new().with(topics).with(tenants).or_else(Cluster::new(client.clone()));
    let controller = Controller::new(Api::all(client.clone()), watcher::Config::default());
    let index = Index::new(controller.store());
    let reporter = DecodeReporter::new(client.clone(), MANAGER);
    let context = Context { client, targets, index, reporter };
    controller
        .watches_stream(topic_events.touched_objects(), context.index.mapper())
        .watches_stream(tenant_events.touched_objects(), context.index.mapper())
        .shutdown_on_signal()
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(context))
        .for_each(async |outcome| outcome.err().into_iter().for_each(|error| eprintln!("{error}")))
        .await;
}

async fn reconcile(stored: Arc<DeserializeGuard<Subscription>>, context: Arc<Context>) -> Result<Action, kube::Error> {
    let (Some(subscription), Some(namespace)) = (context.reporter.decoded(&stored).await?, stored.namespace()) else {
        return Ok(Action::await_change());
    };
    let resolved = subscription.resolve(&context.index.track(&stored, &context.targets)).await;
    let name = subscription.name_any();
    let wanted = Subscription::partial(&name).with_namespace(&namespace).with_status(status(subscription, resolved));
    if subscription.extract_status(MANAGER).as_ref() != Some(&wanted) {
        let api = Api::<Subscription>::namespaced(context.client.clone(), &namespace);
        api.patch_status(&name, &PatchParams::apply(MANAGER).force(), &Patch::Apply(&wanted)).await?;
    }
    Ok(Action::requeue(LOOK_AGAIN))
}

fn status(subscription: &Subscription, resolved: Result<ResolvedReferences, ResolveError>) -> PartialStatus {
    let mut status = PartialStatus::default();
    let ready = match (subscription.checked(), resolved) {
        (Err(wrong), _) => Condition::new("Ready", false, "WrongValue", wrong.to_string()),
        (_, Err(error @ ResolveError::Lookup { .. })) => {
            Condition::new("Ready", ConditionStatus::Unknown, error.reason(), error.to_string())
        }
        (_, Err(error)) => Condition::new("Ready", false, error.reason(), error.to_string()),
        (Ok(checked), Ok(references)) => {
            status.topic_path = match checked.spec.topic_ref {
                checked::spec::TopicRef::Named { .. } => references.topic_ref.clone(),
                checked::spec::TopicRef::Literal(path) => Some(path),
            };
            let mut ready = Condition::new("Ready", true, "Resolved", "");
            ready.message.extend(backlog(&references));
            ready
        }
    };
    status.with_conditions([subscription.next_condition(ready)])
}

/// What a new subscriber can replay, if the topic is in this cluster and keeps its messages for a time.
fn backlog(references: &ResolvedReferences) -> Option<String> {
    let topic = references.get("spec.topicRef")?.object::<Topic>().ok()??.checked().ok()?;
    let RetentionOrCompaction::Retention(retention) = topic.spec.retention_or_compaction? else { return None };
    let minutes = retention.as_secs() / 60;
    Some(format!("can replay {minutes} minutes from {} partition(s)", topic.spec.partitions))
}
