//! Candidates for a number.

use crdc_core::support::{Bound, Type};

use crate::clues::Clues;
use crate::demands::Demands;
use crate::maker::{Maker, Style};
use crate::recipe::Recipe;
use crate::value::Value;

/// The least and the greatest number that the bounds allow, where there are any.
struct Span {
    least: Option<f64>,
    most: Option<f64>,
    factor: Option<f64>,
    is_whole: bool,
}

impl Span {
    fn of(ty: Type, demands: &Demands<'_>) -> Self {
        let is_whole = ty != Type::Number;
        let least = demands.wanted.iter().filter_map(|keywords| Some(least_within(keywords.minimum?, is_whole)));
        let most =
            demands.wanted.iter().filter_map(|keywords| Some(-least_within(negated(keywords.maximum?), is_whole)));
        let factors = demands.wanted.iter().filter_map(|keywords| keywords.factor);
        Self {
            least: least.reduce(f64::max),
            most: most.reduce(f64::min),
            factor: factors.reduce(|a, b| a * b),
            is_whole,
        }
    }

    /// The allowed number that is nearest to `wish`.
    fn nearest(&self, wish: f64) -> Value {
        let mut number = wish.max(self.least.unwrap_or(f64::MIN)).min(self.most.unwrap_or(f64::MAX));
        if let Some(factor) = self.factor {
            let below = (number / factor).floor();
            let times = if self.least.is_some_and(|least| below * factor < least) { below + 1.0 } else { below };
            // As it would be typed: 3 times 0.1 is not quite 0.3.
            number = format!("{:.12e}", times * factor).parse().unwrap_or(number);
        }
        if self.is_whole || !number.is_finite() { Value::Int(number as i64) } else { Value::number(number) }
    }
}

fn least_within(minimum: Bound, is_whole: bool) -> f64 {
    match minimum {
        Bound::Inclusive(limit) if is_whole => limit.ceil(),
        Bound::Inclusive(limit) => limit,
        Bound::Exclusive(limit) if is_whole => limit.floor() + 1.0,
        Bound::Exclusive(limit) => limit.next_up(),
    }
}

fn negated(bound: Bound) -> Bound {
    match bound {
        Bound::Inclusive(limit) => Bound::Inclusive(-limit),
        Bound::Exclusive(limit) => Bound::Exclusive(-limit),
    }
}

impl Maker<'_> {
    pub fn readable_numbers(&self, recipe: &Recipe, demands: &Demands<'_>) -> [Value; 3] {
        let span = Span::of(recipe.ty, demands);
        let usual = if recipe.path.to_ascii_lowercase().ends_with("port") { 80.0 } else { 1.0 };
        let whole = Span { is_whole: true, ..Span::of(Type::Integer, demands) };
        let middle = span.least.unwrap_or(0.0).midpoint(span.most.unwrap_or(0.0));
        [whole.nearest(usual), span.nearest(middle), span.nearest(usual)]
    }

    pub fn number(&mut self, ty: Type, demands: &Demands<'_>, clues: Option<&Clues>) -> Value {
        let span = Span::of(ty, demands);
        let wish = match clues {
            Some(clues) if self.random.percent(75) => self.suspected_number(clues),
            _ => self.any_number(&span, demands),
        };
        span.nearest(wish)
    }

    fn suspected_number(&mut self, clues: &Clues) -> f64 {
        let named = match self.random.below(3) {
            0 => self.random.pick(&self.nearby).and_then(Value::as_f64),
            1 => self.random.pick(&clues.numbers).copied(),
            _ => None,
        };
        match named {
            Some(named) => named + self.random.one_of([0.0, 0.0, 1.0, -1.0, 0.5]),
            None => self.random.one_of([0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 3.0, -1.0]),
        }
    }

    fn any_number(&mut self, span: &Span, demands: &Demands<'_>) -> f64 {
        if let Some(edge) = self.random.one_of([span.least, span.most]).filter(|_| self.random.percent(30)) {
            return edge;
        }
        if self.style == Style::Extreme && self.random.percent(30) {
            let is_32_bits = demands.wanted.iter().any(|keywords| keywords.is_32_bits);
            let largest = match (is_32_bits, span.is_whole) {
                (true, _) => f64::from(i32::MAX),
                (false, true) => i64::MAX as f64,
                (false, false) => f64::MAX,
            };
            return self.random.one_of([largest, -largest - 1.0, -1.0, 0.0]);
        }
        let width = 100.0 * span.factor.unwrap_or(1.0);
        let start = match span.most {
            Some(most) if most <= 0.0 => most - width,
            _ => 0.0,
        };
        let start = start.max(span.least.unwrap_or(f64::MIN));
        let end = (start + width).min(span.most.unwrap_or(f64::MAX));
        let number = start + (end - start) * self.random.below(400) as f64 / 400.0;
        if span.is_whole { number.round() } else { number }
    }
}
