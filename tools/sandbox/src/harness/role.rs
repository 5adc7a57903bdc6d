//! The least role that allows some requests.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::rbac::v1::{ClusterRole, PolicyRule, Role};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::{Error, Request};
use crate::server::Verb;

pub(super) fn cluster_role(name: &str, requests: &[Request]) -> ClusterRole {
    let metadata = ObjectMeta { name: Some(name.to_owned()), ..ObjectMeta::default() };
    ClusterRole { metadata, rules: Some(rules(requests)), ..ClusterRole::default() }
}

pub(super) fn role(namespace: &str, name: &str, requests: &[Request]) -> Result<Role, Error> {
    if let Some(outside) = requests.iter().find(|request| request.namespace != namespace) {
        return Err(Error::Usage(format!("no Role in {namespace:?} allows `{outside}`; that needs a ClusterRole")));
    }
    let metadata =
        ObjectMeta { name: Some(name.to_owned()), namespace: Some(namespace.to_owned()), ..ObjectMeta::default() };
    Ok(Role { metadata, rules: Some(rules(requests)) })
}

/// The resources of a group that need the same verbs share a rule.
fn rules(requests: &[Request]) -> Vec<PolicyRule> {
    let mut verbs = BTreeMap::<_, BTreeSet<_>>::new();
    for request in requests {
        let needed = verbs.entry((&request.group, &request.resource)).or_default();
        needed.insert(request.verb);
        // An apply that creates its object needs both rights.
        if request.code == 201 {
            needed.insert(Verb::Create);
        }
    }
    let mut resources = BTreeMap::<_, Vec<_>>::new();
    for ((group, resource), verbs) in verbs {
        resources.entry((group, verbs)).or_default().push(resource.clone());
    }
    let rule = |((group, verbs), resources): ((&String, BTreeSet<Verb>), _)| PolicyRule {
        api_groups: Some(vec![group.clone()]),
        resources: Some(resources),
        verbs: verbs.iter().map(Verb::to_string).collect(),
        ..PolicyRule::default()
    };
    resources.into_iter().map(rule).collect()
}
