//! The Rust type that a format, or a pair of bounds, stands for.

use crate::model::{Bound, Schema};
use crate::plan::type_planner::kubernetes;
use crate::plan::types::Ty;
use crate::plan::views::ViewTy;

/// Each integer type with its range, narrowest first.
const INTEGERS: [(&str, f64, f64); 6] = [
    ("u8", 0.0, u8::MAX as f64),
    ("i8", i8::MIN as f64, i8::MAX as f64),
    ("u16", 0.0, u16::MAX as f64),
    ("i16", i16::MIN as f64, i16::MAX as f64),
    ("u32", 0.0, u32::MAX as f64),
    ("i32", i32::MIN as f64, i32::MAX as f64),
];

/// `ty` is what the kind's own struct has at this place.
pub(super) fn of<'a>(ty: &Ty<'a>, schema: &Schema) -> ViewTy<'a> {
    match (ty, schema.format.as_str()) {
        (Ty::Int, _) => ViewTy::Integer(integer(schema)),
        (Ty::String, "date-time" | "datetime") => ViewTy::Timestamp,
        (Ty::String, "date") => ViewTy::Date,
        (Ty::String, "duration") => ViewTy::Duration,
        (Ty::String, "byte") => ViewTy::Bytes,
        (Ty::IntOrString | Ty::Kubernetes(_), _) if kubernetes::is_quantity(schema) => ViewTy::Quantity,
        _ => ViewTy::Plain(ty.clone()),
    }
}

/// The formats are OpenAPI's, and those that kube-derive writes for Rust's other integers.
fn integer(schema: &Schema) -> &'static str {
    match schema.format.as_str() {
        "int8" => "i8",
        "int16" => "i16",
        "int32" => "i32",
        "int64" | "int" => "i64",
        "uint8" => "u8",
        "uint16" => "u16",
        "uint32" => "u32",
        "uint64" | "uint" => "u64",
        _ => integer_for_bounds(schema),
    }
}

fn integer_for_bounds(schema: &Schema) -> &'static str {
    let least = schema.minimum.map_or(f64::NEG_INFINITY, least_integer);
    let greatest = schema.maximum.map_or(f64::INFINITY, greatest_integer);
    match INTEGERS.iter().find(|(_, min, max)| *min <= least && greatest <= *max) {
        Some((name, ..)) => name,
        None if least >= 0.0 => "u64",
        None => "i64",
    }
}

fn least_integer(bound: Bound) -> f64 {
    if bound.exclusive { bound.limit.floor() + 1.0 } else { bound.limit.floor() }
}

fn greatest_integer(bound: Bound) -> f64 {
    if bound.exclusive { bound.limit.ceil() - 1.0 } else { bound.limit.ceil() }
}
