//! "Did you mean".

use crdc_document::closest;

pub(super) fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(written, known).map(|name| format!("did you mean {name:?}?"))
}
