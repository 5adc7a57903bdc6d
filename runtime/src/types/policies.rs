//! The admission policies that make a cluster enforce a kind's extensions.

use k8s_openapi::api::admissionregistration::v1::{
    ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, ValidatingWebhookConfiguration,
};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::Json;

/// What `Kind::policies()` gives: apply them beside `Kind::crd()`, on Kubernetes 1.33 or later.
///
/// It serializes as a `List`, which `kubectl apply` takes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Policies {
    /// Empty for a kind that has no extension to enforce.
    pub policies: Vec<ValidatingAdmissionPolicy>,
    /// One for each policy, which takes effect only with it.
    pub bindings: Vec<ValidatingAdmissionPolicyBinding>,
    /// For a kind that has conversions, the one that judges a write which edits what they keep.
    pub webhooks: Vec<ValidatingWebhookConfiguration>,
    /// A sentence for each rule that is too large for a policy, and so needs the webhook.
    pub unenforced: Vec<String>,
}

impl Serialize for Policies {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let policies = self.policies.iter().map(|policy| json!(policy));
        let bindings = self.bindings.iter().map(|binding| json!(binding));
        let items: Vec<_> =
            policies.chain(bindings).chain(self.webhooks.iter().map(|webhook| json!(webhook))).collect();
        json!({"apiVersion": "v1", "kind": "List", "items": items}).serialize(to)
    }
}

pub fn read_policies(json: &str) -> Policies {
    let read = || -> serde_json::Result<Policies> {
        let parts: Json = serde_json::from_str(json)?;
        Ok(Policies {
            policies: Vec::deserialize(&parts["policies"])?,
            bindings: Vec::deserialize(&parts["bindings"])?,
            webhooks: Option::deserialize(&parts["webhooks"])?.unwrap_or_default(),
            unenforced: Vec::deserialize(&parts["unenforced"])?,
        })
    };
    read().expect("crdc wrote these policies")
}

/// A kind, and the file that holds its policies if it has any.
#[doc(hidden)]
#[macro_export]
macro_rules! with_policies {
    ($name:ident) => {
        $crate::with_policies!($name, "{\"policies\": [], \"bindings\": [], \"unenforced\": []}");
    };
    ($name:ident, $json:expr) => {
        impl $name {
            /// The admission policies that make a cluster enforce this kind's extensions, in all its versions.
            #[cfg_attr(debug_assertions, inline)]
            pub fn policies() -> $crate::Policies {
                $crate::support::read_policies($json)
            }
        }
    };
}
