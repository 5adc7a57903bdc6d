//! The annotation: `{"format":1,"sum":DIGEST,"kept":{VERSION:[TREE,…],…}}`. Clusters store it, so its form is fixed.
//!
//! Each tree has [losses](super::losses) of that version. `true` before them says that they hold fields of a newer CRD,
//! and `null` stands in for trees that were too large. `sum` is the digest of the text after `"kept":`, so that what
//! was edited by hand is not believed.

use crdc_document::{Document, Id, Node};

use super::digest::Digest;
use super::{Unconvertible, Version, Versions};
use crate::metadata::ANNOTATION_BYTES;

/// Holds what an object's other versions have and this one cannot hold.
pub const KEPT_ANNOTATION: &str = "crdc/kept";
pub(super) const PATH: &str = "metadata.annotations[crdc/kept]";

const BEFORE_SUM: &str = r#"{"format":1,"sum":""#;
const AFTER_SUM: &str = r#"","kept":"#;
const LEFT_OUT: &str = "null";

/// What is kept for one version.
pub(super) enum Parcel {
    /// A list of trees, as JSON.
    Losses(String),
    LeftOut,
}

#[derive(Default)]
pub(super) struct Kept {
    parcels: Vec<(&'static Version, Parcel)>,
    /// The object has an annotation that cannot be read. That stays, unless its place is needed.
    pub is_damaged: bool,
}

/// The annotation's text.
pub(crate) fn written(object: Node<'_>) -> Option<&str> {
    annotations(object)?.get_str(KEPT_ANNOTATION)
}

fn annotations(object: Node<'_>) -> Option<Node<'_>> {
    object.get("metadata")?.get("annotations")
}

impl Kept {
    /// What was kept for a version that the CRD no longer has is forgotten.
    pub fn of(object: Node<'_>, versions: &Versions) -> Self {
        let parcels = written(object).map(|text| read(text, versions));
        Self { is_damaged: matches!(parcels, Some(None)), parcels: parcels.flatten().unwrap_or_default() }
    }

    pub fn has(&self, version: &Version) -> bool {
        self.get(version).is_some()
    }

    pub fn get(&self, version: &Version) -> Option<&str> {
        self.parcels.iter().find(|(owner, _)| std::ptr::eq(*owner, version)).map(|(_, parcel)| parcel.json())
    }

    /// A version whose values were too large to be kept.
    pub fn left_out(&self) -> Option<&'static Version> {
        self.parcels.iter().find(|(_, parcel)| matches!(parcel, Parcel::LeftOut)).map(|(owner, _)| *owner)
    }

    pub fn take(&mut self, version: &Version) -> Option<Parcel> {
        let position = self.parcels.iter().position(|(owner, _)| std::ptr::eq(*owner, version))?;
        Some(self.parcels.remove(position).1)
    }

    pub fn add(&mut self, version: &'static Version, losses: Option<String>) {
        self.parcels.extend(losses.map(|losses| (version, Parcel::Losses(losses))));
        self.parcels.sort_by_key(|(owner, _)| owner.api_version);
    }

    /// Leaves out the largest parcels until a server takes the annotations of `object`. One that may be stored next
    /// fails instead.
    pub fn fit(&mut self, object: Node<'_>, may_be_stored: bool) -> Result<(), Unconvertible> {
        let others =
            annotations(object).into_iter().flat_map(Node::children).filter(|it| !it.is_named(KEPT_ANNOTATION));
        let taken: usize = others.map(|other| other.key().len() + other.as_str().map_or(0, str::len)).sum();
        while KEPT_ANNOTATION.len() + self.len() + taken > ANNOTATION_BYTES
            && let Some((version, largest)) = self.parcels.iter_mut().max_by_key(|(_, parcel)| parcel.json().len())
        {
            if may_be_stored || matches!(largest, Parcel::LeftOut) {
                return Err(Unconvertible::TooLarge(version.api_version));
            }
            *largest = Parcel::LeftOut;
        }
        Ok(())
    }

    /// Of its text.
    fn len(&self) -> usize {
        const DIGEST_AND_BRACES: usize = 16 + 2;
        const PUNCTUATION: usize = 4;
        let each =
            self.parcels.iter().map(|(version, parcel)| version.name().len() + parcel.json().len() + PUNCTUATION);
        BEFORE_SUM.len() + AFTER_SUM.len() + DIGEST_AND_BRACES + each.sum::<usize>()
    }

    pub fn write(&self, doc: &mut Document, object: Id) {
        if !self.parcels.is_empty() {
            let mut kept = String::with_capacity(self.len());
            for (version, parcel) in &self.parcels {
                kept.extend([if kept.is_empty() { "{\"" } else { ",\"" }, version.name(), "\":", parcel.json()]);
            }
            kept.push_str("}}");
            let mut text = String::with_capacity(self.len());
            text.push_str(BEFORE_SUM);
            Digest::of(&kept).write(&mut text);
            text.extend([AFTER_SUM, &kept]);
            doc.put_text(object, PATH, &text);
        } else if !self.is_damaged && written(doc.node(object)).is_some() {
            doc.delete(object, PATH);
            if annotations(doc.node(object)).is_some_and(Node::is_empty) {
                doc.delete(object, "metadata.annotations");
            }
        }
    }
}

impl Parcel {
    fn json(&self) -> &str {
        match self {
            Self::Losses(json) => json,
            Self::LeftOut => LEFT_OUT,
        }
    }
}

fn read(text: &str, versions: &Versions) -> Option<Vec<(&'static Version, Parcel)>> {
    let (sum, mut rest) = text.strip_prefix(BEFORE_SUM)?.split_once(AFTER_SUM)?;
    if Digest::parse(sum)? != Digest::of(rest) {
        return None;
    }
    let mut parcels: Vec<(&Version, _)> = Vec::new();
    while rest != "}}" {
        let (name, value) = rest.strip_prefix(['{', ','])?.strip_prefix('"')?.split_once("\":")?;
        let json;
        (json, rest) = value.split_at(Document::json_len(value).ok()?);
        let Some(version) = versions.all.iter().find(|version| version.name() == name) else { continue };
        if parcels.iter().any(|(earlier, _)| std::ptr::eq(*earlier, version)) {
            return None;
        }
        parcels.push((version, if json == LEFT_OUT { Parcel::LeftOut } else { Parcel::Losses(json.to_owned()) }));
    }
    Some(parcels)
}
