//! Places in the input, and what there is to say about them.

mod error;
mod places;
mod report;
mod words;

pub(crate) use crdc_runtime::support::closest;
pub use error::{Diagnostic, Error};
pub(crate) use places::{Origin, Place, Source, Sources};
pub(crate) use report::Report;
#[cfg(feature = "cli")]
pub(crate) use report::{Finding, Gravity};
pub(crate) use words::{Hints, printable, suggestion};
