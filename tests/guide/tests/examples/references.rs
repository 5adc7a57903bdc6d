use crdc_generated::accounts_example_com::v1::{Tenant, tenant};
use crdc_generated::messaging_example_com::v1::{Subscription, Topic};
use crdc_runtime::references::{Cluster, Index, Manifests};
use kube::Api;
use kube::runtime::{Controller, watcher};

use super::{Outcome, orders};

#[tokio::test]
async fn a_reference_resolves_among_objects() -> Outcome {
    let topic = orders();
    let mut objects = Manifests::new();
    objects.add(&Tenant::new("shop", tenant::Spec::new("204917")))?;

    let resolved = topic.resolve(&objects).await?;
    assert_eq!(resolved.tenant_ref.as_deref(), Some("204917"));
    Ok(())
}

#[expect(dead_code, unused_variables, reason = "it needs a cluster, and the guide's operator does the same on one")]
async fn watch(
    controller: Controller<Subscription>,
    topics: Api<Topic>,
    subscription: Subscription,
    lookup: Cluster,
) -> Outcome {
    let index = Index::new(controller.store());
    let controller = controller.watches(topics, watcher::Config::default(), index.mapper());

    // In the reconciler:
    let resolved = subscription.resolve(&index.track(&subscription, &lookup)).await?;
    Ok(())
}
