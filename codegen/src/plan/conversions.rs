//! The conversions of a CRD, with a shape for each schema and its expressions lowered.

use crdc_core::Release;

use super::lowered::Value;
use super::planner::{Hooks, Planner};
use super::shape_ref::ShapeRef;
use super::table::Id;
use crate::model::conversion::{self, Entries, Path};
use crate::model::{self, Crd, Program, Schema};

pub type Step = conversion::Step<ShapeRef, Id<Value>>;
pub type Codec = conversion::Codec<ShapeRef, Id<Value>>;

#[derive(Clone, Copy)]
pub enum Conversion {
    None,
    Elsewhere,
    Declared(Id<Versions>),
}

pub struct Versions {
    pub all: Vec<Version>,
    pub storage: usize,
    pub release: Release,
}

pub struct Version {
    pub api_version: String,
    pub shape: ShapeRef,
    pub has_defaults: bool,
    pub has_rules: bool,
    pub legs: Vec<Leg>,
}

pub struct Leg {
    pub to: usize,
    pub steps: Vec<Step>,
    pub keyed_there: Vec<(ShapeRef, Vec<String>)>,
}

impl Planner {
    pub(super) fn conversion(&mut self, crd: &Crd, place: &str) -> Conversion {
        if crd.conversion == model::Conversion::None {
            return Conversion::None;
        }
        if crd.legs.is_empty() || self.hooks == Hooks::Absent && crd.legs.iter().any(|leg| leg.has_hook) {
            return Conversion::Elsewhere;
        }
        let checked: Vec<_> = crd.all_versions().collect();
        let shapes: Vec<_> = checked.iter().map(|version| self.root_shape(&version.schema, place)).collect();
        let mut all = Vec::new();
        for (version, shape) in checked.iter().zip(shapes) {
            let mut legs = Vec::new();
            for leg in crd.legs.iter().filter(|leg| leg.from == version.name) {
                let to = checked.iter().position(|other| other.name == leg.to).expect("a leg's versions are checked");
                let mut lowering = Lowering { planner: self, roots: [&version.schema, &checked[to].schema], place };
                let keyed = leg.keyed_there.iter().map(|(list, keys)| (lowering.shape(SOURCE, list), keys.clone()));
                let keyed_there = keyed.collect();
                legs.push(Leg { to, steps: lowering.steps(&leg.steps), keyed_there });
            }
            all.push(Version {
                api_version: format!("{}/{}", crd.group, version.name),
                shape,
                has_defaults: version.schema.any(&|schema| schema.default.is_some()),
                has_rules: version.schema.any(&|schema| !schema.rules.is_empty()),
                legs,
            });
        }
        let storage = checked.iter().position(|version| version.storage).unwrap_or_default();
        Conversion::Declared(self.add_versions(Versions { all, storage, release: crd.release }, place))
    }
}

const SOURCE: usize = 0;
const TARGET: usize = 1;

struct Lowering<'p, 's> {
    planner: &'p mut Planner,
    roots: [&'s Schema; 2],
    place: &'p str,
}

impl<'s> Lowering<'_, 's> {
    fn schema(&self, side: usize, path: &Path) -> &'s Schema {
        self.roots[side].follow(path).expect("a leg's paths are checked")
    }

    fn shape(&self, side: usize, path: &Path) -> ShapeRef {
        self.planner.shape_of(self.schema(side, path))
    }

    fn steps(&mut self, steps: &[conversion::Step<Path, Program>]) -> Vec<Step> {
        use conversion::Step::*;
        let lower = |step: &conversion::Step<Path, Program>| match step {
            Enter(name, below) => Enter(name.clone(), self.steps(below)),
            Open(target) => Open(target.clone()),
            OpenIfEmpty(target) => OpenIfEmpty(target.clone()),
            Keep(target, names) => Keep(target.clone(), names.clone()),
            KeepOthers(target, names) => KeepOthers(target.clone(), names.clone()),
            Put(target, codec) => Put(target.clone(), *self.codec(codec)),
        };
        steps.iter().map(lower).collect()
    }

    fn codec(&mut self, codec: &conversion::Codec<Path, Program>) -> Box<Codec> {
        use conversion::Codec::*;
        Box::new(match codec {
            Copy => Copy,
            Object(steps) => Object(self.steps(steps)),
            Each(each) => Each(self.codec(each)),
            Table(pairs, otherwise) => Table(pairs.clone(), otherwise.as_ref().map(|codec| self.codec(codec))),
            Seconds(most) => Seconds(*most),
            Duration => Duration,
            Wrap(item) => Wrap(self.codec(item)),
            First(item) => First(self.codec(item)),
            ToEntries(entries) => ToEntries(self.entries(entries)),
            FromEntries(entries) => FromEntries(self.entries(entries)),
            Cel(program, this) => {
                let expression = self.planner.expression(program, self.schema(SOURCE, this), self.place);
                Cel(expression, self.shape(SOURCE, this))
            }
            Hook(function) => Hook(function.clone()),
            Fitting(codec, field) => Fitting(self.codec(codec), self.shape(TARGET, field)),
        })
    }

    fn entries(&mut self, Entries { key, value, each }: &Entries<Path, Program>) -> Entries<ShapeRef, Id<Value>> {
        Entries { key: key.clone(), value: value.clone(), each: self.codec(each) }
    }
}
