//! Structs and enums. A type is named after its field, in a module named after the field above.

use std::collections::HashSet;

use crdc_runtime::support::Type;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::docs;
use crate::customize::Customizations;
use crate::model::{Additional, Schema, Step};
use crate::name;

const UNRECOGNIZED: &str = "Unrecognized";
const REST: &str = "other_fields";
const TYPE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

pub(super) struct Types<'a> {
    pub kind: &'a str,
    pub customizations: &'a Customizations,
    /// From the root to the schema at hand.
    pub path: Vec<Step<'a>>,
}

/// The names in one module, which can hide those of the prelude and of other crates.
#[derive(Default)]
pub(super) struct Scope(pub HashSet<String>);

impl Scope {
    /// `short`, unless its first part means something else here.
    pub fn name(&self, short: &str, full: &str) -> TokenStream {
        let hidden = self.0.contains(short.split("::").next().unwrap_or(short));
        (if hidden { full } else { short }).parse().unwrap_or_default()
    }

    pub fn runtime(&self, name: &str) -> TokenStream {
        self.name(&format!("crdc_runtime::{name}"), &format!("::crdc_runtime::{name}"))
    }

    pub fn generic(&self, name: &str, module: &str, argument: TokenStream) -> TokenStream {
        let name = self.name(name, &format!("::std::{module}::{name}"));
        quote!(#name<#argument>)
    }

    pub fn string(&self) -> TokenStream {
        self.name("String", "::std::string::String")
    }

    fn map(&self, value: TokenStream) -> TokenStream {
        let (map, key) = (self.name("std::collections::BTreeMap", "::std::collections::BTreeMap"), self.string());
        quote!(#map<#key, #value>)
    }
}

/// A property and the names that it gives to its field, its type and the module of that type's own types.
pub(super) struct Member<'a> {
    key: &'a str,
    schema: &'a Schema,
    required: bool,
    field: String,
    type_name: String,
    module: String,
}

/// The fields of a struct, and how they are written in JSON.
#[derive(Default)]
pub(super) struct Fields {
    pub declarations: Vec<TokenStream>,
    pub wire: Vec<TokenStream>,
}

/// `reserved` are the field names and the type names that the struct's own parts take.
pub(super) fn members<'a>(schema: &'a Schema, reserved: (&[&str], &[&str])) -> Vec<Member<'a>> {
    let own = schema.properties.iter().filter(|(key, _)| !(schema.resource && TYPE_FIELDS.contains(&key.as_str())));
    let (keys, schemas): (Vec<_>, Vec<_>) = own.map(|(key, schema)| (key.as_str(), schema)).unzip();
    let implied = ["api_version", "kind", "metadata"].into_iter().filter(|_| schema.resource);
    let taken: Vec<_> =
        implied.chain(keeps_other_fields(schema).then_some(REST)).chain(reserved.0.iter().copied()).collect();
    let fields = name::settle(&keys, &taken, name::field);
    let settled: Vec<_> = fields.iter().map(String::as_str).collect();
    let names =
        name::settle(&settled, reserved.1, name::type_name).into_iter().zip(name::settle(&settled, &[], name::module));
    let member = |((key, property), (field, (type_name, module))): ((&'a str, &'a Schema), _)| Member {
        key,
        schema: property,
        required: schema.requires(key) && property.default.is_none(),
        field,
        type_name,
        module,
    };
    keys.into_iter().zip(schemas).zip(fields.into_iter().zip(names)).map(member).collect()
}

fn keeps_other_fields(schema: &Schema) -> bool {
    schema.preserve || matches!(schema.additional, Additional::Allowed)
}

fn is_struct(schema: &Schema) -> bool {
    let is_map =
        schema.values().is_some() || schema.properties.is_empty() && keeps_other_fields(schema) && !schema.resource;
    schema.ty == Type::Object && !is_map
}

fn enum_values(schema: &Schema) -> Vec<&str> {
    let mut seen = HashSet::new();
    let values = schema.enumeration.iter().filter_map(|member| member.as_str()).filter(|value| seen.insert(*value));
    values.filter(|_| schema.ty == Type::String).collect()
}

