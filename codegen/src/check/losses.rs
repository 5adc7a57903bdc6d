//! What a CRD loses between its versions if nothing converts them.

use std::fmt;

use super::kept::Kept;
use crate::diagnostics::Place;
use crate::model::{Conversion, Crd, Schema, Step, Version, spell};

/// A message names so many fields, and counts the rest.
const MOST_NAMED: usize = 5;

/// The fields that one of two versions lacks. One of the two is served, and the other is the storage version.
pub struct Loss<'a> {
    pub served: &'a Version,
    pub stored: &'a Version,
    pub lacking: Lacking,
    pub fields: Vec<String>,
    /// Of the first field.
    pub at: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lacking {
    Stored,
    Served,
}

pub fn of(crd: &Crd) -> Vec<Loss<'_>> {
    let Some(stored) = crd.storage().filter(|_| crd.conversion == Conversion::None) else { return Vec::new() };
    let mut losses = Vec::new();
    for served in crd.served().filter(|version| !version.storage) {
        for (lacking, having, other) in [(Lacking::Stored, served, stored), (Lacking::Served, stored, served)] {
            let mut found = Vec::new();
            dropped(&having.schema, Kept::Described(&other.schema), &mut Vec::new(), &mut found);
            if let Some(&(_, at)) = found.first() {
                losses.push(Loss { served, stored, lacking, fields: found.into_iter().map(|it| it.0).collect(), at });
            }
        }
    }
    losses
}

fn dropped<'a>(schema: &'a Schema, other: Kept<'a>, path: &mut Vec<Step<'a>>, found: &mut Vec<(String, Place)>) {
    let properties = other.properties();
    if schema.preserve && !other.is_open() && !matches!(other, Kept::Described(other) if other.values().is_some()) {
        found.push((spell(&[&path[..], &[Step::Values]].concat()), schema.at));
    }
    for (step, child) in schema.children() {
        path.push(step);
        match other.below(step, &properties) {
            Kept::Nothing => found.push((spell(path), child.at)),
            Kept::All => {}
            below @ Kept::Described(_) => dropped(child, below, path, found),
        }
        path.pop();
    }
}

impl fmt::Display for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [served, stored] = [self.served, self.stored].map(|version| &version.name);
        let named: Vec<_> = self.fields.iter().take(MOST_NAMED).map(|field| format!("`{field}`")).collect();
        let mut fields = named.join(", ");
        if self.fields.len() > MOST_NAMED {
            fields += &format!(" and {} more", self.fields.len() - MOST_NAMED);
        }
        match self.lacking {
            Lacking::Stored => write!(f, "{served} accepts {fields}, which {stored} lacks and so never stores")?,
            Lacking::Served => write!(f, "a write through {served} erases {fields}, which only {stored} has")?,
        }
        f.write_str("; add a Conversion, or one with `elsewhere: true` if a patch gives the CRD its webhook")
    }
}
