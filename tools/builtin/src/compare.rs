//! Whether an update changes a value.

use std::collections::HashMap;

use crdc_document::{Node, Tag};

use super::form::Form;
use super::spot::Spot;
use super::types::Types;

/// The first place at or below `new` that differs from its like in `old`.
///
/// Quantities compare by amount. A zero value equals an absent one, since the structure does not say which fields are
/// pointers; so a change between the two goes unseen, and no false one is seen.
pub(super) fn first_difference<'a>(types: &Types, form: &Form, new: Spot<'a>, old: Spot<'a>) -> Option<Spot<'a>> {
    let mut waiting = vec![(form, new, old)];
    while let Some((form, new, old)) = waiting.pop() {
        match form {
            Form::Struct(_) if !new.exists() && !old.exists() => {}
            Form::Struct(id) => {
                let fields = types.structs[*id].fields.iter().rev();
                waiting.extend(fields.map(|field| (&field.form, new.get(field.name), old.get(field.name))));
            }
            Form::List(..) | Form::Map(_) if new.len() != old.len() => return Some(new),
            Form::List(_, items) => waiting.extend(new.items().zip(old.items()).map(|(new, old)| (&**items, new, old))),
            Form::Map(values) => {
                let before: HashMap<_, _> = old.items().map(|value| (value.key(), value)).collect();
                for value in new.items() {
                    match before.get(value.key()) {
                        Some(&old) => waiting.push((values, value, old)),
                        None => return Some(value),
                    }
                }
            }
            _ if is_same_scalar(form, new, old) => {}
            _ => return Some(new),
        }
    }
    None
}

fn is_same_scalar(form: &Form, new: Spot<'_>, old: Spot<'_>) -> bool {
    match (form, new.node(), old.node()) {
        (_, None, None) => true,
        (Form::Quantity, Some(only), None) | (Form::Quantity, None, Some(only)) => {
            Spot::from(only).quantity().is_some_and(|amount| amount.sign() == 0)
        }
        (_, Some(only), None) | (_, None, Some(only)) => is_zero(only),
        (Form::Quantity, ..) if let (Some(new), Some(old)) = (new.quantity(), old.quantity()) => {
            new.compare(old).is_eq()
        }
        (Form::Bytes, ..) if let (Some(new), Some(old)) = (new.bytes(), old.bytes()) => new == old,
        // The order of an opaque object's members is all that may differ, and no immutable field is one.
        (_, Some(new), Some(old)) => new.tag() == Tag::Object || new.to_go_json() == old.to_go_json(),
    }
}

fn is_zero(node: Node<'_>) -> bool {
    node.as_str() == Some("") || node.as_i64() == Some(0) || node.as_bool() == Some(false)
}