/// Whether the schema is exactly that of Kubernetes' `Condition`.
fn is_condition(schema: &Schema) -> bool {
    const STRINGS: [&str; 5] = ["lastTransitionTime", "message", "reason", "status", "type"];
    let plain = |name: &str, ty| {
        schema.property(name).is_some_and(|field| field.ty == ty && !field.nullable && field.default.is_none())
    };
    let statuses = |status: &Schema| {
        enum_values(status).into_iter().collect::<HashSet<_>>() == ["True", "False", "Unknown"].into()
    };
    schema.properties.len() == 6
        && !keeps_other_fields(schema)
        && !schema.resource
        && STRINGS.iter().all(|name| plain(name, Type::String) && schema.requires(name))
        && plain("observedGeneration", Type::Integer)
        && !schema.requires("observedGeneration")
        && schema
            .properties
            .iter()
            .all(|(name, field)| if name == "status" { statuses(field) } else { field.enumeration.is_empty() })
}

/// The schema inside any lists and maps.
fn innermost(schema: &Schema) -> &Schema {
    schema.items.as_deref().filter(|_| schema.ty == Type::Array).or(schema.values()).map_or(schema, innermost)
}

impl Member<'_> {
    fn defines_a_type(&self) -> bool {
        let inner = innermost(self.schema);
        is_struct(inner) && !is_condition(inner) || !enum_values(inner).is_empty()
    }
}

