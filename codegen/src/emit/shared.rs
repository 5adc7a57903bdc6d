//! The private module of the types that several places share.

use std::collections::BTreeSet;

use heck::ToShoutySnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::root::Root;
use super::scope::{Home, Scope};
use super::tokens::ident;
use super::{kinds, types};
use crate::name;
use crate::plan::types::Types;

/// The modules of the groups that use any shared type.
pub(super) fn groups(types: &Types<'_>) -> Vec<String> {
    let groups: BTreeSet<_> = types.shared.iter().flat_map(|shared| &shared.groups).collect();
    groups.into_iter().cloned().collect()
}

pub(super) fn file(types: &Types<'_>, root: Root) -> TokenStream {
    let names = types.shared.iter().flat_map(|shared| types::names_of(&shared.definition));
    let scope = Scope { names: names.collect(), home: Home::Shared };
    let variants: Vec<_> = types.resources.iter().map(|resource| resource.variant.as_str()).collect();
    let constants = name::settle(&variants, &[], |variant| format!("CRD_{}", variant.to_shouty_snake_case()));

    let mut tokens = quote! {
        //! The types that several places share. Their names here depend on all the input; use those in the kinds' modules.
    };
    tokens.extend(kinds::allowed_lints());
    for position in types.shared.iter().map(|shared| shared.resource).collect::<BTreeSet<_>>() {
        let resource = &types.resources[position];
        tokens.extend(kinds::definition(resource, &ident(&constants[position]), &resource.group_module, &scope));
    }
    let all_groups = groups(types);
    for shared in &types.shared {
        let gate = if shared.groups == all_groups { quote!() } else { root.gate_any(&shared.groups) };
        for item in types::items(types, &shared.definition, &ident(&constants[shared.resource]), &scope) {
            tokens.extend(quote!(#gate #item));
        }
    }
    tokens
}
