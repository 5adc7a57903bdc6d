//! The changes to a CRD around its schemas: names, scope, versions and subresources.

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::{Demand, Found, Kinds, Scalars, Test};
use super::side::{Definition, Side};
use crate::diagnostics::Place;
use crate::model::Version;
use crate::tree::Tree;

/// For a CRD that has no namesake. `successor` has its group and its kind.
pub(super) fn removed(old: &Definition<'_>, successor: Option<&str>) -> Finding {
    let location = old.locate(old.crd.at);
    let loss = "deleting it deletes every stored object, and no client finds the resource";
    match successor {
        Some(name) => Finding::new(
            &old.crd.name,
            Harm::Identity,
            location,
            format!("the CRD is now `{name}`, to which no object moves; {loss}"),
        ),
        None => Finding::new(&old.crd.name, Harm::Removed, location, format!("the CRD is gone; {loss}")),
    }
}

pub(super) fn compare<'a>(old: &'a Definition<'a>, new: &'a Definition<'a>) -> Vec<Finding> {
    let mut pair = Pair { old, new, scalars: Scalars::default(), findings: Vec::new() };
    pair.identity();
    pair.conversion();
    for written in old.written_versions() {
        let name = written.text("name");
        match (old.served(name), new.served(name)) {
            (Some(before), Some(after)) => pair.version(before, after),
            _ => pair.withdrawal(written),
        }
    }
    pair.storage();
    pair.findings
}

struct Pair<'a> {
    old: &'a Definition<'a>,
    new: &'a Definition<'a>,
    scalars: Scalars,
    findings: Vec<Finding>,
}

/// The place of the key at the end of a dotted path, or of the nearest above it.
fn place(mut tree: &Tree, path: &str) -> Place {
    let mut nearest = tree.at;
    for key in path.split('.') {
        let Some(entry) = tree.entry(key) else { break };
        nearest = entry.at;
        tree = &entry.value;
    }
    nearest
}

impl<'a> Pair<'a> {
    fn add(&mut self, harm: Harm, old: Place, new: Place, message: impl Into<String>) -> &mut Finding {
        let finding = Finding::new(&self.new.crd.name, harm, self.new.locate(new), message);
        self.findings.push_mut(Finding { old_location: Some(self.old.locate(old)), ..finding })
    }

    /// At the same path in both CRDs.
    fn add_at(&mut self, harm: Harm, path: &str, message: impl Into<String>) -> &mut Finding {
        self.add(harm, place(&self.old.crd.plain, path), place(&self.new.crd.plain, path), message)
    }

