//! A name that a person would pick for a type that stands at several places.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

use super::kubernetes;
use super::places::TypedPlace;
use crate::model::Step;
use crate::name;
use crate::plan::types::{Body, TypeDefinition, Types};

/// A Go type's comment starts with its name, and then a verb such as these.
const VERBS: [&str; 14] = [
    "configures",
    "contains",
    "defines",
    "describes",
    "embodies",
    "holds",
    "identifies",
    "includes",
    "is",
    "provides",
    "references",
    "represents",
    "selects",
    "specifies",
];
const NOT_NAMES: [&str; 7] = ["Each", "It", "Self", "That", "There", "These", "This"];

/// Where a name comes from; the earlier the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum NameOrigin {
    Kubernetes,
    Description,
    Field,
}

pub(super) struct ShapeName<'p, 'a> {
    pub name: String,
    pub twin: Option<String>,
    /// The one that gave the name.
    pub place: &'p TypedPlace<'a>,
}

/// A name for each of `shapes`, given by its places. None is among `taken`.
pub(super) fn choose<'p, 'a>(
    types: &Types<'a>,
    shapes: &[Vec<&'p TypedPlace<'a>>],
    mut taken: HashSet<String>,
) -> Vec<ShapeName<'p, 'a>> {
    let mut names: Vec<_> = shapes.iter().map(|places| favourite(types, places)).collect();

    // In a clash the outermost keeps its name, and the others take on the names of what holds them.
    let mut order: Vec<_> = (0..shapes.len()).collect();
    order.sort_by_key(|&shape| (names[shape].place.above.len(), Reverse(shapes[shape].len())));
    order.retain(|&shape| !taken.insert(names[shape].name.clone()));
    for shape in order {
        names[shape].name = qualified(types, &names[shape], &taken);
        taken.insert(names[shape].name.clone());
    }

    for chosen in &mut names {
        if types.definitions[chosen.place.id].twin.is_some() {
            let twin = numbered(&name::twin(&chosen.name), &taken);
            taken.insert(twin.clone());
            chosen.twin = Some(twin);
        }
    }
    names
}

/// Of the best source, the name that most places give.
fn favourite<'p, 'a>(types: &Types<'a>, places: &[&'p TypedPlace<'a>]) -> ShapeName<'p, 'a> {
    let proposals: Vec<_> = places.iter().map(|place| propose(types, place)).collect();
    let mut votes = HashMap::<_, usize>::new();
    for proposal in &proposals {
        *votes.entry(proposal).or_default() += 1;
    }
    let rank = |position: &usize| {
        let proposal = &proposals[*position];
        let (source, name) = proposal;
        (*source, Reverse(votes[proposal]), name.len(), name, places[*position].above.len())
    };
    let best = (0..places.len()).min_by_key(rank).unwrap_or(0);
    ShapeName { name: proposals[best].1.clone(), twin: None, place: places[best] }
}

fn propose(types: &Types<'_>, place: &TypedPlace<'_>) -> (NameOrigin, String) {
    let definition = &types.definitions[place.id];
    let key = definition.path.iter().rev().find_map(|step| step.property()).unwrap_or_default();
    if let Some(found) = kubernetes::recognize(key, definition.schema) {
        return (NameOrigin::Kubernetes, found.ty.name.to_owned());
    }
    if let Some(name) = described_name(definition) {
        return (NameOrigin::Description, name.to_owned());
    }
    let own = field_name(definition);
    // `Spec` and `Type` say nothing alone.
    let is_vague = matches!(definition.body, Body::Enum(_)) && !own.to_snake_case().contains('_');
    let name = match place.above.last() {
        Some(parent) if is_vague && place.above.len() > 1 => join(&field_name(&types.definitions[*parent]), &own),
        Some(_) => own,
        None => join(&types.resources[place.resource].name, &own),
    };
    (NameOrigin::Field, name)
}

/// The name of the Go type behind an item. A field's description starts with the field's own name instead.
fn described_name<'a>(definition: &TypeDefinition<'a>) -> Option<&'a str> {
    if !is_item(definition) {
        return None;
    }
    let mut words = definition.schema.description.split_whitespace();
    let first = words.next()?;
    let is_type_name = first.starts_with(|letter: char| letter.is_ascii_uppercase())
        && first.chars().all(|letter| letter.is_ascii_alphanumeric())
        && !NOT_NAMES.contains(&first);
    if is_type_name && VERBS.contains(&words.next()?) { Some(first) } else { None }
}

fn is_item(definition: &TypeDefinition<'_>) -> bool {
    matches!(definition.path.last(), Some(Step::Items | Step::Values))
}

fn field_name(definition: &TypeDefinition<'_>) -> String {
    if is_item(definition) { singular(&definition.name) } else { definition.name.clone() }
}

fn singular(plural: &str) -> String {
    const ENDINGS: [(&str, &str); 11] = [
        ("liases", "lias"),
        ("tatuses", "tatus"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ies", "y"),
        ("ss", "ss"),
        ("us", "us"),
        ("Tls", "Tls"),
        ("Dns", "Dns"),
        ("s", ""),
    ];
    for (ending, replacement) in ENDINGS {
        if let Some(stem) = plural.strip_suffix(ending) {
            let name = format!("{stem}{replacement}");
            return if name == "Self" { plural.to_owned() } else { name };
        }
    }
    plural.to_owned()
}

fn join(outer: &str, inner: &str) -> String {
    format!("{}{}", outer.trim_end_matches('_'), inner.trim_matches('_'))
}

/// With the names of the types that hold it put in front, innermost first, until it is free.
fn qualified(types: &Types<'_>, chosen: &ShapeName<'_, '_>, taken: &HashSet<String>) -> String {
    let resource = &types.resources[chosen.place.resource];
    // The outermost is `Spec` or `Status`, for which the kind's name says more.
    let holders = chosen.place.above.iter().skip(1).rev().map(|id| field_name(&types.definitions[*id]));
    let mut name = chosen.name.clone();
    for holder in holders.chain([resource.name.clone()]) {
        if !name.starts_with(&holder) {
            name = join(&holder, &name);
        }
        if !taken.contains(&name) {
            return name;
        }
    }
    numbered(&name, taken)
}

fn numbered(name: &str, taken: &HashSet<String>) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken.contains(&candidate) {
        number += 1;
        candidate = format!("{name}{number}");
    }
    candidate
}
