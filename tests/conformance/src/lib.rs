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

include!(concat!(env!("OUT_DIR"), "/crds.rs"));
include!(concat!(env!("OUT_DIR"), "/random.rs"));

/// `cases/releases`, compiled for the oldest release.
pub mod oldest {
    include!(concat!(env!("OUT_DIR"), "/oldest/mod.rs"));
}

/// The same, for the newest.
pub mod newest {
    include!(concat!(env!("OUT_DIR"), "/newest/mod.rs"));
}

/// The CRD that `random` is compiled from.
pub const RANDOM_CRD: &str = include_str!(concat!(env!("OUT_DIR"), "/random.json"));

/// A type of the user's own, in place of a generated one.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Quota {
    pub cpu: u8,
}
