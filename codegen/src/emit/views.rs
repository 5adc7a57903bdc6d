//! The file of a kind's checked view.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::docs::docs;
use super::fields::{self, Speller};
use super::scope::Scope;
use super::tokens::{ident, source};
use super::{kinds, types};
use crate::plan::types::{Resource, Types};
use crate::plan::views::{
    Address, Alias, CheckedView, Field, Payload, Provenance, Sign, Variant, ViewBody, ViewTy, ViewType,
};

/// What stands in one module of the view.
#[derive(Default)]
struct Module<'v, 'a> {
    types: Vec<&'v ViewType<'a>>,
    aliases: Vec<&'v Alias>,
    children: BTreeMap<&'v str, Module<'v, 'a>>,
}

impl<'v> Module<'v, '_> {
    fn at(&mut self, address: &'v Address) -> &mut Self {
        address.modules.iter().fold(self, |module, name| module.children.entry(name).or_default())
    }

    fn names(&self) -> HashSet<&'v str> {
        let addresses = self.types.iter().map(|ty| &ty.address).chain(self.aliases.iter().map(|alias| &alias.address));
        addresses.map(|address| address.name.as_str()).chain(self.children.keys().copied()).collect()
    }
}

struct Writer<'v, 'a> {
    types: &'v Types<'a>,
    view: &'v CheckedView<'a>,
    /// From the view's module to the one being written.
    modules: Vec<&'v str>,
    scope: Scope<'v>,
}

