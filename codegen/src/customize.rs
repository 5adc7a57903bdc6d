//! What a user chooses for the types: options, and Rust source for the places that they name.

use syn::parse::Parser;

use crate::diagnostics::{Error, suggestion};
use crate::model::{Crd, Step};
use crate::place_pattern::{PlacePattern, spell_place};
use crate::select::Selection;

#[derive(Clone, Debug, Default)]
pub(crate) struct Customizations {
    pub partial_types: bool,
    pub share_types: bool,
    pub k8s_types: bool,
    pub flat_options: bool,
    pub selection: Selection,
    pub derives: Vec<Custom>,
    pub substitutes: Vec<Custom>,
    pub type_attributes: Vec<Custom>,
    pub field_attributes: Vec<Custom>,
    /// The places that keep a generated type under `k8s_types`.
    pub not_k8s: Vec<PlacePattern>,
}

/// Rust source for the places that match a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Custom {
    places: PlacePattern,
    source: String,
}

impl Custom {
    pub fn new(place: &str, source: String) -> Self {
        Self { places: PlacePattern::new(place), source }
    }
}

/// A kind, and a path in it.
pub(crate) type KindPath<'a> = (&'a str, Vec<Step<'a>>);

fn matches_any(places: &PlacePattern, kind: &str, paths: &[&[Step<'_>]]) -> bool {
    paths.iter().any(|path| places.matches(&spell_place(kind, path)))
}

/// The sources of the entries that match any of `paths`, each once and in the order given.
fn sources_at<'a>(entries: &'a [Custom], kind: &str, paths: &[&[Step<'_>]]) -> Vec<&'a str> {
    let mut sources = Vec::new();
    for entry in entries {
        if matches_any(&entry.places, kind, paths) && !sources.contains(&entry.source.as_str()) {
            sources.push(&entry.source);
        }
    }
    sources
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
        let entry = self.substitutes.iter().rfind(|entry| entry.places.matches(&spell_place(kind, path)))?;
        Some(&entry.source)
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
        let is_named = |places: &PlacePattern| matches_any(places, kind, &up_to_field(path));
        self.not_k8s.iter().any(is_named) || self.substitute(kind, path).is_some()
    }

    /// Whether any place can rule out a type of k8s-openapi.
    pub fn limits_k8s_types(&self) -> bool {
        !self.not_k8s.is_empty() || !self.substitutes.is_empty()
    }

    pub fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        self.check_sources()?;
        for entry in self.derives.iter().chain(&self.type_attributes) {
            self.check_place(&entry.places, crds, |_| true)?;
        }
        for places in self.substitutes.iter().map(|entry| &entry.places).chain(&self.not_k8s) {
            self.check_place(places, crds, |path| !path.is_empty())?;
        }
        for entry in &self.field_attributes {
            self.check_place(&entry.places, crds, |path| matches!(path, [.., Step::Property(_)]))?;
        }
        Ok(())
    }

    /// Each attribute must stand somewhere. `typed` has the kind and path of each struct and enum, `fields` of each field.
    pub fn check_attributes(&self, typed: &[KindPath<'_>], fields: &[KindPath<'_>]) -> Result<(), Error> {
        for Custom { places, source } in &self.type_attributes {
            if !typed.iter().any(|(kind, path)| matches_any(places, kind, &up_to_field(path))) {
                return Err(Error::Usage(format!("no generated struct or enum is at `{places}` to take `{source}`")));
            }
        }
        for Custom { places, source } in &self.field_attributes {
            if !fields.iter().any(|(kind, path)| matches_any(places, kind, &[path])) {
                return Err(Error::Usage(format!("no generated field is at `{places}` to take `{source}`")));
            }
        }
        Ok(())
    }

    fn check_sources(&self) -> Result<(), Error> {
        for Custom { source, .. } in &self.derives {
            if syn::parse_str::<syn::Path>(source).is_err() {
                return Err(Error::Usage(format!("`{source}` is not the name of a trait")));
            }
        }
        for Custom { source, .. } in &self.substitutes {
            if syn::parse_str::<syn::Type>(source).is_err() {
                return Err(Error::Usage(format!("`{source}` is not a Rust type")));
            }
        }
        for Custom { source, .. } in self.type_attributes.iter().chain(&self.field_attributes) {
            if !syn::Attribute::parse_outer.parse_str(source).is_ok_and(|attributes| !attributes.is_empty()) {
                return Err(Error::Usage(format!("`{source}` is not an attribute, written like `#[must_use]`")));
            }
        }
        Ok(())
    }

    /// The pattern must match a place whose path `qualifies`.
    fn check_place(
        &self,
        wanted: &PlacePattern,
        crds: &[Crd],
        qualifies: fn(&[Step<'_>]) -> bool,
    ) -> Result<(), Error> {
        let written = wanted.to_string();
        let mut near = Vec::new();
        for crd in crds {
            let mut places = Vec::new();
            for version in crd.versions.iter().filter(|version| self.selection.includes(crd, version)) {
                version.schema.walk(&mut |path, _| {
                    if qualifies(path) && !matches!(path, [Step::Property("apiVersion" | "kind" | "metadata"), ..]) {
                        places.push(spell_place(&crd.kind, path));
                    }
                });
            }
            if places.iter().any(|place| wanted.matches(place)) {
                return Ok(());
            }
            if written.starts_with(&crd.kind) {
                near.append(&mut places);
            } else {
                near.push(crd.kind.clone());
            }
        }
        let hint = suggestion(&written, near.iter().filter(|place| **place != written).map(String::as_str));
        Err(Error::Usage(format!("no field is at `{wanted}`, a place written like `Bucket.spec.rules[*]`{hint}")))
    }
}
