//! One value that meets several demands, or the knowledge that there is none.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crdc_codegen::tree::{Tree, Value};
use crdc_core::Release;
use crdc_core::support::{Format, is_multiple};
use crdc_sample::text::{Texts, TooLarge, literal_pattern, patterns_of};

use super::test::{Demand, Kinds, Members, Test};
use super::values::{self, text, tree};

#[derive(Clone)]
pub(crate) enum Found {
    Value(Tree),
    /// A list or an object of at least this size, which the caller fills.
    Container(Kinds, usize),
    /// It is proven that no value will do.
    Nothing,
    Unknown,
}

/// Remembers automata and answers.
pub(crate) struct Scalars {
    release: Release,
    texts: RefCell<Texts>,
    answers: RefCell<HashMap<Vec<Demand>, Found>>,
}

/// The plainest first.
const KINDS: [Kinds; 7] =
    [Kinds::STRING, Kinds::INT, Kinds::FLOAT, Kinds::BOOL, Kinds::OBJECT, Kinds::LIST, Kinds::NULL];

/// How many multiples of a fraction are tried, since rounding makes the server refuse some and not others.
const MULTIPLES: u32 = 300;

impl Scalars {
    pub fn new(release: Release) -> Self {
        Self { release, texts: RefCell::default(), answers: RefCell::default() }
    }

    /// `None` if that cannot be told from this value alone.
    pub fn passes(&self, value: &Tree, test: &Test) -> Option<bool> {
        Some(match (test, value.as_str()) {
            (Test::Exists, _) => true,
            (Test::Is(kinds), _) => kinds.includes(Kinds::of_value(value)),
            (Test::Among(members), _) => members.contains(value),
            (Test::AmongOnceTruncated(members), _) => {
                let truncated = values::number(value).map(|number| tree(Value::Float(number.trunc())));
                members.contains(value) || truncated.is_some_and(|whole| members.contains(&whole))
            }
            (Test::Above(limit), _) => values::compare(value, limit.0) == Some(Ordering::Greater),
            (Test::Below(limit), _) => values::compare(value, limit.0) == Some(Ordering::Less),
            (Test::MultipleOf(factor), _) => match value.value {
                Value::Int(int) => factor.0 >= 1.0 && int % factor.0 as i64 == 0,
                Value::Float(float) => factor.0 > 0.0 && is_multiple(float, factor.0, self.release),
                _ => false,
            },
            (Test::Larger(limit), _) => values::size(value).is_some_and(|size| size > *limit),
            (Test::Matches(pattern), Some(text)) => self.texts.borrow_mut().is_match(pattern, text).ok()?,
            (Test::Format(format), Some(text)) => format.accepts(text),
            (Test::Matches(_) | Test::Format(_), None) => false,
            (Test::Unique(keys), _) => {
                let mut seen = HashSet::new();
                let is_list = Kinds::of_value(value) == Kinds::LIST;
                is_list && value.items().iter().all(|item| seen.insert(values::identity(item, keys)))
            }
            (Test::Same(_) | Test::Less(_) | Test::Fits(_), _) => return None,
        })
    }

    /// Whether no demand is known to refuse the value.
    pub fn admits(&self, value: &Tree, demands: &[Demand]) -> bool {
        let applies = |demand: &&Demand| demand.of.includes(Kinds::of_value(value));
        demands.iter().filter(applies).all(|demand| self.passes(value, &demand.test) != Some(!demand.truth))
    }

    pub fn find(&self, demands: &[Demand]) -> Found {
        if let Some(known) = self.answers.borrow().get(demands) {
            return known.clone();
        }
        let found = self.find_afresh(demands);
        self.answers.borrow_mut().insert(demands.to_vec(), found.clone());
        found
    }

