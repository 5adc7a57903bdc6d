//! Moving values between JSON and typed fields.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Fit, Json, JsonObject};

pub trait Wire {
    /// `self` is the default beforehand, and stays so if `json` does not fit.
    fn read(&mut self, json: &Json, fit: &mut Fit);
    fn write(&self) -> Json;
}

pub(super) fn fresh<T: Wire + Default>(json: &Json, fit: &mut Fit) -> T {
    let mut value = T::default();
    value.read(json, fit);
    value
}

fn assign<T>(field: &mut T, value: Option<T>, json: &Json, fit: &mut Fit) {
    match value {
        Some(value) => *field = value,
        None => fit.refuse(json),
    }
}

/// Beyond this a float no longer holds every whole number.
const EXACT: f64 = (1u64 << 53) as f64;

fn whole(float: f64) -> Option<i64> {
    if float.fract() == 0.0 && float.abs() <= EXACT { Some(float as i64) } else { None }
}

macro_rules! leaves {
    ($($ty:ty: $read:expr, $write:expr;)+) => {$(
        impl Wire for $ty {
            fn read(&mut self, json: &Json, fit: &mut Fit) {
                let read: fn(&Json) -> Option<Self> = $read;
                assign(self, read(json), json, fit);
            }

            fn write(&self) -> Json {
                let write: fn(&Self) -> Json = $write;
                write(self)
            }
        }
    )+};
}

leaves! {
    bool: Json::as_bool, |&truth| truth.into();
    i64: |json| json.as_i64().or_else(|| whole(json.as_f64()?)), |&int| int.into();
    // The server writes a whole number without a fraction, and ratcheting tells 5 from 5.0.
    f64: |json| json.as_f64().filter(|&float| json.as_i64().is_none_or(|int| i128::from(int) == float as i128)),
        |&float| whole(float).map_or(float.into(), Json::from);
    String: |json| json.as_str().map(str::to_owned), |text| text.as_str().into();
    Json: |json| Some(json.clone()), Json::clone;
    JsonObject: |json| json.as_object().cloned(), |object| object.clone().into();
}

/// A nullable value.
impl<T: Wire + Default> Wire for Option<T> {
    fn read(&mut self, json: &Json, fit: &mut Fit) {
        *self = if json.is_null() { None } else { Some(fresh(json, fit)) };
    }

    fn write(&self) -> Json {
        self.as_ref().map_or(Json::Null, Wire::write)
    }
}

impl<T: Wire + Default> Wire for Vec<T> {
    fn read(&mut self, json: &Json, fit: &mut Fit) {
        let items = json.as_array().map(|items| items.iter().map(|item| fresh(item, fit)).collect());
        assign(self, items, json, fit);
    }

    fn write(&self) -> Json {
        self.iter().map(Wire::write).collect()
    }
}

impl<T: Wire + Default> Wire for BTreeMap<String, T> {
    fn read(&mut self, json: &Json, fit: &mut Fit) {
        let entries =
            json.as_object().map(|object| object.iter().map(|(key, value)| (key.clone(), fresh(value, fit))).collect());
        assign(self, entries, json, fit);
    }

    fn write(&self) -> Json {
        self.iter().map(|(key, value)| (key.clone(), value.write())).collect()
    }
}

/// Fills a struct's fields from an object. Each method is a way in which a field can be declared.
pub struct Reader<'a> {
    object: &'a JsonObject,
    pub(super) fit: &'a mut Fit,
    taken: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn run(json: &'a Json, fit: &'a mut Fit, fields: &mut dyn FnMut(&mut Reader<'_>)) {
        let Some(object) = json.as_object() else { return fit.refuse(json) };
        let mut reader = Self { object, fit, taken: Vec::new() };
        fields(&mut reader);
        if reader.taken.len() < object.len() {
            reader.fit.note_inexact();
        }
    }

    fn take(&mut self, key: &'static str) -> Option<&'a Json> {
        self.object.get(key).inspect(|_| self.taken.push(key))
    }

    pub fn required(&mut self, key: &'static str, field: &mut dyn Wire) {
        match self.take(key) {
            Some(json) => field.read(json, self.fit),
            None => self.fit.note_missing(),
        }
    }

    pub fn optional<T: Wire + Default>(&mut self, key: &'static str, field: &mut Option<T>) {
        if let Some(json) = self.take(key)
            && !self.read_into(json, field.insert(T::default()))
        {
            *field = None;
        }
    }

    /// Whether the value is of the field's type, even if something inside it is not.
    fn read_into(&mut self, json: &Json, field: &mut dyn Wire) -> bool {
        field.read(json, self.fit);
        let is_held = !self.fit.has_refused(json);
        if !is_held && json.is_null() {
            self.fit.forgive(json);
        }
        is_held
    }

    /// A field of a type that has only serde's traits.
    pub fn custom_required<T: Serialize + DeserializeOwned>(&mut self, key: &'static str, field: &mut T) {
        let Some(json) = self.take(key) else { return self.fit.note_missing() };
        let value = self.deserialize(json);
        assign(field, value, json, self.fit);
    }

    pub fn custom_optional<T: Serialize + DeserializeOwned>(&mut self, key: &'static str, field: &mut Option<T>) {
        let Some(json) = self.take(key) else { return };
        *field = self.deserialize(json);
        if field.is_none() && !json.is_null() {
            self.fit.refuse(json);
        }
    }

    fn deserialize<T: Serialize + DeserializeOwned>(&mut self, json: &Json) -> Option<T> {
        let value = T::deserialize(json).ok();
        if value.as_ref().is_none_or(|value| to_json(value) != *json) {
            self.fit.note_inexact();
        }
        value
    }

    /// Comes last.
    pub fn rest(&mut self, _: &str, field: &mut JsonObject) {
        let others = self.object.iter().filter(|(key, _)| !self.taken.contains(&key.as_str()));
        *field = others.map(|(key, value)| (key.clone(), value.clone())).collect();
        self.taken.resize(self.object.len(), "");
    }
}

/// Builds an object from a struct's fields, with the methods of [`Reader`].
pub struct Writer(JsonObject);

impl Writer {
    pub fn run(fields: &dyn Fn(&mut Writer)) -> Json {
        let mut writer = Self(JsonObject::new());
        fields(&mut writer);
        writer.0.into()
    }

    pub fn required(&mut self, key: &str, field: &dyn Wire) {
        self.0.insert(key.to_owned(), field.write());
    }

    pub fn optional<T: Wire>(&mut self, key: &str, field: &Option<T>) {
        if let Some(value) = field {
            self.required(key, value);
        }
    }

    pub fn custom_required<T: Serialize>(&mut self, key: &str, field: &T) {
        self.0.insert(key.to_owned(), to_json(field));
    }

    pub fn custom_optional<T: Serialize>(&mut self, key: &str, field: &Option<T>) {
        if let Some(value) = field {
            self.custom_required(key, value);
        }
    }

    pub fn rest(&mut self, _: &str, field: &JsonObject) {
        for (key, value) in field {
            self.0.entry(key).or_insert_with(|| value.clone());
        }
    }
}

/// A value that is not JSON, such as a map with list keys, becomes null.
fn to_json(value: &impl Serialize) -> Json {
    serde_json::to_value(value).unwrap_or_default()
}
