//! The names in one generated module, which can hide those of the prelude and of other crates.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::source;

pub(super) struct Scope<'a>(pub HashSet<&'a str>);

impl Scope<'_> {
    /// `short`, unless its first part means something else here.
    fn name(&self, short: &str, full: &str) -> TokenStream {
        let hidden = self.0.contains(short.split("::").next().unwrap_or(short));
        source(if hidden { full } else { short })
    }

    pub fn runtime(&self, name: &str) -> TokenStream {
        self.name(&format!("crdc_runtime::{name}"), &format!("::crdc_runtime::{name}"))
    }

    pub fn string(&self) -> TokenStream {
        self.name("String", "::std::string::String")
    }

    pub fn option(&self, value: TokenStream) -> TokenStream {
        let option = self.name("Option", "::std::option::Option");
        quote!(#option<#value>)
    }

    pub fn vec(&self, item: TokenStream) -> TokenStream {
        let vec = self.name("Vec", "::std::vec::Vec");
        quote!(#vec<#item>)
    }

    pub fn map(&self, value: TokenStream) -> TokenStream {
        let map = self.name("std::collections::BTreeMap", "::std::collections::BTreeMap");
        let key = self.string();
        quote!(#map<#key, #value>)
    }
}
