//! Each kind's own struct and its view of resolved references, and the enum of all kinds.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs::docs;
use super::fields::{self, Completeness, Speller};
use super::scope::Scope;
use super::tokens::ident;
use super::{constructors, parts, twins, types};
use crate::model::{Crd, spell};
use crate::plan::types::{Resource, ShortName, Types, VIEW};

pub(super) fn file<'a>(types: &Types<'a>, resource: &Resource<'a>) -> TokenStream {
    let Resource { crd, version, body, .. } = resource;
    let mut scope = types::scope_of(types, body, Scope::KIND_FILE);
    scope.names.insert(&resource.name);
    scope.names.extend(resource.short_names.iter().map(|short| short.name.as_str()));
    let speller = Speller { types, scope: &scope, prefix: quote!() };

    let name = ident(&resource.name);
    let description = match version.schema.description.as_str() {
        "" => &format!("A `{}` of `{}/{}`.", crd.kind, crd.group, version.name),
        description => description,
    };
    let docs = fields::docs_with_facts(description, &resource.facts);
    let attributes = types::attributes(&resource.traits, &resource.attributes);
    let implementations = types::implementations(&resource.traits, &name, &scope);
    let declarations = body.fields.iter().map(|field| speller.declaration(field));
    let wire = fields::wire_of_kind(&body.fields, Completeness::Full);
    let meta = scope.runtime("ObjectMeta");
    let unfit = scope.runtime("Unfit");
    let implement = scope.runtime("resource");
    let resource_scope = if crd.namespaced { quote!(NamespaceResourceScope) } else { quote!(ClusterResourceScope) };
    let definition = definition(resource, &format_ident!("DEFINITION"), "..", &scope);
    let parts = parts::implementations(&speller, resource);
    let view = view(resource, &scope);
    let conversions = conversions(types, resource, &scope);
    let twin = twins::of_kind(&speller, resource);
    let constructor = constructors::of_kind(&speller, resource);
    let checked = resource.checked.as_ref().map(|view| {
        let module = ident(&view.module);
        let doc = format!(" The types in which [`{name}::checked`] gives an object.");
        quote!(#[doc = #doc] pub mod #module;)
    });
    let short_names = resource.short_names.iter().map(|short| short_name(types, short));
    let nested = types::nested(types, body, &scope);
    quote! {
        #checked
        #(#short_names)*
        #definition
        #docs #attributes
        pub struct #name {
            /// Name, namespace, labels and the rest.
            pub metadata: #meta,
            #(#declarations,)*
            /// What a decoded object held beyond its fields. It is written back, and validated.
            pub unfit: #unfit,
        }
        #implement!(#name, DEFINITION, super::super::super::VALIDATOR, #resource_scope #(, #wire)*);
        #constructor
        #parts
        #view
        #conversions
        #(#implementations)*
        #twin
        #nested
    }
}

/// `TryFrom` each other version, if the kind has conversions.
fn conversions(types: &Types<'_>, resource: &Resource<'_>, scope: &Scope<'_>) -> TokenStream {
    let is_other = |other: &&Resource<'_>| other.crd.name == resource.crd.name && !std::ptr::eq(*other, resource);
    let mut items = TokenStream::new();
    for other in types.resources.iter().filter(|_| !resource.crd.legs.is_empty()).filter(is_other) {
        let implement = scope.runtime("converted_from");
        let [name, module, other] = [&resource.name, &other.version_module, &other.name].map(|word| ident(word));
        items.extend(quote!(#implement!(#name, super::super::#module::#other);));
    }
    items
}

/// For the top of a file that holds types. Descriptions are their authors' prose, and names are their authors' choice.
pub(super) fn allowed_lints() -> TokenStream {
    quote! {
        #![allow(dead_code, missing_docs, unused_imports, clippy::doc_lazy_continuation,
            clippy::doc_overindented_list_items, clippy::enum_variant_names, clippy::module_inception,
            clippy::too_many_arguments, clippy::type_complexity, clippy::upper_case_acronyms)]
    }
}

fn short_name<'a>(types: &Types<'a>, short: &ShortName<'a>) -> TokenStream {
    let modules = short.above.iter().map(|&id| ident(&types.definitions[id].module));
    let target = &types.definitions[short.target];
    let mut names = vec![types::renamed(&target.name, &short.name)];
    if let (Some(twin), Some(short_twin)) = (&target.twin, &short.twin) {
        names.push(types::renamed(twin, short_twin));
    }
    let names = types::imported(&names);
    quote!(pub use self::#(#modules::)* #names;)
}

/// The constant that describes a kind. `group_folder` leads from the file that it stands in to the CRD.
pub(super) fn definition(
    resource: &Resource<'_>,
    constant: &Ident,
    group_folder: &str,
    scope: &Scope<'_>,
) -> TokenStream {
    let Crd { group, kind, plural, name, short_names, .. } = resource.crd;
    let version = &resource.version.name;
    let definition = scope.runtime("support::Definition");
    let api_version = format!("{group}/{version}");
    let json = format!("{group_folder}/{plural}.json");
    quote! {
        const #constant: #definition = #definition {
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
        #[allow(dead_code, missing_docs, clippy::enum_variant_names)]
        pub enum Resource { #(#variants),* }
        crdc_runtime::any_resource!(Resource #(, #wire)*);
    }
}
