//! The tests of the validator program, in one program so that they share the processors.

mod cli;
mod webhook;

mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
}
