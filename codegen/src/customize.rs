//! A user's derives and substituted types, and the places that they name.

use proc_macro2::TokenStream;

use crate::diagnostics::{Error, suggestion};
use crate::model::{Crd, Step, spell};

/// Each entry is a place, such as `Bucket.spec.rules[*]`, and Rust source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Customizations {
    pub derives: Vec<(String, String)>,
    pub substitutes: Vec<(String, String)>,
}

fn place(kind: &str, path: &[Step<'_>]) -> String {
    match spell(path) {
        _ if path.is_empty() => kind.to_owned(),
        path if path.starts_with('[') => format!("{kind}{path}"),
        path => format!("{kind}.{path}"),
    }
}

impl Customizations {
    pub fn substitute(&self, kind: &str, path: &[Step<'_>]) -> Option<TokenStream> {
        self.substitutes.iter().rfind(|(wanted, _)| *wanted == place(kind, path))?.1.parse().ok()
    }

    /// A derive holds at its place and below it.
    pub fn derives<'a>(&'a self, kind: &str, path: &[Step<'_>]) -> Vec<&'a str> {
        let covers =
            |wanted: &str| wanted == "*" || (0..=path.len()).any(|depth| wanted == place(kind, &path[..depth]));
        self.derives.iter().filter(|(wanted, _)| covers(wanted)).map(|(_, name)| name.as_str()).collect()
    }

    pub fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        let not_rust = |what: &str, source: &str| Err(Error::Usage(format!("`{source}` is not {what}")));
        if let Some((_, source)) = self.derives.iter().find(|(_, source)| syn::parse_str::<syn::Path>(source).is_err())
        {
            return not_rust("the name of a trait", source);
        }
        if let Some((_, source)) =
            self.substitutes.iter().find(|(_, source)| syn::parse_str::<syn::Type>(source).is_err())
        {
            return not_rust("a Rust type", source);
        }
        let derives = self.derives.iter().filter(|(wanted, _)| wanted != "*").map(|(wanted, _)| (wanted, 0));
        for (wanted, least_depth) in derives.chain(self.substitutes.iter().map(|(wanted, _)| (wanted, 1))) {
            let mut places: Vec<_> = crds.iter().map(|crd| crd.kind.clone()).filter(|_| least_depth == 0).collect();
            for crd in crds.iter().filter(|crd| wanted.starts_with(&crd.kind)) {
                for version in &crd.versions {
                    version.schema.walk(&mut |path, _| {
                        let is_metadata = matches!(path, [] | [Step::Property("apiVersion" | "kind" | "metadata"), ..]);
                        places.extend((!is_metadata).then(|| place(&crd.kind, path)));
                    });
                }
            }
            if !places.contains(wanted) {
                let hint = suggestion(wanted, places.iter().map(String::as_str));
                return Err(Error::Usage(format!(
                    "no field is at `{wanted}`, a place written like `Bucket.spec.rules[*]`{hint}"
                )));
            }
        }
        Ok(())
    }
}
