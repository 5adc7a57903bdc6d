//! Reading a decoded object as Go code does, in which what is absent has its zero value.

use std::collections::HashMap;

use crdc_core::go::quantity::Quantity;
use crdc_core::go::time::parse_rfc3339;
use crdc_document::go::text;
use crdc_document::secret::{HIDDEN, is_secret};
use crdc_document::{Node, Tag};

/// In bytes. A longer list or object is not shown in a message.
const LONGEST_SHOWN: usize = 200;

/// A value, or the place where one is missing.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    /// The value, or else the nearest one above it.
    pub anchor: Node<'a>,
    /// The member that `anchor` lacks.
    pub missing: Option<&'a str>,
}

impl<'a> From<Node<'a>> for Spot<'a> {
    fn from(anchor: Node<'a>) -> Self {
        Self { anchor, missing: None }
    }
}

impl<'a> Spot<'a> {
    pub fn node(self) -> Option<Node<'a>> {
        if self.exists() { Some(self.anchor) } else { None }
    }

    pub fn exists(self) -> bool {
        self.missing.is_none()
    }

    /// A field of a struct, or a value of a map.
    pub fn get(self, name: &'a str) -> Self {
        match self.node() {
            Some(node) => node.get(name).map_or(Self { anchor: node, missing: Some(name) }, Self::from),
            None => self,
        }
    }

    /// The same, for names with dots between them.
    pub fn at(self, path: &'a str) -> Self {
        path.split('.').fold(self, Self::get)
    }

    /// All that is at a path, in which `*` stands for each item of a list or value of a map.
    pub fn each(self, path: &'a str) -> Vec<Self> {
        let mut found = vec![self];
        for step in path.split('.') {
            found = match step {
                "*" => found.into_iter().flat_map(Self::items).collect(),
                name => found.into_iter().map(|spot| spot.get(name)).filter(|spot| spot.exists()).collect(),
            };
        }
        found
    }

    /// What holds it. The root holds itself.
    pub fn owner(self) -> Self {
        self.node().and_then(Node::parent).unwrap_or(self.anchor).into()
    }

    /// The whole object.
    pub fn root(self) -> Self {
        self.anchor.ancestors().last().unwrap_or(self.anchor).into()
    }

    /// Whether the whole object comes from a server. An earlier manifest lacks what the server gave it.
    pub fn is_stored(self) -> bool {
        self.root().at("metadata.uid").exists()
    }

    pub fn is_root(self) -> bool {
        self.exists() && self.anchor.parent().is_none()
    }

    pub fn has(self, name: &'a str) -> bool {
        self.get(name).exists()
    }

    /// The name of a field, or the key of a map's value.
    pub fn key(self) -> &'a str {
        self.missing.unwrap_or(self.anchor.key())
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.node()?.as_str()
    }

    pub fn text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    pub fn int(self) -> Option<i64> {
        self.node()?.as_i64()
    }

    /// Zero if it is absent, and `None` for a placeholder.
    pub fn count(self) -> Option<i64> {
        if self.exists() { self.int() } else { Some(0) }
    }

    pub fn flag(self) -> Option<bool> {
        self.node()?.as_bool()
    }

    pub fn is_true(self) -> bool {
        self.flag() == Some(true)
    }

    /// It is true, or a placeholder that may stand for that.
    pub fn may_be_true(self) -> bool {
        self.exists() && self.flag() != Some(false)
    }

    /// The server rounds each amount in a list of resources up to these.
    pub fn thousandths(self) -> Option<i64> {
        self.quantity()?.scaled(-3)
    }

    pub fn instant(self) -> Option<(i64, u32)> {
        parse_rfc3339(self.text()).map(|time| (time.seconds, time.nanos))
    }

    pub fn quantity(self) -> Option<Quantity> {
        quantity(self.node()?)
    }

    /// A list's items, or a map's values.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.node().into_iter().flat_map(Node::children).map(Self::from)
    }

    pub fn first(self) -> Option<Self> {
        self.items().next()
    }

    /// A map's values, for many look-ups.
    pub fn by_key(self) -> HashMap<&'a str, Self> {
        self.items().map(|value| (value.key(), value)).collect()
    }

    /// A list's items by their `name`, for many look-ups.
    pub fn by_name(self) -> HashMap<&'a str, Self> {
        self.items().map(|item| (item.get("name").text(), item)).collect()
    }

    pub fn len(self) -> usize {
        self.node().map_or(0, Node::len)
    }

    /// Whether a list or a map is absent or has nothing in it.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn contains(self, wanted: &str) -> bool {
        self.items().any(|item| item.text() == wanted)
    }

    /// The bytes that a string of base64 stands for.
    pub fn bytes(self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        text::decode_base64(self.as_str()?, *b"+/", |some| bytes.extend(some)).ok()?;
        Some(bytes)
    }
}

pub(super) fn quantity(node: Node<'_>) -> Option<Quantity> {
    match node.tag() {
        Tag::String => Quantity::parse(node.as_str()?.trim_matches(' ')).ok(),
        Tag::Int => node.as_i64().map(Quantity::from_int),
        Tag::Float => Quantity::parse(&node.to_go_json()).ok(),
        _ => None,
    }
}

/// A value as a message shows it.
pub(super) fn abridged(node: Node<'_>) -> String {
    if is_secret(node) {
        return HIDDEN.to_owned();
    }
    if let Some(string) = node.as_str() {
        return text::quote(string);
    }
    let is_small = node.descendants().nth(LONGEST_SHOWN).is_none();
    match is_small.then(|| node.to_go_json()) {
        Some(json) if json.len() <= LONGEST_SHOWN => json,
        _ if node.tag() == Tag::List => "[...]".to_owned(),
        _ => "{...}".to_owned(),
    }
}
