//! `new`, which takes what the schema requires and leaves the rest unset.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::fields::{Completeness, Speller};
use super::tokens::ident;
use crate::plan::types::{Resource, Struct, StructField, Ty};

/// A parameter, and the field that it sets.
struct Argument {
    parameter: TokenStream,
    initializer: TokenStream,
}

/// Nothing for a struct that requires no field, since that has `Default`.
pub(super) fn of_struct<'a>(speller: &Speller<'_, 'a>, name: &Ident, body: &Struct<'a>) -> Option<TokenStream> {
    let arguments: Vec<_> = body.required_fields().into_iter().map(|field| argument(speller, field)).collect();
    if arguments.is_empty() {
        return None;
    }
    let rest = if arguments.len() < body.fields.len() { unset_rest(speller) } else { quote!() };
    Some(constructor(name, " One that has only its required fields.", &arguments, rest))
}

pub(super) fn of_kind<'a>(speller: &Speller<'_, 'a>, resource: &Resource<'a>) -> TokenStream {
    let scope = speller.scope;
    let spec = resource.body.field("spec");
    let mut others = resource.body.required_fields();
    others.retain(|field| field.key != "spec");

    let mut name = "name".to_owned();
    while others.iter().any(|field| field.name == name) {
        name.insert_str(0, "object_");
    }
    let name = ident(&name);
    let text = scope.impl_into(scope.string());
    let named = scope.runtime("support::named");
    let mut arguments =
        vec![Argument { parameter: quote!(#name: #text), initializer: quote!(metadata: #named(#name.into())) }];
    arguments.extend(spec.map(|spec| spec_argument(speller, spec)));
    arguments.extend(others.iter().map(|field| argument(speller, field)));

    let doc = match (spec, others.is_empty()) {
        (Some(_), true) => " An object that has only a name and a spec.",
        (None, true) => " An object that has only a name.",
        (_, false) => " An object that has only a name and these fields.",
    };
    constructor(&ident(&resource.name), doc, &arguments, unset_rest(speller))
}

fn constructor(name: &Ident, doc: &str, arguments: &[Argument], rest: TokenStream) -> TokenStream {
    let parameters = arguments.iter().map(|argument| &argument.parameter);
    let initializers = arguments.iter().map(|argument| &argument.initializer);
    quote! {
        impl #name {
            #[doc = #doc]
            pub fn new(#(#parameters),*) -> Self {
                Self { #(#initializers,)* #rest }
            }
        }
    }
}

fn unset_rest(speller: &Speller<'_, '_>) -> TokenStream {
    let blank = speller.scope.runtime("support::Blank");
    quote!(..#blank::blank())
}

fn argument<'a>(speller: &Speller<'_, 'a>, field: &StructField<'a>) -> Argument {
    let name = ident(&field.name);
    let ty = speller.rust_type(&field.ty, Completeness::Full);
    if matches!(field.ty, Ty::String | Ty::IntOrString | Ty::Json) {
        let ty = speller.scope.impl_into(ty);
        return Argument { parameter: quote!(#name: #ty), initializer: quote!(#name: #name.into()) };
    }
    Argument { parameter: quote!(#name: #ty), initializer: quote!(#name) }
}

/// A kind takes its spec even where that is optional.
fn spec_argument<'a>(speller: &Speller<'_, 'a>, spec: &StructField<'a>) -> Argument {
    let (ty, initializer) = match &spec.ty {
        Ty::Option(value) => (&**value, quote!(spec: Some(spec))),
        required => (required, quote!(spec)),
    };
    let ty = speller.rust_type(ty, Completeness::Full);
    Argument { parameter: quote!(spec: #ty), initializer }
}
