//! A user's derives and substituted types, and the places that they name.

use crate::diagnostics::{Error, suggestion};
use crate::model::{Crd, Step, spell};

/// Each entry is a place, such as `Bucket.spec.rules[*]`, and Rust source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Customizations {
    pub derives: Vec<(String, String)>,
    pub substitutes: Vec<(String, String)>,
}

fn place(kind: &str, path: &[Step<'_>]) -> String {
    if path.is_empty() {
        return kind.to_owned();
    }
    let path = spell(path);
    if path.starts_with('[') { format!("{kind}{path}") } else { format!("{kind}.{path}") }
}

impl Customizations {
    pub fn substitute(&self, kind: &str, path: &[Step<'_>]) -> Option<&str> {
        let (_, source) = self.substitutes.iter().rfind(|(wanted, _)| *wanted == place(kind, path))?;
        Some(source)
    }

    /// A derive holds at its place and below it.
    pub fn derives<'a>(&'a self, kind: &str, path: &[Step<'_>]) -> Vec<&'a str> {
        let covers =
            |wanted: &str| wanted == "*" || (0..=path.len()).any(|depth| wanted == place(kind, &path[..depth]));
        self.derives.iter().filter(|(wanted, _)| covers(wanted)).map(|(_, name)| name.as_str()).collect()
    }

    pub fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        for (_, source) in &self.derives {
            if syn::parse_str::<syn::Path>(source).is_err() {
                return Err(Error::Usage(format!("`{source}` is not the name of a trait")));
            }
        }
        for (_, source) in &self.substitutes {
            if syn::parse_str::<syn::Type>(source).is_err() {
                return Err(Error::Usage(format!("`{source}` is not a Rust type")));
            }
        }
        for (wanted, _) in self.derives.iter().filter(|(wanted, _)| wanted != "*") {
            let mut places = field_places(crds, wanted);
            places.extend(crds.iter().map(|crd| crd.kind.clone()));
            check_place(wanted, &places)?;
        }
        for (wanted, _) in &self.substitutes {
            check_place(wanted, &field_places(crds, wanted))?;
        }
        Ok(())
    }
}

/// The places that have a generated type, in the kinds that `wanted` can be about.
fn field_places(crds: &[Crd], wanted: &str) -> Vec<String> {
    let mut places = Vec::new();
    for crd in crds.iter().filter(|crd| wanted.starts_with(&crd.kind)) {
        for version in &crd.versions {
            version.schema.walk(&mut |path, _| {
                if !matches!(path, [] | [Step::Property("apiVersion" | "kind" | "metadata"), ..]) {
                    places.push(place(&crd.kind, path));
                }
            });
        }
    }
    places
}

fn check_place(wanted: &str, places: &[String]) -> Result<(), Error> {
    if places.iter().any(|place| place == wanted) {
        return Ok(());
    }
    let hint = suggestion(wanted, places.iter().map(String::as_str));
    Err(Error::Usage(format!("no field is at `{wanted}`, a place written like `Bucket.spec.rules[*]`{hint}")))
}
