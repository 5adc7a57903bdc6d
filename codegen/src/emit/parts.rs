//! What a kind gets for its list kind, its policies, its spec, its status and its conditions.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::{Completeness, Speller};
use super::tokens::ident;
use crate::model::Crd;
use crate::plan::types::{ConditionAccess, Resource, Ty};

/// In the folder of the CRD's group.
pub(super) fn policies_file(crd: &Crd) -> String {
    format!("{}.policies.json", crd.plural)
}

pub(super) fn implementations<'a>(speller: &Speller<'_, 'a>, resource: &Resource<'a>) -> TokenStream {
    let name = ident(&resource.name);
    let invoke = |macro_name: &str, arguments: TokenStream| {
        let implement = speller.scope.runtime(macro_name);
        quote!(#implement!(#name #arguments);)
    };
    let spell = |ty: &Ty<'a>| speller.rust_type(ty, Completeness::Full);

    let list_kind = match resource.crd.plain.text("spec.names.listKind") {
        "" => format!("{}List", resource.crd.kind),
        declared => declared.to_owned(),
    };
    let mut items = invoke("listable", quote!(, #list_kind));

    if speller.types.policies.contains_key(resource.crd.name.as_str()) {
        let file = format!("../{}", policies_file(resource.crd));
        items.extend(invoke("with_policies", quote!(, include_str!(#file))));
    } else {
        items.extend(invoke("with_policies", quote!()));
    }

    match resource.body.field("spec").map(|spec| &spec.ty) {
        Some(Ty::Option(spec)) => {
            let ty = spell(spec);
            items.extend(invoke("with_spec", quote!(, #ty)));
            if speller.types.has_default(spec) {
                items.extend(invoke("has_spec", quote!(, optional, #ty)));
            }
        }
        Some(spec) => {
            let ty = spell(spec);
            items.extend(invoke("with_spec", quote!(, #ty)));
            items.extend(invoke("has_spec", quote!(, required, #ty)));
        }
        None => {}
    }
    // kube's trait needs an `Option`.
    if let Some(Ty::Option(status)) = resource.body.field("status").map(|status| &status.ty) {
        let ty = spell(status);
        items.extend(invoke("has_status", quote!(, #ty)));
    }
    match resource.conditions {
        ConditionAccess::None => {}
        ConditionAccess::Read => items.extend(invoke("shows_conditions", quote!())),
        ConditionAccess::ReadAndWrite => items.extend(invoke("has_conditions", quote!())),
    }
    items
}
