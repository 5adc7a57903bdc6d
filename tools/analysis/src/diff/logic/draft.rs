//! An object in the making, and what is true of it.

use std::borrow::Cow;
use std::cell::Cell;

use crdc_codegen::tree::{Tree, Value};

use super::claim::{Claim, Formula, Operand, enough};
use super::path::{Key, Path, Root};
use super::scalars::Scalars;
use super::test::Test;
use super::values;

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub object: Option<Tree>,
    /// The object that it replaces, in an update.
    pub before: Option<Tree>,
}

/// Where the child is among the items or entries. Any element that a claim leaves open is the first.
fn position(parent: &Tree, key: &Key) -> Option<usize> {
    match key {
        Key::Name(name) => parent.entries().iter().position(|entry| *entry.key == **name),
        Key::At(position) => Some(*position),
        Key::Variable(_) | Key::Witness(_) => Some(0),
        Key::Text => None,
    }
}

fn child<'t>(parent: &'t Tree, key: &Key) -> Option<&'t Tree> {
    let position = position(parent, key)?;
    parent.items().get(position).or_else(|| Some(&parent.entries().get(position)?.value))
}

fn child_mut<'t>(parent: &'t mut Tree, key: &Key) -> Option<&'t mut Tree> {
    let position = position(parent, key)?;
    match &mut parent.value {
        Value::List(items) => items.get_mut(position),
        Value::Map(entries) => Some(&mut entries.get_mut(position)?.value),
        _ => None,
    }
}

impl Draft {
    /// Holds `value` at `path`, and nothing else.
    pub fn around(path: &Path, value: Tree) -> Self {
        let wrap = |inner, key: &Key| match key {
            Key::Name(name) => values::tree(Value::Map(vec![values::entry(name, inner)])),
            _ => values::tree(Value::List(vec![inner])),
        };
        let mut draft = Self::default();
        *draft.root_mut(path.root) = Some(path.keys.iter().rev().fold(value, wrap));
        draft
    }

    fn root_mut(&mut self, root: Root) -> &mut Option<Tree> {
        match root {
            Root::Object => &mut self.object,
            Root::Before => &mut self.before,
        }
    }

    pub fn extent(&self) -> usize {
        self.object.iter().chain(&self.before).map(values::extent).sum()
    }

    pub fn get(&self, path: &Path) -> Option<Cow<'_, Tree>> {
        let root = if path.root == Root::Object { self.object.as_ref()? } else { self.before.as_ref()? };
        match &path.keys[..] {
            [above @ .., entry, Key::Text] => {
                let map = above.iter().try_fold(root, child)?;
                Some(Cow::Owned(values::text(&map.entries().get(position(map, entry)?)?.key)))
            }
            keys => keys.iter().try_fold(root, child).map(Cow::Borrowed),
        }
    }

    /// The number of items or entries.
    pub fn count(&self, path: &Path) -> usize {
        self.get(path).map_or(0, |value| value.items().len() + value.entries().len())
    }

    fn get_mut(&mut self, root: Root, keys: &[Key]) -> Option<&mut Tree> {
        keys.iter().try_fold(self.root_mut(root).as_mut()?, child_mut)
    }

    /// Replaces a value, or adds one at the end of its parent. `None` if there is no such place.
    pub fn set(&mut self, path: &Path, value: Tree) -> Option<()> {
        match &path.keys[..] {
            [] => *self.root_mut(path.root) = Some(value),
            [above @ .., entry, Key::Text] => {
                let map = self.get_mut(path.root, above)?;
                let position = position(map, entry)?;
                let name = value.as_str().filter(|name| values::member(map, name).is_none())?;
                map.entries_mut().get_mut(position)?.key = name.to_owned();
            }
            [above @ .., key] => {
                let parent = self.get_mut(path.root, above)?;
                if let Some(known) = child_mut(parent, key) {
                    *known = value;
                    return Some(());
                }
                match (&mut parent.value, key) {
                    (Value::Map(entries), Key::Name(name)) => entries.push(values::entry(name, value)),
                    (Value::List(items), Key::At(end)) if *end == items.len() => items.push(value),
                    _ => return None,
                }
            }
        }
        Some(())
    }

    pub fn remove(&mut self, path: &Path) -> Option<()> {
        let (key, above) = path.keys.split_last()?;
        let parent = self.get_mut(path.root, above)?;
        let position = position(parent, key)?;
        match &mut parent.value {
            Value::List(items) if position < items.len() => drop(items.remove(position)),
            Value::Map(entries) if position < entries.len() => drop(entries.remove(position)),
            _ => return None,
        }
        Some(())
    }

    /// `None` if it turns on something computed. Each part that is looked at adds to `work`.
    pub fn truth(&self, claim: &Claim, scalars: &Scalars, work: &Cell<usize>) -> Option<bool> {
        claim.truth(&|part| {
            work.set(work.get() + 1);
            match part.form() {
                Formula::Test(Operand::At(path), test) => self.passes(path, test, scalars),
                Formula::Items(items) => {
                    let of_element = |position| {
                        work.set(work.get() + 4 * items.body.weight());
                        self.truth(&items.of(&Key::At(position)), scalars, work)
                    };
                    enough(items.count, (0..self.count(&items.range)).map(of_element))
                }
                _ => None,
            }
        })
    }

    fn passes(&self, path: &Path, test: &Test, scalars: &Scalars) -> Option<bool> {
        let value = self.get(path);
        let number = |value: Option<Cow<'_, Tree>>| values::number(value.as_deref()?);
        match (test, value) {
            (Test::Same(other), value) => Some(values::both_same(value.as_deref(), self.get(other).as_deref())),
            (Test::Less(other), value) => Some(number(value).zip(number(self.get(other))).is_some_and(|(a, b)| a < b)),
            (_, Some(value)) => scalars.passes(&value, test),
            (_, None) => Some(false),
        }
    }
}
