//! Statements about an object, in plain two-valued logic. Those that differ only in order are equal.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::path::{Key, Path};
use super::test::{Kinds, Test};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    At(Path),
    /// The result of CEL that is not looked into, and which is absent if that fails. `text` numbers what it reads.
    Computed {
        text: Rc<str>,
        reads: Vec<Path>,
    },
}

/// At least `count` elements of `range` satisfy `body`, in which each stands as `Key::Variable(depth)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Items {
    pub count: usize,
    pub range: Path,
    pub depth: usize,
    pub body: Claim,
}

impl Items {
    /// What `body` says of one element.
    pub fn of(&self, element: &Key) -> Claim {
        self.body.replace(&Key::Variable(self.depth), element)
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Test(Operand, Test),
    Not(Claim),
    /// So many of these hold: one for `||`, and all for `&&`.
    AtLeast(usize, Vec<Claim>),
    Items(Items),
}

#[derive(PartialEq, Eq)]
struct Node {
    hash: u64,
    weight: usize,
    form: Formula,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Claim(Rc<Node>);

impl Hash for Claim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl std::ops::Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        match self.form() {
            Formula::Not(inner) => inner.clone(),
            _ => Self::new(Formula::Not(self)),
        }
    }
}

impl Claim {
    fn new(form: Formula) -> Self {
        let below = match &form {
            Formula::Test(..) => 0,
            Formula::Not(inner) | Formula::Items(Items { body: inner, .. }) => inner.weight(),
            Formula::AtLeast(_, parts) => parts.iter().map(Self::weight).fold(0, usize::saturating_add),
        };
        let mut hasher = DefaultHasher::new();
        form.hash(&mut hasher);
        Self(Rc::new(Node { hash: hasher.finish(), weight: below.saturating_add(1), form }))
    }

    pub fn form(&self) -> &Formula {
        &self.0.form
    }

    /// The number of its parts, with a shared one counted each time.
    pub fn weight(&self) -> usize {
        self.0.weight
    }

    pub fn fingerprint(&self) -> u64 {
        self.0.hash
    }

    pub fn constant(truth: bool) -> Self {
        let always = Self::new(Formula::AtLeast(0, Vec::new()));
        if truth { always } else { !always }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self.form() {
            Formula::AtLeast(0, _) => Some(true),
            Formula::Not(inner) => inner.as_constant().map(|truth| !truth),
            _ => None,
        }
    }

    pub fn about(subject: Operand, test: Test) -> Self {
        match (subject, test) {
            (Operand::At(a), Test::Same(b)) if a == b => Self::constant(true),
            (Operand::At(a), Test::Less(b)) if a == b => Self::constant(false),
            (Operand::At(a), Test::Same(b)) => {
                let one_way = Self::new(Formula::Test(Operand::At(a.clone()), Test::Same(b.clone())));
                let other_way = Self::new(Formula::Test(Operand::At(b), Test::Same(a)));
                std::cmp::min_by_key(one_way, other_way, Self::fingerprint)
            }
            (_, Test::Is(Kinds::ALL)) => Self::constant(true),
            (subject, test) => Self::new(Formula::Test(subject, test)),
        }
    }

    pub fn test(path: &Path, test: Test) -> Self {
        Self::about(Operand::At(path.clone()), test)
    }

    pub fn exists(path: &Path) -> Self {
        Self::test(path, Test::Exists)
    }

    pub fn is(path: &Path, kinds: Kinds) -> Self {
        Self::test(path, Test::Is(kinds))
    }

