//! A typed CEL expression as the body of a Rust function.
//!
//! Booleans, integers and strings are plain Rust values, and what the schema describes stays a document node
//! until it is used. Everything else is a `Val`. Errors travel by `?`; a closure stands where CEL can absorb one.

use crdc_runtime::support::Type;
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::validators::Validators;
use crate::cel::{Constant, Native, Program, Typed, field_schema};
use crate::model::Schema;
use crate::name;

#[derive(Clone, Copy)]
pub(super) enum Held<'s> {
    Native(Native),
    /// Not yet checked against its schema. An item or a map's value can be null.
    Node {
        schema: &'s Schema,
        may_be_null: bool,
    },
    Value,
}

pub(super) const BOOL: Held<'static> = Held::Native(Native::Bool);
pub(super) const INT: Held<'static> = Held::Native(Native::Int);
pub(super) const STRING: Held<'static> = Held::Native(Native::String);

#[derive(Clone)]
pub(super) struct Code<'s> {
    pub tokens: TokenStream,
    pub held: Held<'s>,
    /// Can be a receiver or an operand without parentheses.
    pub atomic: bool,
    /// What the server is sure to charge for evaluating it, beyond what the code charges by itself.
    pub cost: u64,
}

impl<'s> Code<'s> {
    pub fn new(tokens: TokenStream, held: Held<'s>, cost: u64) -> Self {
        Self { tokens, held, atomic: true, cost }
    }

    pub fn compound(tokens: TokenStream, held: Held<'s>, cost: u64) -> Self {
        Self { atomic: false, ..Self::new(tokens, held, cost) }
    }

