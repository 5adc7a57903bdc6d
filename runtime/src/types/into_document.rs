//! From typed fields straight into a document, as if their JSON had been parsed.

use crdc_core::support::{Content, Document, Filling, Id, Node};

use super::custom_document::Spot;
use super::members::{Member, show_members};
use super::restored::Restored;
use super::sparse::without_unset;
use super::wire::{Struct, View};
use super::{Json, JsonObject};

/// Adds a tree, and returns its root. `identity` holds the members that a kind has besides its fields.
pub(super) fn add_struct<'a>(doc: &mut Document, fields: &'a dyn Struct, identity: &[Member<'a>]) -> Id {
    let root = doc.add(Content::Object, 0);
    add_fields(doc, Filling::new(root), fields, identity);
    root
}

/// The same, for a value that is JSON already.
pub(super) fn add_value(doc: &mut Document, json: &Json) -> Id {
    add_whole(doc, &Restored::Typed(View::Json(json)))
}

pub(super) fn add_whole(doc: &mut Document, value: &Restored<'_>) -> Id {
    let holder = doc.add(Content::List, 0);
    let mut items = Filling::new(holder).of_list();
    add_restored(doc, &mut items, "", value);
    doc.finish(items);
    let root = doc.node(holder).children().next().map_or(holder, Node::id);
    doc.make_root(root);
    root
}

fn add_restored(doc: &mut Document, parent: &mut Filling, key: &str, value: &Restored<'_>) {
    match value {
        Restored::Typed(view) => add(doc, parent, key, *view),
        Restored::Json(json) => add_json(doc, parent, key, json),
        Restored::Members(members) => {
            let mut object = Filling::new(doc.add_child(parent, key, Content::Object));
            members.iter().for_each(|(key, member)| add_restored(doc, &mut object, key, member));
            doc.finish(object);
        }
        Restored::Items(items) => {
            let mut list = Filling::new(doc.add_child(parent, key, Content::List)).of_list();
            items.iter().for_each(|item| add_restored(doc, &mut list, "", item));
            doc.finish(list);
        }
    }
}

#[inline(always)]
fn add(doc: &mut Document, parent: &mut Filling, key: &str, view: View<'_>) {
    match view {
        View::Text(text) => {
            let text = doc.store(text);
            doc.add_child(parent, key, Content::String(text));
        }
        View::Struct(fields) => {
            let object = Filling::new(doc.add_child(parent, key, Content::Object));
            add_fields(doc, object, fields, &[]);
        }
        _ => add_other(doc, parent, key, view),
    }
}

fn add_other(doc: &mut Document, parent: &mut Filling, key: &str, view: View<'_>) {
    let mut child = |content| Filling::new(doc.add_child(parent, key, content));
    match view {
        View::List(list) => {
            let mut items = child(Content::List).of_list();
            for position in 0..list.count() {
                add(doc, &mut items, "", list.item(position));
            }
            doc.finish(items);
        }
        View::Map(map) => {
            let mut entries = child(Content::Object);
            map.each(&mut |key, value| add(doc, &mut entries, key, value));
            doc.finish(entries);
        }
        View::Object(members) | View::Rest(members) => {
            let object = child(Content::Object);
            add_members(doc, object, members);
        }
        View::Json(json) => add_json(doc, parent, key, json),
        View::Custom(value) => {
            let before = *parent;
            if value.add_to(Spot { doc, parent, key }).is_err() {
                *parent = before;
                add_json(doc, parent, key, &value.to_json());
            }
        }
        View::Sparse(value) => add_json(doc, parent, key, &without_unset(value)),
        scalar => {
            child(match scalar {
                View::Bool(truth) => Content::Bool(truth),
                View::Int(int) => Content::Int(int),
                View::Float(float) if float.is_finite() => Content::Float(float),
                _ => Content::Null,
            });
        }
    }
}

fn add_fields<'a>(doc: &mut Document, mut object: Filling, fields: &'a dyn Struct, identity: &[Member<'a>]) {
    show_members(fields, identity, |key: &str, view: View<'_>| add(doc, &mut object, key, view));
    doc.finish(object);
}

fn add_members(doc: &mut Document, mut object: Filling, members: &JsonObject) {
    for (key, json) in members {
        add_json(doc, &mut object, key, json);
    }
    doc.finish(object);
}

fn add_json(doc: &mut Document, parent: &mut Filling, key: &str, json: &Json) {
    let view = match json {
        Json::Null => View::Null,
        Json::Bool(truth) => View::Bool(*truth),
        Json::Number(number) => {
            number.as_i64().map(View::Int).or(number.as_f64().map(View::Float)).unwrap_or(View::Null)
        }
        Json::String(text) => View::Text(text),
        Json::Array(items) => View::List(items),
        Json::Object(members) => View::Object(members),
    };
    add(doc, parent, key, view);
}
