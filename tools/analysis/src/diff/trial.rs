//! What becomes of a change that may refuse or prune: it is proven safe, shown with an example, or left possible.

use crdc_codegen::model::ListKind;
use crdc_codegen::tree::Tree;
use crdc_core::tooling::Hint;
use crdc_document::path::steps;

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::values::{self, text};
use super::logic::{Claim, Constraint, Draft, Ground, NewDefaults, Occasion, Path};
use super::server::{Objection, Refusal, StatusRoute};
use super::solve::{self, Goal, Marking};
use super::wording::Change;

pub(super) struct Suspect {
    /// `Refused`, `Pruned` or `Update`.
    pub harm: Harm,
    pub path: Path,
    /// What the constraint takes to exist.
    pub context: Path,
    /// What a stored object must satisfy to come to no harm.
    pub constraint: Constraint,
}

impl Suspect {
    /// Whatever satisfies `has_it` loses the value at `path`.
    pub fn pruned(path: &Path, has_it: Claim) -> Self {
        let constraint = Constraint { source: Ground::Server, claim: !has_it, occasion: Occasion::Create };
        Self { harm: Harm::Pruned, path: path.clone(), context: Path::OBJECT, constraint }
    }

    /// What is true of a request that comes to harm.
    fn claim(&self) -> Claim {
        let is_update = Claim::exists(&Path::BEFORE);
        let occasion = if self.constraint.occasion == Occasion::Update { is_update } else { !is_update };
        Claim::all([occasion, Claim::exists(&self.context), !self.constraint.claim.clone()])
    }

    /// The same constraint, broken by an update.
    fn in_update(self) -> Self {
        let harm = if self.harm == Harm::Refused { Harm::Update } else { self.harm };
        Self { harm, constraint: Constraint { occasion: Occasion::Update, ..self.constraint }, ..self }
    }
}

/// A claim of the new schema about the value at `path`, as one about the object that the old schema stored.
pub(super) fn as_stored(comparison: &Comparison<'_, '_>, claim: &Claim, path: &Path) -> Claim {
    let defaults = NewDefaults { old: comparison.old.root(), new: comparison.new.root(), scalars: comparison.scalars };
    defaults.apply(claim, path.keys.len())
}

/// `None` if it is proven safe.
pub(super) fn hold(comparison: &Comparison<'_, '_>, suspect: Suspect, change: Change) -> Option<Finding> {
    let trial = Trial { comparison, suspect };
    if !trial.is_proven_safe() {
        return Some(trial.finding(change));
    }
    if !trial.could_an_update_differ() {
        return None;
    }
    let trial = Trial { comparison, suspect: trial.suspect.in_update() };
    if trial.is_proven_safe() { None } else { Some(trial.finding(change)) }
}

/// An object that the old version stores, with a value at `path`.
pub(super) fn some_object_with(comparison: &Comparison<'_, '_>, path: &Path) -> Option<Tree> {
    let Comparison { old, new, scalars, ref scaffolds, findings: _ } = *comparison;
    let constraint = Constraint { source: Ground::Server, claim: Claim::constant(false), occasion: Occasion::Create };
    let goal = Goal {
        claim: Claim::exists(path),
        context: path.clone(),
        path: path.clone(),
        constraint: &constraint,
        new,
        confirms: &|draft| draft.object.as_ref().is_some_and(|object| old.stores(object)),
    };
    solve::find(&goal, old, scalars, scaffolds)?.object
}

struct Trial<'t, 'c, 'a> {
    comparison: &'t Comparison<'c, 'a>,
    suspect: Suspect,
}

