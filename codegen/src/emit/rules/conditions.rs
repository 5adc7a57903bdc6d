//! Expressions that give a `bool`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::code::Code::{self, Atom, Compound, Try};
use super::constants;
use super::printer::{Printer, context};
use crate::emit::tokens::{ident, source};
use crate::model::{Comparison, Connective, Metering};
use crate::plan::lowered::{Bool, Holding, Quantifier, Section, Value};

impl Printer<'_> {
    pub fn bool(&self, test: &Bool) -> Code {
        match test {
            Bool::Literal(truth) => Atom(quote!(#truth)),
            Bool::Read(from) => self.read(from, quote!(bool())),
            Bool::Choice(choice) => self.choice(choice, Self::bool),
            Bool::Not(operand) => {
                let operand = self.bool(operand).operand();
                Compound(quote!(!#operand))
            }
            Bool::Logic(connective, left, right) => {
                infix(connective.symbol(), [self.bool(left), self.charged(right, Self::bool)])
            }
            Bool::Absorbing(connective, operands) => {
                let operands = operands.iter().map(|operand| self.charged(operand, Self::bool).result());
                match connective {
                    Connective::And => Try(quote!(cel::and(#(|| #operands),*))),
                    Connective::Or => Try(quote!(cel::or(#(|| #operands),*))),
                }
            }
            Bool::CompareBools(comparison, sides) => {
                infix(comparison.symbol(), sides.each_ref().map(|side| self.bool(side)))
            }
            Bool::CompareInts(comparison, sides) => {
                infix(comparison.symbol(), sides.each_ref().map(|side| self.int(side)))
            }
            Bool::CompareValues(comparison, metering, sides) => self.compare_values(*comparison, *metering, sides),
            Bool::SameText(sides) => {
                let sides = sides.iter().map(|side| self.text(side));
                Atom(quote!(cel::same_text(cx, #(#sides),*)))
            }
            Bool::AmongBools(wanted, items) => among(self.bool(wanted), items),
            Bool::AmongInts(wanted, items) => among(self.int(wanted), items.iter().copied().map(constants::int)),
            Bool::AmongTexts(wanted, items) => among(self.text(wanted), items),
            Bool::AmongValues(wanted, items) => {
                let wanted = self.value(wanted);
                let items = items.iter().map(constants::value);
                Atom(quote!(cel::is_among(cx, #wanted, &[#(#items),*])))
            }
            Bool::In(metering, operands) => {
                let cx = context(*metering);
                let operands = self.values(&operands[..]);
                Try(quote!(cel::is_in(#cx, #operands)))
            }
            Bool::HasField(object, name, shape) => {
                let shape = self.shape(*shape);
                self.method(object, quote!(has(#name, #shape)))
            }
            Bool::HasKey(metering, container, key) => {
                let cx = context(*metering);
                let container = self.value(container);
                Try(quote!(cel::has(#cx, #container, #key)))
            }
            Bool::TextTest(helper, operands) => {
                let helper = ident(helper.name);
                let operands = operands.iter().map(|operand| self.text(operand));
                Atom(quote!(cel::#helper(cx, #(#operands),*)))
            }
            Bool::Matches(helper, text, pattern) => {
                let helper = ident(helper.name);
                let text = self.text(text);
                let pattern = self.names.pattern(*pattern);
                Try(quote!(cel::#helper(cx, #text, #pattern)))
            }
            Bool::Quantified(quantifier, each, test) => {
                self.run_loop(loop_function(*quantifier), each, vec![self.charged(test, Self::bool)])
            }
            Bool::Section(section) => self.section(section),
        }
    }

    /// A block that declares a function, and calls it.
    fn section(&self, Section { variables, test }: &Section) -> Code {
        let names: Vec<_> = variables.iter().map(|(name, _)| ident(name)).collect();
        let types = variables.iter().map(|&(_, holding)| variable_type(holding));
        let body = self.bool(test).result();
        // No variable's name has a capital.
        Compound(quote!({
            #[inline(never)]
            fn Section<'a>(cx: &Cx<'a>, this: Node<'a>, #(#names: #types),*) -> Res<'a, bool> { #body }
            Section(cx, this, #(#names),*)?
        }))
    }

    fn compare_values(&self, comparison: Comparison, metering: Metering, sides: &[Value; 2]) -> Code {
        let cx = context(metering);
        let sides = self.values(sides);
        match comparison {
            Comparison::Equal => Try(quote!(cel::equal(#cx, #sides))),
            Comparison::NotEqual => Atom(quote!(cel::not_equal(#cx, #sides))),
            Comparison::Less => Atom(quote!(cel::compare(#cx, #sides)?.is_lt())),
            Comparison::LessOrEqual => Atom(quote!(cel::compare(#cx, #sides)?.is_le())),
            Comparison::Greater => Atom(quote!(cel::compare(#cx, #sides)?.is_gt())),
            Comparison::GreaterOrEqual => Atom(quote!(cel::compare(#cx, #sides)?.is_ge())),
        }
    }
}

fn variable_type(holding: Holding) -> TokenStream {
    match holding {
        Holding::Int => quote!(i64),
        Holding::Text => quote!(&'a str),
        Holding::Node => quote!(Node<'a>),
        Holding::Value => quote!(Val<'a>),
        Holding::DeferredValue => quote!(Res<'a>),
        Holding::UnwrappedValue => quote!(&'a cel::Held<'a>),
    }
}

fn infix(symbol: &str, [left, right]: [Code; 2]) -> Code {
    let left = left.operand();
    let symbol = source(symbol);
    let right = right.operand();
    Compound(quote!(#left #symbol #right))
}

fn among(wanted: Code, items: impl IntoIterator<Item = impl ToTokens>) -> Code {
    let wanted = wanted.operand();
    let items = items.into_iter();
    Atom(quote!([#(#items),*].contains(&#wanted)))
}

fn loop_function(quantifier: Quantifier) -> TokenStream {
    match quantifier {
        Quantifier::All => quote!(all),
        Quantifier::Exists => quote!(exists),
        Quantifier::ExistsOne => quote!(exists_one),
    }
}
