//! One type for the places whose fields, types and enums are equal.
//!
//! Shared types stand in a private module, as their names depend on all the input. What users write depends on one
//! kind alone: the path of a place, or a short name in the kind's module.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::places::{self, TypedPlace};
use super::shape_names::{self, ShapeName};
use super::traits;
use crate::name;
use crate::plan::types::{Body, Encoding, SharedType, ShortName, StructField, Ty, TypeDefinition, TypeId, Types, VIEW};

const FACTS_DIFFER: &str = "More is asked of it, or it has a default, at some of the places that share this type.";

/// For each place, the first place that has its shape.
type Firsts<'a> = HashMap<TypeId<'a>, TypeId<'a>>;

/// All that must be equal for two places to have one type.
#[derive(PartialEq, Eq, Hash)]
struct Shape<'a> {
    attributes: Vec<&'a str>,
    /// By key.
    fields: Vec<FieldShape<'a>>,
    /// Sorted.
    values: Vec<&'a str>,
    default_value: Option<&'a str>,
}

#[derive(PartialEq, Eq, Hash)]
struct FieldShape<'a> {
    key: &'a str,
    name: String,
    ty: Ty<'a>,
    encoding: Encoding,
    attributes: Vec<&'a str>,
}

pub(super) fn share<'a>(types: &mut Types<'a>) {
    let by_kind: Vec<_> = (0..types.resources.len()).map(|resource| places::of(types, resource)).collect();
    let all: Vec<_> = by_kind.iter().flatten().collect();
    let firsts = firsts(types, &all);

    for (resource, places) in by_kind.iter().enumerate() {
        let places: Vec<_> = places.iter().collect();
        types.resources[resource].short_names = short_names(types, resource, by_shape(&places, &firsts));
    }

    let mut shapes = by_shape(&all, &firsts);
    shapes.retain(|places| places.len() > 1);
    let names = shape_names::choose(types, &shapes, HashSet::new());
    let mut named: Vec<_> = names.into_iter().zip(shapes).collect();
    named.sort_by(|(one, _), (other, _)| one.name.cmp(&other.name));
    let type_names: Vec<_> = named.iter().map(|(chosen, _)| chosen.name.as_str()).collect();
    let modules = name::settle(&type_names, &type_names, name::module);
    for ((chosen, places), module) in named.iter().zip(modules) {
        for place in places {
            types.aliases.insert(place.id, types.shared.len());
        }
        let shared = shared_type(types, chosen, module, places);
        types.shared.push(shared);
    }
}

/// `places` has each type after those of its fields.
fn firsts<'a>(types: &Types<'a>, places: &[&TypedPlace<'a>]) -> Firsts<'a> {
    let mut firsts = Firsts::new();
    let mut by_shape = HashMap::new();
    for place in places {
        let shape = shape(&types.definitions[place.id], &firsts);
        firsts.insert(place.id, *by_shape.entry(shape).or_insert(place.id));
    }
    firsts
}

fn shape<'a>(definition: &TypeDefinition<'a>, firsts: &Firsts<'a>) -> Shape<'a> {
    let attributes = definition.attributes.clone();
    let mut shape = Shape { attributes, fields: Vec::new(), values: Vec::new(), default_value: None };
    match &definition.body {
        Body::Struct(body) => {
            for field in &body.fields {
                shape.fields.push(FieldShape {
                    key: field.key,
                    name: field.name.clone(),
                    ty: by_first(&field.ty, firsts),
                    encoding: field.encoding,
                    attributes: field.attributes.clone(),
                });
            }
            shape.fields.sort_by(|one, other| one.name.cmp(&other.name));
        }
        Body::Enum(body) => {
            shape.values = body.variants.iter().map(|(_, value)| *value).collect();
            shape.default_value = Some(shape.values[body.default]);
            shape.values.sort_unstable();
        }
    }
    shape
}

fn by_first<'a>(ty: &Ty<'a>, firsts: &Firsts<'a>) -> Ty<'a> {
    match ty {
        Ty::Option(inner) => Ty::Option(Box::new(by_first(inner, firsts))),
        Ty::List(inner) => Ty::List(Box::new(by_first(inner, firsts))),
        Ty::Map(inner) => Ty::Map(Box::new(by_first(inner, firsts))),
        Ty::Defined(id) => Ty::Defined(firsts[id]),
        other => other.clone(),
    }
}

/// The places of each shape, in the order in which the shapes first come.
fn by_shape<'p, 'a>(places: &[&'p TypedPlace<'a>], firsts: &Firsts<'a>) -> Vec<Vec<&'p TypedPlace<'a>>> {
    let mut positions = HashMap::new();
    let mut shapes = Vec::<Vec<_>>::new();
    for &place in places {
        let position = *positions.entry(firsts[&place.id]).or_insert(shapes.len());
        if position == shapes.len() {
            shapes.push(Vec::new());
        }
        shapes[position].push(place);
    }
    shapes
}

/// A name for each of a kind's shapes that has none in the kind's own module.
fn short_names<'a>(types: &Types<'a>, resource: usize, mut shapes: Vec<Vec<&TypedPlace<'a>>>) -> Vec<ShortName<'a>> {
    shapes.retain(|places| places.iter().all(|place| !place.above.is_empty()));
    let resource = &types.resources[resource];
    let mut taken = HashSet::from([resource.name.clone(), VIEW.to_owned()]);
    if let Some(twin) = &resource.twin {
        taken.insert(twin.name.clone());
    }
    for definition in resource.body.nested.iter().map(|id| &types.definitions[*id]) {
        taken.extend([definition.name.clone(), definition.module.clone()]);
        if let Some(twin) = &definition.twin {
            taken.insert(twin.clone());
        }
    }

    let mut names = Vec::new();
    for ShapeName { name, twin, place } in shape_names::choose(types, &shapes, taken) {
        names.push(ShortName { name, twin, above: place.above.clone(), target: place.id });
    }
    names.sort_by(|one, other| one.name.cmp(&other.name));
    names
}

fn shared_type<'a>(
    types: &Types<'a>,
    chosen: &ShapeName<'_, 'a>,
    module: String,
    places: &[&TypedPlace<'a>],
) -> SharedType<'a> {
    let mut definition = TypeDefinition {
        name: chosen.name.clone(),
        module,
        twin: chosen.twin.clone(),
        ..types.definitions[chosen.place.id].clone()
    };
    let mut groups = BTreeSet::new();
    for place in places {
        let other = &types.definitions[place.id];
        traits::add(&mut definition.traits, &other.traits);
        if let (Body::Struct(body), Body::Struct(other_body)) = (&mut definition.body, &other.body) {
            for field in &mut body.fields {
                keep_common_facts(field, &other_body.fields);
            }
        }
        groups.insert(types.resources[place.resource].group_module.clone());
    }
    SharedType { definition, resource: chosen.place.resource, groups: groups.into_iter().collect() }
}

fn keep_common_facts(field: &mut StructField<'_>, others: &[StructField<'_>]) {
    let Some(other) = others.iter().find(|other| other.name == field.name) else { return };
    if field.facts != other.facts {
        field.facts.retain(|fact| other.facts.contains(fact));
        field.facts.push(FACTS_DIFFER.to_owned());
    }
}
