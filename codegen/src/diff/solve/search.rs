//! The search for an example: make the goal true, mend what the old schema then refuses, and start again if stuck.

use super::editor::Editor;
use super::samples;
use crate::diff::logic::values;
use crate::diff::logic::{Claim, Constraint, Draft, Key, Occasion, Path, Scalars, Source};
use crate::diff::side::Side;
use crate::tree::Tree;

const ATTEMPTS: usize = 150;
/// Mending one thing can break another.
const ROUNDS: usize = 10;
/// At one constraint, since what is computed is met only by chance.
const TRIES: usize = 12;
/// Asking the validators costs about this much for each value, beside the editor's own steps.
const WORK_OF_CONFIRMING: usize = 8;
const MAX_CUTS: usize = 200;

/// A constraint of the new version that is to be broken.
pub(crate) struct Goal<'g, 'a> {
    /// True of a stored object that breaks it.
    pub claim: Claim,
    /// What the claim takes to exist.
    pub path: Path,
    pub constraint: &'g Constraint,
    pub new: &'g Side<'a>,
    /// Whether the validators agree.
    pub confirms: &'g dyn Fn(&Draft) -> bool,
}

pub(crate) fn find(goal: &Goal<'_, '_>, old: &Side<'_>, scalars: &Scalars) -> Option<Draft> {
    let first = |claim: &Claim| claim.replace(&Key::Witness(0), &Key::At(0));
    let goal = Goal { claim: first(&goal.claim), path: goal.path.replace(&Key::Witness(0), &Key::At(0)), ..*goal };
    let mut search = Search { editor: Editor::new(old, scalars), goal: &goal };
    for attempt in 0..ATTEMPTS {
        search.editor.spend(1)?;
        search.editor.is_restless = attempt > 1;
        if search.attempt().is_some() {
            return Some(search.cut_down());
        }
    }
    None
}

struct Search<'s, 'g, 'a, 'b> {
    editor: Editor<'s, 'a>,
    goal: &'s Goal<'g, 'b>,
}

impl Search<'_, '_, '_, '_> {
    fn attempt(&mut self) -> Option<()> {
        self.editor.wishes.clear();
        self.editor.draft = Draft { object: Some(self.editor.old.blank()), before: None };
        self.editor.force(&Claim::exists(&self.goal.path), true)?;
        if self.goal.constraint.occasion == Occasion::Update {
            self.mend_all(|_| Some(()))?;
            self.editor.draft.before = self.editor.draft.object.clone();
            self.editor.wishes.clear();
        }
        self.reach_goal()?;
        self.mend_all(|search| if search.is_reached(&search.editor.draft) { Some(()) } else { search.reach_goal() })?;
        self.editor.spend(WORK_OF_CONFIRMING * self.editor.draft.extent())?;
        if self.is_example(&self.editor.draft) { Some(()) } else { None }
    }

    fn is_example(&self, draft: &Draft) -> bool {
        self.is_reached(draft) && (self.goal.confirms)(draft)
    }

    fn is_reached(&self, draft: &Draft) -> bool {
        let Goal { claim, path, constraint, new, .. } = self.goal;
        match (draft.truth(claim, self.editor.scalars, &self.editor.work), &constraint.source) {
            (Some(truth), _) => truth,
            (None, Source::Rule(position)) => !new.passes_rule(*position, path, draft),
            (None, _) => true,
        }
    }

    fn reach_goal(&mut self) -> Option<()> {
        let Goal { claim, path, constraint, new, .. } = self.goal;
        self.editor.hints = hints(new, path, constraint);
        (0..TRIES).find_map(|_| {
            let wishes = self.editor.wishes.len();
            let draft = self.editor.draft.clone();
            self.editor.try_to(|editor| editor.force(claim, true))?;
            if self.is_reached(&self.editor.draft) {
                return Some(());
            }
            self.editor.wishes.truncate(wishes);
            self.editor.draft = draft;
            None
        })
    }

