//! Flux writes a Kustomization's settings into the folder's own kustomization. crdc does so in a mirror of links.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crdc_document::{Content, Document, Id, Node, Tag};

use super::object::Object;
use crate::input::{first_document, kustomization, read_plain_file};
use crate::render::kustomize::Built;

/// Each of a Flux Kustomization's, and what kustomize calls it.
const SETTINGS: [(&str, &str); 3] =
    [("targetNamespace", "namespace"), ("namePrefix", "namePrefix"), ("nameSuffix", "nameSuffix")];

pub(super) struct Amendments {
    settings: Vec<(&'static str, String)>,
    /// For a folder that has no kustomization.
    resources: Option<Vec<PathBuf>>,
    components: Vec<PathBuf>,
    /// The text of each, and its target as JSON. Any other key is left out, since one could name a file.
    patches: Vec<(String, Option<String>)>,
    /// As JSON.
    images: Vec<String>,
}

impl Amendments {
    pub fn new(object: &Object, resources: Option<&Vec<PathBuf>>, components: &[PathBuf]) -> Self {
        let settings = SETTINGS.iter().map(|(own, name)| (*name, object.text(&format!("spec.{own}")).to_owned()));
        let patch =
            |entry: Node<'_>| Some((entry.get_str("patch")?.to_owned(), entry.get("target").map(Node::to_json)));
        Self {
            settings: settings.filter(|(_, value)| !value.is_empty()).collect(),
            resources: resources.cloned(),
            components: components.to_vec(),
            patches: object.items("spec.patches").filter_map(patch).collect(),
            images: object.items("spec.images").map(Node::to_json).collect(),
        }
    }

    pub fn has_changes(&self) -> bool {
        self.settings.len() + self.components.len() + self.patches.len() + self.images.len() > 0
    }

    /// The kustomization that Flux builds. `None` if the folder's own is not one, which kustomize can say better.
    fn kustomization(&self, folder: &Path) -> Option<String> {
        let mut doc = Document::new();
        let root = match kustomization::file_in(folder) {
            Some(file) => first_document(&mut doc, &read_plain_file(&file)?)?,
            None => doc.make(Content::Object),
        };
        if doc.node(root).tag() != Tag::Object {
            return None;
        }
        for (name, value) in &self.settings {
            doc.put_text(root, name, value);
        }
        for (field, paths) in [("resources", self.resources.as_deref()), ("components", Some(&self.components))] {
            for path in paths.unwrap_or_default() {
                let span = doc.store(&relative(path, folder).to_string_lossy());
                let item = doc.make(Content::String(span));
                doc.put_item(root, field, item);
            }
        }
        for (text, target) in &self.patches {
            let patch = doc.make(Content::Object);
            doc.put_text(patch, "patch", text);
            if let Some(target) = target {
                let target = doc.parse_json_str(target).ok()?;
                doc.put(patch, "target", target);
            }
            doc.put_item(root, "patches", patch);
        }
        for image in &self.images {
            let image = doc.parse_json_str(image).ok()?;
            put_image(&mut doc, root, image);
        }
        Some(doc.node(root).to_json())
    }
}

/// It takes the place of an entry for the same image.
fn put_image(doc: &mut Document, root: Id, image: Id) {
    let is_namesake = |own: &Id| doc.text_at(*own, "name") == doc.text_at(image, "name");
    match doc.children_at(root, "images").into_iter().find(is_namesake) {
        Some(own) => doc.replace(own, image),
        None => doc.put_item(root, "images", image),
    }
}

/// With `./` in front, so that kustomize does not take it for an address.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let upwards = folder.components().skip(shared).map(|_| Component::ParentDir);
    [Component::CurDir].into_iter().chain(upwards).chain(path.components().skip(shared)).collect()
}

/// Calls `build` on `folder`, or on a mirror of it. A complaint names the real files.
pub(super) fn build_amended(
    top: &Path,
    folder: &Path,
    amendments: &Amendments,
    build: impl Fn(&Path) -> io::Result<Option<Built>>,
) -> io::Result<Option<Built>> {
    let is_needed = amendments.has_changes() || amendments.resources.is_some();
    let Some(text) = is_needed.then(|| amendments.kustomization(folder)).flatten() else { return build(folder) };
    let scratch = private_folder()?;
    let base = scratch.path().canonicalize()?;
    let mirrored = |real: &Path| -> PathBuf {
        base.components().chain(real.components().filter(|step| matches!(step, Component::Normal(_)))).collect()
    };
    fs::create_dir_all(mirrored(folder))?;
    for above in folder.ancestors().take_while(|above| above.starts_with(top)) {
        for entry in fs::read_dir(above)? {
            let real = entry?.path();
            let is_replaced = folder.starts_with(&real) || (above == folder && kustomization::has_its_name(&real));
            if !is_replaced {
                link(&real, &mirrored(&real))?;
            }
        }
    }
    fs::write(mirrored(folder).join("kustomization.yaml"), text)?;
    let built = build(&mirrored(folder))?;
    Ok(built.map(|built| built.map_err(|complaint| complaint.replace(&*base.to_string_lossy(), ""))))
}

/// A patch may hold what a variable took from a Secret.
fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir()
}

#[cfg(unix)]
fn link(real: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(real, at)
}

/// Making a link may need a privilege here.
#[cfg(not(unix))]
fn link(real: &Path, at: &Path) -> io::Result<()> {
    if real.ends_with(".git") {
        return Ok(());
    }
    if !real.is_dir() {
        return fs::copy(real, at).map(drop);
    }
    fs::create_dir(at)?;
    fs::read_dir(real)?.try_for_each(|entry| entry.and_then(|entry| link(&entry.path(), &at.join(entry.file_name()))))
}
