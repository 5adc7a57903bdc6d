//! The releases of Kubernetes that crdc knows, and what changed between them.
//!
//! This is the only place that knows a version number. Everything else asks [`Release::has`].

use std::fmt;
use std::str::FromStr;

/// A minor release of Kubernetes, from 1.30 to 1.37. The default is 1.34.
///
/// It is read from `1.33`, `v1.33` or `1.33.4`, whose patch number is ignored, or from `master` for the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

/// A way in which a release behaves differently from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// New rules may call the IP and CIDR functions.
    NetworkLibrary,
    /// `selectableFields` are kept and checked.
    SelectableFields,
    /// New rules may call the format library.
    FormatLibrary,
    /// New rules may write `self.namespace` for `self.__namespace__`.
    UnescapedReservedWords,
    /// Comparing URLs, quantities and the like has an estimate of its own.
    LibraryEqualityEstimates,
    /// New rules may use macros with two variables.
    TwoVariableMacros,
    /// New rules may call `first`, `last` and `unwrapOpt`.
    OptionalListFunctions,
    /// The cost estimate follows sizes through literals and variables.
    SizeTracking,
    /// New rules may call the semver library.
    SemverLibrary,
    /// The cost estimate heeds the `maxLength` of an int-or-string.
    IntOrStringLengthEstimate,
    /// New rules may call `sort`, `slice` and the rest of the lists library.
    ListsLibrary,
    /// The cost estimate knows how long a name can be.
    NameLengthEstimate,
}

impl Change {
    /// The first release that has it.
    pub const fn since(self) -> Release {
        Release(match self {
            Self::NetworkLibrary | Self::SelectableFields => 31,
            Self::FormatLibrary | Self::UnescapedReservedWords | Self::LibraryEqualityEstimates => 32,
            Self::TwoVariableMacros | Self::OptionalListFunctions | Self::SizeTracking => 33,
            Self::SemverLibrary | Self::IntOrStringLengthEstimate => 34,
            Self::ListsLibrary => 35,
            Self::NameLengthEstimate => 37,
        })
    }
}

impl Release {
    /// The oldest that crdc knows.
    pub const OLDEST: Self = Self(30);
    /// The one that is meant unless another is named.
    pub const DEFAULT: Self = Self(34);
    /// The newest that crdc knows.
    pub const NEWEST: Self = Self(37);

    /// The 33 of 1.33.
    pub const fn minor(self) -> u8 {
        self.0
    }

    #[doc(hidden)]
    #[inline]
    pub const fn has(self, change: Change) -> bool {
        self.0 >= change.since().0
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

/// Text that names no [`Release`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRelease(String);

impl fmt::Display for UnknownRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a release of Kubernetes from {} to {}", self.0, Release::OLDEST, Release::NEWEST)
    }
}

impl std::error::Error for UnknownRelease {}

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        // kubeconform's word for it.
        if text == "master" {
            return Ok(Self::NEWEST);
        }
        let mut parts = text.strip_prefix('v').unwrap_or(text).split('.');
        let major = parts.next();
        let release = parts.next().and_then(|minor| minor.parse().ok()).map(Self);
        match (major, release) {
            (Some("1"), Some(release)) if (Self::OLDEST..=Self::NEWEST).contains(&release) => Ok(release),
            _ => Err(UnknownRelease(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Release;

    #[test]
    fn a_release_is_read_as_people_and_clusters_write_it() {
        for text in ["1.33", "v1.33", "1.33.4", "v1.33.4-gke.1200"] {
            assert_eq!(text.parse::<Release>().unwrap().to_string(), "1.33");
        }
        assert_eq!("master".parse(), Ok(Release::NEWEST));
        for text in ["", "1", "1.29", "1.38", "2.33", "33", "1.x"] {
            assert!(text.parse::<Release>().is_err(), "{text}");
        }
    }
}
