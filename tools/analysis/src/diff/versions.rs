//! The changes to a CRD around its schemas: names, scope, versions and subresources.

use std::collections::HashSet;

use crdc_codegen::diagnostics::{Place, Sources};
use crdc_codegen::model::{Crd, Scale, Version};
use crdc_codegen::plan::validators::{Lock, ServedKind, Sibling};
use crdc_codegen::tree::Tree;
use crdc_core::support::Trigger;

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Location, Victim};
use super::logic::{Demand, Found, Kinds, Plans, Scalars, Test};
use super::side::{Definition, Side};
use super::storage::Storage;

/// For a CRD that has no namesake. `successor` has its group and its kind.
pub(super) fn removed(old: &Crd, sources: &Sources, successor: Option<&str>) -> Finding {
    let location = Location::new(sources, old.at);
    let loss = "deleting it deletes every stored object, and no client finds the resource";
    match successor {
        Some(name) => Finding::new(
            &old.name,
            Harm::Identity,
            location,
            format!("the CRD is now `{name}`, to which no object moves; {loss}"),
        ),
        None => Finding::new(&old.name, Harm::Removed, location, format!("the CRD is gone; {loss}")),
    }
}

/// Each CRD comes with the files that it was read from.
pub(super) fn compare((old, old_sources): (&Crd, &Sources), (new, new_sources): (&Crd, &Sources)) -> Vec<Finding> {
    let plans = &Plans::new(old, new);
    let new = &Definition { crd: new, sources: new_sources, plans, first_kind: old.versions.len() };
    let old = &Definition { crd: old, sources: old_sources, plans, first_kind: 0 };
    let mut pair = Pair { old, new, scalars: Scalars::new(new.crd.release), findings: Vec::new() };
    pair.identity();
    pair.conversions();
    for written in old.written_versions() {
        let name = written.text("name");
        match (old.served(name), new.served(name)) {
            (Some(before), Some(after)) => pair.version(&before, &after),
            _ => pair.withdrawal(written),
        }
    }
    pair.storage();
    pair.findings
}

pub(super) struct Pair<'a> {
    pub old: &'a Definition<'a>,
    pub new: &'a Definition<'a>,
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
    pub fn add(&mut self, harm: Harm, old: Place, new: Place, message: impl Into<String>) -> &mut Finding {
        let finding = Finding::new(&self.new.crd.name, harm, self.new.locate(new), message);
        self.findings.push_mut(Finding { old_location: Some(self.old.locate(old)), ..finding })
    }

    /// At the same path in both CRDs.
    pub fn add_at(&mut self, harm: Harm, path: &str, message: impl Into<String>) -> &mut Finding {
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
            self.add_at(Harm::Identity, "spec.scope", format!("the scope goes from {from} to {to}; {why}"))
                .stops_upgrade = true;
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
            )
            .stops_upgrade = true;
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
        finding.stops_upgrade = is_stored;
        if !was_served && !is_stored {
            finding.level = if may_be_stored { Level::Possible } else { Level::Note };
        }
    }

    fn version(&mut self, old: &Side<'a>, new: &Side<'a>) {
        let name = &old.version.name;
        let ServedKind {
            status,
            scale,
            deprecation,
            exempt_users,
            siblings,
            locks,
            // These are compared for the whole CRD.
            api_version: _,
            kind: _,
            plural: _,
            namespaced: _,
            stored_as: _,
            // `Comparison` walks these, in which the release shows.
            shape: _,
            marks: _,
            has_rules: _,
            release: _,
            // No stored object depends on it.
            serving: _,
        } = old.kind;
        if *status && !new.kind.status {
            let message = "the status subresource is gone, so a controller that writes through it fails";
            self.add_in(name, Harm::Removed, "subresources.status", message).hurts = vec![Victim::StoredObjects];
        }
        if let Some(scale) = scale {
            self.scale(name, scale, new.kind.scale.as_ref());
        }
        self.selectable_fields(name);
        if *exempt_users != new.kind.exempt_users {
            self.exempt_users(old.version, new.version);
        }
        self.locks(name, locks, &new.kind.locks);
        self.siblings(old, siblings, new);
        if deprecation.is_none() && new.kind.deprecation.is_some() {
            self.add_in(
                name,
                Harm::Reader,
                "deprecated",
                "the version is now deprecated, so its clients get a warning",
            );
        }
        self.findings.extend(Comparison::new(old, new, &self.scalars).whole());
    }

    fn locks(&mut self, version: &str, old: &[Lock], new: &[Lock]) {
        let refused: HashSet<_> = old.iter().filter(|lock| !lock.warn).map(|lock| lock.trigger).collect();
        for lock in new {
            if lock.warn || refused.contains(&lock.trigger) || refused.contains(&Trigger::Update) {
                continue;
            }
            let message = format!("admission now refuses some writes as a whole: {}", lock.detail);
            let finding = self.add_in(version, Harm::Update, "name", message);
            finding.field = lock.field.clone();
            finding.level = Level::Possible;
        }
    }

    /// The extensions of a version that was served before are compared where they stand.
    fn siblings(&mut self, old: &Side<'a>, old_siblings: &[Sibling], new: &Side<'a>) {
        let mut known: Vec<_> = old_siblings.iter().map(|sibling| sibling.marks).collect();
        known.extend(old.kind.marks);
        known.extend(new.kind.marks);
        for version in &self.new.crd.versions {
            let name = &version.name;
            let marks = self.new.served(name).and_then(|added| added.kind.marks);
            if self.old.served(name).is_none() && marks.is_some_and(|marks| !known.contains(&marks)) {
                let message =
                    format!("{name} is now served, and its own extensions hold for writes through any version");
                self.add_in(&old.version.name, Harm::Update, "name", message).level = Level::Possible;
            }
        }
    }

    fn scale(&mut self, version: &str, old: &Scale, new: Option<&Scale>) {
        let Scale { spec_replicas, status_replicas, label_selector } = old;
        let Some(new) = new else {
            let message = "the scale subresource is gone, so autoscalers and `kubectl scale` fail";
            self.add_in(version, Harm::Removed, "subresources.scale", message).hurts = vec![Victim::StoredObjects];
            return;
        };
        if (spec_replicas, status_replicas, label_selector)
            != (&new.spec_replicas, &new.status_replicas, &new.label_selector)
        {
            self.add_in(version, Harm::Reader, "subresources.scale", "the scale subresource reads other fields");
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

    fn storage(&mut self) {
        let Some(((old_version, old), (new_version, new))) = self.old.storage().zip(self.new.storage()) else { return };
        let name = &old_version.name;
        let is_compared = *name == new_version.name && self.old.served(name).and(self.new.served(name)).is_some();
        if is_compared || self.old.has_webhook() || self.new.has_webhook() {
            return;
        }
        let storage = Storage { old, new, new_version };
        let mut versions: Vec<_> = self.old.crd.versions.iter().collect();
        versions.sort_by_key(|version| !version.storage);
        // The change is one, whichever version shows it.
        let mut reported = HashSet::new();
        for version in versions {
            let Some((before, after)) = self.old.served(&version.name).zip(self.new.served(&version.name)) else {
                continue;
            };
            let found = Comparison::new(&before, &after, &self.scalars).through_storage(&storage);
            self.findings
                .extend(found.into_iter().filter(|finding| reported.insert((finding.harm, finding.field.clone()))));
        }
    }
}
