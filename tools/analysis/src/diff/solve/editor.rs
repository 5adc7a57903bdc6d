//! Changes a draft until a claim is true, without undoing the claims that it has made true before.

use std::cell::Cell;

use crdc_codegen::model::Float;
use crdc_codegen::tree::Tree;

use crate::diff::logic::values::{self, both_same};
use crate::diff::logic::{Claim, Demand, Draft, Formula, Items, Key, Kinds, Operand, Path, Scalars, Test};
use crate::diff::side::Side;

/// In values that are copied or made, and parts of claims that are looked at.
const BUDGET: usize = 1_500_000;

/// Its methods give `None` when they fail, and may then leave the draft half changed: see [`Editor::try_to`].
pub(super) struct Editor<'e, 'a> {
    pub old: &'e Side<'a>,
    pub scalars: &'e Scalars,
    pub draft: Draft,
    /// What no later change may undo.
    pub wishes: Vec<(Claim, bool)>,
    /// Values that may matter to the rule in hand.
    pub hints: Vec<Tree>,
    /// Whether it sometimes changes what already holds, to get away from the plainest object.
    pub is_restless: bool,
    pub work: Cell<usize>,
    random: u64,
}

impl<'e, 'a> Editor<'e, 'a> {
    pub fn new(old: &'e Side<'a>, scalars: &'e Scalars) -> Self {
        Self {
            old,
            scalars,
            draft: Draft::default(),
            wishes: Vec::new(),
            hints: Vec::new(),
            is_restless: false,
            work: Cell::new(0),
            random: 1,
        }
    }

    /// `None` once the budget is spent.
    pub fn spend(&self, work: usize) -> Option<()> {
        self.work.set(self.work.get() + work);
        if self.work.get() < BUDGET { Some(()) } else { None }
    }

