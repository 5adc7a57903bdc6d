//! What a CEL expression can give, and the comparisons between such things.

use crdc_codegen::model::{Comparison, Constant, Float};
use crdc_codegen::tree::{Tree, Value};
use crdc_core::support::Type;

use super::claim::{Claim, Formula, Items, Operand};
use super::intervals::Interval;
use super::path::Path;
use super::site::Site;
use super::test::{Kinds, Test};
use super::values::{self, tree};

/// Past this a float does not hold every integer.
const LARGEST_EXACT: u64 = 1 << 53;

#[derive(Clone)]
pub(super) enum Term<'a> {
    Stored(Path, Site<'a>),
    Constant(Constant),
    Computed(Operand),
    /// An integer that is computed, of which only the bounds are known.
    Bounded(Operand, Interval),
    /// An optional that has a value is the term for that value.
    EmptyOptional,
    /// The size of a stored value.
    Size(Path),
    /// How many of these hold.
    Count(Vec<Claim>),
    /// How many elements satisfy the body.
    Tally(Items),
}

/// A term for each condition. The conditions exclude each other, and where none holds the expression fails.
pub(super) type Cases<'a> = Vec<(Claim, Term<'a>)>;

/// When an expression gives true, and when false. Otherwise it fails.
#[derive(Clone)]
pub(super) struct Truth {
    pub holds: Claim,
    pub fails: Claim,
}

impl Truth {
    /// Of a test that cannot fail.
    pub fn total(claim: Claim) -> Self {
        Self { holds: claim.clone(), fails: !claim }
    }

    pub fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }

    pub fn given(self, condition: &Claim) -> Self {
        Self { holds: condition.clone().and(self.holds), fails: condition.clone().and(self.fails) }
    }

    pub fn defined(self) -> Claim {
        if self.holds == !self.fails.clone() { Claim::constant(true) } else { self.holds.or(self.fails) }
    }

    /// `decide` is asked about each case. `None` if it cannot tell for one of them.
    pub fn by_case<'a>(cases: &Cases<'a>, mut decide: impl FnMut(&Term<'a>) -> Option<Self>) -> Option<Self> {
        let mut truths = Vec::new();
        for (condition, term) in cases {
            truths.push(decide(term)?.given(condition));
        }
        let holds = Claim::any(truths.iter().map(|truth| truth.holds.clone()));
        Some(Self { holds, fails: Claim::any(truths.into_iter().map(|truth| truth.fails)) })
    }

    pub fn cases<'a>(self) -> Cases<'a> {
        vec![(self.holds, Term::Constant(Constant::Bool(true))), (self.fails, Term::Constant(Constant::Bool(false)))]
    }
}

/// A duration is its number of nanoseconds, which only something computed is compared with.
pub(super) fn json(constant: &Constant) -> Option<Tree> {
    Some(tree(match constant {
        Constant::Bool(truth) => Value::Bool(*truth),
        Constant::Int(int) | Constant::Duration(int) if int.unsigned_abs() < LARGEST_EXACT => Value::Int(*int),
        Constant::Double(double) if double.0.is_finite() => Value::Float(double.0),
        Constant::String(text) => Value::String(text.clone()),
        _ => return None,
    }))
}

fn number(constant: &Constant) -> Option<f64> {
    values::number(&json(constant)?)
}

/// The format for which CEL sees something other than the JSON: bytes, a duration or a time.
pub(super) fn conversion(site: Site<'_>) -> Option<&str> {
    let format = site.shape.format.as_ref().filter(|_| site.shape.ty == Type::String)?;
    Some(format.spelling.as_str()).filter(|name| matches!(*name, "byte" | "duration" | "date" | "date-time"))
}

/// Two strings that differ can stand for one duration or time.
fn are_equal(a: &Path, b: &Path, site: Site<'_>) -> Claim {
    let are_same = Claim::test(a, Test::Same(b.clone()));
    match (conversion(site), are_same.form()) {
        (Some(format), Formula::Test(Operand::At(a), Test::Same(b))) => {
            let subject =
                Operand::Computed { text: format!("equal as {format}").into(), reads: vec![a.clone(), b.clone()] };
            Claim::about(subject, Test::Exists).or(are_same)
        }
        _ => are_same,
    }
}

