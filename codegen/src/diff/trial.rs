//! What becomes of a change that may refuse or prune: it is proven safe, shown with an example, or left possible.

use crdc_runtime::{Cause, Invalid, Verdict};

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::values::{self, text};
use super::logic::{Claim, Constraint, Draft, Key, NewDefaults, Occasion, Path, Source};
use super::solve::{self, Goal};
use super::wording::Change;
use crate::model::ListKind;
use crate::tree::Tree;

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
        let constraint = Constraint { source: Source::Server, claim: !has_it, occasion: Occasion::Create };
        Self { harm: Harm::Pruned, path: path.clone(), context: Path::OBJECT, constraint }
    }
}

/// A claim of the new schema at `path`, as one about the object that the old schema stored.
pub(super) fn as_stored(comparison: &Comparison<'_, '_>, claim: &Claim, path: &Path) -> Claim {
    let defaults = NewDefaults { old: comparison.old.root(), new: comparison.new.root(), scalars: comparison.scalars };
    defaults.apply(claim, path.keys.len())
}

/// `None` if it is proven safe.
pub(super) fn hold(comparison: &Comparison<'_, '_>, suspect: &Suspect, change: Change) -> Option<Finding> {
    let Comparison { old, new, scalars, .. } = *comparison;
    let Suspect { harm, context, constraint, .. } = suspect;
    let is_update = Claim::exists(&Path::BEFORE);
    let occasion = if constraint.occasion == Occasion::Update { is_update } else { !is_update };
    let claim = Claim::all([occasion, Claim::exists(context), !constraint.claim.clone()]);
    if solve::is_impossible(&claim, old, scalars) {
        return None;
    }
    let trial = Trial { comparison, suspect };
    let goal = Goal { claim, path: context.clone(), constraint, new, confirms: &|draft| trial.is_confirmed(draft) };
    let mut finding = comparison.finding(*harm, change);
    let Some(Draft { object: Some(example), before }) = solve::find(&goal, old, scalars) else {
        finding.level = Level::Possible;
        finding.message.push_str("; it could be neither proven safe nor shown to break an object");
        return Some(finding);
    };
    let refusal = trial.refusal(&example, before.as_ref());
    let cause = refusal.and_then(|refusal| trial.own_cause(refusal)).filter(|_| *harm != Harm::Pruned);
    let consequence = match harm {
        Harm::Pruned => "stored values vanish from reads, and are lost at the next write".to_owned(),
        Harm::Update => "an update that stored objects could have is refused".to_owned(),
        _ if trial.defeats_ratcheting(&example, cause.as_ref()) => {
            finding.hurts.push(Victim::StoredObjects);
            "such an object can no longer be created and, in spite of ratcheting, a stored one cannot be updated until it is mended".to_owned()
        }
        _ => format!(
            "such an object can no longer be created, and a stored one can be updated only while `{}` stays as it is",
            trial.ratcheted().spell()
        ),
    };
    finding.message.extend(["; ", &consequence]);
    finding.cause = cause.map(|cause| cause.to_string());
    finding.example = Some(example.to_json());
    finding.example_before = before.map(|before| before.to_json());
    Some(finding)
}

struct Trial<'t, 'c, 'a> {
    comparison: &'t Comparison<'c, 'a>,
    suspect: &'t Suspect,
}

fn has_unknown_field(verdict: &Verdict) -> bool {
    verdict.warnings.iter().any(|warning| warning.starts_with("unknown field"))
}

impl Trial<'_, '_, '_> {
    /// Asks both linked validators.
    fn is_confirmed(&self, draft: &Draft) -> bool {
        let Comparison { old, new, .. } = *self.comparison;
        let route = old.status_route();
        let Some(object) = &draft.object else { return false };
        let stored = old.store(draft.before.as_ref().unwrap_or(object), route);
        if stored.object.is_err() || has_unknown_field(&stored) {
            return false;
        }
        if self.suspect.harm == Harm::Pruned {
            let now = new.store(object, route);
            return now.object != stored.object || has_unknown_field(&now);
        }
        let was_allowed = draft.before.as_ref().is_none_or(|before| old.update(object, before, route).is_ok());
        was_allowed && self.refusal(object, draft.before.as_ref()).is_some()
    }

    fn refusal(&self, object: &Tree, before: Option<&Tree>) -> Option<Invalid> {
        let Comparison { old, new, .. } = *self.comparison;
        match before {
            Some(before) => new.update(object, before, old.status_route()).err(),
            None => new.store(object, old.status_route()).object.err(),
        }
    }

    /// Other changes may refuse the example too.
    fn own_cause(&self, refusal: Invalid) -> Option<Cause> {
        let Suspect { path, constraint, .. } = self.suspect;
        let mut field = path.clone();
        let mut words = "";
        match &constraint.source {
            Source::Required(name) => field = path.field(name),
            Source::Keyword(junctor @ ("allOf" | "anyOf" | "oneOf" | "not")) => {
                return refusal.causes.into_iter().find(|cause| cause.message.contains(&format!("({junctor})")));
            }
            Source::Rule(position) => {
                let rule = &self.comparison.new.root().at(path)?.schema.rules[*position];
                if rule.message_expression.is_none() {
                    words = if rule.message.is_empty() { &rule.test.source } else { &rule.message };
                }
            }
            _ => {}
        }
        let is_at_field = |cause: &Cause| {
            let mut steps = crdc_runtime::support::steps(&cause.field);
            field
                .keys
                .iter()
                .all(|key| steps.next().is_some_and(|step| !matches!(key, Key::Name(name) if **name != *step)))
        };
        let own = refusal.causes.into_iter().filter(|cause| is_at_field(cause) && cause.message.contains(words));
        own.min_by_key(|cause| cause.field.len())
    }

    /// Whether the stored example is refused even a new label.
    fn defeats_ratcheting(&self, example: &Tree, cause: Option<&Cause>) -> bool {
        let Comparison { old, new, .. } = *self.comparison;
        let stored = old.root().defaulted(example.clone());
        let mut labelled = stored.clone();
        if let Some(metadata) = labelled.get_mut("metadata") {
            values::set_member(metadata, "labels", Tree::map([("touched", text("yes"))], example.at));
        }
        let refusal = new.update(&labelled, &stored, old.status_route()).err();
        refusal.is_some_and(|refusal| cause.is_none_or(|cause| refusal.causes.contains(cause)))
    }

    /// The value that an update must leave alone: the faulty one, or the first list above it whose items have no keys.
    fn ratcheted(&self) -> Path {
        let path = &self.suspect.path;
        let is_keyless = |above: &Path| {
            let site = self.comparison.new.root().at(above);
            site.is_some_and(|site| site.schema.items.is_some() && !matches!(site.schema.list, ListKind::Map(_)))
        };
        (0..path.keys.len()).map(|length| path.prefix(length)).find(is_keyless).unwrap_or_else(|| path.clone())
    }
}
