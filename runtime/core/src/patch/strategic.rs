//! The strategic merge patch: a merge patch that merges some lists by a key, and has directives that start with `$`.

use std::collections::{HashMap, HashSet};

use crdc_document::{Document, Id, Node, Tag};

use super::Members;
use super::merge::drop_nulls;
use super::order::arrange;
use crate::shape::{ANY, PatchRule, Shape};
use crate::write::Refusal;

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const ORDER: &str = "$setElementOrder/";
const DELETIONS: &str = "$deleteFromPrimitiveList/";

pub(super) fn apply(doc: &mut Document, shape: &'static Shape, object: Id, patch: Id) -> Result<(), Refusal> {
    if doc.node(patch).get(DIRECTIVE).is_some() {
        return replace(doc, object, patch);
    }
    retain_keys(doc, object, patch)?;
    let mut members = Members::of(doc.node(object));
    let mut orders = Vec::new();
    let mut changes = doc.children_at(patch, "");
    // An order goes by the list as it was.
    changes.sort_by_key(|&change| !doc.node(change).key().starts_with(ORDER));
    for change in changes {
        let name = doc.node(change).key().to_owned();
        if let Some(list) = name.strip_prefix(ORDER) {
            let rule = rule_of(shape_of(shape, list));
            let before = members.get(list).map_or(Ok(Vec::new()), |held| keys(doc.node(held), rule))?;
            let wanted = keys(doc.node(change), rule)?;
            check_order(doc.node(patch).get(list), &wanted, rule)?;
            orders.push((list.to_owned(), wanted, before));
        } else if let Some(list) = name.strip_prefix(DELETIONS) {
            let unwanted: HashSet<_> = doc.node(change).children().map(Node::to_go_json).collect();
            if let Some(held) = members.get(list).filter(|&held| doc.node(held).tag() == Tag::List) {
                let mut rest = doc.children_at(held, "");
                rest.retain(|&item| !unwanted.contains(&doc.node(item).to_go_json()));
                doc.set_children(held, &rest);
            }
        } else if name != RETAIN_KEYS {
            let member = patched(doc, shape_of(shape, &name), members.get(&name), change)?;
            members.set(&name, member);
        }
    }
    for (list, wanted, before) in orders {
        let Some(held) = members.get(&list) else { continue };
        let items = keys(doc.node(held), rule_of(shape_of(shape, &list)))?.into_iter().zip(doc.children_at(held, ""));
        set_items(doc, held, arrange(items.collect(), &wanted, &before));
    }
    members.write(doc);
    Ok(())
}

