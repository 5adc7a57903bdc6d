//! "Did you mean".

/// The one of `known` that `written` is most likely a slip for.
pub(super) use crdc_core::tooling::closest;

pub(super) fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(written, known).map(|name| format!("did you mean {name:?}?"))
}
