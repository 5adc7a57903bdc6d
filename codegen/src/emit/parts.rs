//! What a kind gets for its list kind, its spec, its status and its conditions.

use crdc_runtime::support::Type;
use proc_macro2::TokenStream;
use quote::quote;

use super::fields::{Form, Speller};
use super::tokens::ident;
use crate::model::Schema;
use crate::plan::types::{Encoding, Resource, StructField, Ty};

pub(super) fn implementations<'a>(speller: &Speller<'_, 'a>, resource: &Resource<'a>) -> TokenStream {
    let scope = speller.scope;
    let name = ident(&resource.name);
    let field = |key: &str| resource.body.fields.iter().find(|field| field.key == key && field.name == key);
    let spell = |ty: &Ty<'a>| speller.rust_type(ty, Form::Full);

    let listable = scope.runtime("listable");
    let list_kind = match resource.crd.plain.text("spec.names.listKind") {
        "" => format!("{}List", resource.crd.kind),
        declared => declared.to_owned(),
    };
    let mut items = quote!(#listable!(#name, #list_kind););

    let with_spec = scope.runtime("with_spec");
    let spec = match field("spec").map(|spec| &spec.ty) {
        Some(Ty::Option(spec)) => {
            let spec = spell(spec);
            quote!(, optional, #spec)
        }
        Some(spec) => {
            let spec = spell(spec);
            quote!(, required, #spec)
        }
        None => quote!(),
    };
    items.extend(quote!(#with_spec!(#name #spec);));

    let Some(status) = field("status") else { return items };
    // kube's trait needs an `Option`.
    if let Ty::Option(ty) = &status.ty {
        let has_status = scope.runtime("has_status");
        let ty = spell(ty);
        items.extend(quote!(#has_status!(#name, #ty);));
    }
    if has_conditions(status, &resource.version.schema) {
        let has_conditions = scope.runtime("has_conditions");
        items.extend(quote!(#has_conditions!(#name);));
    }
    items
}

/// Whether `status.conditions` lists objects that have at least a type and a status.
fn has_conditions(status: &StructField<'_>, root: &Schema) -> bool {
    let list = root.property("status").and_then(|status| status.property("conditions"));
    let Some(condition) = list.and_then(|list| list.items.as_deref()) else { return false };
    let is_string = |name| condition.property(name).is_some_and(|member| member.ty == Type::String);
    let is_generated = matches!(status.encoding, Encoding::Required | Encoding::Optional);
    is_generated && is_string("type") && is_string("status")
}
