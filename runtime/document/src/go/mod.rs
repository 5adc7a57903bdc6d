//! How Go reads and writes text and numbers, which decides what kube-apiserver's messages show.

pub mod text;
pub mod unicode;