    /// Calls `after_round` after each round of mending, until nothing is broken.
    fn mend_all(&mut self, mut after_round: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        for _ in 0..ROUNDS {
            let mut broken = Vec::new();
            for root in [Path::OBJECT, Path::BEFORE] {
                if let Some(value) = self.editor.draft.get(&root) {
                    self.find_broken(&value, &root, &mut broken)?;
                }
            }
            if broken.is_empty() {
                return Some(());
            }
            for (path, constraint) in broken {
                self.mend(&path, &constraint)?;
            }
            after_round(self)?;
        }
        None
    }

    /// Children come first, since a rule cannot read a value that is wrong.
    fn find_broken(&self, value: &Tree, path: &Path, broken: &mut Vec<(Path, Constraint)>) -> Option<()> {
        self.editor.spend(4)?;
        let is_map = self.editor.old.root().at(path)?.schema.values().is_some();
        for (position, item) in value.items().iter().enumerate() {
            self.find_broken(item, &path.join(Key::At(position)), broken)?;
        }
        for (position, entry) in value.entries().iter().enumerate() {
            let key = if is_map { Key::At(position) } else { Key::name(&entry.key) };
            self.find_broken(&entry.value, &path.join(key), broken)?;
        }
        for constraint in self.editor.old.facts(path).iter() {
            if !is_met(&self.editor, path, constraint) {
                broken.push((path.clone(), constraint.clone()));
            }
        }
        Some(())
    }

    fn mend(&mut self, path: &Path, constraint: &Constraint) -> Option<()> {
        let editor = &mut self.editor;
        if editor.draft.get(path).is_none() || is_met(editor, path, constraint) {
            return Some(());
        }
        editor.hints = hints(editor.old, path, constraint);
        let make_it_so = |editor: &mut Editor<'_, '_>| {
            editor.force(&constraint.claim, true).filter(|()| is_met(editor, path, constraint))
        };
        let tries = if editor.hints.is_empty() { 2 } else { TRIES };
        let mended = (0..tries).find_map(|_| editor.try_to(make_it_so));
        mended.or_else(|| editor.try_to(|editor| editor.remove(path).and_then(|()| editor.keeps_wishes())))
    }

    /// Leaves out whatever the example can do without, defaults included.
    fn cut_down(&self) -> Draft {
        let mut draft = self.editor.draft.clone();
        let mut open = vec![Path::OBJECT];
        let mut cuts = 0;
        while let Some(path) = open.pop() {
            let names = |value: &Tree| value.entries().iter().map(|entry| Key::name(&entry.key)).collect::<Vec<_>>();
            let Some(value) = draft.get(&path) else { continue };
            let keys: Vec<_> = (0..value.items().len()).rev().map(Key::At).chain(names(&value)).collect();
            // The validators are told the kind, so they would not miss it.
            for child in keys.into_iter().map(|key| path.join(key)).filter(|child| *child != Path::OBJECT.field("kind"))
            {
                cuts += 1 + draft.extent() / 100;
                if cuts > MAX_CUTS {
                    return draft;
                }
                let mut smaller = draft.clone();
                smaller.remove(&child);
                smaller.remove(&child.before());
                if self.is_example(&smaller) && self.is_reached(&self.as_stored(&smaller)) {
                    draft = smaller;
                }
                open.push(child);
            }
        }
        draft
    }

    fn as_stored(&self, draft: &Draft) -> Draft {
        let stored = |object: &Option<Tree>| object.clone().map(|object| self.editor.old.root().defaulted(object));
        Draft { object: stored(&draft.object), before: stored(&draft.before) }
    }
}

/// What cannot be told, and is no rule, is left to the validators.
fn is_met(editor: &Editor<'_, '_>, path: &Path, constraint: &Constraint) -> bool {
    match (editor.truth(&constraint.claim), &constraint.source) {
        (Some(truth), _) => truth,
        (None, Source::Rule(position)) => {
            editor.spend(editor.draft.get(path).map_or(0, |value| values::extent(&value)) + 20);
            editor.old.passes_rule(*position, path, &editor.draft)
        }
        (None, _) => true,
    }
}

fn hints(side: &Side<'_>, path: &Path, constraint: &Constraint) -> Vec<Tree> {
    match (&constraint.source, side.root().at(path)) {
        (Source::Rule(position), Some(site)) => samples::hints(&site.schema.rules[*position].test.typed),
        _ => Vec::new(),
    }
}
