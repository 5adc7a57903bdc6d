//! Descriptions as doc comments.

use proc_macro2::TokenStream;
use quote::quote;

use crate::markdown;

pub(super) fn docs(description: &str) -> TokenStream {
    let lines =
        markdown::lines(description).into_iter().map(|line| if line.is_empty() { line } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}
