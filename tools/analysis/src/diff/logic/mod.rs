//! What a schema asks of an object, as claims: one form for keywords, junctors, rules and extensions.

mod claim;
mod computed;
mod constraint;
mod defaults;
mod draft;
mod extensions;
mod facts;
mod intervals;
mod keywords;
mod path;
mod plans;
mod rules;
mod scalars;
mod site;
mod terms;
mod test;
pub(super) mod values;

pub(super) use claim::{Claim, Formula, Items, Operand};
pub(super) use computed::parts;
pub(super) use constraint::{Constraint, Ground, Occasion};
pub(super) use defaults::NewDefaults;
pub(super) use draft::Draft;
pub(super) use extensions::immutability;
pub(super) use facts::{constraints, facts};
pub(super) use intervals::Interval;
pub(super) use keywords::{demands, enumeration};
pub(super) use path::{Key, Path};
pub(super) use plans::Plans;
pub(super) use scalars::{Found, Scalars};
pub(super) use site::Site;
pub(super) use test::{Demand, Kinds, Members, Test};
