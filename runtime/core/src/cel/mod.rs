//! What compiled CEL rules call. There is no parser or evaluator here: rules arrive as Rust functions.
//!
//! Values that the schema types are read straight from the document. The rest are [`Val`]s, whose
//! temporary strings and lists live in the document's scratch memory.

mod access;
mod budget;
mod collections;
mod containers;
mod equality;
mod json;
mod library;
mod loops;
mod names;
mod operators;
mod ordering;
pub(crate) mod reads;
mod rule;
mod value;

use std::cell::Cell;
use std::fmt::{self, Write};

pub use access::Access;
pub use budget::Unmetered;
use bumpalo::Bump;
pub use collections::*;
use crdc_document::{Document, Node, allowance};
pub use equality::{equal, not_equal};
pub(crate) use json::to_json;
pub use library::*;
pub use loops::*;
pub use names::{RESERVED, escape};
pub use operators::*;
pub(crate) use rule::{OBJECT_BUDGET, run_rules};
pub use value::{NamedFormat, Val};

use crate::release::Release;
use crate::shape::{ANY, Complaint, Shape};
pub use crate::shape::{Cx, Error, LinkedMessage, LinkedRule, LinkedTest, OldSelf, Rule, Test};

pub type Res<'a, T = Val<'a>> = Result<T, Error<'a>>;

const NO_OVERLOAD: Error<'static> = Error(&Complaint::NoOverload("no such overload"));
const OVERFLOW: Error<'static> = Error(&Complaint::Other("integer overflow"));
const UNSIGNED_OVERFLOW: Error<'static> = Error(&Complaint::Other("unsigned integer overflow"));
const OVER_BUDGET: Error<'static> = Error(&Complaint::Other("operation cancelled: actual cost limit exceeded"));

impl<'a> Error<'a> {
    #[cold]
    fn new(arena: &'a Bump, message: fmt::Arguments<'_>) -> Self {
        Self(arena.alloc(Complaint::Other(print(arena, message))))
    }

    pub fn message(self) -> &'a str {
        let (Complaint::NoOverload(message) | Complaint::Other(message)) = *self.0;
        message
    }
}

/// Text in scratch memory, which stops growing at the review's allowance.
struct Printer<'a>(bumpalo::collections::String<'a>);

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !allowance::admits_in(self.0.bump(), text.len()) {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

fn print<'a>(arena: &'a Bump, text: fmt::Arguments<'_>) -> &'a str {
    let mut out = Printer(bumpalo::collections::String::new_in(arena));
    let _ = out.write_fmt(text);
    out.0.into_bump_str()
}

impl<'a> Cx<'a> {
    /// For expressions that read no object; the compiler tries constants with this.
    pub fn detached(doc: &'a Document) -> Self {
        Self {
            arena: doc.scratch(),
            spent: Cell::new(0),
            next_look: Cell::new(budget::LOOK_INTERVAL),
            old: None,
            shape: &ANY,
            release: Release::DEFAULT,
        }
    }

    #[inline]
    pub(crate) fn new(this: Node<'a>, old: Option<Node<'a>>, shape: &'static Shape, release: Release) -> Self {
        let next_look = Cell::new(budget::LOOK_INTERVAL);
        Self { arena: this.scratch(), spent: Cell::new(0), next_look, old, shape, release }
    }

    /// The shape of `self`.
    #[inline]
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    #[inline]
    pub fn old(&self) -> Res<'a, Node<'a>> {
        self.old.ok_or(Error(&Complaint::Other("no such attribute(s): oldSelf")))
    }

    /// `oldSelf` under `optionalOldSelf`.
    pub fn optional_old(&self) -> Res<'a> {
        Ok(self.optional(self.old.map(|old| old.value(self.shape)).transpose()?))
    }

    /// Puts values in scratch memory, up to the first error. Linked rules use it where compiled ones have an array.
    pub fn gather<T>(&self, values: impl ExactSizeIterator<Item = Res<'a, T>>) -> Res<'a, &'a [T]> {
        let mut gathered = bumpalo::collections::Vec::with_capacity_in(values.len(), self.arena);
        for value in values {
            gathered.push(value?);
        }
        Ok(gathered.into_bump_slice())
    }

    fn fail<T>(&self, message: impl fmt::Display) -> Res<'a, T> {
        Err(Error::new(self.arena, format_args!("{message}")))
    }

    /// A library function met a `dyn` value of a type that it does not take.
    #[cold]
    fn no_overload<T>(&self, function: &str, args: &[Val<'a>]) -> Res<'a, T> {
        let types: Vec<_> = args.iter().map(|arg| arg.type_name()).collect();
        let message = print(self.arena, format_args!("no such overload: {function}({})", types.join(", ")));
        Err(Error(self.arena.alloc(Complaint::NoOverload(message))))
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
            self.push(&mut list, item?)?;
        }
        self.reserve(0)?;
        Ok(Val::list(list.into_bump_slice()))
    }

    /// For a list whose cost does not bound its length.
    #[inline]
    fn push<T>(&self, list: &mut bumpalo::collections::Vec<'a, T>, item: T) -> Res<'a, ()> {
        if list.len() == list.capacity() && !list.is_empty() {
            self.reserve(size_of_val(list.as_slice()))?;
        }
        list.push(item);
        Ok(())
    }

    fn strings(&self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Res<'a> {
        self.list(items.into_iter().map(|item| Ok(Val::String(self.arena.alloc_str(item.as_ref())))))
    }
}

#[inline]
fn tenth(size: usize) -> u64 {
    size.div_ceil(10) as u64
}
