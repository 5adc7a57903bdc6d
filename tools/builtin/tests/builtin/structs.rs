//! What an operator does in a unit test.

use crdc_builtin::Builtin;
use crdc_core::Reason;
use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec};
use k8s_openapi::api::core::v1::{Container, EnvVar, PodSpec, PodTemplateSpec, VolumeMount};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta};

fn deployment(app: &str, container: Container) -> Deployment {
    let labels = Some([("app".to_owned(), app.to_owned())].into());
    let container = Container { name: "web".to_owned(), image: Some("web:1".to_owned()), ..container };
    let template = PodTemplateSpec {
        metadata: Some(ObjectMeta { labels: labels.clone(), ..Default::default() }),
        spec: Some(PodSpec { containers: vec![container], ..Default::default() }),
    };
    let selector = LabelSelector { match_labels: labels, ..Default::default() };
    Deployment {
        metadata: ObjectMeta { name: Some("web".to_owned()), ..Default::default() },
        spec: Some(DeploymentSpec { selector, template, ..Default::default() }),
        status: None,
    }
}

#[test]
fn a_struct_is_judged_as_a_create_and_as_an_update() {
    let builtin = Builtin::default();
    let web = deployment("web", Container::default());
    assert_eq!(builtin.validate(&web), Ok(()));

    let mount = VolumeMount { name: "data".to_owned(), mount_path: "/data".to_owned(), ..Default::default() };
    let mounting = deployment("web", Container { volume_mounts: Some(vec![mount]), ..Default::default() });
    let invalid = builtin.validate(&mounting).unwrap_err();
    assert_eq!(invalid.causes[0].reason, Reason::NotFound);
    assert_eq!(
        invalid.to_string(),
        "Deployment.apps \"web\" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: \
         Not found: \"data\": no volume has this name"
    );

    let invalid = builtin.validate_update(&deployment("shop", Container::default()), &web).unwrap_err();
    assert_eq!(invalid.causes[0].field, "spec.selector");
}

#[test]
fn each_release_has_its_own_rules() {
    let variable = EnvVar { name: "2FA".to_owned(), ..Default::default() };
    let web = deployment("web", Container { env: Some(vec![variable]), ..Default::default() });
    assert!(Builtin::new("1.31".parse().unwrap()).validate(&web).is_err());
    assert_eq!(Builtin::new("1.32".parse().unwrap()).validate(&web), Ok(()));
}

#[test]
fn a_version_is_refused_from_the_release_that_removed_it() {
    let level = serde_json::json!({
        "apiVersion": "flowcontrol.apiserver.k8s.io/v1beta3", "kind": "PriorityLevelConfiguration",
        "metadata": {"name": "exempt"}, "spec": {"type": "Exempt"},
    });
    assert_eq!(Builtin::new("1.31".parse().unwrap()).validate(&level), Ok(()));
    let invalid = Builtin::new("1.32".parse().unwrap()).validate(&level).unwrap_err();
    assert!(invalid.to_string().ends_with("in Kubernetes 1.32; use flowcontrol.apiserver.k8s.io/v1"), "{invalid}");
}
