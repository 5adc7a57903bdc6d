//! Kubernetes' own kinds: the shipped structure, the rules, and the command.

mod command;
mod recorded;
mod structs;
mod structure;
