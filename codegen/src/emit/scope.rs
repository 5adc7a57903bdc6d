//! The names in one generated module, which can hide those of the prelude and of other crates.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::source;

pub(super) struct Scope<'a> {
    pub names: HashSet<&'a str>,
    /// How many modules below the root it stands.
    pub depth: usize,
}

impl Scope<'_> {
    /// The depth of a kind's file: a group, a version and a kind.
    pub const KIND_FILE: usize = 3;

    pub fn path_to_shared(&self) -> TokenStream {
        source(&format!("{}shared", "super::".repeat(self.depth)))
    }

    /// `short`, unless its first part means something else here.
    fn name(&self, short: &str, full: &str) -> TokenStream {
        let hidden = self.names.contains(short.split("::").next().unwrap_or(short));
        source(if hidden { full } else { short })
    }

    pub fn runtime(&self, name: &str) -> TokenStream {
        self.name(&format!("crdc_runtime::{name}"), &format!("::crdc_runtime::{name}"))
    }

    pub fn string(&self) -> TokenStream {
        self.name("String", "::std::string::String")
    }

    pub fn duration(&self) -> TokenStream {
        self.name("std::time::Duration", "::std::time::Duration")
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

    pub fn impl_into(&self, target: TokenStream) -> TokenStream {
        let into = self.name("Into", "::std::convert::Into");
        quote!(impl #into<#target>)
    }

    pub fn impl_into_iterator(&self, item: TokenStream) -> TokenStream {
        let into_iterator = self.name("IntoIterator", "::std::iter::IntoIterator");
        quote!(impl #into_iterator<Item = #item>)
    }
}
