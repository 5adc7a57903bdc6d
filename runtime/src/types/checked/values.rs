//! The plain types that a checked view holds.

use std::collections::BTreeMap;
use std::time::Duration;

use crdc_core::go;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::jiff::Timestamp;
use k8s_openapi::jiff::civil::Date;

use super::{Checked, Stored};
use crate::types::blank::Blank;
use crate::types::{Condition, IntOrString, Json, JsonObject, Wire, convert, decode};
use crate::{Cause, Reason};

/// Reads a value as a field of a generated struct would.
fn decoded<T: Wire + Blank>(stored: &Stored<'_>) -> Result<T, Cause> {
    let mut value = T::blank();
    let remainder = decode::read_json(&mut value, stored.json.clone());
    if !remainder.has_faults() {
        return Ok(value);
    }
    if stored.json.is_null() {
        return Err(stored.cause(Reason::Required, ""));
    }
    Err(remainder.causes_below(&stored.path(), None).swap_remove(0))
}

macro_rules! as_in_structs {
    ($($name:ty),+) => {$(
        impl Checked for $name {
            fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
                decoded(stored)
            }
        }
    )+};
}

as_in_structs!(bool, i64, f64, String, IntOrString, Json, JsonObject, Condition, ObjectMeta);

fn narrowed<T: TryFrom<i64>>(stored: &Stored<'_>) -> Result<T, Cause> {
    let int = i64::check(stored)?;
    let detail = || format!("does not fit in {}", std::any::type_name::<T>());
    int.try_into().map_err(|_| Cause::invalid(stored.path(), int, &detail()))
}

macro_rules! narrower_integers {
    ($($name:ty),+) => {$(
        impl Checked for $name {
            fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
                narrowed(stored)
            }
        }
    )+};
}

narrower_integers!(i8, i16, i32, u16, u32, u64);

impl Checked for u8 {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        narrowed(stored)
    }

    /// `Vec<u8>` stands for base64 text as well as for a list of small integers.
    fn check_list(stored: &Stored<'_>) -> Result<Vec<Self>, Cause> {
        if stored.json.is_string() { stored.converted(convert::to_bytes) } else { stored.items() }
    }
}

impl<T: Checked> Checked for Option<T> {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        if stored.json.is_null() { Ok(None) } else { T::check(stored).map(Some) }
    }
}

impl<T: Checked> Checked for Vec<T> {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        T::check_list(stored)
    }
}

impl<T: Checked> Checked for BTreeMap<String, T> {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        let members = stored.json.as_object().ok_or_else(|| stored.mismatch("an object"))?;
        let mut entries = Self::new();
        for (key, member) in members {
            match stored.field(&[key]) {
                Ok(value) => drop(entries.insert(key.clone(), value)),
                // A null stands for an absent entry, unless the entry's type has one.
                Err(_) if member.is_null() => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(entries)
    }
}

impl Stored<'_> {
    fn converted<T>(&self, convert: fn(&str) -> Result<T, convert::Error>) -> Result<T, Cause> {
        convert(self.text()?).map_err(|error| self.cause(Reason::Invalid, &error.to_string()))
    }
}

impl Checked for Timestamp {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        stored.converted(convert::to_timestamp)
    }
}

impl Checked for Date {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        stored.converted(convert::to_date)
    }
}

impl Checked for Duration {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        stored.converted(convert::to_duration)
    }
}

impl Checked for Quantity {
    fn check(stored: &Stored<'_>) -> Result<Self, Cause> {
        let quantity = Self::from(IntOrString::check(stored)?);
        match go::quantity::Quantity::parse(&quantity.0) {
            Ok(_) => Ok(quantity),
            Err(_) => Err(stored.cause(Reason::Invalid, &format!("{:?} is not a quantity", quantity.0))),
        }
    }
}
