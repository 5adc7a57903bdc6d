//! Comparing values as the extensions do: null members are absent, and set and map lists have no order.

use crdc_core::support::Type;

use super::cel::{self, Change};
use super::scope::Scope;
use super::variables::Variables;
use crate::model::{Additional, ListKind, Schema};

/// An index fails on a repeated key, which an object stored under an earlier schema may have. Looking for repeats
/// has a quadratic cost, so it is done only up to this length.
const LONGEST_WITH_REPEATS: usize = 200;

/// Whether `==` says all there is to say.
pub(super) fn is_simple(schema: &Schema) -> bool {
    !schema.any(&|below| below.list != ListKind::Atomic || may_hold_null(below))
}

fn may_hold_null(object: &Schema) -> bool {
    let is_open = object.ty != Type::Array && (object.preserve || matches!(object.additional, Additional::Allowed));
    is_open
        || object.values().is_some_and(|values| values.nullable)
        || object.properties.iter().any(|(_, property)| property.nullable)
}

/// A string that identifies `item` in `list`, if the list's type gives one.
pub(super) fn identity(item: &str, list: &Schema) -> Option<String> {
    let items = list.items.as_deref()?;
    match &list.list {
        ListKind::Map(keys) => {
            let mut parts = Vec::new();
            for key in keys {
                parts.push(scalar_text(&cel::field(item, key), items.property(key).unwrap_or(items)));
            }
            Some(parts.join(" + ',' + "))
        }
        ListKind::Set if is_scalar(items) => Some(scalar_text(item, items)),
        _ => None,
    }
}

pub(super) fn is_scalar(schema: &Schema) -> bool {
    !matches!(schema.ty, Type::Any | Type::Array | Type::Object)
}

/// The same text for `1` and `1.0`, and another for `'1'`.
fn scalar_text(value: &str, schema: &Schema) -> String {
    let whole = match schema.ty {
        Type::String | Type::Boolean => String::new(),
        _ => format!("{} ? string(int({value})) : ", cel::is_whole_double(value)),
    };
    format!("(type({value}) == string ? strings.quote({value}) : {whole}'%s'.format([{value}]))")
}

/// A map from each [`identity`] in the list called `name` to the first item that has it.
pub(super) fn index(name: &str, list: &Schema) -> Option<String> {
    let identity = identity("item", list)?;
    let is_first = format!("ids.size() > {LONGEST_WITH_REPEATS} || ids.indexOf(id) == at");
    Some(format!(
        "[{name}.map(item, {identity})].map(ids, ids.transformMapEntry(at, id, {is_first}, {{id: {name}[at]}}))[0]"
    ))
}

fn conjunction(parts: &[String]) -> String {
    parts.join(" && ")
}

/// Whether the two sides are the same. Either may be absent, or of the wrong type.
pub(super) fn same(variables: &mut Variables, outer: &Scope, change: &Change, schema: &Schema) -> String {
    let equal = format!("{} == {}", change.new, change.old);
    variables.measure(outer, &equal);
    if is_simple(schema) {
        return equal;
    }
    let mut scope = outer.inner();
    let change = variables.bind_change(&mut scope, "value", change);
    let alike = match &schema.items {
        Some(items) => same_items(variables, &scope, &change, schema, items),
        None => same_members(variables, &scope, &change, schema),
    };
    let ty = if schema.items.is_some() { "list" } else { "map" };
    let alike = scope.wrap(&format!("type({}) == {ty} && type({}) == {ty} && {alike}", change.new, change.old));
    format!("({equal} || {alike})")
}

