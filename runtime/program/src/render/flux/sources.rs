//! The ConfigMaps and Secrets of one cluster, and the variables that a Kustomization takes from them.

use crdc_document::Node;
use crdc_manifests::kubectl::ApplyMode;
use crdc_manifests::variables::Substitution;

use super::object::Object;
use crate::input::{self, Delivery, Input};
use crate::render::Renderer;

/// Where SOPS keeps its own data. Flux takes it out as it decrypts.
pub(super) const SOPS_FIELD: &str = "sops";
const MANAGER: &str = "kustomize-controller";

pub(super) struct Sources<'a> {
    renderer: &'a Renderer,
    /// Of two namesakes, the first counts.
    objects: Vec<Object>,
    /// Those beside the outermost Kustomizations, which something out of sight may apply.
    nearby: Vec<Object>,
}

impl<'a> Sources<'a> {
    pub fn new<'i>(renderer: &'a Renderer, neighbours: impl Iterator<Item = &'i Input>) -> Self {
        let objects = renderer.variables.sources.iter().rev().filter_map(Object::new).collect();
        let nearby = input::objects_in(neighbours).iter().flatten().filter_map(Object::new).collect();
        Self { renderer, objects, nearby }
    }

    pub fn add(&mut self, source: Object) {
        self.objects.push(source);
    }

    /// Unless `is_exact`, something out of sight may have given the Kustomization more variables, or a key for SOPS.
    pub fn delivery(&self, kustomization: &Object, is_exact: bool) -> Delivery {
        let usual = &self.renderer.usual;
        let mut policy = usual.policy.clone();
        if policy.applier.mode == ApplyMode::Auto {
            policy.applier.mode = ApplyMode::ServerSide;
            policy.applier.manager.get_or_insert_with(|| MANAGER.to_owned());
        }
        let substitution = match kustomization.at("spec.postBuild") {
            Some(_) => self.substitution(kustomization, is_exact),
            None => usual.substitution.clone(),
        };
        policy.skip_placeholders |= substitution.as_ref().is_some_and(|it| it.keeps_unset || it.values.has_withheld());
        if !is_exact || kustomization.at("spec.decryption").is_some() {
            policy.skip_placeholders = true;
            policy.skipped_fields.add(SOPS_FIELD);
        }
        Delivery { policy, substitution, route: None }
    }

    /// `None` if there is no variable at all, since Flux then leaves the objects alone.
    fn substitution(&self, kustomization: &Object, is_exact: bool) -> Option<Substitution> {
        let given = &self.renderer.variables;
        let mut values = given.pooled.clone();
        let mut is_complete = is_exact;
        let sources = kustomization.items("spec.postBuild.substituteFrom").map(|it| self.find(it, kustomization));
        for source in sources.chain([Some(kustomization)]) {
            // What is wrong with a source is reported where that is checked.
            is_complete &= source.is_some_and(|source| values.add_object(source.node(), &source.secrets).is_ok());
        }
        given.lines.iter().chain(&given.set).for_each(|assignment| values.assign(assignment));
        let is_forced = kustomization.text("spec.postBuild.substituteStrategy") == "Always";
        let keeps_unset = !is_complete || self.renderer.keeps_unset;
        (is_forced || !is_complete || !values.is_empty()).then_some(Substitution { values, keeps_unset })
    }

    fn find(&self, reference: Node<'_>, kustomization: &Object) -> Option<&Object> {
        let namespace = kustomization.namespace();
        self.objects.iter().chain(&self.nearby).find(|source| {
            reference.get_str("kind") == Some(source.text("kind"))
                && reference.get_str("name") == Some(source.name())
                && (source.namespace() == namespace || source.namespace().is_empty() || namespace.is_empty())
        })
    }
}
