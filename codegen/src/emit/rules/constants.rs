//! CEL's constants in Rust.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::emit::tokens::float;
use crate::model::Constant;

/// Rust would take a bare literal for an `i32` where it meets only other literals.
pub(super) fn int(int: i64) -> Literal {
    if i32::try_from(int).is_ok() { Literal::i64_unsuffixed(int) } else { Literal::i64_suffixed(int) }
}

/// An expression of type `Val`.
pub(super) fn value(constant: &Constant) -> TokenStream {
    let tagged = |variant: TokenStream, inner: &dyn ToTokens| quote!(Val::#variant(#inner));
    match constant {
        Constant::Null => quote!(Val::Null),
        Constant::Bool(truth) => quote!(Val::Bool(#truth)),
        Constant::Int(int) => tagged(quote!(Int), &Literal::i64_unsuffixed(*int)),
        Constant::Uint(uint) => tagged(quote!(Uint), &Literal::u64_unsuffixed(*uint)),
        Constant::Double(double) => tagged(quote!(Double), &float(*double)),
        Constant::String(text) => quote!(Val::String(#text)),
        Constant::Bytes(bytes) => tagged(quote!(Bytes), &Literal::byte_string(bytes)),
        Constant::Duration(nanos) => tagged(quote!(Duration), &Literal::i64_unsuffixed(*nanos)),
        Constant::Type(name) => quote!(Val::Type(#name)),
        Constant::Format(position) => {
            let position = Literal::usize_unsuffixed(*position);
            quote!(Val::Format(&cel::NAMED_FORMATS[#position]))
        }
        Constant::List(items) => {
            let items = items.iter().map(value);
            quote!(Val::list(const { &[#(#items),*] }))
        }
    }
}
