//! A new schema judges an object after filling in its own defaults. This turns what it asks of that object into a
//! claim about the object as the old schema stored it.

use std::cell::Cell;

use crdc_codegen::tree::Tree;

use super::claim::{Claim, Formula, Items, Operand};
use super::draft::Draft;
use super::path::{Key, Path};
use super::scalars::Scalars;
use super::site::Site;
use super::test::{Kinds, Test};

pub(crate) struct NewDefaults<'a> {
    pub old: Site<'a>,
    pub new: Site<'a>,
    pub scalars: &'a Scalars,
}

impl NewDefaults<'_> {
    /// The first `known` keys of each path lead to a value that is there.
    pub fn apply(&self, claim: &Claim, known: usize) -> Claim {
        claim.map_leaves(&|leaf| match leaf.form() {
            Formula::Test(Operand::At(path), Test::Same(other)) if path.keys == other.keys => {
                leaf.clone().and(self.are_filled_alike(path, other, known))
            }
            Formula::Test(_, test) if reads_members(test) && reads(leaf).iter().any(|path| self.gains_below(path)) => {
                on_unknown_default(leaf)
            }
            Formula::Test(Operand::At(path), Test::Larger(limit)) => {
                self.leaf(&self.with_new_members(leaf, path, *limit), std::slice::from_ref(path), known)
            }
            Formula::Test(..) => self.leaf(leaf, &reads(leaf), known),
            Formula::Items(items) => {
                let inside = Claim::items(Items { body: self.apply(&items.body, known), ..items.clone() });
                self.leaf(&inside, std::slice::from_ref(&items.range), known)
            }
            Formula::Not(_) | Formula::AtLeast(..) => leaf.clone(),
        })
    }

    /// Whether the new schema fills in a field that the old one could leave empty.
    fn gains(&self, field: &Path) -> bool {
        let Some(Key::Name(_)) = field.keys.last() else { return false };
        has_default(self.new.at(field)) && !has_default(self.old.at(field))
    }

    fn gains_below(&self, path: &Path) -> bool {
        self.new.at(path).is_some_and(|new| gains_below(self.old.at(path), new))
    }

    /// The fields on the way to `path` that gain a default, from the deepest.
    fn gaining(&self, path: &Path, known: usize) -> Vec<Path> {
        let way = (known + 1..=path.keys.len()).rev().map(|length| path.prefix(length));
        way.filter(|field| self.gains(field)).collect()
    }

    /// Both objects of an update get the same defaults, unless only one has the object to put them in.
    fn are_filled_alike(&self, path: &Path, other: &Path, known: usize) -> Claim {
        let mut parts = Vec::new();
        for field in self.gaining(path, known) {
            let twin = other.prefix(field.keys.len());
            parts.push(!Claim::exactly_one(vec![is_filled(&field), is_filled(&twin)]));
        }
        Claim::all(parts)
    }

    fn leaf(&self, leaf: &Claim, paths: &[Path], known: usize) -> Claim {
        let mut claim = leaf.clone();
        for field in paths.iter().flat_map(|path| self.gaining(path, known)) {
            let is_filled = is_filled(&field);
            claim = is_filled.clone().and(self.on_default(leaf, &field)).or((!is_filled).and(claim));
        }
        claim
    }

    fn on_default(&self, leaf: &Claim, field: &Path) -> Claim {
        if reads(leaf).iter().all(|path| path.starts_with(field))
            && let Some(default) = self.new.at(field).and_then(Site::default_value)
            && let Some(truth) = Draft::around(field, Tree::clone(&default)).truth(leaf, self.scalars, &Cell::new(0))
        {
            return Claim::constant(truth);
        }
        on_unknown_default(leaf)
    }

    /// Each default that is filled in makes its object larger.
    fn with_new_members(&self, leaf: &Claim, object: &Path, limit: usize) -> Claim {
        let fields = self.new.at(object).into_iter().flat_map(Site::field_names).map(|name| object.field(name));
        let filled: Vec<_> = fields.filter(|field| self.gains(field)).map(|field| !Claim::exists(&field)).collect();
        let with = |added: usize| {
            let was_enough = match limit.checked_sub(added) {
                Some(less) => Claim::test(object, Test::Larger(less)),
                None => Claim::is(object, Kinds::OBJECT),
            };
            was_enough.and(Claim::at_least(added, filled.clone()))
        };
        Claim::any((1..=filled.len()).map(with)).or(leaf.clone())
    }
}

fn has_default(site: Option<Site<'_>>) -> bool {
    site.is_some_and(|site| site.shape.default.is_some())
}

fn gains_below(old: Option<Site<'_>>, new: Site<'_>) -> bool {
    if old.is_some_and(|old| old.is_like(new)) {
        return false;
    }
    for name in new.field_names() {
        let old = old.and_then(|old| old.member(name));
        let new = new.member(name);
        if has_default(new) && !has_default(old) || new.is_some_and(|new| gains_below(old, new)) {
            return true;
        }
    }
    let in_items = new.shape.items.is_some() && gains_below(old.map(Site::items), new.items());
    in_items || new.has_values() && new.unlisted().is_some_and(|new| gains_below(old.and_then(Site::unlisted), new))
}

/// Whether a default anywhere below the value could change the answer.
fn reads_members(test: &Test) -> bool {
    match test {
        Test::Among(members) => members.values.iter().any(|member| member.is_map() || !member.items().is_empty()),
        _ => matches!(test, Test::Fits(_)),
    }
}

fn is_filled(field: &Path) -> Claim {
    Claim::is(&field.prefix(field.keys.len() - 1), Kinds::OBJECT).and(!Claim::exists(field))
}

/// A claim that nothing in the old schema implies.
fn on_unknown_default(leaf: &Claim) -> Claim {
    let text = format!("{} on a default", leaf.fingerprint()).into();
    Claim::about(Operand::Computed { text, reads: reads(leaf) }, Test::Exists)
}

fn reads(claim: &Claim) -> Vec<Path> {
    let paths = |subject| match subject {
        Operand::At(path) => vec![path],
        Operand::Computed { reads, .. } => reads,
    };
    claim.subjects().into_iter().flat_map(paths).collect()
}
