//! How one value becomes another, and whether their schemas allow that.

use crdc_core::support::Type;

use super::document::{Entry, How};
use super::moves::Site;
use super::steps::{Codec, Direction, Planner};
use crate::cel;
use crate::model::conversion::{ELEMENT, Entries, spell};
use crate::model::{ListKind, Schema};
use crate::tree::{Tree, Value};

impl<'a> Planner<'_, 'a> {
    /// `None` after a mistake, and where an entry says nothing of this direction.
    pub fn codec(&mut self, entry: Option<&'a Entry<'a>>, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        let mistakes = self.report.count();
        let fitting = |codec| Codec::Fitting(Box::new(codec), target.path.clone());
        let (codec, need) = match entry.map_or(&How::Plain, |entry| &entry.how) {
            How::Plain => {
                let widened = (entry.is_some() && overlap(source.schema, target.schema)).then(|| fitting(Codec::Copy));
                (
                    self.alike(source, target).map(|codec| guarding_null(codec, source, target)).or(widened),
                    "an entry must convert it, with `as`, `values`, or `up` and `down`",
                )
            }
            How::List => (self.list(source, target), "`as: list` needs a list on one side only"),
            How::Seconds => (seconds(source.schema, target.schema), "`as: seconds` needs a string and an integer"),
            How::Entries { key, value } => (
                self.entries(key, *value, source, target),
                "`as: entries` needs a map, and a list whose items have a string for `key`, and `value` if that is given",
            ),
            How::Values(table) => (self.table(table, source, target), "`values` needs strings, integers or booleans"),
            How::Cel(expressions) => {
                let [written, _] = self.direction.orient(*expressions);
                let program = cel::compile_value(written?, source.schema, target.schema, self.sources, self.report)?;
                return Some(fitting(Codec::Cel(program, source.path.clone())));
            }
            How::Hook(module) => {
                self.leg.has_hook = true;
                let [function, _] = self.direction.orient(["up", "down"]);
                return Some(fitting(Codec::Hook(format!("{module}::{function}"))));
            }
        };
        if codec.is_none() && self.report.count() == mistakes {
            let [old, new] = self.direction.orient([source, target]);
            let [from, to] = self.direction.orient(self.versions());
            let describe = |site: &Site<'_>| format!("`{}` is {}", spell(&site.path), site.schema.form());
            let message = format!("{} in {}, and {} in {}; {need}", describe(old), from.name, describe(new), to.name);
            self.report.error(entry.map_or(new.schema.at, |entry| entry.at), message);
        }
        codec
    }

    /// For values of one type.
    fn alike(&mut self, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        if source.schema.form() != target.schema.form() {
            return None;
        }
        if source.schema.is_struct() {
            return Some(self.object(source, target));
        }
        let Some((from, to)) = source.below(ELEMENT).zip(target.below(ELEMENT)) else { return Some(Codec::Copy) };
        if let (ListKind::Atomic, ListKind::Map(keys)) = (&source.schema.list, &target.schema.list) {
            let keys: Option<_> = keys.iter().map(|key| self.source_of_key(key, &from, &to)).collect();
            self.leg.keyed_there.extend(keys.map(|keys| (source.path.clone(), keys)));
        }
        Some(match self.paired_values(&from, &to)? {
            Codec::Copy => Codec::Copy,
            codec => Codec::Each(Box::new(codec)),
        })
    }

    /// The field of `item` from which `other` gets `key`.
    fn source_of_key(&self, key: &str, item: &Site<'a>, other: &Site<'a>) -> Option<String> {
        let key_there = other.below(key)?;
        let moved = self.oriented().find(|(_, [_, to])| to.is_some_and(|to| to.is_at(&key_there)));
        let field = match moved {
            Some((_, [from, _])) => from?.clone(),
            None => item.below(key)?,
        };
        field.path.last().filter(|_| field.path.len() == item.path.len() + 1).cloned()
    }

    fn list(&mut self, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        match [source, target].map(|site| site.schema.ty == Type::Array) {
            [false, true] => Some(Codec::Wrap(Box::new(self.paired_values(source, &target.below(ELEMENT)?)?))),
            [true, false] => Some(Codec::First(Box::new(self.paired_values(&source.below(ELEMENT)?, target)?))),
            _ => None,
        }
    }

    fn entries(&mut self, key: &str, value: Option<&str>, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        let is_to_list = source.schema.values().is_some();
        let [map, list] = if is_to_list { [source, target] } else { [target, source] };
        let in_map = map.below(ELEMENT).filter(|_| map.schema.values().is_some())?;
        let item = list.below(ELEMENT).filter(|item| list.schema.ty == Type::Array && item.schema.is_struct())?;
        self.keys.push(item.below(key).filter(|key| key.schema.ty == Type::String)?);
        let in_list = value.map_or(Some(item.clone()), |value| item.below(value))?;
        if value.is_some() && !is_to_list {
            let others = item.schema.content().filter(|(name, _)| *name != key && Some(*name) != value);
            for other in others.filter_map(|(name, _)| item.below(name)) {
                if !self.oriented().any(|(_, [from, _])| from.is_some_and(|from| from.is_at(&other))) {
                    self.unaccounted(&other);
                }
            }
        }
        let each =
            if is_to_list { self.paired_values(&in_map, &in_list) } else { self.paired_values(&in_list, &in_map) };
        let entries = Entries { key: key.to_owned(), value: value.map(str::to_owned), each: Box::new(each?) };
        Some(if is_to_list { Codec::ToEntries(entries) } else { Codec::FromEntries(entries) })
    }

    /// A value that the table does not list stays as it is, if the target takes it.
    fn table(&mut self, table: &Tree, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        let sites = self.direction.orient([source, target]);
        if !sites.iter().all(|site| matches!(site.schema.ty, Type::String | Type::Integer | Type::Boolean)) {
            return None;
        }
        let mut pairs = Vec::new();
        for entry in table.entries() {
            let old = Tree { value: key_as(&entry.key, sites[0].schema.ty), at: entry.at };
            for (value, site) in [&old, &entry.value].into_iter().zip(sites) {
                if !takes(site.schema, value) && self.direction == Direction::Up {
                    let message = format!("`{}` cannot be {}", spell(&site.path), value.to_json());
                    self.report.error(value.at, message);
                }
            }
            pairs.push(self.direction.orient([old.to_go_json(), entry.value.to_go_json()]).into());
        }
        if source.schema.ty != target.schema.ty {
            return Some(Codec::Table(pairs, None));
        }
        for member in
            target.schema.enumeration.iter().filter(|member| takes(source.schema, member)).map(Tree::to_go_json)
        {
            if pairs.iter().all(|(listed, _)| *listed != member) {
                pairs.push((member.clone(), member));
            }
        }
        Some(Codec::Table(pairs, target.schema.enumeration.is_empty().then(|| Box::new(Codec::Copy))))
    }
}