    pub fn at_least(mut count: usize, claims: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for claim in claims {
            match claim.as_constant() {
                Some(truth) => count = count.saturating_sub(truth.into()),
                None => parts.push(claim),
            }
        }
        if count == 0 || count > parts.len() {
            return Self::constant(count == 0);
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        parts.sort_by_key(Self::fingerprint);
        Self::new(Formula::AtLeast(count, parts))
    }

    pub fn any(claims: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for claim in claims {
            match claim.form() {
                Formula::AtLeast(1, inner) => parts.extend_from_slice(inner),
                _ => parts.push(claim),
            }
        }
        parts.sort_by_key(Self::fingerprint);
        parts.dedup();
        Self::at_least(1, parts)
    }

    /// Written through `any`, so that De Morgan's laws give equal claims.
    pub fn all(claims: impl IntoIterator<Item = Self>) -> Self {
        !Self::any(claims.into_iter().map(|claim| !claim))
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    pub fn implies(self, consequence: Self) -> Self {
        (!self).or(consequence)
    }

    pub fn exactly_one(claims: Vec<Self>) -> Self {
        Self::any(claims.clone()).and(!Self::at_least(2, claims))
    }

    pub fn items(items: Items) -> Self {
        match items.body.as_constant() {
            _ if items.count == 0 => Self::constant(true),
            Some(true) => Self::test(&items.range, Test::Larger(items.count - 1)),
            Some(false) => Self::constant(false),
            None => Self::new(Formula::Items(items)),
        }
    }

    pub fn every(range: &Path, depth: usize, body: Self) -> Self {
        !Self::items(Items { count: 1, range: range.clone(), depth, body: !body })
    }

    /// Puts what `leaf` gives in place of each test and each quantifier.
    pub fn map_leaves(&self, leaf: &impl Fn(&Self) -> Self) -> Self {
        match self.form() {
            Formula::Not(inner) => !inner.map_leaves(leaf),
            Formula::AtLeast(1, parts) => Self::any(parts.iter().map(|part| part.map_leaves(leaf))),
            Formula::AtLeast(count, parts) => Self::at_least(*count, parts.iter().map(|part| part.map_leaves(leaf))),
            Formula::Test(..) | Formula::Items(_) => leaf(self),
        }
    }

    /// With `to` for `from` in every path.
    pub fn replace(&self, from: &Key, to: &Key) -> Self {
        let moved = |path: &Path| path.replace(from, to);
        self.map_leaves(&|leaf| match leaf.form() {
            Formula::Items(items) => {
                let is_shadowed = *from == Key::Variable(items.depth);
                let body = if is_shadowed { items.body.clone() } else { items.body.replace(from, to) };
                Self::items(Items { range: moved(&items.range), body, ..*items })
            }
            Formula::Test(subject, test) => {
                let subject = match subject {
                    Operand::At(path) => Operand::At(moved(path)),
                    Operand::Computed { text, reads } => {
                        Operand::Computed { text: text.clone(), reads: reads.iter().map(moved).collect() }
                    }
                };
                let test = match test {
                    Test::Same(other) => Test::Same(moved(other)),
                    Test::Less(other) => Test::Less(moved(other)),
                    test => test.clone(),
                };
                Self::about(subject, test)
            }
            Formula::Not(_) | Formula::AtLeast(..) => leaf.clone(),
        })
    }

    /// What its tests and quantifiers are about.
    pub fn subjects(&self) -> Vec<Operand> {
        match self.form() {
            Formula::Test(subject, test) => {
                [subject.clone()].into_iter().chain(test.other().cloned().map(Operand::At)).collect()
            }
            Formula::Not(inner) => inner.subjects(),
            Formula::AtLeast(_, parts) => parts.iter().flat_map(Self::subjects).collect(),
            Formula::Items(items) => {
                [Operand::At(items.range.clone())].into_iter().chain(items.body.subjects()).collect()
            }
        }
    }

    /// Its truth, as far as that of its parts is `known`.
    pub fn truth(&self, known: &impl Fn(&Self) -> Option<bool>) -> Option<bool> {
        known(self).or_else(|| match self.form() {
            Formula::Not(inner) => inner.truth(known).map(|truth| !truth),
            Formula::AtLeast(count, parts) => enough(*count, parts.iter().map(|part| part.truth(known))),
            Formula::Test(..) | Formula::Items(_) => None,
        })
    }
}

/// Whether `count` of these are true, if the unknown ones make no difference.
pub(super) fn enough(count: usize, truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut certain = 0;
    let mut possible = 0;
    for truth in truths {
        certain += usize::from(truth == Some(true));
        possible += usize::from(truth != Some(false));
        if certain >= count {
            break;
        }
    }
    if certain >= count || possible < count { Some(certain >= count) } else { None }
}
