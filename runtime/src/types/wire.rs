//! How generated types show their values, and offer them to be filled.
//!
//! A type only says what it is. The code that decodes, encodes and validates is the same for all, so it is compiled once.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::blank::Blank;
use super::custom_document::{Spot, Unusual};
use super::{IntOrString, Json, JsonObject};

pub trait Wire {
    fn view(&self) -> View<'_>;
    fn place(&mut self) -> Receiver<'_>;
}

/// A value, to be read.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
    List(&'a dyn List),
    Map(&'a dyn Map),
    Struct(&'a dyn Struct),
    Json(&'a Json),
    Object(&'a JsonObject),
    /// The field of a struct that has the members that no other names.
    Rest(&'a JsonObject),
    Custom(&'a dyn Custom),
    /// One of k8s-openapi's types inside a twin.
    Sparse(&'a dyn Custom),
}

/// A value, to be filled. It is blank beforehand.
pub enum Receiver<'a> {
    Bool(&'a mut bool),
    Int(&'a mut i64),
    Float(&'a mut f64),
    Text(&'a mut String),
    Enum(&'a mut dyn Enum),
    IntOrString(&'a mut IntOrString),
    Nullable(&'a mut dyn Optional),
    List(&'a mut dyn List),
    Map(&'a mut dyn Map),
    Struct(&'a mut dyn Struct),
    Json(&'a mut Json),
    Object(&'a mut JsonObject),
    /// Takes only a time that it would write in the same way.
    Time(&'a mut Option<Time>),
    /// Takes only this text.
    Literal(&'static str),
}

/// A struct's field, to be filled.
pub enum Slot<'a> {
    Required(&'a mut dyn Required),
    /// A kind's metadata, which is empty where it is absent.
    Metadata(&'a mut dyn Required),
    Optional(&'a mut dyn Optional),
    CustomRequired(&'a mut dyn Custom),
    CustomOptional(&'a mut dyn CustomOptional),
    Sparse(&'a mut dyn CustomOptional),
    Time(&'a mut Option<Time>),
    Rest(&'a mut JsonObject),
}

pub type Keys = &'static [&'static str];

/// Its fields come in the order of their keys, after the one that holds the rest.
///
/// The two arguments are traits of their own, since rustc checks a call of a `dyn FnMut` at twice the cost.
pub trait Struct {
    /// Shows each field that is set.
    fn show<'a>(&'a self, to: &mut dyn Viewer<'a>);
    /// Offers all the fields at once.
    fn offer(&mut self, to: &mut dyn Reader);
}

pub trait Viewer<'a> {
    fn see(&mut self, key: &'a str, view: View<'a>);
}

impl<'a, F: FnMut(&'a str, View<'a>)> Viewer<'a> for F {
    #[inline]
    fn see(&mut self, key: &'a str, view: View<'a>) {
        self(key, view);
    }
}

pub trait Reader {
    fn fill(&mut self, keys: Keys, slots: &mut [Slot<'_>]);
}

impl<T: Struct> Wire for T {
    fn view(&self) -> View<'_> {
        View::Struct(self)
    }

    fn place(&mut self) -> Receiver<'_> {
        Receiver::Struct(self)
    }
}

pub trait Enum {
    fn set(&mut self, text: &str);
}

impl<T: for<'a> From<&'a str>> Enum for T {
    fn set(&mut self, text: &str) {
        *self = text.into();
    }
}

pub trait Required: Wire {
    fn reset(&mut self);
}

impl<T: Wire + Blank> Required for T {
    fn reset(&mut self) {
        *self = T::blank();
    }
}

pub trait Optional {
    fn insert_blank(&mut self) -> Receiver<'_>;
    fn clear(&mut self);
}

impl<T: Wire + Blank> Optional for Option<T> {
    fn insert_blank(&mut self) -> Receiver<'_> {
        self.insert(T::blank()).place()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

/// A nullable value.
impl<T: Wire + Blank> Wire for Option<T> {
    fn view(&self) -> View<'_> {
        match self {
            Some(value) => value.view(),
            None => View::Null,
        }
    }

    fn place(&mut self) -> Receiver<'_> {
        Receiver::Nullable(self)
    }
}

pub trait List {
    fn count(&self) -> usize;
    fn item(&self, position: usize) -> View<'_>;
    fn push_blank(&mut self) -> Receiver<'_>;
}

impl<T: Wire + Blank> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, position: usize) -> View<'_> {
        self[position].view()
    }

    fn push_blank(&mut self) -> Receiver<'_> {
        self.push_mut(T::blank()).place()
    }
}

impl<T: Wire + Blank> Wire for Vec<T> {
    fn view(&self) -> View<'_> {
        View::List(self)
    }

    fn place(&mut self) -> Receiver<'_> {
        Receiver::List(self)
    }
}

pub trait Map {
    fn count(&self) -> usize;
    fn each(&self, visit: &mut dyn FnMut(&str, View<'_>));
    /// `fill` returns whether there is an entry.
    fn insert_filled(&mut self, key: String, fill: &mut dyn FnMut(&str, &mut dyn Wire) -> bool);
}

impl<T: Wire + Blank> Map for BTreeMap<String, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn each(&self, visit: &mut dyn FnMut(&str, View<'_>)) {
        for (key, value) in self {
            visit(key, value.view());
        }
    }

    fn insert_filled(&mut self, key: String, fill: &mut dyn FnMut(&str, &mut dyn Wire) -> bool) {
        let mut value = T::blank();
        if fill(&key, &mut value) {
            self.insert(key, value);
        } else {
            self.remove(&key);
        }
    }
}

impl<T: Wire + Blank> Wire for BTreeMap<String, T> {
    fn view(&self) -> View<'_> {
        View::Map(self)
    }

    fn place(&mut self) -> Receiver<'_> {
        Receiver::Map(self)
    }
}

/// A type that has only serde's traits.
pub trait Custom {
    /// A value that is not JSON, such as a map with list keys, becomes null.
    fn to_json(&self) -> Json;
    /// The same JSON, but sooner. An error leaves a part of it behind.
    fn add_to(&self, spot: Spot<'_>) -> Result<(), Unusual>;
    /// Gives the type's own words if it does not take `json`.
    fn set(&mut self, json: &Json) -> Result<(), String>;
    /// The same answer, with nothing set.
    fn accepts(&self, json: &Json) -> Result<(), String>;
    /// What the type makes of `json`.
    fn rewritten(&self, json: &Json) -> Option<Json>;
}

impl<T: Serialize + DeserializeOwned> Custom for T {
    fn to_json(&self) -> Json {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn add_to(&self, spot: Spot<'_>) -> Result<(), Unusual> {
        self.serialize(spot)
    }

    fn set(&mut self, json: &Json) -> Result<(), String> {
        *self = T::deserialize(json).map_err(|error| error.to_string())?;
        Ok(())
    }

    fn accepts(&self, json: &Json) -> Result<(), String> {
        T::deserialize(json).map(drop).map_err(|error| error.to_string())
    }

    fn rewritten(&self, json: &Json) -> Option<Json> {
        T::deserialize(json).ok().as_ref().map(Custom::to_json)
    }
}

pub trait CustomOptional: Custom {
    /// Returns whether the type has a null of its own. If not, the field is absent.
    fn set_null(&mut self) -> bool;
}

impl<T: Serialize + DeserializeOwned> CustomOptional for Option<T> {
    fn set_null(&mut self) -> bool {
        *self = T::deserialize(&Json::Null).ok();
        self.is_some()
    }
}

macro_rules! leaves {
    ($($ty:ty: $place:ident, |$value:ident| $view:expr;)+) => {$(
        impl Wire for $ty {
            #[inline]
            fn view(&self) -> View<'_> {
                let $value = self;
                $view
            }

            #[inline]
            fn place(&mut self) -> Receiver<'_> {
                Receiver::$place(self)
            }
        }
    )+};
}

leaves! {
    bool: Bool, |truth| View::Bool(*truth);
    i64: Int, |int| View::Int(*int);
    // The server writes a whole number without a fraction, and ratcheting tells 5 from 5.0.
    f64: Float, |float| whole(*float).map_or(View::Float(*float), View::Int);
    String: Text, |text| View::Text(text);
    IntOrString: IntOrString, |either| match either {
        IntOrString::Int(int) => View::Int(*int),
        IntOrString::String(text) => View::Text(text),
    };
    Json: Json, |json| View::Json(json);
    JsonObject: Object, |object| View::Object(object);
}

/// Beyond this a float no longer holds every whole number.
const EXACT: f64 = (1u64 << 53) as f64;

fn whole(float: f64) -> Option<i64> {
    if float.fract() == 0.0 && float.abs() <= EXACT { Some(float as i64) } else { None }
}
