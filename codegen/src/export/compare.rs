//! Comparing values as the extensions do: null members are absent, and set and map lists have no order.

use crdc_runtime::support::Type;

use super::cel::{self, Change};
use super::program::{Program, Scope};
use crate::model::{Additional, ListKind, Schema};

/// An index fails on a repeated key, which an object stored under an earlier schema may have. Looking for repeats
/// has a quadratic cost, so it is done only up to this length.
const LONGEST_WITH_REPEATS: usize = 200;

/// Whether `==` says all there is to say.
pub(super) fn is_simple(schema: &Schema) -> bool {
    !schema.any(&|below| below.list != ListKind::Atomic || may_hold_null(below))
}

fn may_hold_null(object: &Schema) -> bool {
    object.ty != Type::Array && (object.preserve || matches!(object.additional, Additional::Allowed))
        || object.values().is_some_and(|values| values.nullable)
        || object.properties.iter().any(|(_, property)| property.nullable)
}

/// A string that identifies `item` in `list`, if the list's type gives one.
pub(super) fn identity(item: &str, list: &Schema) -> Option<String> {
    let items = list.items.as_deref()?;
    match &list.list {
        ListKind::Map(keys) => {
            let part = |key: &String| scalar_text(&cel::field(item, key), items.property(key).unwrap_or(items));
            Some(keys.iter().map(part).collect::<Vec<_>>().join(" + ',' + "))
        }
        ListKind::Set if !matches!(items.ty, Type::Any | Type::Array | Type::Object) => Some(scalar_text(item, items)),
        _ => None,
    }
}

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

impl Program {
    /// Whether the two sides are the same. Either may be absent, or of the wrong type.
    pub fn same(&mut self, outer: &Scope, change: &Change, schema: &Schema) -> String {
        let equal = format!("{} == {}", change.new, change.old);
        self.measure(outer, &equal);
        if is_simple(schema) {
            return equal;
        }
        let mut scope = outer.inner();
        let change = self.bind_change(&mut scope, "value", change);
        let (ty, alike) = match schema.items.as_deref() {
            Some(items) => ("list", self.same_items(&scope, &change, schema, items)),
            None => ("map", self.same_members(&scope, &change, schema)),
        };
        let alike = scope.wrap(&format!("type({}) == {ty} && type({}) == {ty} && {alike}", change.new, change.old));
        format!("({equal} || {alike})")
    }

    fn same_members(&mut self, scope: &Scope, change: &Change, schema: &Schema) -> String {
        let Change { new, old } = change;
        let mut inside = scope.inner();
        let key = inside.local("key");
        let member = Change { new: format!("{new}[{key}]"), old: format!("{old}[{key}]") };
        let intricate: Vec<_> = schema.properties.iter().filter(|(_, property)| !is_simple(property)).collect();
        let mut alike = self.same(&inside, &member, schema.values().unwrap_or(&Schema::default()));
        if !intricate.is_empty() {
            alike = format!("({key} in {} || {alike})", cel::list(intricate.iter().map(|(name, _)| cel::string(name))));
        }
        let mut parts = vec![
            format!("{new}.all({key}, {} == null || {key} in {old} && {alike})", member.new),
            format!("{old}.all({key}, {} == null || {key} in {new} && {} != null)", member.old, member.new),
        ];
        parts.extend(intricate.iter().map(|(name, property)| self.same(scope, &change.field(name), property)));
        parts.iter().for_each(|part| self.measure(scope, part));
        self.combine(scope, "same", &parts, conjunction)
    }

    fn same_items(&mut self, outer: &Scope, change: &Change, list: &Schema, items: &Schema) -> String {
        let Change { new, old } = change;
        let mut scope = outer.inner();
        let alike = if let Some((new_index, old_index)) = index(new, list).zip(index(old, list)) {
            let indexes = self.bind_change(&mut scope, "index", &Change { new: new_index, old: old_index });
            let unique = format!("{}.size() == {new}.size()", indexes.new);
            format!("({unique} ? {} : sets.equivalent({new}, {old}))", self.same_in_place(&scope, &indexes, items))
        } else if list.list == ListKind::Atomic {
            self.same_in_place(&scope, change, items)
        } else {
            let pair = scope.local("pair");
            let within = self.all_in(&scope, &format!("{pair}[0]"), &format!("{pair}[1]"), items);
            format!("[[{new}, {old}], [{old}, {new}]].all({pair}, {within})")
        };
        format!("{new}.size() == {old}.size() && {}", scope.wrap(&alike))
    }

    /// Whether each new element is the same as the old one at its position or key.
    fn same_in_place(&mut self, outer: &Scope, Change { new, old }: &Change, items: &Schema) -> String {
        let mut scope = outer.inner();
        let (key, item) = (scope.local("key"), scope.local("new"));
        let alike = self.same(&scope, &Change { new: item.clone(), old: format!("{old}[{key}]") }, items);
        format!("{new}.all({key}, {item}, {old}[?{key}].hasValue() && {alike})")
    }

    fn all_in(&mut self, outer: &Scope, some: &str, list: &str, items: &Schema) -> String {
        let mut scope = outer.inner();
        let Change { new: item, old: other } = &Change { new: scope.local("one"), old: scope.local("other") };
        if is_simple(items) {
            return format!("{some}.all({item}, {item} in {list})");
        }
        let alike = self.same(&scope, &Change { new: item.clone(), old: other.clone() }, items);
        format!("{some}.all({item}, {item} in {list} || {list}.exists({other}, {alike}))")
    }

    /// Whether `has` holds a key or an item that `lacks` does not. Both are names; an absent one is empty.
    pub fn has_extra(&mut self, outer: &Scope, has: &str, lacks: &str, schema: &Schema) -> String {
        let Some(items) = schema.items.as_deref() else {
            return format!(
                "{has} != null && {has}.exists(key, {has}[key] != null && {lacks}[?key].orValue(dyn(null)) == null)"
            );
        };
        let mut scope = outer.inner();
        let extra = match index(lacks, schema).zip(identity("item", schema)) {
            Some((index, identity)) => {
                format!("{has}.exists(item, !({identity} in {}))", self.bind(&mut scope, "index", &index))
            }
            None => format!("!{}", self.all_in(&scope, has, lacks, items)),
        };
        format!("{has} != null && ({lacks} == null ? {has}.size() > 0 : {})", scope.wrap(&extra))
    }
}
