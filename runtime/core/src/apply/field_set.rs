//! A set of places in an object, which `managedFields` calls `fieldsV1`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crdc_document::go::text::quote;
use crdc_document::path::steps;
use crdc_document::{Content, Document, Id, Node, Tag};

/// A place, and those below it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FieldSet {
    /// The place itself is in the set. Those below it may be without it.
    pub(super) is_member: bool,
    /// By their names as children. None is empty.
    pub(super) below: BTreeMap<String, FieldSet>,
}

impl FieldSet {
    pub(super) const MEMBER: Self = Self { is_member: true, below: BTreeMap::new() };

    /// From paths such as `metadata.name`.
    pub fn of_paths(paths: &[&str]) -> Self {
        let mut set = Self::default();
        for path in paths {
            let place = steps(path).fold(&mut set, |set, name| set.below.entry(format!("f:{name}")).or_default());
            place.is_member = true;
        }
        set
    }

    pub fn is_empty(&self) -> bool {
        !self.is_member && self.below.is_empty()
    }

    /// Adds `places` below the child that has this name.
    pub(super) fn insert(&mut self, name: &str, places: Self) {
        if places.is_empty() {
            return;
        }
        match self.below.entry(name.to_owned()) {
            Entry::Vacant(vacant) => _ = vacant.insert(places),
            Entry::Occupied(mut occupied) => occupied.get_mut().add(&places),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.is_member |= other.is_member;
        for (name, places) in &other.below {
            match self.below.get_mut(name) {
                Some(own) => own.add(places),
                None => _ = self.below.insert(name.clone(), places.clone()),
            }
        }
    }

    /// Takes out the places of `other`, but not what is below them.
    pub fn subtract(&mut self, other: &Self) {
        self.is_member &= !other.is_member;
        self.change_shared(other, Self::subtract);
    }

    /// Takes out the places of `other`, with all that is below them.
    pub fn cut(&mut self, other: &Self) {
        if other.is_member {
            *self = Self::default();
        }
        self.change_shared(other, Self::cut);
    }

    fn change_shared(&mut self, other: &Self, change: fn(&mut Self, &Self)) {
        for (name, places) in &other.below {
            let Some(own) = self.below.get_mut(name) else { continue };
            change(own, places);
            if own.is_empty() {
                self.below.remove(name);
            }
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let mut shared = Self { is_member: self.is_member && other.is_member, ..Self::default() };
        for (name, places) in &self.below {
            if let Some(others) = other.below.get(name) {
                shared.insert(name, places.intersection(others));
            }
        }
        shared
    }

    /// Each place as the server's messages spell it, such as `.spec.ports[port=80].name`.
    pub(super) fn paths(&self) -> Vec<String> {
        let mut paths = if self.is_member { vec![String::new()] } else { Vec::new() };
        for (name, places) in &self.below {
            let step = spell(name);
            paths.extend(places.paths().iter().map(|rest| format!("{step}{rest}")));
        }
        paths
    }

    /// `None` if it is malformed.
    pub fn read(written: Node<'_>) -> Option<Self> {
        let mut set = Self::read_below(written, &mut Document::new())?;
        set.is_member = false;
        Some(set)
    }

    fn read_below(written: Node<'_>, scratch: &mut Document) -> Option<Self> {
        if written.tag() != Tag::Object {
            return None;
        }
        let mut set = Self { is_member: written.is_empty(), ..Self::default() };
        for child in written.children() {
            match child.key().split_once(':') {
                None if child.key() == "." => set.is_member = true,
                None => return None,
                Some(("f", _)) => set.insert(child.key(), Self::read_below(child, scratch)?),
                Some((prefix @ ("k" | "v"), json)) => {
                    scratch.clear();
                    let value = scratch.parse_json_str(json).ok()?;
                    let name = format!("{prefix}:{}", scratch.node(value).to_go_json());
                    set.insert(&name, Self::read_below(child, scratch)?);
                }
                // The server passes over a kind of name that it does not know.
                Some(_) => {}
            }
        }
        Some(set)
    }

    pub fn write(&self, doc: &mut Document) -> Id {
        let object = doc.make(Content::Object);
        let itself = (self.is_member && !self.below.is_empty()).then_some((".", const { &Self::MEMBER }));
        let mut last = None;
        for (name, places) in itself.into_iter().chain(self.below.iter().map(|(name, places)| (name.as_str(), places)))
        {
            let child = places.write(doc);
            let key = doc.store(name);
            doc.append(object, last.replace(child), key, child);
        }
        object
    }
}

/// The name of a child, as a step of a path.
pub(super) fn spell(name: &str) -> String {
    let (prefix, rest) = name.split_once(':').unwrap_or_default();
    let mut doc = Document::new();
    let shown = |value: Node<'_>| value.as_str().map_or_else(|| value.to_go_json(), quote);
    match (prefix, doc.parse_json_str(rest)) {
        ("k", Ok(keys)) => {
            let keys: Vec<_> = doc.node(keys).children().map(|key| format!("{}={}", key.key(), shown(key))).collect();
            format!("[{}]", keys.join(","))
        }
        ("v", Ok(value)) => format!("[={}]", shown(doc.node(value))),
        _ => format!(".{rest}"),
    }
}
