use kube::{Resource, ResourceExt};
use serde_json::{Value, json};

use crate::site::checked::Site;

/// The fields of the site's Deployment that this operator owns.
pub fn of(site: &Site) -> Value {
    let spec = &site.spec;
    let labels = json!({"web.example.com/site": site.name_any()});
    let secret = json!({"name": spec.password_ref.name, "key": spec.password_ref.key});
    let password = json!({"name": "PASSWORD", "valueFrom": {"secretKeyRef": secret}});
    let container = json!({"name": "site", "image": spec.image, "resources": spec.resources, "env": [password]});
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": site.name_any(), "ownerReferences": [site.controller_owner_ref(&())]},
        "spec": {
            "replicas": spec.replicas,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": {"containers": [container]}},
        },
    })
}
