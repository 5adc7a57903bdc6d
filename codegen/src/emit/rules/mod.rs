//! Lowered CEL as the body of a Rust function of `cx` and `this`.
//!
//! Errors travel by `?`; a closure stands where CEL can absorb one.

mod code;
mod conditions;
mod constants;
mod printer;
mod values;

pub(super) use printer::Printer;
