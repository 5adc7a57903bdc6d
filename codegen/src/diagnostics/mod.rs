//! Places in the input, and what there is to say about them.

mod error;
mod places;
mod report;
mod words;

pub use error::Error;
pub use places::{Origin, Place, Sources};
pub use report::{Gravity, Remark, Report};
pub use words::{Hints, suggestion};