    pub fn operand(&self) -> TokenStream {
        let tokens = &self.tokens;
        if self.atomic { tokens.clone() } else { quote!((#tokens)) }
    }

    /// As an expression of type `Res`.
    pub fn result(&self) -> TokenStream {
        let mut tokens: Vec<_> = self.tokens.clone().into_iter().collect();
        match tokens.pop_if(|last| self.atomic && is_question_mark(last)) {
            Some(_) => tokens.into_iter().collect(),
            None => quote!(Ok(#(#tokens)*)),
        }
    }

    pub fn can_fail(&self) -> bool {
        fn search(tokens: TokenStream) -> bool {
            tokens.into_iter().any(|token| {
                if let TokenTree::Group(group) = token { search(group.stream()) } else { is_question_mark(&token) }
            })
        }
        search(self.tokens.clone())
    }

    /// The plain Rust type that the value is sure to have, if reading it succeeds.
    pub fn native(&self) -> Option<Native> {
        match self.held {
            Held::Native(native) => Some(native),
            Held::Node { schema, may_be_null: false } => match (schema.ty, schema.format.as_str()) {
                (Type::String, "byte" | "duration" | "date" | "date-time") => None,
                (Type::String, _) => Some(Native::String),
                (Type::Integer, _) => Some(Native::Int),
                (Type::Boolean, _) => Some(Native::Bool),
                _ => None,
            },
            _ => None,
        }
    }

    /// The schema of a node that is sure to be a list, a map or an object.
    pub fn schema(&self) -> Option<&'s Schema> {
        match self.held {
            Held::Node { schema, may_be_null: false } if matches!(schema.ty, Type::Array | Type::Object) => {
                Some(schema)
            }
            _ => None,
        }
    }
}

fn is_question_mark(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == '?')
}

pub(super) fn element(schema: &Schema) -> Held<'_> {
    Held::Node { schema, may_be_null: schema.nullable }
}

pub(super) struct Body<'v, 's> {
    pub validators: &'v mut Validators,
    this: &'s Schema,
    /// Names a pattern that the rule needs.
    pub hint: &'v str,
    /// CEL's variables, innermost last.
    pub scope: Vec<(String, Ident, Code<'s>)>,
    /// Only inside loops do fixed costs add up to anything.
    pub loops: usize,
}

/// The body of a function of `cx` and `this` that gives a `Res` of `outcome`.
pub(super) fn body(
    validators: &mut Validators,
    this: &Schema,
    hint: &str,
    program: &Program,
    outcome: Native,
) -> TokenStream {
    let mut body = Body { validators, this, hint, scope: Vec::new(), loops: 0 };
    body.emit_as(&program.typed, outcome).result()
}

impl<'s> Body<'_, 's> {
    pub fn emit(&mut self, typed: &Typed) -> Code<'s> {
        let own = Held::Node { schema: self.this, may_be_null: false };
        match typed {
            Typed::Constant(constant) => literal(constant),
            Typed::This => Code::new(quote!(this), own, 1),
            Typed::OldSelf { optional: false } => Code::new(quote!(cx.old()?), own, 1),
            Typed::OldSelf { optional: true } => Code::new(quote!(cx.optional_old()?), Held::Value, 1),
            Typed::Variable(name) => self
                .scope
                .iter()
                .rfind(|bound| bound.0 == *name)
                .map(|bound| bound.2.clone())
                .expect("the checker resolved it"),
            Typed::Select { operand, name, spelling, test } => self.select(operand, name, spelling, *test),
            Typed::Index { operand, key, optional } => self.index(operand, key, *optional),
            Typed::Operator(symbol, operands) => self.operator(symbol, operands),
            Typed::Call { function, args, result, metered } => self.call(function, args, *result, *metered),
            Typed::List(items) => {
                let (items, costs): (Vec<_>, Vec<_>) =
                    items.iter().map(|(item, optional)| self.entry(item, *optional)).unzip();
                Code::new(quote!(cel::new_list(cx, &[#(#items),*])?), Held::Value, 10 + costs.iter().sum::<u64>())
            }
            Typed::Map(entries) => {
                let entry = |(key, value, optional): &(Typed, Typed, bool)| {
                    let (Code { tokens: key, cost, .. }, (value, more)) =
                        (self.emit_value(key), self.entry(value, *optional));
                    (quote!((#key, #value)), cost + more)
                };
                let (entries, costs): (Vec<_>, Vec<_>) = entries.iter().map(entry).unzip();
                Code::new(quote!(cel::new_map(cx, &[#(#entries),*])?), Held::Value, costs.iter().sum())
            }
            Typed::Loop(comprehension) => self.comprehension(comprehension),
            Typed::IfPresent { optional, variable, body } => {
                let Code { tokens: optional, cost, .. } = self.emit_value(optional);
                let variable = self.bind(variable, Held::Value, false);
                let body = self.emit_value(body).result();
                self.scope.pop();
                Code::new(quote!(cel::if_present(#optional, |#variable| #body)?), Held::Value, cost)
            }
        }
    }

    pub fn emit_value(&mut self, typed: &Typed) -> Code<'s> {
        let code = self.emit(typed);
        self.value(code)
    }

    pub fn emit_as(&mut self, typed: &Typed, wanted: Native) -> Code<'s> {
        let code = self.emit(typed);
        self.convert(code, wanted)
    }

    pub fn value(&mut self, code: Code<'s>) -> Code<'s> {
        let (tokens, operand) = (&code.tokens, code.operand());
        let tokens = match code.held {
            Held::Value => return code,
            Held::Native(Native::Bool) => quote!(Val::Bool(#tokens)),
            Held::Native(Native::Int) => quote!(Val::Int(#tokens)),
            Held::Native(Native::String) => quote!(Val::String(#tokens)),
            Held::Node { schema, .. } => {
                let shape = self.shape(schema);
                quote!(#operand.value(#shape)?)
            }
        };
        Code::new(tokens, Held::Value, code.cost)
    }

    /// A value of another type fails at run time with "no such overload".
    pub fn convert(&mut self, code: Code<'s>, wanted: Native) -> Code<'s> {
        let source = match (code.held, code.native() == Some(wanted)) {
            (Held::Native(_), true) => return code,
            (_, true) => code,
            (_, false) => self.value(code),
        };
        let operand = source.operand();
        let tokens = match wanted {
            Native::Bool => quote!(#operand.bool()?),
            Native::Int => quote!(#operand.int()?),
            Native::String => quote!(#operand.string()?),
        };
        Code::new(tokens, Held::Native(wanted), source.cost)
    }

    /// Charges for a part that is evaluated only sometimes, or once for each item.
    pub fn paid(&self, code: Code<'s>, extra: u64) -> Code<'s> {
        let (tokens, cost) = (&code.tokens, Literal::u64_unsuffixed(code.cost + extra));
        if self.loops == 0 || code.cost + extra == 0 {
            code
        } else {
            Code::new(quote!(cx.paid(#cost, #tokens)), code.held, 0)
        }
    }

    /// Brings a variable into scope; the caller takes it out. If `deferred`, it holds a `Res`.
    pub fn bind(&mut self, variable: &str, held: Held<'s>, deferred: bool) -> Ident {
        let mut spelling = name::module(variable);
        while matches!(spelling.as_str(), "cx" | "this") || self.scope.iter().any(|bound| bound.1 == spelling) {
            spelling.push('_');
        }
        let ident = format_ident!("{spelling}");
        let tokens = if deferred { quote!(#ident?) } else { quote!(#ident) };
        self.scope.push((variable.to_owned(), ident.clone(), Code::new(tokens, held, 1)));
        ident
    }

    fn shape(&self, schema: &Schema) -> TokenStream {
        if std::ptr::eq(schema, self.this) { quote!(cx.shape()) } else { self.validators.shape_of(schema) }
    }

    fn entry(&mut self, typed: &Typed, optional: bool) -> (TokenStream, u64) {
        let code = self.emit_value(typed);
        let (tokens, operand) = (&code.tokens, code.operand());
        (if optional { quote!(#operand.present()?) } else { quote!(Some(#tokens)) }, code.cost)
    }

    fn select(&mut self, operand: &Typed, name: &str, spelling: &str, test: bool) -> Code<'s> {
        let code = self.emit(operand);
        let (object, cost) = (code.operand(), code.cost + u64::from(!test));
        let field = code.schema().and_then(|schema| field_schema(schema, name));
        let held = |schema| Held::Node { schema, may_be_null: false };
        match (field, code.schema().and_then(Schema::values), test) {
            (Some(field), _, true) => {
                let shape = self.shape(field);
                Code::new(quote!(#object.has(#name, #shape)?), BOOL, cost)
            }
            (Some(field), ..)
                if name == spelling
                    && code.schema().is_some_and(|object| self.validators.hash_identifies(object, name)) =>
            {
                Code::new(quote!(#object.field(#name)?), held(field), cost)
            }
            (Some(field), ..) => Code::new(quote!(#object.field_spelt(#name, #spelling)?), held(field), cost),
            (None, Some(values), false) => Code::new(quote!(#object.entry(#name)?), element(values), cost),
            _ => {
                let value = self.value(code).tokens;
                match test {
                    true => Code::new(quote!(cel::has(cx, #value, #spelling)?), BOOL, cost),
                    false => Code::new(quote!(cel::index(cx, #value, Val::String(#spelling))?), Held::Value, cost),
                }
            }
        }
    }

    fn index(&mut self, operand: &Typed, key: &Typed, optional: bool) -> Code<'s> {
        let (container, key) = (self.emit(operand), self.emit(key));
        let (receiver, cost) =
            (container.operand(), container.cost + u64::from(!optional) + key.cost.saturating_sub(1));
        let schema = container.schema().filter(|_| !optional);
        match (schema.and_then(|schema| schema.items.as_deref()), schema.and_then(Schema::values), key.native()) {
            (Some(items), _, Some(Native::Int)) => {
                let key = self.convert(key, Native::Int).tokens;
                Code::new(quote!(#receiver.list()?.at(#key)?), element(items), cost)
            }
            (_, Some(values), Some(Native::String)) => {
                let key = self.convert(key, Native::String).tokens;
                Code::new(quote!(#receiver.map()?.entry(#key)?), element(values), cost)
            }
            _ => {
                let (container, key) = (self.value(container).tokens, self.value(key).tokens);
                let function = if optional { quote!(optional_index) } else { quote!(index) };
                Code::new(quote!(cel::#function(cx, #container, #key)?), Held::Value, cost)
            }
        }
    }
}

pub(super) fn literal(constant: &Constant) -> Code<'static> {
    match constant {
        Constant::Bool(truth) => Code::new(quote!(#truth), BOOL, 0),
        Constant::String(text) => Code::new(quote!(#text), STRING, 0),
        Constant::Int(int) => {
            // Rust would take a bare literal for an i32 where it meets only other literals.
            let digits =
                if i32::try_from(*int).is_ok() { Literal::i64_unsuffixed(*int) } else { Literal::i64_suffixed(*int) };
            Code { atomic: *int >= 0, ..Code::new(quote!(#digits), INT, 0) }
        }
        other => Code::new(constant_value(other), Held::Value, 0),
    }
}

pub(super) fn constant_value(constant: &Constant) -> TokenStream {
    let tagged = |variant: &str, literal: Literal| {
        let variant = format_ident!("{variant}");
        quote!(Val::#variant(#literal))
    };
    match constant {
        Constant::Null => quote!(Val::Null),
        Constant::Bool(truth) => quote!(Val::Bool(#truth)),
        Constant::Int(int) => tagged("Int", Literal::i64_unsuffixed(*int)),
        Constant::Uint(uint) => tagged("Uint", Literal::u64_unsuffixed(*uint)),
        Constant::Double(double) => {
            let double = super::float(*double);
            quote!(Val::Double(#double))
        }
        Constant::String(text) => tagged("String", Literal::string(text)),
        Constant::Bytes(bytes) => tagged("Bytes", Literal::byte_string(bytes)),
        Constant::Duration(nanos) => tagged("Duration", Literal::i64_unsuffixed(*nanos)),
        Constant::Type(name) => tagged("Type", Literal::string(name)),
        Constant::Format(position) => {
            let position = Literal::usize_unsuffixed(*position);
            quote!(Val::Format(&cel::NAMED_FORMATS[#position]))
        }
        Constant::List(items) => {
            let items = items.iter().map(constant_value);
            quote!(Val::list(const { &[#(#items),*] }))
        }
    }
}
