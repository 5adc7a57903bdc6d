//! What a user chooses for the types: options, and Rust source for the places that they name.

use std::collections::HashSet;

use crate::diagnostics::{Error, suggestion};
use crate::model::{Crd, Step};
use crate::place_pattern::{ByPlace, spell_place};
use crate::rust_syntax;
use crate::select::Selection;

/// Each `String` is Rust source.
#[derive(Clone, Debug, Default)]
pub struct Customizations {
    pub(crate) flat_options: bool,
    pub(crate) selection: Selection,
    pub(crate) derives: ByPlace<String>,
    pub(crate) substitutes: ByPlace<String>,
    pub(crate) type_attributes: ByPlace<String>,
    pub(crate) field_attributes: ByPlace<String>,
    /// The places that keep a generated type, though they have the shape of one of k8s-openapi's.
    pub(crate) not_k8s: ByPlace<()>,
}

/// A kind, and a path in it.
pub(crate) type KindPath<'a> = (&'a str, Vec<Step<'a>>);

/// The sources of the entries that match any of `paths`, each once and in the order given.
fn sources_at<'a>(entries: &'a ByPlace<String>, kind: &str, paths: &[&[Step<'_>]]) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    entries.at(kind, paths).into_iter().map(String::as_str).filter(|source| seen.insert(*source)).collect()
}

/// The path, and those of the lists and maps that hold it, up to the nearest field.
fn up_to_field<'p, 'a>(mut path: &'p [Step<'a>]) -> Vec<&'p [Step<'a>]> {
    let mut paths = vec![path];
    while let [above @ .., Step::Items | Step::Values] = path {
        path = above;
        paths.push(path);
    }
    paths
}

impl Customizations {
    /// The last that matches wins.
    pub fn substitute(&self, kind: &str, path: &[Step<'_>]) -> Option<&str> {
        self.substitutes.at(kind, &[path]).pop().map(String::as_str)
    }

    /// A derive holds at its place and below it.
    pub fn derives(&self, kind: &str, path: &[Step<'_>]) -> Vec<&str> {
        let above: Vec<_> = (0..=path.len()).map(|depth| &path[..depth]).collect();
        sources_at(&self.derives, kind, &above)
    }

    pub fn type_attributes(&self, kind: &str, path: &[Step<'_>]) -> Vec<&str> {
        sources_at(&self.type_attributes, kind, &up_to_field(path))
    }

    pub fn field_attributes(&self, kind: &str, path: &[Step<'_>]) -> Vec<&str> {
        sources_at(&self.field_attributes, kind, &[path])
    }

    /// Whether the user wants a generated type here, or a type of their own.
    pub fn rules_out_k8s_type(&self, kind: &str, path: &[Step<'_>]) -> bool {
        !self.not_k8s.at(kind, &up_to_field(path)).is_empty() || self.substitute(kind, path).is_some()
    }

    /// Whether any place can rule out a type of k8s-openapi.
    pub fn limits_k8s_types(&self) -> bool {
        !self.not_k8s.is_empty() || !self.substitutes.is_empty()
    }

    pub fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        self.check_sources()?;
        self.check_places(&self.derives, crds, |_| true)?;
        self.check_places(&self.type_attributes, crds, |_| true)?;
        self.check_places(&self.substitutes, crds, |path| !path.is_empty())?;
        self.check_places(&self.not_k8s, crds, |path| !path.is_empty())?;
        self.check_places(&self.field_attributes, crds, |path| matches!(path, [.., Step::Property(_)]))
    }

    /// Each attribute must stand somewhere. `typed` has the kind and path of each struct and enum, `fields` of each field.
    pub fn check_attributes(&self, typed: &[KindPath<'_>], fields: &[KindPath<'_>]) -> Result<(), Error> {
        let typed =
            typed.iter().flat_map(|(kind, path)| up_to_field(path).into_iter().map(|path| spell_place(kind, path)));
        if let Some((places, source)) = self.type_attributes.first_unused(typed) {
            return Err(Error::Usage(format!("no generated struct or enum is at `{places}` to take `{source}`")));
        }
        let fields = fields.iter().map(|(kind, path)| spell_place(kind, path));
        if let Some((places, source)) = self.field_attributes.first_unused(fields) {
            return Err(Error::Usage(format!("no generated field is at `{places}` to take `{source}`")));
        }
        Ok(())
    }

    fn check_sources(&self) -> Result<(), Error> {
        for source in self.derives.values() {
            if !rust_syntax::is_path(source) {
                return Err(Error::Usage(format!("`{source}` is not the name of a trait")));
            }
        }
        for source in self.substitutes.values() {
            if !rust_syntax::is_type(source) {
                return Err(Error::Usage(format!("`{source}` is not a Rust type")));
            }
        }
        for source in self.type_attributes.values().chain(self.field_attributes.values()) {
            if !rust_syntax::is_attributes(source) {
                return Err(Error::Usage(format!("`{source}` is not an attribute, written like `#[must_use]`")));
            }
        }
        Ok(())
    }

    /// Each pattern must match a place whose path `qualifies`.
    fn check_places<T>(
        &self,
        entries: &ByPlace<T>,
        crds: &[Crd],
        qualifies: fn(&[Step<'_>]) -> bool,
    ) -> Result<(), Error> {
        let Some((unused, _)) = entries.first_unused(crds.iter().flat_map(|crd| self.places(crd, qualifies))) else {
            return Ok(());
        };
        let written = unused.to_string();
        let mut near = Vec::new();
        for crd in crds {
            if written.starts_with(&crd.kind) {
                near.extend(self.places(crd, qualifies));
            } else {
                near.push(crd.kind.clone());
            }
        }
        let hint = suggestion(&written, near.iter().filter(|place| **place != written).map(String::as_str));
        Err(Error::Usage(format!("no field is at `{written}`, a place written like `Bucket.spec.rules[*]`{hint}")))
    }

    fn places(&self, crd: &Crd, qualifies: fn(&[Step<'_>]) -> bool) -> Vec<String> {
        let mut places = Vec::new();
        for version in crd.versions.iter().filter(|version| self.selection.includes(crd, version)) {
            version.schema.walk(&mut |path, _| {
                if qualifies(path) && !matches!(path, [Step::Property("apiVersion" | "kind" | "metadata"), ..]) {
                    places.push(spell_place(&crd.kind, path));
                }
            });
        }
        places
    }
}
