//! The names of one group's statics and functions.

use std::collections::HashSet;

use heck::ToShoutySnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::plan::conversions::Versions;
use crate::plan::lowered::{Bool, Charged, Text, Value};
use crate::plan::validators::{Check, Definition, Item, Marks, Reference, Rule};
use crate::plan::{Id, Pattern, ShapeRef};

/// A place's name says enough by its ends, and a long one only bloats every use.
const FIRST_WORDS: usize = 2;
const LAST_WORDS: usize = 6;

/// Each list is in the order of the plan's table.
#[derive(Default)]
pub(super) struct ItemNames {
    taken: HashSet<String>,
    pub kinds: Vec<Ident>,
    shapes: Vec<Ident>,
    checks: Vec<Ident>,
    rules: Vec<Ident>,
    tests: Vec<Ident>,
    messages: Vec<Ident>,
    expressions: Vec<Ident>,
    versions: Vec<Ident>,
    patterns: Vec<Ident>,
    marks: Vec<Ident>,
    references: Vec<Ident>,
}

impl ItemNames {
    /// Names the next definition.
    pub fn add(&mut self, definition: &Definition) -> Ident {
        let is_function =
            matches!(definition.item, Item::Check(_) | Item::Test(..) | Item::Message(..) | Item::Expression(..));
        let name = if is_function {
            self.fresh(&definition.name)
        } else {
            self.fresh(&definition.name.to_shouty_snake_case())
        };
        let names = match definition.item {
            Item::Kind(_) => &mut self.kinds,
            Item::Shape(_) => &mut self.shapes,
            Item::Check(_) => &mut self.checks,
            Item::Rule(_) => &mut self.rules,
            Item::Test(..) => &mut self.tests,
            Item::Message(..) => &mut self.messages,
            Item::Expression(..) => &mut self.expressions,
            Item::Versions(_) => &mut self.versions,
            Item::Pattern(_) => &mut self.patterns,
            Item::Marks(_) => &mut self.marks,
            Item::Reference(_) => &mut self.references,
        };
        names.push(name.clone());
        name
    }

    fn fresh(&mut self, wanted: &str) -> Ident {
        let mut words: Vec<_> = wanted.split('_').collect();
        if words.len() > FIRST_WORDS + LAST_WORDS {
            words.drain(FIRST_WORDS..words.len() - LAST_WORDS);
        }
        let short = words.join("_");
        let mut name = short.clone();
        let mut count = 1;
        while !self.taken.insert(name.clone()) {
            count += 1;
            name = format!("{short}_{count}");
        }
        format_ident!("{name}")
    }

    pub fn shape(&self, shape: ShapeRef) -> TokenStream {
        match shape {
            ShapeRef::Planned(position) => borrowed(&self.shapes[position]),
            ShapeRef::Boolean => quote!(&BOOLEAN),
            ShapeRef::Integer => quote!(&INTEGER),
            ShapeRef::Number => quote!(&NUMBER),
            ShapeRef::String => quote!(&STRING),
            ShapeRef::IntOrString => quote!(&INT_OR_STRING),
            ShapeRef::Any => quote!(&ANY),
            ShapeRef::OpaqueObject => quote!(&OPAQUE_OBJECT),
            ShapeRef::Undeclared => quote!(&UNDECLARED),
            ShapeRef::Metadata => quote!(&SEEN_BY_RULES),
        }
    }

    pub fn expression(&self, id: Id<Value>) -> &Ident {
        &self.expressions[id.position()]
    }

    pub fn versions(&self, id: Id<Versions>) -> TokenStream {
        borrowed(&self.versions[id.position()])
    }

    pub fn check(&self, id: Id<Check>) -> &Ident {
        &self.checks[id.position()]
    }

    pub fn test(&self, id: Id<Charged<Bool>>) -> &Ident {
        &self.tests[id.position()]
    }

    pub fn message(&self, id: Id<Charged<Text>>) -> &Ident {
        &self.messages[id.position()]
    }

    pub fn rule(&self, id: Id<Rule>) -> TokenStream {
        borrowed(&self.rules[id.position()])
    }

    pub fn pattern(&self, id: Id<Pattern>) -> TokenStream {
        borrowed(&self.patterns[id.position()])
    }

    pub fn marks(&self, id: Id<Marks>) -> TokenStream {
        borrowed(&self.marks[id.position()])
    }

    pub fn reference(&self, id: Id<Reference>) -> TokenStream {
        borrowed(&self.references[id.position()])
    }
}

fn borrowed(name: &Ident) -> TokenStream {
    quote!(&#name)
}
