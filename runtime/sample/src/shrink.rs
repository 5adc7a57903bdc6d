//! Making an object smaller while it stays valid.

use std::fmt;
use std::ops::Range;

use crate::error::SampleError;
use crate::judge::Write;
use crate::maker::{Maker, Steer};
use crate::recipe::Recipe;
use crate::sampler::Sampler;
use crate::value::{Key, Value};

/// Drops the optional fields that mending has added, and makes the values that it has changed readable where they can be.
pub(crate) fn to_example<'r>(root: &'r Recipe, maker: &mut Maker<'r>, mut object: Value) -> Value {
    loop {
        let before = object.clone();
        for (path, _) in root.places(&before) {
            let is_kept = matches!(&path[..], [] | [.., Key::Item(0)]) || path == [Key::Member("spec".into())];
            for cut in if is_kept { &[Cut::Simplify][..] } else { &[Cut::Remove, Cut::Simplify] } {
                if let Some(smaller) = cut.apply(root, maker, &object, &path).filter(|smaller| maker.admits(smaller)) {
                    object = smaller;
                }
            }
        }
        if object == before {
            return object;
        }
    }
}

#[derive(Clone, Copy)]
enum Cut {
    Remove,
    /// Puts the value of the example there.
    Simplify,
}

impl Cut {
    /// `None` if it changes nothing, or is sure to break a rule.
    fn apply<'r>(self, root: &'r Recipe, maker: &mut Maker<'r>, object: &Value, path: &[Key]) -> Option<Value> {
        let value = object.at(path)?;
        let (key, above) = path.split_last()?;
        let parent = root.at(above)?;
        match self {
            Self::Remove if parent.requires(key) => None,
            Self::Remove => object.with_at(path, None),
            Self::Simplify => {
                // The same value each time, so that shrinking ends.
                maker.random.0 = 0;
                maker.refuel();
                let plain = maker.make(parent.below(key)?, Steer::default()).ok()?;
                let is_simpler = if plain.is_container() { plain.size() < value.size() } else { plain != *value };
                object.with_at(path, Some(plain)).filter(|_| is_simpler)
            }
        }
    }
}

/// A valid object, or one and its update, on the way to the smallest that still fails a test.
#[derive(Clone)]
pub struct Shrinker<'s> {
    sampler: &'s Sampler,
    /// The smallest that are known to fail.
    failing: Vec<Value>,
    /// Those that are being tried.
    proposed: Option<Vec<Value>>,
    /// Each with the objects that it applies to. The last is the next.
    untried: Vec<(Vec<Key>, Cut, Range<usize>)>,
    has_shrunk: bool,
}

impl Sampler {
    /// Starts from the sample of this seed.
    #[doc(hidden)]
    pub fn shrinker(&self, seed: u64) -> Result<Shrinker<'_>, SampleError> {
        Ok(Shrinker::new(self, vec![self.sample_value(seed)?]))
    }

    /// Starts from that, and an update of it.
    #[doc(hidden)]
    pub fn update_shrinker(&self, seed: u64) -> Result<Shrinker<'_>, SampleError> {
        let old = self.sample_value(seed)?;
        let new = self.update_value(&old, seed);
        Ok(Shrinker::new(self, vec![old, new]))
    }
}

impl<'s> Shrinker<'s> {
    fn new(sampler: &'s Sampler, failing: Vec<Value>) -> Self {
        Self { sampler, failing, proposed: None, untried: Vec::new(), has_shrunk: true }
    }

    /// The JSON of the objects to test now.
    pub fn current(&self) -> Vec<String> {
        self.proposed.as_ref().unwrap_or(&self.failing).iter().map(Value::to_json).collect()
    }

    /// Says that they fail, and goes on to smaller ones. False if there are none.
    pub fn simplify(&mut self) -> bool {
        if let Some(smaller) = self.proposed.take() {
            self.failing = smaller;
            self.has_shrunk = true;
        }
        let mut maker = self.sampler.maker(0).readable();
        while self.proposed.is_none() {
            if self.untried.is_empty() && std::mem::take(&mut self.has_shrunk) {
                self.list_cuts();
            }
            let Some((path, cut, objects)) = self.untried.pop() else { return false };
            let mut smaller = self.failing.clone();
            for object in &mut smaller[objects] {
                if let Some(cut) = cut.apply(&self.sampler.root, &mut maker, object, &path) {
                    *object = cut;
                }
            }
            self.proposed = Some(smaller).filter(|smaller| *smaller != self.failing && are_valid(&mut maker, smaller));
        }
        true
    }

    /// Says that they pass, and goes back. False if they were the smallest known to fail.
    pub fn complicate(&mut self) -> bool {
        self.proposed.take().is_some()
    }

    /// Large cuts come first, and of two items the later, which moves no other.
    fn list_cuts(&mut self) {
        let count = self.failing.len();
        for (position, object) in self.failing.iter().enumerate() {
            for (path, _) in self.sampler.root.places(object) {
                for cut in [Cut::Remove, Cut::Simplify] {
                    self.untried.push((path.clone(), cut, 0..count));
                    if count > 1 {
                        self.untried.push((path.clone(), cut, position..position + 1));
                    }
                }
            }
        }
        self.untried.reverse();
    }
}

fn are_valid(maker: &mut Maker<'_>, objects: &[Value]) -> bool {
    match objects {
        [old, new] => old != new && maker.admits(old) && maker.objections(new, Write::Update(old)).is_empty(),
        _ => objects.iter().all(|object| maker.admits(object)),
    }
}

impl fmt::Debug for Shrinker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.current().fmt(f)
    }
}