    fn find_afresh(&self, demands: &[Demand]) -> Found {
        let mut answer = Found::Nothing;
        for kind in KINDS {
            let demands: Vec<_> = demands.iter().filter(|demand| demand.of.includes(kind)).cloned().collect();
            if !demands.iter().all(|demand| suits(demand, kind)) {
                continue;
            }
            let found = match kind {
                _ if let Some(members) = demands.iter().find_map(Demand::members) => {
                    self.member(kind, members, &demands)
                }
                Kinds::STRING => self.string(&demands).unwrap_or(Found::Unknown),
                Kinds::INT | Kinds::FLOAT => self.number(kind, &demands),
                Kinds::BOOL => {
                    self.first([true, false].map(|truth| tree(Value::Bool(truth))), &demands).unwrap_or(Found::Nothing)
                }
                Kinds::NULL => self.first([tree(Value::Null)], &demands).unwrap_or(Found::Nothing),
                _ => container(kind, &demands),
            };
            match found {
                Found::Nothing => {}
                Found::Unknown => answer = Found::Unknown,
                found => return found,
            }
        }
        answer
    }

    fn first(&self, candidates: impl IntoIterator<Item = Tree>, demands: &[Demand]) -> Option<Found> {
        candidates.into_iter().find(|value| self.admits(value, demands)).map(Found::Value)
    }

    fn member(&self, kind: Kinds, members: &Members, demands: &[Demand]) -> Found {
        let mut members: Vec<_> = members.values.iter().filter(|member| Kinds::of_value(member) == kind).collect();
        // An empty string makes a poor example.
        members.sort_by_key(|member| member.as_str() == Some(""));
        self.first(members.into_iter().cloned(), demands).unwrap_or(Found::Nothing)
    }

    /// Between two numbers that the demands name all numbers are alike, so those beside each are enough to try.
    fn number(&self, kind: Kinds, demands: &[Demand]) -> Found {
        let mut named = vec![1.0, 0.0];
        let mut factors = Vec::new();
        for demand in demands {
            match &demand.test {
                Test::Above(limit) | Test::Below(limit) => named.push(limit.0),
                Test::Among(members) => named.extend(members.values.iter().filter_map(values::number)),
                Test::AmongOnceTruncated(members) => {
                    let numbers = members.values.iter().filter_map(values::number);
                    named.extend(numbers.flat_map(|number| [number, number - 1.0, number + 1.0]));
                }
                Test::MultipleOf(factor) => factors.push((factor.0, demand.truth)),
                _ => {}
            }
        }
        let wanted = || factors.iter().filter(|(_, truth)| *truth).map(|(factor, _)| *factor);
        let unit = Some(1.0).filter(|_| kind == Kinds::INT);
        let is_implied = |factor| wanted().chain(unit).any(|known| takes_every_multiple(factor, known, kind));
        if factors.iter().any(|&(factor, truth)| if truth { factor <= 0.0 } else { is_implied(factor) }) {
            return Found::Nothing;
        }
        let step: f64 = wanted().product();
        let mut candidates = Vec::new();
        for &near in &named {
            let multiples = [0.0, 1.0, -1.0, 2.0, -2.0].map(|offset| ((near / step).floor() + offset) * step);
            if kind == Kinds::INT {
                let beside = [0, 1, -1].map(|offset| (near as i64).saturating_add(offset));
                candidates.extend(beside.into_iter().chain(multiples.map(|multiple| multiple as i64)).map(Value::Int));
            } else {
                let beside = [near + 0.5, near - 0.5, near, near.next_up(), near.next_down()];
                let floats = beside[..3].iter().chain(&multiples).chain(&beside[3..]);
                candidates.extend(floats.filter(|float| float.is_finite()).map(|&float| Value::Float(float)));
            }
        }
        if kind == Kinds::FLOAT && !factors.is_empty() {
            let as_typed = |times| (f64::from(times) * step * 1e9).round() / 1e9;
            candidates.extend((1..MULTIPLES).map(as_typed).filter(|float| float.is_finite()).map(Value::Float));
        }
        if kind == Kinds::FLOAT {
            // No server stores a whole float, so one makes no example.
            candidates.sort_by_key(|number| matches!(number, Value::Float(float) if float.fract() == 0.0));
        }
        let otherwise = if factors.is_empty() { Found::Nothing } else { Found::Unknown };
        self.first(candidates.into_iter().map(tree), demands).unwrap_or(otherwise)
    }

