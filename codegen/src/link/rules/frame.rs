//! What a linked expression is, and what it runs in.

use crdc_core::leak;
use crdc_core::support::cel::Held;
use crdc_core::support::{Cx, Res, Val};
use crdc_document::Node;

use crate::plan::lowered;

/// The state that compiled code has in its arguments and local variables.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a, 'f> {
    pub cx: &'f Cx<'a>,
    pub this: Node<'a>,
    /// The expression's constant lists. A `Val` cannot be shared among threads, so each run builds them once.
    pub lists: &'a [&'a [Val<'a>]],
    /// The variables of the innermost macro, and the frame around that macro.
    pub slots: &'f [Slot<'a>],
    pub outer: Option<&'f Frame<'a, 'f>>,
}

/// A variable's value.
#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    Int(i64),
    Text(&'a str),
    Node(Node<'a>),
    Value(Res<'a>),
    Held(&'a Held<'a>),
}

/// Where a variable is found.
#[derive(Clone, Copy)]
pub(super) struct Address {
    depth: usize,
    slot: usize,
}

impl From<&lowered::Variable> for Address {
    fn from(variable: &lowered::Variable) -> Self {
        Self { depth: variable.depth, slot: variable.slot }
    }
}

impl<'a> Frame<'a, '_> {
    /// The frame inside a macro that binds `slots`.
    #[inline]
    pub fn with<'f>(&'f self, slots: &'f [Slot<'a>]) -> Frame<'a, 'f> {
        Frame { cx: self.cx, this: self.this, lists: self.lists, slots, outer: Some(self) }
    }

    #[inline]
    fn slot(&self, address: Address) -> &Slot<'a> {
        let mut frame = self;
        for _ in 0..address.depth {
            frame = frame.outer.unwrap_or_else(|| unbound());
        }
        &frame.slots[address.slot]
    }

    pub fn int(&self, address: Address) -> i64 {
        if let Slot::Int(int) = *self.slot(address) { int } else { unbound() }
    }

    pub fn text(&self, address: Address) -> &'a str {
        if let Slot::Text(text) = *self.slot(address) { text } else { unbound() }
    }

    #[inline]
    pub fn node(&self, address: Address) -> Node<'a> {
        if let Slot::Node(node) = *self.slot(address) { node } else { unbound() }
    }

    pub fn value(&self, address: Address) -> Res<'a> {
        match *self.slot(address) {
            Slot::Value(value) => value,
            Slot::Held(held) => held.read(self.cx),
            _ => unbound(),
        }
    }
}

#[cold]
fn unbound() -> ! {
    unreachable!("the plan reads a variable only as its macro binds it")
}

/// What each type of lowered expression gives when it runs.
pub(super) trait Gives: 'static {
    type Output<'a>;
}

impl Gives for lowered::Bool {
    type Output<'a> = bool;
}

impl Gives for lowered::Int {
    type Output<'a> = i64;
}

impl Gives for lowered::Text {
    type Output<'a> = &'a str;
}

impl Gives for lowered::Node {
    type Output<'a> = Node<'a>;
}

impl Gives for lowered::Value {
    type Output<'a> = Val<'a>;
}

impl Gives for lowered::Element {
    type Output<'a> = Option<Val<'a>>;
}

impl Gives for [lowered::Value; 2] {
    type Output<'a> = (Val<'a>, Val<'a>);
}

type Run<E> = dyn for<'a> Fn(&Frame<'a, '_>) -> Res<'a, <E as Gives>::Output<'a>> + Send + Sync;

/// A linked expression of the lowered type `E`.
pub(super) struct Closure<E: Gives>(&'static Run<E>);

impl<E: Gives> Clone for Closure<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: Gives> Copy for Closure<E> {}

impl<E: Gives> Closure<E> {
    pub fn new(run: impl for<'a> Fn(&Frame<'a, '_>) -> Res<'a, E::Output<'a>> + Send + Sync + 'static) -> Self {
        Self(leak::value(run))
    }

    #[inline(always)]
    pub fn run<'a>(self, frame: &Frame<'a, '_>) -> Res<'a, E::Output<'a>> {
        (self.0)(frame)
    }
}

pub(super) type BoolFn = Closure<lowered::Bool>;
pub(super) type IntFn = Closure<lowered::Int>;
pub(super) type TextFn = Closure<lowered::Text>;
pub(super) type NodeFn = Closure<lowered::Node>;
pub(super) type ValueFn = Closure<lowered::Value>;
