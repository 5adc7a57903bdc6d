//! The templates that build a reference's value, such as `projects/{{project}}/topics/{{value}}`.

/// The names between `{{` and `}}`.
pub(crate) fn placeholders(template: &str) -> Result<Vec<&str>, String> {
    let mut names = Vec::new();
    for opened in template.split("{{").skip(1) {
        match opened.split_once("}}") {
            Some((name, _)) if !name.trim().is_empty() => names.push(name.trim()),
            _ => return Err("in a template each `{{` needs a name and then `}}`".to_owned()),
        }
    }
    Ok(names)
}
