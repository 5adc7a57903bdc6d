//! The kinds that a reference can name, and their groups.

use std::collections::HashMap;

use super::enforcement::is_direct;
use super::mappings::{self, GroupKind, Mapping};
use super::names::GROUP_SUFFIX;
use super::values::TargetKind;
use crate::lower::view::CrdView;
use crate::tree::Tree;

/// Services whose kinds start with the service's name. A service is listed with all those that extend its name, so
/// that the longest match is right. `VertexAI` is left out: its kinds are split between two groups.
const SERVICES: &str = "\
    accesscontextmanager alloydb apigateway apigee apigeeregistry apihub appengine apphub artifactregistry bigquery \
    bigqueryanalyticshub bigqueryconnection bigquerydatapolicy bigquerydatatransfer bigquerymigration \
    bigqueryreservation bigtable billing billingbudgets binaryauthorization certificatemanager cloudbuild \
    clouddeploy cloudfunctions cloudfunctions2 compute container containeranalysis containerattached datacatalog \
    dataplex dataproc datastream dlp dns eventarc filestore firestore gkebackup gkehub iam iap kms logging \
    memorystore metastore monitoring networkconnectivity networksecurity networkservices privateca pubsub pubsublite \
    redis run secretmanager servicedirectory spanner sql sqladmin storage storageinsights storagetransfer tags \
    vpcaccess";

/// What some descriptions call a kind, and the service and the kind that Config Connector looks up for it.
const MISNAMED: [(&str, &str, &str); 5] = [
    ("BigqueryReservation", "bigqueryreservation", "BigQueryReservationReservation"),
    ("BigqueryReservationAssignment", "bigqueryreservation", "BigQueryReservationAssignment"),
    ("BigQueryBigLakeCatalog", "bigquerybiglake", "BigLakeCatalog"),
    ("BigQueryBigLakeDatabase", "bigquerybiglake", "BigLakeDatabase"),
    ("BigQueryBigLakeTable", "bigquerybiglake", "BigLakeTable"),
];

pub(super) struct Catalog<'a> {
    /// By the kind in small letters: descriptions are loose about case.
    names: HashMap<String, GroupKind<'a>>,
    crds: HashMap<GroupKind<'a>, CrdView<'a>>,
    mappings: HashMap<GroupKind<'a>, Mapping<'a>>,
    /// Stands in for the mapping of a kind that has none.
    unmapped: Mapping<'a>,
}

/// A kind that a description names, in its proper spelling.
pub(super) struct Identified {
    pub group: String,
    pub kind: String,
}

impl<'a> Catalog<'a> {
    pub fn new(crds: &[CrdView<'a>], others: &'a [Tree]) -> Self {
        let mappings = mappings::read(others);
        let mut names = HashMap::new();
        for name in kinds_named_in(&mappings) {
            names.insert(name.kind.to_ascii_lowercase(), name);
        }
        // The CRDs come second, so that they outrank the mappings.
        let mut by_name = HashMap::new();
        for crd in crds {
            let name = GroupKind { group: crd.group, kind: crd.kind };
            names.insert(crd.kind.to_ascii_lowercase(), name);
            by_name.insert(name, *crd);
        }
        Self { names, crds: by_name, mappings, unmapped: Mapping::default() }
    }

    /// Finds the group of `kind`, which a CRD in `own_group` names.
    pub fn identify(&self, kind: &str, own_group: &str) -> Option<Identified> {
        if let Some(known) = self.find(kind, own_group) {
            return Some(Identified { group: known.group.to_owned(), kind: known.kind.to_owned() });
        }
        let renamed = MISNAMED.iter().find(|(written, ..)| written.eq_ignore_ascii_case(kind));
        let (service, kind) = match renamed {
            Some(&(_, service, kind)) => (service, kind),
            None => (guess_service(kind)?, kind),
        };
        Some(Identified { group: format!("{service}{GROUP_SUFFIX}"), kind: kind.to_owned() })
    }

    fn find(&self, kind: &str, own_group: &str) -> Option<&GroupKind<'a>> {
        let lowered = kind.to_ascii_lowercase();
        if let Some(known) = self.names.get(&lowered) {
            return Some(known);
        }
        // Within its own group, a kind may be written without its service.
        let own_service = own_group.strip_suffix(GROUP_SUFFIX)?;
        self.names.get(&format!("{own_service}{lowered}"))
    }

    pub fn target_kind<'s>(&'s self, group: &'s str, kind: &'s str) -> TargetKind<'s> {
        let crd = self.crds.get(&GroupKind { group, kind }).copied();
        TargetKind {
            group,
            kind,
            root: crd.and_then(CrdView::stored_root),
            is_direct: crd.is_some_and(is_direct),
            mapping: self.mapping(group, kind),
        }
    }

    /// The kinds whose mapping says that they take an IAM policy, sorted.
    pub fn with_iam_policy(&self) -> Vec<GroupKind<'a>> {
        let mut kinds = Vec::new();
        for (name, mapping) in &self.mappings {
            if mapping.resources.iter().any(|resource| resource.get("iamConfig").is_some()) {
                kinds.push(*name);
            }
        }
        kinds.sort_unstable();
        kinds
    }

    pub fn mapping<'s>(&'s self, group: &'s str, kind: &'s str) -> &'s Mapping<'s> {
        self.mappings.get(&GroupKind { group, kind }).unwrap_or(&self.unmapped)
    }
}

/// The kinds that are mapped or referred to. They are sorted, so that the same one wins each time that two clash.
fn kinds_named_in<'a>(mappings: &HashMap<GroupKind<'a>, Mapping<'a>>) -> Vec<GroupKind<'a>> {
    let mut names = Vec::new();
    for (name, mapping) in mappings {
        names.push(*name);
        for mapped in mapping.references.values().flatten() {
            names.push(mapped.target());
        }
    }
    names.retain(|name| !name.group.is_empty());
    names.sort_unstable();
    names
}

/// The service of a kind that no input knows, by the words that its name starts with.
fn guess_service(kind: &str) -> Option<&'static str> {
    if matches!(kind, "Project" | "Folder" | "Organization") {
        return Some("resourcemanager");
    }
    let lowered = kind.to_ascii_lowercase();
    let prefixes = SERVICES.split(' ').filter(|service| lowered.starts_with(service));
    let whole_words = prefixes.filter(|service| !kind[service.len()..].starts_with(char::is_lowercase));
    whole_words.max_by_key(|service| service.len())
}
