//! What checked views are read with. A view is made from an object's JSON, after the defaults are filled in.

mod macros;
mod values;

use crdc_document::path;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::documents::with_defaults;
use super::resource::{Kinded, encode_resource, root_shape};
use super::{FieldError, Json, JsonObject, decode};
use crate::{Cause, Reason};

/// A type in a checked view.
pub trait Checked: Sized {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause>;

    fn check_list(stored: &Stored<'_>) -> Result<Vec<Self>, Cause> {
        stored.items()
    }
}

/// An enum whose variant depends on which field of an object is set.
pub trait Choice: Sized {
    /// For each variant.
    const SIGNS: &'static [Sign];

    fn variant(position: usize, object: &Stored<'_>) -> Result<Self, Cause>;
}

/// What shows that a variant is the one. Each holds a path from the object.
#[derive(Clone, Copy)]
pub enum Sign {
    Present(&'static [&'static str]),
    /// Present, and not an empty string, list or map.
    Filled(&'static [&'static str]),
}

/// A value, and the way to it. An absent one is null.
pub struct Stored<'a> {
    json: &'a Json,
    way: Way<'a>,
}

enum Way<'a> {
    Root,
    Members(&'a Stored<'a>, &'a [&'a str]),
    Item(&'a Stored<'a>, usize),
}

/// The view of a kind. An absent `spec` reads as an empty one, so that the defaults of its fields hold.
pub fn check_kind<T: Checked>(resource: &dyn Kinded) -> Result<T, FieldError> {
    let shape = root_shape(resource);
    let mut json = with_defaults(&encode_resource(resource), shape);
    if let Some(spec) = shape.field("spec").filter(|spec| !spec.fields.is_empty())
        && json["spec"].is_null()
    {
        json["spec"] = with_defaults(&JsonObject::new().into(), spec);
    }
    T::check(&Stored { json: &json, way: Way::Root }).map_err(|cause| failure(resource, cause))
}

/// The status has a view of its own, so that a value which the operator will overwrite does not keep it from the spec.
pub fn check_status<T: Checked>(resource: &dyn Kinded) -> Result<T, FieldError> {
    let json = with_defaults(&encode_resource(resource), root_shape(resource));
    Stored { json: &json, way: Way::Root }.field(&["status"]).map_err(|cause| failure(resource, cause))
}

fn failure(resource: &dyn Kinded, cause: Cause) -> FieldError {
    FieldError::of_object(resource.definition().kind, resource.object_meta(), vec![cause])
}

impl Sign {
    fn path(self) -> &'static [&'static str] {
        let (Self::Present(path) | Self::Filled(path)) = self;
        path
    }

    fn shows_in(self, object: &Stored<'_>) -> bool {
        match (self, object.below(self.path()).json) {
            (_, Json::Null) => false,
            (Self::Filled(_), Json::String(text)) => !text.is_empty(),
            (Self::Filled(_), Json::Array(items)) => !items.is_empty(),
            (Self::Filled(_), Json::Object(members)) => !members.is_empty(),
            _ => true,
        }
    }
}

impl Stored<'_> {
    pub fn field<T: Checked>(&self, path: &[&str]) -> Result<T, Cause> {
        T::check(&self.below(path))
    }

    /// For a type that has only serde's traits.
    pub fn custom<T: Serialize + DeserializeOwned>(&self, path: &[&str]) -> Result<T, Cause> {
        let stored = self.below(path);
        let mut value = None;
        let remainder = decode::read_custom(&mut value, stored.json.clone());
        if let Some(cause) = remainder.causes_below(&stored.path(), None).into_iter().next() {
            return Err(cause);
        }
        match value {
            Some(value) => Ok(value),
            None => T::deserialize(&Json::Null).map_err(|_| stored.mismatch("a value")),
        }
    }

    /// The members that no field names.
    pub fn rest(&self, named: &[&str]) -> Result<JsonObject, Cause> {
        let mut members = JsonObject::check(self)?;
        members.retain(|key, _| !named.contains(&key.as_str()));
        Ok(members)
    }

    pub fn choice<T: Choice>(&self) -> Result<T, Cause> {
        self.optional_choice()?.ok_or_else(|| self.needs_one_of(T::SIGNS))
    }

    pub fn optional_choice<T: Choice>(&self) -> Result<Option<T>, Cause> {
        self.ensure_object()?;
        let shown: Vec<_> = (0..T::SIGNS.len()).filter(|&position| T::SIGNS[position].shows_in(self)).collect();
        match shown.as_slice() {
            [only] => T::variant(*only, self).map(Some),
            [] if T::SIGNS.iter().any(|sign| self.has_holder_of(*sign)) => Err(self.needs_one_of(T::SIGNS)),
            [] => Ok(None),
            several => {
                let signs: Vec<_> = several.iter().map(|&position| T::SIGNS[position]).collect();
                Err(self.cause(Reason::Forbidden, &format!("only one of {} may be set", spell(&signs))))
            }
        }
    }

    pub fn ensure_object(&self) -> Result<(), Cause> {
        if self.json.is_object() { Ok(()) } else { Err(self.mismatch("an object")) }
    }

    /// The position of this string among an enum's values.
    pub fn position_in(&self, listed: &[&str]) -> Result<usize, Cause> {
        let text = self.text()?;
        listed.iter().position(|value| *value == text).ok_or_else(|| {
            let shown = format!("{:?}", path::abridged(text).0);
            Cause::new(self.path(), Reason::NotSupported, shown, &format!("this program knows only {listed:?}"))
        })
    }

    /// A reference that is there but names nothing must not pass for an absent one.
    fn has_holder_of(&self, sign: Sign) -> bool {
        matches!(sign.path(), [holder, _, ..] if !self.json[holder].is_null())
    }

    fn needs_one_of(&self, signs: &[Sign]) -> Cause {
        self.cause(Reason::Required, &format!("one of {} must be set", spell(signs)))
    }

    fn below<'b>(&'b self, path: &'b [&'b str]) -> Stored<'b> {
        let mut json = self.json;
        for key in path {
            json = &json[key];
        }
        Stored { json, way: Way::Members(self, path) }
    }

    fn items<T: Checked>(&self) -> Result<Vec<T>, Cause> {
        let items = self.json.as_array().ok_or_else(|| self.mismatch("a list"))?;
        let check = |(position, json)| T::check(&Stored { json, way: Way::Item(self, position) });
        items.iter().enumerate().map(check).collect()
    }

    fn text(&self) -> Result<&str, Cause> {
        self.json.as_str().ok_or_else(|| self.mismatch("a string"))
    }

    fn mismatch(&self, expected: &str) -> Cause {
        if self.json.is_null() {
            return self.cause(Reason::Required, "");
        }
        self.cause(Reason::TypeInvalid, &decode::mismatch(expected, self.json))
    }

    fn cause(&self, reason: Reason, detail: &str) -> Cause {
        Cause::new(self.path(), reason, "", detail)
    }

    fn path(&self) -> String {
        match self.way {
            Way::Root => String::new(),
            Way::Members(above, keys) => path::join(&above.path(), path::abridged(&keys.join(".")).0),
            Way::Item(above, position) => format!("{}[{position}]", above.path()),
        }
    }
}

fn spell(signs: &[Sign]) -> String {
    signs.iter().map(|sign| sign.path().join(".")).collect::<Vec<_>>().join(", ")
}
