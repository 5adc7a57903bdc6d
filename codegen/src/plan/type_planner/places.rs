//! The places in a kind that have a struct or an enum.

use crate::plan::types::{Body, Struct, TypeId, Types};

pub(super) struct TypedPlace<'a> {
    /// A position in `Types::resources`.
    pub resource: usize,
    /// The types that hold it, outermost first.
    pub above: Vec<TypeId<'a>>,
    pub id: TypeId<'a>,
}

/// A type comes after those of its fields.
pub(super) fn of<'a>(types: &Types<'a>, resource: usize) -> Vec<TypedPlace<'a>> {
    let mut places = Vec::new();
    collect(types, resource, &types.resources[resource].body, &[], &mut places);
    places
}

fn collect<'a>(
    types: &Types<'a>,
    resource: usize,
    body: &Struct<'a>,
    above: &[TypeId<'a>],
    places: &mut Vec<TypedPlace<'a>>,
) {
    for &id in &body.nested {
        if let Body::Struct(inner) = &types.definitions[id].body {
            collect(types, resource, inner, &[above, &[id]].concat(), places);
        }
        places.push(TypedPlace { resource, above: above.to_vec(), id });
    }
}
