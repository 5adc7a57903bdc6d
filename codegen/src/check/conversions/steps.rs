//! The steps of one direction: a walk over the source's schema, in which each field must be accounted for.

use std::collections::HashSet;
use std::mem;

use crdc_core::support::convert::IDENTITY;

use super::codecs::guarding_null;
use super::document::How;
use super::moves::{Move, Moves, Site};
use crate::diagnostics::{Report, Sources};
use crate::model::conversion::{self, ELEMENT, Leg, Path, spell};
use crate::model::{Program, Version};

pub(super) type Step = conversion::Step<Path, Program>;
pub(super) type Codec = conversion::Codec<Path, Program>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    /// From the old and the new, the source and the target. It works the other way round too.
    pub fn orient<T>(self, [old, new]: [T; 2]) -> [T; 2] {
        if self == Self::Up { [old, new] } else { [new, old] }
    }
}

/// The object that is being built: the root, an item of a list, or a value of a map. No field moves out of it.
#[derive(Default)]
struct Scope {
    source_depth: usize,
    target: Path,
    /// The steps of the moves whose target an earlier move has too, by position. They run last.
    fallbacks: Vec<(usize, Vec<Step>)>,
}

/// What a field of the source needs if no entry names it.
#[derive(Clone, Copy)]
enum Unnamed<'s, 'a> {
    /// One of its name in this object.
    Twin(&'s Site<'a>),
    /// An entry for a field below it.
    Entry,
    /// Nothing, since an entry above it has dealt with it.
    Nothing,
}

pub(super) struct Planner<'p, 'a> {
    moves: &'p mut Moves<'a>,
    pub direction: Direction,
    pub sources: &'p Sources,
    pub report: &'p mut Report,
    pub leg: Leg,
    scope: Scope,
    /// The positions of the moves that have become steps.
    planned: HashSet<usize>,
    /// The fields that hold a map's key, which no step moves.
    pub keys: Vec<Site<'a>>,
}

impl<'p, 'a> Planner<'p, 'a> {
    pub fn new(moves: &'p mut Moves<'a>, direction: Direction, sources: &'p Sources, report: &'p mut Report) -> Self {
        let [from, to] = direction.orient(moves.versions);
        let leg = Leg::between(from, to);
        Self { moves, direction, sources, report, leg, scope: Scope::default(), planned: HashSet::new(), keys: vec![] }
    }

    pub fn leg(mut self) -> Leg {
        let [source, target] = self.versions().map(Site::root);
        self.leg.steps = self.in_own_scope(&source, &target);
        for (position, found) in self.moves.all.iter().enumerate() {
            let mistake = match self.direction.orient(found.ends.each_ref()) {
                [Some(field), Some(_)] if self.planned.contains(&position) => {
                    self.leg.moves.push((field.path.clone(), found.entry.json.clone()));
                    continue;
                }
                _ if self.planned.contains(&position) => continue,
                [Some(_), Some(_)] => {
                    "a field cannot leave its item: the lists and maps above `from` and `to` must be \
                                       the same, or have an entry that moves one to the other"
                }
                [None, Some(_)] if !matches!(found.entry.how, How::Plain) => {
                    "no object that both versions have stands above this field, so nothing can be `self`"
                }
                _ => continue,
            };
            self.report.error(found.entry.at, mistake);
        }
        self.leg
    }

    /// The source's, and the target's.
    pub fn versions(&self) -> [&'a Version; 2] {
        self.direction.orient(self.moves.versions)
    }

