//! The walk over the two plans of a version, which notes all that the new one asks or does differently.

use std::collections::HashSet;

use crdc_codegen::keywords::PRESERVE;
use crdc_core::support::Type;

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::{Claim, Constraint, Ground, Key, Kinds, Occasion, Path, Site, constraints, immutability};
use super::remarks;
use super::trial::{self, Suspect};
use super::wording::{self, Change};

/// A place that the old schema keeps.
pub(super) struct Child<'a> {
    pub path: Path,
    /// As it is reported.
    pub field: Path,
    pub old: Site<'a>,
    /// `None` if the new schema prunes it.
    pub new: Option<Site<'a>>,
}

impl<'a> Comparison<'_, 'a> {
    pub fn whole(mut self) -> Vec<Finding> {
        let root = Path::OBJECT;
        if self.new.kind.scale.is_some() || !self.old.root().is_like(self.new.root()) {
            self.visit(&root, self.old.root(), self.new.root());
        }
        if self.new.kind.status && !self.old.kind.status {
            let status = root.field("status");
            let words = "the status subresource is new, so a status that is written with the object is ignored";
            let change = Change { words: words.to_owned(), ..Change::at(&self, &status) };
            let hurts = vec![Victim::NewObjects, Victim::StoredObjects];
            let found = trial::hold(&self, Suspect::pruned(&status, Claim::exists(&status)), change);
            self.findings.extend(found.map(|finding| Finding { hurts, message: words.to_owned(), ..finding }));
        }
        self.findings
    }

    pub fn try_pruned(&mut self, path: &Path, has_it: Claim, change: Change) {
        self.findings.extend(trial::hold(self, Suspect::pruned(path, has_it), change));
    }

    fn visit(&mut self, path: &Path, old: Site<'a>, new: Site<'a>) {
        self.immutability(path, Some(old), new);
        let is_comparable = Kinds::of(old.shape.ty).meets(Kinds::of(new.shape.ty));
        let loses_null = loses_null(self.new.root(), path, old, new);
        // Where anything was kept and a type is now asked for, that is the news.
        if loses_null && (!old.is_implied || new.shape.ty == Type::Any) {
            let words = "the field is no longer nullable".to_owned();
            let change = Change { words, ..Change::of_keyword(self, path, "nullable") };
            self.try_pruned(path, Claim::is(path, Kinds::NULL), change);
        }
        let stored = self.old.root();
        let known: HashSet<_> =
            constraints(self.old.kind, old, path, stored).into_iter().map(|old| old.claim).collect();
        for constraint in constraints(self.new.kind, new, path, stored) {
            // Once the type is another, nothing else about the value is news.
            if is_comparable || constraint.source == Ground::Type {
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
                Some(new) if child.old.is_like(new) => {}
                Some(new) => self.visit(&child.path, child.old, new),
                None if child.path == child.field => {
                    let change = Change { words: "the field is gone".to_owned(), ..Change::at(self, &child.path) };
                    self.try_pruned(&child.path, Claim::exists(&child.path), change);
                }
                None => {
                    let keyword = if old.is_map() { "additionalProperties" } else { PRESERVE };
                    let words = "members that the schema does not name are no longer kept".to_owned();
                    let change = Change { words, field: child.field, ..Change::of_keyword(self, path, keyword) };
                    self.try_pruned(&child.path, Claim::exists(&child.path), change);
                }
            }
        }
        for name in new.field_names().filter(|name| old.member(name).is_none()) {
            self.new_field(path, name);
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
        self.findings.extend(trial::hold(self, suspect, change));
    }

    /// `old` is absent for a new field.
    pub fn immutability(&mut self, path: &Path, old: Option<Site<'a>>, new: Site<'a>) {
        let Some(immutable) = &new.marks.immutable else { return };
        let change = wording::of_constraint(self, path, &Ground::Immutable);
        let context = path.element();
        if let Some(mut constraint) = immutability(new, path) {
            constraint.claim = trial::as_stored(self, &constraint.claim, &context);
            if old.and_then(|old| immutability(old, path)).is_none_or(|known| known.claim != constraint.claim) {
                let suspect = Suspect { harm: Harm::Update, context, path: path.clone(), constraint };
                self.findings.extend(trial::hold(self, suspect, change));
            }
            return;
        }
        let Some(old) = old else { return };
        let forbidden = old.marks.immutable.as_ref().map_or(&[][..], |old| &old.forbid);
        if immutable.forbid.iter().any(|forbid| !forbidden.contains(forbid)) {
            let change = Change { words: "a change to the field now gets a warning".to_owned(), ..change };
            self.findings.push(Finding { level: Level::Note, ..self.finding(Harm::Update, change) });
        }
    }
}

/// Whether a null that was kept at `path` is dropped or replaced. In a list it stays, unless the items have a default.
pub(super) fn loses_null(new_root: Site<'_>, path: &Path, old: Site<'_>, new: Site<'_>) -> bool {
    if !old.shape.nullable || new.shape.nullable {
        return false;
    }
    let Some((parent, key)) = path.split_last() else { return false };
    new.shape.default.is_some() || key.as_name().is_some() || new_root.at(&parent).is_some_and(Site::is_map)
}

/// The places right below a value that the old schema keeps, and that either schema says something about.
pub(super) fn children<'a>(path: &Path, old: Site<'a>, new: Site<'a>) -> Vec<Child<'a>> {
    let kinds = Kinds::of(old.shape.ty).and(Kinds::of(new.shape.ty));
    let any = path.join(Key::Witness(0));
    let mut children = Vec::new();
    // Where neither describes the items, those are like the value, and so on for ever.
    if kinds.includes(Kinds::LIST) && (old.shape.items.is_some() || new.shape.items.is_some()) {
        children.push(Child { path: any.clone(), field: any.clone(), old: old.items(), new: Some(new.items()) });
    }
    if !kinds.includes(Kinds::OBJECT) {
        return children;
    }
    let identity: &[&str] = if old.shape.resource { &["apiVersion", "kind", "metadata"] } else { &[] };
    let mut names = HashSet::new();
    for name in old.names().chain(new.names()).chain(identity.iter().copied()) {
        if names.insert(name)
            && let Some(kept) = old.member(name)
        {
            children.push(Child { path: path.field(name), field: path.field(name), old: kept, new: new.member(name) });
        }
    }
    if let Some(kept) = old.unlisted() {
        let unused = (0..).map(|number| "x".repeat(number) + "unlisted").find(|name| !names.contains(name.as_str()));
        let are_maps = old.has_values() && new.has_values();
        let path = if are_maps { any.clone() } else { path.field(&unused.unwrap_or_default()) };
        children.push(Child { path, field: any, old: kept, new: new.unlisted() });
    }
    children
}
