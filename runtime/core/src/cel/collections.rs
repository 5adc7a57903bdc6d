//! Lists and maps as values: building, indexing and membership.

use std::borrow::Cow;

use super::equality::{key_order, values_equal};
use super::value::{List, Map};
use super::{Cx, Error, NO_OVERLOAD, Res, Val};
use crate::document::character_count;
use crate::document::key_hash;
use crate::schema::{ANY, ListType, Presence, STRING, Shape};

/// What rules can see of a resource's metadata.
pub static METADATA: Shape = Shape {
    fields: &[("name", &STRING, Presence::Optional), ("generateName", &STRING, Presence::Optional)],
    hashes: &[key_hash(b"name") as u64 | (key_hash(b"generateName") as u64) << 8],
    ..Shape::OBJECT
};

/// The words that cannot be a name in CEL.
pub const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

/// How a rule spells a property; `None` if it cannot.
pub fn escape(name: &str) -> Option<Cow<'_, str>> {
    let spellable = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte));
    if !spellable || name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        return None;
    }
    if RESERVED.contains(&name) {
        return Some(format!("__{name}__").into());
    }
    let escapes = ESCAPES.iter().filter(|(plain, _)| name.contains(plain));
    Some(escapes.fold(name.into(), |name, (plain, escaped)| name.replace(plain, escaped).into()))
}

impl<'a> List<'a> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Stored(node, _) => node.len(),
            Self::Built(items, _) => items.len(),
        }
    }

    pub(super) fn list_type(self) -> &'static ListType {
        match self {
            Self::Stored(_, shape) => &shape.list,
            Self::Built(_, list_type) => list_type,
        }
    }

    pub(super) fn get(self, index: usize) -> Option<Res<'a>> {
        match self {
            Self::Stored(node, shape) => node.item(index).map(|item| item.value(shape.items.unwrap_or(&ANY))),
            Self::Built(items, _) => items.get(index).copied().map(Ok),
        }
    }

    /// An item that cannot be read is an error only for whoever uses it.
    pub(super) fn iter(self) -> impl Iterator<Item = Res<'a>> {
        let (mut stored, shape, built) = match self {
            Self::Stored(node, shape) => (Some(node.children()), shape.items.unwrap_or(&ANY), &[][..]),
            Self::Built(items, _) => (None, &ANY, items),
        };
        std::iter::from_fn(move || Some(stored.as_mut()?.next()?.value(shape))).chain(built.iter().copied().map(Ok))
    }

    pub(super) fn contains(self, cx: &Cx<'a>, wanted: Val<'a>) -> Res<'a, bool> {
        let mut otherwise = Ok(false);
        for item in self.iter() {
            match item.and_then(|item| values_equal(cx, item, wanted)) {
                Ok(true) => return Ok(true),
                Err(error) if otherwise.is_ok() && matches!(self, Self::Stored(..)) => otherwise = Err(error),
                _ => {}
            }
        }
        otherwise
    }
}

impl<'a> Map<'a> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Stored(node, _) => node.len(),
            Self::Built(entries) => entries.len(),
        }
    }

    pub(super) fn get(self, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
        let (node, shape) = match self {
            Self::Stored(node, shape) => (node, shape),
            Self::Built(entries) => {
                return Ok(entries
                    .binary_search_by(|entry| key_order(entry.0, key))
                    .ok()
                    .map(|found| entries[found].1));
            }
        };
        let mut name = key.string()?;
        let is_object = shape.values.is_none();
        if is_object && name.contains("__") {
            let spelt = |known: &&str| escape(known).is_some_and(|spelling| spelling == name);
            name = shape.fields.iter().map(|field| field.0).find(spelt).unwrap_or(name);
        }
        let member = node.find(name).filter(|member| !(is_object && member.is_null()));
        member.zip(member_shape(shape, name)).map(|(member, shape)| member.value(shape)).transpose()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = (Val<'a>, Res<'a>)> {
        let (mut stored, shape, built) = match self {
            Self::Stored(node, shape) => (Some(node.children()), shape, &[][..]),
            Self::Built(entries) => (None, &ANY, entries),
        };
        let next_stored = move || {
            let typed = |member: crate::document::Node<'a>| Some((member, member_shape(shape, member.key())?));
            let (member, shape) = stored.as_mut()?.find_map(typed)?;
            Some((Val::String(member.key()), member.value(shape)))
        };
        std::iter::from_fn(next_stored).chain(built.iter().map(|&(key, value)| (key, Ok(value))))
    }
}

