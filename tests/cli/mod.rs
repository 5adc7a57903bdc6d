//! The validator program's command line, run as people run it.

mod bad_input;
mod formats;
mod inputs;
mod library;
mod messages;
mod program;
#[cfg(unix)]
mod progress;
mod references;
mod sandbox;
mod skipping;
mod updates;
