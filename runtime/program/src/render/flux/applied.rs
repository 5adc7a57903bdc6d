//! What the Kustomizations apply, in the place of the files that it is made from.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::build::{Output, Plan};
use super::object::Object;
use crate::input::kustomization::real;
use crate::input::{Delivery, Input, Origin, Route};
use crate::render::kustomize::Reach;

const PART_OF_COMPONENT: &str = "it is part of a component, and the Kustomization that takes it was not built";

pub(super) struct Applied {
    inputs: Vec<Input>,
    reach: Reach,
    is_whole: bool,
}

impl Applied {
    pub fn new(kustomization: &Object, cluster: PathBuf, plan: Plan, output: Output, delivery: Delivery) -> Self {
        let secrets = kustomization.secrets.clone();
        let redaction = secrets.redaction();
        let route = Route { name: kustomization.label(), cluster, secrets, recipe: plan.recipe };
        let delivery = Arc::new(Delivery { route: Some(route), ..delivery });
        let mut inputs = output.inputs;
        for input in &mut inputs {
            input.delivery = Some(Arc::clone(&delivery));
            if let Origin::Built(Err(complaint)) = &mut input.origin {
                redaction.apply(complaint);
            }
        }
        Self { inputs, reach: plan.reach, is_whole: output.obstacle.is_none() }
    }
}

/// `places` has the index of each of `inputs`. A file that several Kustomizations apply comes once for each.
pub(super) fn put_in_place(all: Vec<Applied>, inputs: &mut Vec<Input>, places: &BTreeMap<PathBuf, usize>) {
    for applied in &all {
        for (file, &index) in applied.reach.files.iter().filter_map(|file| places.get_key_value(file)) {
            let input = &mut inputs[index];
            if applied.is_whole {
                input.origin = Origin::Covered;
            } else if input.is_as_written() {
                let is_part = applied.reach.of_components.contains(file);
                input.origin = if is_part { Origin::Skipped(PART_OF_COMPONENT) } else { Origin::Covered };
            }
        }
    }
    let mut taken = HashSet::new();
    for made in all.into_iter().flat_map(|applied| applied.inputs) {
        match places.get(&real(&made.path)) {
            Some(&index) if taken.insert(index) => inputs[index] = made,
            _ => inputs.push(made),
        }
    }
}
