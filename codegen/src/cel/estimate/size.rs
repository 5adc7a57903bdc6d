//! The arithmetic of the server's estimates. Everything saturates, and products with a factor round up.

/// What the server charges for each character that a function reads.
pub(super) const PER_CHARACTER: f64 = 0.1;

/// The least and the most characters, items or entries that a value can have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub min: u64,
    pub max: u64,
}

impl Size {
    pub const UNKNOWN: Self = Self::up_to(u64::MAX);

    pub const fn exactly(count: u64) -> Self {
        Self { min: count, max: count }
    }

    pub const fn up_to(max: u64) -> Self {
        Self { min: 0, max }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    pub fn times(self, other: Self) -> Self {
        Self { min: self.min.saturating_mul(other.min), max: self.max.saturating_mul(other.max) }
    }

    /// Covers both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The most that it costs to read a string of this size once.
    pub fn reading_cost(self) -> u64 {
        scaled(self.max, PER_CHARACTER)
    }
}

pub(super) fn scaled(count: u64, factor: f64) -> u64 {
    (count as f64 * factor).ceil() as u64
}

pub(super) fn sum(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}

/// The sizes of what a computed list or map holds.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub is_list: bool,
    pub key: Size,
    pub value: Size,
}

impl Contents {
    pub fn of_list(item: Size) -> Self {
        Self { is_list: true, key: Size::exactly(1), value: item }
    }

    /// Known only if both are.
    pub fn union(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let a = a?;
        let b = b?;
        Some(Self { is_list: a.is_list, key: a.key.union(b.key), value: a.value.union(b.value) })
    }
}
