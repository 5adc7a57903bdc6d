//! `int()`, `string()` and the other conversions.

use crdc_document::go::text;

use super::functions;
use crate::cel::Val::{Bool, Bytes, Cidr, Double, Duration, Int, Ip, String, Timestamp, Type, Uint};
use crate::cel::operators::in_range;
use crate::cel::{Cx, Error, OVERFLOW, Res, UNSIGNED_OVERFLOW, tenth};
use crate::go::time::Time;
use crate::go::{duration, time};
use crate::shape::Complaint;

fn parsed<'a, T>(cx: &Cx<'a>, value: Option<T>, target: &str) -> Res<'a, T> {
    value.map_or_else(|| cx.fail(format_args!("type conversion error from 'string' to '{target}'")), Ok)
}

functions! {
    to_int as "int"(cx) {
        [Int(int) | Duration(int)] => Int(int),
        [Uint(uint)] => Int(uint.try_into().map_err(|_| OVERFLOW)?),
        [Double(double)] => {
            let fits = double > i64::MIN as f64 && double < i64::MAX as f64;
            if fits { Int(double as i64) } else { return Err(OVERFLOW) }
        },
        [String(text)] => Int(parsed(cx, text.parse().ok(), "int")?),
        [Timestamp(time)] => Int(time.seconds),
    }
    to_uint as "uint"(cx) {
        [Uint(uint)] => Uint(uint),
        [Int(int)] => Uint(int.try_into().map_err(|_| UNSIGNED_OVERFLOW)?),
        [Double(double)] => {
            let fits = (0.0..u64::MAX as f64).contains(&double);
            if fits { Uint(double as u64) } else { return Err(UNSIGNED_OVERFLOW) }
        },
        [String(text)] => {
            let uint = if text.starts_with('+') { None } else { text.parse().ok() };
            Uint(parsed(cx, uint, "uint")?)
        },
    }
    to_double as "double"(cx) {
        [Double(double)] => Double(double),
        [Int(int)] => Double(int as f64),
        [Uint(uint)] => Double(uint as f64),
        [String(text)] => Double(parsed(cx, text::parse_float(text), "double")?),
    }
    to_bool as "bool"(cx) {
        [Bool(truth)] => Bool(truth),
        [String("1" | "t" | "T" | "true" | "True" | "TRUE")] => Bool(true),
        [String("0" | "f" | "F" | "false" | "False" | "FALSE")] => Bool(false),
        [String(_)] => parsed(cx, None, "bool")?,
    }
    to_string as "string"(cx) {
        [String(text)] => String(text),
        [scalar @ (Bool(_) | Int(_) | Uint(_) | Double(_))] => cx.text(scalar),
        [Bytes(bytes)] => {
            cx.spend(tenth(bytes.len()))?;
            String(str::from_utf8(bytes).map_err(|_| Error(&Complaint::Other("invalid UTF-8 in bytes, cannot convert to string")))?)
        },
        [Timestamp(time)] => cx.text(time),
        [Duration(nanos)] => cx.text(format_args!("{}s", (nanos / 1_000_000_000) as f64 + (nanos % 1_000_000_000) as f64 / 1e9)),
        [Ip(address)] => cx.text(address),
        [Cidr(network)] => cx.text(network),
    }
    to_bytes as "bytes"(cx) {
        [Bytes(bytes)] => Bytes(bytes),
        [String(text)] => cx.spend_on(text).map(|()| Bytes(text.as_bytes()))?,
    }
    to_duration as "duration"(cx) {
        [Duration(nanos)] => Duration(nanos),
        [String(text)] => Duration(parsed(cx, duration::parse(text), "google.protobuf.Duration")?),
    }
    to_timestamp as "timestamp"(cx) {
        [Timestamp(time)] => Timestamp(time),
        [Int(seconds)] => in_range(Time { seconds, nanos: 0, offset: 0 })?,
        [String(text)] => in_range(parsed(cx, time::parse_rfc3339(text), "google.protobuf.Timestamp")?)?,
    }
    to_dyn as "dyn"(cx) {
        [value] => value,
    }
    type_of as "type"(cx) {
        [value] => Type(value.type_name()),
    }
}
