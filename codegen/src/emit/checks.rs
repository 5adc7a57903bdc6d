//! A schema's keywords, as calls on `check`.

use crdc_core::support::Junctor;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::item_names::ItemNames;
use super::tokens::{float, optional, variant};
use crate::model::{Float, Range};
use crate::plan::validators::{Bound, Keyword, Limit, Member, NamedFormat};

pub(super) fn call(keyword: &Keyword, names: &ItemNames) -> TokenStream {
    let method = |name: TokenStream, arguments: &[TokenStream]| quote!(check.#name(node #(, #arguments)*));
    match keyword {
        Keyword::OfType(ty, named) => {
            let ty = variant(ty);
            method(quote!(of_type), &[quote!(Type::#ty), optional(named.as_ref().map(format))])
        }
        Keyword::Required(name) => quote!(check.required(node, #name)),
        Keyword::NoFields => quote!(check.no_fields(node)),
        Keyword::String { length, pattern } => {
            method(quote!(string), &[range(*length), optional(pattern.map(|pattern| names.pattern(pattern)))])
        }
        Keyword::Format(named) => method(quote!(format), &[format(named)]),
        Keyword::Within(width) => {
            let width = variant(width);
            quote!(check.within(node, Width::#width))
        }
        Keyword::Limit(Limit::Minimum(least)) => method(quote!(minimum), &[bound(*least)]),
        Keyword::Limit(Limit::Maximum(most)) => method(quote!(maximum), &[bound(*most)]),
        Keyword::Limit(Limit::MultipleOf(factor)) => method(quote!(multiple_of), &[float(*factor)]),
        Keyword::UnfitLimit(unfit, width) => {
            let width = variant(width);
            method(quote!(unfit_limit), &[limit(*unfit), quote!(Width::#width)])
        }
        Keyword::ItemCount(count) => method(quote!(item_count), &[range(*count)]),
        Keyword::PropertyCount(count) => method(quote!(property_count), &[range(*count)]),
        Keyword::StringEnum(members) => quote!(check.string_enum(node, &[#(#members),*])),
        Keyword::Enum(members) => {
            let members = members.iter().map(member);
            quote!(check.enumeration(node, &[#(#members),*]))
        }
        Keyword::Junctor(junctor, branches) => {
            let branches = branches.iter().map(|&branch| names.check(branch));
            match junctor {
                Junctor::AllOf => quote!(check.all_of(node, &[#(#branches),*])),
                Junctor::AnyOf => quote!(check.any_of(node, &[#(#branches),*])),
                Junctor::OneOf => quote!(check.one_of(node, &[#(#branches),*])),
                Junctor::Not => quote!(check.not(node, #(#branches),*)),
            }
        }
        Keyword::Field(name, branch) => {
            let branch = names.check(*branch);
            quote!(check.field(node, #name, #branch))
        }
        Keyword::Items(branch) => {
            let branch = names.check(*branch);
            quote!(check.items(node, #branch))
        }
    }
}

pub(super) fn format(NamedFormat { format, spelling }: &NamedFormat) -> TokenStream {
    let format = variant(format);
    quote!((Format::#format, #spelling))
}

/// Two arguments: the least and the most.
fn range(range: Range) -> TokenStream {
    let min = Literal::usize_unsuffixed(range.min.unwrap_or(0));
    match range.max.map(Literal::usize_unsuffixed) {
        Some(max) => quote!(#min, #max),
        None => quote!(#min, UNBOUNDED),
    }
}

fn limit(limit: Limit) -> TokenStream {
    let (name, argument) = match limit {
        Limit::Minimum(least) => (quote!(Minimum), bound(least)),
        Limit::Maximum(most) => (quote!(Maximum), bound(most)),
        Limit::MultipleOf(factor) => (quote!(MultipleOf), float(factor)),
    };
    quote!(Limit::#name(#argument))
}

fn bound(bound: Bound) -> TokenStream {
    let (Bound::Inclusive(number) | Bound::Exclusive(number)) = bound;
    let number = float(number);
    match bound {
        Bound::Inclusive(_) => quote!(Bound::Inclusive(#number)),
        Bound::Exclusive(_) => quote!(Bound::Exclusive(#number)),
    }
}

fn member(member: &Member) -> TokenStream {
    match member {
        Member::Null => quote!(Member::Null),
        Member::Bool(truth) => quote!(Member::Bool(#truth)),
        Member::Int(int) => quote!(Member::Int(#int)),
        Member::Float(Float(double)) => quote!(Member::Float(#double)),
        Member::String(text) => quote!(Member::String(#text)),
        Member::Json(json) => quote!(Member::Json(#json)),
    }
}
