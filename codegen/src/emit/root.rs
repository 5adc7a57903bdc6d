//! The forms that the whole of the generated code can take.

use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    /// A crate, with a feature for each group.
    Library,
    /// For `include!`.
    Included,
    /// A module tree among a user's own sources.
    Module,
    /// A validator program.
    Program,
}

impl Root {
    pub(super) fn file_name(self) -> &'static str {
        match self {
            Self::Library => "lib.rs",
            Self::Included | Self::Module => "mod.rs",
            Self::Program => "main.rs",
        }
    }

    /// The attribute that hides what belongs to a group.
    pub(super) fn gate(self, group_module: &str) -> TokenStream {
        if self == Self::Library { quote!(#[cfg(feature = #group_module)]) } else { quote!() }
    }

    /// The same, for what several groups use.
    pub(super) fn gate_any(self, group_modules: &[String]) -> TokenStream {
        match group_modules {
            [only] => self.gate(only),
            _ if self == Self::Library => quote!(#[cfg(any(#(feature = #group_modules),*))]),
            _ => quote!(),
        }
    }
}
