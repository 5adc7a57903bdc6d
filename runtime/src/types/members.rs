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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    struct Open {
        data: Option<bool>,
        size: i64,
        unset: Option<bool>,
        rest: JsonObject,
    }

    crate::wire_object!(Open, rest rest = "*", optional data = "data", required size = "size", optional unset = "unset");

    #[test]
    fn members_are_sorted_and_a_field_or_the_identity_hides_its_namesake() {
        let rest = json!({"a": 0, "kind": 0, "size": 0, "unset": 0, "z": 0});
        let open = Open { data: Some(true), size: 5, unset: None, rest: rest.as_object().unwrap().clone() };
        let mut shown = Vec::new();
        let identity = [("apiVersion", View::Text("v1")), ("kind", View::Text("Open"))];
        show_members(&open, &identity, |key, view: View<'_>| shown.push(format!("{key}={}", view.to_text())));
        assert_eq!(shown.join(" "), r#"a=0 apiVersion="v1" data=true kind="Open" size=5 unset=0 z=0"#);
    }
}
