//! Contradictions among the tests that relate two values.

use std::collections::HashMap;

use crdc_codegen::model::ListKind;

use crate::diff::logic::{Claim, Formula, Key, Operand, Path, Site, Test};

pub(super) struct Relations<'r, 'a> {
    assumed: &'r HashMap<Claim, bool>,
    /// For each value, those that are assumed to be the same.
    twins: HashMap<&'r Path, Vec<&'r Path>>,
    root: Site<'a>,
}

impl<'r, 'a> Relations<'r, 'a> {
    pub fn new(tests: &'r [Claim], assumed: &'r HashMap<Claim, bool>, root: Site<'a>) -> Self {
        let mut twins = HashMap::<_, Vec<_>>::new();
        for test in tests.iter().filter(|test| assumed[test]) {
            if let Formula::Test(Operand::At(a), Test::Same(b)) = test.form() {
                twins.entry(a).or_default().push(b);
                twins.entry(b).or_default().push(a);
            }
        }
        Self { assumed, twins, root }
    }

    /// Whether the assumed truth of this test cannot stand beside the others.
    pub fn contradict(&self, claim: &Claim) -> bool {
        let Formula::Test(Operand::At(path), test) = claim.form() else { return false };
        match (test, self.assumed[claim]) {
            (Test::Same(other), false) => {
                self.twins_of(path).contains(other) || self.is_absent(path) && self.is_absent(other)
            }
            (Test::Less(other), true) => {
                let reverse = Claim::test(other, Test::Less(path.clone()));
                self.twins_of(path).contains(other) || self.assumed.get(&reverse) == Some(&true)
            }
            (Test::Same(_) | Test::Less(_), _) => false,
            (_, truth) => {
                let twins = self.twins_of(path);
                twins.iter().any(|twin| self.assumed.get(&Claim::test(twin, test.clone())) == Some(&!truth))
            }
        }
    }

    fn is_absent(&self, path: &Path) -> bool {
        self.assumed.get(&Claim::exists(path)) == Some(&false)
    }

    /// The values that are assumed to be the same as this one, or to be the same part of two values that are.
    fn twins_of(&self, path: &Path) -> Vec<Path> {
        let mut all = Vec::new();
        for length in (0..=path.keys.len()).rev() {
            let above = path.prefix(length);
            if path.keys.get(length).is_some_and(|key| !self.keeps_its_place(&above, key)) {
                break;
            }
            for twin in self.twins.get(&above).into_iter().flatten() {
                all.push(Path { root: twin.root, keys: [&twin.keys, &path.keys[length..]].concat() });
            }
        }
        all
    }

    /// Sets and map lists are the same in any order, so only an item that is paired by its keys has a twin.
    fn keeps_its_place(&self, parent: &Path, key: &Key) -> bool {
        if key.as_name().is_some() {
            return true;
        }
        match self.root.at(parent).map(|site| &site.shape.list) {
            Some(ListKind::Set) => false,
            Some(ListKind::Map(_)) => !matches!(key, Key::At(_)),
            Some(ListKind::Atomic) | None => true,
        }
    }
}
