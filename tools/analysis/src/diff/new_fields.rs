//! A field that the old schema pruned. No stored object has it, so it matters only through its default.

use super::comparison::Comparison;
use super::finding::Harm;
use super::logic::{Claim, Constraint, Ground, Key, Occasion, Path, Site};
use super::remarks;
use super::trial::{self, Suspect};
use super::wording::Change;

impl<'a> Comparison<'_, 'a> {
    pub fn new_field(&mut self, parent: &Path, name: &str) {
        let path = parent.field(name);
        let Some(site) = self.new.root().at(&path).filter(|site| site.shape.default.is_some()) else { return };
        self.findings.extend(remarks::on_new_field(self, &path));
        // A default is checked as it is written: without the defaults below it, and without extensions.
        let is_plain = site.shape.fields.is_empty() && site.shape.items.is_none() && !site.has_values();
        if (!is_plain || site.marks.on_create) && !self.is_default_taken(parent, &path) {
            let words = "the default of the new field, once it is filled in, breaks that field's own rules".to_owned();
            let change = Change { words, ..Change::of_keyword(self, &path, "default") };
            let constraint =
                Constraint { source: Ground::Server, claim: Claim::exists(&path), occasion: Occasion::Create };
            let suspect = Suspect { harm: Harm::Refused, context: parent.clone(), path: path.clone(), constraint };
            self.findings.extend(trial::hold(self, suspect, change));
        }
        self.immutable_defaults(&path, site);
    }

    /// Whether the new validator has nothing against the default, in some stored object that gets it.
    fn is_default_taken(&self, parent: &Path, field: &Path) -> bool {
        let Some(object) = trial::some_object_with(self, parent) else { return false };
        let Err(refusal) = self.new.server().store(&object.to_json(), self.old.server().status_route()) else {
            return true;
        };
        // Defaults that are too large are refused as a whole.
        let is_outgrown = self.new.root().at(field).and_then(Site::default_value).is_none();
        !is_outgrown && !refusal.iter().any(|objection| field.leads_to(&objection.anchor))
    }

    /// Such a field comes and goes with the nearest parent that objects could have.
    fn immutable_defaults(&mut self, path: &Path, site: Site<'a>) {
        self.immutability(path, None, site);
        for name in site.marked_names() {
            if let Some(member) = site.member(name) {
                self.immutable_defaults(&path.join(Key::name(name)), member);
            }
        }
    }
}
