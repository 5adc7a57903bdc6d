//! The entries of a pair of versions, each at the places where it applies.

use super::document::{Document, End, Entry, How};
use crate::diagnostics::{Report, suggestion};
use crate::model::conversion::{Path, spell};
use crate::model::{Schema, Version};

/// A place in one version.
#[derive(Clone)]
pub(super) struct Site<'a> {
    pub path: Path,
    pub schema: &'a Schema,
}

impl<'a> Site<'a> {
    pub fn root(version: &'a Version) -> Self {
        Self { path: Vec::new(), schema: &version.schema }
    }

    pub fn below(&self, name: &str) -> Option<Self> {
        self.follow(&[name.to_owned()])
    }

    fn follow(&self, path: &[String]) -> Option<Self> {
        Some(Self { schema: self.schema.follow(path)?, path: [&self.path, path].concat() })
    }

    pub fn is_at(&self, other: &Self) -> bool {
        std::ptr::eq(self.schema, other.schema)
    }

    pub fn is_below(&self, other: &Self) -> bool {
        self.path.len() > other.path.len() && self.path.starts_with(&other.path)
    }
}

#[derive(Clone)]
pub(super) struct Move<'a> {
    pub entry: &'a Entry<'a>,
    /// In the older version, and in the newer.
    pub ends: [Option<Site<'a>>; 2],
}

pub(super) struct Moves<'a> {
    pub versions: [&'a Version; 2],
    pub all: Vec<Move<'a>>,
    /// The entries with `**`, while their places are being looked for.
    anywhere: Vec<&'a Entry<'a>>,
}

impl<'a> Moves<'a> {
    pub fn new(versions: [&'a Version; 2], documents: &[&'a Document<'a>], report: &mut Report) -> Self {
        let mut moves = Self { versions, all: Vec::new(), anywhere: Vec::new() };
        let roots = versions.map(Site::root);
        for document in documents {
            for entry in &document.entries {
                if entry.is_anywhere {
                    moves.anywhere.push(entry);
                } else if let Some(found) = Move::below(entry, [&roots[0], &roots[1]]) {
                    moves.all.push(found);
                } else if document.crds.len() == 1 {
                    let ends = entry.ends.iter().zip(versions);
                    ends.for_each(|(end, version)| end.iter().for_each(|end| report_miss(end, version, report)));
                }
            }
        }
        moves
    }

    /// Adds the entries with `**` that fit these two objects, unless an entry without it names the same field.
    pub fn look_at(&mut self, objects: [&Site<'a>; 2]) {
        for &entry in &self.anywhere {
            let Some(found) = Move::below(entry, objects) else { continue };
            let side = usize::from(found.ends[0].is_none());
            let (Some(end), Some(own)) = (&entry.ends[side], &found.ends[side]) else { continue };
            let only_names = entry.ends[1 - side].is_none() && matches!(entry.how, How::Plain);
            let has_twin = only_names && objects[1 - side].schema.follow(&end.path).is_some();
            let mut exact = self.all.iter().filter(|other| !other.entry.is_anywhere);
            if !has_twin && !exact.any(|other| other.ends[side].as_ref().is_some_and(|site| site.is_at(own))) {
                self.all.push(found);
            }
        }
    }

    /// Ends the search, and puts the moves in the order of their entries.
    pub fn settle(&mut self) {
        self.anywhere.clear();
        self.all.sort_by_key(|found| found.entry.at);
    }
}

impl<'a> Move<'a> {
    fn below(entry: &'a Entry<'a>, bases: [&Site<'a>; 2]) -> Option<Self> {
        let mut ends = [None, None];
        for (side, end) in entry.ends.iter().enumerate() {
            if let Some(end) = end {
                ends[side] = Some(bases[side].follow(&end.path)?);
            }
        }
        Some(Self { entry, ends })
    }
}

fn report_miss(End { path, at }: &End, version: &Version, report: &mut Report) {
    let mut schema = &version.schema;
    for name in path {
        let Some(below) = schema.below(name) else {
            let hint = match schema.items {
                Some(_) => "; write `[*]` for a list's items".to_owned(),
                None => suggestion(name, schema.content().map(|(name, _)| name)),
            };
            return report.error(*at, format!("{} has no `{}`{hint}", version.name, spell(path)));
        };
        schema = below;
    }
}
