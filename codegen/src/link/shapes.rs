//! Kinds, shapes and the entries of `x-kubernetes-validations`.

use crdc_core::support::{LinkedRule, ListType};
use crdc_core::{leak, support as rt};

use super::checks;
use super::tables::Tables;
use crate::model::{ListKind, Scale};
use crate::plan::conversions::Conversion;
use crate::plan::validators::{Field, Lock, Rule, ServedKind, Serving, Shape, Sibling};

pub(super) fn kind(kind: &ServedKind, tables: &Tables) -> &'static rt::Kind {
    leak::value(rt::Kind {
        api_version: leak::text(&kind.api_version),
        kind: leak::text(&kind.kind),
        plural: leak::text(&kind.plural),
        serving: serving(&kind.serving, tables),
        namespaced: kind.namespaced,
        stored_as: kind.stored_as.map(|shape| tables.shape(shape)),
        status: kind.status,
        scale: kind.scale.as_ref().map(scale),
        deprecation: leak::optional_text(&kind.deprecation),
        shape: tables.shape(kind.shape),
        has_rules: kind.has_rules,
        marks: kind.marks.map(|marks| tables.marks[marks.position()]),
        exempt_users: leak::slice(kind.exempt_users.iter().map(|&pattern| tables.pattern(pattern))),
        siblings: leak::slice(kind.siblings.iter().map(|other| sibling(other, tables))),
        locks: leak::slice(kind.locks.iter().map(|planned| lock(planned, tables))),
        release: kind.release,
        builtin: None,
    })
}

fn serving(serving: &Serving, tables: &Tables) -> &'static rt::Serving {
    leak::value(rt::Serving {
        singular: leak::text(&serving.singular),
        list_kind: leak::text(&serving.list_kind),
        short_names: leak::texts(&serving.short_names),
        categories: leak::texts(&serving.categories),
        selectable: leak::texts(&serving.selectable),
        stored_in: leak::optional_text(&serving.stored_in),
        conversion: match serving.conversion {
            Conversion::None => rt::convert::Conversion::None,
            Conversion::Elsewhere => rt::convert::Conversion::Elsewhere,
            Conversion::Declared(id) => rt::convert::Conversion::Declared(tables.versions[id.position()]),
        },
    })
}

fn sibling(sibling: &Sibling, tables: &Tables) -> rt::Sibling {
    rt::Sibling {
        converted_to: leak::optional_text(&sibling.converted_to),
        shape: tables.shape(sibling.shape),
        marks: tables.marks[sibling.marks.position()],
        exempt_users: leak::slice(sibling.exempt_users.iter().map(|&pattern| tables.pattern(pattern))),
    }
}

fn lock(lock: &Lock, tables: &Tables) -> rt::Lock {
    rt::Lock {
        trigger: lock.trigger,
        field: leak::text(&lock.field),
        detail: leak::text(&lock.detail),
        warn: lock.warn,
        exempt_users: leak::slice(lock.exempt_users.iter().map(|&pattern| tables.pattern(pattern))),
    }
}

fn scale(scale: &Scale) -> rt::Scale {
    rt::Scale {
        spec_replicas: leak::text(&scale.spec_replicas),
        status_replicas: leak::text(&scale.status_replicas),
        label_selector: leak::optional_text(&scale.label_selector),
    }
}

pub(super) fn shape(shape: &Shape, tables: &Tables) -> &'static rt::Shape {
    let field = |field: &Field| (leak::text(&field.name), tables.shape(field.shape), field.presence);
    leak::value(rt::Shape {
        ty: shape.ty,
        format: shape.format.as_ref().map(checks::format),
        nullable: shape.nullable,
        preserve: shape.preserve,
        resource: shape.resource,
        atomic: shape.atomic,
        patch: None,
        default: leak::optional_text(&shape.default),
        fields: leak::slice(shape.fields.iter().map(field)),
        hashes: leak::slice(shape.hash_words()),
        expected: leak::slice(shape.expected()),
        values: shape.values.map(|values| tables.shape(values)),
        items: shape.items.map(|items| tables.shape(items)),
        list: match &shape.list {
            ListKind::Atomic => ListType::Atomic,
            ListKind::Set => ListType::Set,
            ListKind::Map(keys) => ListType::Map(leak::texts(keys)),
        },
        check: None,
        linked_check: shape.check.map(|check| tables.checks[check.position()]),
        rules: leak::slice(shape.rules.iter().map(|rule| tables.rules[rule.position()])),
    })
}

pub(super) fn rule(rule: &Rule, tables: &Tables) -> &'static rt::Rule {
    let message_expression =
        rule.message_expression.as_ref().map(|(id, source)| (tables.messages[id.position()], leak::text(source)));
    let linked = rt::Rule {
        linked: Some(leak::value(LinkedRule { test: tables.tests[rule.test.position()], message_expression })),
        reason: rule.reason,
        field_path: rule.field_path.as_ref().map(|(spelling, names)| (leak::text(spelling), leak::texts(names))),
        old_self: rule.old_self,
        source: leak::text(&rule.source),
        message: leak::text(&rule.message),
        reads: leak::slice(rule.reads.iter().map(|path| leak::slice(path.iter().map(step)))),
        ..rt::Rule::PLAIN
    };
    leak::value(linked)
}

fn step(step: &rt::Step<String>) -> rt::Step {
    match step {
        rt::Step::Field(name) => rt::Step::Field(leak::text(name)),
        rt::Step::Index(index) => rt::Step::Index(*index),
        rt::Step::Items => rt::Step::Items,
        rt::Step::Children => rt::Step::Children,
        rt::Step::Size => rt::Step::Size,
    }
}
