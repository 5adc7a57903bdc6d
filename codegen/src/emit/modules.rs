//! The files that tie the rest together: one for each API group, and the root.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::root::Root;
use super::tokens::ident;
use super::types::renamed;
use super::{kinds, manifests, shared};
use crate::plan::types::{Resource, Types};
use crate::plan::{Group, Plan};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) fn group(group: &Group<'_>, types: Option<&Types<'_>>) -> TokenStream {
    let Some(types) = types else {
        return quote!(
            pub(crate) mod validators;
        );
    };
    let mut by_version = BTreeMap::<&str, Vec<&Resource<'_>>>::new();
    for resource in types.resources.iter().filter(|resource| resource.crd.group == group.names.name) {
        by_version.entry(&resource.version.name).or_default().push(resource);
    }
    let versions = by_version.iter().map(|(version, resources)| {
        let doc = format!(" The kinds of `{}/{version}`.", group.names.name);
        let module = ident(&resources[0].version_module);
        let kinds = resources.iter().copied().map(kind);
        quote!(#[doc = #doc] pub mod #module { #(#kinds)* })
    });
    let allowed_lints = kinds::allowed_lints();
    let files = manifests::files(group, types).into_iter().map(|manifest| manifest.path);
    quote! {
        #allowed_lints
        pub(crate) mod validators;
        pub(crate) const MANIFESTS: &[&str] = ::crdc_runtime::support::manifests![#(#files),*];
        #(#versions)*
    }
}

fn kind(resource: &Resource<'_>) -> TokenStream {
    let module = ident(&resource.module);
    let name = ident(&resource.name);
    let doc = format!(" [`{name}`](struct@{name}) and the types of its fields.");
    let twin = renamed(&resource.twin.name, &resource.twin.exported_as);
    quote!(#[doc = #doc] pub mod #module; pub use self::#module::{#name, #twin};)
}

pub(super) fn root(plan: &Plan<'_>, root: Root) -> TokenStream {
    let mut items = opening(root);
    let mut kinds = Vec::new();
    let mut manifests = Vec::new();
    for Group { names, .. } in &plan.groups {
        let doc = format!(" The API group `{}`.", names.name);
        let gate = root.gate(&names.module);
        let lint = if names.module.contains("__") { quote!(#[allow(non_snake_case)]) } else { quote!() };
        let module = ident(&names.module);
        items.extend(quote!(#[doc = #doc] #gate #lint pub mod #module;));
        kinds.push(quote!(#gate #module::validators::KINDS));
        manifests.push(quote!(#gate #module::MANIFESTS));
    }
    if let Some(types) = &plan.types
        && !types.shared.is_empty()
    {
        let gate = root.gate_any(&shared::groups(types));
        items.extend(quote!(#gate mod shared;));
    }
    let validator = match plan.types {
        Some(_) => quote!(crdc_runtime::Validator::with_manifests(&[#(#kinds),*], &[#(#manifests),*])),
        None => quote!(crdc_runtime::Validator::new(&[#(#kinds),*])),
    };
    let mismatch =
        format!("this code needs crdc-runtime ^{VERSION}: generate it again, or depend on a compatible version");
    items.extend(quote! {
        const _: () = assert!(crdc_runtime::support::is_version(#VERSION), #mismatch);
        /// The validator of every kind here.
        pub static VALIDATOR: crdc_runtime::Validator = #validator;
    });
    items.extend(entry_point(root));
    if let Some(types) = &plan.types {
        items.extend(kinds::resource_enum(types, |module| root.gate(module)));
    }
    items
}

fn opening(root: Root) -> TokenStream {
    match root {
        Root::Library => quote! {
            //! Types and validators for Kubernetes custom resources. Each API group is a module, and a feature.
            pub use crdc_runtime;
        },
        // Formatting would make the files stale.
        Root::Module => quote! {
            //! Types and validators for Kubernetes custom resources. Each API group is a module.
            #![cfg_attr(rustfmt, rustfmt_skip)]
        },
        Root::Included | Root::Program => quote!(),
    }
}

fn entry_point(root: Root) -> TokenStream {
    match root {
        Root::Program => quote!(
            fn main() -> std::process::ExitCode {
                crdc_runtime::cli::main(&VALIDATOR)
            }
        ),
        Root::Library | Root::Included | Root::Module => quote! {
            /// Gives kube-apiserver's verdict on creating the object that `json` holds, which may be of any kind here.
            ///
            /// # Errors
            ///
            /// Every cause for which the server, or an extension, would refuse it.
            #[allow(dead_code)]
            pub fn validate_json(json: &[u8]) -> ::std::result::Result<(), crdc_runtime::Invalid> {
                VALIDATOR.validate(crdc_runtime::Request::create(json))
            }
        },
    }
}
