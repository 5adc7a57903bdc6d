//! A tableau: assume the goal, draw what follows from the old schema, and try each way on until all of them fail.
//!
//! It takes in a value's facts only once that value is assumed to exist. Whatever it leaves out, or cannot tell, makes
//! it find fewer proofs, never a wrong one.

use std::collections::{HashMap, HashSet};

use crdc_core::support::Type;

use super::relations::Relations;
use crate::diff::logic::{Claim, Demand, Formula, Found, Items, Key, Kinds, Operand, Path, Scalars, Test};
use crate::diff::side::Side;

/// In parts of claims that are looked at.
const BUDGET: usize = 1_000_000;
/// Facts about a list can ask for new elements without end.
const MAX_WITNESSES: usize = 6;
const MAX_COUNT: usize = 100;

/// Whether the old version's immutability holds for the sender.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marking {
    Binding,
    Evaded,
}

/// Whether it is proven that no object which `old` stores satisfies `goal`.
pub(crate) fn is_impossible(goal: &Claim, old: &Side<'_>, scalars: &Scalars, marking: Marking) -> bool {
    let mut prover = Prover { old, scalars, marking, work: 0 };
    let mut branch = Branch::default();
    branch.focus.extend(goal.subjects());
    prover.assume(&mut branch, goal, true, Lineage::Goal).is_err() || prover.closes(branch)
}

struct Contradiction;

/// The goal's choices are tried first.
#[derive(Clone, Copy, PartialEq)]
enum Lineage {
    Goal,
    Fact,
}

/// An assumption that can be true in several ways.
#[derive(Clone)]
struct Choice {
    claim: Claim,
    truth: bool,
    lineage: Lineage,
}

#[derive(Clone, Default)]
struct Branch {
    assumed: HashMap<Claim, bool>,
    choices: Vec<Choice>,
    /// The tests that are assumed, in order.
    tests: Vec<Claim>,
    /// The subjects whose tests have not been tried together since the last one came.
    unchecked: Vec<Operand>,
    /// The values that exist.
    values: Vec<Path>,
    /// Each says that no element of a range satisfies a body.
    prohibitions: Vec<(Items, Lineage)>,
    /// What the goal turns on. No choice is made about anything else.
    focus: HashSet<Operand>,
    witnesses: usize,
}

impl Branch {
    fn truth(&self, claim: &Claim) -> Option<bool> {
        claim.truth(&|part| self.assumed.get(part).copied())
    }

    fn is_relevant(&self, claim: &Claim) -> bool {
        match claim.form() {
            _ if self.truth(claim).is_some() => false,
            Formula::Not(inner) => self.is_relevant(inner),
            Formula::AtLeast(_, parts) => parts.iter().any(|part| self.is_relevant(part)),
            Formula::Test(..) | Formula::Items(_) => {
                claim.subjects().iter().any(|subject| self.focus.contains(subject))
            }
        }
    }

    fn next_choice(&self) -> Option<usize> {
        let is_relevant = |choice: &Choice| match choice.claim.form() {
            Formula::AtLeast(_, parts) => parts.iter().any(|part| self.is_relevant(part)),
            _ => choice.claim.subjects().iter().any(|subject| self.focus.contains(subject)),
        };
        // The latest comes first: it is what the way in hand turns on.
        let of_goal = self.choices.iter().rposition(|choice| choice.lineage == Lineage::Goal);
        of_goal.or_else(|| self.choices.iter().position(is_relevant))
    }

    fn demands(&self, subject: &Operand) -> Vec<Demand> {
        let demand = |claim: &Claim| match claim.form() {
            Formula::Test(own, test) if own == subject => Some(Demand::new(test.clone(), self.assumed[claim])),
            _ => None,
        };
        self.tests.iter().filter_map(demand).collect()
    }
}

struct Prover<'p, 'a> {
    old: &'p Side<'a>,
    scalars: &'p Scalars,
    marking: Marking,
    work: usize,
}