pub(super) fn file<'a>(types: &Types<'a>, resource: &Resource<'a>, view: &CheckedView<'a>) -> TokenStream {
    let mut root = Module::default();
    for ty in &view.types {
        root.at(&ty.address).types.push(ty);
    }
    for alias in &view.aliases {
        root.at(&alias.address).aliases.push(alias);
    }
    let mut names = root.names();
    names.insert(&resource.name);
    let writer = Writer { types, view, modules: Vec::new(), scope: Scope { names, depth: Scope::KIND_FILE + 1 } };

    let name = ident(&resource.name);
    let doc =
        format!(" A [`{name}`](struct@super::{name}) as its `checked` method gives it. It cannot be written back.");
    let allowed_lints = kinds::allowed_lints();
    let structure = writer.structure(&resource.name, quote!(#[doc = #doc]), &view.fields);
    let implement = writer.scope.runtime("checked_resource");
    let status = view.status.iter().map(|status| writer.rust_type(status));
    let items = writer.items(&root);
    quote! {
        #allowed_lints
        #![allow(clippy::large_enum_variant)]
        #structure
        #implement!(super::#name, #name #(, #status)*);
        #items
    }
}

impl<'v, 'a> Writer<'v, 'a> {
    fn items(&self, module: &Module<'v, 'a>) -> TokenStream {
        let mut tokens = TokenStream::new();
        for alias in &module.aliases {
            let target = &self.view.types[alias.target].address;
            let path = self.path_to(target);
            let name = types::renamed(&target.name, &alias.address.name);
            tokens.extend(quote!(pub use self::#path #name;));
        }
        for ty in &module.types {
            let name = &ty.address.name;
            let docs = docs(ty.description);
            tokens.extend(match &ty.form {
                ViewBody::Struct(fields) => self.structure(name, docs, fields),
                ViewBody::Values(variants) => self.values(name, docs, variants),
                ViewBody::Choice(variants) => self.choice(name, docs, variants),
            });
        }
        for (name, child) in &module.children {
            let scope = Scope { names: child.names(), depth: self.scope.depth + 1 };
            let modules = [self.modules.as_slice(), &[name]].concat();
            let items = Self { modules, scope, ..*self }.items(child);
            let doc = format!(" The types below `{name}`.");
            let name = ident(name);
            tokens.extend(quote!(#[doc = #doc] pub mod #name { #items }));
        }
        tokens
    }

    fn structure(&self, name: &str, docs: TokenStream, fields: &[Field<'a>]) -> TokenStream {
        let name = ident(name);
        let declarations = fields.iter().map(|field| self.declaration(field, quote!(pub)));
        let readings = fields.iter().map(named_reading);
        let implement = self.scope.runtime("checked_object");
        quote! {
            #docs
            #[derive(Clone, Debug, PartialEq)]
            pub struct #name { #(#declarations),* }
            #implement!(#name #(, #readings)*);
        }
    }

    fn values(&self, name: &str, type_docs: TokenStream, variants: &[(String, &str)]) -> TokenStream {
        let name = ident(name);
        let notes = variants.iter().map(|(_, value)| docs(&format!("`{value:?}`")));
        let names: Vec<_> = variants.iter().map(|(variant, _)| ident(variant)).collect();
        let values = variants.iter().map(|(_, value)| value);
        let implement = self.scope.runtime("checked_enum");
        quote! {
            #type_docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum #name { #(#notes #names),* }
            #implement!(#name #(, #names = #values)*);
        }
    }

    fn choice(&self, name: &str, type_docs: TokenStream, variants: &[Variant<'a>]) -> TokenStream {
        let mut declarations = Vec::new();
        let mut readings = Vec::new();
        for variant in variants {
            let name = ident(&variant.name);
            let (sign, path) = match &variant.sign {
                Sign::Present(path) => (quote!(Present), path),
                Sign::Filled(path) => (quote!(Filled), path),
            };
            let note = docs(&format!("`{}` is set.", path.join(".")));
            match &variant.payload {
                Payload::Value(field) => {
                    let description = docs(field.description);
                    let docs = if description.is_empty() { note } else { description };
                    let ty = self.rust_type(&field.ty);
                    let position = Literal::usize_unsuffixed(0);
                    let reading = reading(field);
                    declarations.push(quote!(#docs #name(#ty)));
                    readings.push(quote!(#sign([#(#path),*]) => #name { #position = #reading }));
                }
                Payload::Fields(fields) => {
                    let own = fields.iter().map(|field| self.declaration(field, quote!()));
                    let own_readings = fields.iter().map(named_reading);
                    declarations.push(quote!(#note #name { #(#own),* }));
                    readings.push(quote!(#sign([#(#path),*]) => #name { #(#own_readings),* }));
                }
            }
        }
        let name = ident(name);
        let implement = self.scope.runtime("checked_choice");
        quote! {
            #type_docs
            #[derive(Clone, Debug, PartialEq)]
            pub enum #name { #(#declarations),* }
            #implement!(#name #(, #readings)*);
        }
    }

    fn declaration(&self, field: &Field<'a>, visibility: TokenStream) -> TokenStream {
        let docs = docs(field.description);
        let name = ident(&field.name);
        let ty = self.rust_type(&field.ty);
        quote!(#docs #visibility #name: #ty)
    }

    fn rust_type(&self, ty: &ViewTy<'a>) -> TokenStream {
        let scope = &self.scope;
        match ty {
            ViewTy::Plain(ty) => {
                Speller { types: self.types, scope, prefix: quote!() }.rust_type(ty, fields::Completeness::Full)
            }
            ViewTy::Integer(name) => source(name),
            ViewTy::Timestamp => scope.runtime("k8s_openapi::jiff::Timestamp"),
            ViewTy::Date => scope.runtime("k8s_openapi::jiff::civil::Date"),
            ViewTy::Duration => scope.duration(),
            ViewTy::Bytes => scope.vec(quote!(u8)),
            ViewTy::Quantity => scope.runtime("k8s_openapi::apimachinery::pkg::api::resource::Quantity"),
            ViewTy::Option(value) => scope.option(self.rust_type(value)),
            ViewTy::List(item) => scope.vec(self.rust_type(item)),
            ViewTy::Map(value) => scope.map(self.rust_type(value)),
            ViewTy::Own(position) => {
                let address = &self.view.types[*position].address;
                let path = self.path_to(address);
                let name = ident(&address.name);
                quote!(#path #name)
            }
        }
    }

    /// The modules that lead from here to a type, each with `::` after it.
    fn path_to(&self, address: &Address) -> TokenStream {
        let common = self.modules.iter().zip(&address.modules).take_while(|(here, there)| *here == there).count();
        let up = self.modules[common..].iter().map(|_| quote!(super));
        let down = address.modules[common..].iter().map(|module| ident(module));
        quote!(#(#up::)* #(#down::)*)
    }
}

fn named_reading(field: &Field<'_>) -> TokenStream {
    let name = ident(&field.name);
    let reading = reading(field);
    quote!(#name = #reading)
}

/// The runtime's method that reads a field, with its argument.
fn reading(field: &Field<'_>) -> TokenStream {
    match &field.source {
        Provenance::Member(path) if field.ty.is_custom() => quote!(custom([#(#path),*])),
        Provenance::Member(path) => quote!(field([#(#path),*])),
        Provenance::Rest(named) => quote!(rest([#(#named),*])),
        Provenance::Choice if matches!(field.ty, ViewTy::Option(_)) => quote!(optional_choice()),
        Provenance::Choice => quote!(choice()),
    }
}
