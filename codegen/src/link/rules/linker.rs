//! Nodes, integers and strings, and what expressions of every type have in common.

use crdc_core::support::{Access, Cx, Res, cel};
use crdc_core::{leak, support as rt};

use super::frame::{Address, Closure, Frame, Gives, IntFn, NodeFn, TextFn};
use crate::link::tables::Tables;
use crate::model::Constant;
use crate::plan::lowered::{Charged, Choice, Int, Node, Readable, ShapeOf, Text};

/// Links one expression.
pub(super) struct Linker<'t> {
    pub tables: &'t Tables,
    /// The constant lists met so far, which become [`Frame::lists`].
    pub lists: Vec<Vec<Constant>>,
}

/// A linked node. Most paths start at `self` or at a variable, which are read without a call.
#[derive(Clone, Copy)]
pub(super) enum Start {
    This,
    Variable(Address),
    Computed(NodeFn),
}

impl Start {
    #[inline(always)]
    pub fn run<'a>(self, frame: &Frame<'a, '_>) -> Res<'a, rt::Node<'a>> {
        match self {
            Self::This => Ok(frame.this),
            Self::Variable(address) => Ok(frame.node(address)),
            Self::Computed(node) => node.run(frame),
        }
    }
}

/// `None` stands for the shape of `self`.
#[derive(Clone, Copy)]
pub(super) struct LinkedShape(Option<&'static rt::Shape>);

impl LinkedShape {
    #[inline]
    pub fn get(self, cx: &Cx<'_>) -> &'static rt::Shape {
        self.0.unwrap_or(cx.shape())
    }
}

impl<'t> Linker<'t> {
    pub fn new(tables: &'t Tables) -> Self {
        Self { tables, lists: Vec::new() }
    }

    pub fn node(&mut self, node: &Node) -> Start {
        Start::Computed(match node {
            Node::This => return Start::This,
            Node::Variable(variable) => return Start::Variable(variable.into()),
            Node::Old => NodeFn::new(|frame| frame.cx.old()),
            Node::Field(object, name) => {
                let object = self.node(object);
                let name = leak::text(name);
                NodeFn::new(move |frame| object.run(frame)?.field(name))
            }
            Node::FieldSpelt(object, name, spelling) => {
                let object = self.node(object);
                let name = leak::text(name);
                let spelling = leak::text(spelling);
                NodeFn::new(move |frame| object.run(frame)?.field_spelt(name, spelling))
            }
            Node::Entry(map, key) => {
                let map = self.node(map);
                let key = leak::text(key);
                NodeFn::new(move |frame| map.run(frame)?.entry(key))
            }
            Node::Lookup(map, key) => {
                let map = self.node(map);
                let key = self.text(key);
                NodeFn::new(move |frame| map.run(frame)?.map()?.entry(key.run(frame)?))
            }
            Node::Item(list, index) => {
                let list = self.node(list);
                let index = self.int(index);
                NodeFn::new(move |frame| list.run(frame)?.list()?.at(index.run(frame)?))
            }
        })
    }

    pub fn int(&mut self, int: &Int) -> IntFn {
        match int {
            &Int::Literal(int) => IntFn::new(move |_| Ok(int)),
            Int::Read(Readable::Node(node)) => {
                let node = self.node(node);
                IntFn::new(move |frame| node.run(frame)?.int())
            }
            Int::Read(Readable::Value(value)) => {
                let value = self.value(value);
                IntFn::new(move |frame| value.run(frame)?.int())
            }
            Int::Choice(choice) => self.choice(choice, Self::int),
            Int::Variable(variable) => {
                let address = variable.into();
                IntFn::new(move |frame| Ok(frame.int(address)))
            }
            Int::Length(text) => {
                let text = self.text(text);
                IntFn::new(move |frame| Ok(cel::length(text.run(frame)?)))
            }
            Int::ItemCount(list) => {
                let list = self.node(list);
                IntFn::new(move |frame| list.run(frame)?.item_count())
            }
            Int::EntryCount(map) => {
                let map = self.node(map);
                IntFn::new(move |frame| map.run(frame)?.entry_count())
            }
            Int::Arithmetic(helper, operands) => {
                let helper = helper.run;
                let [a, b] = self.both(operands, Self::int);
                IntFn::new(move |frame| helper(a.run(frame)?, b.run(frame)?))
            }
        }
    }

    pub fn text(&mut self, text: &Text) -> TextFn {
        match text {
            Text::Literal(text) => {
                let text = leak::text(text);
                TextFn::new(move |_| Ok(text))
            }
            Text::Read(Readable::Node(node)) => {
                let node = self.node(node);
                TextFn::new(move |frame| node.run(frame)?.string())
            }
            Text::Read(Readable::Value(value)) => {
                let value = self.value(value);
                TextFn::new(move |frame| value.run(frame)?.string())
            }
            Text::Choice(choice) => self.choice(choice, Self::text),
            Text::Variable(variable) => {
                let address = variable.into();
                TextFn::new(move |frame| Ok(frame.text(address)))
            }
            Text::Find(text, pattern) => {
                let text = self.text(text);
                let pattern = self.tables.pattern(*pattern);
                TextFn::new(move |frame| cel::find_pattern(frame.cx, text.run(frame)?, pattern))
            }
        }
    }

    pub fn both<E: Gives>(&mut self, [a, b]: &[E; 2], link: fn(&mut Self, &E) -> Closure<E>) -> [Closure<E>; 2] {
        [link(self, a), link(self, b)]
    }

    pub fn charged<E: Gives>(&mut self, charged: &Charged<E>, link: fn(&mut Self, &E) -> Closure<E>) -> Paying<E> {
        Paying { cost: charged.cost, closure: link(self, &charged.expr) }
    }

    pub fn choice<E: Gives>(&mut self, choice: &Choice<E>, link: fn(&mut Self, &E) -> Closure<E>) -> Closure<E> {
        let condition = self.bool(&choice.condition);
        let then = self.charged(&choice.then, link);
        let otherwise = self.charged(&choice.otherwise, link);
        Closure::<E>::new(move |frame| if condition.run(frame)? { then.run(frame) } else { otherwise.run(frame) })
    }

    pub fn shape(&self, shape: ShapeOf) -> LinkedShape {
        match shape {
            ShapeOf::This => LinkedShape(None),
            ShapeOf::Other(shape) => LinkedShape(Some(self.tables.shape(shape))),
        }
    }

    /// The position that a constant list has in [`Frame::lists`].
    pub fn list(&mut self, items: &[Constant]) -> usize {
        self.lists.push(items.to_vec());
        self.lists.len() - 1
    }
}

/// A linked [`Charged`].
pub(super) struct Paying<E: Gives> {
    cost: u64,
    closure: Closure<E>,
}

impl<E: Gives> Paying<E> {
    pub fn nothing(closure: Closure<E>) -> Self {
        Self { cost: 0, closure }
    }

    #[inline(always)]
    pub fn run<'a>(&self, frame: &Frame<'a, '_>) -> Res<'a, E::Output<'a>> {
        Ok(frame.cx.paid(self.cost, self.closure.run(frame)?))
    }
}
