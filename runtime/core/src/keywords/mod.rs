//! The keywords that judge one value, knowing nothing of the schema around it.

mod arithmetic;
mod check;
mod junctors;
mod numbers;
mod pattern;
mod types;

pub use arithmetic::{is_json_integer, is_multiple};
pub use check::{Check, Member, UNBOUNDED};
pub use junctors::Junctor;
pub(crate) use junctors::trial;
pub use numbers::{Bound, Limit, Width};
pub use pattern::Pattern;
pub use types::{SpeltFormat, Type};
