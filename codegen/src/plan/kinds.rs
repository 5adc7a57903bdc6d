//! The served versions of a CRD.

use super::conversions::Conversion;
use super::marks::has_marks;
use super::pattern::{Pattern, Purpose};
use super::planner::Planner;
use super::shape_ref::ShapeRef;
use super::table::Id;
use super::validators::{Lock, ServedKind, Serving, Sibling};
use crate::model::{self, Crd, Version};
use crate::name;

impl Planner {
    pub fn kinds(&mut self, crd: &Crd) {
        let place = name::words(&crd.kind);
        let stored = crd.storage().map(|version| self.root_shape(&version.schema, &place));
        let conversion = self.conversion(crd, &place);
        for version in &crd.versions {
            let kind = self.kind(crd, version, stored, conversion, &place);
            self.add_kind(kind, &format!("{place}_{}", name::words(&version.name)));
        }
    }

    fn kind(
        &mut self,
        crd: &Crd,
        version: &Version,
        stored: Option<ShapeRef>,
        conversion: Conversion,
        place: &str,
    ) -> ServedKind {
        let schema = &version.schema;
        let shape = match stored {
            Some(stored) if version.storage => stored,
            _ => self.root_shape(schema, place),
        };
        let marks = has_marks(schema).then(|| self.marks(schema, place));
        let exempt_users = self.exempt_users(&version.exempt_users);
        let mut siblings = self.siblings(crd, version, conversion, place);
        // One that is the same as this version would find nothing more.
        let own = (&None, shape, marks, &exempt_users);
        siblings.retain(|other| (&other.converted_to, other.shape, Some(other.marks), &other.exempt_users) != own);
        ServedKind {
            api_version: format!("{}/{}", crd.group, version.name),
            kind: crd.kind.clone(),
            plural: crd.plural.clone(),
            serving: serving(crd, version, conversion),
            namespaced: crd.namespaced,
            stored_as: if version.storage { None } else { stored },
            status: version.status,
            scale: version.scale.clone(),
            deprecation: version.deprecation.clone(),
            shape,
            has_rules: schema.any(&|schema| !schema.rules.is_empty()),
            marks,
            exempt_users,
            siblings,
            locks: version.locks.iter().map(|lock| self.lock(lock)).collect(),
            release: crd.release,
        }
    }

    /// Those that have extensions, each once.
    fn siblings(&mut self, crd: &Crd, version: &Version, conversion: Conversion, place: &str) -> Vec<Sibling> {
        let mut siblings = Vec::new();
        for other in crd.served().filter(|other| other.name != version.name && has_marks(&other.schema)) {
            let converted_to = match conversion {
                Conversion::None => None,
                Conversion::Elsewhere => continue,
                Conversion::Declared(_) => Some(format!("{}/{}", crd.group, other.name)),
            };
            let shape = self.root_shape(&other.schema, place);
            let marks = self.marks(&other.schema, place);
            let sibling = Sibling { converted_to, shape, marks, exempt_users: self.exempt_users(&other.exempt_users) };
            if !siblings.contains(&sibling) {
                siblings.push(sibling);
            }
        }
        siblings
    }

    fn lock(&mut self, model::Lock { trigger, field, detail, warn, exempt_users }: &model::Lock) -> Lock {
        let exempt_users = self.exempt_users(exempt_users);
        Lock { trigger: *trigger, field: field.clone(), detail: detail.clone(), warn: *warn, exempt_users }
    }

    fn exempt_users(&mut self, patterns: &[String]) -> Vec<Id<Pattern>> {
        patterns.iter().map(|user| self.add_pattern(&format!("^(?:{user})$"), Purpose::Test, "exempt_user")).collect()
    }
}

fn serving(crd: &Crd, version: &Version, conversion: Conversion) -> Serving {
    let unless_usual = |path, usual: String| match crd.plain.text(path) {
        written if written == usual => String::new(),
        written => written.to_owned(),
    };
    let categories = crd.plain.items_at("spec.names.categories").iter().filter_map(|name| name.as_str());
    let written = crd.plain.items_at("spec.versions").iter().filter(|written| written.text("name") == version.name);
    let selectable = written.flat_map(|written| written.items_at("selectableFields"));
    let stored_in = crd.storage().filter(|_| !version.storage);
    Serving {
        singular: unless_usual("spec.names.singular", crd.kind.to_lowercase()),
        list_kind: unless_usual("spec.names.listKind", format!("{}List", crd.kind)),
        short_names: crd.short_names.clone(),
        categories: categories.map(str::to_owned).collect(),
        selectable: selectable.map(|field| field.text("jsonPath").trim_start_matches('.').to_owned()).collect(),
        stored_in: stored_in.map(|stored| format!("{}/{}", crd.group, stored.name)),
        conversion,
    }
}
