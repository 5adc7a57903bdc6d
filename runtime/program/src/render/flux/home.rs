//! Which of the Kustomizations' sources is this repository, and where its top is.
//!
//! A source has only an address, which says nothing of a copy on disk. So the paths decide.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::object::Object;
use crate::git::top_of;
use crate::input::kustomization::real;
use crate::render::Site;

/// What `flux bootstrap` calls the repository that it was given.
const BOOTSTRAP_SOURCE: &str = "flux-system";

pub(super) struct Homes {
    /// No top is looked for above these, except that of a Git repository.
    ceilings: Vec<PathBuf>,
    checkout: Option<PathBuf>,
    /// For a folder and a source: how many of its paths exist from there, and how many do not.
    tallies: HashMap<(PathBuf, [String; 2]), Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    present: usize,
    absent: usize,
}

impl Homes {
    pub fn of(written: &[Object], site: Site<'_>) -> Self {
        let ceilings = site.paths.iter().map(PathBuf::as_path).chain([Path::new(".")]).map(real).collect();
        let mut homes = Self { ceilings, checkout: site.checkout.map(real), tallies: HashMap::new() };
        for object in written {
            for top in homes.candidates(object) {
                let folder = object.folder(&top);
                if folder != top {
                    let tally = homes.tallies.entry((top, object.source())).or_default();
                    *(if folder.is_dir() { &mut tally.present } else { &mut tally.absent }) += 1;
                }
            }
        }
        homes
    }

    /// The folders above an object's file that may be the top, the outermost last.
    fn candidates(&self, object: &Object) -> Vec<PathBuf> {
        let file = real(&object.file);
        let outermost = || file.ancestors().filter(|above| self.ceilings.iter().any(|it| it == above)).last();
        let Some(ceiling) = self.checkout.as_deref().or_else(|| top_of(&file)).or_else(outermost) else {
            return Vec::new();
        };
        file.ancestors().skip(1).take_while(|above| above.starts_with(ceiling)).map(Path::to_owned).collect()
    }

    /// `None` if the source of a written Kustomization is some other repository.
    pub fn top(&self, object: &Object) -> Option<PathBuf> {
        let candidates = self.candidates(object).into_iter();
        candidates.max_by_key(|top| self.tally(top, object).present).filter(|top| self.is_home(top, object))
    }

    pub fn is_home(&self, top: &Path, object: &Object) -> bool {
        let Tally { present, absent } = self.tally(top, object);
        present > absent || object.text("spec.sourceRef.name") == BOOTSTRAP_SOURCE
    }

    fn tally(&self, top: &Path, object: &Object) -> Tally {
        self.tallies.get(&(top.to_owned(), object.source())).copied().unwrap_or_default()
    }
}
