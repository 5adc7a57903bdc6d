//! What the tests and the xtask share. Anything that goes wrong here panics, since only tests call it.

mod cluster;
mod mutations;
mod random;
mod record;

pub use cluster::{Cluster, Process, Reply, eventually, free_port};
pub use mutations::for_mutations;
pub use random::Random;
pub use record::{confirm_record, read_lines, read_record};
