//! Who a CRD belongs to, judged by its group. Applying a copy of someone else's replaces the one that they installed.

use std::collections::BTreeMap;

use crdc_codegen::diagnostics::Error;
use crdc_codegen::model::Crd;

/// Kubernetes gives each of its projects a name below these. Longer ones come first.
const SHARED_DOMAINS: [&str; 4] = [".sigs.k8s.io", ".x-k8s.io", ".k8s.io", ".kubernetes.io"];
/// How many of an owner's kinds the error names.
const MOST_NAMED: usize = 5;

/// Fails if the CRDs have several owners.
pub(super) fn ensure_one(crds: &[&Crd]) -> Result<(), Error> {
    let mut kinds: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for crd in crds {
        kinds.entry(owner(&crd.group)).or_default().push(&crd.kind);
    }
    if kinds.len() <= 1 {
        return Ok(());
    }
    let owners: Vec<_> = kinds.iter().map(|(owner, kinds)| format!("{owner} ({})", abridged(kinds))).collect();
    Err(Error::Usage(format!(
        "these CRDs have several owners: {}. Applying a copy of another project's CRD replaces theirs, so choose \
         yours with --kind or --group, or print no CRD with --policies-only",
        owners.join(", ")
    )))
}

/// The domain that someone registered, or one project of Kubernetes.
fn owner(group: &str) -> String {
    for domain in SHARED_DOMAINS {
        if let Some(own) = group.strip_suffix(domain) {
            let project = own.rsplit('.').next().unwrap_or(own);
            // A project's experimental kinds are in `x-k8s.io`, beside its others in `k8s.io`.
            return format!("{project}.k8s.io");
        }
    }
    psl::domain_str(group).unwrap_or(group).to_owned()
}

fn abridged(kinds: &[&str]) -> String {
    if kinds.len() <= MOST_NAMED {
        return kinds.join(", ");
    }
    format!("{} and {} more", kinds[..MOST_NAMED].join(", "), kinds.len() - MOST_NAMED)
}
