//! What the tests and the xtask share. Anything that goes wrong here panics, since only tests call it.

mod cluster;
mod each_file;
mod grammar;
mod mutations;
mod random;
mod record;
mod releases;
mod run;

pub use cluster::{Cluster, Reply, eventually};
pub use crdc_control_plane::{Process, program};
pub use each_file::{assert_all_listed, input_file};
pub use grammar::Grammar;
pub use mutations::for_mutations;
pub use random::Random;
pub use record::{confirm_record, read_lines, read_record};
pub use releases::{confirm_record_of, read_record_of};
pub use run::Run;
