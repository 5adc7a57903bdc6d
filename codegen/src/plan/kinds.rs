//! The served versions of a CRD.

use super::pattern::Purpose;
use super::planner::Planner;
use super::shape_ref::ShapeRef;
use super::validators::ServedKind;
use crate::model::{Crd, Version};
use crate::name;

impl Planner {
    pub(super) fn kinds(&mut self, crd: &Crd) {
        let place = name::words(&crd.kind);
        let storage = crd.versions.iter().chain(&crd.unserved_storage).find(|version| version.storage);
        let stored = storage.map(|version| self.root_shape(&version.schema, &place));
        for version in &crd.versions {
            let kind = self.kind(crd, version, stored, &place);
            self.add_kind(kind, &format!("{place}_{}", name::words(&version.name)));
        }
    }

    fn kind(&mut self, crd: &Crd, version: &Version, stored: Option<ShapeRef>, place: &str) -> ServedKind {
        let schema = &version.schema;
        let shape = match stored {
            Some(stored) if version.storage => stored,
            _ => self.root_shape(schema, place),
        };
        let marks = self.marks(schema, place);
        let whole_name = |user| self.add_pattern(&format!("^(?:{user})$"), Purpose::Test, "exempt_user");
        ServedKind {
            api_version: format!("{}/{}", crd.group, version.name),
            kind: crd.kind.clone(),
            plural: crd.plural.clone(),
            namespaced: crd.namespaced,
            stored_as: if version.storage { None } else { stored },
            status: version.status,
            scale: version.scale.clone(),
            deprecation: version.deprecation.clone(),
            shape,
            has_rules: schema.any(&|schema| !schema.rules.is_empty()),
            marks,
            exempt_users: version.exempt_users.iter().map(whole_name).collect(),
            release: crd.release,
        }
    }
}
