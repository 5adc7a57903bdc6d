//! Whether an update changes a value.

use crdc_document::Numbers;

use super::form::Form;
use super::spot::Spot;
use super::types::Types;

/// The first place at or below `new` that differs from its like in `old`, by Kubernetes' semantic equality.
///
/// Quantities compare by amount, and an empty list or map equals none. Decoding has dropped every other zero value that
/// equals none.
pub(super) fn first_difference<'a>(types: &Types, form: &Form, new: Spot<'a>, old: Spot<'a>) -> Option<Spot<'a>> {
    let mut waiting = vec![(form, new, old)];
    while let Some((form, new, old)) = waiting.pop() {
        match form {
            Form::Struct(_) if !new.exists() && !old.exists() => {}
            Form::Struct(_) if new.exists() != old.exists() => return Some(new),
            Form::Struct(id) => {
                for field in types.structs[*id].fields.iter().rev() {
                    let pair = (new.get(field.name), old.get(field.name));
                    if field.go.is_pointer && pair.0.exists() != pair.1.exists() {
                        return Some(pair.0);
                    }
                    waiting.push((&field.form, pair.0, pair.1));
                }
            }
            Form::List(..) | Form::Map(_) if new.len() != old.len() => return Some(new),
            Form::List(_, items) => waiting.extend(new.items().zip(old.items()).map(|(new, old)| (&**items, new, old))),
            Form::Map(values) => {
                let before = old.by_key();
                for value in new.items() {
                    match before.get(value.key()) {
                        Some(&old) if matches!(**values, Form::Quantity) && rounds_alike(value, old) => {}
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

pub(super) fn rounds_alike(one: Spot<'_>, other: Spot<'_>) -> bool {
    one.thousandths().is_some() && one.thousandths() == other.thousandths()
}

fn is_same_scalar(form: &Form, new: Spot<'_>, old: Spot<'_>) -> bool {
    match (form, new.node(), old.node()) {
        (_, None, None) => true,
        (Form::Quantity, Some(only), None) | (Form::Quantity, None, Some(only)) => {
            Spot::from(only).quantity().is_some_and(|amount| amount.sign() == 0)
        }
        (Form::Bytes, Some(only), None) | (Form::Bytes, None, Some(only)) => only.as_str() == Some(""),
        (_, Some(_), None) | (_, None, Some(_)) => false,
        (Form::Quantity, ..) if let (Some(new), Some(old)) = (new.quantity(), old.quantity()) => {
            new.compare(old).is_eq()
        }
        (Form::Bytes, ..) if let (Some(new), Some(old)) = (new.bytes(), old.bytes()) => new == old,
        (Form::Time | Form::MicroTime, ..) if let (Some(new), Some(old)) = (new.instant(), old.instant()) => new == old,
        (_, Some(new), Some(old)) => new.equals(old, Numbers::ByValue),
    }
}
