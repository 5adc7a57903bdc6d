//! The kinds that a reference can name, and their groups.

use std::collections::HashMap;

use super::GROUP_SUFFIX;
use super::mappings::{self, Mapping};
use crate::lower::spec::Kind;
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

pub(super) struct Catalog<'a> {
    /// Group and kind, by the kind in small letters: descriptions are loose about case.
    names: HashMap<String, (&'a str, &'a str)>,
    roots: HashMap<(&'a str, &'a str), &'a Tree>,
    mappings: HashMap<(&'a str, &'a str), Mapping<'a>>,
    unmapped: Mapping<'a>,
}

impl<'a> Catalog<'a> {
    pub fn new(kinds: &[Kind<'a>], others: &'a [Tree]) -> Self {
        let mappings = mappings::read(others);
        let targets = mappings.values().flat_map(|mapping| mapping.references.values().flatten());
        let targets = targets.map(|mapped| (mapped.entry.text("gvk.group"), mapped.entry.text("gvk.kind")));
        let mut mapped: Vec<_> =
            targets.chain(mappings.keys().copied()).filter(|(group, _)| !group.is_empty()).collect();
        mapped.sort_unstable();
        // Later names win, so a CRD outranks a mapping.
        let names = mapped.into_iter().chain(kinds.iter().map(|kind| (kind.group, kind.name)));
        Self {
            names: names.map(|(group, kind)| (kind.to_ascii_lowercase(), (group, kind))).collect(),
            roots: kinds.iter().filter_map(|kind| Some(((kind.group, kind.name), kind.stored_root()?))).collect(),
            mappings,
            unmapped: Mapping::default(),
        }
    }

    /// The group of `kind`, and its proper spelling. Within the group `from`, a kind may be written without its service.
    pub fn identify(&self, kind: &str, from: &str) -> Option<(String, String)> {
        let lowered = kind.to_ascii_lowercase();
        let in_own_service = || self.names.get(&format!("{}{lowered}", from.strip_suffix(GROUP_SUFFIX)?));
        if let Some(&(group, kind)) = self.names.get(&lowered).or_else(in_own_service) {
            return Some((group.to_owned(), kind.to_owned()));
        }
        let is_prefix =
            |service: &&str| lowered.starts_with(service) && !kind[service.len()..].starts_with(char::is_lowercase);
        let service = match kind {
            "Project" | "Folder" | "Organization" => "resourcemanager",
            _ => SERVICES.split(' ').filter(is_prefix).max_by_key(|service| service.len())?,
        };
        Some((format!("{service}{GROUP_SUFFIX}"), kind.to_owned()))
    }

    /// The schema of a kind whose CRD is an input.
    pub fn root(&self, group: &str, kind: &str) -> Option<&'a Tree> {
        self.roots.get(&(group, kind)).copied()
    }

    pub fn mapping<'s>(&'s self, group: &'s str, kind: &'s str) -> &'s Mapping<'s> {
        self.mappings.get(&(group, kind)).unwrap_or(&self.unmapped)
    }
}
