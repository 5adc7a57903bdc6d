//! What a conversion's entries come to in one direction, and running them.

use crdc_document::{Content, Document, Id, Node, Tag, same_bytes};

use super::strays;
use crate::cel::{self, Cx, Res};
use crate::go::duration;
use crate::release::Release;
use crate::shape::Shape;

const NANOS: i64 = 1_000_000_000;
/// Scratch memory is released between expressions once it holds this much.
const SCRATCH_BYTES: usize = 1 << 20;

/// Names from the object that is being built.
type Target = &'static [&'static str];

/// Each reads the source's current value. The first value that reaches a place stays there.
pub enum Step {
    /// Runs these on a member, if it is there.
    Enter(&'static str, &'static [Step]),
    /// Makes the object at the target, even if nothing goes into it.
    Open(Target),
    /// The same, only for a source that has no members.
    OpenIfEmpty(Target),
    /// Copies the members that have these names into the target.
    Keep(Target, &'static [&'static str]),
    /// Copies all but these.
    KeepOthers(Target, &'static [&'static str]),
    Put(Target, Codec),
}

pub type Expression = dyn for<'a> Fn(&Cx<'a>, Node<'a>) -> Res<'a> + Send + Sync;
/// From JSON to JSON.
pub type Hook = fn(&str) -> Option<String>;