pub(super) fn scope(members: &[Member<'_>]) -> Scope {
    let defining = members.iter().filter(|member| member.defines_a_type());
    Scope(defining.flat_map(|member| [member.type_name.clone(), member.module.clone()]).collect())
}

impl<'a> Types<'a> {
    /// The fields of a struct that stands in `outer`, and the items of the module where their types stand.
    /// That module's scope is `inner`, and `prefix` leads to it.
    pub fn fields(
        &mut self,
        schema: &'a Schema,
        members: &[Member<'a>],
        (outer, inner): (&Scope, &Scope),
        prefix: &TokenStream,
    ) -> (Fields, Vec<TokenStream>) {
        let (mut fields, mut items) = (Fields::default(), Vec::new());
        for member in members {
            self.path.push(Step::Property(member.key));
            let (mut ty, custom) = self.value(member.schema, member, (outer, inner), prefix, &mut items);
            self.path.pop();
            if !member.required {
                ty = outer.generic("Option", "option", ty);
            }
            let mode = format_ident!(
                "{}{}",
                if custom { "custom_" } else { "" },
                if member.required { "required" } else { "optional" }
            );
            let (docs, field, key) = (docs(&member.schema.description), name::ident(&member.field), member.key);
            fields.declarations.push(quote!(#docs pub #field: #ty));
            fields.wire.push(quote!(#mode #field = #key));
        }
        if keeps_other_fields(schema) {
            let (field, ty) = (format_ident!("{REST}"), outer.runtime("JsonObject"));
            fields
                .declarations
                .push(quote!(#[doc = " The fields that the schema keeps without naming them."] pub #field: #ty));
            fields.wire.push(quote!(rest #field = "*"));
        }
        (fields, items)
    }

    /// The type of a value, and whether it holds a type that the user supplied.
    fn value(
        &mut self,
        schema: &'a Schema,
        member: &Member<'a>,
        scopes @ (outer, inner): (&Scope, &Scope),
        prefix: &TokenStream,
        items: &mut Vec<TokenStream>,
    ) -> (TokenStream, bool) {
        let substitute = self.customizations.substitute(self.kind, &self.path);
        let mut custom = substitute.is_some();
        let mut element = |step, schema| {
            self.path.push(step);
            let ty;
            (ty, custom) = self.value(schema, member, scopes, prefix, items);
            self.path.pop();
            ty
        };
        let type_name = format_ident!("{}", member.type_name);
        let ty = match (substitute, schema.ty, schema.items.as_deref(), schema.values()) {
            (Some(substitute), ..) => substitute,
            (_, Type::Any, ..) => return (outer.runtime("Json"), false),
            (_, Type::Array, Some(schema), _) => outer.generic("Vec", "vec", element(Step::Items, schema)),
            (_, Type::Object, _, Some(schema)) => outer.map(element(Step::Values, schema)),
            (_, Type::Object, ..) if is_condition(schema) => outer.runtime("Condition"),
            (_, Type::Object, ..) if is_struct(schema) => {
                items.push(self.structure(schema, member, inner));
                quote!(#prefix #type_name)
            }
            (_, Type::Object | Type::Array, ..) => outer.runtime("JsonObject"),
            (_, Type::String, ..) if !enum_values(schema).is_empty() => {
                items.push(self.enumeration(schema, member, inner));
                quote!(#prefix #type_name)
            }
            (_, Type::String, ..) => outer.string(),
            (_, Type::IntOrString, ..) => outer.runtime("IntOrString"),
            (_, Type::Integer, ..) => quote!(i64),
            (_, Type::Number, ..) => quote!(f64),
            (_, Type::Boolean, ..) => quote!(bool),
        };
        (if schema.nullable { outer.generic("Option", "option", ty) } else { ty }, custom)
    }

    /// `built_in`, and the traits that the user asked for.
    pub fn derives(&self, built_in: &[&str]) -> TokenStream {
        let mut traits = built_in.to_vec();
        for added in self.customizations.derives(self.kind, &self.path) {
            traits.extend((!traits.contains(&added)).then_some(added));
        }
        let traits = traits.iter().map(|name| name.parse::<TokenStream>().unwrap_or_default());
        quote!(#[derive(#(#traits),*)])
    }

    /// Where the schema at hand is in the CRD's, as a JSON pointer.
    fn pointer(&self) -> String {
        let step = |step: &Step<'_>| match step {
            Step::Property(name) => format!("/properties/{}", name.replace('~', "~0").replace('/', "~1")),
            Step::Items => "/items".to_owned(),
            Step::Values => "/additionalProperties".to_owned(),
        };
        self.path.iter().map(step).collect()
    }

    fn structure(&mut self, schema: &'a Schema, member: &Member<'a>, scope: &Scope) -> TokenStream {
        let (name, module) = (format_ident!("{}", member.type_name), format_ident!("{}", member.module));
        let members = members(schema, (&[], &[]));
        let (mut fields, items) = self.fields(schema, &members, (scope, &self::scope(&members)), &quote!(#module::));
        if schema.resource {
            let (string, meta) = (scope.string(), scope.generic("Option", "option", scope.runtime("ObjectMeta")));
            fields.declarations.insert(0, quote!(pub api_version: #string, pub kind: #string, pub metadata: #meta));
            fields.wire.insert(0, quote!(required api_version = "apiVersion", required kind = "kind", custom_optional metadata = "metadata"));
        }
        let (Fields { declarations, wire }, pointer) = (fields, self.pointer());
        let (docs, derives) = (type_docs(schema, member), self.derives(&["Clone", "Debug", "Default", "PartialEq"]));
        let (object, doc) =
            (scope.runtime("object"), format!(" The types of the fields of [`{name}`](struct@{name})."));
        let module =
            (!items.is_empty()).then(|| quote!(#[doc = #doc] pub mod #module { use super::DEFINITION; #(#items)* }));
        quote! {
            #docs #derives
            pub struct #name { #(#declarations),* }
            #object!(#name, DEFINITION, #pointer #(, #wire)*);
            #module
        }
    }

    fn enumeration(&self, schema: &Schema, member: &Member<'_>, scope: &Scope) -> TokenStream {
        let values = enum_values(schema);
        let variants: Vec<_> = name::settle(&values, &[UNRECOGNIZED], name::type_name)
            .iter()
            .map(|name| format_ident!("{name}"))
            .collect();
        let default =
            schema.default.as_ref().and_then(|default| values.iter().position(|value| default.as_str() == Some(value)));
        let marks = (0..values.len()).map(|position| (position == default.unwrap_or(0)).then(|| quote!(#[default])));
        let notes = values.iter().map(|value| docs(&format!("`{value:?}`")));
        let (name, string, pointer) = (format_ident!("{}", member.type_name), scope.string(), self.pointer());
        let (docs, derives) =
            (type_docs(schema, member), self.derives(&["Clone", "Debug", "Default", "PartialEq", "Eq", "Hash"]));
        let string_enum = scope.runtime("string_enum");
        quote! {
            #docs #derives
            pub enum #name {
                #(#notes #marks #variants,)*
                /// A value that this version of the CRD does not list.
                Unrecognized(#string),
            }
            #string_enum!(#name, DEFINITION, #pointer #(, #variants = #values)*);
        }
    }
}

/// The first paragraph; the field has the whole text.
fn type_docs(schema: &Schema, member: &Member<'_>) -> TokenStream {
    match (std::ptr::eq(schema, member.schema), schema.description.is_empty()) {
        (false, false) => docs(&schema.description),
        _ => docs(member.schema.description.trim().split("\n\n").next().unwrap_or_default()),
    }
}