    fn string(&self, demands: &[Demand]) -> Result<Found, TooLarge> {
        if let Some(plain) = self.first(["example", "a"].map(text), demands) {
            return Ok(plain);
        }
        let mut patterns: Vec<(Rc<str>, bool)> = Vec::new();
        let mut formats = Vec::new();
        for Demand { test, truth, .. } in demands {
            match test {
                Test::Matches(pattern) => patterns.push((pattern.clone(), *truth)),
                Test::Among(members) => {
                    let texts: Vec<_> = members.values.iter().filter_map(Tree::as_str).map(literal_pattern).collect();
                    if !texts.is_empty() {
                        patterns.push((format!("^(?:{})$", texts.join("|")).into(), *truth));
                    }
                }
                Test::Format(format) => formats.push((*format, *truth)),
                _ => {}
            }
        }
        let wanted = || formats.iter().filter(|(_, truth)| *truth).map(|(format, _)| *format);
        if formats.iter().any(|&(wider, truth)| !truth && wanted().any(|format| is_within(format, wider))) {
            return Ok(Found::Nothing);
        }
        let find = |style: &str| {
            let patterns = [&patterns[..], &[(style.into(), true)]].concat();
            self.texts.borrow_mut().find(&patterns, sizes(demands))
        };
        // Formats have no automata, so the search is steered to strings that have the format, or that have none.
        let mut styles: Vec<_> = wanted().flat_map(patterns_of).copied().collect();
        styles.push(".");
        if !formats.is_empty() {
            styles.push("^!");
        }
        for style in styles {
            if let Some(found) = self.first(find(style).ok().flatten().map(text), demands) {
                return Ok(found);
            }
        }
        Ok(match find("")? {
            Some(found) => self.first([text(found)], demands).unwrap_or(Found::Unknown),
            None => Found::Nothing,
        })
    }
}

/// Whether every multiple of `known` passes for one of `factor`. With other fractions, rounding may tell them apart.
fn takes_every_multiple(factor: f64, known: f64, kind: Kinds) -> bool {
    let ratio = known / factor;
    let is_exact = kind == Kinds::INT || factor.fract() == 0.0 || is_power_of_two(factor) || is_power_of_two(ratio);
    factor > 0.0 && ratio.fract() == 0.0 && is_exact
}

fn is_power_of_two(float: f64) -> bool {
    float.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1
}

/// Whether some value of this kind could meet the demand.
fn suits(demand: &Demand, kind: Kinds) -> bool {
    let passing = match demand.test {
        Test::Is(kinds) => return kinds.includes(kind) == demand.truth,
        Test::Exists => return demand.truth,
        Test::Above(_) | Test::Below(_) | Test::MultipleOf(_) | Test::AmongOnceTruncated(_) | Test::Less(_) => {
            Kinds::NUMBER
        }
        Test::Larger(_) => Kinds::STRING.or(Kinds::LIST).or(Kinds::OBJECT),
        Test::Matches(_) | Test::Format(_) => Kinds::STRING,
        Test::Unique(_) => Kinds::LIST,
        Test::Among(_) | Test::Same(_) | Test::Fits(_) => Kinds::ALL,
    };
    !demand.truth || passing.includes(kind)
}

fn sizes(demands: &[Demand]) -> RangeInclusive<usize> {
    let mut least = 0;
    let mut most = usize::MAX;
    for demand in demands {
        match (&demand.test, demand.truth) {
            (Test::Larger(limit), true) => least = least.max(limit.saturating_add(1)),
            (Test::Larger(limit), false) => most = most.min(*limit),
            _ => {}
        }
    }
    least..=most
}

fn container(kind: Kinds, demands: &[Demand]) -> Found {
    let keys = |truth| {
        demands.iter().filter(move |demand| demand.truth == truth).filter_map(|demand| match &demand.test {
            Test::Unique(keys) => Some(keys),
            _ => None,
        })
    };
    // Items that differ in some keys differ in more of them, and as a whole.
    let implies = |few: &[String], more: &[String]| {
        more.is_empty() || !few.is_empty() && few.iter().all(|key| more.contains(key))
    };
    let sizes = sizes(demands);
    if sizes.is_empty() || keys(true).any(|few| keys(false).any(|more| implies(few, more))) {
        return Found::Nothing;
    }
    Found::Container(kind, *sizes.start())
}

fn is_within(format: Format, wider: Format) -> bool {
    matches!(
        (format, wider),
        (Format::Uuid3 | Format::Uuid4 | Format::Uuid5, Format::Uuid) | (Format::Isbn10 | Format::Isbn13, Format::Isbn)
    )
}
