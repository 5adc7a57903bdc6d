//! Following Flux's Kustomizations, from the outermost inwards, to what each applies.

mod applied;
mod build;
mod cluster;
mod files;
mod home;
mod mirror;
mod object;
mod sources;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use applied::Applied;
use build::{Output, Plan};
pub(crate) use cluster::Cluster;
use crdc_manifests::placeholders::has_variable;
use crdc_report::counted;
use files::Files;
use home::Homes;
use object::Object;
use sources::Sources;

use super::{Renderer, Site, parallel};
use crate::input::kustomization::real;
use crate::input::{self, Delivery, Input};

/// Of Kustomizations that apply each other.
const DEEPEST: usize = 16;
/// For one cluster. Variables in names could make new ones without end.
const MOST: usize = 5000;
/// How many Kustomizations or files a note names.
const NAMED: usize = 5;

const FOREIGN: &str = "not followed, since the source seems not to be this repository";
const UNAPPLIED: &str = "placeholders not checked, since no Kustomization was seen to fill them in";
const ELSEWHERE: &str = "not followed, since the path is not among those given";
const UNKNOWN_VARIABLES: &str = "values not checked, since their variables are encrypted or not among the files";

#[derive(Default)]
pub(super) struct Followed {
    /// For the files that no Kustomization was seen to apply.
    pub leftover: Option<Arc<Delivery>>,
    pub notes: Vec<String>,
    pub clusters: Vec<Cluster>,
}

/// Puts what each Kustomization applies in the place of the files that it is made from.
pub(super) fn follow(inputs: &mut Vec<Input>, renderer: &Renderer, site: Site<'_>) -> io::Result<Followed> {
    let may_hold_one = |input: &&Input| {
        input.is_plain_file() && input::read(input, Vec::new()).is_ok_and(|file| file.text.contains(object::GROUP))
    };
    let among_inputs = input::objects_in(inputs.iter().filter(may_hold_one));
    let manifests = among_inputs.iter().flatten().chain(&renderer.variables.kustomizations);
    let written: Vec<_> = manifests.filter_map(Object::new).filter(Object::is_kustomization).collect();
    if written.is_empty() {
        return Ok(Followed::default());
    }
    let mut walk = Walk {
        renderer,
        site,
        homes: Homes::of(&written, site),
        files: Files::new(inputs, site),
        written: &written,
        seen_files: HashSet::new(),
        applied: Vec::new(),
        remarks: BTreeMap::new(),
    };
    let mut clusters = Vec::new();
    for roots in walk.roots() {
        clusters.extend(walk.cluster(roots)?);
    }
    for object in &written {
        // Another that applies it may have given it its source.
        if walk.homes.top(object).is_none() && !walk.seen_files.contains(&real(&object.file)) {
            walk.remark(FOREIGN, object);
        }
    }
    let notes = walk.remarks.iter().map(|(remark, names)| note("Flux Kustomization", remark, names)).collect();
    let applied = walk.applied;
    let places = walk.files.into_places();
    applied::put_in_place(applied, inputs, &places);
    Ok(Followed { leftover: leftover(&written, &renderer.usual), notes, clusters })
}

/// Some Kustomization that is not in sight may fill in the variables of any file, or decrypt it.
fn leftover(written: &[Object], usual: &Delivery) -> Option<Arc<Delivery>> {
    let mut lenient = usual.clone();
    lenient.policy.skip_placeholders |= usual.substitution.is_none();
    lenient.policy.skipped_fields.add(sources::SOPS_FIELD);
    let changes_objects = |it: &Object| it.json.contains("postBuild") || it.json.contains("decryption");
    written.iter().any(changes_objects).then(|| Arc::new(lenient))
}

/// Gives `leftover` to the inputs that have no delivery. The note names those in which it passes over something.
pub(super) fn deliver_the_rest(inputs: &mut [Input], leftover: &Arc<Delivery>) -> Option<String> {
    let is_unsure = |text: &str| (leftover.substitution.is_none() && has_variable(text)) || text.contains("ENC[");
    let mut names = BTreeSet::new();
    for input in inputs.iter_mut().filter(|input| input.delivery.is_none()) {
        input.delivery = Some(Arc::clone(leftover));
        let can_be_read = input.is_plain_file() || input.is_built();
        if can_be_read && input::read(input, Vec::new()).is_ok_and(|file| !file.is_foreign() && is_unsure(&file.text)) {
            names.insert(input.name().display().to_string());
        }
    }
    (!names.is_empty()).then(|| note("file", UNAPPLIED, &names))
}

fn note(noun: &str, remark: &str, names: &BTreeSet<String>) -> String {
    let mut listed: Vec<_> = names.iter().take(NAMED).cloned().collect();
    if names.len() > NAMED {
        listed.push(format!("and {} more", names.len() - NAMED));
    }
    format!("{}: {remark}: {}", counted(names.len(), noun), listed.join(", "))
}

/// A Kustomization on its way to being followed.
struct Step {
    object: Object,
    /// Of the repository.
    top: PathBuf,
    /// Nothing out of sight can have changed it.
    is_exact: bool,
}