fn shape_of(object: &'static Shape, name: &str) -> &'static Shape {
    object.declared(name).or(object.values).unwrap_or(&ANY)
}

fn rule_of(shape: &Shape) -> PatchRule {
    shape.patch.copied().unwrap_or_default()
}

/// What a member is after `change`.
fn patched(doc: &mut Document, shape: &'static Shape, held: Option<Id>, change: Id) -> Result<Option<Id>, Refusal> {
    let rule = rule_of(shape);
    let tag = doc.node(change).tag();
    match (tag, held.filter(|&held| doc.node(held).tag() == tag)) {
        (Tag::Null, _) => return Ok(None),
        (Tag::Object, Some(held)) if !rule.replaces => apply(doc, shape, held, change)?,
        (Tag::List, Some(held)) if rule.merges => merge_items(doc, shape, held, change)?,
        (_, Some(_)) => return Ok(Some(doc.copy_member(change))),
        (_, None) if doc.node(change).get(DIRECTIVE).is_some() => return Ok(None),
        (_, None) => {
            let added = doc.copy_member(change);
            drop_nulls(doc, added);
            drop_directed(doc, added);
            return Ok(Some(added));
        }
    }
    Ok(held)
}

/// For an object of the patch that has a directive.
fn replace(doc: &mut Document, object: Id, patch: Id) -> Result<(), Refusal> {
    let replacement = match doc.node(patch).get_str(DIRECTIVE) {
        Some("replace") => doc.copy(patch),
        Some("delete") => doc.copy_member_alone(patch),
        _ => return Err(unknown_directive()),
    };
    doc.remove(replacement, DIRECTIVE);
    doc.replace(object, replacement);
    Ok(())
}

fn retain_keys(doc: &mut Document, object: Id, patch: Id) -> Result<(), Refusal> {
    let Some(listed) = doc.node(patch).get(RETAIN_KEYS) else { return Ok(()) };
    let kept: HashSet<_> = listed.children().filter_map(Node::as_str).map(str::to_owned).collect();
    let is_listed = |change: Node<'_>| change.is_null() || change.key().starts_with('$') || kept.contains(change.key());
    if listed.tag() != Tag::List || !doc.node(patch).children().all(is_listed) {
        return Err(Refusal::BadRequest(format!("{RETAIN_KEYS} must list every field that the patch sets")));
    }
    doc.retain(object, |member| kept.contains(member.key()));
    Ok(())
}

fn merge_items(doc: &mut Document, shape: &'static Shape, list: Id, patch: Id) -> Result<(), Refusal> {
    let rule = rule_of(shape);
    let mut items: Vec<_> = keys(doc.node(list), rule)?.into_iter().zip(doc.children_at(list, "")).collect();
    let mut changes = Vec::new();
    let mut deleted = HashSet::new();
    let mut is_replaced = false;
    for change in doc.node(patch).children() {
        match change.get(DIRECTIVE).map(Node::as_str) {
            None => changes.push((key(change, rule)?, change.id())),
            Some(Some("delete")) => _ = deleted.insert(key(change, rule)?),
            Some(Some("replace")) => is_replaced = true,
            Some(_) => return Err(unknown_directive()),
        }
    }
    items.retain(|item| !is_replaced && !deleted.contains(&item.0));
    let [wanted, stored] = [&changes, &items].map(|all| all.iter().map(|item| item.0.clone()).collect::<Vec<_>>());
    let mut firsts: HashMap<_, _> = items.iter().rev().cloned().collect();
    for (key, change) in changes {
        match firsts.get(&key).filter(|_| !is_replaced) {
            Some(&held) if rule.merge_key.is_some() => apply(doc, shape.items.unwrap_or(&ANY), held, change)?,
            Some(_) => {}
            None => {
                let added = doc.copy(change);
                firsts.insert(key.clone(), added);
                items.push((key, added));
            }
        }
    }
    set_items(doc, list, arrange(items, &wanted, &stored));
    Ok(())
}

fn set_items(doc: &mut Document, list: Id, items: Vec<(String, Id)>) {
    let ids: Vec<_> = items.into_iter().map(|item| item.1).collect();
    doc.set_children(list, &ids);
}

/// The items that a patch sets must come in the order that it asks for.
fn check_order(changes: Option<Node<'_>>, wanted: &[String], rule: PatchRule) -> Result<(), Refusal> {
    let mut rest = wanted.iter();
    for change in changes.into_iter().flat_map(Node::children).filter(|change| change.get(DIRECTIVE).is_none()) {
        let key = key(change, rule)?;
        if !wanted.is_empty() && !rest.any(|next| *next == key) {
            return Err(Refusal::Failed(format!("the items of a patch are not in the order of its {ORDER} list")));
        }
    }
    Ok(())
}

fn keys(list: Node<'_>, rule: PatchRule) -> Result<Vec<String>, Refusal> {
    list.children().map(|item| key(item, rule)).collect()
}

fn key(item: Node<'_>, rule: PatchRule) -> Result<String, Refusal> {
    let Some(name) = rule.merge_key else { return Ok(item.to_go_json()) };
    let missing = || Refusal::Failed(format!("an item lacks {name:?}, by which a patch merges its list"));
    item.get(name).map(Node::to_go_json).ok_or_else(missing)
}

/// With nothing stored for them to act on, objects that have a directive go.
fn drop_directed(doc: &mut Document, value: Id) {
    let mut kept = doc.children_at(value, "");
    if kept.is_empty() {
        return;
    }
    kept.retain(|&child| doc.node(child).get(DIRECTIVE).is_none());
    doc.set_children(value, &kept);
    kept.into_iter().for_each(|child| drop_directed(doc, child));
}

fn unknown_directive() -> Refusal {
    Refusal::Failed(format!("{DIRECTIVE} must be \"replace\" or \"delete\""))
}
