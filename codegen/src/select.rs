//! The filters for kinds and versions.

use std::collections::HashSet;

use crate::diagnostics::{Error, suggestion};
use crate::model::{Crd, Version};

/// An empty list lets everything through.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// `Kind` or `Kind.group`.
    pub kinds: Vec<String>,
    /// `version` or `group/version`.
    pub versions: Vec<String>,
    /// The kinds that get a checked view. Here an empty list means none.
    pub checked: Vec<String>,
}

/// A group and a kind.
type KindId = (String, String);

fn kind_names(crd: &Crd) -> [String; 2] {
    [crd.kind.clone(), format!("{}.{}", crd.kind, crd.group)]
}

fn version_names(crd: &Crd, version: &Version) -> [String; 2] {
    [version.name.clone(), format!("{}/{}", crd.group, version.name)]
}

fn passes(filter: &[String], names: &[String]) -> bool {
    filter.is_empty() || names.iter().any(|name| filter.contains(name))
}

impl Selection {
    pub fn includes(&self, crd: &Crd, version: &Version) -> bool {
        passes(&self.kinds, &kind_names(crd)) && passes(&self.versions, &version_names(crd, version))
    }

    pub fn is_checked(&self, crd: &Crd) -> bool {
        self.checked.iter().any(|kind| kind == "*" || kind_names(crd).contains(kind))
    }

    /// Drops what is filtered out, except the kinds that references lead to, whose validators resolving needs.
    pub fn apply(&self, crds: &mut Vec<Crd>) -> Result<(), Error> {
        if self.kinds.is_empty() && self.versions.is_empty() && self.checked.is_empty() {
            return Ok(());
        }
        self.check(crds)?;
        let targets = self.targets(crds);
        for crd in crds.iter_mut().filter(|crd| !targets.contains(&(crd.group.clone(), crd.kind.clone()))) {
            for version in std::mem::take(&mut crd.versions) {
                if self.includes(crd, &version) {
                    crd.versions.push(version);
                } else {
                    crd.left_out.push(version);
                }
            }
        }
        crds.retain(|crd| !crd.versions.is_empty());
        Ok(())
    }

    /// Each entry of each filter must let something through both.
    fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        let mut kinds = Vec::new();
        let mut versions = Vec::new();
        let mut kept_kinds = Vec::new();
        for crd in crds {
            kinds.extend(kind_names(crd));
            for version in &crd.versions {
                if passes(&self.kinds, &kind_names(crd)) {
                    versions.extend(version_names(crd, version));
                }
                if self.includes(crd, version) {
                    kept_kinds.extend(kind_names(crd));
                }
            }
        }
        if let Some(kind) = self.kinds.iter().find(|kind| !kinds.contains(kind)) {
            let hint = suggestion(kind, kinds.iter().map(String::as_str));
            return Err(Error::Usage(format!("no kind `{kind}` is among the inputs{hint}")));
        }
        if let Some(version) = self.versions.iter().find(|version| !versions.contains(version)) {
            let hint = suggestion(version, versions.iter().map(String::as_str));
            return Err(Error::Usage(format!("none of the chosen kinds serves a version `{version}`{hint}")));
        }
        if let Some(kind) = self.kinds.iter().find(|kind| !kept_kinds.contains(kind)) {
            return Err(Error::Usage(format!("the kind `{kind}` serves none of the chosen versions")));
        }
        if let Some(kind) = self.checked.iter().find(|kind| *kind != "*" && !kept_kinds.contains(kind)) {
            let hint = suggestion(kind, kept_kinds.iter().map(String::as_str));
            return Err(Error::Usage(format!("no kind `{kind}` is generated, so it can have no checked view{hint}")));
        }
        Ok(())
    }

    /// The kinds that the chosen ones refer to, directly or through others.
    fn targets(&self, crds: &[Crd]) -> HashSet<KindId> {
        let mut open = Vec::new();
        for crd in crds {
            open.extend(crd.versions.iter().filter(|version| self.includes(crd, version)));
        }
        let mut targets = HashSet::new();
        while let Some(version) = open.pop() {
            for (group, kind) in referred_to(version) {
                let target = crds.iter().find(|crd| crd.group == group && crd.kind == kind);
                if let Some(target) = target
                    && targets.insert((group, kind))
                {
                    open.extend(&target.versions);
                }
            }
        }
        targets
    }
}

fn referred_to(version: &Version) -> Vec<KindId> {
    let mut kinds = Vec::new();
    version.schema.walk(&mut |_, schema| {
        if let Some(reference) = &schema.reference {
            kinds.extend(reference.to.iter().map(|to| (to.group.clone(), to.kind.clone())));
        }
    });
    kinds
}
