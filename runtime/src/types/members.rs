//! The members of a struct as JSON has them: its fields, those among its rest, and a kind's identity, sorted by key.

use std::borrow::Cow;

use super::JsonObject;
use super::wire::{Struct, View, Viewer};

pub(super) type Member<'a> = (&'a str, View<'a>);

/// `identity` holds the members that a kind has besides its fields. A field wins over its namesake among the rest.
#[inline]
pub(super) fn show_members<'a>(fields: &'a dyn Struct, identity: &[Member<'a>], to: impl Viewer<'a>) {
    let mut merger = Merger { others: Cow::Borrowed(identity), shown: 0, to };
    fields.show(&mut merger);
    if merger.shown < merger.others.len() {
        merger.show_others_before(None);
    }
}

struct Merger<'o, 'a, V> {
    /// The members that are no fields, sorted.
    others: Cow<'o, [Member<'a>]>,
    shown: usize,
    to: V,
}

impl<'a, V: Viewer<'a>> Viewer<'a> for Merger<'_, 'a, V> {
    fn see(&mut self, key: &'a str, view: View<'a>) {
        if let View::Rest(rest) = view {
            return add_rest(self.others.to_mut(), rest);
        }
        if self.shown < self.others.len() {
            self.show_others_before(Some(key));
        }
        self.to.see(key, view);
    }
}

impl<'a, V: Viewer<'a>> Merger<'_, 'a, V> {
    #[inline(never)]
    fn show_others_before(&mut self, field: Option<&str>) {
        while let Some(&(key, view)) = self.others.get(self.shown)
            && field.is_none_or(|field| key.bytes().le(field.bytes()))
        {
            self.shown += 1;
            if Some(key) != field {
                self.to.see(key, view);
            }
        }
    }
}

#[cold]
fn add_rest<'a>(others: &mut Vec<Member<'a>>, rest: &'a JsonObject) {
    others.extend(rest.iter().map(|(key, json)| (key.as_str(), View::Json(json))));
    others.sort_by_key(|&(key, _)| key);
    others.dedup_by_key(|&mut (key, _)| key);
}
