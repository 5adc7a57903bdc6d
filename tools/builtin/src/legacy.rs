//! The checks that came after servers had stored objects which fail them.
//!
//! Such an object must stay writable. So an update is spared one of these checks, in every place, if the old object
//! fails it in any.

#[derive(Clone, Copy)]
pub(super) enum Legacy {
    DataSourceGroups,
    DeletionCost,
    DevicesInUserNamespace,
    EnvNames,
    HostSysctls,
    HugePageSizes,
    MetricVersions,
    NodeSelectorValues,
    PodSecurityLabels,
    ReviewVersions,
    SearchDomains,
    SeLinuxMountOption,
    SelectorValues,
    SideEffects,
    StatefulSetTemplate,
    TlsSecretNames,
    TokenPaths,
    WebhookNames,
    ZeroReplicas,
    ZeroSleep,
}

impl Legacy {
    /// Those that overlays name.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "EnvNames" => Self::EnvNames,
            "SearchDomains" => Self::SearchDomains,
            "SelectorValues" => Self::SelectorValues,
            "SideEffects" => Self::SideEffects,
            "StatefulSetTemplate" => Self::StatefulSetTemplate,
            "TlsSecretNames" => Self::TlsSecretNames,
            "TokenPaths" => Self::TokenPaths,
            _ => return None,
        })
    }
}

/// A set of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Legacies(u32);

impl Legacies {
    pub fn with(self, legacy: Legacy) -> Self {
        Self(self.0 | 1 << legacy as u32)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
