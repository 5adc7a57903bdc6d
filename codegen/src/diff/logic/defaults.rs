//! A new schema judges an object after filling in its own defaults. This turns what it asks of that object into a
//! claim about the object as the old schema stored it.

use std::cell::Cell;

use super::claim::{Claim, Form, Items, Subject};
use super::draft::Draft;
use super::path::{Key, Path};
use super::scalars::Scalars;
use super::site::Site;
use super::test::{Kinds, Test};
use crate::tree::Tree;

pub(crate) struct NewDefaults<'a> {
    pub old: Site<'a>,
    pub new: Site<'a>,
    pub scalars: &'a Scalars,
}

impl NewDefaults<'_> {
    /// The first `known` keys of each path lead to a value that is there.
    pub fn apply(&self, claim: &Claim, known: usize) -> Claim {
        claim.map_leaves(&|leaf| match leaf.form() {
            // Both objects of an update get the same defaults.
            Form::Test(Subject::At(path), Test::Same(other)) if path.keys == other.keys => leaf.clone(),
            Form::Test(Subject::At(path), Test::Larger(limit)) => {
                self.leaf(&self.with_new_members(leaf, path, *limit), std::slice::from_ref(path), known)
            }
            Form::Test(..) => self.leaf(leaf, &reads(leaf), known),
            Form::Items(items) => {
                let inside = Claim::items(Items { body: self.apply(&items.body, known), ..items.clone() });
                self.leaf(&inside, std::slice::from_ref(&items.range), known)
            }
            Form::Not(_) | Form::AtLeast(..) => leaf.clone(),
        })
    }

    /// What the new schema fills in at `path`, if the old one could leave that empty.
    fn gained(&self, path: &Path) -> Option<Tree> {
        let had_default = self.old.at(path).is_some_and(|site| site.schema.default.is_some());
        if had_default || !matches!(path.keys.last(), Some(Key::Name(_))) {
            return None;
        }
        self.new.at(path)?.default_value()
    }

    fn leaf(&self, leaf: &Claim, paths: &[Path], known: usize) -> Claim {
        let mut claim = leaf.clone();
        for path in paths {
            for length in (known + 1..=path.keys.len()).rev() {
                let field = path.prefix(length);
                let Some(default) = self.gained(&field) else { continue };
                let is_filled = Claim::is(&path.prefix(length - 1), Kinds::OBJECT).and(!Claim::exists(&field));
                claim = is_filled.clone().and(self.on_default(leaf, &field, default)).or((!is_filled).and(claim));
            }
        }
        claim
    }

    fn on_default(&self, leaf: &Claim, field: &Path, default: Tree) -> Claim {
        let reads = reads(leaf);
        if reads.iter().all(|path| path.starts_with(field))
            && let Some(truth) = Draft::around(field, default).truth(leaf, self.scalars, &Cell::new(0))
        {
            return Claim::constant(truth);
        }
        let text = format!("{} on a default", leaf.fingerprint()).into();
        Claim::about(Subject::Computed { text, reads }, Test::Exists)
    }

    /// Each default that is filled in makes its object larger.
    fn with_new_members(&self, leaf: &Claim, object: &Path, limit: usize) -> Claim {
        let properties = self.new.at(object).map_or(&[][..], |site| &site.schema.properties);
        let fields = properties.iter().map(|(name, _)| object.field(name));
        let filled: Vec<_> =
            fields.filter(|field| self.gained(field).is_some()).map(|it| !Claim::exists(&it)).collect();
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

fn reads(claim: &Claim) -> Vec<Path> {
    let paths = |subject| match subject {
        Subject::At(path) => vec![path],
        Subject::Computed { reads, .. } => reads,
    };
    claim.subjects().into_iter().flat_map(paths).collect()
}
