//! What the front half of the compiler is told besides its input.

use crdc_runtime::Release;

use crate::dialect::Dialect;

#[derive(Clone, Copy, Hash)]
pub(crate) struct Settings {
    pub dialect: Dialect,
    pub release: Release,
    pub installing: Installing,
}

/// What becomes of a CRD that crdc can compile, but that the server would refuse.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Installing {
    /// It is not looked for: the CRDs are in a cluster already.
    Assumed,
    /// It gets a warning.
    Hoped,
    /// It is an error.
    Required,
    /// The server's verdict is all that is asked for, so what only crdc refuses is a warning.
    Examined,
}
