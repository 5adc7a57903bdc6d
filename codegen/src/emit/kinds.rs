//! Each kind's own struct and its view of resolved references, and the enum of all kinds.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::docs;
use super::scope::Scope;
use super::tokens::ident;
use super::{parts, types};
use crate::model::{Crd, spell};
use crate::plan::types::{Resource, Types, VIEW};

pub(super) fn file<'a>(types: &Types<'a>, resource: &Resource<'a>) -> TokenStream {
    let Resource { crd, version, body, .. } = resource;
    let mut scope = types::scope_of(types, body);
    scope.0.insert(&resource.name);

    let name = ident(&resource.name);
    let docs = match version.schema.description.as_str() {
        "" => docs(&format!("A `{}` of `{}/{}`.", crd.kind, crd.group, version.name)),
        description => docs(description),
    };
    let derives = types::derives(&resource.derives);
    let declarations = body.fields.iter().map(|field| types::declaration(types, field, &scope, &quote!()));
    let wire = body.fields.iter().map(types::wire);
    let meta = scope.runtime("ObjectMeta");
    let unfit = scope.runtime("Unfit");
    let implement = scope.runtime("resource");
    let resource_scope = if crd.namespaced { quote!(NamespaceResourceScope) } else { quote!(ClusterResourceScope) };
    let definition = definition(crd, &version.name, &scope);
    let parts = parts::implementations(types, resource, &scope);
    let view = view(resource, &scope);
    let nested = types::nested(types, body, &scope);
    quote! {
        #definition
        #docs #derives
        pub struct #name {
            /// Name, namespace, labels and the rest.
            pub metadata: #meta,
            #(#declarations,)*
            /// What a decoded object held that its fields cannot. It is written back, and validated.
            pub unfit: #unfit,
        }
        #implement!(#name, DEFINITION, super::super::super::VALIDATOR, #resource_scope #(, #wire)*);
        #parts
        #view
        #nested
    }
}

fn definition(crd: &Crd, version: &str, scope: &Scope<'_>) -> TokenStream {
    let Crd { group, kind, plural, name, short_names, .. } = crd;
    let definition = scope.runtime("support::Definition");
    let api_version = format!("{group}/{version}");
    let json = format!("../{plural}.json");
    quote! {
        const DEFINITION: #definition = #definition {
            group: #group, version: #version, api_version: #api_version, kind: #kind, plural: #plural,
            name: #name, short_names: &[#(#short_names),*], crd: include_str!(#json),
        };
    }
}

/// Nothing, for a kind that has no reference.
fn view(resource: &Resource<'_>, scope: &Scope<'_>) -> TokenStream {
    if resource.references.is_empty() {
        return TokenStream::new();
    }
    let mut declarations = Vec::new();
    let mut wire = Vec::new();
    for field in &resource.references {
        let name = ident(&field.name);
        let docs = docs(&format!("`{}`", spell(&field.path)));
        let resolved = scope.runtime("references::Resolved");
        let (ty, form) = if field.is_many {
            (scope.vec(resolved), quote!(many))
        } else if field.has_key {
            (scope.option(resolved), quote!(keyed))
        } else {
            (scope.option(scope.string()), quote!(one))
        };
        declarations.push(quote!(#docs pub #name: #ty));
        let steps = field.path.iter().map(|step| step.property().unwrap_or("*"));
        wire.push(quote!(#form #name = [#(#steps),*]));
    }
    let kind = ident(&resource.name);
    let view = ident(VIEW);
    let implement = scope.runtime("reference_view");
    let mut all = "all".to_owned();
    while resource.references.iter().any(|field| field.name == all) {
        all.push('_');
    }
    let all = ident(&all);
    let list = scope.vec(scope.runtime("references::Resolved"));
    let doc =
        format!(" What the references of a `{kind}` resolve to. It cannot be serialized, so it is never written back.");
    quote! {
        #[doc = #doc]
        #[derive(Clone, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct #view {
            #(#declarations,)*
            /// Every reference that is set, with its target and the object that was fetched.
            pub #all: #list,
        }
        #implement!(#kind, #view, #all #(, #wire)*);
    }
}

/// `gate` gives the attribute that hides a group, by its module's name.
pub(super) fn resource_enum(types: &Types<'_>, gate: impl Fn(&str) -> TokenStream) -> TokenStream {
    let mut variants = Vec::new();
    let mut wire = Vec::new();
    for resource in &types.resources {
        let gate = gate(&resource.group_module);
        let variant = ident(&resource.variant);
        let path = [&resource.group_module, &resource.version_module, &resource.name].map(|part| ident(part));
        variants.push(quote!(#gate #variant(::std::boxed::Box<#(#path)::*>)));
        wire.push(quote!(#gate #variant(#(#path)::*)));
    }
    quote! {
        /// An object of any kind here. It decodes by its `apiVersion` and `kind`.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, clippy::enum_variant_names)]
        pub enum Resource { #(#variants),* }
        crdc_runtime::any_resource!(Resource #(, #wire)*);
    }
}
