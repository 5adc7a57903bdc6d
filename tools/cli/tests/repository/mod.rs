//! `crdc validate` on whole repositories, as they are written.

pub mod checkout;
mod definitions;
mod history;
mod integrations;
mod kustomize;
mod logs;
mod namespaces;
mod placeholders;
mod preset;
mod secrets;
mod sizes;
mod sources;
mod stranger;
mod unchecked;
mod variables;
