//! The references of the four IAM kinds: what a grant is on, and whom it is for.

use crdc_core::support::ANY_KIND;

use super::catalog::Catalog;
use super::enforcement::Enforcement;
use super::identity::Identity;
use super::mappings::GroupKind;
use super::names::{GROUP_SUFFIX, READY};
use crate::diagnostics::{Place, Report};
use crate::lower::marks::{Layout, Mark, Target};
use crate::lower::view::{CrdView, Field, has_string};

const PROJECT: GroupKind<'_> = GroupKind { group: "resourcemanager.cnrm.cloud.google.com", kind: "Project" };

/// Where a kind with no mapping may keep its identity.
const IDENTITY_FIELDS: [&str; 5] =
    ["status.externalRef", "status.selfLink", "status.name", "spec.resourceID", "metadata.name"];

/// A field of `memberFrom`.
struct MemberSource {
    name: &'static str,
    service: &'static str,
    kind: &'static str,
    fields: &'static [&'static str],
    template: Option<&'static str>,
}

const SERVICE_ACCOUNT: Option<&str> = Some("serviceAccount:{{value}}");

const MEMBER_SOURCES: [MemberSource; 5] = [
    MemberSource {
        name: "serviceAccountRef",
        service: "iam",
        kind: "IAMServiceAccount",
        fields: &["status.email"],
        template: SERVICE_ACCOUNT,
    },
    MemberSource {
        name: "logSinkRef",
        service: "logging",
        kind: "LoggingLogSink",
        fields: &["status.writerIdentity"],
        template: None,
    },
    MemberSource {
        name: "sqlInstanceRef",
        service: "sql",
        kind: "SQLInstance",
        fields: &["status.serviceAccountEmailAddress"],
        template: SERVICE_ACCOUNT,
    },
    MemberSource {
        name: "serviceIdentityRef",
        service: "serviceusage",
        kind: "ServiceIdentity",
        fields: &["status.email"],
        template: SERVICE_ACCOUNT,
    },
    // A connection is of one type, so it has only one of these.
    MemberSource {
        name: "bigQueryConnectionConnectionRef",
        service: "bigqueryconnection",
        kind: "BigQueryConnectionConnection",
        fields: &[
            "status.observedState.cloudResource.serviceAccountID",
            "status.observedState.cloudSQL.serviceAccountID",
            "status.observedState.spark.serviceAccountID",
        ],
        template: SERVICE_ACCOUNT,
    },
];

fn is_iam(crd: CrdView<'_>) -> bool {
    matches!(Enforcement::of(crd), Enforcement::Iam(_))
}

pub(super) fn is_resource_reference(crd: CrdView<'_>, field: &Field<'_>) -> bool {
    field.path == "spec.resourceRef" && is_iam(crd)
}

/// The targets of `resourceRef`: the kinds whose identity has a known format, and then any other.
pub(super) fn resources(catalog: &Catalog<'_>, at: Place) -> Vec<Target> {
    let mut kinds = catalog.with_iam_policy();
    if !kinds.contains(&PROJECT) {
        kinds.push(PROJECT);
    }
    let mut to = Vec::new();
    for GroupKind { group, kind } in kinds {
        let identity = Identity { mapped: catalog.mapping(group, kind).id_template(), ..Identity::default() };
        let target = identity.bind(&catalog.target_kind(group, kind), at);
        if target.fallback.is_some() {
            to.push(target);
        }
    }
    to.push(Target { ready: READY, ..Target::new("", ANY_KIND, IDENTITY_FIELDS.map(str::to_owned).to_vec(), at) });
    to
}

/// The reference that `field` is, if it is one in `memberFrom`.
pub(super) fn member(crd: CrdView<'_>, field: &Field<'_>, report: &mut Report) -> Option<Mark> {
    let source = MEMBER_SOURCES.iter().find(|source| source.name == field.name)?;
    let is_in_member_from = field.path.strip_suffix(source.name)?.ends_with(".memberFrom.");
    if !is_iam(crd) || !is_in_member_from || !has_string(field.schema, "name") {
        return None;
    }
    let group = format!("{}{GROUP_SUFFIX}", source.service);
    let fields = source.fields.iter().map(|&path| path.to_owned()).collect();
    let target = Target {
        template: source.template.map(str::to_owned),
        ready: READY,
        ..Target::new(&group, source.kind, fields, field.at)
    };
    Mark::reference(crd, field, Layout { allow_empty: true, ..Layout::default() }, Ok(vec![target]), report)
}
