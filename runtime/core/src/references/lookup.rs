//! Where targets are found.

use super::selection::Selection;
use super::target::Target;

/// Why a look-up has no answer.
pub type LookupError = Box<dyn std::error::Error + Send + Sync>;

/// Where targets are found. One `resolve` asks for each target once.
pub trait Lookup: Sync {
    /// The target as JSON, or `None` only if it is known not to exist.
    fn get(&self, target: &Target) -> impl Future<Output = Result<Option<String>, LookupError>> + Send;

    /// The objects that a selector may mean, as JSON and in any order. Those that it does not match are passed over.
    fn list(&self, _selection: &Selection) -> impl Future<Output = Result<Vec<String>, LookupError>> + Send {
        async { Err("this look-up does not implement `list`, which a selector needs".into()) }
    }
}