    /// From a fixed sequence, so that every run finds the same example.
    pub fn below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 33) as usize % limit.max(1)
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    pub fn truth(&self, claim: &Claim) -> Option<bool> {
        self.draft.truth(claim, self.scalars, &self.work)
    }

    /// Undoes the change if it fails.
    pub fn try_to(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.spend(self.draft.extent())?;
        let draft = self.draft.clone();
        let wishes = self.wishes.len();
        let outcome = change(self);
        if outcome.is_none() {
            self.draft = draft;
            self.wishes.truncate(wishes);
        }
        outcome
    }

    pub fn keeps_wishes(&self) -> Option<()> {
        if self.wishes.iter().any(|(claim, truth)| self.truth(claim) == Some(!truth)) { None } else { Some(()) }
    }

    pub fn force(&mut self, claim: &Claim, truth: bool) -> Option<()> {
        self.spend(1)?;
        match claim.form() {
            Formula::Not(inner) => self.force(inner, !truth),
            Formula::AtLeast(count, parts) => {
                let needed = if truth { *count } else { parts.len() + 1 - count };
                if needed == parts.len() {
                    return self.force_all(parts, truth);
                }
                let is_content = !self.is_restless || self.below(3) > 0;
                if is_content && self.truth(claim) == Some(truth) {
                    self.wishes.push((claim.clone(), truth));
                    return Some(());
                }
                self.force_some(parts, needed, truth, is_content)
            }
            Formula::Test(Operand::Computed { reads, .. }, _) => {
                self.shake_any(reads);
                Some(())
            }
            Formula::Test(Operand::At(path), test) => {
                let holds = self.truth(claim) == Some(truth);
                self.wishes.push((claim.clone(), truth));
                if holds {
                    return Some(());
                }
                self.force_test(path, test, truth)?;
                self.keeps_wishes()
            }
            Formula::Items(items) => {
                if self.truth(claim) != Some(truth) {
                    if truth { self.provide(items) } else { self.limit(items) }?;
                }
                self.wishes.push((claim.clone(), truth));
                self.keeps_wishes()
            }
        }
    }

    /// What must exist comes first, so that the choices after it see it.
    fn force_all(&mut self, parts: &[Claim], truth: bool) -> Option<()> {
        let is_test = |part: &Claim| match part.form() {
            Formula::Not(inner) => matches!(inner.form(), Formula::Test(Operand::At(_), _)),
            form => matches!(form, Formula::Test(Operand::At(_), _)),
        };
        let mut parts = self.shuffled(parts);
        parts.sort_by_key(|part| !is_test(part));
        parts.into_iter().try_for_each(|part| self.force(part, truth))
    }

    fn force_some(&mut self, parts: &[Claim], mut needed: usize, truth: bool, prefers_met: bool) -> Option<()> {
        let mut parts = self.shuffled(parts);
        if prefers_met {
            parts.sort_by_cached_key(|part| self.truth(part) != Some(truth));
        }
        for part in parts {
            if needed > 0 && self.try_to(|editor| editor.force(part, truth)).is_some() {
                needed -= 1;
            }
        }
        if needed == 0 { Some(()) } else { None }
    }

    /// Makes enough elements satisfy the body, adding new ones where need be.
    fn provide(&mut self, items: &Items) -> Option<()> {
        let count = self.draft.count(&items.range);
        let body = |position| items.of(&Key::At(position));
        let mut present = self.shuffled(0..count);
        if self.is_restless && self.below(3) == 0 {
            present.retain(|&position| self.truth(&body(position)) == Some(true));
        }
        present.sort_by_cached_key(|&position| self.truth(&body(position)) != Some(true));
        let mut met = 0;
        for position in present.into_iter().chain(count..count + items.count) {
            let make = |editor: &mut Self| {
                editor.force(&Claim::exists(&items.range.join(Key::At(position))), true)?;
                editor.force(&body(position), true)
            };
            if met < items.count && self.try_to(make).is_some() {
                met += 1;
            }
        }
        if met == items.count { Some(()) } else { None }
    }

    /// Makes too few elements satisfy the body, by changing them or else by dropping some.
    fn limit(&mut self, items: &Items) -> Option<()> {
        let bodies: Vec<_> = (0..self.draft.count(&items.range)).map(|position| items.of(&Key::At(position))).collect();
        let needed = (bodies.len() + 1).saturating_sub(items.count);
        let change = |editor: &mut Self| {
            if needed == bodies.len() {
                editor.force_all(&bodies, false)
            } else {
                editor.force_some(&bodies, needed, false, true)
            }
        };
        self.try_to(change).or_else(|| self.resize(&items.range, items.count - 1))
    }

    /// The test is among the wishes already.
    fn force_test(&mut self, path: &Path, test: &Test, truth: bool) -> Option<()> {
        match (test, truth) {
            (Test::Exists, true) => self.ensure(path),
            (Test::Exists, false) => self.remove(path),
            (Test::Same(other), _) => {
                self.either_way(
                    path,
                    other,
                    |editor, a, b| {
                        if truth { editor.copy(b, a) } else { editor.tell_apart(a, b) }
                    },
                )
            }
            (Test::Less(other), _) => {
                self.ensure(path)?;
                self.ensure(other)?;
                self.either_way(path, other, |editor, moved, fixed| {
                    let limit = Float(values::number(editor.draft.get(fixed).as_deref()?)?);
                    let test = if moved == path { Test::Below(limit) } else { Test::Above(limit) };
                    editor.replace(moved, &[Demand::new(test, truth)])
                })
            }
            (Test::Unique(keys), true) => self.make_unique(path, keys),
            (Test::Unique(keys), false) => self.repeat_item(path, keys),
            (Test::Larger(limit), _) if self.is_container(path) => {
                let resize = |editor: &mut Self| editor.resize(path, limit + usize::from(truth));
                self.try_to(resize).or_else(|| self.remove(path).filter(|()| !truth))
            }
            (_, true) => self.replace(path, &[]),
            (_, false) if self.is_restless && self.below(4) == 0 && self.remove(path).is_some() => Some(()),
            (_, false) => self.try_to(|editor| editor.replace(path, &[])).or_else(|| self.remove(path)),
        }
    }

    /// Changes one of two values, or failing that the other.
    fn either_way(&mut self, a: &Path, b: &Path, change: impl Fn(&mut Self, &Path, &Path) -> Option<()>) -> Option<()> {
        let ways = self.shuffled([(a, b), (b, a)]);
        ways.into_iter()
            .find_map(|(a, b)| self.try_to(|editor| change(editor, a, b).and_then(|()| editor.keeps_wishes())))
    }

    pub fn is_container(&self, path: &Path) -> bool {
        self.draft.get(path).is_some_and(|value| Kinds::of_value(&value).meets(Kinds::LIST.or(Kinds::OBJECT)))
    }

    fn copy(&mut self, from: &Path, to: &Path) -> Option<()> {
        let Some(value) = self.draft.get(from).map(|value| value.into_owned()) else { return self.remove(to) };
        self.ensure(to)?;
        self.draft.set(to, value)
    }

    fn tell_apart(&mut self, path: &Path, other: &Path) -> Option<()> {
        self.ensure(path)?;
        if both_same(self.draft.get(path).as_deref(), self.draft.get(other).as_deref()) {
            return self.vary(path, Vec::new());
        }
        Some(())
    }

    fn make_unique(&mut self, list: &Path, keys: &[String]) -> Option<()> {
        self.ensure(list)?;
        let mut seen = std::collections::HashSet::new();
        for position in 0..self.draft.count(list) {
            let item = list.join(Key::At(position));
            let identity = |editor: &Self| Some(values::identity(editor.draft.get(&item).as_deref()?, keys));
            if seen.contains(&identity(self)?) {
                let telling = |item: &Path, key: Option<&String>| key.map_or(item.clone(), |key| item.field(key));
                let choices = if keys.is_empty() { vec![None] } else { self.shuffled(keys.iter().map(Some)) };
                choices.into_iter().find_map(|key| {
                    let of_earlier = |earlier| self.draft.get(&telling(&list.join(Key::At(earlier)), key));
                    let taken = (0..position).filter_map(of_earlier).map(|value| value.into_owned()).collect();
                    self.try_to(|editor| editor.vary(&telling(&item, key), taken))
                })?;
            }
            seen.insert(identity(self)?);
        }
        Some(())
    }

    fn repeat_item(&mut self, list: &Path, keys: &[String]) -> Option<()> {
        let first = list.join(Key::At(0));
        let second = list.join(Key::At(1));
        self.ensure(&second)?;
        if keys.is_empty() {
            return self.copy(&first, &second);
        }
        keys.iter().try_for_each(|key| self.force(&Claim::test(&first.field(key), Test::Same(second.field(key))), true))
    }
}
