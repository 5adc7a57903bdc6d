//! `managedFields`: who owns what.

use crdc_document::go::text::quote;
use crdc_document::path::follow;
use crdc_document::{Content, Document, Id, Node};

use super::field_set::FieldSet;
use super::last_applied::LAST_APPLIED;

/// With more entries of updates than this, the oldest are merged into one.
const MOST_UPDATERS: usize = 10;
const MERGED_UPDATERS: &str = "ancient-changes";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operation {
    Apply,
    Update,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub manager: String,
    pub operation: Operation,
    pub api_version: String,
    pub subresource: String,
    /// In UTC and to the second, so that it sorts as text. Empty if it has none.
    pub time: String,
    pub fields: FieldSet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Managers(pub Vec<Entry>);

impl Entry {
    /// An applier is the same through every version, and an updater is not.
    pub fn is_of_same_manager(&self, other: &Self) -> bool {
        (&self.manager, self.operation, &self.subresource) == (&other.manager, other.operation, &other.subresource)
            && (self.operation == Operation::Apply || self.api_version == other.api_version)
    }

    /// As a conflict names it.
    pub fn description(&self) -> String {
        let mut text = quote(&self.manager);
        if !self.subresource.is_empty() {
            text += &format!(" with subresource {}", quote(&self.subresource));
        }
        if self.operation == Operation::Update {
            text += &format!(" using {}", self.api_version);
        }
        text
    }

    fn read(written: Node<'_>) -> Option<Self> {
        let text = |name| written.get_str(name).unwrap_or_default().to_owned();
        let operation = match written.get_str("operation")? {
            "Apply" => Operation::Apply,
            "Update" => Operation::Update,
            _ => return None,
        };
        if text("apiVersion").is_empty() || written.get_str("fieldsType") != Some("FieldsV1") {
            return None;
        }
        Some(Self {
            manager: text("manager"),
            operation,
            api_version: text("apiVersion"),
            subresource: text("subresource"),
            time: text("time"),
            fields: follow(written, "fieldsV1").map_or(Some(FieldSet::default()), FieldSet::read)?,
        })
    }

    fn write(&self, doc: &mut Document) -> Id {
        let entry = doc.make(Content::Object);
        let operation = if self.operation == Operation::Apply { "Apply" } else { "Update" };
        let texts = [
            ("manager", self.manager.as_str()),
            ("operation", operation),
            ("apiVersion", &self.api_version),
            ("time", &self.time),
            ("fieldsType", "FieldsV1"),
            ("subresource", &self.subresource),
        ];
        for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            doc.set_string(entry, name, text);
        }
        let fields = self.fields.write(doc);
        doc.set(entry, "fieldsV1", fields);
        entry
    }

    fn is_apply_by(&self, manager: &str) -> bool {
        self.operation == Operation::Apply && self.manager == manager && self.subresource.is_empty()
    }
}

impl Managers {
    /// `None` if they are malformed.
    pub fn of(object: Node<'_>) -> Option<Self> {
        let mut managers = Self::default();
        for written in follow(object, "metadata.managedFields").into_iter().flat_map(Node::children) {
            let entry = Entry::read(written)?;
            managers.take(&entry);
            managers.0.push(entry);
        }
        Some(managers)
    }

    pub fn write(&mut self, doc: &mut Document, object: Id) {
        doc.delete(object, "metadata.managedFields");
        self.sort();
        for entry in &self.0 {
            let written = entry.write(doc);
            doc.put_item(object, "metadata.managedFields", written);
        }
    }

    fn sort(&mut self) {
        fn rank(entry: &Entry) -> impl Ord + '_ {
            (entry.operation, &entry.time, &entry.manager, &entry.api_version, &entry.subresource)
        }
        self.0.sort_by(|a, b| rank(a).cmp(&rank(b)));
    }

    /// Whether the two differ only in their times, and not even by them in their order.
    pub fn equals_but_for_times(&mut self, other: &Self) -> bool {
        self.sort();
        let is_same = |(a, b): (&Entry, &Entry)| {
            a.is_of_same_manager(b) && a.api_version == b.api_version && a.fields == b.fields
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_same)
    }

    /// Takes out the entry of the same manager.
    pub fn take(&mut self, like: &Entry) -> Option<Entry> {
        let position = self.0.iter().position(|entry| entry.is_of_same_manager(like))?;
        Some(self.0.remove(position))
    }

    /// Adds the fields to those that the same manager has.
    pub fn add(&mut self, mut entry: Entry) {
        if let Some(earlier) = self.take(&entry) {
            entry.fields.add(&earlier.fields);
        }
        self.0.push(entry);
    }

    pub fn cap_updaters(&mut self) {
        let is_update = |entry: &&Entry| entry.operation == Operation::Update;
        let mut excess = self.0.iter().filter(is_update).count().saturating_sub(MOST_UPDATERS);
        if excess == 0 {
            return;
        }
        self.sort();
        let oldest_first: Vec<_> = self.0.iter().filter(is_update).cloned().collect();
        for (position, entry) in oldest_first.iter().enumerate() {
            let first = oldest_first[..position].iter().find(|first| first.api_version == entry.api_version);
            let Some(first) = first.filter(|_| excess > 0) else { continue };
            let mut merged = Entry { manager: MERGED_UPDATERS.to_owned(), subresource: String::new(), ..entry.clone() };
            if !self.0.iter().any(|known| known.is_of_same_manager(&merged)) {
                merged.fields.add(&self.take(first).map(|first| first.fields).unwrap_or_default());
            }
            self.take(entry);
            self.add(merged);
            excess -= 1;
        }
    }
}

/// Whether `manager` has applied the object server-side.
pub fn has_applied(live: Node<'_>, manager: &str) -> bool {
    Managers::of(live).is_some_and(|managers| managers.0.iter().any(|entry| entry.is_apply_by(manager)))
}

/// Hands what was applied client-side to `manager`, as kubectl does after it has applied server-side. False if there
/// is nothing to hand over.
pub fn upgrade_client_side(doc: &mut Document, live: Id, manager: &str) -> bool {
    let Some(mut managers) = Managers::of(doc.node(live)) else { return false };
    let annotation = FieldSet::of_paths(&[&format!("metadata.annotations[{LAST_APPLIED}]")]);
    let is_client_side =
        |entry: &mut Entry| entry.operation == Operation::Update && !entry.fields.intersection(&annotation).is_empty();
    let earlier: Vec<_> = managers.0.extract_if(.., is_client_side).collect();
    if earlier.is_empty() {
        return false;
    }
    for entry in earlier {
        managers.add(Entry { manager: manager.to_owned(), operation: Operation::Apply, ..entry });
    }
    managers.write(doc, live);
    true
}
