//! What the front half of the compiler is told besides its input.

use crdc_core::Release;

use crate::dialect::Dialect;

#[derive(Clone, Copy, Hash)]
pub struct Settings {
    pub dialect: Dialect,
    pub release: Release,
    pub installing: Installing,
}

/// What becomes of a CRD that crdc can compile, but that the server would refuse.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Installing {
    /// It is not looked for: the CRDs are in a cluster already.
    Assumed,
    /// It gets a warning. Nobody has named a release, and the cluster may be newer than the default one.
    Hoped,
    /// It is an error.
    Required,
    /// The server's verdict is all that is asked for, so what only crdc refuses is a warning.
    Examined,
}
