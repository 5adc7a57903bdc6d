//! A rule's comprehensions, as closures over iterators.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::rules::{BOOL, Body, Code, Held, INT, STRING, element};
use crate::cel::{Kind, Loop, Native, Typed};
use crate::model::Schema;

/// What the server charges for appending to a comprehension's list.
const APPEND: u64 = 12;

impl<'s> Body<'_, 's> {
    pub fn comprehension(&mut self, comprehension: &Loop) -> Code<'s> {
        let Loop { kind, range, variables, filter, body } = comprehension;
        let range = self.emit(range);
        let cost = range.cost + 1;
        let depth = self.scope.len();
        let (items, pattern) = self.iterate(range, variables);
        self.loops += 1;
        let first = Typed::Variable(variables[0].clone());
        let (function, step, closures) = match kind {
            Kind::All => ("all", 3, vec![self.test(Some(body))]),
            Kind::Exists => ("exists", 4, vec![self.test(Some(body))]),
            Kind::ExistsOne => ("exists_one", 0, vec![self.test(Some(body))]),
            Kind::Filter => ("transform_list", 0, vec![self.test(Some(body)), self.make(&[&first], APPEND)]),
            Kind::List => ("transform_list", 0, vec![self.test(filter.as_ref()), self.make(&[body], APPEND - 1)]),
            Kind::Map => ("transform_map", 0, vec![self.test(filter.as_ref()), self.make(&[&first, body], 1)]),
            Kind::MapEntry => ("transform_map_entry", 0, vec![self.test(filter.as_ref()), self.make(&[body], 1)]),
            Kind::SortBy => ("sort_by", 0, vec![self.test(None), self.make(&[body, &first], 1)]),
        };
        self.loops -= 1;
        self.scope.truncate(depth);
        let held = if closures.len() == 1 { BOOL } else { Held::Value };
        let (function, step) = (format_ident!("{function}"), Literal::u64_unsuffixed(step));
        Code::new(quote!(cel::#function(cx, #step, #items, #(|#pattern| #closures),*)?), held, cost)
    }

    /// The iterator, and the pattern that binds the variables to one of its items.
    fn iterate(&mut self, range: Code<'s>, variables: &[String]) -> (TokenStream, TokenStream) {
        let (schema, receiver) = (range.schema(), range.operand());
        let (items, values) = (schema.and_then(|schema| schema.items.as_deref()), schema.and_then(Schema::values));
        let (iterator, bound) = match (items, values, variables.len()) {
            (Some(items), _, 1) => (quote!(#receiver.items()?), vec![(element(items), false)]),
            (Some(items), ..) => (quote!(#receiver.indexed()?), vec![(INT, false), (element(items), false)]),
            (_, Some(_), 1) => (quote!(#receiver.keys()?), vec![(STRING, false)]),
            (_, Some(values), _) => (quote!(#receiver.entries()?), vec![(STRING, false), (element(values), false)]),
            (.., count) => {
                let value = self.value(range).operand();
                match count {
                    1 => (quote!(#value.elements(cx)?), vec![(Held::Value, true)]),
                    _ => (quote!(#value.pairs(cx)?), vec![(Held::Value, false), (Held::Value, true)]),
                }
            }
        };
        let names: Vec<_> =
            variables.iter().zip(bound).map(|(name, (held, deferred))| self.bind(name, held, deferred)).collect();
        (iterator, if let [only] = &names[..] { quote!(#only) } else { quote!((#(#names),*)) })
    }

    fn test(&mut self, test: Option<&Typed>) -> TokenStream {
        let Some(test) = test else { return quote!(Ok(true)) };
        let code = self.emit_as(test, Native::Bool);
        self.paid(code, 0).result()
    }

    /// One value, or a pair.
    fn make(&mut self, parts: &[&Typed], extra: u64) -> TokenStream {
        let mut parts: Vec<_> = parts.iter().map(|part| self.emit_value(part)).collect();
        let made = match &parts[..] {
            [Code { tokens: a, cost, .. }, Code { tokens: b, .. }] => Code::new(quote!((#a, #b)), Held::Value, *cost),
            _ => parts.remove(0),
        };
        self.paid(made, extra).result()
    }
}
