//! The patch of client-side apply. It sets what the cluster does not hold as the manifest has it, and removes what the
//! last manifest had and this one lacks.

use std::collections::{HashMap, VecDeque};

use crdc_core::support::{ANY, Kind, PatchRule, Shape};
use crdc_core::write::{Body, LAST_APPLIED, PatchType, Refusal, is_too_deep, last_applied};
use crdc_document::{Content, Document, Id, Node, Numbers, Tag};

/// A built-in kind gets a strategic merge patch. A custom one gets a plain one, which replaces every list whole.
pub(super) fn patch(doc: &mut Document, kind: &Kind, manifest: Id, live: Id) -> Result<Body, Refusal> {
    if is_too_deep(doc, manifest) {
        return Err(Refusal::TooDeep);
    }
    let last = last_applied(doc.node(live)).map(str::to_owned).and_then(|json| doc.parse_json_str(&json).ok());
    let wanted = doc.copy(manifest);
    // kubectl writes its annotation into every manifest, so none ever leaves out the whole map.
    let annotation = format!("metadata.annotations[{LAST_APPLIED}]");
    doc.put_text(wanted, &annotation, "");
    let patch_type = if kind.builtin.is_some() { PatchType::Strategic } else { PatchType::Merge };
    let places = Counterparts { wanted, live, last };
    let patch = Differ { doc, patch_type }.object(places, kind.merging_shape(), PatchRule::default())?;
    Ok(Body::Patch(patch_type, patch))
}

/// One value of the manifest, and what stands at its place in the other two.
#[derive(Clone, Copy)]
struct Counterparts {
    wanted: Id,
    live: Id,
    last: Option<Id>,
}

struct Differ<'a> {
    doc: &'a mut Document,
    patch_type: PatchType,
}

