//! The choice of whether to read vendors' conventions.

/// Whether vendors' conventions are read as extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Those of Config Connector, ACK, Crossplane, Flux and Gateway API.
    #[default]
    Auto,
    /// Only what the CRDs and overlays say.
    None,
}
