//! What there is to say about a CEL function.

use std::hash::{Hash, Hasher};

use crdc_core::support::{Change, Cx, Pattern, Res, Val};

/// Takes the receiver and the arguments, and picks the overload by their types.
pub type OnValues = for<'a> fn(&Cx<'a>, &[Val<'a>]) -> Res<'a>;
pub type OnInts = fn(i64, i64) -> Res<'static, i64>;
/// Takes an optional, and what to evaluate if it is empty.
pub type OnFallback = for<'a> fn(Val<'a>, &dyn Fn() -> Res<'a>) -> Res<'a>;
/// A test of one string against another.
pub type OnTexts = fn(&Cx<'_>, &str, &str) -> bool;
/// A test of a string against a pattern that is prepared beforehand.
pub type OnPattern = for<'a> fn(&Cx<'a>, &str, &Pattern) -> Res<'a, bool>;

/// A function of the runtime's CEL library. Emit prints its name, and link calls it.
#[derive(Clone, Copy)]
pub struct Helper<F> {
    pub name: &'static str,
    pub run: F,
}

impl<F> PartialEq for Helper<F> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<F> Eq for Helper<F> {}

impl<F> Hash for Helper<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// The runtime's code for a function, and what the compiler can do beyond calling it.
#[derive(Clone, Copy)]
pub enum Implementation {
    Plain(Helper<OnValues>),
    /// The second helper is for a `dyn` argument, with which the server leaves out a part of the price.
    PartlyPriced(Helper<OnValues>, Helper<OnValues>),
    /// Worked out at once for a constant, as the server does when it installs a rule.
    Conversion(Helper<OnValues>),
    /// Has a form on plain integers.
    Arithmetic(Helper<OnValues>, Helper<OnInts>),
    /// Reads a string, a list or a map where it stands.
    Size(Helper<OnValues>),
    /// Its second argument is a pattern, which is prepared beforehand if it is a constant.
    Regex(Helper<OnValues>, RegexUse),
    /// Its second argument, if any, is a time zone.
    TimePart(Helper<OnValues>),
    TextTest(Helper<OnTexts>),
    /// Evaluates its argument only if it must.
    Fallback(Helper<OnFallback>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum RegexUse {
    Matches(Helper<OnPattern>),
    Find,
    FindAll,
}

/// What a call takes from the work budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charge {
    /// One unit, which the caller counts.
    Fixed,
    /// The helper counts it, by the size of the arguments.
    Metered,
}

/// When the server charges by size, as the function's helper does.
#[derive(Clone, Copy, PartialEq)]
pub enum Pricing {
    Always,
    /// The price goes with the overload, so a call whose `dyn` arguments fit several costs one unit.
    IfChosen,
}

#[derive(Clone, Copy)]
pub struct Overload {
    /// The name, the receiver and arguments, `->` and the result. A leading dot marks a method, and `a|b` lists
    /// alternatives. T and K are any type, C is a comparable one, and N one that can be summed.
    pub signature: &'static str,
    pub charge: Charge,
    pub pricing: Pricing,
    pub formula: Formula,
    /// What a release must have to take it in a new CRD.
    pub needs: Option<Change>,
}

/// How the server estimates the most that a call can cost, from the sizes of its operands.
#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    Unit,
    /// One unit, and the result is the operand.
    Unwrapped,
    /// By the length of the first operand.
    Read,
    ReadTwice,
    /// By the length of the second.
    ReadArgument,
    /// By the product of the two.
    ReadBoth,
    /// Reads the first operand, and gives something no longer.
    Rewrite,
    ParseUrl,
    /// From a string to bytes, and back.
    Encode,
    Decode,
    Quote,
    ConcatenateText,
    ConcatenateLists,
    Match,
    /// One unit, or on later releases as `Match`.
    GlobalMatch,
    Find,
    Replace,
    Split,
    Join,
    /// Reads each item or character once.
    Scan,
    /// Compares each item of one list with each of another, this many times.
    EachPair(u8),
    ContainsAddress,
    ContainsNetwork,
    Validate,
    /// Makes a list as long as the first operand.
    Copy,
    Slice,
    Range,
    Flatten,
    Distinct,
    Sort,
}

pub(super) const fn fixed(signature: &'static str) -> Overload {
    Overload { signature, charge: Charge::Fixed, pricing: Pricing::Always, formula: Formula::Unit, needs: None }
}

pub(super) const fn metered(signature: &'static str) -> Overload {
    Overload { charge: Charge::Metered, ..fixed(signature) }
}

impl Overload {
    pub(super) const fn if_chosen(self) -> Self {
        Self { pricing: Pricing::IfChosen, ..self }
    }

    pub(super) const fn estimate(self, formula: Formula) -> Self {
        Self { formula, ..self }
    }

    pub(super) const fn needs(self, change: Change) -> Self {
        Self { needs: Some(change), ..self }
    }
}
