//! "Did you mean".

/// The one of `known` that `written` is most likely a slip for.
pub(super) fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (written.len() / 3).clamp(1, 3);
    let similar = known.into_iter().filter(|name| name.len().abs_diff(written.len()) <= allowed);
    let distance = |name: &str| strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
    similar.map(|name| (distance(name), name)).min().filter(|best| best.0 <= allowed).map(|best| best.1)
}

pub(super) fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(written, known).map(|name| format!("did you mean {name:?}?"))
}
