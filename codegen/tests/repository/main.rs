//! `crdc validate` on whole repositories, as they are written.

mod integrations;
mod kustomize;
mod placeholders;
mod preset;
mod repository;
mod sources;
mod unchecked;
mod variables;
