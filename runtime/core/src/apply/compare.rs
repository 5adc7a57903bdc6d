//! The places at which two objects differ.

use crdc_document::{Document, Node, Numbers};

use super::children::{Child, by_name, children, is_open};
use super::field_set::FieldSet;
use crate::shape::Shape;

#[derive(Default)]
pub(super) struct Changes {
    /// Added, or changed.
    pub written: FieldSet,
    pub removed: FieldSet,
}

/// At least one of the two is there.
pub(super) fn compare(old: Option<Node<'_>>, new: Option<Node<'_>>, shape: &'static Shape) -> Changes {
    let mut changes = Changes::default();
    let [old_parent, new_parent] = [old, new].map(|value| value.filter(|&value| is_open(value, shape)));
    match (old, new) {
        (None, _) => changes.written.is_member = true,
        (_, None) => changes.removed.is_member = true,
        (Some(old), Some(new)) if old_parent.is_none() && new_parent.is_none() => {
            changes.written.is_member = !old.equals(new, Numbers::ByValue);
        }
        (Some(old), Some(new)) => {
            changes.written.is_member = old.tag() != new.tag() && !old.is_null() && !new.is_null();
        }
    }
    let Some(doc) = old_parent.or(new_parent).map(Node::document) else { return changes };
    let [before, after] = [old_parent, new_parent].map(|parent| parent.map_or_else(Vec::new, |it| children(it, shape)));
    let mut olds = by_name(&before);
    for (name, news) in by_name(&after) {
        changes.insert(name, compare_namesakes(doc, &olds.remove(name).unwrap_or_default(), &news));
    }
    for (name, olds) in olds {
        changes.insert(name, compare_namesakes(doc, &olds, &[]));
    }
    changes
}

/// Items that share a key count as one value, which has no parts.
fn compare_namesakes(doc: &Document, olds: &[&Child], news: &[&Child]) -> Changes {
    let only = |namesakes: &[&Child]| if let [only] = namesakes { Some(doc.node(only.id)) } else { None };
    let mut changes = match (only(olds), only(news), olds.iter().chain(news).next()) {
        (None, None, _) | (.., None) => Changes::default(),
        (old, new, Some(child)) => compare(old, new, child.shape),
    };
    if olds.len() > 1 && news.len() > 1 {
        let is_kept = |(old, new): (&&Child, &&Child)| doc.node(old.id).equals(doc.node(new.id), Numbers::ByValue);
        changes.written.is_member = olds.len() != news.len() || !olds.iter().zip(news).all(is_kept);
    } else {
        changes.removed.is_member |= olds.len() > 1;
        changes.written.is_member |= news.len() > 1;
    }
    changes
}

impl Changes {
    fn insert(&mut self, name: &str, below: Self) {
        self.written.insert(name, below.written);
        self.removed.insert(name, below.removed);
    }

    pub fn cut(&mut self, places: &FieldSet) {
        self.written.cut(places);
        self.removed.cut(places);
    }
}
