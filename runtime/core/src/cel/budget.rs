//! What an expression may spend: the server's units of cost, memory, and the time until a deadline.

use std::cell::Cell;
use std::ops::Deref;

use crdc_document::{allowance, character_count};

use super::{Cx, OVER_BUDGET, Res, Val, tenth};
use crate::deadline;
use crate::release::Change;

/// The server's limit on the cost of one expression.
pub(super) const EXPRESSION_BUDGET: u64 = 1_000_000;
/// An expression whose temporary values pass this counts as over its budget.
const MEMORY_BUDGET: usize = 512 << 20;
/// Under a deadline or an allowance, the cost between two looks at the clock and the memory.
pub(super) const LOOK_INTERVAL: u64 = 256;
/// A cost that ends all rules.
const EVERYTHING: u64 = u64::MAX;

impl<'a> Cx<'a> {
    /// Counts the fixed cost of a part that has been evaluated.
    #[inline]
    pub fn paid<T>(&self, cost: u64, value: T) -> T {
        self.charge(cost);
        value
    }

    /// For a call that the server does not charge by size, though its helper would.
    #[inline]
    pub fn unmetered(&self) -> Unmetered<'_, 'a> {
        let inner = Cx { spent: Cell::new(0), next_look: Cell::new(EVERYTHING), ..*self };
        Unmetered { inner, outer: self }
    }

    #[inline]
    pub(super) fn charge(&self, cost: u64) {
        self.spent.set(self.spent.get().saturating_add(cost));
    }

    /// Charges before doing the work, and refuses once the budget is gone.
    #[inline]
    pub(super) fn spend(&self, cost: u64) -> Res<'a, ()> {
        self.charge(cost);
        if self.spent.get() > self.next_look.get() { self.look() } else { Ok(()) }
    }

    #[cold]
    fn look(&self) -> Res<'a, ()> {
        if deadline::has_passed() || !allowance::admits_in(self.arena, 0) {
            self.charge(EVERYTHING);
        }
        if self.spent.get() > EXPRESSION_BUDGET {
            return Err(OVER_BUDGET);
        }
        let interval = if deadline::is_set() || allowance::is_set() { LOOK_INTERVAL } else { EXPRESSION_BUDGET };
        self.next_look.set(EXPRESSION_BUDGET.min(self.spent.get() + interval));
        Ok(())
    }

    /// The usual price of reading text: a tenth of its length.
    pub(super) fn spend_on(&self, text: &str) -> Res<'a, ()> {
        self.spend(tenth(character_count(text)))
    }

    /// The size by which the server prices an operand.
    pub(super) fn charged_size(&self, mut value: Val<'_>) -> usize {
        while let Val::Optional(Some(&inner)) = value
            && self.release.has(Change::OptionalSizes)
        {
            value = inner;
        }
        match value {
            Val::Ip(address) if address.is_ipv4() => 4,
            Val::Ip(_) => 16,
            Val::Cidr(network) => usize::from(network.bits).div_ceil(8),
            _ => value.size().unwrap_or(1),
        }
    }

    /// Called before building a value whose cost does not bound its size.
    pub(super) fn reserve(&self, bytes: usize) -> Res<'a, ()> {
        if bytes.saturating_add(self.arena.allocated_bytes()) > MEMORY_BUDGET
            || !allowance::admits_in(self.arena, bytes)
        {
            self.charge(EVERYTHING);
            return Err(OVER_BUDGET);
        }
        self.spend(0)
    }
}

/// A context whose charges are dropped with it, unless it has run out of memory.
pub struct Unmetered<'c, 'a> {
    inner: Cx<'a>,
    outer: &'c Cx<'a>,
}

impl<'a> Deref for Unmetered<'_, 'a> {
    type Target = Cx<'a>;

    #[inline]
    fn deref(&self) -> &Cx<'a> {
        &self.inner
    }
}

impl Drop for Unmetered<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        if self.inner.spent.get() == EVERYTHING {
            self.outer.charge(EVERYTHING);
        }
    }
}
