//! The bound on what defaults add to one object. Defaults inside lists that are defaults multiply, so a small schema
//! could otherwise fill the memory.

use crdc_document::Node;

use crate::fault::Stage;
use crate::tally::Tally;
use crate::verdict::Cause;

/// As much as kube-apiserver takes in one request, and twice what etcd stores.
pub(crate) const MOST_DEFAULTED_BYTES: usize = 3 << 20;

impl Tally {
    /// Whether the object whose root is `root` may grow by a default of this size. If not, it is refused.
    #[inline]
    pub fn may_default(&mut self, root: Node<'_>, bytes: usize) -> bool {
        // A review that is past its allowance ends in the same way.
        let added = if root.document().fits_allowance(bytes) { bytes } else { usize::MAX };
        self.defaulted_bytes = self.defaulted_bytes.saturating_add(added);
        if self.is_outgrown() {
            self.refuse_as_outgrown(root);
        }
        !self.is_outgrown()
    }

    /// Whether a default was left out, so that no verdict on the object can be trusted.
    #[inline]
    pub fn is_outgrown(&self) -> bool {
        self.defaulted_bytes > MOST_DEFAULTED_BYTES
    }

    #[cold]
    pub fn refuse_as_outgrown(&mut self, root: Node<'_>) {
        if !self.faults.has(Stage::Decode) && !self.faults.is_settled() {
            let message = "the schema's defaults add more than 3 MiB to the object, which no server can store";
            self.refuse(Stage::Decode, root, Cause::malformed("", message.to_owned()));
        }
    }
}
