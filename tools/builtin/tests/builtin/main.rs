//! Kubernetes' own kinds: the shipped structure, and the rules.

mod recorded;
mod structs;
mod structure;
