//! The keywords that constrain a value, as a function of calls; junctor branches become functions too.

use crdc_runtime::support::{Member, Type};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::validators::Validators;
use super::{float, optional};
use crate::model::{Additional, Bound, Range, Schema};
use crate::name;
use crate::tree::Tree;

/// `None` if the shape says all there is to say.
pub(super) fn function(validators: &mut Validators, schema: &Schema, hint: &str) -> Option<Ident> {
    let mut calls = value_keywords(validators, schema, hint);
    let undeclared = schema.required.iter().filter(|name| schema.property(name).is_none());
    calls.extend(undeclared.map(|name| quote!(check.required(node, #name);)));
    if let Additional::Denied = schema.additional {
        calls.push(quote!(check.no_fields(node);));
    }
    (!calls.is_empty()).then(|| define(validators, format!("{hint}_check"), calls))
}

fn define(validators: &mut Validators, wanted: String, calls: Vec<TokenStream>) -> Ident {
    validators.function(wanted, "", quote!((check: &mut Check<'_>, node: Node<'_>)), quote!(#(#calls)*))
}

fn branch(validators: &mut Validators, schema: &Schema, hint: &str) -> Ident {
    let mut calls = Vec::new();
    if schema.ty != Type::Any || schema.known_format().is_some() {
        let (ty, format) = (format_ident!("{}", format!("{:?}", schema.ty)), optional(format(schema)));
        calls.push(quote!(check.of_type(node, Type::#ty, #format);));
    }
    calls.extend(schema.required.iter().map(|name| quote!(check.required(node, #name);)));
    calls.extend(value_keywords(validators, schema, hint));
    for (name, property) in &schema.properties {
        let property = branch(validators, property, &format!("{hint}_{}", name::words(name)));
        calls.push(quote!(check.field(node, #name, #property);));
    }
    if let Some(items) = &schema.items {
        let items = branch(validators, items, &format!("{hint}_item"));
        calls.push(quote!(check.items(node, #items);));
    }
    let wanted = match (&schema.required[..], calls.len()) {
        ([only], 1) => format!("requires_{}", name::words(only)),
        _ => format!("{hint}_branch"),
    };
    define(validators, wanted, calls)
}

pub(super) fn format(schema: &Schema) -> Option<TokenStream> {
    let (format, spelling) = (format_ident!("{}", format!("{:?}", schema.known_format()?)), &schema.format);
    Some(quote!((Format::#format, #spelling)))
}

fn value_keywords(validators: &mut Validators, schema: &Schema, hint: &str) -> Vec<TokenStream> {
    let mut calls = Vec::new();
    if schema.length != Range::default() || schema.pattern.is_some() {
        let (length, pattern) =
            (range(schema.length), schema.pattern.as_ref().map(|source| validators.pattern(source, true, hint)));
        let pattern = optional(pattern);
        calls.push(quote!(check.string(node, #length, #pattern);));
    }
    calls.extend(format(schema).map(|format| quote!(check.format(node, #format);)));
    calls.extend(schema.minimum.map(bound).map(|bound| quote!(check.minimum(node, #bound);)));
    calls.extend(schema.maximum.map(bound).map(|bound| quote!(check.maximum(node, #bound);)));
    calls.extend(schema.multiple_of.map(float).map(|factor| quote!(check.multiple_of(node, #factor);)));
    for (method, limits) in [(quote!(item_count), schema.item_count), (quote!(property_count), schema.property_count)] {
        calls.extend(
            (limits != Range::default()).then(|| range(limits)).map(|limits| quote!(check.#method(node, #limits);)),
        );
    }
    calls.extend((!schema.enumeration.is_empty()).then(|| enumeration(&schema.enumeration)));
    for (method, branches) in
        [(quote!(all_of), &schema.all_of), (quote!(any_of), &schema.any_of), (quote!(one_of), &schema.one_of)]
    {
        let branches: Vec<_> = branches.iter().map(|schema| branch(validators, schema, hint)).collect();
        calls.extend((!branches.is_empty()).then(|| quote!(check.#method(node, &[#(#branches),*]);)));
    }
    calls
        .extend(schema.not.as_ref().map(|not| branch(validators, not, hint)).map(|not| quote!(check.not(node, #not);)));
    calls
}

fn range(range: Range) -> TokenStream {
    let (min, max) = (Literal::usize_unsuffixed(range.min.unwrap_or(0)), range.max.map(Literal::usize_unsuffixed));
    max.map_or(quote!(#min, UNBOUNDED), |max| quote!(#min, #max))
}

fn bound(bound: Bound) -> TokenStream {
    let limit = float(bound.limit);
    if bound.exclusive { quote!(Bound::Exclusive(#limit)) } else { quote!(Bound::Inclusive(#limit)) }
}

fn enumeration(members: &[Tree]) -> TokenStream {
    if let Some(strings) = members.iter().map(Tree::as_str).collect::<Option<Vec<_>>>() {
        return quote!(check.string_enum(node, &[#(#strings),*]););
    }
    let members = members.iter().map(|member| match member.as_member(&member.to_go_json()) {
        Member::Null => quote!(Member::Null),
        Member::Bool(truth) => quote!(Member::Bool(#truth)),
        Member::Int(int) => quote!(Member::Int(#int)),
        Member::Float(double) => quote!(Member::Float(#double)),
        Member::String(text) => quote!(Member::String(#text)),
        Member::Json(json) => quote!(Member::Json(#json)),
    });
    quote!(check.enumeration(node, &[#(#members),*]);)
}
