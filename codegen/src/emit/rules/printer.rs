//! Nodes, integers and strings, and what expressions of every type have in common.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::code::Code::{self, Atom, Compound, Try};
use super::constants;
use crate::emit::item_names::ItemNames;
use crate::emit::tokens::ident;
use crate::model::Metering;
use crate::plan::lowered::{Charged, Choice, Each, Int, Node, Range, Readable, ShapeOf, Text, Variable};

pub(in crate::emit) struct Printer<'n> {
    pub names: &'n ItemNames,
}

impl Printer<'_> {
    pub(super) fn node(&self, node: &Node) -> Code {
        match node {
            Node::This => Atom(quote!(this)),
            Node::Old => Try(quote!(cx.old())),
            Node::Variable(bound) => Atom(variable(bound)),
            Node::Field(object, name) => self.method(object, quote!(field(#name))),
            Node::FieldSpelt(object, name, spelling) => self.method(object, quote!(field_spelt(#name, #spelling))),
            Node::Entry(map, key) => self.method(map, quote!(entry(#key))),
            Node::Lookup(map, key) => {
                let key = self.text(key);
                self.method(map, quote!(map()?.entry(#key)))
            }
            Node::Item(list, index) => {
                let index = self.int(index);
                self.method(list, quote!(list()?.at(#index)))
            }
        }
    }

    /// A call on a node, which can fail.
    pub(super) fn method(&self, receiver: &Node, call: TokenStream) -> Code {
        let receiver = self.node(receiver);
        Try(quote!(#receiver.#call))
    }

    pub(super) fn int(&self, int: &Int) -> Code {
        match int {
            Int::Literal(negative @ ..0) => Compound(constants::int(*negative).into_token_stream()),
            Int::Literal(int) => Atom(constants::int(*int).into_token_stream()),
            Int::Read(source) => self.read(source, quote!(int())),
            Int::Choice(choice) => self.choice(choice, Self::int),
            Int::Variable(bound) => Atom(variable(bound)),
            Int::Length(text) => {
                let text = self.text(text);
                Atom(quote!(cel::length(#text)))
            }
            Int::ItemCount(list) => self.method(list, quote!(item_count())),
            Int::EntryCount(map) => self.method(map, quote!(entry_count())),
            Int::Arithmetic(helper, operands) => {
                let helper = ident(helper.name);
                let operands = operands.iter().map(|operand| self.int(operand));
                Try(quote!(cel::#helper(#(#operands),*)))
            }
        }
    }

    pub fn text(&self, text: &Text) -> Code {
        match text {
            Text::Literal(text) => Atom(quote!(#text)),
            Text::Read(source) => self.read(source, quote!(string())),
            Text::Choice(choice) => self.choice(choice, Self::text),
            Text::Variable(bound) => Atom(variable(bound)),
            Text::Find(text, pattern) => {
                let text = self.text(text);
                let pattern = self.names.pattern(*pattern);
                Try(quote!(cel::find_pattern(cx, #text, #pattern)))
            }
        }
    }

    pub(super) fn read(&self, source: &Readable, call: TokenStream) -> Code {
        match source {
            Readable::Node(node) => self.method(node, call),
            Readable::Value(value) => {
                let value = self.value(value).operand();
                Try(quote!(#value.#call))
            }
        }
    }

    pub fn charged<E>(&self, charged: &Charged<E>, print: fn(&Self, &E) -> Code) -> Code {
        let code = print(self, &charged.expr);
        if charged.cost == 0 {
            return code;
        }
        let cost = Literal::u64_unsuffixed(charged.cost);
        Atom(quote!(cx.paid(#cost, #code)))
    }

    pub(super) fn choice<E>(&self, choice: &Choice<E>, print: fn(&Self, &E) -> Code) -> Code {
        let condition = self.bool(&choice.condition);
        let then = self.charged(&choice.then, print);
        let otherwise = self.charged(&choice.otherwise, print);
        Compound(quote!(if #condition { #then } else { #otherwise }))
    }

    pub(super) fn shape(&self, shape: ShapeOf) -> TokenStream {
        match shape {
            ShapeOf::This => quote!(cx.shape()),
            ShapeOf::Other(shape) => self.names.shape(shape),
        }
    }

    /// A call of one of the runtime's loops, with a closure for each of `bodies`.
    pub(super) fn run_loop(&self, function: TokenStream, each: &Each, bodies: Vec<Code>) -> Code {
        let turns = match &each.range {
            Range::Items(list) => self.method(list, quote!(items())),
            Range::IndexedItems(list) => self.method(list, quote!(indexed())),
            Range::Keys(map) => self.method(map, quote!(keys())),
            Range::Entries(map) => self.method(map, quote!(entries())),
            Range::Elements(value) => {
                let value = self.value(value).operand();
                Try(quote!(#value.elements(cx)))
            }
            Range::Pairs(value) => {
                let value = self.value(value).operand();
                Try(quote!(#value.pairs(cx)))
            }
        };
        let names = each.variables.iter().map(|name| ident(name));
        let pattern = if each.variables.len() == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) };
        let bodies = bodies.into_iter().map(Code::result);
        Try(quote!(cel::#function(cx, #turns, #(|#pattern| #bodies),*)))
    }
}

pub(super) fn variable(variable: &Variable) -> TokenStream {
    ident(&variable.name).into_token_stream()
}

/// What a helper gets as its `cx`.
pub(super) fn context(metering: Metering) -> TokenStream {
    match metering {
        Metering::Metered => quote!(cx),
        Metering::Free => quote!(&cx.unmetered()),
    }
}
