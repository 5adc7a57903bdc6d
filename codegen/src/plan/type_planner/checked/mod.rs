//! Choosing the types of a checked view. They follow the kind's own types, and have the same names.

mod groups;
mod references;
mod scalars;

use std::collections::{HashMap, HashSet};

use crate::model::Schema;
use crate::name;
use crate::plan::table::Table;
use crate::plan::types::{Body, Encoding, Resource, Struct, StructField, Ty, TypeDefinition};
use crate::plan::views::{
    Address, Alias, CheckedView, Field, Payload, Provenance, Variant, ViewBody, ViewTy, ViewType,
};
use groups::Group;

/// A group with more members is named after its first alone.
const MOST_IN_A_NAME: usize = 3;

struct ViewPlanner<'t, 'a> {
    definitions: &'t Table<TypeDefinition<'a>>,
    /// From the view's module to where new types stand.
    modules: Vec<String>,
    types: Vec<ViewType<'a>>,
    aliases: Vec<Alias>,
    positions: HashMap<ViewBody<'a>, usize>,
    /// A reference's types are planned twice if it turns out not to be an enum.
    occupied: HashSet<Address>,
}

/// What a field of the view is made from.
enum Part<'p, 'a> {
    Plain(&'p StructField<'a>),
    Group(Group<'a>, Vec<&'p StructField<'a>>),
    /// A reference, and then its literal.
    Reference(Group<'a>, Vec<&'p StructField<'a>>),
}

/// The names that the fields of one struct, and their types, have taken.
struct Taken {
    fields: Vec<String>,
    types: Vec<String>,
}

pub(super) fn plan<'a>(resource: &Resource<'a>, definitions: &Table<TypeDefinition<'a>>) -> CheckedView<'a> {
    let root = &resource.version.schema;
    let mut planner = ViewPlanner {
        definitions,
        modules: Vec::new(),
        types: Vec::new(),
        aliases: Vec::new(),
        positions: HashMap::new(),
        occupied: HashSet::new(),
    };
    let mut taken = planner.taken(&resource.body);
    let module = settled("checked", &mut taken.types.clone());
    taken.fields.push("metadata".to_owned());
    taken.types.push(resource.name.clone());

    let (status, others): (Vec<_>, Vec<_>) = resource.body.fields.iter().partition(|field| field.key == "status");
    let metadata = Field {
        name: "metadata".to_owned(),
        description: "Name, namespace, labels and the rest.",
        ty: ViewTy::Plain(Ty::ObjectMeta),
        source: Provenance::Member(vec!["metadata"]),
    };
    let mut fields = vec![metadata];
    for part in parts(root, &others) {
        let field = planner.field_of_part(part, root, &mut taken);
        let reads_as_empty = field.key() == Some("spec") && root.property("spec").is_some_and(has_properties);
        fields.push(if reads_as_empty { field.required() } else { field });
    }
    let status = status.first().map(|status| planner.field(status, root).ty).filter(|ty| !ty.is_custom());
    CheckedView { module, fields, status, types: planner.types, aliases: planner.aliases }
}

fn has_properties(schema: &Schema) -> bool {
    !schema.properties.is_empty()
}

/// In the order of the fields. A field belongs to the first group that names it, unless that group cannot be an enum.
fn parts<'p, 'a>(object: &'a Schema, fields: &[&'p StructField<'a>]) -> Vec<Part<'p, 'a>> {
    let mut free: HashMap<_, _> = fields.iter().map(|field| (field.key, *field)).collect();
    let mut by_first_key = HashMap::new();
    for group in groups::of(object) {
        if let Some(members) = claim(&group, object, &mut free) {
            by_first_key.insert(members[0].key, Part::Group(group, members));
        }
    }
    for group in fields.iter().filter_map(|field| references::with_literal(object, field.key)) {
        if let Some(members) = claim(&group, object, &mut free) {
            by_first_key.insert(members[0].key, Part::Reference(group, members));
        }
    }
    let mut parts = Vec::new();
    for field in fields {
        parts.extend(free.get(field.key).map(|field| Part::Plain(field)).or_else(|| by_first_key.remove(field.key)));
    }
    parts
}

/// Takes the group's fields out of `free`, if they are all there and none is required on its own.
fn claim<'p, 'a>(
    group: &Group<'a>,
    object: &Schema,
    free: &mut HashMap<&'a str, &'p StructField<'a>>,
) -> Option<Vec<&'p StructField<'a>>> {
    let mut members = Vec::<&StructField<'_>>::new();
    for (key, _) in &group.members {
        let is_repeat = members.iter().any(|member| member.key == *key);
        members.push(free.get(key).filter(|_| !is_repeat && !object.requires(key))?);
    }
    if members.len() < 2 {
        return None;
    }
    for member in &members {
        free.remove(member.key);
    }
    Some(members)
}

/// `wanted`, or the same with a number, which is then added to `taken`.
fn settled(wanted: &str, taken: &mut Vec<String>) -> String {
    let reserved: Vec<_> = taken.iter().map(String::as_str).collect();
    let name = name::settle(&[wanted], &reserved, str::to_owned).remove(0);
    taken.push(name.clone());
    name
}

impl<'a> ViewPlanner<'_, 'a> {
    fn taken(&self, body: &Struct<'a>) -> Taken {
        let nested = body.nested.iter().map(|id| &self.definitions[*id]);
        Taken {
            fields: body.fields.iter().map(|field| field.name.clone()).collect(),
            types: nested.flat_map(|definition| [definition.name.clone(), definition.module.clone()]).collect(),
        }
    }

    fn field_of_part(&mut self, part: Part<'_, 'a>, object: &'a Schema, taken: &mut Taken) -> Field<'a> {
        match part {
            Part::Plain(field) => self.field(field, object),
            Part::Group(group, members) => self.field_of_group(&group, &members, object, taken),
            Part::Reference(group, members) => match self.field_of_reference(&group, &members, object, taken) {
                Some(field) => field,
                None => self.field_of_group(&group, &members, object, taken),
            },
        }
    }

    fn field(&mut self, field: &StructField<'a>, object: &'a Schema) -> Field<'a> {
        let source = if field.encoding == Encoding::Rest {
            Provenance::Rest(object.visible_names().collect())
        } else {
            Provenance::Member(vec![field.key])
        };
        let schema = object.property(field.key).filter(|_| field.encoding != Encoding::Rest);
        let mut ty = match schema {
            Some(schema) => self.type_of(field.value_type(), schema),
            None => ViewTy::Plain(field.value_type().clone()),
        };
        let is_nullable = schema.is_some_and(|schema| schema.nullable) && ty != ViewTy::Plain(Ty::Json);
        let has_default = schema.is_some_and(|schema| schema.default.is_some());
        let may_be_absent = matches!(field.encoding, Encoding::Optional | Encoding::CustomOptional) && !has_default;
        if (is_nullable || may_be_absent) && !matches!(ty, ViewTy::Option(_)) {
            ty = ViewTy::Option(Box::new(ty));
        }
        Field { name: field.name.clone(), description: field.description, ty, source }
    }

    fn type_of(&mut self, ty: &Ty<'a>, schema: &'a Schema) -> ViewTy<'a> {
        let definitions = self.definitions;
        match (ty, schema.items.as_deref().or(schema.values())) {
            (Ty::Option(value), _) => ViewTy::Option(Box::new(self.type_of(value, schema))),
            (Ty::List(item), Some(below)) => ViewTy::List(Box::new(self.type_of(item, below))),
            (Ty::Map(value), Some(below)) => ViewTy::Map(Box::new(self.type_of(value, below))),
            (Ty::Defined(id), _) => {
                let definition = &definitions[*id];
                let form = self.form_of(definition);
                self.define(&definition.name, definition.description, form)
            }
            _ => scalars::of(ty, schema),
        }
    }

