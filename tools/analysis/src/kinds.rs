//! The kinds that a command line names.

use crdc_codegen::diagnostics::{Error, suggestion};
use crdc_codegen::model::{Crd, Version};
use crdc_document::escape::printable;

/// `name` is `Kind` or `Kind.group`.
pub fn is_named(crd: &Crd, name: &str) -> bool {
    name == crd.kind || name.split_once('.') == Some((&crd.kind, &crd.group))
}

/// At least one.
pub fn named<'a>(crds: &'a [Crd], name: &str) -> Result<Vec<&'a Crd>, Error> {
    let named: Vec<_> = crds.iter().filter(|crd| is_named(crd, name)).collect();
    if named.is_empty() {
        let hint = suggestion(name, crds.iter().map(|crd| crd.kind.as_str()));
        return Err(Error::Usage(printable(&format!("no kind `{name}` is among the inputs{hint}"))));
    }
    Ok(named)
}

/// `api_version` is `v1` or `group/v1`. Without it, the storage version is taken if that is served, and else the first.
pub fn one_version<'a>(
    crds: &'a [Crd],
    name: &str,
    api_version: Option<&str>,
) -> Result<(&'a Crd, &'a Version), Error> {
    let mut served = Vec::new();
    let mut found = Vec::new();
    for crd in named(crds, name)? {
        let spelt = |version: &Version| format!("{}/{}", crd.group, version.name);
        served.extend(crd.versions.iter().map(|version| format!("`{}`", spelt(version))));
        let version = match api_version {
            Some(wanted) => crd.versions.iter().find(|version| wanted == version.name || wanted == spelt(version)),
            None => crd.versions.iter().min_by_key(|version| !version.storage),
        };
        found.extend(version.map(|version| (crd, version)));
    }
    let problem = match found[..] {
        [only] => return Ok(only),
        [] if served.is_empty() => format!("no version of `{name}` is served"),
        [] => format!("`{name}` is not served in `{}`, but in {}", api_version.unwrap_or_default(), served.join(", ")),
        _ => format!("several groups have a kind `{name}`; give --api-version one of {}", served.join(", ")),
    };
    Err(Error::Usage(printable(&problem)))
}
