//! Writes that can break an extension, though admission is not shown enough to tell. Each is refused as a whole.

use crate::keywords::Pattern;
use crate::verdict::{Cause, Reason};

/// An update, as admission sees it.
#[derive(Clone, Copy)]
pub enum Write {
    /// Of the resource itself.
    Object,
    /// Through `/status`.
    Status,
    /// Through `/scale`, which shows only the replicas, and shows 0 where they are absent.
    Scale {
        /// The replicas before.
        old: i64,
        /// The replicas after.
        new: i64,
    },
}

/// The writes that a lock refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    /// Every update, with or without a subresource.
    Update,
    StatusUpdate,
    /// A change of the replicas through `/scale`.
    Scaling,
    /// Any write through `/scale` to replicas that may be absent.
    ScalingFromZero,
}

pub struct Lock {
    pub trigger: Trigger,
    /// Where the extension stands.
    pub field: &'static str,
    pub detail: &'static str,
    /// `action: warn`.
    pub warn: bool,
    /// Those of the version that has the extension.
    pub exempt_users: &'static [&'static Pattern],
}

impl Lock {
    pub fn stops(&self, write: Write, user: Option<&str>) -> bool {
        let is_triggered = match (self.trigger, write) {
            (Trigger::Update, _) | (Trigger::StatusUpdate, Write::Status) => true,
            (Trigger::Scaling, Write::Scale { old, new }) => old != new,
            (Trigger::ScalingFromZero, Write::Scale { old, .. }) => old == 0,
            _ => false,
        };
        is_triggered && !super::is_exempt(user, self.exempt_users)
    }

    pub fn cause(&self) -> Cause {
        if self.warn {
            Cause { field: self.field.to_owned(), reason: Reason::Forbidden, message: self.detail.to_owned() }
        } else {
            Cause::new(self.field, Reason::Forbidden, "", self.detail)
        }
    }
}
