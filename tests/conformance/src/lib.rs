//! The code that `build.rs` generates for the tests in `tests/`.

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
