//! Objects that the old version stores, to start examples from. Changes that lie side by side need the same fields
//! around them, and there may be hundreds of both.

use std::cell::RefCell;

use crdc_codegen::tree::Tree;

use super::editor::Editor;
use crate::diff::logic::{Claim, Draft, Path, Scalars};
use crate::diff::side::Side;

/// One for each step on the way to the last place that was asked for, or `None` from where none was found.
#[derive(Default)]
pub(crate) struct Scaffolds(RefCell<Vec<(Path, Option<Tree>)>>);

impl Scaffolds {
    /// An object with a value at `path`.
    pub(super) fn with(&self, path: &Path, old: &Side<'_>, scalars: &Scalars) -> Option<Tree> {
        let mut way = self.0.borrow_mut();
        way.retain(|(step, _)| path.starts_with(step));
        for length in way.len()..=path.keys.len() {
            let start = way.last().map_or_else(|| Some(old.blank()), |(_, object)| object.clone());
            let step = path.prefix(length);
            let object = start.and_then(|start| extend(start, &step, Editor::new(old, scalars)));
            way.push((step, object));
        }
        way.last()?.1.clone()
    }
}

fn extend(start: Tree, path: &Path, mut editor: Editor<'_, '_>) -> Option<Tree> {
    editor.draft = Draft { object: Some(start), before: None };
    editor.force(&Claim::exists(path), true)?;
    editor.mend_unless_stored()?;
    editor.draft.object
}
