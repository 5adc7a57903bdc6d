//! Structs and enums. A type is named after its field, in a module named after the field above.

use crdc_core::support::Type;

use super::recognize::{enum_values, is_condition, is_free_form, keeps_other_fields};
use super::{facts, kubernetes, traits};
use crate::customize::Customizations;
use crate::model::{Schema, Step};
use crate::name;
use crate::plan::table::Table;
use crate::plan::types::{
    Body, Encoding, Enum, KubernetesType, Struct, StructField, Ty, TypeDefinition, TypeId, UNRECOGNIZED,
};

const REST: &str = "other_fields";

pub(super) struct TypePlanner<'t, 'a> {
    kind: &'a str,
    customizations: &'a Customizations,
    definitions: &'t mut Table<TypeDefinition<'a>>,
    /// From the root to the schema at hand.
    path: Vec<Step<'a>>,
}

/// The names that a struct's own parts take.
#[derive(Default)]
pub(super) struct Reserved<'r> {
    pub fields: &'r [&'r str],
    pub types: &'r [&'r str],
    /// Only other twins give way to this one.
    pub twin: Option<&'r str>,
    pub setters: &'r [&'r str],
}

/// A property, and the names that it gives to its field, its type and the module of that type's own types.
struct Member<'a> {
    key: &'a str,
    schema: &'a Schema,
    field: String,
    type_name: String,
    twin: String,
    module: String,
}

impl<'t, 'a> TypePlanner<'t, 'a> {
    pub fn new(
        kind: &'a str,
        customizations: &'a Customizations,
        definitions: &'t mut Table<TypeDefinition<'a>>,
    ) -> Self {
        Self { kind, customizations, definitions, path: Vec::new() }
    }

    /// The fields of an object. Those of a kind's own struct leave out its type and metadata.
    pub fn structure(&mut self, schema: &'a Schema, reserved: &Reserved<'_>) -> Struct<'a> {
        let mut body = Struct::default();
        if schema.resource && !self.path.is_empty() {
            body.fields.extend([
                plain_field("api_version", "apiVersion", Ty::String, Encoding::Required),
                plain_field("kind", "kind", Ty::String, Encoding::Required),
                plain_field("metadata", "metadata", Ty::Option(Box::new(Ty::ObjectMeta)), Encoding::CustomOptional),
            ]);
        }
        for member in members(schema, reserved) {
            self.path.push(Step::Property(member.key));
            let field = self.field(&member, schema);
            self.path.pop();
            if let Ty::Defined(id) = field.ty.innermost() {
                body.nested.push(*id);
            }
            body.fields.push(field);
        }
        if keeps_other_fields(schema) {
            let description = "The fields that the schema keeps without naming them.";
            body.fields.push(StructField { description, ..plain_field(REST, "*", Ty::JsonObject, Encoding::Rest) });
        }

