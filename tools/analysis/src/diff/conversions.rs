//! The changes to how an object passes between a CRD's versions.

use crdc_codegen::check::losses::{self, Loss};
use crdc_codegen::model::conversion::spell;

use super::finding::{Harm, Level};
use super::versions::Pair;

impl Pair<'_> {
    pub fn conversions(&mut self) {
        if self.old.has_webhook() && !self.new.has_webhook() && self.new.written_versions().len() > 1 {
            let message = "the conversion webhook is gone; whatever it moved between versions is now dropped";
            self.add_at(Harm::Pruned, "spec.conversion", message).level = Level::Possible;
        }
        self.new_losses();
        self.changed_moves();
        self.note_unknown_webhook();
    }

    /// What is dropped between two versions now, and was not before.
    fn new_losses(&mut self) {
        let before = losses::of(self.old.crd);
        for mut loss in losses::of(self.new.crd) {
            let is_alike = |old: &&Loss<'_>| old.served.name == loss.served.name && old.lacking == loss.lacking;
            let known: Vec<_> = before.iter().filter(is_alike).flat_map(|old| &old.fields).collect();
            loss.fields.retain(|field| !known.contains(&field));
            if let Some(field) = loss.fields.first() {
                let finding = self.add(Harm::Pruned, self.old.crd.at, loss.at, loss.to_string());
                finding.version = loss.served.name.clone();
                finding.field = field.clone();
            }
        }
    }

    fn changed_moves(&mut self) {
        let mut reported = Vec::new();
        for old in &self.old.crd.legs {
            let Some(new) = self.new.crd.legs.iter().find(|new| new.from == old.from && new.to == old.to) else {
                continue;
            };
            for (path, entry) in old.moves.iter().filter(|moved| !new.moves.contains(moved)) {
                if reported.contains(&entry) {
                    continue;
                }
                reported.push(entry);
                let message = format!(
                    "the entry that converts this to {} is another, so stored objects may read differently",
                    old.to
                );
                let finding = self.add_at(Harm::Reader, "spec.conversion", message);
                finding.version = old.from.clone();
                finding.field = spell(path);
                finding.level = Level::Possible;
            }
        }
    }

    /// Only a webhook can tell what becomes of an object on its way to a new storage version, or from a new version.
    fn note_unknown_webhook(&mut self) {
        let crd = self.new.crd;
        let is_known = !crd.legs.is_empty() && crd.legs.iter().all(|leg| !leg.has_hook);
        let Some(stored) = crd.storage().filter(|_| self.new.has_webhook() && !is_known) else { return };
        let is_moved = self.old.crd.storage().is_some_and(|old| old.name != stored.name);
        for version in crd.versions.iter().filter(|version| !version.storage) {
            if is_moved || self.old.served(&version.name).is_none() {
                let names = format!("{} is not compared with {}", version.name, stored.name);
                let finding = self.add_at(
                    Harm::Reader,
                    "spec.conversion",
                    format!("{names}, since crdc cannot run their conversion"),
                );
                finding.version = version.name.clone();
            }
        }
    }
}
