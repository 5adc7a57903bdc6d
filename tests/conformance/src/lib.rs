//! The code that `build.rs` generates for the tests in `tests/`, and the same CRDs linked.

mod back_ends;

use std::sync::LazyLock;

pub use back_ends::BackEnds;
use crdc::Config;

/// The kinds in `cases/` and `crds/`.
pub static CASES: LazyLock<BackEnds> =
    LazyLock::new(|| BackEnds::new(&crds::VALIDATOR, &Config::new("cases").input("crds")));

/// The kinds in the workspace's own `crds/`, which use every extension.
pub static EXAMPLES: LazyLock<BackEnds> =
    LazyLock::new(|| BackEnds::new(&crdc_generated::VALIDATOR, &Config::new("../../crds")));

/// The kind whose rules are random.
pub static RANDOM: LazyLock<BackEnds> =
    LazyLock::new(|| BackEnds::new(&random::VALIDATOR, &Config::new(concat!(env!("OUT_DIR"), "/random.json"))));

pub mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
}

pub mod random {
    include!(concat!(env!("OUT_DIR"), "/random/mod.rs"));

    pub const CRD: &str = include_str!(concat!(env!("OUT_DIR"), "/random.json"));
}

/// A type of the user's own, in place of a generated one.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Quota {
    pub cpu: u8,
}
