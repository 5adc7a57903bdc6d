//! Filling a reference's template.

/// Replaces each `{{name}}`. A value that already starts with the segment before it is not doubled.
pub(super) fn fill<T: AsRef<str>, E>(
    mut template: &str,
    mut variable: impl FnMut(&str) -> Result<T, E>,
) -> Result<String, E> {
    let mut out = String::new();
    while let Some((before, rest)) = template.split_once("{{") {
        let (name, after) = rest.split_once("}}").unwrap_or((rest, ""));
        out.push_str(before);
        out.push_str(without_last_segment_of(before, variable(name.trim())?.as_ref()));
        template = after;
    }
    Ok(out + template)
}

/// `acme`, for `projects/acme` after `v1/projects/`.
fn without_last_segment_of<'v>(before: &str, value: &'v str) -> &'v str {
    let Some(path) = before.strip_suffix('/') else { return value };
    let segment = path.rsplit('/').next().unwrap_or(path);
    match value.strip_prefix(segment).and_then(|rest| rest.strip_prefix('/')) {
        Some(rest) if !segment.is_empty() => rest,
        _ => value,
    }
}