/// A copy must not carry a null to where a server would drop it.
pub(super) fn guarding_null(codec: Codec, source: &Site<'_>, target: &Site<'_>) -> Codec {
    match codec {
        Codec::Copy if source.schema.nullable && !target.schema.nullable => {
            Codec::Fitting(Box::new(Codec::Copy), target.path.clone())
        }
        codec => codec,
    }
}

fn seconds(source: &Schema, target: &Schema) -> Option<Codec> {
    match [source.ty, target.ty] {
        [Type::String, Type::Integer] if target.format == "int32" => Some(Codec::Seconds(i32::MAX.into())),
        [Type::String, Type::Integer] => Some(Codec::Seconds(i64::MAX)),
        [Type::Integer, Type::String] => Some(Codec::Duration),
        _ => None,
    }
}

/// Whether one type includes the other.
fn overlap(a: &Schema, b: &Schema) -> bool {
    let includes = |wide, narrow| {
        matches!(
            (wide, narrow),
            (Type::Any, _) | (Type::Number, Type::Integer) | (Type::IntOrString, Type::Integer | Type::String)
        )
    };
    includes(a.ty, b.ty) || includes(b.ty, a.ty)
}

/// The keys of a YAML map are read as strings.
fn key_as(key: &str, ty: Type) -> Value {
    match (ty, key.parse(), key.parse()) {
        (Type::Integer, Ok(int), _) => Value::Int(int),
        (Type::Boolean, _, Ok(truth)) => Value::Bool(truth),
        _ => Value::String(key.to_owned()),
    }
}

fn takes(schema: &Schema, value: &Tree) -> bool {
    let is_member =
        schema.enumeration.is_empty() || schema.enumeration.iter().any(|it| it.to_json() == value.to_json());
    is_member
        && matches!(
            (schema.ty, &value.value),
            (Type::String, Value::String(_)) | (Type::Integer, Value::Int(_)) | (Type::Boolean, Value::Bool(_))
        )
}
