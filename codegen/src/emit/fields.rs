//! The fields of a struct or of its twin: their types, their declarations, and how they are written in JSON.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::docs;
use super::scope::Scope;
use super::tokens::{ident, source};
use crate::plan::types::{Encoding, StructField, Ty, Types};

/// Which of a struct's two forms is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Completeness {
    Full,
    Twin,
}

/// Spells the types of the fields of one struct.
pub(super) struct Speller<'s, 'a> {
    pub types: &'s Types<'a>,
    /// Where the struct stands.
    pub scope: &'s Scope<'s>,
    /// Leads from there to the types of its fields.
    pub prefix: TokenStream,
}

impl<'a> Speller<'_, 'a> {
    pub fn declaration(&self, field: &StructField<'a>) -> TokenStream {
        let docs = field_docs(field);
        let attributes = attributes(&field.attributes);
        let name = ident(&field.name);
        let ty = self.rust_type(&field.ty, Completeness::Full);
        quote!(#docs #attributes pub #name: #ty)
    }

    pub fn rust_type(&self, ty: &Ty<'a>, form: Completeness) -> TokenStream {
        let scope = self.scope;
        match ty {
            Ty::Bool => quote!(bool),
            Ty::Int => quote!(i64),
            Ty::Float => quote!(f64),
            Ty::String => scope.string(),
            Ty::IntOrString => scope.runtime("IntOrString"),
            Ty::Json => scope.runtime("Json"),
            Ty::JsonObject => scope.runtime("JsonObject"),
            Ty::Condition => scope.runtime("Condition"),
            Ty::ObjectMeta => scope.runtime("ObjectMeta"),
            Ty::Option(value) => scope.option(self.rust_type(value, form)),
            Ty::List(item) => scope.vec(self.rust_type(item, form)),
            Ty::Map(value) => scope.map(self.rust_type(value, form)),
            Ty::Defined(id) => {
                let prefix = &self.prefix;
                let definition = &self.types.definitions[*id];
                let name = match &definition.twin {
                    Some(twin) if form == Completeness::Twin => ident(twin),
                    _ => ident(&definition.name),
                };
                quote!(#prefix #name)
            }
            Ty::Kubernetes(known) => scope.runtime(&format!("k8s_openapi::{}::{}", known.module, known.name)),
            Ty::Substitute(text) => source(text),
        }
    }
}

pub(super) fn field_docs(field: &StructField<'_>) -> TokenStream {
    docs_with_facts(field.description, &field.facts)
}

/// The description, and then a list of what the schema says.
pub(super) fn docs_with_facts(description: &str, facts: &[String]) -> TokenStream {
    let description = docs(description);
    let gap = if description.is_empty() || facts.is_empty() { quote!() } else { quote!(#[doc = ""]) };
    let facts = facts.iter().map(|fact| docs(&format!("- {fact}")));
    quote!(#description #gap #(#facts)*)
}

pub(super) fn attributes(sources: &[&str]) -> TokenStream {
    sources.iter().map(|text| source(text)).collect()
}

/// How the fields are written in JSON, in the words of the runtime's macros and in the order that they want.
pub(super) fn wire(fields: &[StructField<'_>], form: Completeness) -> Vec<TokenStream> {
    let mut sorted: Vec<_> = fields.iter().collect();
    sorted.sort_by_key(|field| (field.encoding != Encoding::Rest, field.key));
    sorted.into_iter().map(|field| wire_of(field, form)).collect()
}

/// The same for a kind, which has `metadata` too.
pub(super) fn wire_of_kind(fields: &[StructField<'_>], form: Completeness) -> Vec<TokenStream> {
    let before_metadata = fields.iter().filter(|field| field.encoding == Encoding::Rest || field.key < "metadata");
    let mut wire = wire(fields, form);
    wire.insert(before_metadata.count(), quote!(metadata metadata = "metadata"));
    wire
}

fn wire_of(field: &StructField<'_>, form: Completeness) -> TokenStream {
    let encoding = match (field.encoding, form) {
        (Encoding::Rest, _) => quote!(rest),
        (_, Completeness::Twin) if matches!(field.ty.innermost(), Ty::Kubernetes(_)) => quote!(sparse),
        (Encoding::Required, Completeness::Full) => quote!(required),
        (Encoding::Required | Encoding::Optional, _) => quote!(optional),
        (Encoding::CustomRequired, Completeness::Full) => quote!(custom_required),
        (Encoding::CustomRequired | Encoding::CustomOptional, _) => quote!(custom_optional),
    };
    let name = ident(&field.name);
    let key = field.key;
    quote!(#encoding #name = #key)
}
