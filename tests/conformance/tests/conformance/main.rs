//! Generated code and both back ends, held to recorded answers and to each other.

mod cases;
mod decoding;
mod extensions;
mod limits;
mod objects;
mod random_costs;
mod random_rules;
mod references;
mod samples;
mod types;
mod validators;
