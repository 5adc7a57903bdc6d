//! Without a webhook, what is written through any version is also pruned and defaulted by the storage version's schema.

use crdc_codegen::model::Version;
use crdc_core::support::Presence;

use super::comparison::Comparison;
use super::finding::{Finding, Harm};
use super::logic::values::both_same;
use super::logic::{Claim, Kinds, Path, Site};
use super::remarks::{presence, written_default};
use super::schemas::{Child, children, loses_null};
use super::wording::{Change, quoted};

/// The roots of the old and the new storage version.
pub(super) struct Storage<'a> {
    pub old: Site<'a>,
    pub new: Site<'a>,
    pub new_version: &'a Version,
}

impl<'a> Comparison<'_, 'a> {
    /// What the version keeps on both sides, and only the new storage version drops or fills in.
    pub fn through_storage(mut self, storage: &Storage<'a>) -> Vec<Finding> {
        let mut open = vec![(Path::OBJECT, self.old.root(), storage.new)];
        while let Some((path, old, stored)) = open.pop() {
            for child in children(&path, old, stored) {
                let Some(served) = self.new.root().at(&child.path) else { continue };
                let was_stored = storage.old.at(&child.path);
                if let Some(stored) = child.new {
                    if was_stored.is_some_and(|was_stored| was_stored.is_like(stored)) {
                        continue;
                    }
                    self.stored_default(storage, &child, served, stored);
                }
                let Some(was_stored) = was_stored else { continue };
                match child.new {
                    Some(stored) => {
                        if served.shape.nullable && loses_null(storage.new, &child.path, was_stored, stored) {
                            let change = self.in_storage(storage, &child, "nullable", "drops null");
                            self.try_pruned(&child.path, Claim::is(&child.path, Kinds::NULL), change);
                        }
                        open.push((child.path, child.old, stored));
                    }
                    None => {
                        let change = self.in_storage(storage, &child, "", "lacks the field");
                        self.try_pruned(&child.path, Claim::exists(&child.path), change);
                    }
                }
            }
        }
        self.findings
    }

    fn stored_default(&mut self, storage: &Storage<'a>, child: &Child<'a>, served: Site<'a>, stored: Site<'a>) {
        // The version's own default comes first, and so does a value that it requires.
        let may_be_absent = presence(self.old.root(), &child.path) == Some(Presence::Optional);
        let before = storage.old.at(&child.path).and_then(written_default);
        let after = written_default(stored);
        if !may_be_absent || served.shape.default.is_some() || both_same(before.as_ref(), after.as_ref()) {
            return;
        }
        let [from, to] = [before, after].map(|value| value.map_or("nothing".to_owned(), |value| quoted(&value)));
        let change = self.in_storage(storage, child, "default", &format!("defaults the field to {to}, not {from}"));
        self.findings.push(self.finding(Harm::Default, change));
    }

    fn in_storage(&self, storage: &Storage<'a>, child: &Child<'a>, keyword: &str, does: &str) -> Change {
        let words = format!("the storage version, {}, {does}", storage.new_version.name);
        let (_, new) = self.new.definition.keyword(storage.new_version, &child.path, keyword);
        Change { words, new, ..Change::at(self, &child.field) }
    }
}