impl Prover<'_, '_> {
    /// Whether every way on from here ends in a contradiction.
    fn closes(&mut self, mut branch: Branch) -> bool {
        loop {
            if self.settle(&mut branch).is_err() {
                return true;
            }
            let Some(position) = branch.next_choice().filter(|_| self.work < BUDGET) else { return false };
            let Choice { claim, truth, lineage } = branch.choices[position].clone();
            branch.focus.extend(claim.subjects());
            let outcome = match claim.form() {
                Formula::AtLeast(_, parts) => {
                    let Some(part) = parts.iter().find(|part| branch.truth(part).is_none()) else { return false };
                    self.work += branch.assumed.len();
                    let mut one_way = branch.clone();
                    if self.assume(&mut one_way, part, truth, lineage).is_ok() && !self.closes(one_way) {
                        return false;
                    }
                    self.assume(&mut branch, part, !truth, lineage)
                }
                Formula::Items(items) => {
                    branch.choices.remove(position);
                    self.name_witness(&mut branch, items, lineage)
                }
                Formula::Test(..) | Formula::Not(_) => return false,
            };
            if outcome.is_err() {
                return true;
            }
        }
    }

    fn name_witness(&mut self, branch: &mut Branch, items: &Items, lineage: Lineage) -> Result<(), Contradiction> {
        if branch.witnesses == MAX_WITNESSES {
            return Ok(());
        }
        // The goal's own elements are number 0.
        branch.witnesses += 1;
        let witness = Key::Witness(branch.witnesses);
        let claim = Claim::exists(&items.range.join(witness.clone())).and(items.of(&witness));
        branch.focus.extend(claim.subjects());
        self.assume(branch, &claim, true, lineage)
    }

    /// Draws every conclusion that needs no choice.
    fn settle(&mut self, branch: &mut Branch) -> Result<(), Contradiction> {
        let mut known = 0;
        while known < branch.assumed.len() {
            known = branch.assumed.len();
            for choice in std::mem::take(&mut branch.choices) {
                self.narrow(branch, choice)?;
            }
        }
        let mut seen = HashSet::new();
        for subject in std::mem::take(&mut branch.unchecked) {
            if !seen.insert(subject.clone()) {
                continue;
            }
            if !branch.focus.contains(&subject) {
                branch.unchecked.push(subject);
                continue;
            }
            self.work += branch.tests.len();
            let demands = branch.demands(&subject);
            let must_exist = demands.iter().any(|demand| demand.truth && !matches!(demand.test, Test::Same(_)));
            if must_exist && matches!(self.scalars.find(&demands), Found::Nothing) {
                return Err(Contradiction);
            }
        }
        let relates = |test: &Claim| matches!(test.form(), Formula::Test(_, Test::Same(_) | Test::Less(_)));
        if branch.tests.iter().any(relates) {
            self.work += 8 * branch.tests.len();
            let relations = Relations::new(&branch.tests, &branch.assumed, self.old.root());
            if branch.tests.iter().any(|test| relations.contradict(test)) {
                return Err(Contradiction);
            }
        }
        Ok(())
    }

    /// Drops a choice that is made, makes one that has only one way left, and keeps any other.
    fn narrow(&mut self, branch: &mut Branch, choice: Choice) -> Result<(), Contradiction> {
        let Formula::AtLeast(count, parts) = choice.claim.form() else {
            branch.choices.push(choice);
            return Ok(());
        };
        self.work += choice.claim.weight();
        let needed = if choice.truth { *count } else { parts.len() + 1 - count };
        let mut met = 0;
        let mut open = Vec::new();
        for part in parts {
            match branch.truth(part) {
                Some(truth) => met += usize::from(truth == choice.truth),
                None => open.push(part),
            }
        }
        if met + open.len() < needed {
            return Err(Contradiction);
        }
        if met + open.len() == needed {
            return open.into_iter().try_for_each(|part| self.assume(branch, part, choice.truth, choice.lineage));
        }
        if met < needed {
            branch.choices.push(choice);
        }
        Ok(())
    }

