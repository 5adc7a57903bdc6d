//! The least and the most that integer arithmetic can give, from the bounds of what it reads.

use crdc_codegen::functions::Function;
use crdc_codegen::tree::Value;

use super::keywords::demands;
use super::site::Site;
use super::test::{Demand, Kinds, Test};

#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    /// No document has more bytes than this.
    pub const ANY_SIZE: Self = Self { least: 0, most: u32::MAX as i64 };

    pub fn only(int: i64) -> Self {
        Self { least: int, most: int }
    }

    fn around(ints: impl IntoIterator<Item = i64>) -> Option<Self> {
        ints.into_iter().map(Self::only).reduce(Self::hull)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// Of the size of a string, a list or a map.
    pub fn of_size(site: Site<'_>) -> Self {
        let mut size = Self::ANY_SIZE;
        for Demand { of, test, truth } in demands(site) {
            let Test::Larger(limit) = test else { continue };
            let limit = i64::try_from(limit).unwrap_or(i64::MAX);
            match truth {
                _ if !of.includes(Kinds::of(site.shape.ty).without(Kinds::INT)) => {}
                true => size.least = size.least.max(limit.saturating_add(1)),
                false => size.most = size.most.min(limit),
            }
        }
        size
    }

    pub fn of_integer(site: Site<'_>) -> Self {
        let mut range = Self { least: i64::MIN, most: i64::MAX };
        for demand in demands(site).into_iter().filter(|demand| demand.of.includes(Kinds::INT)) {
            match (demand.test, demand.truth) {
                (Test::Below(limit), false) => range.least = range.least.max(limit.0 as i64),
                (Test::Above(limit), true) => range.least = range.least.max((limit.0 as i64).saturating_add(1)),
                (Test::Above(limit), false) => range.most = range.most.min(limit.0 as i64),
                (Test::Below(limit), true) => range.most = range.most.min((limit.0 as i64).saturating_sub(1)),
                (Test::Among(members), true) => {
                    let ints = members.values.iter().filter_map(|member| match member.value {
                        Value::Int(int) => Some(int),
                        _ => None,
                    });
                    range = Self::around(ints).unwrap_or(range);
                }
                _ => {}
            }
        }
        range
    }

    /// `None` for another function, or if it could overflow.
    pub fn combined(self, function: Function, other: Self) -> Option<Self> {
        let operation = match function {
            Function::Add => i64::checked_add,
            Function::Subtract => i64::checked_sub,
            Function::Multiply => i64::checked_mul,
            _ => return None,
        };
        Self::around([
            operation(self.least, other.least)?,
            operation(self.least, other.most)?,
            operation(self.most, other.least)?,
            operation(self.most, other.most)?,
        ])
    }

    /// `None` if that depends on the values.
    pub fn is_less(self, other: Self) -> Option<bool> {
        if self.most < other.least || self.least >= other.most { Some(self.most < other.least) } else { None }
    }
}