/// Makes one value of another, or none if that cannot be converted.
pub enum Codec {
    Copy,
    Object(&'static [Step]),
    /// For each item of a list, or each value of a map.
    Each(&'static Codec),
    /// Pairs of scalars, as JSON, and what becomes of any other.
    Table(&'static [(&'static str, &'static str)], Option<&'static Codec>),
    /// From a duration, up to so many.
    Seconds(i64),
    /// From seconds.
    Duration,
    /// A list of one.
    Wrap(&'static Codec),
    First(&'static Codec),
    /// From a map to a list.
    ToEntries(Entries),
    FromEntries(Entries),
    /// With the shape of `self`.
    Cel(&'static Expression, &'static Shape, Release),
    Hook(Hook),
    /// Gives only what has this shape's types and fields.
    Fitting(&'static Codec, &'static Shape),
}

/// How an item of a list stands for an entry of a map.
pub struct Entries {
    pub key: &'static str,
    /// Without one, the rest of the item is the value.
    pub value: Option<&'static str>,
    pub each: &'static Codec,
}

/// The object that `steps` build from `source`.
pub(super) fn run(doc: &mut Document, steps: &[Step], source: Id) -> Id {
    let built = like(doc, Content::Object, source);
    Builder { doc, built }.run(steps, source);
    built
}

/// A new value that stands where `source` was written, so that a finding about it has a place.
fn like(doc: &mut Document, content: Content, source: Id) -> Id {
    let offset = doc.node(source).offset();
    doc.add(content, offset)
}

struct Builder<'d> {
    doc: &'d mut Document,
    built: Id,
}

impl Builder<'_> {
    fn run(&mut self, steps: &[Step], source: Id) {
        for step in steps {
            let node = self.doc.node(source);
            match *step {
                Step::Enter(name, below) => {
                    if let Some(member) = node.get(name) {
                        self.run(below, member.id());
                    }
                }
                Step::Put(target, ref codec) => self.put(target, codec, source),
                _ if node.tag() != Tag::Object => {}
                Step::OpenIfEmpty(_) if !node.is_empty() => {}
                Step::Open(target) | Step::OpenIfEmpty(target) => _ = self.open(target, source),
                Step::Keep(target, names) => self.keep(target, source, |member| is_among(member, names)),
                Step::KeepOthers(target, names) => self.keep(target, source, |member| !is_among(member, names)),
            }
        }
    }

    /// `None` if a value of another type is in the way.
    fn open(&mut self, target: &[&str], source: Id) -> Option<Id> {
        let mut owner = self.built;
        for name in target {
            owner = match self.doc.node(owner).get(name) {
                Some(member) => Some(member.id()).filter(|_| member.tag() == Tag::Object)?,
                None => {
                    let object = like(self.doc, Content::Object, source);
                    self.doc.push_member(owner, name, object);
                    object
                }
            };
        }
        Some(owner)
    }

    fn put(&mut self, target: &[&str], codec: &Codec, source: Id) {
        if let Some((name, above)) = target.split_last()
            && let Some(value) = codec.make(self.doc, source)
            && let Some(owner) = self.open(above, source)
            && self.doc.node(owner).get(name).is_none()
        {
            self.doc.push_member(owner, name, value);
        }
    }

    fn keep(&mut self, target: &[&str], source: Id, is_kept: impl Fn(Node<'_>) -> bool) {
        let first = self.doc.node(source).children().find(|&member| is_kept(member)).map(Node::id);
        if let Some(first) = first
            && let Some(owner) = self.open(target, source)
        {
            self.doc.copy_missing(Some(first), owner, is_kept);
        }
    }
}

#[inline]
fn is_among(member: Node<'_>, names: &[&str]) -> bool {
    let key = member.key_bytes();
    names.iter().any(|name| same_bytes(name.as_bytes(), key))
}

impl Codec {
    fn make(&self, doc: &mut Document, source: Id) -> Option<Id> {
        let node = doc.node(source);
        match self {
            Self::Copy => Some(doc.copy(source)),
            _ if node.is_null() => None,
            Self::Object(steps) => (node.tag() == Tag::Object).then(|| run(doc, steps, source)),
            Self::Each(codec) => each(doc, codec, source),
            Self::Table(pairs, otherwise) => {
                let json = node.to_go_json();
                match pairs.iter().find(|pair| pair.0 == json) {
                    Some(pair) => parsed(doc, pair.1, source),
                    None => otherwise.and_then(|codec| codec.make(doc, source)),
                }
            }
            Self::Seconds(most) => {
                let seconds =
                    Some(duration::parse(node.as_str()?)? / NANOS).filter(|seconds| seconds.abs() <= *most)?;
                Some(like(doc, Content::Int(seconds), source))
            }
            Self::Duration => {
                let seconds = node.as_i64().filter(|seconds| seconds.checked_mul(NANOS).is_some())?;
                let text = doc.store(&go_duration(seconds));
                Some(like(doc, Content::String(text), source))
            }
            Self::Wrap(codec) => {
                let item = codec.make(doc, source)?;
                Some(container(doc, Content::List, source, &[item]))
            }
            Self::First(codec) => {
                let first = node.children().next().filter(|_| node.tag() == Tag::List)?.id();
                codec.make(doc, first)
            }
            Self::ToEntries(entries) => entries.list(doc, source),
            Self::FromEntries(entries) => entries.map(doc, source),
            Self::Cel(expression, shape, release) => {
                let json = expression(&Cx::new(node, None, shape, *release), node).ok().and_then(cel::to_json);
                if doc.scratch().allocated_bytes() > SCRATCH_BYTES {
                    doc.reset_scratch();
                }
                parsed(doc, &json?, source)
            }
            Self::Hook(hook) => {
                let json = hook(&node.to_json())?;
                parsed(doc, &json, source)
            }
            Self::Fitting(codec, shape) => {
                let value = codec.make(doc, source)?;
                strays::fitting(doc, value, shape)
            }
        }
    }
}

fn parsed(doc: &mut Document, json: &str, source: Id) -> Option<Id> {
    let value = doc.parse_json_str(json).ok().filter(|&value| !doc.node(value).is_null())?;
    doc.place_like(value, source);
    Some(value)
}

fn container(doc: &mut Document, content: Content, source: Id, children: &[Id]) -> Id {
    let container = like(doc, content, source);
    doc.set_children(container, children);
    container
}

fn each(doc: &mut Document, codec: &Codec, source: Id) -> Option<Id> {
    let content = match doc.node(source).tag() {
        Tag::List => Content::List,
        Tag::Object => Content::Object,
        _ => return None,
    };
    let mut children = Vec::with_capacity(doc.node(source).len());
    let mut cursor = doc.first_child(source);
    while let Some(child) = cursor {
        if let Some(made) = codec.make(doc, child) {
            doc.place_like(made, child);
            children.push(made);
        }
        cursor = doc.next_sibling(child);
    }
    Some(container(doc, content, source, &children))
}

impl Entries {
    fn list(&self, doc: &mut Document, map: Id) -> Option<Id> {
        let members = Some(doc.node(map)).filter(|map| map.tag() == Tag::Object)?.children();
        let mut members: Vec<_> = members.map(|member| (member.key().to_owned(), member.id())).collect();
        members.sort_unstable();
        let mut items = Vec::new();
        for (key, member) in members {
            let item = like(doc, Content::Object, member);
            doc.set_string(item, self.key, &key);
            match (self.each.make(doc, member), self.value) {
                (Some(value), Some(name)) => doc.push_member(item, name, value),
                (Some(value), None) if doc.node(value).tag() == Tag::Object => {
                    doc.copy_missing(doc.first_child(value), item, |_| true);
                }
                _ => {}
            }
            items.push(item);
        }
        Some(container(doc, Content::List, map, &items))
    }

    /// Of items with one key, the first counts.
    fn map(&self, doc: &mut Document, list: Id) -> Option<Id> {
        let items = Some(doc.node(list)).filter(|list| list.tag() == Tag::List)?.children();
        let keyed = |item: Node<'_>| {
            let value = self.value.map_or(Some(item), |name| item.get(name))?;
            Some((item.get_str(self.key)?.to_owned(), value.id()))
        };
        let mut entries: Vec<_> = items.filter_map(keyed).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        let map = like(doc, Content::Object, list);
        let mut last = None;
        for (key, value) in entries {
            let Some(value) = self.each.make(doc, value) else { continue };
            let key = doc.store(&key);
            doc.append(map, last.replace(value), key, value);
        }
        Some(map)
    }
}

/// As Go's `Duration.String` prints whole seconds.
fn go_duration(seconds: i64) -> String {
    let sign = if seconds < 0 { "-" } else { "" };
    let all = seconds.unsigned_abs();
    match [all / 3600, all / 60 % 60, all % 60] {
        [0, 0, seconds] => format!("{sign}{seconds}s"),
        [0, minutes, seconds] => format!("{sign}{minutes}m{seconds}s"),
        [hours, minutes, seconds] => format!("{sign}{hours}h{minutes}m{seconds}s"),
    }
}
