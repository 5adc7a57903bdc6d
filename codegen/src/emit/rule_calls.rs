//! A rule's operators and function calls.

use crdc_runtime::support::Type;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::rules::{BOOL, Body, Code, Held, INT, STRING, constant_value, literal};
use crate::cel::{Constant, Native, Typed};

impl<'s> Body<'_, 's> {
    pub fn operator(&mut self, symbol: &str, operands: &[Typed]) -> Code<'s> {
        match (symbol, operands) {
            (_, [only]) => {
                let code = self.emit_as(only, Native::Bool);
                let operand = code.operand();
                Code::compound(quote!(!#operand), BOOL, code.cost + 1)
            }
            (_, [condition, then, otherwise]) => self.conditional(condition, then, otherwise),
            ("&&" | "||", [left, right]) => self.logic(symbol == "&&", left, right),
            ("in", [wanted, container]) => self.membership(wanted, container),
            (_, [left, right]) => self.comparison(symbol, left, right),
            _ => unreachable!("the checker builds no other operator"),
        }
    }

    fn logic(&mut self, is_and: bool, left: &Typed, right: &Typed) -> Code<'s> {
        let (left, right) = (self.emit_as(left, Native::Bool), self.emit_as(right, Native::Bool));
        let right = self.paid(right, 0);
        if left.can_fail() {
            // The left side's cost counts as paid only if it cannot have failed.
            let (function, left, right) =
                (if is_and { quote!(and) } else { quote!(or) }, self.paid(left, 0).result(), right.result());
            return Code::new(quote!(cel::#function(|| #left, || #right)?), BOOL, 0);
        }
        let (symbol, a, b) = (if is_and { quote!(&&) } else { quote!(||) }, left.operand(), right.operand());
        Code::compound(quote!(#a #symbol #b), BOOL, left.cost)
    }

    fn conditional(&mut self, condition: &Typed, then: &Typed, otherwise: &Typed) -> Code<'s> {
        let Code { tokens: condition, cost, .. } = self.emit_as(condition, Native::Bool);
        let branches = [self.emit(then), self.emit(otherwise)];
        let shared = branches[0].native().filter(|&native| branches[1].native() == Some(native));
        let [then, otherwise] = branches.map(|branch| {
            let branch = if let Some(native) = shared { self.convert(branch, native) } else { self.value(branch) };
            self.paid(Code { cost: branch.cost.saturating_sub(1), ..branch }, 0).tokens
        });
        Code::compound(
            quote!(if #condition { #then } else { #otherwise }),
            shared.map_or(Held::Value, Held::Native),
            cost,
        )
    }

    fn membership(&mut self, wanted: &Typed, container: &Typed) -> Code<'s> {
        let constants = match container {
            // The server folds this, and so hides any error on the left.
            Typed::Constant(Constant::List(items)) if items.is_empty() => return literal(&Constant::Bool(false)),
            Typed::Constant(Constant::List(items)) => items,
            _ => {
                let [Code { tokens: wanted, cost, .. }, container] =
                    [wanted, container].map(|operand| self.emit_value(operand));
                let tokens = &container.tokens;
                return Code::new(quote!(cel::is_in(cx, #wanted, #tokens)?), BOOL, cost + container.cost);
            }
        };
        let wanted = self.emit(wanted);
        let cost = wanted.cost;
        if let Some(native) =
            wanted.native().filter(|&native| constants.iter().all(|item| literal(item).native() == Some(native)))
        {
            let (wanted, items) =
                (self.convert(wanted, native).operand(), constants.iter().map(|item| literal(item).tokens));
            return Code::new(quote!([#(#items),*].contains(&#wanted)), BOOL, cost);
        }
        let (wanted, items) = (self.value(wanted).tokens, constants.iter().map(constant_value));
        Code::new(quote!(cel::is_among(cx, #wanted, &[#(#items),*])), BOOL, cost)
    }

    fn comparison(&mut self, symbol: &str, left: &Typed, right: &Typed) -> Code<'s> {
        let (left, right) = (self.emit(left), self.emit(right));
        let cost = left.cost + right.cost;
        let shared = left.native().filter(|&native| right.native() == Some(native));
        let metered = shared == Some(Native::String) && self.loops > 0;
        if let Some(native) = shared.filter(|_| !metered || matches!(symbol, "==" | "!=")) {
            let (left, right) = (self.convert(left, native), self.convert(right, native));
            let (a, b, symbol) = (&left.tokens, &right.tokens, symbol.parse::<TokenStream>().unwrap_or_default());
            return match (metered, symbol.to_string() == "==") {
                (true, true) => Code::new(quote!(cel::same_text(cx, #a, #b)), BOOL, cost),
                (true, false) => Code::compound(quote!(!cel::same_text(cx, #a, #b)), BOOL, cost),
                (false, _) => {
                    let (a, b) = (left.operand(), right.operand());
                    Code::compound(quote!(#a #symbol #b), BOOL, cost + u64::from(native != Native::String))
                }
            };
        }
        let (a, b) = (self.value(left).tokens, self.value(right).tokens);
        let tokens = match symbol {
            "==" => quote!(cel::equal(cx, #a, #b)?),
            "!=" => quote!(cel::not_equal(cx, #a, #b)),
            "<" => quote!(cel::compare(cx, #a, #b)?.is_lt()),
            "<=" => quote!(cel::compare(cx, #a, #b)?.is_le()),
            ">" => quote!(cel::compare(cx, #a, #b)?.is_gt()),
            _ => quote!(cel::compare(cx, #a, #b)?.is_ge()),
        };
        Code::new(tokens, BOOL, cost)
    }

    pub fn call(&mut self, function: &str, typed: &[Typed], result: Option<Native>, metered: bool) -> Code<'s> {
        let mut args: Vec<_> = typed.iter().map(|arg| self.emit(arg)).collect();
        let cost = args.iter().map(|arg| arg.cost).sum::<u64>() + u64::from(!metered);
        if let Some((tokens, held)) = self.specialized(function, typed, &args) {
            return Code::new(tokens, held, cost);
        }
        let name = format_ident!("{function}");
        if let ("or_optional" | "or_value", [optional, other]) = (function, &args[..]) {
            let (optional, other) = (self.value(optional.clone()), self.value(other.clone()));
            let (tokens, other) = (&optional.tokens, self.paid(other, 0).result());
            return Code::new(quote!(cel::#name(#tokens, || #other)?), Held::Value, optional.cost);
        }
        args = args.into_iter().map(|arg| self.value(arg)).collect();
        let needs_no_database = matches!(typed.get(1), Some(Typed::Constant(Constant::String(zone))) if zone == "UTC" || zone.contains(':'));
        if let (true, [_, Code { tokens: zone, .. }]) =
            (function.starts_with("get_") && !needs_no_database, &mut args[..])
        {
            *zone = quote!(cel::needs_the_time_zones_feature(#zone));
        }
        let args = args.iter().map(|arg| &arg.tokens);
        let code = Code::new(quote!(cel::#name(cx, &[#(#args),*])?), Held::Value, cost);
        if let Some(native) = result { self.convert(code, native) } else { code }
    }

    /// The calls that have a form on plain Rust values.
    fn specialized(&mut self, function: &str, typed: &[Typed], args: &[Code<'s>]) -> Option<(TokenStream, Held<'s>)> {
        let all_are = |native| args.iter().all(|arg| arg.native() == Some(native));
        let pattern = match typed.get(1) {
            Some(Typed::Constant(Constant::String(source))) if matches!(function, "matches" | "find" | "find_all") => {
                Some(self.validators.pattern(source, function == "matches", self.hint))
            }
            _ => None,
        };
        let in_loop = self.loops > 0;
        let mut arg = |position: usize, native| args.get(position).map(|arg| self.convert(arg.clone(), native).tokens);
        Some(match (function, pattern) {
            ("size", _) if all_are(Native::String) => {
                let text = arg(0, Native::String);
                (quote!(cel::length(#text)), INT)
            }
            ("size", _) => {
                let (receiver, schema) = (args[0].operand(), args[0].schema()?);
                (
                    if schema.ty == Type::Array {
                        quote!(#receiver.item_count()?)
                    } else {
                        quote!(#receiver.entry_count()?)
                    },
                    INT,
                )
            }
            ("add" | "subtract" | "multiply" | "divide" | "modulo", _) if all_are(Native::Int) => {
                let (name, a, b) = (format_ident!("{function}_ints"), arg(0, Native::Int), arg(1, Native::Int));
                (quote!(cel::#name(#a, #b)?), INT)
            }
            ("contains" | "starts_with" | "ends_with", _) => {
                let (name, text, part) = (format_ident!("{function}"), arg(0, Native::String), arg(1, Native::String));
                (if in_loop { quote!(cel::#name(cx, #text, #part)) } else { quote!(str::#name(#text, #part)) }, BOOL)
            }
            (_, Some(pattern)) => {
                let (text, limit) = (arg(0, Native::String), arg(2, Native::Int).unwrap_or(quote!(-1)));
                match function {
                    "matches" => (quote!(cel::matches_pattern(cx, #text, #pattern)?), BOOL),
                    "find" => (quote!(cel::find_pattern(cx, #text, #pattern)?), STRING),
                    _ => (quote!(cel::find_all_pattern(cx, #text, #pattern, #limit)?), Held::Value),
                }
            }
            _ => return None,
        })
    }
}
