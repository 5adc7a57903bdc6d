//! The state of making one object.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use crdc_core::tooling::{Kind, Session};

use crate::clues::Clues;
use crate::error::Obstacle;
use crate::keywords::Keywords;
use crate::random::Random;
use crate::recipe::{Recipe, Test};
use crate::value::Value;

/// In values that are drafted or judged.
const FUEL: usize = 2_000_000;
/// Roughly, in bytes of JSON. `kubectl apply` takes an object of 256 KiB.
const ROOM: usize = 200_000;
/// The densities that seeds choose from. Only a high one reaches a field that lies below ten optional ones.
const DENSITIES: [usize; 8] = [15, 30, 45, 60, 75, 90, 100, 100];
const DRAFTS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// The least that is needed, in values that a manual would show.
    Readable,
    Ordinary,
    /// Also the longest, the largest and the oddest values.
    Extreme,
}

/// Patterns, and a range of lengths.
pub(crate) type Wish = (Vec<Box<str>>, RangeInclusive<usize>);
/// The string that was found for each.
pub(crate) type Searches = Mutex<HashMap<Wish, Option<String>>>;

/// The tests that no value was found for, with their places.
pub(crate) struct Stuck<'r>(pub Vec<(&'r Recipe, &'r Test)>);

impl<'r> Stuck<'r> {
    pub fn at_keywords(recipe: &'r Recipe) -> Self {
        Self(vec![(recipe, &Test::Keywords)])
    }

    pub fn obstacles(&self) -> Vec<Obstacle> {
        self.0.iter().map(|(recipe, test)| recipe.obstacle(test)).collect()
    }
}

/// What steers a draft besides its recipe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steer<'a, 'r> {
    /// What the chosen branches above say of it.
    pub inherited: &'a [&'r Keywords],
    /// Those of the rule that is being mended.
    pub clues: Option<&'a Clues>,
    /// An earlier draft has failed, so the plainest choices will not do.
    pub is_retry: bool,
}

impl<'a> Steer<'a, '_> {
    pub fn by(clues: &'a Clues) -> Self {
        Self { clues: Some(clues).filter(|clues| !clues.is_empty()), ..Self::default() }
    }
}

pub(crate) struct Maker<'r> {
    pub kind: &'static Kind,
    pub searches: &'r Searches,
    pub session: Session,
    pub random: Random,
    pub style: Style,
    /// The chance in percent that an optional field is set.
    pub density: usize,
    /// The values around the one that is being changed. A rule often compares them.
    pub nearby: Vec<Value>,
    pub fuel: usize,
    pub room: usize,
}

impl<'r> Maker<'r> {
    pub fn new(kind: &'static Kind, searches: &'r Searches, seed: u64) -> Self {
        let mut random = Random(seed);
        let density = random.one_of(DENSITIES);
        let style = if random.percent(15) { Style::Extreme } else { Style::Ordinary };
        let session = Session::default();
        Self { kind, searches, session, random, style, density, nearby: Vec::new(), fuel: FUEL, room: ROOM }
    }

    pub fn readable(self) -> Self {
        Self { style: Style::Readable, density: 0, ..self }
    }

    pub fn refuel(&mut self) {
        self.fuel = FUEL;
        self.room = ROOM;
    }

    pub fn spend(&mut self, fuel: usize) {
        self.fuel = self.fuel.saturating_sub(fuel);
    }

    /// A value that meets every test at and below `recipe`.
    pub fn make(&mut self, recipe: &'r Recipe, steer: Steer<'_, 'r>) -> Result<Value, Stuck<'r>> {
        let mut drafts = 0;
        loop {
            let draft = self.draft(recipe, Steer { is_retry: steer.is_retry || drafts > 0, ..steer });
            // Without a choice of branches, the next draft would fail at the same child.
            let is_hopeless = draft.is_err() && recipe.keywords.branches().next().is_none();
            let made = draft.and_then(|draft| self.mend(recipe, draft));
            drafts += 1;
            if made.is_ok() || is_hopeless || drafts == DRAFTS || self.fuel == 0 {
                return made;
            }
        }
    }

    /// A position among so many alternatives. An example takes the first.
    pub fn alternative(&mut self, count: usize, steer: Steer<'_, 'r>) -> usize {
        let is_plain = self.style == Style::Readable && !steer.is_retry && steer.clues.is_none();
        if is_plain { 0 } else { self.random.below(count) }
    }

    /// Runs `work` with fewer optional fields.
    pub fn sparsely<T>(&mut self, divisor: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let density = self.density;
        self.density /= divisor;
        let result = work(self);
        self.density = density;
        result
    }
}
