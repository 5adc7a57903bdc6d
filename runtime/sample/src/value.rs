//! A JSON value whose copies share their parts, so that trying a change costs only the way down to it.

use std::sync::Arc;

use crdc_document::{Content, Document, Id, Node, Tag};

pub(crate) type Name = Arc<str>;
pub(crate) type Member = (Name, Value);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
    Object(Arc<Vec<Member>>),
}

/// One step down from a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Member(Name),
    Item(usize),
}

impl Key {
    pub fn of(node: Node<'_>) -> Self {
        if node.is_item() { Self::Item(node.index()) } else { Self::Member(node.key().into()) }
    }
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn list(items: Vec<Value>) -> Self {
        Self::List(items.into())
    }

    pub fn object(members: Vec<Member>) -> Self {
        Self::Object(members.into())
    }

    /// A server stores a whole number as an integer.
    pub fn number(number: f64) -> Self {
        const EXACT: f64 = (1_u64 << 53) as f64;
        if number.fract() == 0.0 && number.abs() <= EXACT { Self::Int(number as i64) } else { Self::Float(number) }
    }

    pub fn of(node: Node<'_>) -> Self {
        match node.tag() {
            Tag::Null => Self::Null,
            Tag::Bool => Self::Bool(node.as_bool() == Some(true)),
            Tag::Int => Self::Int(node.as_i64().unwrap_or_default()),
            Tag::Float => Self::Float(node.as_f64().unwrap_or_default()),
            Tag::String => Self::text(node.as_str().unwrap_or_default()),
            Tag::List => Self::list(node.children().map(Self::of).collect()),
            Tag::Object => Self::object(node.children().map(|it| (it.key().into(), Self::of(it))).collect()),
        }
    }

    pub fn add_to(&self, doc: &mut Document) -> Id {
        let content = match self {
            Self::Null => Content::Null,
            Self::Bool(truth) => Content::Bool(*truth),
            Self::Int(int) => Content::Int(*int),
            Self::Float(float) => Content::Float(*float),
            Self::Text(text) => Content::String(doc.store(text)),
            Self::List(_) => Content::List,
            Self::Object(_) => Content::Object,
        };
        let id = doc.make(content);
        if !self.items().is_empty() {
            let items: Vec<_> = self.items().iter().map(|item| item.add_to(doc)).collect();
            doc.set_children(id, &items);
        }
        let mut last = None;
        for (name, value) in self.members() {
            let member = value.add_to(doc);
            let key = doc.store(name);
            doc.append(id, last.replace(member), key, member);
        }
        id
    }

    pub fn to_json(&self) -> String {
        let mut doc = Document::new();
        let id = self.add_to(&mut doc);
        doc.node(id).to_json()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn members(&self) -> &[Member] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_))
    }

    pub fn children(&self) -> impl Iterator<Item = (Key, &Value)> {
        let items = self.items().iter().enumerate().map(|(position, item)| (Key::Item(position), item));
        items.chain(self.members().iter().map(|(name, value)| (Key::Member(name.clone()), value)))
    }

    /// Of its children.
    pub fn len(&self) -> usize {
        self.items().len() + self.members().len()
    }

    /// It and all the values below it.
    pub fn size(&self) -> usize {
        let members = self.members().iter().map(|(_, value)| value);
        1 + self.items().iter().chain(members).map(Self::size).sum::<usize>()
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.members().iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
    }

    pub fn child(&self, key: &Key) -> Option<&Value> {
        match key {
            Key::Member(name) => self.get(name),
            Key::Item(position) => self.items().get(*position),
        }
    }

    pub fn at(&self, path: &[Key]) -> Option<&Value> {
        path.iter().try_fold(self, |value, key| value.child(key))
    }

    /// A copy that has this child, or lacks it. A new one comes last.
    pub fn with(&self, key: &Key, child: Option<Value>) -> Self {
        match key {
            Key::Item(position) => Self::list(spliced(self.items(), Some(*position), child)),
            Key::Member(name) => {
                let position = self.members().iter().position(|(own, _)| own == name);
                Self::object(spliced(self.members(), position, child.map(|child| (name.clone(), child))))
            }
        }
    }

    /// The same further down. `None` if the way there is missing.
    pub fn with_at(&self, path: &[Key], value: Option<Value>) -> Option<Self> {
        match path {
            [] => value,
            [key] => self.is_container().then(|| self.with(key, value)),
            [key, rest @ ..] => Some(self.with(key, Some(self.child(key)?.with_at(rest, value)?))),
        }
    }
}

fn spliced<T: Clone>(all: &[T], position: Option<usize>, new: Option<T>) -> Vec<T> {
    let mut all = all.to_vec();
    match position.filter(|&position| position < all.len()) {
        Some(position) => drop(all.splice(position..=position, new)),
        None => all.extend(new),
    }
    all
}
