//! The search for an example: make the goal true, mend what the old schema then refuses, and start again if stuck.

use crdc_codegen::tree::Tree;
use crdc_core::support::{Presence, Type};

use super::editor::Editor;
use super::mending::TRIES;
use super::samples;
use super::scaffolds::Scaffolds;
use crate::diff::logic::{Claim, Constraint, Draft, Ground, Key, Occasion, Path, Scalars};
use crate::diff::side::Side;

const ATTEMPTS: usize = 150;
/// Asking the validators costs about this much for each value, beside the editor's own steps.
const WORK_OF_CONFIRMING: usize = 8;
const MAX_CUTS: usize = 200;

/// A constraint of the new version that is to be broken.
pub(crate) struct Goal<'g, 'a> {
    /// True of a stored object that breaks it.
    pub claim: Claim,
    /// What the claim takes to exist.
    pub context: Path,
    /// Where the constraint stands.
    pub path: Path,
    pub constraint: &'g Constraint,
    pub new: &'g Side<'a>,
    /// Whether the validators agree.
    pub confirms: &'g dyn Fn(&Draft) -> bool,
}

pub(crate) fn find(goal: &Goal<'_, '_>, old: &Side<'_>, scalars: &Scalars, scaffolds: &Scaffolds) -> Option<Draft> {
    // Any element that the goal leaves open is the first.
    let any = Key::Witness(0);
    let first = Key::At(0);
    let goal = Goal {
        claim: goal.claim.replace(&any, &first),
        context: goal.context.replace(&any, &first),
        path: goal.path.replace(&any, &first),
        ..*goal
    };
    let mut editor = Editor::new(old, scalars);
    if let Some(scaffold) = scaffolds.with(&nearest_object(&goal.path, old), old, scalars)
        && goal.attempt_on(scaffold, &mut editor).is_some()
    {
        return Some(goal.cut_down(editor));
    }
    let mut editor = Editor::new(old, scalars);
    for attempt in 0..ATTEMPTS {
        editor.spend(1)?;
        editor.is_restless = attempt > 1;
        if goal.attempt(&mut editor).is_some() {
            return Some(goal.cut_down(editor));
        }
    }
    None
}

/// At `path` or above it.
fn nearest_object(path: &Path, old: &Side<'_>) -> Path {
    let mut above = (0..=path.keys.len()).rev().map(|length| path.prefix(length));
    above.find(|path| old.root().at(path).is_some_and(|site| site.shape.ty == Type::Object)).unwrap_or(Path::OBJECT)
}

impl Goal<'_, '_> {
    /// Most goals need one change to an object that is valid already, and no mending after it.
    fn attempt_on(&self, scaffold: Tree, editor: &mut Editor<'_, '_>) -> Option<()> {
        self.begin(scaffold, editor)?;
        self.confirm(editor)
    }

    fn attempt(&self, editor: &mut Editor<'_, '_>) -> Option<()> {
        self.begin(editor.old.blank(), editor)?;
        editor.mend_all(|editor| if self.is_reached(&editor.draft, editor) { Some(()) } else { self.reach(editor) })?;
        self.confirm(editor)
    }

    fn begin(&self, object: Tree, editor: &mut Editor<'_, '_>) -> Option<()> {
        editor.wishes.clear();
        editor.draft = Draft { object: Some(object), before: None };
        editor.force(&Claim::exists(&self.context), true)?;
        if self.constraint.occasion == Occasion::Update {
            editor.mend_unless_stored()?;
            editor.draft.before = editor.draft.object.clone();
            editor.wishes.clear();
        }
        self.reach(editor)
    }

    fn confirm(&self, editor: &Editor<'_, '_>) -> Option<()> {
        editor.spend(WORK_OF_CONFIRMING * editor.draft.extent())?;
        if self.is_example(&editor.draft, editor) { Some(()) } else { None }
    }

    fn is_example(&self, draft: &Draft, editor: &Editor<'_, '_>) -> bool {
        self.is_reached(draft, editor) && (self.confirms)(draft)
    }

    fn is_reached(&self, draft: &Draft, editor: &Editor<'_, '_>) -> bool {
        match (draft.truth(&self.claim, editor.scalars, &editor.work), &self.constraint.source) {
            (Some(truth), _) => truth,
            (None, Ground::Rule(position)) => self.new.run_rule(*position, &self.path, draft) == Some(false),
            (None, _) => true,
        }
    }

    fn reach(&self, editor: &mut Editor<'_, '_>) -> Option<()> {
        editor.hints = samples::hints_for(self.new, &self.path, self.constraint);
        for _ in 0..TRIES {
            let outcome = editor.try_to(|editor| {
                editor.force(&self.claim, true)?;
                if self.is_reached(&editor.draft, editor) { Some(()) } else { None }
            });
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }

    /// Leaves out whatever the example can do without, defaults included.
    fn cut_down(&self, mut editor: Editor<'_, '_>) -> Draft {
        let mut draft = std::mem::take(&mut editor.draft);
        let cost = 1 + draft.extent() / 100;
        let mut cuts = 0;
        let mut open = vec![Path::OBJECT];
        while let Some(path) = open.pop() {
            let site = editor.old.root().at(&path);
            for (key, has_children) in children(&draft, &path) {
                let is_required =
                    site.zip(key.as_name()).is_some_and(|(site, name)| site.presence(name) == Presence::Required);
                let child = path.join(key);
                if !is_required && !is_type_field(&child) {
                    cuts += cost;
                    if cuts > MAX_CUTS {
                        return draft;
                    }
                    draft = self.without(&child, &draft, &editor).unwrap_or(draft);
                }
                if has_children {
                    open.push(child);
                }
            }
        }
        draft
    }

    /// `None` unless it is still an example.
    fn without(&self, path: &Path, draft: &Draft, editor: &Editor<'_, '_>) -> Option<Draft> {
        let mut smaller = draft.clone();
        smaller.remove(path);
        smaller.remove(&path.before());
        if !self.is_example(&smaller, editor) {
            return None;
        }
        let root = editor.old.root();
        let [object, before] = [&smaller.object, &smaller.before].map(|object| root.defaulted(object.as_ref()?));
        if self.is_reached(&Draft { object, before }, editor) { Some(smaller) } else { None }
    }
}

/// The validators are told the object's type, so they would not miss these.
fn is_type_field(path: &Path) -> bool {
    matches!(&path.keys[..], [key] if matches!(key.as_name(), Some("apiVersion" | "kind")))
}

/// The keys right below `path`, each with whether its value has children. Items come from the last.
fn children(draft: &Draft, path: &Path) -> Vec<(Key, bool)> {
    let Some(value) = draft.get(path) else { return Vec::new() };
    let items = value.items().iter().enumerate().rev().map(|(position, item)| (Key::At(position), item));
    let members = value.entries().iter().map(|entry| (Key::name(&entry.key), &entry.value));
    items.chain(members).map(|(key, child)| (key, child.is_map() || !child.items().is_empty())).collect()
}
