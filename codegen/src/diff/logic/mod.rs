//! What a schema asks of an object, as claims: one form for keywords, junctors, rules and extensions.

mod claim;
mod computed;
mod constraint;
mod defaults;
mod draft;
mod extensions;
mod facts;
mod keywords;
mod path;
mod rules;
mod scalars;
mod site;
mod terms;
mod test;
mod texts;
pub(super) mod values;

pub(super) use claim::{Claim, Form, Items, Subject};
pub(super) use computed::parts;
pub(super) use constraint::{Constraint, Occasion, Source};
pub(super) use defaults::NewDefaults;
pub(super) use draft::Draft;
pub(super) use extensions::immutability;
pub(super) use facts::{constraints, facts};
pub(super) use keywords::demands;
pub(super) use path::{Key, Path};
pub(super) use scalars::{Found, Scalars};
pub(super) use site::Site;
pub(super) use test::{Demand, Kinds, Test};
pub(super) use texts::literal_pattern;
