//! The names in one generated module, which can hide those of the prelude and of other crates.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::source;

pub(super) struct Scope<'a> {
    pub names: HashSet<&'a str>,
    pub home: Home,
}

/// Where a module stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    /// In a kind's file, this many modules below the root.
    Kind { depth: usize },
    /// The module of shared types.
    Shared,
    /// The module beside a shared type.
    BelowShared,
}

impl Home {
    /// A group, a version and a kind.
    pub const KIND_FILE: Self = Self::Kind { depth: 3 };

    pub fn below(self) -> Self {
        match self {
            Self::Kind { depth } => Self::Kind { depth: depth + 1 },
            Self::Shared | Self::BelowShared => Self::BelowShared,
        }
    }

    pub fn path_to_shared(self) -> TokenStream {
        match self {
            Self::Kind { depth } => source(&format!("{}shared", "super::".repeat(depth))),
            Self::Shared => quote!(self),
            Self::BelowShared => quote!(super),
        }
    }
}

impl Scope<'_> {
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