impl Differ<'_> {
    fn object(&mut self, places: Counterparts, shape: &'static Shape, rule: PatchRule) -> Result<Id, Refusal> {
        let mut live = self.members(Some(places.live));
        let mut last = self.members(places.last);
        let mut changes = Vec::new();
        for wanted in self.doc.children_at(places.wanted, "") {
            let name = self.doc.node(wanted).key().to_owned();
            let below = shape.declared(&name).or(shape.values).unwrap_or(&ANY);
            changes.extend(self.member(wanted, live.remove(&name), last.remove(&name), below)?);
        }
        let mut dropped: Vec<_> = last.into_keys().collect();
        dropped.sort();
        for name in dropped {
            let null = self.doc.make(Content::Null);
            changes.push(self.named(&name, null));
        }
        if rule.retains_keys && (!changes.is_empty() || !live.is_empty()) {
            changes.extend(self.retained_keys(places.wanted));
        }
        Ok(self.like(places.wanted, &changes))
    }

    /// The members of the patch that are about one member of the manifest.
    fn member(
        &mut self,
        wanted: Id,
        live: Option<Id>,
        last: Option<Id>,
        shape: &'static Shape,
    ) -> Result<Vec<Id>, Refusal> {
        let rule = shape.patch.copied().unwrap_or_default();
        let node = self.doc.node(wanted);
        let alike = |other: Option<Id>| other.filter(|&other| self.doc.node(other).tag() == node.tag());
        let last = alike(last);
        // A plain patch has a null only if that is new.
        if node.is_null() && last.is_some() && self.patch_type == PatchType::Merge {
            return Ok(Vec::new());
        }
        let Some(live) = alike(live).filter(|_| !node.is_null()) else { return Ok(vec![self.doc.copy_member(wanted)]) };
        let places = Counterparts { wanted, live, last };
        match node.tag() {
            Tag::Object if !rule.replaces => {
                let nested = self.object(places, shape, rule)?;
                Ok(if self.doc.node(nested).is_empty() { Vec::new() } else { vec![nested] })
            }
            Tag::List if rule.merges => self.list(places, shape, rule),
            _ if node.equals(self.doc.node(live), Numbers::ByValue) => Ok(Vec::new()),
            _ => Ok(vec![self.doc.copy_member(wanted)]),
        }
    }

    fn list(&mut self, places: Counterparts, shape: &'static Shape, rule: PatchRule) -> Result<Vec<Id>, Refusal> {
        let name = self.doc.node(places.wanted).key().to_owned();
        let wanted = self.keyed(Some(places.wanted), rule)?;
        let live = self.keyed(Some(places.live), rule)?;
        let is_reordered = !wanted.iter().map(|item| &item.0).eq(live.iter().map(|item| &item.0));
        let mut live = queues(live);
        let mut last = queues(self.keyed(places.last, rule)?);
        let mut items = Vec::new();
        for (key, item) in &wanted {
            let [live, last] = [&mut live, &mut last].map(|all| all.get_mut(key).and_then(VecDeque::pop_front));
            match (live, rule.merge_key) {
                (None, _) => items.push(self.doc.copy(*item)),
                (Some(_), None) => {}
                (Some(live), Some(key)) => {
                    let changes =
                        self.object(Counterparts { wanted: *item, live, last }, shape.items.unwrap_or(&ANY), rule)?;
                    if !self.doc.node(changes).is_empty() {
                        self.doc.restore(changes, key, *item);
                        items.push(changes);
                    }
                }
            }
        }
        let mut dropped: Vec<_> = last.into_values().flatten().collect();
        dropped.sort_unstable();
        let mut dropped: Vec<_> = dropped.into_iter().map(|item| self.key_alone(item, rule)).collect();

        let mut changes = Vec::new();
        if !wanted.is_empty() && (is_reordered || !items.is_empty() || !dropped.is_empty()) {
            let order: Vec<_> = wanted.iter().map(|item| self.key_alone(item.1, rule)).collect();
            changes.push(self.named_list(&format!("$setElementOrder/{name}"), &order));
        }
        if rule.merge_key.is_some() {
            dropped.iter().for_each(|&item| self.doc.set_string(item, "$patch", "delete"));
            items.append(&mut dropped);
        }
        if !items.is_empty() {
            changes.push(self.like(places.wanted, &items));
        }
        if !dropped.is_empty() {
            changes.push(self.named_list(&format!("$deleteFromPrimitiveList/{name}"), &dropped));
        }
        Ok(changes)
    }

    fn retained_keys(&mut self, wanted: Id) -> Option<Id> {
        let set = self.doc.node(wanted).children().filter(|member| !member.is_null());
        let names: Vec<_> = set.map(|member| member.key().to_owned()).collect();
        let names: Vec<_> = names.iter().map(|name| self.doc.push_string(name)).collect();
        (!names.is_empty()).then(|| self.named_list("$retainKeys", &names))
    }

    fn members(&self, object: Option<Id>) -> HashMap<String, Id> {
        let members = object.into_iter().flat_map(|object| self.doc.node(object).children());
        members.map(|member| (member.key().to_owned(), member.id())).collect()
    }

    /// The items of a list, each with what tells it from the others.
    fn keyed(&self, list: Option<Id>, rule: PatchRule) -> Result<Vec<(String, Id)>, Refusal> {
        let keyed = |item: Node<'_>| {
            let key = rule.merge_key.map_or(Some(item), |name| item.get(name)).ok_or_else(|| {
                let list = item.parent().map(Node::key).unwrap_or_default();
                let key = rule.merge_key.unwrap_or_default();
                Refusal::Failed(format!("an item of {list:?} lacks {key:?}, by which kubectl merges that list"))
            })?;
            Ok((key.to_go_json(), item.id()))
        };
        list.into_iter().flat_map(|list| self.doc.node(list).children()).map(keyed).collect()
    }

    /// An item as a directive names it.
    fn key_alone(&mut self, item: Id, rule: PatchRule) -> Id {
        let Some(key) = rule.merge_key else { return self.doc.copy(item) };
        let stub = self.doc.make(Content::Object);
        self.doc.restore(stub, key, item);
        stub
    }

    /// A list or an object with the name and the place of `original`, but other children.
    fn like(&mut self, original: Id, children: &[Id]) -> Id {
        let value = self.doc.copy_member_alone(original);
        self.doc.set_children(value, children);
        value
    }

    fn named_list(&mut self, name: &str, items: &[Id]) -> Id {
        let list = self.doc.make(Content::List);
        self.doc.set_children(list, items);
        self.named(name, list)
    }

    /// Gives a new value the name that it is to have as a member.
    fn named(&mut self, name: &str, value: Id) -> Id {
        let holder = self.doc.make(Content::Object);
        self.doc.set(holder, name, value);
        value
    }
}

/// Items that share a key pair up in their order.
fn queues(items: Vec<(String, Id)>) -> HashMap<String, VecDeque<Id>> {
    let mut queues = HashMap::<_, VecDeque<_>>::new();
    for (key, item) in items {
        queues.entry(key).or_default().push_back(item);
    }
    queues
}
