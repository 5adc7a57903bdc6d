//! `crdc validate` on whole repositories, as they are written.

mod kustomize;
mod placeholders;
mod repository;
mod unchecked;
mod variables;
