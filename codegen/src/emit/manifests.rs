//! The CRDs and the policies that generated code includes, as JSON.

use super::parts;
use crate::model::Crd;
use crate::plan::Group;
use crate::plan::types::Types;

pub(super) struct Manifest<'p> {
    /// From the root file's folder.
    pub path: String,
    pub content: Content<'p>,
}

pub(super) enum Content<'p> {
    Definition(&'p Crd),
    Policies(&'p str),
}

pub(super) fn files<'p>(group: &'p Group<'_>, types: &'p Types<'_>) -> Vec<Manifest<'p>> {
    let folder = &group.names.module;
    let mut files = Vec::new();
    for crd in group.names.kinds.iter().map(|kind| kind.crd) {
        if types.resources.iter().any(|resource| resource.crd.name == crd.name) {
            files.push(Manifest { path: format!("{folder}/{}.json", crd.plural), content: Content::Definition(crd) });
        }
        if let Some(json) = types.policies.get(crd.name.as_str()) {
            let path = format!("{folder}/{}", parts::policies_file(crd));
            files.push(Manifest { path, content: Content::Policies(json) });
        }
    }
    files
}

impl Content<'_> {
    pub fn text(&self) -> String {
        match self {
            Self::Definition(crd) => crd.plain.to_json() + "\n",
            Self::Policies(json) => format!("{json}\n"),
        }
    }
}
