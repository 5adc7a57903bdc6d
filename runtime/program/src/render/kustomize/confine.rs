//! Keeping a build within a folder, when only the repository's own files have asked for it.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use crdc_document::{Document, Node, Tag, yaml};

use crate::git::is_content_of;
use crate::input::kustomization::normalized;
use crate::input::{kustomization, read_plain_file};

/// Fields whose entries are files, folders or remote bases.
const BASES: [&str; 3] = ["resources", "bases", "components"];
/// Fields whose entries configure plugins, which name files in ways of their own.
const PLUGINS: [&str; 3] = ["generators", "transformers", "validators"];
/// The other fields, at any depth, that can name a file.
const FILES: [&str; 10] = [
    "crds",
    "configurations",
    "patchesstrategicmerge",
    "path",
    "files",
    "envs",
    "env",
    "valuesfile",
    "additionalvaluesfiles",
    "charthome",
];

/// kustomize's `--load-restrictor`.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) enum Restrictor {
    /// A kustomization may read files outside its own folder, as in Flux.
    None,
    /// It may not. That does not restrict the folders that it includes.
    RootOnly,
}

impl Restrictor {
    pub fn flag(self) -> &'static str {
        match self {
            Self::None => "--load-restrictor=LoadRestrictionsNone",
            Self::RootOnly => "--load-restrictor=LoadRestrictionsRootOnly",
        }
    }
}

/// Why a build is not started.
pub(in crate::render) enum Hindrance {
    /// It names a file of the repository that is not there, so it would fail anywhere.
    Missing(PathBuf),
    /// It may read something else.
    Untrusted(String),
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(path) => outside(path).fmt(f),
            Self::Untrusted(why) => f.write_str(why),
        }
    }
}

/// How to build some files and folders so that nothing outside `boundary` is read, or else why that cannot be done.
pub(in crate::render) fn restrictor<'a>(
    starts: impl IntoIterator<Item = &'a PathBuf>,
    boundary: &Path,
) -> Result<Restrictor, Hindrance> {
    let mut survey = Survey { boundary, waiting: Vec::new(), seen: HashSet::new(), restrictor: Restrictor::None };
    for start in starts {
        survey.visit(start)?;
    }
    while let Some(folder) = survey.waiting.pop() {
        survey.kustomization(&folder)?;
    }
    Ok(survey.restrictor)
}

struct Survey<'a> {
    boundary: &'a Path,
    /// Folders, with links resolved.
    waiting: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    restrictor: Restrictor,
}

impl Survey<'_> {
    fn kustomization(&mut self, folder: &Path) -> Result<(), Hindrance> {
        let Some(file) = kustomization::file_in(folder) else { return Ok(()) };
        self.visit(&file)?;
        let unreadable =
            || Hindrance::Untrusted(format!("{} does not parse, so what it reads is unknown", file.display()));
        let source = read_plain_file(&file).ok_or_else(unreadable)?;
        let mut doc = Document::new();
        for part in yaml::split(&source.text) {
            let parsed = yaml::parse(&mut doc, &source.text, &part).map_err(|_| unreadable())?;
            for node in parsed.root.into_iter().flat_map(|root| doc.node(root).descendants()) {
                if let Some(text) = node.as_str() {
                    self.entry(folder, &field_of(node), text)?;
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, folder: &Path, field: &str, text: &str) -> Result<(), Hindrance> {
        let is_plugin = PLUGINS.contains(&field);
        let may_be_remote = is_plugin || BASES.contains(&field);
        if !may_be_remote && !FILES.contains(&field) {
            return Ok(());
        }
        let may_be_inline = is_plugin || field == "patchesstrategicmerge";
        let is_inline = may_be_inline && (text.contains('\n') || text.starts_with('{'));
        let path = normalized(&folder.join(text));
        // kustomize tries an entry as an address first, whether or not a file has that name.
        if !is_inline && (text.contains("://") || may_be_remote && (is_address(text) || !path.exists())) {
            let is_local = !is_address(text) && !may_start_with_host(text) && path.starts_with(self.boundary);
            return Err(if is_local { Hindrance::Missing(path) } else { outside(Path::new(text)) });
        }
        self.visit_named(folder, text)?;
        if is_plugin {
            self.restrictor = Restrictor::RootOnly;
            let in_file = read_plain_file(&path);
            // A folder builds the settings, so they are not known.
            if path.is_dir() || may_fetch(in_file.as_ref().map_or(text, |source| &source.text)) {
                let why = format!("a plugin of {} may read what is not in the repository", folder.display());
                return Err(Hindrance::Untrusted(why));
            }
        }
        // A generator's file may be written `key=path`.
        text.split_once('=').map_or(Ok(()), |(_, name)| self.visit_named(folder, name))
    }

    fn visit_named(&mut self, folder: &Path, name: &str) -> Result<(), Hindrance> {
        let path = normalized(&folder.join(name));
        // Even if nothing is there, since from a mirror of the folder the same steps lead somewhere else.
        if Path::new(name).is_relative() && !path.starts_with(self.boundary) {
            return Err(outside(&path));
        }
        self.visit(&path)
    }

    fn visit(&mut self, path: &Path) -> Result<(), Hindrance> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        if !is_content_of(self.boundary, &real) {
            return Err(outside(path));
        }
        if real.is_dir() && self.seen.insert(real.clone()) {
            self.waiting.push(real);
        }
        Ok(())
    }
}

/// Whether a plugin's settings name a file by its address, which no restrictor keeps kustomize from fetching.
fn may_fetch(settings: &str) -> bool {
    let names_file = |value: Node<'_>| ["path", "file", "env"].iter().any(|word| field_of(value).contains(word));
    let is_remote_file = |value: Node<'_>| value.as_str().is_some_and(|text| text.contains("://")) && names_file(value);
    let mut doc = Document::new();
    yaml::split(settings).iter().any(|part| match yaml::parse(&mut doc, settings, part) {
        Ok(parsed) => parsed.root.is_some_and(|root| doc.node(root).descendants().any(is_remote_file)),
        Err(_) => true,
    })
}

/// The name of a value or of its list, in lower case, since Go reads a field's name in any.
fn field_of(value: Node<'_>) -> String {
    let list = value.parent().filter(|parent| parent.tag() == Tag::List);
    list.unwrap_or(value).key().to_uppercase().to_lowercase()
}

/// The forms of a Git address that have no `://`.
fn is_address(text: &str) -> bool {
    let first = text.split('/').next().unwrap_or_default().to_lowercase();
    first == "github.com" || first.contains(['@', ':'])
}

/// As in `example.com/team/base`.
fn may_start_with_host(text: &str) -> bool {
    text.split_once('/').is_some_and(|(first, _)| first.contains('.') && !first.starts_with('.'))
}

fn outside(path: &Path) -> Hindrance {
    Hindrance::Untrusted(format!("{} is not in the repository", path.display()))
}