    /// Each move with its position, its source and its target.
    pub fn oriented(&self) -> impl Iterator<Item = (usize, [Option<&Site<'a>>; 2])> {
        let all = self.moves.all.iter().enumerate();
        all.map(|(position, found)| (position, self.direction.orient(found.ends.each_ref().map(Option::as_ref))))
    }

    /// For two values that an entry above them has paired: the items of two lists, say.
    pub fn paired_values(&mut self, source: &Site<'a>, target: &Site<'a>) -> Option<Codec> {
        let is_here =
            |ends: &[Option<&Site<'a>>; 2]| matches!(ends, [Some(a), Some(b)] if a.is_at(source) && b.is_at(target));
        let position = self.oriented().find(|(_, ends)| is_here(ends)).map(|(position, _)| position);
        self.planned.extend(position);
        self.codec(position.map(|position| self.moves.all[position].entry), source, target)
    }

    pub fn object(&mut self, source: &Site<'a>, target: &Site<'a>) -> Codec {
        let steps = self.in_own_scope(source, target);
        if self.is_plain_copy(&steps, source, target) { Codec::Copy } else { Codec::Object(steps) }
    }

    fn in_own_scope(&mut self, source: &Site<'a>, target: &Site<'a>) -> Vec<Step> {
        let scope = Scope { source_depth: source.path.len(), target: target.path.clone(), fallbacks: Vec::new() };
        let outer = mem::replace(&mut self.scope, scope);
        let mut steps = self.paired_objects(source, target);
        let mut fallbacks = mem::replace(&mut self.scope, outer).fallbacks;
        fallbacks.sort_by_key(|(position, _)| *position);
        steps.extend(fallbacks.into_iter().flat_map(|(_, steps)| steps));
        steps
    }

    fn paired_objects(&mut self, source: &Site<'a>, target: &Site<'a>) -> Vec<Step> {
        self.moves.look_at(self.direction.orient([source, target]));
        let mut steps = self.fields(source, Unnamed::Twin(target));
        let here = self.within_scope(target).unwrap_or_default();
        let is_root = source.path.is_empty();
        if source.schema.resource && target.schema.resource && !is_root {
            steps.push(Step::Keep(here.clone(), IDENTITY.map(str::to_owned).into()));
        }
        if source.schema.preserve {
            let is_free = |name: &&str| source.schema.property(name).is_none();
            for name in target.schema.content().map(|(name, _)| name).filter(is_free) {
                let Some(field) = target.below(name).filter(|field| !self.is_target(field)) else { continue };
                let place = [&here[..], &[name.to_owned()]].concat();
                let put = Step::Put(place, Codec::Fitting(Box::new(Codec::Copy), field.path));
                steps.push(Step::Enter(name.to_owned(), vec![put]));
            }
        }
        if source.schema.preserve && target.schema.preserve {
            let declared = source.schema.content().chain(target.schema.content()).map(|(name, _)| name);
            let mut declared: Vec<_> =
                declared.chain(IDENTITY.into_iter().filter(|_| is_root)).map(str::to_owned).collect();
            declared.sort();
            declared.dedup();
            steps.push(Step::KeepOthers(here, declared));
        }
        if !is_root {
            steps.extend(self.computed(source, target));
        }
        steps
    }

    /// The fields below `target` that only it has, and that an expression makes of `source`.
    fn computed(&mut self, source: &Site<'a>, target: &Site<'a>) -> Vec<Step> {
        let mut steps = Vec::new();
        for position in 0..self.moves.all.len() {
            let Move { entry, ends } = self.moves.all[position].clone();
            if let [None, Some(field)] = self.direction.orient(ends)
                && let Some(place) = self.within_scope(&field).filter(|_| field.is_below(target))
                && !matches!(entry.how, How::Plain)
                && self.planned.insert(position)
            {
                let put = self.codec(Some(entry), source, &field).map(|codec| Step::Put(place, codec));
                steps.extend(self.in_turn(position, source, &field, put.into_iter().collect()));
            }
        }
        steps
    }

    fn fields(&mut self, source: &Site<'a>, unnamed: Unnamed<'_, 'a>) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut copied = Vec::new();
        for (name, _) in source.schema.content() {
            let Some(field) = source.below(name).filter(|field| !self.keys.iter().any(|key| key.is_at(field))) else {
                continue;
            };
            let twin = if let Unnamed::Twin(object) = unnamed { Some(object) } else { None };
            let is_named = self.oriented().any(|(_, [from, _])| from.is_some_and(|from| from.is_at(&field)));
            let below = match twin.and_then(|object| object.below(name)).filter(|twin| !self.is_target(twin)) {
                _ if is_named => self.named_field(&field),
                Some(twin) => match self.transfer(None, &field, &twin) {
                    below if matches!(below[..], [Step::Put(_, Codec::Copy)]) => {
                        copied.push(name.to_owned());
                        continue;
                    }
                    below => below,
                },
                None if twin.is_some_and(|object| object.schema.preserve && object.below(name).is_none()) => {
                    copied.push(name.to_owned());
                    continue;
                }
                None => self.lone_field(&field, unnamed),
            };
            if !below.is_empty() {
                steps.push(Step::Enter(name.to_owned(), below));
            }
        }
        if let Unnamed::Twin(object) = unnamed
            && !copied.is_empty()
        {
            steps.insert(0, Step::Keep(self.within_scope(object).unwrap_or_default(), copied));
        }
        steps
    }

    /// The steps for a field that entries name.
    fn named_field(&mut self, field: &Site<'a>) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut is_walked = false;
        for position in 0..self.moves.all.len() {
            let Move { entry, ends } = self.moves.all[position].clone();
            if let [Some(source), Some(target)] = self.direction.orient(ends)
                && source.is_at(field)
                && self.within_scope(&target).is_some()
            {
                self.planned.insert(position);
                is_walked |= matches!(entry.how, How::Plain | How::List);
                let moving = self.transfer(Some(entry), field, &target);
                steps.extend(self.in_turn(position, field, &target, moving));
            }
        }
        if !is_walked {
            steps.extend(self.fields(field, Unnamed::Nothing));
        }
        steps
    }

    /// The steps for one that has no entry, and no twin.
    fn lone_field(&mut self, field: &Site<'a>, unnamed: Unnamed<'_, 'a>) -> Vec<Step> {
        if matches!(unnamed, Unnamed::Nothing) {
            return self.fields(field, unnamed);
        }
        if self.oriented().any(|(_, [from, _])| from.is_some_and(|from| from.is_below(field)))
            && field.schema.is_struct()
        {
            return self.fields(field, Unnamed::Entry);
        }
        self.unaccounted(field);
        Vec::new()
    }

    pub fn unaccounted(&mut self, field: &Site<'a>) {
        let [source, target] = self.versions().map(|version| &version.name);
        let [key, _] = self.direction.orient(["from", "to"]);
        let path = spell(&field.path);
        let advice =
            format!("say in the Conversion where it is in {target}, or add `{{{key}: {path:?}}}` if it is not");
        self.report.error(field.schema.at, format!("no entry accounts for `{path}` of {source}; {advice}"));
    }

    /// The steps that carry the current value, which is `source`, to `target`.
    fn transfer(&mut self, entry: Option<&'a super::Entry<'a>>, source: &Site<'a>, target: &Site<'a>) -> Vec<Step> {
        let place = self.within_scope(target).unwrap_or_default();
        let is_plain = entry.is_none_or(|entry| matches!(entry.how, How::Plain));
        if !(is_plain && source.schema.is_struct() && target.schema.is_struct()) {
            return self.codec(entry, source, target).map(|codec| Step::Put(place, codec)).into_iter().collect();
        }
        let mut steps = self.paired_objects(source, target);
        if self.is_plain_copy(&steps, source, target) {
            return vec![Step::Put(place, guarding_null(Codec::Copy, source, target))];
        }
        // An object whose fields have all moved away would leave an empty one behind.
        let leaves = |ends: [Option<&Site<'a>>; 2]| matches!(ends, [Some(from), Some(to)] if from.is_below(source) && !to.is_below(target));
        if target.schema.property_count.min.unwrap_or(0) == 0 {
            let is_emptied = self.oriented().any(|(_, ends)| leaves(ends));
            steps.insert(0, if is_emptied { Step::OpenIfEmpty(place) } else { Step::Open(place) });
        }
        steps
    }

    /// Holds back the steps of a move, which read `source`, if an earlier move has the same target.
    fn in_turn(&mut self, position: usize, source: &Site<'a>, target: &Site<'a>, mut steps: Vec<Step>) -> Vec<Step> {
        if !self.oriented().take(position).any(|(_, [_, other])| other.is_some_and(|other| other.is_at(target))) {
            return steps;
        }
        for name in source.path[self.scope.source_depth..].iter().rev() {
            steps = vec![Step::Enter(name.clone(), steps)];
        }
        self.scope.fallbacks.push((position, steps));
        Vec::new()
    }

    /// Whether `steps` do no more than a copy of the whole object would.
    fn is_plain_copy(&self, steps: &[Step], source: &Site<'a>, target: &Site<'a>) -> bool {
        let is_touched = |site: Option<&Site<'a>>, object| site.is_some_and(|site| site.is_below(object));
        steps.iter().all(|step| matches!(step, Step::Keep(..) | Step::KeepOthers(..)))
            && (target.schema.preserve || !source.schema.preserve)
            && source.schema.resource == target.schema.resource
            && !self.keys.iter().any(|key| key.is_below(source))
            && !self.oriented().any(|(_, [from, to])| is_touched(from, source) || is_touched(to, target))
    }

    fn is_target(&self, site: &Site<'a>) -> bool {
        self.oriented().filter_map(|(_, [_, to])| to).chain(&self.keys).any(|other| other.is_at(site))
    }

    /// Its path from the object that is being built, unless a list or a map lies between.
    fn within_scope(&self, target: &Site<'a>) -> Option<Path> {
        let rest = target.path.strip_prefix(&self.scope.target[..])?;
        rest.iter().all(|name| name != ELEMENT).then(|| rest.to_vec())
    }
}
