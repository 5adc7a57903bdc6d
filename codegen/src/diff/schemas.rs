//! The walk over the two schemas of a version, which notes all that the new one asks or does differently.

use std::collections::HashSet;

use crdc_runtime::support::Type;

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::{Claim, Constraint, Key, Kinds, Occasion, Path, Site, Source, constraints, immutability};
use super::side::Side;
use super::trial::{self, Suspect};
use super::wording::{self, Change};
use super::{alike, remarks};
use crate::keywords::PRESERVE;

/// A place that the old schema keeps.
struct Child<'a> {
    path: Path,
    /// As it is reported.
    field: Path,
    old: Site<'a>,
    /// `None` if the new schema prunes it.
    new: Option<Site<'a>>,
}

impl<'a> Comparison<'_, 'a> {
    pub fn whole(mut self) -> Vec<Finding> {
        let root = Path::OBJECT;
        if self.new.version.scale.is_some() || !alike::schemas(self.old.root().schema, self.new.root().schema) {
            self.visit(&root, self.old.root(), self.new.root());
        }
        if self.new.version.status && !self.old.version.status {
            let status = root.field("status");
            let words = "the status subresource is new, so a status that is written with the object is ignored";
            let change = Change { words: words.to_owned(), ..Change::at(&self, &status) };
            let hurts = vec![Victim::NewObjects, Victim::StoredObjects];
            let found = trial::hold(&self, &Suspect::pruned(&status, Claim::exists(&status)), change);
            self.findings.extend(found.map(|finding| Finding { hurts, message: words.to_owned(), ..finding }));
        }
        self.findings
    }

    /// What the version keeps on both sides, and only the new storage version prunes.
    pub fn through_storage(mut self, old_storage: &Side<'a>, new_storage: &Side<'a>) -> Vec<Finding> {
        let mut open = vec![(Path::OBJECT, self.old.root(), new_storage.root())];
        while let Some((path, old, stored)) = open.pop() {
            for child in children(&path, old, stored) {
                match child.new {
                    _ if old_storage.root().at(&child.path).and(self.new.root().at(&child.path)).is_none() => {}
                    Some(stored) if stored.is_implied || alike::schemas(child.old.schema, stored.schema) => {}
                    Some(stored) => open.push((child.path, child.old, stored)),
                    None => {
                        let words = format!("the storage version, {}, lacks the field", new_storage.version.name);
                        let change = Change {
                            words,
                            new: new_storage.written(&child.path).1,
                            ..Change::at(&self, &child.field)
                        };
                        self.try_pruned(&child.path, Claim::exists(&child.path), change);
                    }
                }
            }
        }
        self.findings
    }

    fn try_pruned(&mut self, path: &Path, has_it: Claim, change: Change) {
        self.findings.extend(trial::hold(self, &Suspect::pruned(path, has_it), change));
    }

    fn visit(&mut self, path: &Path, old: Site<'a>, new: Site<'a>) {
        self.immutability(path, old, new);
        let is_comparable = Kinds::of(old.schema.ty).meets(Kinds::of(new.schema.ty));
        let drops_null = old.schema.nullable && !new.schema.nullable && !new.schema.marks_only;
        let is_member = matches!(path.keys.last(), Some(Key::Name(_)))
            || path
                .split_last()
                .and_then(|(parent, _)| self.new.root().at(&parent))
                .is_some_and(|it| it.schema.is_map());
        let loses_null = drops_null && (is_member || new.schema.default.is_some());
        if loses_null && !old.is_implied {
            let change = Change {
                words: "the field is no longer nullable".to_owned(),
                ..Change::of_keyword(self, path, "nullable")
            };
            self.try_pruned(path, Claim::is(path, Kinds::NULL), change);
        }
        let known: HashSet<_> = constraints(self.old.version, old, path).into_iter().map(|old| old.claim).collect();
        for constraint in constraints(self.new.version, new, path) {
            // Once the type is another, nothing else about the value is news.
            if is_comparable || constraint.source == Source::Keyword("type") {
                let excuse = Claim::constant(loses_null).and(Claim::is(path, Kinds::NULL));
                self.try_constraint(path, constraint, excuse, &known);
            }
        }
        if !is_comparable {
            return;
        }
        self.findings.extend(remarks::at(self, path, old, new));
        for child in children(path, old, new) {
            match child.new {
                Some(new) if new.is_implied && child.old.is_implied => {}
                Some(new)
                    if child.old.preserves() == new.preserves() && alike::schemas(child.old.schema, new.schema) => {}
                Some(new) => self.visit(&child.path, child.old, new),
                None if child.path == child.field => {
                    let change = Change { words: "the field is gone".to_owned(), ..Change::at(self, &child.path) };
                    self.try_pruned(&child.path, Claim::exists(&child.path), change);
                }
                None => {
                    let keyword = if old.schema.is_map() { "additionalProperties" } else { PRESERVE };
                    let words = "members that the schema does not name are no longer kept".to_owned();
                    let change = Change { words, field: child.field, ..Change::of_keyword(self, path, keyword) };
                    self.try_pruned(&child.path, Claim::exists(&child.path), change);
                }
            }
        }
        for (name, _) in new.schema.properties.iter().filter(|(name, _)| old.member(name).is_none()) {
            self.findings.extend(remarks::on_new_field(self, &path.field(name)));
        }
    }

    /// `known` are the claims of the old schema at the same place. `excuse` holds where the constraint is not checked.
    fn try_constraint(&mut self, path: &Path, mut constraint: Constraint, excuse: Claim, known: &HashSet<Claim>) {
        constraint.claim = trial::as_stored(self, &constraint.claim, path);
        if known.contains(&constraint.claim) {
            return;
        }
        constraint.claim = constraint.claim.or(excuse);
        let change = wording::of_constraint(self, path, &constraint.source);
        let harm = if constraint.occasion == Occasion::Update { Harm::Update } else { Harm::Refused };
        let suspect = Suspect { harm, context: path.clone(), path: path.clone(), constraint };
        self.findings.extend(trial::hold(self, &suspect, change));
    }

    fn immutability(&mut self, path: &Path, old: Site<'a>, new: Site<'a>) {
        let Some((constraint, immutable)) = immutability(new.schema, path).zip(new.schema.immutable.as_ref()) else {
            return;
        };
        let change = wording::of_constraint(self, path, &constraint.source);
        if !immutable.warn {
            let suspect = Suspect { harm: Harm::Update, context: path.element(), path: path.clone(), constraint };
            self.findings.extend(trial::hold(self, &suspect, change));
        } else if old
            .schema
            .immutable
            .as_ref()
            .is_none_or(|old| immutable.forbid.iter().any(|it| !old.forbid.contains(it)))
        {
            let change = Change { words: "a change to the field now gets a warning".to_owned(), ..change };
            self.findings.push(Finding { level: Level::Note, ..self.finding(Harm::Update, change) });
        }
    }
}

