//! The way to a value in an object, or in the object that it replaces.

use std::rc::Rc;

use crdc_codegen::model::{Step, spell};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    Object,
    /// The stored object, in an update.
    Before,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Name(Rc<str>),
    /// A position among the items of a list, or the entries of a map.
    At(usize),
    /// Each element in turn, for the quantifier at this depth.
    Variable(usize),
    /// Some element, about which nothing else is known.
    Witness(usize),
    /// After an entry of a map: its key, not its value.
    Text,
}

impl Key {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Path {
    pub root: Root,
    pub keys: Vec<Key>,
}

impl Path {
    pub const OBJECT: Self = Self { root: Root::Object, keys: Vec::new() };
    pub const BEFORE: Self = Self { root: Root::Before, keys: Vec::new() };

    pub fn join(&self, key: Key) -> Self {
        Self { root: self.root, keys: self.keys.iter().cloned().chain([key]).collect() }
    }

    pub fn field(&self, name: &str) -> Self {
        self.join(Key::name(name))
    }

    /// Follows a path as extensions write it, such as `from.name`.
    pub fn follow(&self, written: &str) -> Self {
        crdc_document::path::steps(written).fold(self.clone(), |path, name| path.field(name))
    }

    pub fn prefix(&self, length: usize) -> Self {
        Self { root: self.root, keys: self.keys[..length].to_vec() }
    }

    pub fn split_last(&self) -> Option<(Self, &Key)> {
        let last = self.keys.last()?;
        Some((self.prefix(self.keys.len() - 1), last))
    }

    pub fn starts_with(&self, above: &Self) -> bool {
        self.root == above.root && self.keys.starts_with(&above.keys)
    }

    /// Whether these keys and positions in an object lead through this place.
    pub fn leads_to(&self, steps: &[impl AsRef<str>]) -> bool {
        let mut pairs = self.keys.iter().zip(steps);
        self.keys.len() <= steps.len()
            && pairs.all(|(key, step)| key.as_name().is_none_or(|name| name == step.as_ref()))
    }

    /// The same place in the stored object.
    pub fn before(&self) -> Self {
        Self { root: Root::Before, keys: self.keys.clone() }
    }

    pub fn replace(&self, from: &Key, to: &Key) -> Self {
        let keys = self.keys.iter().map(|key| if key == from { to } else { key });
        Self { root: self.root, keys: keys.cloned().collect() }
    }

    /// The nearest element of a list or a map on the way, or else the root.
    pub fn element(&self) -> Self {
        self.prefix(self.keys.iter().rposition(|key| !matches!(key, Key::Name(_))).map_or(0, |last| last + 1))
    }

    /// As overlays write it.
    pub fn spell(&self) -> String {
        let steps = self.keys.iter().map(|key| match key {
            Key::Name(name) => Step::Property(name),
            _ => Step::Items,
        });
        spell(&steps.collect::<Vec<_>>())
    }
}
