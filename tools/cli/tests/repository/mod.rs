//! `crdc validate` and `crdc resolve` on whole repositories, as they are written.

pub mod checkout;
mod definitions;
mod flux;
mod helm;
mod history;
mod integrations;
mod kustomize;
mod logs;
mod namespaces;
mod placeholders;
mod preset;
mod resolve;
mod secrets;
mod sizes;
mod sources;
mod stranger;
mod unchecked;
mod variables;
