//! What reading JSON into typed fields could not carry over.

use std::collections::HashSet;

use super::Json;

/// How well the JSON read so far went into its fields.
#[derive(Debug, Default)]
pub struct Fit {
    is_inexact: bool,
    lacks_required: bool,
    /// The values that their fields could not hold, by address. They all belong to the JSON that is being read.
    refused: HashSet<usize>,
}

fn address(json: &Json) -> usize {
    std::ptr::from_ref(json).addr()
}

impl Fit {
    /// An unknown field or a null was left out, or a value would be written in another way.
    pub fn note_inexact(&mut self) {
        self.is_inexact = true;
    }

    /// A required field is absent.
    pub fn note_missing(&mut self) {
        self.is_inexact = true;
        self.lacks_required = true;
    }

    /// The field cannot hold `json`, and keeps its default.
    pub fn refuse(&mut self, json: &Json) {
        self.is_inexact = true;
        self.refused.insert(address(json));
    }

    /// Takes back the refusal of a null that stands for an absent field.
    pub(super) fn forgive(&mut self, json: &Json) {
        self.refused.remove(&address(json));
    }

    pub(super) fn has_refused(&self, json: &Json) -> bool {
        !self.refused.is_empty() && self.refused.contains(&address(json))
    }

    /// The fields hold all that was read.
    pub fn is_exact(&self) -> bool {
        !self.is_inexact
    }

    /// Some field has a default in place of what was stored, or of nothing.
    pub fn has_made_up_values(&self) -> bool {
        self.lacks_required || !self.refused.is_empty()
    }
}