struct Walk<'a> {
    renderer: &'a Renderer,
    site: Site<'a>,
    homes: Homes,
    files: Files<'a>,
    /// Every Kustomization, as it stands in its file.
    written: &'a [Object],
    /// Those that a Kustomization has read.
    seen_files: HashSet<PathBuf>,
    applied: Vec<Applied>,
    /// What could not be done, and for which Kustomizations.
    remarks: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Walk<'_> {
    /// The written Kustomizations, by folder. Those that no other applies come first.
    fn roots(&mut self) -> Vec<Vec<Step>> {
        let holders: HashSet<_> = self.written.iter().map(|object| real(&object.file)).collect();
        let mut applied_by_others = HashSet::new();
        let mut steps = Vec::new();
        for object in self.written {
            let Some(top) = self.homes.top(object) else { continue };
            let plan = Plan::new(object, &top, &mut self.files).ok();
            let reached = plan.iter().flat_map(|plan| plan.reach.files.intersection(&holders));
            let reached: Vec<_> = reached.cloned().collect();
            // A Kustomization that applies no others is often patched by one that does.
            let is_exact = !reached.is_empty() || self.files.spelling(&top).is_some();
            applied_by_others.extend(reached.into_iter().filter(|file| *file != real(&object.file)));
            steps.extend(object.again().map(|object| Step { object, top, is_exact }));
        }
        let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for mut step in steps {
            let file = real(&step.object.file);
            let is_inner = applied_by_others.contains(&file);
            step.is_exact &= !is_inner;
            folders.entry((is_inner, file.with_file_name(""))).or_default().push(step);
        }
        folders.into_values().collect()
    }

    /// Follows the Kustomizations of one folder, and those that they apply.
    fn cluster(&mut self, mut wave: Vec<Step>) -> io::Result<Option<Cluster>> {
        wave.retain(|step| !self.seen_files.contains(&real(&step.object.file)));
        let Some(first) = wave.first() else { return Ok(None) };
        let folder = real(&first.object.file).with_file_name("");
        let cluster = folder.strip_prefix(&first.top).map(PathBuf::from).unwrap_or_default();
        let mut sources = Sources::new(self.renderer, self.files.directly_in(&folder));
        let mut names = HashSet::new();
        let mut done = Vec::new();
        for depth in 0.. {
            wave.retain(|step| names.insert(step.object.identity()));
            let Some(step) = wave.first() else { break };
            if depth == DEEPEST || names.len() > MOST {
                let limits = format!("the limit of {DEEPEST} levels, or of {MOST} in all");
                return Err(io::Error::other(format!(
                    "{}: Flux Kustomizations pass {limits}",
                    step.object.file.display()
                )));
            }
            let built = self.build(wave)?;
            wave = self.inner_steps(&built, &mut sources);
            done.extend(built);
        }
        // Only now, since a Kustomization waits for its sources, whichever other one applies them.
        for (step, plan, output) in done {
            let delivery = sources.delivery(&step.object, step.is_exact && output.obstacle.is_none());
            let is_unsure = delivery.substitution.as_ref().is_none_or(|it| it.keeps_unset || it.values.has_withheld());
            if delivery.policy.skip_placeholders && is_unsure && output.has_variables() {
                self.remark(UNKNOWN_VARIABLES, &step.object);
            }
            self.applied.push(Applied::new(&step.object, cluster.clone(), plan, output, delivery));
        }
        let placed = names.into_iter().filter(|[namespace, ..]| !namespace.is_empty());
        let kustomizations = placed.map(|[namespace, name, _]| (namespace, name)).collect();
        Ok(Some(Cluster { name: cluster, folder, kustomizations }))
    }

    fn build(&mut self, wave: Vec<Step>) -> io::Result<Vec<(Step, Plan, Output)>> {
        let mut steps = Vec::new();
        let mut plans = Vec::new();
        for step in wave {
            match Plan::new(&step.object, &step.top, &mut self.files) {
                Ok(plan) => {
                    self.seen_files.extend(plan.reach.files.iter().cloned());
                    plans.push(plan);
                    steps.push(step);
                }
                Err(remark) => self.remark(remark, &step.object),
            }
        }
        let outputs = parallel::map(&plans, self.renderer.threads, |plan| plan.run(self.renderer, self.site));
        let mut built = Vec::new();
        for ((step, plan), output) in steps.into_iter().zip(plans).zip(outputs) {
            let output = output?;
            if let Some(remark) = output.obstacle {
                self.remark(remark, &step.object);
            }
            built.push((step, plan, output));
        }
        Ok(built)
    }

    /// The Kustomizations among what a wave applies. Its ConfigMaps and Secrets join `sources`.
    fn inner_steps(&mut self, built: &[(Step, Plan, Output)], sources: &mut Sources<'_>) -> Vec<Step> {
        let mut inner = Vec::new();
        for (step, plan, output) in built {
            let objects = output.objects.iter().filter_map(Object::new);
            let (kustomizations, others): (Vec<_>, Vec<_>) = objects.partition(Object::is_kustomization);
            let delivery = sources.delivery(&step.object, false);
            for source in others {
                sources.add(source.delivered(&delivery, &step.object));
            }
            inner.push((step, plan, output, kustomizations));
        }
        let mut steps = Vec::new();
        for (step, plan, output, kustomizations) in inner {
            let is_exact = step.is_exact && output.obstacle.is_none();
            let delivery = sources.delivery(&step.object, is_exact);
            for mut object in kustomizations {
                let is_it = |it: &&Object| it.name() == object.name() && plan.reach.files.contains(&real(&it.file));
                object.origin = self.written.iter().find(is_it).and_then(|it| it.origin.clone());
                let object = object.delivered(&delivery, &step.object);
                if self.homes.is_home(&step.top, &object) {
                    let has_gaps = delivery.policy.skip_placeholders && object.json.contains("${");
                    steps.push(Step { object, top: step.top.clone(), is_exact: is_exact && !has_gaps });
                } else {
                    self.remark(FOREIGN, &object);
                }
            }
        }
        steps
    }

    fn remark(&mut self, remark: &'static str, object: &Object) {
        self.remarks.entry(remark).or_default().insert(object.label());
    }
}
