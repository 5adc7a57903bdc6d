//! Which faults of the walk an update is forgiven.

use crdc_document::{Id, Node};

use super::Pairs;
use crate::fault::Stage;

#[derive(Clone, Copy)]
pub(crate) struct Ratchet {
    /// An update through the status subresource.
    pub status_only: bool,
    /// In such an update, the new status.
    pub status: Option<Id>,
    /// The old object has a duplicate in some set or map list.
    pub old_repeats: bool,
}

impl Ratchet {
    pub fn forgives(self, pairs: &mut Pairs, stage: Stage, anchor: Node<'_>) -> bool {
        match stage {
            Stage::Schema => {
                let is_judged = !self.status_only || anchor.ancestors().any(|above| Some(above.id()) == self.status);
                !is_judged || pairs.forgives(anchor)
            }
            Stage::Uniqueness => self.old_repeats,
            Stage::Embedded => self.status_only,
            Stage::Decode | Stage::Other | Stage::Labels => false,
        }
    }
}
