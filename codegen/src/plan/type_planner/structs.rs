//! Structs and enums. A type is named after its field, in a module named after the field above.

use crdc_runtime::support::Type;

use super::recognize::{enum_values, is_condition, is_free_form, keeps_other_fields};
use crate::customize::Customizations;
use crate::model::{Schema, Step};
use crate::name;
use crate::plan::table::{Id, Table};
use crate::plan::types::{Body, Encoding, Enum, Struct, StructField, Ty, TypeDefinition, UNRECOGNIZED};

pub(super) const STRUCT_DERIVES: &[&str] = &["Clone", "Debug", "Default", "PartialEq"];
const ENUM_DERIVES: &[&str] = &["Clone", "Debug", "Default", "PartialEq", "Eq", "Hash"];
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
}

/// A property, and the names that it gives to its field, its type and the module of that type's own types.
struct Member<'a> {
    key: &'a str,
    schema: &'a Schema,
    field: String,
    type_name: String,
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

    /// The fields of an object, less a resource's type and metadata.
    pub fn structure(&mut self, schema: &'a Schema, reserved: &Reserved<'_>) -> Struct<'a> {
        let mut body = Struct::default();
        for member in members(schema, reserved) {
            let mut ty = self.below(Step::Property(member.key), member.schema, &member);
            let is_required = schema.requires(member.key) && member.schema.default.is_none();
            let encoding = match (ty.innermost(), is_required) {
                (Ty::Substitute(_), true) => Encoding::CustomRequired,
                (Ty::Substitute(_), false) => Encoding::CustomOptional,
                (_, true) => Encoding::Required,
                (_, false) => Encoding::Optional,
            };
            if let Ty::Defined(id) = ty.innermost() {
                body.nested.push(*id);
            }
            if !is_required {
                ty = Ty::Option(Box::new(ty));
            }
            let description = &member.schema.description;
            body.fields.push(StructField { name: member.field, key: member.key, description, ty, encoding });
        }
        if keeps_other_fields(schema) {
            let description = "The fields that the schema keeps without naming them.";
            body.fields.push(StructField { description, ..field(REST, "*", Ty::JsonObject, Encoding::Rest) });
        }
        body
    }

    /// `built_in`, and the traits that the user asked for here.
    pub fn derives(&self, built_in: &[&'static str]) -> Vec<&'a str> {
        let mut traits = built_in.to_vec();
        for added in self.customizations.derives(self.kind, &self.path) {
            if !traits.contains(&added) {
                traits.push(added);
            }
        }
        traits
    }

    /// The type of the value one step down. `member` is the nearest property, which names any new type.
    fn below(&mut self, step: Step<'a>, schema: &'a Schema, member: &Member<'a>) -> Ty<'a> {
        self.path.push(step);
        let ty = match self.customizations.substitute(self.kind, &self.path) {
            Some(source) => Ty::Substitute(source),
            None => self.natural_type(schema, member),
        };
        self.path.pop();
        // `Json` has a null of its own.
        if schema.nullable && !matches!(ty, Ty::Json) { Ty::Option(Box::new(ty)) } else { ty }
    }

    fn natural_type(&mut self, schema: &'a Schema, member: &Member<'a>) -> Ty<'a> {
        match schema.ty {
            Type::Any => Ty::Json,
            Type::Array => match schema.items.as_deref() {
                Some(items) => Ty::List(Box::new(self.below(Step::Items, items, member))),
                None => Ty::JsonObject,
            },
            Type::Object => match schema.values() {
                Some(values) => Ty::Map(Box::new(self.below(Step::Values, values, member))),
                None if is_condition(schema) => Ty::Condition,
                None if is_free_form(schema) => Ty::JsonObject,
                None => Ty::Defined(self.define_struct(schema, member)),
            },
            Type::String if enum_values(schema).is_empty() => Ty::String,
            Type::String => Ty::Defined(self.define_enum(schema, member)),
            Type::IntOrString => Ty::IntOrString,
            Type::Integer => Ty::Int,
            Type::Number => Ty::Float,
            Type::Boolean => Ty::Bool,
        }
    }

    fn define_struct(&mut self, schema: &'a Schema, member: &Member<'a>) -> Id<TypeDefinition<'a>> {
        let mut body = self.structure(schema, &Reserved::default());
        if schema.resource {
            let identity = [
                field("api_version", "apiVersion", Ty::String, Encoding::Required),
                field("kind", "kind", Ty::String, Encoding::Required),
                field("metadata", "metadata", Ty::Option(Box::new(Ty::ObjectMeta)), Encoding::CustomOptional),
            ];
            body.fields.splice(..0, identity);
        }
        self.define(schema, member, STRUCT_DERIVES, Body::Struct(body))
    }

    fn define_enum(&mut self, schema: &'a Schema, member: &Member<'a>) -> Id<TypeDefinition<'a>> {
        let values = enum_values(schema);
        let default = schema.default.as_ref().and_then(|default| default.as_str());
        let default = values.iter().position(|value| Some(*value) == default).unwrap_or(0);
        let variants = name::settle(&values, &[UNRECOGNIZED], name::type_name).into_iter().zip(values).collect();
        self.define(schema, member, ENUM_DERIVES, Body::Enum(Enum { variants, default }))
    }

    fn define(
        &mut self,
        schema: &'a Schema,
        member: &Member<'a>,
        derives: &[&'static str],
        body: Body<'a>,
    ) -> Id<TypeDefinition<'a>> {
        // The field has its whole description, so its type repeats only the first paragraph.
        let has_own_description = !std::ptr::eq(schema, member.schema) && !schema.description.is_empty();
        let description = if has_own_description {
            &schema.description
        } else {
            member.schema.description.trim().split("\n\n").next().unwrap_or_default()
        };
        let definition = TypeDefinition {
            name: member.type_name.clone(),
            module: member.module.clone(),
            description,
            derives: self.derives(derives),
            pointer: self.path.iter().map(pointer_step).collect(),
            body,
        };
        self.definitions.push(definition)
    }
}

fn field<'a>(name: &str, key: &'a str, ty: Ty<'a>, encoding: Encoding) -> StructField<'a> {
    StructField { name: name.to_owned(), key, description: "", ty, encoding }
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
    let modules = name::settle(&settled, &[], name::module);

    let mut members = Vec::new();
    for ((((key, schema), field), type_name), module) in properties.into_iter().zip(fields).zip(type_names).zip(modules)
    {
        members.push(Member { key, schema, field, type_name, module });
    }
    members
}

fn pointer_step(step: &Step<'_>) -> String {
    match step {
        Step::Property(name) => format!("/properties/{}", name.replace('~', "~0").replace('/', "~1")),
        Step::Items => "/items".to_owned(),
        Step::Values => "/additionalProperties".to_owned(),
    }
}