        let names: Vec<_> = body.fields.iter().map(|field| field.name.as_str()).collect();
        let setters = name::settle(&names, reserved.setters, name::setter);
        for (field, setter) in body.fields.iter_mut().zip(setters) {
            field.setter = setter;
        }
        body
    }

    fn field(&mut self, member: &Member<'a>, parent: &Schema) -> StructField<'a> {
        let is_required = parent.requires(member.key) && member.schema.default.is_none();
        let mut ty = self.type_here(member.schema, member);
        let is_flattened = self.customizations.flat_options && matches!(ty, Ty::Option(_));
        if !is_required && !is_flattened {
            ty = Ty::Option(Box::new(ty));
        }
        let encoding = match (ty.innermost(), is_required) {
            (Ty::Substitute(_) | Ty::Kubernetes(KubernetesType { is_wired: false, .. }), true) => {
                Encoding::CustomRequired
            }
            (Ty::Substitute(_) | Ty::Kubernetes(KubernetesType { is_wired: false, .. }), false) => {
                Encoding::CustomOptional
            }
            (_, true) => Encoding::Required,
            (_, false) => Encoding::Optional,
        };
        StructField {
            description: &member.schema.description,
            facts: facts::of_field(member.key, member.schema, parent, &ty),
            attributes: self.customizations.field_attributes(self.kind, &self.path),
            ..plain_field(&member.field, member.key, ty, encoding)
        }
    }

    /// The type of the value one step down.
    fn below(&mut self, step: Step<'a>, schema: &'a Schema, member: &Member<'a>) -> Box<Ty<'a>> {
        self.path.push(step);
        let ty = self.type_here(schema, member);
        self.path.pop();
        Box::new(ty)
    }

    /// `member` is the nearest property, which names any new type.
    fn type_here(&mut self, schema: &'a Schema, member: &Member<'a>) -> Ty<'a> {
        let ty = if let Some(source) = self.customizations.substitute(self.kind, &self.path) {
            Ty::Substitute(source)
        } else if let Some(known) = self.kubernetes_type(schema, member) {
            Ty::Kubernetes(known)
        } else {
            self.natural_type(schema, member)
        };
        // `Json` has a null of its own.
        if schema.nullable && !matches!(ty, Ty::Json) { Ty::Option(Box::new(ty)) } else { ty }
    }

    /// Nothing if the user chose another type here or anywhere inside.
    fn kubernetes_type(&self, schema: &'a Schema, member: &Member<'a>) -> Option<KubernetesType> {
        let known = kubernetes::recognize(member.key, schema)?.ty;
        let mut is_ruled_out = false;
        if self.customizations.limits_k8s_types() {
            schema.walk(&mut |inside, _| {
                is_ruled_out |= self.customizations.rules_out_k8s_type(self.kind, &[&self.path, inside].concat());
            });
        }
        if is_ruled_out { None } else { Some(known) }
    }

    fn natural_type(&mut self, schema: &'a Schema, member: &Member<'a>) -> Ty<'a> {
        match schema.ty {
            Type::Any => Ty::Json,
            Type::Array => match schema.items.as_deref() {
                Some(items) => Ty::List(self.below(Step::Items, items, member)),
                None => Ty::JsonObject,
            },
            Type::Object => match schema.values() {
                Some(values) => Ty::Map(self.below(Step::Values, values, member)),
                None if is_condition(schema) => Ty::Condition,
                None if is_free_form(schema) => Ty::JsonObject,
                None => {
                    let body = self.structure(schema, &Reserved::default());
                    Ty::Defined(self.define(schema, member, Body::Struct(body)))
                }
            },
            Type::String if enum_values(schema).is_empty() => Ty::String,
            Type::String => Ty::Defined(self.define(schema, member, Body::Enum(enumeration(schema)))),
            Type::IntOrString => Ty::IntOrString,
            Type::Integer => Ty::Int,
            Type::Number => Ty::Float,
            Type::Boolean => Ty::Bool,
        }
    }

    fn define(&mut self, schema: &'a Schema, member: &Member<'a>, body: Body<'a>) -> TypeId<'a> {
        // The field has its whole description, so its type repeats only the first paragraph.
        let has_own_description = !std::ptr::eq(schema, member.schema) && !schema.description.is_empty();
        let description = if has_own_description {
            &schema.description
        } else {
            member.schema.description.trim().split("\n\n").next().unwrap_or_default()
        };
        let has_twin = matches!(body, Body::Struct(_));
        let definition = TypeDefinition {
            name: member.type_name.clone(),
            module: member.module.clone(),
            twin: if has_twin { Some(member.twin.clone()) } else { None },
            description,
            traits: traits::of(&body, &self.customizations.derives(self.kind, &self.path)),
            attributes: self.customizations.type_attributes(self.kind, &self.path),
            path: self.path.clone(),
            schema,
            body,
        };
        self.definitions.push(definition)
    }
}

fn enumeration(schema: &Schema) -> Enum<'_> {
    let values = enum_values(schema);
    let default = schema.default.as_ref().and_then(|default| default.as_str());
    let default = values.iter().position(|value| Some(*value) == default);
    let variants = name::settle(&values, &[UNRECOGNIZED], name::type_name).into_iter().zip(values).collect();
    Enum { variants, default }
}

fn plain_field<'a>(name: &str, key: &'a str, ty: Ty<'a>, encoding: Encoding) -> StructField<'a> {
    StructField {
        name: name.to_owned(),
        setter: String::new(),
        key,
        description: "",
        facts: Vec::new(),
        attributes: Vec::new(),
        ty,
        encoding,
    }
}

fn members<'a>(schema: &'a Schema, reserved: &Reserved<'_>) -> Vec<Member<'a>> {
    let is_identity = |key: &str| schema.resource && matches!(key, "apiVersion" | "kind" | "metadata");
    let properties: Vec<_> = schema.properties.iter().filter(|(key, _)| !is_identity(key)).collect();
    let mut taken = reserved.fields.to_vec();
    if schema.resource {
        taken.extend(["api_version", "kind", "metadata"]);
    }
    if keeps_other_fields(schema) {
        taken.push(REST);
    }
    let keys: Vec<_> = properties.iter().map(|(key, _)| key.as_str()).collect();
    let fields = name::settle(&keys, &taken, name::field);
    let settled: Vec<_> = fields.iter().map(String::as_str).collect();
    let type_names = name::settle(&settled, reserved.types, name::type_name);
    let type_names: Vec<_> = type_names.iter().map(String::as_str).collect();
    // A name such as `_3d` is spelt alike as a type and as a module.
    let modules = name::settle(&settled, &type_names, name::module);
    let twins =
        name::settle(&type_names, &[&type_names, reserved.types, reserved.twin.as_slice()].concat(), name::twin);

    let mut members = Vec::new();
    for (position, (key, schema)) in properties.into_iter().enumerate() {
        members.push(Member {
            key,
            schema,
            field: fields[position].clone(),
            type_name: type_names[position].to_owned(),
            twin: twins[position].clone(),
            module: modules[position].clone(),
        });
    }
    members
}
