//! `providerConfigRef`, which names the credentials of a managed resource.

use crdc_core::support::{ANY_KIND, Traits};

use super::resolvers::shipped_family;
use crate::diagnostics::Report;
use crate::lower::marks::{Layout, Mark, Target};
use crate::lower::view::{CrdView, Field, has_string};

const NAMESPACED: &str = "ProviderConfig";
const CLUSTER_WIDE: &str = "ClusterProviderConfig";

/// `inputs` are all the CRDs.
pub(super) fn reference(
    crd: CrdView<'_>,
    field: &Field<'_>,
    inputs: &[CrdView<'_>],
    report: &mut Report,
) -> Option<Mark> {
    let has_configs =
        |group: &&str| inputs.iter().any(|it| it.group == *group && [NAMESPACED, CLUSTER_WIDE].contains(&it.kind));
    let family = crd.group.split_once('.').map(|(_, family)| family);
    let group = shipped_family(crd.group).or_else(|| [Some(crd.group), family].into_iter().flatten().find(has_configs));
    let targets = |group| {
        let target = |kind, is_cluster_scoped| Target {
            traits: Traits { is_cluster_scoped, ..Traits::USUAL },
            ..Target::new(group, kind, Vec::new(), field.at)
        };
        // Without a `kind`, it is that of a cluster-scoped resource, whose ProviderConfig has no namespace either.
        if has_string(field.schema, "kind") {
            vec![target(CLUSTER_WIDE, true), target(NAMESPACED, false), target(ANY_KIND, false)]
        } else {
            vec![target(NAMESPACED, true)]
        }
    };
    let to = group.map(targets).ok_or_else(|| "no ProviderConfig of its provider is among the inputs".to_owned());
    // That one mostly comes with the provider.
    let layout = Layout { optional_if: Some(("name", "default")), allow_empty: true, ..Layout::default() };
    Mark::reference(crd, field, layout, to, report)
}
