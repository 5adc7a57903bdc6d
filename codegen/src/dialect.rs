//! The choice of whether to read vendors' conventions.

/// Whether vendors' conventions are read as extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Config Connector's and ACK's, by each CRD's group.
    #[default]
    Auto,
    /// Only what the CRDs and overlays say.
    None,
}
