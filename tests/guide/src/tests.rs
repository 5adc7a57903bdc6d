mod faults;
mod properties;

use crdc_runtime::Conditions;
use crdc_sandbox::{Error, Sandbox};
use k8s_openapi::api::apps::v1::Deployment;
use serde_json::{Value, json};

use crate::crds::VALIDATOR;
use crate::crds::web_example_com::v1::{Site, site};
use crate::operator;

fn shop(image: &str, secret: &str) -> Site {
    Site::new("shop", site::Spec::new(image, site::PasswordRef::new("password", secret)))
}

fn password() -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "shop"}, "stringData": {"password": "hunter2"}})
}

#[test]
fn a_site_needs_an_image() {
    assert_eq!(shop("nginx", "shop").validate(), Ok(()));
    assert_eq!(shop("", "shop").validate().unwrap_err().causes[0].field, "spec.image");
}

#[tokio::test]
async fn in_the_sandbox_a_site_lives_and_goes() -> Result<(), Error> {
    let sandbox = Sandbox::new(&VALIDATOR);
    tokio::spawn(operator(sandbox.client()));

    sandbox.apply(&shop("nginx", "shop")).await?;
    sandbox.settle().await?;
    assert_eq!(sandbox.get::<Site>("default", "shop")?.condition("Ready").unwrap().reason, "TargetNotFound");

    sandbox.apply(&password()).await?;
    sandbox.settle().await?;
    assert_eq!(sandbox.get::<Deployment>("default", "shop")?.spec.unwrap().replicas, Some(2));

    let refusal = sandbox.apply(&shop("nginx", "other")).await.unwrap_err();
    assert!(refusal.to_string().contains("field is immutable"));

    sandbox.delete::<Site>("default", "shop").await?;
    sandbox.settle().await?;
    assert!(sandbox.list::<Deployment>("default")?.is_empty());
    Ok(())
}
