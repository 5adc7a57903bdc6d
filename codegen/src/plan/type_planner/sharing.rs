//! One type for the places whose fields, types and enums are equal.
//!
//! Each shared type stands in a private module, whose name depends on all the input. What users write depends on one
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
    /// By name.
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

/// Places of one shape that have one type.
struct Sharers<'a> {
    first: TypeId<'a>,
    /// That of any of them which derives one.
    order: Option<Vec<&'a str>>,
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
    let modules = name::settle(&type_names, &[], name::module);
    for ((chosen, places), module) in named.iter().zip(modules) {
        for place in places {
            types.aliases.insert(place.id, types.shared.len());
        }
        let shared = shared_type(types, chosen.place, module, places, &firsts);
        types.shared.push(shared);
    }
}

/// `places` has each type after those of its fields.
fn firsts<'a>(types: &Types<'a>, places: &[&TypedPlace<'a>]) -> Firsts<'a> {
    let mut firsts = Firsts::new();
    let mut by_shape = HashMap::<_, Vec<Sharers<'a>>>::new();
    for place in places {
        let definition = &types.definitions[place.id];
        let order = derived_order(definition);
        let candidates = by_shape.entry(shape(definition, &firsts)).or_default();
        let agrees = |sharers: &Sharers<'_>| order.is_none() || sharers.order.is_none() || sharers.order == order;
        let position = candidates.iter().position(agrees).unwrap_or(candidates.len());
        if position == candidates.len() {
            candidates.push(Sharers { first: place.id, order: None });
        }
        if order.is_some() {
            candidates[position].order = order;
        }
        firsts.insert(place.id, candidates[position].first);
    }
    firsts
}

/// The keys or values in the order written, if the type derives a comparison that goes by it.
fn derived_order<'a>(definition: &TypeDefinition<'a>) -> Option<Vec<&'a str>> {
    if !definition.traits.derived.contains(&"PartialOrd") {
        return None;
    }
    match &definition.body {
        Body::Struct(body) => Some(body.fields.iter().map(|field| field.key).collect()),
        Body::Enum(body) => Some(body.variants.iter().map(|(_, value)| *value).collect()),
    }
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
            shape.default_value = body.default.map(|position| shape.values[position]);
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
    let mut taken = HashSet::from([resource.name.clone(), resource.twin.name.clone(), VIEW.to_owned()]);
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

/// Docs and rustc's messages show a type by the name of its definition, so that is one which users can write.
fn shared_type<'a>(
    types: &Types<'a>,
    chosen: &TypedPlace<'a>,
    module: String,
    places: &[&TypedPlace<'a>],
    firsts: &Firsts<'a>,
) -> SharedType<'a> {
    let ordered = places.iter().find(|place| derived_order(&types.definitions[place.id]).is_some());
    let chosen = ordered.copied().unwrap_or(chosen);
    let mut definition = types.definitions[chosen.id].clone();
    let short_names = &types.resources[chosen.resource].short_names;
    if let Some(short) = short_names.iter().find(|short| firsts[&short.target] == firsts[&chosen.id]) {
        definition.name.clone_from(&short.name);
        definition.twin.clone_from(&short.twin);
    }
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
    SharedType { module, definition, resource: chosen.resource, groups: groups.into_iter().collect() }
}

fn keep_common_facts(field: &mut StructField<'_>, others: &[StructField<'_>]) {
    let Some(other) = others.iter().find(|other| other.name == field.name) else { return };
    if field.facts != other.facts {
        field.facts.retain(|fact| other.facts.contains(fact));
        field.facts.push(FACTS_DIFFER.to_owned());
    }
}
