//! The verdict of `crdc check`, for a CRD that `validate` meets among the manifests.

use std::path::PathBuf;
use std::sync::OnceLock;

use crdc_runtime::cli::{self, Manifests, Refusal};
use crdc_runtime::support::Node;

use super::definitions::{self, Source};
use crate::diagnostics::{self, Gravity, Place, Report, Sources};
use crate::install::Owners;
use crate::settings::Settings;
use crate::tree::Tree;
use crate::{check, copies, load};

pub(super) struct Installer<'a> {
    settings: Settings,
    /// What `--crds` and `--cluster` give.
    installed: Vec<Source>,
    manifests: &'a Manifests,
    /// Found when the first CRD is met, since that takes reading every input again.
    owners: OnceLock<Owners>,
}

impl<'a> Installer<'a> {
    pub fn new(settings: Settings, installed: Vec<Source>, manifests: &'a Manifests) -> Self {
        Self { settings, installed, manifests, owners: OnceLock::new() }
    }

    fn find_owners(&self) -> Owners {
        let files = self.installed.iter().cloned().chain(definitions::among(self.manifests)).collect();
        let (sources, mut documents) = load::load(files, &mut Report::default());
        copies::drop_generated(&mut documents.crds, &sources);
        let mut owners = Owners::default();
        documents.crds.iter().for_each(|crd| owners.add(crd));
        owners
    }
}

impl cli::Installer for Installer<'_> {
    fn refusals(&self, crd: Node<'_>) -> Vec<Refusal> {
        let Some(tree) = Tree::from_node(crd, Place::default(), load::MAX_NESTING) else {
            return vec![Refusal { offset: crd.offset(), message: load::too_deep() }];
        };
        let mut report = Report::default();
        self.owners.get_or_init(|| self.find_owners()).check(&tree, &mut report);
        // Variables may have changed the CRD since it was read, so no text stands behind it.
        let sources = Sources(vec![diagnostics::Source::new(PathBuf::new(), String::new())]);
        check::check(vec![tree], &sources, self.settings, &mut report);
        let mut refusals = Vec::new();
        for finding in report.findings() {
            if matches!(finding.gravity, Gravity::Mistake | Gravity::Refusal) {
                refusals.push(Refusal { offset: finding.place.offset as usize, message: finding.message.clone() });
            }
        }
        refusals
    }
}
