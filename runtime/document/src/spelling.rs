//! "Did you mean", for the compiler's messages and the manifest checker's.

/// The name in `known` that `written` is most likely a slip for, if any is near enough.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (written.len() / 3).clamp(1, 3);
    let lowered = written.to_lowercase();
    let similar = known.into_iter().filter(|name| name.len().abs_diff(written.len()) <= allowed);
    let (distance, name) = similar.map(|name| (strsim::osa_distance(&lowered, &name.to_lowercase()), name)).min()?;
    if distance <= allowed { Some(name) } else { None }
}
