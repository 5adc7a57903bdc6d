//! Structs and enums, each beside a module that holds the types of its fields.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::docs;
use super::fields::{self, Completeness, Speller};
use super::scope::Scope;
use super::tokens::{ident, source};
use super::{constructors, twins};
use crate::model::Step;
use crate::plan::types::{Body, Enum, JsonTrait, SharedType, Struct, Traits, TypeDefinition, Types, UNRECOGNIZED};

/// The names that a type brings into the module where it stands.
pub(super) fn names_of<'t>(definition: &'t TypeDefinition<'_>) -> impl Iterator<Item = &'t str> {
    [definition.name.as_str(), definition.module.as_str()].into_iter().chain(definition.twin.as_deref())
}

/// The module where the types of a struct's fields stand.
pub(super) fn scope_of<'t, 'a>(types: &'t Types<'a>, body: &Struct<'a>, depth: usize) -> Scope<'t> {
    Scope { names: body.nested.iter().flat_map(|&id| names_of(&types.definitions[id])).collect(), depth }
}

/// The items of that module, whose names are `scope`.
pub(super) fn nested<'a>(types: &Types<'a>, body: &Struct<'a>, scope: &Scope<'_>) -> TokenStream {
    let mut tokens = TokenStream::new();
    for &id in &body.nested {
        let definition = &types.definitions[id];
        match types.shared_as(id) {
            Some(shared) => tokens.extend(alias(definition, shared, scope)),
            None => tokens.extend(items(types, definition, scope)),
        }
    }
    tokens
}

/// A type and all that goes with it. The constant `DEFINITION` in its module describes the CRD that it comes from.
pub(super) fn items<'a>(types: &Types<'a>, definition: &TypeDefinition<'a>, scope: &Scope<'_>) -> Vec<TokenStream> {
    match &definition.body {
        Body::Struct(body) => structure(types, definition, body, scope),
        Body::Enum(body) => enumeration(definition, body, scope),
    }
}

/// The derives, and the user's attributes after them, as those of a derive's helpers must be.
pub(super) fn attributes(traits: &Traits<'_>, attributes: &[&str]) -> TokenStream {
    let derived = traits.derived.iter().map(|name| source(name));
    let attributes = fields::attributes(attributes);
    quote!(#[derive(#(#derived),*)] #attributes)
}

/// The traits that cannot be derived.
pub(super) fn implementations(traits: &Traits<'_>, name: &Ident, scope: &Scope<'_>) -> Vec<TokenStream> {
    let hash_by_wire = scope.runtime("hash_by_wire");
    let implement = |by_json: &JsonTrait| match by_json {
        JsonTrait::Eq => quote!(impl ::std::cmp::Eq for #name {}),
        JsonTrait::Hash => quote!(#hash_by_wire!(#name);),
    };
    traits.by_json.iter().map(implement).collect()
}

/// `from`, under the name `to`, as it stands in a `use`.
pub(super) fn renamed(from: &str, to: &str) -> TokenStream {
    let original = ident(from);
    let alias = ident(to);
    if from == to { quote!(#original) } else { quote!(#original as #alias) }
}

/// What follows the path in a `use` of these.
pub(super) fn imported(names: &[TokenStream]) -> TokenStream {
    if let [only] = names { only.clone() } else { quote!({#(#names),*}) }
}

fn alias(place: &TypeDefinition<'_>, shared: &SharedType<'_>, scope: &Scope<'_>) -> TokenStream {
    let module = ident(&shared.module);
    let shared = &shared.definition;
    let mut names = vec![renamed(&shared.name, &place.name)];
    if let (Some(shared_twin), Some(twin)) = (&shared.twin, &place.twin) {
        names.push(renamed(shared_twin, twin));
    }
    if matches!(&shared.body, Body::Struct(body) if !body.nested.is_empty()) {
        names.push(renamed(&shared.module, &place.module));
    }
    let path = scope.path_to_shared();
    let names = imported(&names);
    quote!(pub use #path::#module::#names;)
}

fn structure<'a>(
    types: &Types<'a>,
    definition: &TypeDefinition<'a>,
    body: &Struct<'a>,
    scope: &Scope<'_>,
) -> Vec<TokenStream> {
    let name = ident(&definition.name);
    let module = ident(&definition.module);
    let docs = docs(definition.description);
    let attributes = attributes(&definition.traits, &definition.attributes);
    let speller = Speller { types, scope, prefix: quote!(#module::) };
    let declarations = body.fields.iter().map(|field| speller.declaration(field));
    let wire = fields::wire(&body.fields, Completeness::Full);
    let object = scope.runtime("object");
    let pointer = pointer(&definition.path);
    let mut items = vec![
        quote!(#docs #attributes pub struct #name { #(#declarations),* }),
        quote!(#object!(#name, DEFINITION, #pointer #(, #wire)*);),
    ];
    items.extend(constructors::of_struct(&speller, &name, body));
    items.extend(implementations(&definition.traits, &name, scope));
    if let Some(twin) = &definition.twin {
        items.extend(twins::of_struct(&speller, &name, &ident(twin), body));
    }
    if !body.nested.is_empty() {
        let doc = format!(" The types of the fields of [`{name}`](struct@{name}).");
        let defines_types = body.nested.iter().any(|&id| types.shared_as(id).is_none());
        let import = if defines_types {
            quote!(
                use super::DEFINITION;
            )
        } else {
            quote!()
        };
        let nested = nested(types, body, &scope_of(types, body, scope.depth + 1));
        items.push(quote!(#[doc = #doc] pub mod #module { #import #nested }));
    }
    items
}

fn enumeration(definition: &TypeDefinition<'_>, body: &Enum<'_>, scope: &Scope<'_>) -> Vec<TokenStream> {
    let mut declarations = Vec::new();
    let mut wire = Vec::new();
    for (position, (variant, value)) in body.variants.iter().enumerate() {
        let variant = ident(variant);
        let note = docs(&format!("`{value:?}`"));
        let mark = if Some(position) == body.default { quote!(#[default]) } else { quote!() };
        declarations.push(quote!(#note #mark #variant));
        wire.push(quote!(#variant = #value));
    }
    let name = ident(&definition.name);
    let docs = docs(definition.description);
    let attributes = attributes(&definition.traits, &definition.attributes);
    let unrecognized = ident(UNRECOGNIZED);
    let string = scope.string();
    let string_enum = scope.runtime("string_enum");
    let pointer = pointer(&definition.path);
    let declaration = quote! {
        #docs #attributes
        pub enum #name {
            #(#declarations,)*
            /// A value that this version of the CRD does not list.
            #unrecognized(#string),
        }
    };
    vec![declaration, quote!(#string_enum!(#name, DEFINITION, #pointer #(, #wire)*);)]
}

/// Where a schema is in its kind's, as a JSON pointer.
fn pointer(path: &[Step<'_>]) -> String {
    let spell = |step: &Step<'_>| match step {
        Step::Property(name) => format!("/properties/{}", name.replace('~', "~0").replace('/', "~1")),
        Step::Items => "/items".to_owned(),
        Step::Values => "/additionalProperties".to_owned(),
    };
    path.iter().map(spell).collect()
}