/// One loop compares most members. The properties that `==` cannot judge are left out of it, and compared one by one.
fn same_members(variables: &mut Variables, scope: &Scope, change: &Change, schema: &Schema) -> String {
    let Change { new, old } = change;
    let intricate: Vec<_> = schema.properties.iter().filter(|(_, property)| !is_simple(property)).collect();
    let mut inside = scope.inner();
    let key = inside.local("key");
    let member = Change { new: format!("{new}[{key}]"), old: format!("{old}[{key}]") };
    let mut alike = same(variables, &inside, &member, schema.values().unwrap_or(&Schema::default()));
    if !intricate.is_empty() {
        let names = cel::list(intricate.iter().map(|(name, _)| cel::string(name)));
        alike = format!("({key} in {names} || {alike})");
    }
    let mut parts = vec![
        format!("{new}.all({key}, {} == null || {key} in {old} && {alike})", member.new),
        format!("{old}.all({key}, {} == null || {key} in {new} && {} != null)", member.old, member.new),
    ];
    for (name, property) in intricate {
        parts.push(same(variables, scope, &change.field(name), property));
    }
    for part in &parts {
        variables.measure(scope, part);
    }
    variables.combine(scope, "same", &parts, conjunction)
}

fn same_items(variables: &mut Variables, outer: &Scope, change: &Change, list: &Schema, items: &Schema) -> String {
    let Change { new, old } = change;
    let mut scope = outer.inner();
    let alike = if let Some(new_index) = index(new, list)
        && let Some(old_index) = index(old, list)
    {
        // Items are paired by their identities, unless one of those is repeated.
        let indexes = variables.bind_change(&mut scope, "index", &Change { new: new_index, old: old_index });
        let unique = format!("{}.size() == {new}.size()", indexes.new);
        let paired = same_in_place(variables, &scope, &indexes, items);
        format!("({unique} ? {paired} : sets.equivalent({new}, {old}))")
    } else if list.list == ListKind::Atomic {
        same_in_place(variables, &scope, change, items)
    } else {
        // A set whose items have no identity: each side must hold all of the other.
        let pair = scope.local("pair");
        let within = all_in(variables, &scope, &format!("{pair}[0]"), &format!("{pair}[1]"), items);
        format!("[[{new}, {old}], [{old}, {new}]].all({pair}, {within})")
    };
    format!("{new}.size() == {old}.size() && {}", scope.wrap(&alike))
}

/// Whether each new element is the same as the old one at its position or key.
fn same_in_place(variables: &mut Variables, outer: &Scope, change: &Change, items: &Schema) -> String {
    let Change { new, old } = change;
    let mut scope = outer.inner();
    let key = scope.local("key");
    let item = scope.local("new");
    let alike = same(variables, &scope, &Change { new: item.clone(), old: format!("{old}[{key}]") }, items);
    format!("{new}.all({key}, {item}, {old}[?{key}].hasValue() && {alike})")
}

/// Whether each item of `some` is the same as an item of `list`.
fn all_in(variables: &mut Variables, outer: &Scope, some: &str, list: &str, items: &Schema) -> String {
    let mut scope = outer.inner();
    let item = scope.local("one");
    if is_simple(items) {
        return format!("{some}.all({item}, {item} in {list})");
    }
    let other = scope.local("other");
    let alike = same(variables, &scope, &Change { new: item.clone(), old: other.clone() }, items);
    format!("{some}.all({item}, {item} in {list} || {list}.exists({other}, {alike}))")
}

/// Whether `has` holds a key or an item that `lacks` does not. Both are names; an absent one is empty.
pub(super) fn has_extra(variables: &mut Variables, outer: &Scope, has: &str, lacks: &str, schema: &Schema) -> String {
    let Some(items) = &schema.items else {
        let is_extra = format!("{has}[key] != null && {lacks}[?key].orValue(dyn(null)) == null");
        return format!("{has} != null && {has}.exists(key, {is_extra})");
    };
    let mut scope = outer.inner();
    let extra = if let Some(index) = index(lacks, schema)
        && let Some(identity) = identity("item", schema)
    {
        let index = variables.bind(&mut scope, "index", &index);
        format!("{has}.exists(item, !({identity} in {index}))")
    } else {
        format!("!{}", all_in(variables, &scope, has, lacks, items))
    };
    format!("{has} != null && ({lacks} == null ? {has}.size() > 0 : {})", scope.wrap(&extra))
}
