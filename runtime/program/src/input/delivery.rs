//! What happens to the objects of an input on their way to the server.

use std::path::{Path, PathBuf};

use crdc_document::{Document, Id};
use crdc_manifests::checker::Remarks;
use crdc_manifests::policy::Policy;
use crdc_manifests::secrets::Secrets;
use crdc_manifests::variables::Substitution;

#[derive(Clone)]
pub(crate) struct Delivery {
    pub policy: Policy,
    pub substitution: Option<Substitution>,
    /// If a Flux Kustomization applies them.
    pub route: Option<Route>,
}

#[derive(Clone)]
pub(crate) struct Route {
    /// The Kustomization's namespace and name.
    pub name: String,
    /// The folder of the outermost Kustomization that leads here, from the top of the repository.
    pub cluster: PathBuf,
    /// Those that have gone into the Kustomization, and so may have gone into what it builds.
    pub secrets: Secrets,
    pub recipe: Recipe,
}

/// What a build was made from.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// Files of objects, and folders with a kustomization.
    pub resources: Vec<PathBuf>,
    pub components: Vec<PathBuf>,
    /// The file in which the Flux Kustomization is written, and its name there.
    pub written: Option<(PathBuf, String)>,
}

impl Delivery {
    /// Fills in an object's variables.
    pub fn rewrite(&self, doc: &mut Document, object: Id, remarks: &mut Remarks) {
        if let Some(route) = &self.route {
            remarks.secrets.add_all(&route.secrets);
        }
        if let Some(substitution) = &self.substitution {
            substitution.apply(doc, object, remarks);
        }
    }
}

/// Tells the objects of `file` from those that it gives another cluster.
pub(crate) fn holder(file: &Path, delivery: Option<&Delivery>) -> PathBuf {
    match delivery.and_then(|delivery| delivery.route.as_ref()) {
        Some(route) => file.join(&route.cluster),
        None => file.to_owned(),
    }
}
