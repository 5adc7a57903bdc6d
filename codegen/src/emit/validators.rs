//! One group's validators: a static or a function for each thing in its plan.

use crdc_core::Reason;
use crdc_core::support::{OldSelf, Step};
use heck::ToShoutySnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::item_names::ItemNames;
use super::rules::Printer;
use super::tokens::{optional, source, variant};
use super::{checks, conversions, marks, print};
use crate::model::{ListKind, Scale};
use crate::plan::Pattern;
use crate::plan::conversions::Conversion;
use crate::plan::validators::{Field, Item, Rule, ServedKind, Serving, Shape, Validators};

pub(super) fn file(plan: &Validators) -> String {
    let mut names = ItemNames::default();
    let mut items = Vec::new();
    for definition in &plan.definitions {
        let name = names.add(definition);
        items.push(item(plan, &names, &definition.item, &name));
    }
    let kinds = &names.kinds;
    print::private_file(quote! {
        // Rules are mirrored as their authors wrote them, whatever the lints think of their logic.
        #![allow(clippy::all, clippy::pedantic, non_snake_case, unused_comparisons, unused_imports, unused_variables)]
        use ::crdc_runtime::support::*;
        pub(crate) static KINDS: &[&Kind] = &[#(&#kinds),*];
        #(#items)*
    })
}

fn item(plan: &Validators, names: &ItemNames, item: &Item, name: &Ident) -> TokenStream {
    let fact = |ty: TokenStream, value: TokenStream| quote!(static #name: #ty = #value;);
    let expression = |written: &str, result: TokenStream, body: TokenStream| {
        let comment = print::comment(written);
        quote!(#comment fn #name<'a>(cx: &Cx<'a>, this: Node<'a>) -> Res<'a, #result> { #body })
    };
    let printer = Printer { names };
    match item {
        Item::Kind(id) => fact(quote!(Kind), kind(&plan.kinds[*id], names)),
        Item::Shape(id) => fact(quote!(Shape), shape(&plan.shapes[*id], names)),
        Item::Rule(id) => fact(quote!(Rule), rule(&plan.rules[*id], names)),
        Item::Pattern(id) => fact(quote!(Pattern), pattern(&plan.patterns[*id])),
        Item::Marks(id) => fact(quote!(Marks), marks::marks(&plan.marks[*id], names)),
        Item::Reference(id) => fact(quote!(Reference), marks::reference(&plan.references[*id], names)),
        Item::Versions(id) => fact(quote!(convert::Versions), conversions::versions(&plan.versions[*id], names)),
        Item::Expression(id, written) => {
            expression(written, quote!(Val<'a>), printer.value(&plan.expressions[*id]).result())
        }
        Item::Check(id) => {
            let calls = plan.checks[*id].0.iter().map(|keyword| checks::call(keyword, names));
            quote!(fn #name(check: &mut Check<'_>, node: Node<'_>) { #(#calls;)* })
        }
        Item::Test(id, written) => {
            expression(written, quote!(bool), printer.charged(&plan.tests[*id], Printer::bool).result())
        }
        Item::Message(id, written) => {
            expression(written, quote!(&'a str), printer.charged(&plan.messages[*id], Printer::text).result())
        }
    }
}

fn kind(served: &ServedKind, names: &ItemNames) -> TokenStream {
    let ServedKind { api_version, kind, plural, namespaced, status, has_rules, .. } = served;
    let serving = serving(&served.serving, names);
    let stored_as = optional(served.stored_as.map(|shape| names.shape(shape)));
    let scale = optional(served.scale.as_ref().map(scale));
    let deprecation = optional(served.deprecation.as_ref());
    let shape = names.shape(served.shape);
    let marks = optional(served.marks.map(|marks| names.marks(marks)));
    let exempt = served.exempt_users.iter().map(|&pattern| names.pattern(pattern));
    let siblings = served.siblings.iter().map(|sibling| marks::sibling(sibling, names));
    let locks = served.locks.iter().map(|lock| marks::lock(lock, names));
    let minor = Literal::u8_unsuffixed(served.release.minor());
    quote! {
        Kind {
            api_version: #api_version, kind: #kind, plural: #plural, serving: &#serving, namespaced: #namespaced,
            stored_as: #stored_as, status: #status, scale: #scale, deprecation: #deprecation, shape: #shape,
            has_rules: #has_rules, marks: #marks, exempt_users: &[#(#exempt),*], siblings: &[#(#siblings),*],
            locks: &[#(#locks),*], release: Release::from_minor(#minor), builtin: None,
        }
    }
}

/// Only what is unusual is written.
fn serving(serving: &Serving, names: &ItemNames) -> TokenStream {
    let Serving { singular, list_kind, short_names, categories, selectable, stored_in, conversion } = serving;
    let conversion = match conversion {
        Conversion::None => None,
        Conversion::Elsewhere => Some(quote!(Elsewhere)),
        Conversion::Declared(id) => {
            let versions = names.versions(*id);
            Some(quote!(Declared(#versions)))
        }
    };
    let facts = [
        (!singular.is_empty(), quote!(singular: #singular)),
        (!list_kind.is_empty(), quote!(list_kind: #list_kind)),
        (!short_names.is_empty(), quote!(short_names: &[#(#short_names),*])),
        (!categories.is_empty(), quote!(categories: &[#(#categories),*])),
        (!selectable.is_empty(), quote!(selectable: &[#(#selectable),*])),
        (stored_in.is_some(), quote!(stored_in: Some(#stored_in))),
        (conversion.is_some(), quote!(conversion: convert::Conversion::#conversion)),
    ];
    let unusual: Vec<_> = facts.into_iter().filter_map(|(is_unusual, fact)| is_unusual.then_some(fact)).collect();
    if unusual.is_empty() { quote!(Serving::PLAIN) } else { quote!(Serving { #(#unusual,)* ..Serving::PLAIN }) }
}

fn scale(Scale { spec_replicas, status_replicas, label_selector }: &Scale) -> TokenStream {
    let selector = optional(label_selector.as_ref());
    quote!(Scale { spec_replicas: #spec_replicas, status_replicas: #status_replicas, label_selector: #selector })
}

/// Only what differs from the plain shape of its type is written.
fn shape(shape: &Shape, names: &ItemNames) -> TokenStream {
    let mut facts = children(shape, names);
    if let Some(format) = &shape.format {
        let format = checks::format(format);
        facts.push(quote!(format: Some(#format)));
    }
    if shape.nullable {
        facts.push(quote!(nullable: true));
    }
    if shape.atomic {
        facts.push(quote!(atomic: true));
    }
    if shape.resource {
        facts.push(quote!(resource: true));
    }
    if let Some(json) = &shape.default {
        facts.push(quote!(default: Some(#json)));
    }
    if let Some(check) = shape.check {
        let check = names.check(check);
        facts.push(quote!(check: Some(#check)));
    }
    if !shape.rules.is_empty() {
        let rules = shape.rules.iter().map(|&rule| names.rule(rule));
        facts.push(quote!(rules: &[#(#rules),*]));
    }
    if shape.preserve {
        facts.push(quote!(preserve: true));
    }
    let base = format_ident!("{}", format!("{:?}", shape.ty).to_shouty_snake_case());
    quote!(Shape { #(#facts,)* ..Shape::#base })
}

fn children(shape: &Shape, names: &ItemNames) -> Vec<TokenStream> {
    let mut facts = Vec::new();
    if !shape.fields.is_empty() {
        let fields = shape.fields.iter().map(|each| field(each, names));
        let hex = |(word, fields): (u64, &[Field])| source(&format!("0x{word:0digits$x}", digits = 2 * fields.len()));
        let hashes = shape.hash_words().zip(shape.fields.chunks(8)).map(hex);
        facts.push(quote!(fields: &[#(#fields),*], hashes: &[#(#hashes),*]));
    }
    let expected: Vec<_> = shape.expected().map(Literal::u32_unsuffixed).collect();
    if !expected.is_empty() {
        facts.push(quote!(expected: &[#(#expected),*]));
    }
    if let Some(values) = shape.values {
        let values = names.shape(values);
        facts.push(quote!(values: Some(#values)));
    }
    if let Some(items) = shape.items {
        let items = names.shape(items);
        facts.push(quote!(items: Some(#items)));
    }
    match &shape.list {
        ListKind::Atomic => {}
        ListKind::Set => facts.push(quote!(list: ListType::Set)),
        ListKind::Map(keys) => facts.push(quote!(list: ListType::Map(&[#(#keys),*]))),
    }
    facts
}

fn field(field: &Field, names: &ItemNames) -> TokenStream {
    let name = &field.name;
    let shape = names.shape(field.shape);
    let presence = variant(field.presence);
    quote!((#name, #shape, #presence))
}

fn rule(rule: &Rule, names: &ItemNames) -> TokenStream {
    let Rule { source, message, .. } = rule;
    let mut facts = vec![quote!(source: #source)];
    if !message.is_empty() {
        facts.push(quote!(message: #message));
    }
    if let Some((message, source)) = &rule.message_expression {
        let function = names.message(*message);
        facts.push(quote!(message_expression: Some((#function, #source))));
    }
    if rule.reason != Reason::Invalid {
        let reason = variant(rule.reason);
        facts.push(quote!(reason: Reason::#reason));
    }
    if let Some((spelling, steps)) = &rule.field_path {
        facts.push(quote!(field_path: Some((#spelling, &[#(#steps),*]))));
    }
    if rule.old_self != OldSelf::Unused {
        let old_self = variant(rule.old_self);
        facts.push(quote!(old_self: OldSelf::#old_self));
    }
    // A plain rule reads the whole of `self`.
    if !rule.reads.iter().any(Vec::is_empty) {
        let paths = rule.reads.iter().map(|path| path.iter().map(step).collect::<Vec<_>>());
        facts.push(quote!(reads: &[#(&[#(#paths),*]),*]));
    }
    let test = names.test(rule.test);
    quote!(Rule { test: #test, #(#facts,)* ..Rule::PLAIN })
}

fn step(step: &Step<String>) -> TokenStream {
    match step {
        Step::Field(name) => quote!(Step::Field(#name)),
        Step::Index(index) => {
            let index = Literal::usize_unsuffixed(*index);
            quote!(Step::Index(#index))
        }
        Step::Items => quote!(Step::Items),
        Step::Children => quote!(Step::Children),
        Step::Size => quote!(Step::Size),
    }
}

fn pattern(pattern: &Pattern) -> TokenStream {
    let source = &pattern.source;
    let Some(automaton) = pattern.automaton() else { return quote!(Pattern::lazy(#source)) };
    let classes = Literal::byte_string(&automaton.classes);
    let end_class = Literal::u16_unsuffixed(automaton.end_class);
    let start = Literal::u16_unsuffixed(automaton.start);
    let moves = automaton.moves.iter().copied().map(Literal::u16_unsuffixed);
    quote!(Pattern::automaton(#source, #classes, #end_class, #start, &[#(#moves),*]))
}
