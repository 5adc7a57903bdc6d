//! The built-in kinds of one release or one cluster, as the runtime takes them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use crdc_core::builtin::{Absence, BuiltinCatalog, Certainty};
use crdc_core::support::{Kind, OPAQUE_OBJECT, Scale, Shape};
use crdc_core::{Release, Validator, leak};
use crdc_document::closest;

use super::gates::{self, Features, Gated};
use super::served::Served;
use super::table::{self, KindRow, Row};
use super::types::{Types, described_as};
use super::{defaults, encode, openapi, removed, rules, shapes, strategy};

pub struct Catalog {
    /// Whose rules apply.
    pub(super) release: Release,
    origin: Origin,
    lines: Vec<&'static str>,
    kinds: Vec<KindRow<'static>>,
    /// Linked when the first object of a built-in kind is met.
    linked: OnceLock<Linked>,
}

/// Where the structure comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// A server of this release, with its default APIs.
    Recorded(Release),
    /// The user's own cluster.
    Cluster,
}

/// Each list has an entry for each struct.
pub(super) struct Linked {
    pub types: Types,
    pub defaults: Vec<Option<defaults::Defaulter>>,
    pub conversions: Vec<Option<defaults::Defaulter>>,
    pub rules: Vec<Option<rules::Rule>>,
    /// The fields that the server drops.
    pub gated: Vec<Vec<&'static Gated>>,
    pub shapes: Vec<&'static Shape>,
}

impl Catalog {
    pub fn shipped(release: Release) -> &'static Self {
        let (recorded, lines) = table::shipped(release);
        Self::new(release, Origin::Recorded(recorded), lines)
    }

    /// From the OpenAPI documents in these files and folders.
    pub fn of_cluster(release: Release, paths: &[PathBuf]) -> Result<&'static Self, String> {
        let lines = openapi::read(paths)?.iter().map(|line| leak::text(line)).collect();
        Ok(Self::new(release, Origin::Cluster, lines))
    }

    fn new(release: Release, origin: Origin, lines: Vec<&'static str>) -> &'static Self {
        let kind = |line: &&'static str| if let Some(Row::Kind(row)) = Row::parse(line) { Some(row) } else { None };
        let kinds = lines.iter().filter_map(kind).collect();
        leak::value(Self { release, origin, lines, kinds, linked: OnceLock::new() })
    }

    /// The older release whose structure stands in for that of the one asked for.
    pub fn stand_in(&self) -> Option<Release> {
        match self.origin {
            Origin::Recorded(recorded) if recorded != self.release => Some(recorded),
            _ => None,
        }
    }

    /// Which gates a cluster has switched on is not known, nor are the defaults of an unrecorded release.
    pub(super) fn features(&self) -> Features {
        match self.origin {
            Origin::Recorded(recorded) if recorded == self.release => Features::Default(self.release),
            _ => Features::All(self.release),
        }
    }

    /// Knows these kinds, after those of `custom`.
    pub fn validator(&'static self, custom: Option<&Validator>) -> &'static Validator {
        let custom = leak::slice(custom.into_iter().flat_map(Validator::kinds));
        let own = leak::slice(self.kinds.iter().map(|row| self.kind(row)));
        leak::value(Validator::new(leak::slice([custom, own])).with_builtin(self))
    }

    fn kind(&'static self, row: &KindRow<'static>) -> &'static Kind {
        let strategy = strategy::of(row.root);
        let replicas =
            Scale { spec_replicas: ".spec.replicas", status_replicas: ".status.replicas", label_selector: None };
        leak::value(Kind {
            api_version: row.api_version,
            kind: row.kind,
            plural: row.plural,
            serving: &strategy.serving,
            namespaced: row.namespaced,
            stored_as: None,
            status: row.has("status"),
            scale: row.has("scale").then_some(replicas),
            deprecation: None,
            shape: &OPAQUE_OBJECT,
            has_rules: false,
            marks: None,
            exempt_users: &[],
            siblings: &[],
            locks: &[],
            release: self.release,
            builtin: Some(leak::value(Served { catalog: self, row: *row, strategy })),
        })
    }

    pub(super) fn linked(&self) -> &Linked {
        self.linked.get_or_init(|| {
            let types = Types::link(&self.lines);
            let defaults = by_struct(&types, defaults::ALL);
            let conversions = by_struct(&types, encode::CONVERSIONS);
            let rules = by_struct(&types, rules::ALL);
            let shapes = shapes::link(&types);
            let gated = gates::link(&types, self.features());
            Linked { types, defaults, conversions, rules, gated, shapes }
        })
    }

    fn server(&self) -> String {
        match self.origin {
            Origin::Recorded(recorded) => format!("Kubernetes {recorded}"),
            Origin::Cluster => "the cluster".to_owned(),
        }
    }

    /// Whether a server that lacked this API by default may have it elsewhere: switched on, or in a later release.
    fn may_be_unrecorded(&self, api_version: &str) -> bool {
        let is_prerelease = api_version.contains("alpha") || api_version.contains("beta");
        match self.origin {
            Origin::Recorded(_) => is_prerelease || self.stand_in().is_some(),
            Origin::Cluster => false,
        }
    }
}

fn by_struct<T: Copy>(types: &Types, named: &[(&str, T)]) -> Vec<Option<T>> {
    let by_name: HashMap<_, _> = named.iter().copied().collect();
    types.structs.iter().map(|each| by_name.get(&*described_as(each.name)).copied()).collect()
}

impl BuiltinCatalog for Catalog {
    fn absence(&self, api_version: &str, kind: &str) -> Option<Absence> {
        if let Some(removal) = removed::find(api_version, kind) {
            let message = format!("{kind} was removed from {api_version} in Kubernetes {}", removal.release);
            let help = match removal.successor {
                Some(successor) => format!("use {successor}"),
                None => "Pod Security Admission has taken its place".to_owned(),
            };
            return Some(Absence { certainty: Certainty::Removed, field: "apiVersion", message, help: Some(help) });
        }
        let group = group_of(api_version);
        let siblings = || self.kinds.iter().filter(|row| group_of(row.api_version) == group);
        let namesakes: Vec<_> = self.kinds.iter().filter(|row| row.kind == kind).map(|row| row.api_version).collect();
        let is_own_group = siblings().next().is_some();
        // The group of a CRD always has a dot.
        if !is_own_group && (namesakes.is_empty() || group.contains('.')) {
            return None;
        }
        let field = if namesakes.is_empty() { "kind" } else { "apiVersion" };
        let message = format!("{} has no kind {kind:?} in {api_version:?}", self.server());
        if is_own_group && self.may_be_unrecorded(api_version) {
            let message = format!("{message} by default, so the object is skipped");
            let help = "if your cluster has it, name that cluster's documents with --openapi".to_owned();
            return Some(Absence { certainty: Certainty::Unrecorded, field, message, help: Some(help) });
        }
        let help = match namesakes.as_slice() {
            [] => closest(kind, siblings().map(|row| row.kind)).map(|meant| format!("did you mean {meant:?}?")),
            served => Some(format!("it is served in {}", served.join(", "))),
        };
        Some(Absence { certainty: Certainty::Unknown, field, message, help })
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}
