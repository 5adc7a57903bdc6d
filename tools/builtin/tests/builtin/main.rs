//! Kubernetes' own kinds: the shipped structure, and the rules.

mod gates;
mod old_objects;
mod recorded;
mod structs;
mod structure;
