//! Between the strings and structs of generated types, and the usual Rust types.
//!
//! Generated fields keep what was stored as it was spelled, so converting is a step of its own.
//!
//! ```
//! use std::time::Duration;
//! use crdc_runtime::{IntOrString, convert};
//!
//! assert_eq!(convert::to_duration("1h30m")?, Duration::from_secs(5400));
//! assert_eq!(convert::from_duration(Duration::from_secs(5400)), "1h30m");
//! assert_eq!(convert::to_units(IntOrString::from("1.5Ki"))?, 1536);
//! # Ok::<(), convert::Error>(())
//! ```

use std::fmt::{self, Write};
use std::time::Duration;

use crdc_core::go;
use k8s_openapi::ByteString;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use k8s_openapi::jiff::Timestamp;
use k8s_openapi::jiff::civil::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::unfit::Difference;
use super::{Json, Misfit, Unfit};

/// Why a value does not convert.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

fn is_not(text: &str, what: &str) -> Error {
    Error(format!("{text:?} is not {what}"))
}

/// A quantity such as `1.5Gi` in whole units, rounded up. It takes an `IntOrString` or k8s-openapi's `Quantity`.
pub fn to_units(quantity: impl Into<Quantity>) -> Result<i64, Error> {
    scaled(&quantity.into().0, 0)
}

/// A quantity such as `250m` in thousandths, rounded up.
pub fn to_milli_units(quantity: impl Into<Quantity>) -> Result<i64, Error> {
    scaled(&quantity.into().0, -3)
}

fn scaled(text: &str, unit: i64) -> Result<i64, Error> {
    let quantity = go::quantity::Quantity::parse(text).map_err(|_| is_not(text, "a quantity"))?;
    quantity.scaled(unit).ok_or_else(|| is_not(text, "a quantity that fits in 64 bits"))
}

/// A `date-time`, or a `date` at midnight in UTC. k8s-openapi's `Time` wraps the result.
pub fn to_timestamp(text: &str) -> Result<Timestamp, Error> {
    let not_a_time = || is_not(text, "a time such as 2026-01-05T09:30:00Z");
    // Go reads an empty string as the start of 1970.
    if text.is_empty() {
        return Err(not_a_time());
    }
    // The format lets `T` and `Z` be in lower case.
    let upper = text.to_ascii_uppercase();
    let time = go::time::parse_date_time(&upper).or_else(|_| go::time::parse_date(text)).map_err(|_| not_a_time())?;
    Timestamp::new(time.seconds, time.nanos as i32).map_err(|_| not_a_time())
}

/// A `date`, such as `2026-01-05`.
pub fn to_date(text: &str) -> Result<Date, Error> {
    let not_a_date = || is_not(text, "a date such as 2026-01-05");
    go::time::parse_date(text).map_err(|_| not_a_date())?;
    text.parse().map_err(|_| not_a_date())
}

/// In whole seconds and UTC, as Kubernetes writes times.
pub fn from_timestamp(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// Go's form, such as `1.5h`, or whole numbers with the units of `format: duration`, such as `2w3d` and `10 minutes`.
pub fn to_duration(text: &str) -> Result<Duration, Error> {
    let nanos = go::duration::parse(text).or_else(|| sum_of_terms(text)).ok_or_else(|| is_not(text, "a duration"))?;
    let nanos = u64::try_from(nanos).map_err(|_| is_not(text, "a duration of zero or more"))?;
    Ok(Duration::from_nanos(nanos))
}

/// The server's own reading skips what it does not know, and takes `1.5d` for five days. Here that is no duration.
fn sum_of_terms(text: &str) -> Option<i64> {
    let mut total = 0i64;
    let mut rest = text;
    loop {
        let (count, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len()));
        let unit = go::duration::parse_lenient(&format!("1{unit}")).ok()?;
        total = total.checked_add(count.parse::<i64>().ok()?.checked_mul(unit)?)?;
        rest = after.trim_start();
        if rest.is_empty() {
            return Some(total);
        }
    }
}

/// In whole numbers, largest unit first, such as `1h30m` or `1s500ms`. Go, Gateway API and Prometheus all read that.
pub fn from_duration(duration: Duration) -> String {
    const SECOND: u128 = 1_000_000_000;
    const UNITS: [(&str, u128); 6] =
        [("h", 3600 * SECOND), ("m", 60 * SECOND), ("s", SECOND), ("ms", 1_000_000), ("us", 1_000), ("ns", 1)];
    if duration.is_zero() {
        return "0s".to_owned();
    }
    let mut text = String::new();
    let mut rest = duration.as_nanos();
    for (symbol, nanos) in UNITS {
        if rest >= nanos {
            let _ = write!(text, "{}{symbol}", rest / nanos);
            rest %= nanos;
        }
    }
    text
}

/// A string with `format: byte`, which is base64. The error does not quote it, since it is often a credential.
pub fn to_bytes(text: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match crdc_document::go::text::decode_base64(text, *b"+/", |decoded| bytes.extend_from_slice(decoded)) {
        Ok(()) => Ok(bytes),
        Err(at) => Err(Error(format!("the text is not base64, at byte {at}"))),
    }
}

/// As base64.
pub fn from_bytes(bytes: &[u8]) -> String {
    match serde_json::to_value(ByteString(bytes.to_vec())) {
        Ok(Json::String(text)) => text,
        _ => unreachable!("a ByteString serializes as a string"),
    }
}

/// A CRD's own copy of a label selector as k8s-openapi's. `kube::core::Selector` converts from that, and matches labels.
pub fn to_label_selector(selector: &impl Serialize) -> Result<LabelSelector, Error> {
    reshape(selector)
}

/// A value as another type of the same shape, such as a CRD's `resources` as k8s-openapi's `ResourceRequirements`.
///
/// It fails where a plain round trip through JSON would drop a field, or make up a required one.
pub fn reshape<T: Serialize + DeserializeOwned>(value: &impl Serialize) -> Result<T, Error> {
    let failure = |why: &dyn fmt::Display| Error(format!("cannot convert to {}: {why}", std::any::type_name::<T>()));
    let given = serde_json::to_value(value).map_err(|error| failure(&error))?;
    let converted = T::deserialize(&given).map_err(|error| failure(&error))?;
    let kept = serde_json::to_value(&converted).map_err(|error| failure(&error))?;
    for entry in Unfit::of(Difference::between(Some(&given), Some(&kept))).iter() {
        if entry.misfit == Misfit::Unknown {
            return Err(failure(&format_args!("it has no {:?}", entry.path)));
        }
        if entry.stored.is_none() {
            return Err(failure(&format_args!("it needs {:?}", entry.path)));
        }
    }
    Ok(converted)
}
