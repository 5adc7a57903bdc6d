//! Expressions that give a `Val`.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Code::{self, Atom, Try};
use super::constants;
use super::printer::{Printer, context, variable};
use crate::emit::tokens::ident;
use crate::model::Metering;
use crate::plan::lowered::{Charged, Element, Product, Transform, Value};

impl Printer<'_> {
    pub fn value(&self, value: &Value) -> Code {
        let wrapped = |function: TokenStream, inner: Code| Atom(quote!(#function(#inner)));
        match value {
            Value::Constant(constant) => Atom(constants::value(constant)),
            Value::Bool(inner) => wrapped(quote!(Val::Bool), self.bool(inner)),
            Value::Int(inner) => wrapped(quote!(Val::Int), self.int(inner)),
            Value::Text(inner) => wrapped(quote!(Val::String), self.text(inner)),
            Value::Node(node, shape) => {
                let shape = self.shape(*shape);
                self.method(node, quote!(value(#shape)))
            }
            Value::Choice(choice) => self.choice(choice, Self::value),
            Value::OptionalOld => Try(quote!(cx.optional_old())),
            Value::Variable(bound) => Atom(variable(bound)),
            Value::DeferredVariable(bound) => Try(variable(bound)),
            Value::UnwrappedVariable(bound) => {
                let bound = variable(bound);
                Try(quote!(#bound.read(cx)))
            }
            Value::List(items) => {
                let items = items.iter().map(|item| self.element(item));
                Try(quote!(cel::new_list(cx, &[#(#items),*])))
            }
            Value::Map(entries) => {
                let keys = entries.iter().map(|(key, _)| self.value(key));
                let values = entries.iter().map(|(_, value)| self.element(value));
                Try(quote!(cel::new_map(cx, &[#((#keys, #values)),*])))
            }
            Value::Index(container, key) => self.index(quote!(index), container, key),
            Value::OptionalIndex(container, key) => self.index(quote!(optional_index), container, key),
            Value::Call(helper, metering, args) => {
                let cx = context(*metering);
                let helper = ident(helper.name);
                let args = self.values(args);
                Try(quote!(cel::#helper(#cx, &[#args])))
            }
            Value::Fallback(helper, optional, other) => {
                let helper = ident(helper.name);
                let optional = self.value(optional);
                let other = self.charged(other, Self::value).result();
                Try(quote!(cel::#helper(#optional, || #other)))
            }
            Value::FindAll(text, pattern, limit) => {
                let text = self.text(text);
                let pattern = self.names.pattern(*pattern);
                let limit = self.int(limit);
                Try(quote!(cel::find_all_pattern(cx, #text, #pattern, #limit)))
            }
            Value::NamedZone(zone) => wrapped(quote!(cel::needs_the_time_zones_feature), self.value(zone)),
            Value::Transform(transform) => self.transform(transform),
            Value::IfPresent(optional, name, body) => {
                let optional = self.charged(optional, Self::value).result();
                let name = ident(name);
                let body = self.charged(body, Self::value).result();
                Try(quote!(cel::if_present(cx, || #optional, |#name| #body)))
            }
        }
    }

    fn index(&self, helper: TokenStream, container: &Value, key: &Charged<Value>) -> Code {
        let container = self.value(container);
        let key = self.charged(key, Self::value).result();
        Try(quote!(cel::#helper(cx, #container, || #key)))
    }

    /// With commas between them.
    pub(super) fn values(&self, values: &[Value]) -> TokenStream {
        let values = values.iter().map(|value| self.value(value));
        quote!(#(#values),*)
    }

    fn pair(&self, pair: &[Value; 2]) -> Code {
        let pair = self.values(pair);
        Atom(quote!((#pair)))
    }

    /// An `Option`.
    fn element(&self, element: &Element) -> TokenStream {
        match element {
            Element::Always(value) => {
                let value = self.value(value);
                quote!(Some(#value))
            }
            Element::IfPresent(optional) => {
                let optional = self.value(optional).operand();
                quote!(#optional.present()?)
            }
        }
    }

    fn transform(&self, Transform { each, keep, make }: &Transform) -> Code {
        let keep = self.charged(keep, Self::bool);
        let run = |function, make| self.run_loop(function, each, vec![keep, make]);
        match make {
            Product::ListItem(item) => run(quote!(transform_list), self.charged(item, Self::value)),
            Product::MapEntries(map) => run(quote!(transform_map_entry), self.charged(map, Self::value)),
            Product::KeyAndValue(pair) => run(quote!(transform_map), self.charged(pair, Self::pair)),
            Product::SortKeyAndItem(Metering::Metered, pair) => run(quote!(sort_by), self.charged(pair, Self::pair)),
            Product::SortKeyAndItem(Metering::Free, pair) => run(quote!(sort_by_dyn), self.charged(pair, Self::pair)),
        }
    }
}