    /// At the same path in both forms of a version.
    fn add_in(&mut self, version: &str, harm: Harm, path: &str, message: impl Into<String>) -> &mut Finding {
        let within = |side: &Definition<'_>| match side.written_version(version) {
            Some(written) => place(written, path),
            None => place(&side.crd.plain, "spec.versions"),
        };
        let finding = self.add(harm, within(self.old), within(self.new), message);
        finding.version = version.to_owned();
        finding
    }

    fn identity(&mut self) {
        let old = self.old.crd;
        let new = self.new.crd;
        if old.namespaced != new.namespaced {
            let [from, to] = [old, new].map(|crd| crd.plain.text("spec.scope"));
            let why = "the server refuses that change, so the CRD must be deleted with all its objects";
            self.add_at(Harm::Identity, "spec.scope", format!("the scope goes from {from} to {to}; {why}"));
        }
        let [old_list, new_list] = [old, new].map(|crd| match crd.plain.text("spec.names.listKind") {
            "" => format!("{}List", crd.kind),
            written => written.to_owned(),
        });
        if old.kind != new.kind {
            let why = "the server refuses that change, and every manifest and client names the old one";
            self.add_at(
                Harm::Identity,
                "spec.names.kind",
                format!("the kind goes from {} to {}; {why}", old.kind, new.kind),
            );
        } else if old_list != new_list {
            let message =
                format!("the kind of a list goes from {old_list} to {new_list}, which typed clients do not know");
            self.add_at(Harm::Identity, "spec.names.listKind", message).hurts = vec![Victim::Readers];
        }
        let [old_names, new_names] = [old, new].map(|crd| {
            let lists = ["spec.names.shortNames", "spec.names.categories"].map(|path| crd.plain.items_at(path));
            let singular = match crd.plain.text("spec.names.singular") {
                "" => crd.kind.to_lowercase(),
                written => written.to_owned(),
            };
            lists
                .into_iter()
                .flatten()
                .filter_map(Tree::as_str)
                .map(str::to_owned)
                .chain([singular])
                .collect::<Vec<_>>()
        });
        for name in old_names.iter().filter(|name| old.kind == new.kind && !new_names.contains(name)) {
            let finding =
                self.add_at(Harm::Identity, "spec.names", format!("`kubectl get {name}` no longer finds the objects"));
            finding.level = Level::Note;
            finding.hurts = vec![Victim::Readers];
        }
    }

    fn conversion(&mut self) {
        if self.old.has_webhook() && !self.new.has_webhook() && self.new.written_versions().len() > 1 {
            let message = "the conversion webhook is gone; whatever it moved between versions is now dropped";
            self.add_at(Harm::Pruned, "spec.conversion", message).level = Level::Possible;
        }
    }

    /// A version that is not served on both sides.
    fn withdrawal(&mut self, written: &Tree) {
        let name = written.text("name");
        let was_served = written.is_true_at("served");
        if let Some(kept) = self.new.written_version(name) {
            if was_served && !kept.is_true_at("served") {
                let message = "the version is no longer served, so its manifests and clients fail; stored objects stay readable through the others";
                self.add_in(name, Harm::Removed, "served", message).hurts = vec![Victim::NewObjects, Victim::Readers];
            }
            return;
        }
        let stored_versions = &self.old.crd.stored_versions;
        let is_stored = written.is_true_at("storage") || stored_versions.iter().any(|stored| stored == name);
        let may_be_stored = is_stored || stored_versions.is_empty();
        let mut message = String::from("the version is gone");
        let mut hurts = Vec::new();
        if was_served {
            message.push_str(", so its manifests and clients fail");
            hurts.extend([Victim::NewObjects, Victim::Readers]);
        }
        if may_be_stored {
            let are = if is_stored { "are" } else { "may be" };
            message.push_str(&format!("; objects {are} stored in it, and the server refuses the new CRD until they are rewritten and it is taken out of `status.storedVersions`"));
            hurts.push(Victim::StoredObjects);
        }
        hurts.sort();
        let finding = self.add_in(name, Harm::Removed, "name", message);
        finding.hurts = hurts;
        if !was_served && !is_stored {
            finding.level = if may_be_stored { Level::Possible } else { Level::Note };
        }
    }

    fn version(&mut self, old: &'a Version, new: &'a Version) {
        self.subresources(old, new);
        self.selectable_fields(&old.name);
        self.exempt_users(old, new);
        if old.deprecation.is_none() && new.deprecation.is_some() {
            self.add_in(
                &old.name,
                Harm::Reader,
                "deprecated",
                "the version is now deprecated, so its clients get a warning",
            );
        }
        let old = Side::new(self.old, old);
        let new = Side::new(self.new, new);
        self.findings.extend(Comparison::new(&old, &new, &self.scalars).whole());
    }

    fn subresources(&mut self, old: &Version, new: &Version) {
        if old.status && !new.status {
            let message = "the status subresource is gone, so a controller that writes through it fails";
            self.add_in(&old.name, Harm::Removed, "subresources.status", message).hurts = vec![Victim::StoredObjects];
        }
        match (&old.scale, &new.scale) {
            (Some(_), None) => {
                let message = "the scale subresource is gone, so autoscalers and `kubectl scale` fail";
                self.add_in(&old.name, Harm::Removed, "subresources.scale", message).hurts =
                    vec![Victim::StoredObjects];
            }
            (Some(a), Some(b))
                if (&a.spec_replicas, &a.status_replicas, &a.label_selector)
                    != (&b.spec_replicas, &b.status_replicas, &b.label_selector) =>
            {
                self.add_in(&old.name, Harm::Reader, "subresources.scale", "the scale subresource reads other fields");
            }
            _ => {}
        }
    }

    fn selectable_fields(&mut self, version: &str) {
        let [old, new] = [self.old, self.new].map(|side| {
            let fields = side.written_version(version).map(|written| written.items_at("selectableFields"));
            fields.unwrap_or_default().iter().map(|field| field.text("jsonPath")).collect::<Vec<_>>()
        });
        for path in old.iter().filter(|path| !new.contains(path)) {
            let message = "the field is no longer selectable, so a list or a watch that selects by it fails";
            let finding = self.add_in(version, Harm::Removed, "selectableFields", message);
            finding.field = path.trim_start_matches('.').to_owned();
            finding.hurts = vec![Victim::Readers];
        }
    }

    fn exempt_users(&mut self, old: &Version, new: &Version) {
        let matching = |pattern: &String, truth| Demand::new(Test::Matches(format!("^(?:{pattern})$").into()), truth);
        for pattern in old.exempt_users.iter().filter(|pattern| !new.exempt_users.contains(pattern)) {
            let mut demands = vec![Demand::new(Test::Is(Kinds::STRING), true), matching(pattern, true)];
            demands.extend(new.exempt_users.iter().map(|kept| matching(kept, false)));
            let (level, who) = match self.scalars.find(&demands) {
                Found::Nothing => continue,
                Found::Value(user) => (Level::Certain, format!("the user {} is", user.to_json())),
                _ => (Level::Possible, format!("users that match `{pattern}` may be")),
            };
            let message = format!("{who} no longer exempt from immutability");
            let finding = self.add(Harm::Update, old.exempt_users_at, new.exempt_users_at, message);
            finding.version = old.name.clone();
            finding.level = level;
        }
    }

    /// Without a webhook, what is written through any version is also pruned by the storage version's schema.
    fn storage(&mut self) {
        let (Some(old), Some(new)) = (self.old.storage(), self.new.storage()) else { return };
        let is_compared = old.name == new.name && self.old.served(&old.name).and(self.new.served(&new.name)).is_some();
        if is_compared || self.old.has_webhook() || self.new.has_webhook() {
            return;
        }
        let served_by_both = |version: &'a Version| Some((version, self.new.served(&version.name)?));
        let mut versions = self.old.served(&old.name).into_iter().chain(&self.old.crd.versions);
        let Some((before, after)) = versions.find_map(served_by_both) else { return };
        let before = Side::new(self.old, before);
        let after = Side::new(self.new, after);
        let storage = [Side::new(self.old, old), Side::new(self.new, new)];
        self.findings.extend(Comparison::new(&before, &after, &self.scalars).through_storage(&storage[0], &storage[1]));
    }
}