    fn form_of(&mut self, definition: &TypeDefinition<'a>) -> ViewBody<'a> {
        let body = match &definition.body {
            Body::Enum(body) => return ViewBody::Values(body.variants.clone()),
            Body::Struct(body) => body,
        };
        let object = definition.schema;
        let parts = parts(object, &body.fields.iter().collect::<Vec<_>>());
        self.modules.push(definition.module.clone());
        let form = match parts.as_slice() {
            [Part::Group(group, members)] if group.required => ViewBody::Choice(self.variants(group, members, object)),
            _ => {
                let mut taken = self.taken(body);
                let fields: Vec<_> =
                    parts.into_iter().map(|part| self.field_of_part(part, object, &mut taken)).collect();
                match object.reference.as_deref().and_then(|reference| references::variants(reference, &fields)) {
                    Some(variants) if variants.len() > 1 => ViewBody::Choice(variants),
                    _ => ViewBody::Struct(fields),
                }
            }
        };
        self.modules.pop();
        form
    }

    fn variants(&mut self, group: &Group<'a>, members: &[&StructField<'a>], object: &'a Schema) -> Vec<Variant<'a>> {
        let fields: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
        let names = name::settle(&fields, &[], name::type_name);
        let mut variants = Vec::new();
        for ((member, name), (_, sign)) in members.iter().zip(names).zip(&group.members) {
            let payload = Payload::Value(self.field(member, object).required());
            variants.push(Variant { name, sign: sign.clone(), payload });
        }
        variants
    }

    fn field_of_group(
        &mut self,
        group: &Group<'a>,
        members: &[&StructField<'a>],
        object: &'a Schema,
        taken: &mut Taken,
    ) -> Field<'a> {
        let mut words: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
        if words.len() > MOST_IN_A_NAME {
            words = vec![words[0], "other"];
        }
        let name = settled(&name::field(&words.join("_or_")), &mut taken.fields);
        let type_name = settled(&name::type_name(&name), &mut taken.types);
        let description = "Whichever of these fields is set.";
        let form = ViewBody::Choice(self.variants(group, members, object));
        let ty = self.define(&type_name, description, form);
        choice_field(name, description, ty, group)
    }

    /// One enum under the reference's name. `None` for a list of references, and for one that may name nothing.
    fn field_of_reference(
        &mut self,
        group: &Group<'a>,
        members: &[&StructField<'a>],
        object: &'a Schema,
        taken: &mut Taken,
    ) -> Option<Field<'a>> {
        let own = members[0];
        let reference = object.property(own.key)?.reference.as_deref()?;
        let definitions = self.definitions;
        let (type_name, mut variants) = match own.value_type() {
            Ty::String if !reference.allow_empty => {
                let named = Variant { name: "Named".to_owned(), ..self.variants(group, &[own], object).remove(0) };
                (settled(&name::type_name(&own.name), &mut taken.types), vec![named])
            }
            Ty::Defined(id) => {
                let definition = &definitions[*id];
                let variants = self.variants_of_reference(definition)?;
                let from_above = variants.into_iter().map(|variant| references::seen_from_above(variant, own.key));
                (definition.name.clone(), from_above.collect())
            }
            _ => return None,
        };
        let literal = Payload::Value(self.field(members[1], object).required());
        variants.push(Variant { name: "Literal".to_owned(), sign: group.members[1].1.clone(), payload: literal });
        let description = "Names another object, or gives the value itself.";
        let ty = self.define(&type_name, description, ViewBody::Choice(variants));
        Some(choice_field(own.name.clone(), own.description, ty, group))
    }

    fn variants_of_reference(&mut self, definition: &TypeDefinition<'a>) -> Option<Vec<Variant<'a>>> {
        let reference = definition.schema.reference.as_deref()?;
        match self.form_of(definition) {
            ViewBody::Struct(fields) => references::variants(reference, &fields),
            ViewBody::Choice(variants) if matches!(variants[0].payload, Payload::Fields(_)) => Some(variants),
            ViewBody::Choice(_) | ViewBody::Values(_) => None,
        }
    }

    /// A place that has an earlier one's shape becomes an alias of it.
    fn define(&mut self, name: &str, description: &'a str, form: ViewBody<'a>) -> ViewTy<'a> {
        let address = Address { modules: self.modules.clone(), name: name.to_owned() };
        let position = *self.positions.entry(form.without_descriptions()).or_insert(self.types.len());
        let is_new_place = self.occupied.insert(address.clone());
        if position == self.types.len() {
            self.types.push(ViewType { address, description, form });
        } else if is_new_place {
            self.aliases.push(Alias { address, target: position });
        }
        ViewTy::Own(position)
    }
}

fn choice_field<'a>(name: String, description: &'a str, ty: ViewTy<'a>, group: &Group<'a>) -> Field<'a> {
    let ty = if group.required { ty } else { ViewTy::Option(Box::new(ty)) };
    Field { name, description, ty, source: Provenance::Choice }
}
