//! The partial twins of structs and of kinds, for server-side apply.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::docs;
use super::fields::{self, Completeness, Speller};
use super::tokens::ident;
use crate::plan::types::{Encoding, Resource, Struct, StructField, Ty};

pub(super) fn of_struct<'a>(
    speller: &Speller<'_, 'a>,
    full: &Ident,
    twin: &Ident,
    body: &Struct<'a>,
) -> Vec<TokenStream> {
    let doc = format!(" A part of [`{full}`](struct@{full}): only the fields that are set are sent.");
    let declarations = body.fields.iter().map(|field| declaration(speller, field));
    let wire = fields::wire(&body.fields, Completeness::Twin);
    let implement = speller.scope.runtime("partial_object");
    let declaration = quote! {
        #[doc = #doc]
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct #twin { #(#declarations),* }
    };
    vec![declaration, quote!(#implement!(#twin, #full #(, #wire)*);), setters(speller, twin, body)]
}

pub(super) fn of_kind<'a>(speller: &Speller<'_, 'a>, resource: &Resource<'a>) -> TokenStream {
    let twin = &resource.twin;
    let scope = speller.scope;
    let full = ident(&resource.name);
    let name = ident(&twin.name);
    let doc = format!(" A part of [`{full}`](struct@{full}), for `Patch::Apply`: only what is set is sent.");
    let declarations = resource.body.fields.iter().map(|field| declaration(speller, field));
    let wire = fields::wire_of_kind(&resource.body.fields, Completeness::Twin);
    let meta = scope.runtime("ObjectMeta");
    let unfit = scope.runtime("Unfit");
    let implement = scope.runtime("partial_resource");
    let setters = setters(speller, &name, &resource.body);
    quote! {
        #[doc = #doc]
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct #name {
            /// Name, namespace, labels and the rest.
            pub metadata: #meta,
            #(#declarations,)*
            /// What an extracted or converted object held beyond its fields. It is sent with them.
            pub unfit: #unfit,
        }
        #implement!(#name, #full, DEFINITION, super::super::super::VALIDATOR #(, #wire)*);
        #setters
    }
}

fn declaration<'a>(speller: &Speller<'_, 'a>, field: &StructField<'a>) -> TokenStream {
    let docs = fields::field_docs(field);
    let name = ident(&field.name);
    let value = speller.rust_type(field.value_type(), Completeness::Twin);
    let ty = if field.encoding == Encoding::Rest { value } else { speller.scope.option(value) };
    quote!(#docs pub #name: #ty)
}

fn setters<'a>(speller: &Speller<'_, 'a>, twin: &Ident, body: &Struct<'a>) -> TokenStream {
    let mut methods = Vec::new();
    for field in &body.fields {
        let docs = docs(&format!("Sets `{}`.", field.name));
        let method = ident(&field.setter);
        let name = ident(&field.name);
        let Argument { ty, converted } = argument(speller, field.value_type());
        let value = if field.encoding == Encoding::Rest { converted } else { quote!(Some(#converted)) };
        methods.push(quote! {
            #docs
            #[must_use]
            pub fn #method(mut self, value: #ty) -> Self {
                self.#name = #value;
                self
            }
        });
    }
    quote!(impl #twin { #(#methods)* })
}

/// What a setter takes as `value`, and the expression that makes the field's type of it.
struct Argument {
    ty: TokenStream,
    converted: TokenStream,
}

fn argument<'a>(speller: &Speller<'_, 'a>, ty: &Ty<'a>) -> Argument {
    let scope = speller.scope;
    let into = |ty: &Ty<'a>| scope.impl_into(speller.rust_type(ty, Completeness::Twin));
    match ty {
        // A null is set through the field.
        Ty::Option(value) => {
            let Argument { ty, converted } = argument(speller, value);
            Argument { ty, converted: quote!(Some(#converted)) }
        }
        Ty::List(item) => {
            let collect = scope.runtime("support::collect_list");
            Argument { ty: scope.impl_into_iterator(into(item)), converted: quote!(#collect(value)) }
        }
        Ty::Map(value) => {
            let collect = scope.runtime("support::collect_map");
            let key = into(&Ty::String);
            let value = into(value);
            Argument { ty: scope.impl_into_iterator(quote!((#key, #value))), converted: quote!(#collect(value)) }
        }
        Ty::String | Ty::IntOrString | Ty::Json | Ty::Condition | Ty::Defined(_) => {
            Argument { ty: into(ty), converted: quote!(value.into()) }
        }
        Ty::Bool | Ty::Int | Ty::Float | Ty::JsonObject | Ty::ObjectMeta | Ty::Kubernetes(_) | Ty::Substitute(_) => {
            Argument { ty: speller.rust_type(ty, Completeness::Twin), converted: quote!(value) }
        }
    }
}