/// The places right below a value that the old schema keeps, and that either schema says something about.
fn children<'a>(path: &Path, old: Site<'a>, new: Site<'a>) -> Vec<Child<'a>> {
    let can_be = |kind| Kinds::of(old.schema.ty).includes(kind) && Kinds::of(new.schema.ty).includes(kind);
    let any = path.join(Key::Witness(0));
    let mut children = Vec::new();
    if can_be(Kinds::LIST) && (old.schema.items.is_some() || new.schema.items.is_some()) {
        children.push(Child { path: any.clone(), field: any.clone(), old: old.items(), new: Some(new.items()) });
    }
    if !can_be(Kinds::OBJECT) {
        return children;
    }
    let identity: &[&str] = if old.schema.resource { &["apiVersion", "kind", "metadata"] } else { &[] };
    let declared = old.schema.properties.iter().chain(&new.schema.properties).map(|(name, _)| name.as_str());
    let mut names = HashSet::new();
    for name in declared.chain(identity.iter().copied()).filter(|name| names.insert(*name)) {
        if let Some(kept) = old.member(name) {
            children.push(Child { path: path.field(name), field: path.field(name), old: kept, new: new.member(name) });
        }
    }
    // Where neither has a type, the members are described by the same schema as the value, and so on for ever.
    let is_endless =
        old.schema.ty == Type::Any && new.schema.ty == Type::Any && !old.schema.is_map() && !new.schema.is_map();
    if let Some(kept) = old.unlisted().filter(|_| !is_endless || new.unlisted().is_none()) {
        let unused = (0..).map(|number| "x".repeat(number) + "unlisted").find(|name| !names.contains(name.as_str()));
        let are_maps = old.schema.values().is_some() && new.schema.values().is_some();
        let path = if are_maps { any.clone() } else { path.field(&unused.unwrap_or_default()) };
        children.push(Child { path, field: any, old: kept, new: new.unlisted() });
    }
    children
}
