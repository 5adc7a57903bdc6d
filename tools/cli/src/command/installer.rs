//! What only the compiler can say of a manifest: the verdict of `crdc check` on a CRD, and whether expressions compile.

use std::path::PathBuf;
use std::sync::OnceLock;

use crdc_codegen::diagnostics::{Gravity, Place, Report, Sources};
use crdc_codegen::install::Owners;
use crdc_codegen::load::{self, InputFile};
use crdc_codegen::settings::Settings;
use crdc_codegen::tree::Tree;
use crdc_codegen::{cel, check, copies, lower};
use crdc_document::Node;
use crdc_document::files::SourceFile;
use crdc_program::render::Rendered;
use crdc_program::validate::{self, LeftOut, Refusal};

use super::usable::Usable;

pub(super) struct Installer<'a> {
    settings: Settings,
    /// Of the CRDs that are linked.
    known: Owners,
    /// The manifests, if their CRDs are not among those.
    unread: Option<&'a Rendered>,
    left_out: Vec<LeftOut>,
    incomplete_groups: Vec<String>,
    /// Found when the first CRD is met, since that may take reading every input again.
    owners: OnceLock<Owners>,
}

impl<'a> Installer<'a> {
    pub fn new(settings: Settings, usable: Usable, unread: Option<&'a Rendered>) -> Self {
        let Usable { mut checked, left_out, incomplete_groups } = usable;
        // The first in the input gets a name that several want.
        checked.crds.sort_by_key(|crd| crd.at);
        let mut known = Owners::default();
        for crd in &checked.crds {
            known.add(&crd.plain);
        }
        Self { settings, known, unread, left_out, incomplete_groups, owners: OnceLock::new() }
    }

    fn find_owners(&self) -> Owners {
        let mut owners = self.known.clone();
        let files = self.unread.map(definitions_among).unwrap_or_default();
        let (sources, mut documents) = load::load(files, &mut Report::default());
        copies::drop_generated(&mut documents.crds, &sources);
        for crd in &documents.crds {
            owners.add(crd);
        }
        owners
    }
}

pub(super) fn definitions_among(inputs: &Rendered) -> Vec<InputFile> {
    inputs.texts().filter_map(|source| InputFile::among_manifests(source, lower::DEFINING_KINDS)).collect()
}

impl validate::Installer for Installer<'_> {
    fn refusals(&self, object: Node<'_>) -> Vec<Refusal> {
        if object.get_str("kind") == Some("CustomResourceDefinition") {
            return self.refusals_of_crd(object);
        }
        let mistakes = cel::admission::mistakes(object).into_iter();
        mistakes.map(|(expression, message)| Refusal { offset: expression.offset(), message }).collect()
    }

    fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    fn incomplete_groups(&self) -> &[String] {
        &self.incomplete_groups
    }
}

impl Installer<'_> {
    fn refusals_of_crd(&self, crd: Node<'_>) -> Vec<Refusal> {
        let Some(tree) = Tree::from_node(crd, Place::default(), load::MAX_NESTING) else {
            return vec![Refusal { offset: crd.offset(), message: load::too_deep() }];
        };
        let mut report = Report::default();
        self.owners.get_or_init(|| self.find_owners()).check(&tree, &mut report);
        // Variables may have changed the CRD since it was read, so no text stands behind it.
        let sources = Sources(vec![SourceFile::new(PathBuf::new(), String::new())]);
        check::check(vec![tree], &[], &[], &sources, self.settings, &mut report);
        let mut refusals = Vec::new();
        for remark in report.remarks() {
            if matches!(remark.gravity, Gravity::Mistake | Gravity::Refusal) {
                refusals.push(Refusal { offset: remark.place.offset as usize, message: remark.message.clone() });
            }
        }
        refusals
    }
}
