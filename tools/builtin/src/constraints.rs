//! Holding one value to an overlay's keywords.

use std::collections::HashSet;
use std::hash::Hash;

use crdc_core::Reason;
use crdc_core::go::names::mask_trailing_dash;
use crdc_document::Tag;

use super::faults::Faults;
use super::form::Form;
use super::formats::Format;
use super::overlay::{Exclusive, Keywords};
use super::rules::Judged;
use super::spot::Spot;

/// The keywords that are about this value itself. Those for its fields and items are the caller's to pass down.
pub(super) fn check(keywords: &Keywords, form: &Form, value: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let is_missing = if matches!(form, Form::List(..) | Form::Map(_)) { value.is_empty() } else { !value.exists() };
    if is_missing {
        if keywords.required {
            faults.required(value, "");
        }
        return;
    }
    if let Some(members) = keywords.members {
        faults.one_of(value, members);
    }
    if let Some(format) = keywords.format
        && !(keywords.may_be_empty && value.as_str() == Some(""))
    {
        faults.format(value, format);
    }
    range(keywords, form, value, faults);
    if let Some(most) = keywords.max_length.filter(|&most| value.text().len() > most) {
        faults.refuse(value, Reason::TooLong, &format!("may not be more than {most} bytes"));
    }
    if let Some(most) = keywords.max_items.filter(|&most| value.len() > most) {
        faults.refuse(value, Reason::TooMany, &format!("must have at most {most} items"));
    }
    if let Some(most) = keywords.max_bytes
        && value.items().map(|entry| entry.key().len() + entry.text().len()).sum::<usize>() > most
    {
        faults.refuse(value, Reason::TooLong, &format!("its keys and values may not be more than {most} bytes"));
    }
    if let Some(field) = keywords.unique_by {
        unique(value.items().map(|item| if field.is_empty() { item } else { item.get(field) }), faults);
    }
    if let Some(format) = keywords.keys {
        value.items().for_each(|entry| faults.key_format(entry, format));
    }
    for group in &keywords.exclusive {
        exclusive(group, value, faults);
    }
}

/// Most kinds look at the start of a generated name only when they generate one.
pub(super) fn name(format: Format, Judged { new: metadata, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    faults.format(metadata.get("name"), format);
    let start = metadata.get("generateName");
    if start.exists() && old.is_none() {
        faults.text_format(start, &mask_trailing_dash(start.text()), format);
    }
}

fn range(keywords: &Keywords, form: &Form, value: Spot<'_>, faults: &mut Faults<'_, '_>) {
    // The only bounds on quantities are 0 and 1, for which the sign is enough: 1 stands for anything positive.
    let amount =
        if matches!(form, Form::Quantity) { value.quantity().map(|amount| amount.sign()) } else { value.int() };
    let Some(amount) = amount else { return };
    let detail = match (keywords.minimum, keywords.maximum) {
        (Some(least), Some(most)) if !(least..=most).contains(&amount) => {
            format!("must be between {least} and {most}, inclusive")
        }
        (Some(1), None) if amount < 1 => "must be greater than zero".to_owned(),
        (Some(least), None) if amount < least => format!("must be greater than or equal to {least}"),
        _ => return,
    };
    faults.invalid(value, &detail);
}

/// Refuses each string that repeats an earlier one.
pub(super) fn unique<'a>(values: impl IntoIterator<Item = Spot<'a>>, faults: &mut Faults<'_, '_>) {
    let mut seen = HashSet::new();
    for value in values {
        if value.as_str().is_some_and(|text| !seen.insert(text)) {
            faults.refuse(value, Reason::Duplicate, "");
        }
    }
}

/// Refuses each value whose `key` repeats an earlier one's.
pub(super) fn distinct<'a, K: Eq + Hash>(
    values: impl IntoIterator<Item = Spot<'a>>,
    key: impl Fn(Spot<'a>) -> K,
    detail: &str,
    faults: &mut Faults<'_, '_>,
) {
    let mut seen = HashSet::new();
    for value in values {
        if !seen.insert(key(value)) {
            faults.refuse(value, Reason::Duplicate, detail);
        }
    }
}

fn exclusive(group: &Exclusive, object: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let is_set = |field: &Spot<'_>| field.node().is_some_and(|node| node.tag() != Tag::List || !node.is_empty());
    let mut set = group.fields.iter().map(|name| object.get(name)).filter(is_set);
    match set.next() {
        None if group.required => faults.required(object, &format!("must have one of {}", group.fields.join(", "))),
        None => {}
        Some(first) => set.for_each(|other| faults.forbidden(other, &format!("may not be set beside {}", first.key()))),
    }
}
