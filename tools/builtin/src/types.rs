//! The structs of a table, linked to each other and to their overlays.

use std::borrow::Cow;
use std::collections::HashMap;

use crdc_document::Node;
use crdc_document::path::spell;

use super::defaults;
use super::form::{Form, StructId};
use super::go_fields::{self, GoField};
use super::overlay::{self, Keywords};
use super::table::{MergingRow, Row};

pub(super) struct Types {
    pub structs: Vec<Struct>,
    /// By names such as `core.v1.Container`.
    ids: HashMap<&'static str, StructId>,
}

pub(super) struct Struct {
    pub name: &'static str,
    /// By name.
    pub fields: Vec<Field>,
    pub is_atomic: bool,
    pub keywords: Keywords,
}

pub(super) struct Field {
    pub name: &'static str,
    pub form: Form,
    /// As JSON.
    pub default: Option<&'static str>,
    pub go: GoField,
    pub merging: Option<MergingRow<'static>>,
}

impl Types {
    /// An overlay may name a type or a field that this release lacks.
    pub fn link(lines: &[&'static str]) -> Self {
        let rows: Vec<_> = lines.iter().filter_map(|line| Row::parse(line)).collect();
        let overlays = overlay::read();
        let mut types = Self { structs: Vec::new(), ids: HashMap::new() };
        for row in &rows {
            let Row::Field(row) = row else { continue };
            types.ids.entry(row.owner).or_insert_with(|| {
                let keywords = overlays.get(&*described_as(row.owner)).cloned().unwrap_or_default();
                types.structs.push(Struct { name: row.owner, fields: Vec::new(), is_atomic: false, keywords });
                types.structs.len() - 1
            });
        }
        let go_fields = go_fields::read();
        let defaults = defaults::plain();
        for row in &rows {
            let Row::Field(row) = row else { continue };
            let form = Form::parse(row.form, &types.ids);
            let described = described_as(row.owner);
            let go = go_fields.get(&(&*described, row.name)).copied().unwrap_or_else(|| GoField::usual(&form));
            let default = defaults.get(&(&*described, row.name)).copied().or(row.default);
            types.structs[types.ids[row.owner]].fields.push(Field { name: row.name, form, default, go, merging: None });
        }
        for each in &mut types.structs {
            each.fields.sort_unstable_by_key(|field| field.name);
        }
        for row in rows {
            types.note_merging(row);
        }
        types
    }

    fn note_merging(&mut self, row: Row<'static>) -> Option<()> {
        match row {
            Row::Kind(_) | Row::Field(_) => {}
            Row::Atomic(name) => self.structs[*self.ids.get(name)?].is_atomic = true,
            Row::Merging(row) => {
                let fields = &mut self.structs[*self.ids.get(row.owner)?].fields;
                fields.iter_mut().find(|field| field.name == row.name)?.merging = Some(row);
            }
        }
        Some(())
    }

    pub fn named(&self, name: &str) -> Form {
        self.ids.get(name).map_or(Form::Any, |&id| Form::Struct(id))
    }

    /// The form of a member or an item of a value whose form is `parent`.
    pub fn child<'a>(&'a self, parent: &'a Form, name: &str) -> &'a Form {
        match parent {
            Form::List(_, element) | Form::Map(element) => element,
            Form::Struct(id) => self.structs[*id].field(name).map_or(&Form::Any, |field| &field.form),
            _ => &Form::Any,
        }
    }

    /// Such as `spec.containers[0].resources.limits[cpu]`, in an object whose form is `root`.
    pub fn path(&self, root: &Form, node: Node<'_>) -> String {
        let mut above = root;
        spell(node, None, |step| {
            let is_key = matches!(above, Form::Map(_));
            above = self.child(above, step.key());
            is_key
        })
    }
}

/// The type whose overlays, defaults, rules and Go fields hold for this one: a beta version may share those of its
/// successor.
pub(super) fn described_as(name: &str) -> Cow<'_, str> {
    match name.strip_prefix("flowcontrol.v1beta3.") {
        Some(own) => format!("flowcontrol.v1.{own}").into(),
        None => name.into(),
    }
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.binary_search_by_key(&name, |field| field.name).ok().map(|found| &self.fields[found])
    }
}

#[cfg(test)]
mod tests {
    use crdc_core::Release;

    use super::*;
    use crate::{encode, gates, rules, strategy, table};

    fn assert_fits(types: &Types, form: &Form, keywords: &Keywords, place: &str) {
        let exclusive = keywords.exclusive.iter().flat_map(|group| group.fields.iter().copied());
        for name in keywords.properties.iter().map(|property| property.0).chain(exclusive) {
            assert!(matches!(form, Form::Struct(id) if types.structs[*id].field(name).is_some()), "no {place}.{name}");
        }
        for (name, below) in &keywords.properties {
            assert_fits(types, types.child(form, name), below, &format!("{place}.{name}"));
        }
        if let Some(items) = &keywords.items {
            assert!(matches!(form, Form::List(..) | Form::Map(_)), "{place} has no items");
            assert_fits(types, types.child(form, ""), items, place);
        }
    }

    #[test]
    fn every_overlay_rule_and_default_is_for_something_that_the_newest_release_has() {
        let types = Types::link(&table::shipped(Release::NEWEST).1);
        for (name, keywords) in overlay::read() {
            assert_fits(&types, &types.named(name), &keywords, name);
        }
        let names = rules::ALL.iter().map(|rule| rule.0).chain(defaults::ALL.iter().map(|default| default.0));
        for (owner, name) in defaults::plain().into_keys() {
            assert!(types.structs[types.ids[owner]].field(name).is_some(), "no {owner}.{name}");
        }
        for gated in gates::ALL {
            let Form::Struct(owner) = types.named(gated.owner) else { panic!("no {}", gated.owner) };
            let first = gated.path.split('.').next().unwrap();
            assert!(types.structs[owner].field(first).is_some(), "no {}.{first}", gated.owner);
        }
        let converted = encode::CONVERSIONS.iter().map(|conversion| conversion.0);
        for name in names.chain(converted).chain(strategy::ALL.iter().map(|strategy| strategy.0)) {
            assert!(types.ids.contains_key(name), "no {name}");
        }
    }
}
