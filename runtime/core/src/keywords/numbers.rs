//! Bounds, factors and ranges, with the server's arithmetic: for an integer value a limit is truncated first.

use std::cmp::Ordering;
use std::fmt;

use crdc_document::Node;
use crdc_document::go::text;

use super::arithmetic::{is_multiple, truncate};
use super::check::Check;
use crate::fault::Hint;
use crate::verdict::{Cause, Reason};

#[derive(Clone, Copy)]
pub enum Bound {
    Inclusive(f64),
    Exclusive(f64),
}

/// A keyword that holds a number.
#[derive(Clone, Copy)]
pub enum Limit {
    Minimum(Bound),
    Maximum(Bound),
    MultipleOf(f64),
}

/// The range that a `type` and a `format` give to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    /// With no format.
    Integer,
    Int32,
    Int64,
    Float,
}

impl Width {
    pub fn holds(self, number: f64) -> bool {
        match self {
            // The server parses the number's shortest digits, which for -2^63 are out of range too.
            Self::Integer | Self::Int64 => number.fract() == 0.0 && number.abs() < i64::MAX as f64,
            Self::Int32 => f64::from(number as i32) == number,
            Self::Float => (number as f32).is_finite(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Integer => "integer (default format)",
            Self::Int32 => "integer with format int32",
            Self::Int64 => "integer with format int64",
            Self::Float => "number with format float",
        }
    }
}

/// A value, in the type that it is compared in.
#[derive(Clone, Copy)]
enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    #[inline]
    fn of(node: Node<'_>) -> Option<Self> {
        node.as_i64().map(Self::Int).or_else(|| node.as_f64().map(Self::Float))
    }

    /// A schema's number, in the type of this one.
    fn like(self, limit: f64) -> Self {
        match self {
            Self::Int(_) => Self::Int(truncate(limit)),
            Self::Float(_) => Self::Float(limit),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => f.write_str(&text::float(float)),
        }
    }
}

impl Check<'_> {
    pub fn minimum(&mut self, node: Node<'_>, bound: Bound) {
        if let Some(value) = Number::of(node) {
            self.bound(node, value, bound, Ordering::Greater);
        }
    }

    pub fn maximum(&mut self, node: Node<'_>, bound: Bound) {
        if let Some(value) = Number::of(node) {
            self.bound(node, value, bound, Ordering::Less);
        }
    }

    pub fn multiple_of(&mut self, node: Node<'_>, factor: f64) {
        if let Some(value) = Number::of(node) {
            self.factor(node, value, factor);
        }
    }

    pub fn within(&mut self, node: Node<'_>, width: Width) {
        let fits = match (Number::of(node), width) {
            (None, _) => true,
            (Some(Number::Int(int)), Width::Int32) => i32::try_from(int).is_ok(),
            (Some(Number::Int(_)), _) => true,
            (Some(Number::Float(float)), _) => width.holds(float),
        };
        if !fits {
            self.out_of_range(node, "Checked", width);
        }
    }

    /// A limit that is itself outside `width`. The server refuses every number for that, and then compares floats.
    #[cold]
    pub fn unfit_limit(&mut self, node: Node<'_>, limit: Limit, width: Width) {
        let Some(value) = node.as_f64().map(Number::Float) else { return };
        match limit {
            Limit::Minimum(bound) => {
                self.out_of_range(node, "Minimum boundary", width);
                self.bound(node, value, bound, Ordering::Greater);
            }
            Limit::Maximum(bound) => {
                self.out_of_range(node, "Maximum boundary", width);
                self.bound(node, value, bound, Ordering::Less);
            }
            Limit::MultipleOf(factor) => {
                self.out_of_range(node, "MultipleOf", width);
                self.factor(node, value, factor);
            }
        }
    }

    #[cold]
    fn out_of_range(&mut self, node: Node<'_>, subject: &str, width: Width) {
        self.fail_at_top(node, Hint::None, |path| {
            format!("{subject} value must be of type {} in {path}", width.name())
        });
    }

    #[inline]
    fn bound(&mut self, node: Node<'_>, value: Number, bound: Bound, wanted: Ordering) {
        let (Bound::Inclusive(limit) | Bound::Exclusive(limit)) = bound;
        let order = match value {
            Number::Int(int) => int.cmp(&truncate(limit)),
            Number::Float(float) => float.partial_cmp(&limit).unwrap_or(wanted),
        };
        let inclusive = matches!(bound, Bound::Inclusive(_));
        if order != wanted && !(inclusive && order.is_eq()) {
            let side = if wanted.is_lt() { "less" } else { "greater" };
            let or_equal = if inclusive { " or equal to" } else { "" };
            self.number_should(node, value, format_args!("be {side} than{or_equal} {}", value.like(limit)));
        }
    }

    fn factor(&mut self, node: Node<'_>, value: Number, factor: f64) {
        let divides = match value {
            Number::Int(int) if truncate(factor) > 0 => Some(int % truncate(factor) == 0),
            Number::Int(_) => None,
            Number::Float(_) if factor <= 0.0 => None,
            Number::Float(float) => Some(is_multiple(float, factor, self.release)),
        };
        let factor = value.like(factor);
        match divides {
            Some(true) => {}
            Some(false) => self.number_should(node, value, format_args!("be a multiple of {factor}")),
            None => self.fail(node, Reason::Invalid, |field, path| {
                let detail = format!("factor MultipleOf declared for {path} must be positive: {factor}");
                Cause::invalid(field, factor, &detail)
            }),
        }
    }

    #[cold]
    fn number_should(&mut self, node: Node<'_>, value: Number, expectation: fmt::Arguments<'_>) {
        self.fail(node, Reason::Invalid, |field, path| Cause::should(field, &value.to_string(), path, expectation));
    }
}
