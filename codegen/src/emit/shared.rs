//! The private module of the types that several places share.

use std::collections::BTreeSet;

use heck::ToShoutySnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::root::Root;
use super::scope::Scope;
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
    let scope = Scope { names: types.shared.iter().map(|shared| shared.module.as_str()).collect(), depth: 1 };
    let variants: Vec<_> = types.resources.iter().map(|resource| resource.variant.as_str()).collect();
    let constants = name::settle(&variants, &[], |variant| format!("CRD_{}", variant.to_shouty_snake_case()));

    let mut tokens = quote! {
        //! The types that several places share. These modules' names depend on all the input; use the kinds' paths.
    };
    tokens.extend(kinds::allowed_lints());
    for position in types.shared.iter().map(|shared| shared.resource).collect::<BTreeSet<_>>() {
        let resource = &types.resources[position];
        tokens.extend(kinds::definition(resource, &ident(&constants[position]), &resource.group_module, &scope));
    }
    let all_groups = groups(types);
    for shared in &types.shared {
        let gate = if shared.groups == all_groups { quote!() } else { root.gate_any(&shared.groups) };
        let module = ident(&shared.module);
        let constant = ident(&constants[shared.resource]);
        let inside = Scope { names: types::names_of(&shared.definition).collect(), depth: scope.depth + 1 };
        let items = types::items(types, &shared.definition, &inside);
        tokens.extend(quote!(#gate pub mod #module { use super::#constant as DEFINITION; #(#items)* }));
    }
    tokens
}
