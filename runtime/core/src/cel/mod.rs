//! What compiled CEL rules call. There is no parser or evaluator here: rules arrive as Rust functions.
//!
//! Values that the schema types are read straight from the document. The rest are [`Val`]s, whose
//! temporary strings and lists live in the document's scratch memory.

mod access;
mod collections;
mod equality;
mod library;
mod loops;
mod operators;
mod rule;
mod value;

use std::cell::Cell;
use std::fmt::{self, Write};

use bumpalo::Bump;

pub use collections::*;
pub use equality::{equal, not_equal};
pub use library::*;
pub use loops::*;
pub use operators::*;
pub(crate) use rule::run_rules;
pub use rule::{LinkedMessage, LinkedRule, LinkedTest, OldSelf, Rule, Test};
pub use value::Val;

use crate::document::character_count;
use crate::document::{Document, Node};
use crate::schema::{ANY, Shape};

/// The server's limit on the cost of one expression.
const EXPRESSION_BUDGET: u64 = 1_000_000;
/// An expression whose temporary values pass this counts as over its budget.
const MEMORY_BUDGET: usize = 512 << 20;

/// A CEL error, which `||`, `&&`, `all` and `exists` can absorb. One pointer, so results fit in registers.
#[derive(Clone, Copy, Debug)]
pub struct Error<'a>(&'a &'a str);

pub type Res<'a, T = Val<'a>> = Result<T, Error<'a>>;

const NO_OVERLOAD: Error<'static> = Error(&"no such overload");
const OVERFLOW: Error<'static> = Error(&"integer overflow");
const UNSIGNED_OVERFLOW: Error<'static> = Error(&"unsigned integer overflow");
const OVER_BUDGET: Error<'static> = Error(&"operation cancelled: actual cost limit exceeded");

impl<'a> Error<'a> {
    #[cold]
    fn new(arena: &'a Bump, message: fmt::Arguments<'_>) -> Self {
        Self(arena.alloc(print(arena, message)))
    }

    pub fn message(self) -> &'a str {
        self.0
    }
}

fn print<'a>(arena: &'a Bump, text: fmt::Arguments<'_>) -> &'a str {
    let mut out = bumpalo::collections::String::new_in(arena);
    let _ = out.write_fmt(text);
    out.into_bump_str()
}

/// The state of one expression's evaluation.
pub struct Cx<'a> {
    arena: &'a Bump,
    /// In the server's units, and never more than the server would count.
    spent: Cell<u64>,
    old: Option<Node<'a>>,
    shape: &'static Shape,
}

impl<'a> Cx<'a> {
    /// For expressions that read no object; the compiler tries constants with this.
    pub fn detached(doc: &'a Document) -> Self {
        Self { arena: doc.scratch(), spent: Cell::new(0), old: None, shape: &ANY }
    }

    #[inline]
    pub(crate) fn new(this: Node<'a>, old: Option<Node<'a>>, shape: &'static Shape) -> Self {
        Self { arena: this.scratch(), spent: Cell::new(0), old, shape }
    }

    /// The shape of `self`.
    #[inline]
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    #[inline]
    pub fn old(&self) -> Res<'a, Node<'a>> {
        self.old.ok_or(Error(&"no such attribute(s): oldSelf"))
    }

    /// `oldSelf` under `optionalOldSelf`.
    pub fn optional_old(&self) -> Res<'a> {
        Ok(self.optional(self.old.map(|old| old.value(self.shape)).transpose()?))
    }

    /// Counts the fixed cost of a branch that has been evaluated.
    #[inline]
    pub fn paid<T>(&self, cost: u64, value: T) -> T {
        self.charge(cost);
        value
    }

    /// Puts values in scratch memory, up to the first error. Linked rules use it where compiled ones have an array.
    pub fn gather<T>(&self, values: impl ExactSizeIterator<Item = Res<'a, T>>) -> Res<'a, &'a [T]> {
        let mut gathered = bumpalo::collections::Vec::with_capacity_in(values.len(), self.arena);
        for value in values {
            gathered.push(value?);
        }
        Ok(gathered.into_bump_slice())
    }

    #[inline]
    fn charge(&self, cost: u64) {
        self.spent.set(self.spent.get().saturating_add(cost));
    }

    /// Charges before doing the work, and refuses once the budget is gone.
    #[inline]
    fn spend(&self, cost: u64) -> Res<'a, ()> {
        self.charge(cost);
        if self.spent.get() > EXPRESSION_BUDGET { Err(OVER_BUDGET) } else { Ok(()) }
    }

    /// The usual price of reading text: a tenth of its length.
    fn spend_on(&self, text: &str) -> Res<'a, ()> {
        self.spend(tenth(character_count(text)))
    }

    /// Called before building a value whose cost does not bound its size.
    fn reserve(&self, bytes: usize) -> Res<'a, ()> {
        let over = bytes.saturating_add(self.arena.allocated_bytes()) > MEMORY_BUDGET;
        self.spend(if over { u64::MAX } else { 0 })
    }

    fn fail<T>(&self, message: impl fmt::Display) -> Res<'a, T> {
        Err(Error::new(self.arena, format_args!("{message}")))
    }

    /// A library function met a `dyn` value of a type that it does not take.
    #[cold]
    fn no_overload<T>(&self, function: &str, args: &[Val<'a>]) -> Res<'a, T> {
        let types: Vec<_> = args.iter().map(|arg| arg.type_name()).collect();
        self.fail(format_args!("no such overload: {function}({})", types.join(", ")))
    }

    fn text(&self, text: impl fmt::Display) -> Val<'a> {
        Val::String(print(self.arena, format_args!("{text}")))
    }

    fn optional(&self, value: Option<Val<'a>>) -> Val<'a> {
        Val::Optional(value.map(|value| &*self.arena.alloc(value)))
    }

    fn list(&self, items: impl IntoIterator<Item = Res<'a>>) -> Res<'a> {
        let mut list = bumpalo::collections::Vec::new_in(self.arena);
        for item in items {
            list.push(item?);
        }
        self.reserve(0)?;
        Ok(Val::list(list.into_bump_slice()))
    }

    fn strings(&self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Res<'a> {
        self.list(items.into_iter().map(|item| Ok(Val::String(self.arena.alloc_str(item.as_ref())))))
    }
}

#[inline]
fn tenth(size: usize) -> u64 {
    size.div_ceil(10) as u64
}
