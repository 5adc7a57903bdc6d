//! The tests of the command and of the library, in one program so that they share the processors.

mod apply;
mod architecture;
mod builtin;
mod check;
mod compiler;
mod dialects;
mod diff;
mod export;
mod manual;
mod reference;
mod repository;
mod samples;
mod sandbox;
mod versions;
