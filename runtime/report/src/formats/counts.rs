//! How many objects had each verdict.

use crate::Status;

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Counts {
    pub valid: usize,
    pub invalid: usize,
    pub errors: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn add(&mut self, status: Status) {
        match status {
            Status::Valid => self.valid += 1,
            Status::Invalid => self.invalid += 1,
            Status::Error => self.errors += 1,
            Status::Skipped(_) => self.skipped += 1,
        }
    }

    pub fn total(self) -> usize {
        self.valid + self.invalid + self.errors + self.skipped
    }
}
