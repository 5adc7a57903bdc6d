//! Changes a draft until the old version has nothing against it.

use crdc_codegen::tree::Tree;

use super::editor::Editor;
use super::samples;
use crate::diff::logic::{Constraint, Ground, Key, Path, values};

/// Mending one thing can break another.
const ROUNDS: usize = 10;
/// At one constraint, since what is computed is met only by chance.
pub(super) const TRIES: usize = 12;

impl Editor<'_, '_> {
    /// Calls `after_round` after each round of mending, until nothing is broken.
    pub fn mend_all(&mut self, mut after_round: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        for _ in 0..ROUNDS {
            let mut broken = Vec::new();
            for root in [Path::OBJECT, Path::BEFORE] {
                if let Some(value) = self.draft.get(&root) {
                    self.find_broken(&value, &root, &mut broken)?;
                }
            }
            if broken.is_empty() {
                return Some(());
            }
            for (path, constraint) in broken {
                self.mend(&path, &constraint)?;
            }
            after_round(self)?;
        }
        None
    }

    /// Asks the validator first, which is much faster than looking for what is broken.
    pub fn mend_unless_stored(&mut self) -> Option<()> {
        if self.old.stores(self.draft.object.as_ref()?) { Some(()) } else { self.mend_all(|_| Some(())) }
    }

    /// Children come first, since a rule cannot read a value that is wrong.
    fn find_broken(&self, value: &Tree, path: &Path, broken: &mut Vec<(Path, Constraint)>) -> Option<()> {
        self.spend(4)?;
        let site = self.old.root().at(path)?;
        let goes_by_position = site.has_values() && site.marks.fields.is_empty();
        for (position, item) in value.items().iter().enumerate() {
            self.find_broken(item, &path.join(Key::At(position)), broken)?;
        }
        for (position, entry) in value.entries().iter().enumerate() {
            let key = if goes_by_position { Key::At(position) } else { Key::name(&entry.key) };
            self.find_broken(&entry.value, &path.join(key), broken)?;
        }
        for constraint in self.old.facts(path).iter() {
            if !self.is_met(path, constraint) {
                broken.push((path.clone(), constraint.clone()));
            }
        }
        Some(())
    }

    fn mend(&mut self, path: &Path, constraint: &Constraint) -> Option<()> {
        if self.draft.get(path).is_none() || self.is_met(path, constraint) {
            return Some(());
        }
        self.hints = samples::hints_for(self.old, path, constraint);
        let tries = if self.hints.is_empty() { 2 } else { TRIES };
        for _ in 0..tries {
            if self.try_to(|editor| editor.meet(path, constraint)).is_some() {
                return Some(());
            }
        }
        self.try_to(|editor| editor.remove(path).and_then(|()| editor.keeps_wishes()))
    }

    fn meet(&mut self, path: &Path, constraint: &Constraint) -> Option<()> {
        self.force(&constraint.claim, true).filter(|()| self.is_met(path, constraint))
    }

    /// What cannot be told, and is no rule, is left to the validators.
    fn is_met(&self, path: &Path, constraint: &Constraint) -> bool {
        match (self.truth(&constraint.claim), &constraint.source) {
            (Some(truth), _) => truth,
            (None, Ground::Rule(position)) => {
                self.spend(self.draft.get(path).map_or(0, |value| values::extent(&value)) + 20);
                self.old.run_rule(*position, path, &self.draft) != Some(false)
            }
            (None, _) => true,
        }
    }
}
