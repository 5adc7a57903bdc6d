//! A Rust expression that knows where it needs parentheses.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub(in crate::emit) enum Code {
    /// Can be a receiver or an operand as it is.
    Atom(TokenStream),
    /// A `Res`, followed by `?`.
    Try(TokenStream),
    Compound(TokenStream),
}

impl Code {
    pub fn operand(&self) -> TokenStream {
        match self {
            Self::Atom(_) | Self::Try(_) => self.to_token_stream(),
            Self::Compound(tokens) => quote!((#tokens)),
        }
    }

    /// As an expression of type `Res`.
    pub fn result(self) -> TokenStream {
        match self {
            Self::Try(tokens) => tokens,
            Self::Atom(tokens) | Self::Compound(tokens) => quote!(Ok(#tokens)),
        }
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, out: &mut TokenStream) {
        match self {
            Self::Atom(tokens) | Self::Compound(tokens) => tokens.to_tokens(out),
            Self::Try(tokens) => out.extend(quote!(#tokens?)),
        }
    }
}
