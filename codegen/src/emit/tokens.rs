//! Small pieces of Rust.

use std::fmt::Debug;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::model::Float;
use crate::name;

/// Raw, if the name is a keyword.
pub(super) fn ident(name: &str) -> Ident {
    if name::is_keyword(name) { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}

/// The name of a variant that has no fields.
pub(super) fn variant(value: impl Debug) -> Ident {
    format_ident!("{}", format!("{value:?}"))
}

/// Source that crdc wrote, or has parsed before.
pub(super) fn source(text: &str) -> TokenStream {
    text.parse().expect("it was checked to be Rust")
}

pub(super) fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

pub(super) fn float(Float(value): Float) -> TokenStream {
    match value {
        f64::INFINITY => quote!(f64::INFINITY),
        f64::NEG_INFINITY => quote!(f64::NEG_INFINITY),
        _ if value.is_nan() => quote!(f64::NAN),
        _ => Literal::f64_unsuffixed(value).into_token_stream(),
    }
}
