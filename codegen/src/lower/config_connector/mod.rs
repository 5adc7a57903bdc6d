//! The conventions of Google's Config Connector. docs/dialects.md has the main rules, and these are the rest.
//!
//! # Immutable fields
//!
//! - A `value` that may be a `valueFrom` is compared whole. So is a reference: moving between `name` and `external` is a
//!   change.
//! - The annotations `project-id`, `folder-id` and `organization-id` count for each of the mapping's `containers`. If the
//!   mapping has `hierarchicalReferences`, they may only be removed. Otherwise they are immutable, but a `Project` or a
//!   `Folder` may change the value.
//! - No annotation rule applies to `IAMPolicy`, `IAMPartialPolicy`, `IAMAuditConfig` or `IAMPolicyMember`.
//! - A change to a `ComputeTargetHTTPSProxy`'s `sslPolicyRef` is a warning, since it is refused only to a regional proxy.
//! - A direct kind has the label `cnrm.cloud.google.com/managed-by-kcc`, and neither `tf2crd` nor `dcl2crd`. Its container
//!   annotations are free, and it may gain a `resourceID`. `LoggingLogMetric` and `GKEHubFeatureMembership` are direct, but
//!   have fields that are refused all the same; `enforcement.rs` lists them.
//!
//! # Where a reference's value comes from
//!
//! The mapping's `resourceReferences` come first. Where a kind's global and regional mappings differ, `spec.location`
//! chooses. Without a mapping, the description gives the value:
//!
//! - "The `F` field of a `K` resource", or of a project, folder, organization or billing account, gives `F`. A "string of
//!   the format `T`" before that puts `F` into the template `T`.
//! - "The Google Cloud resource name of a `K` resource (format: `T`)" gives the template `T`.
//! - "A reference to an externally managed K resource", or `K` in the description of `name`, gives `status.externalRef`.
//!   Only direct kinds fill that. For the others it is the stated format, built from the target's spec and its parents, or
//!   else `selfLink` or `status.name`. A description that says "selfLink" puts that first.
//!
//! IAM's `resourceRef` gives `status.externalRef`, or else the mapping's `idTemplate`; without one, `status.selfLink`,
//! `status.name` or the resource's name. `memberFrom` names a service account, a log sink, an SQL instance, a service
//! identity or a BigQuery connection.
//!
//! | Name | Read from the first that the target has |
//! |---|---|
//! | a mapping's `targetField: name` | `status.name`, `status.observedState.name`, then as in the next row |
//! | `name`, `{{name}}`, or no field | `spec.resourceID`, `metadata.name` |
//! | `{{location}}` | `spec.location`, `spec.region`, `spec.zone` |
//! | `{{region}}`, `{{zone}}` | `spec.location`, then `spec.region` or `spec.zone` |
//! | any other | `spec`, `status`, `status.observedState`, the reference of that name |
//!
//! A target's group comes from the input CRDs and mappings, or else from the service that its kind starts with.

mod catalog;
mod descriptions;
mod enforcement;
mod iam;
mod identity;
mod immutable;
mod mappings;
mod names;
mod references;
mod secrets;
mod values;

use super::marks::Mark;
use super::view;
use crate::diagnostics::Report;
use crate::tree::Tree;
use catalog::Catalog;

pub(super) fn read(crds: &[Tree], is_wanted: view::IsWanted<'_>, others: &[Tree], report: &mut Report) -> Vec<Mark> {
    let crds = view::crds_in(crds, names::GROUP_SUFFIX);
    let catalog = Catalog::new(&crds, others);
    let mut marks = Vec::new();
    for crd in crds.into_iter().filter(is_wanted) {
        let mapping = catalog.mapping(crd.group, crd.kind);
        // What holds for every kind follows from the group alone, so that is the place that it is given.
        let group_at = crd.tree.path("spec.group").unwrap_or(crd.tree).at;
        for root in crd.roots() {
            marks.push(Mark::exempt_user(&root.address, names::CONTROLLER, group_at));
            marks.extend(immutable::annotations(crd, mapping, &root.address, group_at));
        }
        let fields = crd.fields();
        marks.extend(immutable::fields(crd, mapping, &fields, report));
        marks.extend(references::read(crd, &fields, &catalog, report));
        for field in &fields {
            if let Some(mark) = iam::member(crd, field, report).or_else(|| secrets::reference(crd, field, report)) {
                marks.push(mark);
            }
        }
    }
    marks
}
