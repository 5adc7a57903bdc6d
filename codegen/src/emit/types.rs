//! Structs and enums, each beside a module that holds the types of its fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::docs;
use super::scope::Scope;
use super::tokens::{ident, source};
use crate::plan::types::{Body, Encoding, Enum, Struct, StructField, Ty, TypeDefinition, Types, UNRECOGNIZED};

/// The module where the types of a struct's fields stand.
pub(super) fn scope_of<'t, 'a>(types: &'t Types<'a>, body: &Struct<'a>) -> Scope<'t> {
    let nested = body.nested.iter().map(|&id| &types.definitions[id]);
    Scope(nested.flat_map(|definition| [definition.name.as_str(), definition.module.as_str()]).collect())
}

/// The items of that module, whose names are `scope`.
pub(super) fn nested<'a>(types: &Types<'a>, body: &Struct<'a>, scope: &Scope<'_>) -> TokenStream {
    let item = |definition: &TypeDefinition<'a>| match &definition.body {
        Body::Struct(body) => structure(types, definition, body, scope),
        Body::Enum(body) => enumeration(definition, body, scope),
    };
    body.nested.iter().map(|&id| item(&types.definitions[id])).collect()
}

/// The field of a struct that stands in `scope`. `prefix` leads from there to the types of its fields.
pub(super) fn declaration<'a>(
    types: &Types<'a>,
    field: &StructField<'a>,
    scope: &Scope<'_>,
    prefix: &TokenStream,
) -> TokenStream {
    let docs = docs(field.description);
    let name = ident(&field.name);
    let ty = rust_type(types, &field.ty, scope, prefix);
    quote!(#docs pub #name: #ty)
}

/// How the field is written in JSON, in the words of the runtime's macros.
pub(super) fn wire(field: &StructField<'_>) -> TokenStream {
    let encoding = match field.encoding {
        Encoding::Required => quote!(required),
        Encoding::Optional => quote!(optional),
        Encoding::CustomRequired => quote!(custom_required),
        Encoding::CustomOptional => quote!(custom_optional),
        Encoding::Rest => quote!(rest),
    };
    let name = ident(&field.name);
    let key = field.key;
    quote!(#encoding #name = #key)
}

pub(super) fn derives(traits: &[&str]) -> TokenStream {
    let traits = traits.iter().map(|name| source(name));
    quote!(#[derive(#(#traits),*)])
}

pub(super) fn rust_type<'a>(types: &Types<'a>, ty: &Ty<'a>, scope: &Scope<'_>, prefix: &TokenStream) -> TokenStream {
    let inner = |ty| rust_type(types, ty, scope, prefix);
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
        Ty::Option(value) => scope.option(inner(value)),
        Ty::List(item) => scope.vec(inner(item)),
        Ty::Map(value) => scope.map(inner(value)),
        Ty::Defined(id) => {
            let name = ident(&types.definitions[*id].name);
            quote!(#prefix #name)
        }
        Ty::Substitute(text) => source(text),
    }
}

fn structure<'a>(
    types: &Types<'a>,
    definition: &TypeDefinition<'a>,
    body: &Struct<'a>,
    scope: &Scope<'_>,
) -> TokenStream {
    let name = ident(&definition.name);
    let module = ident(&definition.module);
    let docs = docs(definition.description);
    let derives = derives(&definition.derives);
    let prefix = quote!(#module::);
    let declarations = body.fields.iter().map(|field| declaration(types, field, scope, &prefix));
    let wire = body.fields.iter().map(wire);
    let object = scope.runtime("object");
    let pointer = &definition.pointer;
    let mut items = quote! {
        #docs #derives
        pub struct #name { #(#declarations),* }
        #object!(#name, DEFINITION, #pointer #(, #wire)*);
    };
    if !body.nested.is_empty() {
        let doc = format!(" The types of the fields of [`{name}`](struct@{name}).");
        let nested = nested(types, body, &scope_of(types, body));
        items.extend(quote!(#[doc = #doc] pub mod #module { use super::DEFINITION; #nested }));
    }
    items
}

fn enumeration(definition: &TypeDefinition<'_>, body: &Enum<'_>, scope: &Scope<'_>) -> TokenStream {
    let mut declarations = Vec::new();
    let mut wire = Vec::new();
    for (position, (variant, value)) in body.variants.iter().enumerate() {
        let variant = ident(variant);
        let note = docs(&format!("`{value:?}`"));
        let mark = if position == body.default { quote!(#[default]) } else { quote!() };
        declarations.push(quote!(#note #mark #variant));
        wire.push(quote!(#variant = #value));
    }
    let name = ident(&definition.name);
    let docs = docs(definition.description);
    let derives = derives(&definition.derives);
    let unrecognized = ident(UNRECOGNIZED);
    let string = scope.string();
    let string_enum = scope.runtime("string_enum");
    let pointer = &definition.pointer;
    quote! {
        #docs #derives
        pub enum #name {
            #(#declarations,)*
            /// A value that this version of the CRD does not list.
            #unrecognized(#string),
        }
        #string_enum!(#name, DEFINITION, #pointer #(, #wire)*);
    }
}