pub(super) fn member_shape(shape: &'static Shape, name: &str) -> Option<&'static Shape> {
    match name {
        "apiVersion" | "kind" if shape.resource => Some(&STRING),
        "metadata" if shape.resource => Some(&METADATA),
        _ => shape.member(name),
    }
}

/// A list literal; an absent optional item (`[?x]`) is `None`.
pub fn new_list<'a>(cx: &Cx<'a>, items: &[Option<Val<'a>>]) -> Res<'a> {
    cx.list(items.iter().flatten().copied().map(Ok))
}

/// A map literal. Of equal keys the last wins.
pub fn new_map<'a>(cx: &Cx<'a>, entries: &[(Val<'a>, Option<Val<'a>>)]) -> Res<'a> {
    let mut sorted = bumpalo::collections::Vec::<(Val<'a>, Val<'a>)>::new_in(cx.arena);
    for (key, value) in entries.iter().filter_map(|&(key, value)| Some((key, value?))) {
        if let Val::Bytes(_) | Val::Format(_) | Val::Semver(_) = key {
            return cx.fail(format_args!("internal error: runtime error: hash of unhashable type {}", key.type_name()));
        }
        match sorted.binary_search_by(|entry| key_order(entry.0, key)) {
            Ok(found) => sorted[found].1 = value,
            Err(place) => sorted.insert(place, (key, value)),
        }
    }
    Ok(Val::Map(Map::Built(sorted.into_bump_slice())))
}

fn lookup<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
    if !matches!(key, Val::Bool(_) | Val::Int(_) | Val::Uint(_) | Val::Double(_) | Val::String(_)) {
        return cx.fail(format_args!("invalid qualifier type: {}", key.type_name()));
    }
    let position = match (container, key) {
        (Val::Map(map), _) => return map.get(key),
        (Val::List(_), Val::Int(index)) => index,
        (Val::List(_), Val::Uint(index)) => index.try_into().unwrap_or(-1),
        (Val::List(_), Val::Double(index)) if index.fract() == 0.0 => index as i64,
        (Val::List(_), Val::Double(_)) => return cx.fail(format_args!("unsupported index value {key} in list")),
        (Val::List(_), _) => return cx.fail(format_args!("unsupported index type '{}' in list", key.type_name())),
        _ => return Ok(None),
    };
    let Val::List(list) = container else { return Ok(None) };
    usize::try_from(position).ok().and_then(|position| list.get(position)).transpose()
}

/// `container[key]` and `container.key`. An optional container gives an optional.
pub fn index<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a> {
    if let Val::Optional(_) = container {
        return optional_index(cx, container, key);
    }
    match (lookup(cx, container, key)?, container) {
        (Some(value), _) => Ok(value),
        (None, Val::List(_)) => cx.fail(format_args!("index out of bounds: {key}")),
        (None, _) => cx.fail(format_args!("no such key: {key}")),
    }
}

/// `container[?key]` and `container.?key`.
pub fn optional_index<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a> {
    Ok(match container {
        Val::Optional(None) => container,
        Val::Optional(Some(&inner)) | inner => cx.optional(lookup(cx, inner, key)?),
    })
}

/// `has(container.name)`.
pub fn has<'a>(cx: &Cx<'a>, container: Val<'a>, name: &'a str) -> Res<'a, bool> {
    Ok(optional_index(cx, container, Val::String(name))?.present()?.is_some())
}

/// `wanted in container`.
pub fn is_in<'a>(cx: &Cx<'a>, wanted: Val<'a>, container: Val<'a>) -> Res<'a, bool> {
    match container {
        Val::List(list) => cx.spend(list.len() as u64).and_then(|()| list.contains(cx, wanted)),
        Val::Map(map) => Ok(map.get(wanted)?.is_some()),
        _ => Err(NO_OVERLOAD),
    }
}

/// `wanted in [constants]`, which the server turns into a free look-up.
pub fn is_among<'a>(cx: &Cx<'a>, wanted: Val<'a>, constants: &[Val<'a>]) -> bool {
    constants.iter().any(|&constant| values_equal(cx, constant, wanted).unwrap_or(false))
}

pub fn size<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    args.first()
        .and_then(|value| value.size())
        .map(|size| Val::Int(size as i64))
        .ok_or(Error(&"no such overload: size"))
}

#[inline]
pub fn length(text: &str) -> i64 {
    character_count(text) as i64
}

impl<'a> Val<'a> {
    /// What an optional holds.
    pub fn present(self) -> Res<'a, Option<Val<'a>>> {
        if let Self::Optional(value) = self { Ok(value.copied()) } else { Err(NO_OVERLOAD) }
    }
}
