//! The validator program's command line, run as people run it.

mod bad_input;
mod formats;
mod inputs;
mod messages;
mod program;
mod sandbox;
mod skipping;
mod updates;