impl Trial<'_, '_, '_> {
    fn is_proven_safe(&self) -> bool {
        let Comparison { old, scalars, .. } = *self.comparison;
        // A user who is exempt from marks is bound by all else.
        let binds_exempt_users = !self.suspect.constraint.source.exempts_users();
        let marking =
            if binds_exempt_users && !old.kind.exempt_users.is_empty() { Marking::Evaded } else { Marking::Binding };
        solve::is_impossible(&self.suspect.claim(), old, scalars, marking)
    }

    /// Whether a proof for creates may not hold for updates, and no other constraint stands for those.
    fn could_an_update_differ(&self) -> bool {
        let Suspect { path, constraint, .. } = &self.suspect;
        let reads_old_self = match (&constraint.source, self.comparison.new.root().at(path)) {
            (Ground::Rule(position), Some(site)) => site.rule(*position).test.old_self_at.is_some(),
            _ => false,
        };
        constraint.occasion == Occasion::Create && !reads_old_self && self.comparison.old.has_rules_for_creates()
    }

    fn finding(&self, change: Change) -> Finding {
        let Comparison { old, new, scalars, ref scaffolds, findings: _ } = *self.comparison;
        let Suspect { harm, path, context, constraint } = &self.suspect;
        let goal = Goal {
            claim: self.suspect.claim(),
            context: context.clone(),
            path: path.clone(),
            constraint,
            new,
            confirms: &|draft| self.is_confirmed(draft),
        };
        let mut finding = self.comparison.finding(*harm, change);
        let Some(Draft { object: Some(example), before }) = solve::find(&goal, old, scalars, scaffolds) else {
            finding.level = Level::Possible;
            finding.message.push_str("; it could be neither proven safe nor shown to break an object");
            return finding;
        };
        finding.example = Some(example.to_json());
        finding.example_before = before.map(|before| before.to_json());
        if *harm == Harm::Pruned {
            finding.message.push_str("; stored values vanish from reads, and are lost at the next write");
            return finding;
        }
        let refusal = self.refusal(&example.to_json(), finding.example_before.as_deref());
        let objection = refusal.and_then(|refusal| self.own_objection(refusal));
        finding.cause = objection.as_ref().map(|objection| objection.cause.to_string());
        if *harm == Harm::Update {
            finding.message.push_str("; an update that stored objects could have is refused");
            return finding;
        }
        finding.message.push_str("; such an object can no longer be created");
        if self.defeats_ratcheting(&example, objection.as_ref()) {
            finding.hurts.push(Victim::StoredObjects);
            finding.message.push_str(" and, in spite of ratcheting, a stored one cannot be updated until it is mended");
        } else if objection.is_some_and(|objection| objection.stops_apply) {
            finding.hurts.push(Victim::StoredObjects);
            finding
                .message
                .push_str(", and every server-side apply to a stored one fails until another write mends it");
        } else {
            let kept = self.ratcheted().spell();
            finding.message.push_str(&format!(", and a stored one can be updated only while `{kept}` stays as it is"));
        }
        finding
    }

    fn route(&self) -> StatusRoute {
        self.comparison.old.server().status_route()
    }

    /// Asks both linked validators.
    fn is_confirmed(&self, draft: &Draft) -> bool {
        let old = self.comparison.old.server();
        let Some(object) = draft.object.as_ref().map(Tree::to_json) else { return false };
        let before = draft.before.as_ref().map(Tree::to_json);
        let Ok(stored) = old.store(before.as_ref().unwrap_or(&object), self.route()) else { return false };
        if !stored.is_whole {
            return false;
        }
        if let Some(before) = &before
            && old.update(&object, before, self.route()).is_err()
        {
            return false;
        }
        let new = self.comparison.new.server();
        match (self.suspect.harm, before) {
            (Harm::Pruned, None) => new.store(&object, self.route()).ok() != Some(stored),
            (Harm::Pruned, Some(_)) => new.read(&object) != old.read(&object),
            (_, before) => self.refusal(&object, before.as_deref()).is_some(),
        }
    }

    fn refusal(&self, object: &str, before: Option<&str>) -> Option<Refusal> {
        let new = self.comparison.new.server();
        match before {
            Some(before) => new.update(object, before, self.route()).err(),
            None => new.store(object, self.route()).err(),
        }
    }

    /// Other changes may refuse the example too.
    fn own_objection(&self, refusal: Refusal) -> Option<Objection> {
        let own = refusal.into_iter().filter(|objection| self.is_own(objection));
        own.min_by_key(|objection| objection.cause.field.len())
    }

    fn is_own(&self, objection: &Objection) -> bool {
        let Suspect { path, constraint, .. } = &self.suspect;
        let field: Vec<_> = steps(&objection.cause.field).collect();
        let is_anchored_here = objection.anchor.len() == path.keys.len() && path.leads_to(&objection.anchor);
        match (&constraint.source, objection.hint) {
            (Ground::Required(name) | Ground::Siblings(name), _) => path.field(name).leads_to(&field),
            (Ground::Junctor(_), hint) => is_anchored_here && matches!(hint, Hint::Junctor),
            (Ground::Rule(position), Hint::Rule(rule)) => {
                let site = self.comparison.new.root().at(path);
                is_anchored_here && site.is_some_and(|site| site.rule(*position).test.source == rule.source)
            }
            (Ground::Rule(_), _) | (_, Hint::RulesNotChecked) => false,
            _ => is_anchored_here || path.leads_to(&field),
        }
    }

    /// Whether the stored example is refused even a new label.
    fn defeats_ratcheting(&self, example: &Tree, objection: Option<&Objection>) -> bool {
        let Some(stored) = self.comparison.old.root().defaulted(example) else { return false };
        let mut labelled = stored.clone();
        if let Some(metadata) = labelled.get_mut("metadata") {
            values::set_member(metadata, "labels", Tree::map([("touched", text("yes"))], example.at));
        }
        let Some(refusal) = self.refusal(&labelled.to_json(), Some(&stored.to_json())) else { return false };
        objection.is_none_or(|own| refusal.iter().any(|lasting| lasting.cause == own.cause))
    }

    /// The value that an update must leave alone: the faulty one, or the first list above it whose items have no keys.
    fn ratcheted(&self) -> Path {
        let path = &self.suspect.path;
        for above in (0..path.keys.len()).map(|length| path.prefix(length)) {
            if let Some(site) = self.comparison.new.root().at(&above)
                && site.shape.items.is_some()
                && !matches!(site.shape.list, ListKind::Map(_))
            {
                return above;
            }
        }
        path.clone()
    }
}