impl Term<'_> {
    /// What tests of this term's value are about.
    pub fn subject(&self) -> Option<Operand> {
        match self {
            Self::Stored(path, site) => Some(match conversion(*site) {
                Some(format) => Operand::Computed { text: format.into(), reads: vec![path.clone()] },
                None => Operand::At(path.clone()),
            }),
            Self::Computed(subject) | Self::Bounded(subject, _) => Some(subject.clone()),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<Truth> {
        if let Self::Constant(constant) = self {
            return Some(Truth::total(Claim::constant(constant.as_bool()?)));
        }
        let subject = self.subject()?;
        let is_true = Claim::about(subject.clone(), Test::among([tree(Value::Bool(true))]));
        Some(Truth::total(is_true).given(&Claim::about(subject, Test::Is(Kinds::BOOL))))
    }

    pub fn is_among(&self, members: &[Constant]) -> Option<Truth> {
        let members: Vec<_> = members.iter().map(json).collect::<Option<_>>()?;
        Some(Truth::total(match self {
            Self::Constant(constant) => {
                let value = json(constant)?;
                Claim::constant(members.iter().any(|member| values::same(member, &value)))
            }
            _ => Claim::about(self.subject()?, Test::among(members)),
        }))
    }

    /// For the terms that count something.
    fn at_least(&self, count: i64) -> Option<Claim> {
        let count = usize::try_from(count).unwrap_or(0);
        match self {
            Self::Size(_) if count == 0 => Some(Claim::constant(true)),
            Self::Size(path) => Some(Claim::test(path, Test::Larger(count - 1))),
            Self::Count(claims) => Some(Claim::at_least(count, claims.clone())),
            Self::Tally(items) => Some(Claim::items(Items { count, ..items.clone() })),
            _ => None,
        }
    }

    fn is_stored_number(&self) -> bool {
        matches!(self, Self::Stored(_, site) if matches!(site.shape.ty, Type::Integer | Type::Number))
    }

    pub fn compare(&self, comparison: Comparison, other: &Self) -> Option<Truth> {
        match comparison {
            Comparison::Equal => self.equals(other),
            Comparison::NotEqual => self.equals(other).map(Truth::negated),
            Comparison::Less => self.is_less(other),
            Comparison::Greater => other.is_less(self),
            Comparison::LessOrEqual => other.is_less(self).map(Truth::negated),
            Comparison::GreaterOrEqual => self.is_less(other).map(Truth::negated),
        }
    }

    fn equals(&self, other: &Self) -> Option<Truth> {
        match (self, other) {
            (Self::EmptyOptional, Self::EmptyOptional) => Some(Truth::total(Claim::constant(true))),
            (Self::EmptyOptional, Self::Computed(_)) | (Self::Computed(_), Self::EmptyOptional) => None,
            (Self::EmptyOptional, _) | (_, Self::EmptyOptional) => Some(Truth::total(Claim::constant(false))),
            (Self::Stored(a, site), Self::Stored(b, _)) => Some(Truth::total(are_equal(a, b, *site))),
            (Self::Size(_) | Self::Count(_) | Self::Tally(_), Self::Constant(constant)) => {
                let count = constant.as_int()?;
                Some(Truth::total(self.at_least(count)?.and(!self.at_least(count.checked_add(1)?)?)))
            }
            (_, Self::Constant(constant)) => self.is_among(std::slice::from_ref(constant)),
            (Self::Constant(_), _) => other.equals(self),
            _ => None,
        }
    }

    /// As far as the term itself says.
    pub fn interval(&self) -> Option<Interval> {
        match self {
            Self::Constant(constant) => constant.as_int().map(Interval::only),
            Self::Bounded(_, interval) => Some(*interval),
            Self::Count(claims) => Some(Interval { least: 0, most: claims.len().try_into().ok()? }),
            _ => None,
        }
    }

    /// A test that fails unless the term is a number.
    fn ordered(&self, test: Test) -> Option<Truth> {
        let subject = self.subject()?;
        let kinds = if matches!(self, Self::Bounded(..)) { Kinds::INT } else { Kinds::NUMBER };
        let is_number = Claim::about(subject.clone(), Test::Is(kinds));
        Some(Truth::total(Claim::about(subject, test)).given(&is_number))
    }

    fn is_less(&self, other: &Self) -> Option<Truth> {
        if let Some(truth) = self.interval().zip(other.interval()).and_then(|(a, b)| a.is_less(b)) {
            return Some(Truth::total(Claim::constant(truth)));
        }
        match (self, other) {
            (Self::Constant(a), Self::Constant(b)) => Some(Truth::total(Claim::constant(number(a)? < number(b)?))),
            (Self::Stored(..) | Self::Computed(_) | Self::Bounded(..), Self::Constant(b)) => {
                self.ordered(Test::Below(Float(number(b)?)))
            }
            (Self::Constant(a), Self::Stored(..) | Self::Computed(_) | Self::Bounded(..)) => {
                other.ordered(Test::Above(Float(number(a)?)))
            }
            (_, Self::Constant(b)) => Some(Truth::total(!self.at_least(b.as_int()?)?)),
            (Self::Constant(a), _) => Some(Truth::total(other.at_least(a.as_int()?.checked_add(1)?)?)),
            (_, Self::Stored(b, _)) if self.is_stored_number() && other.is_stored_number() => {
                Some(self.ordered(Test::Less(b.clone()))?.given(&Claim::is(b, Kinds::NUMBER)))
            }
            _ => None,
        }
    }
}