    fn assume(
        &mut self,
        branch: &mut Branch,
        claim: &Claim,
        truth: bool,
        lineage: Lineage,
    ) -> Result<(), Contradiction> {
        if let Formula::Not(inner) = claim.form() {
            return self.assume(branch, inner, !truth, lineage);
        }
        if let Some(known) = branch.truth(claim) {
            return if known == truth { Ok(()) } else { Err(Contradiction) };
        }
        self.work += 1;
        branch.assumed.insert(claim.clone(), truth);
        match claim.form() {
            Formula::Test(subject, test) => {
                branch.tests.push(claim.clone());
                branch.unchecked.push(subject.clone());
                match (subject, test) {
                    (_, Test::Same(_)) => Ok(()),
                    (Operand::At(path), _) if !truth => self.find_items(branch, path),
                    _ if !truth => Ok(()),
                    (Operand::At(path), Test::Exists) => self.enter(branch, path),
                    _ => self.assume(branch, &Claim::about(subject.clone(), Test::Exists), true, Lineage::Fact),
                }
            }
            Formula::Items(items) if truth => {
                branch.choices.push(Choice { claim: claim.clone(), truth, lineage });
                self.assume(branch, &Claim::test(&items.range, Test::Larger(items.count - 1)), true, lineage)?;
                let fewer = Claim::items(Items { count: (items.count - 1).min(MAX_COUNT), ..items.clone() });
                self.assume(branch, &fewer, true, lineage)
            }
            Formula::Items(items) if items.count == 1 => {
                branch.prohibitions.push((items.clone(), lineage));
                branch.values.clone().iter().try_for_each(|value| self.prohibit(branch, items, value, lineage))
            }
            Formula::AtLeast(..) => self.narrow(branch, Choice { claim: claim.clone(), truth, lineage }),
            Formula::Items(_) | Formula::Not(_) => Ok(()),
        }
    }

    /// Takes in what follows from there being a value at `path`.
    fn enter(&mut self, branch: &mut Branch, path: &Path) -> Result<(), Contradiction> {
        self.old.root().at(path).ok_or(Contradiction)?;
        if let Some((parent, key)) = path.split_last() {
            let holder = match key {
                Key::Name(_) => Claim::is(&parent, Kinds::OBJECT).and(Claim::test(&parent, Test::Larger(0))),
                Key::At(position) => Claim::test(&parent, Test::Larger(*position)),
                Key::Variable(_) | Key::Witness(_) => Claim::test(&parent, Test::Larger(0)),
                Key::Text => Claim::exists(&parent),
            };
            self.assume(branch, &holder, true, Lineage::Fact)?;
        }
        branch.values.push(path.clone());
        for fact in self.old.facts(path).iter() {
            if self.marking == Marking::Binding || !fact.source.exempts_users() {
                self.assume(branch, &fact.claim, true, Lineage::Fact)?;
            }
        }
        for (items, lineage) in branch.prohibitions.clone() {
            self.prohibit(branch, &items, path, lineage)?;
        }
        Ok(())
    }

    /// A list that is long enough has the item through which `path` leads.
    fn find_items(&mut self, branch: &mut Branch, path: &Path) -> Result<(), Contradiction> {
        for (length, key) in path.keys.iter().enumerate() {
            let Key::At(position) = *key else { continue };
            let list = path.prefix(length);
            if self.old.root().at(&list).is_some_and(|site| site.shape.ty == Type::Array) {
                let has_item =
                    Claim::test(&list, Test::Larger(position)).implies(Claim::exists(&list.join(key.clone())));
                branch.focus.extend(has_item.subjects());
                self.assume(branch, &has_item, true, Lineage::Fact)?;
            }
        }
        Ok(())
    }

    fn prohibit(
        &mut self,
        branch: &mut Branch,
        items: &Items,
        value: &Path,
        lineage: Lineage,
    ) -> Result<(), Contradiction> {
        match value.split_last() {
            Some((range, element)) if range == items.range && self.work < BUDGET => {
                self.assume(branch, &items.of(element), false, lineage)
            }
            _ => Ok(()),
        }
    }
}
