//! `fallback`: a resource's path, built from its own name and its parents'.

/// Fills `template` from its end. A parent that is given as a whole path, such as `projects/a/instances/b` for
/// `instances/{{instance}}`, stands for everything before it too, so those variables are never read.
pub(super) fn fill<E>(template: &str, mut variable: impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
    let mut head = template;
    let mut tail = String::new();
    while let Some((before, rest)) = head.rsplit_once("{{") {
        let (name, after) = rest.split_once("}}").unwrap_or((rest, ""));
        let value = variable(name.trim())?;
        if let Some(path) = whole_path(before, &value) {
            return Ok(format!("{path}{after}{tail}"));
        }
        let own_name = value.strip_prefix(last_collection(before)).unwrap_or(&value);
        tail = format!("{own_name}{after}{tail}");
        head = before;
    }
    Ok(format!("{head}{tail}"))
}

/// `instances/` of `projects/{{project}}/instances/`.
fn last_collection(before: &str) -> &str {
    match before.strip_suffix('/') {
        Some(path) => &before[path.rfind('/').map_or(0, |slash| slash + 1)..],
        None => "",
    }
}

/// `value` from where the template starts, if it holds both ends of `before`. That drops the host of a URL.
fn whole_path<'a>(before: &str, value: &'a str) -> Option<&'a str> {
    let first_collection = &before[..=before.find('/')?];
    let path = &value[value.find(first_collection)?..];
    if path.contains(last_collection(before)) { Some(path) } else { None }
}

#[cfg(test)]
mod tests {
    use super::fill;

    fn with(project: Option<&str>, instance: &str) -> Result<String, ()> {
        fill("projects/{{project}}/instances/{{instance}}/tables/{{name}}", |name| match name {
            "project" => project.map(str::to_owned).ok_or(()),
            "instance" => Ok(instance.to_owned()),
            _ => Ok("t".to_owned()),
        })
    }

    #[test]
    fn a_parent_may_be_a_name_a_path_or_a_url() {
        for (project, instance) in [
            (Some("p"), "i"),
            (Some("projects/p"), "instances/i"),
            (Some("other"), "projects/p/instances/i"),
            (None, "https://example.com/v1/projects/p/instances/i"),
        ] {
            assert_eq!(with(project, instance).as_deref(), Ok("projects/p/instances/i/tables/t"), "{instance}");
        }
        assert_eq!(with(None, "i"), Err(()));
    }
}
