//! The names that Config Connector gives to its groups, annotations and controller.

pub(super) const GROUP_SUFFIX: &str = ".cnrm.cloud.google.com";
pub(super) const ANNOTATION_PREFIX: &str = "cnrm.cloud.google.com/";
pub(super) const READY: &[(&str, bool)] = &[("Ready", true)];
/// A pattern for the user that the controller runs as.
pub(super) const CONTROLLER: &str = "system:serviceaccount:[a-z0-9.-]+:cnrm-controller-manager.*";
