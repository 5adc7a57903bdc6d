//! The validator program's command line, run as people run it.

mod bad_input;
mod formats;
mod inputs;
mod library;
mod manual;
mod messages;
mod program;
mod references;
mod sandbox;
mod skipping;
mod updates;
