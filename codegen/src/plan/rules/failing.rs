//! Whether a lowered expression can give an error, which `&&` and `||` must then be ready to absorb.

use crate::model::Comparison;
use crate::plan::lowered::{Bool, Choice, Int, Text, Value};

pub(super) trait Fallible {
    fn can_fail(&self) -> bool;
}

impl<E: Fallible> Fallible for [E; 2] {
    fn can_fail(&self) -> bool {
        self.iter().any(E::can_fail)
    }
}

impl<E: Fallible> Fallible for Choice<E> {
    fn can_fail(&self) -> bool {
        self.condition.can_fail() || self.then.expr.can_fail() || self.otherwise.expr.can_fail()
    }
}

impl Fallible for Bool {
    fn can_fail(&self) -> bool {
        match self {
            Self::Literal(_) => false,
            Self::Choice(choice) => choice.can_fail(),
            Self::Not(operand) | Self::AmongBools(operand, _) => operand.can_fail(),
            Self::Logic(_, _, right) => right.expr.can_fail(),
            Self::CompareBools(_, operands) => operands.can_fail(),
            Self::CompareInts(_, operands) => operands.can_fail(),
            Self::SameText(operands) | Self::TextTest(_, operands) => operands.can_fail(),
            // A comparison that fails counts as a difference.
            Self::CompareValues(Comparison::NotEqual, _, operands) => operands.can_fail(),
            Self::AmongInts(wanted, _) => wanted.can_fail(),
            Self::AmongTexts(wanted, _) => wanted.can_fail(),
            Self::AmongValues(wanted, _) => wanted.can_fail(),
            Self::Read(_)
            | Self::Absorbing(..)
            | Self::CompareValues(..)
            | Self::In(..)
            | Self::Section(_)
            | Self::HasField(..)
            | Self::HasKey(..)
            | Self::Matches(..)
            | Self::Quantified(..) => true,
        }
    }
}

impl Fallible for Int {
    fn can_fail(&self) -> bool {
        match self {
            Self::Literal(_) | Self::Variable(_) => false,
            Self::Choice(choice) => choice.can_fail(),
            Self::Length(text) => text.can_fail(),
            Self::Read(_) | Self::ItemCount(_) | Self::EntryCount(_) | Self::Arithmetic(..) => true,
        }
    }
}

impl Fallible for Text {
    fn can_fail(&self) -> bool {
        match self {
            Self::Literal(_) | Self::Variable(_) => false,
            Self::Choice(choice) => choice.can_fail(),
            Self::Read(_) | Self::Find(..) => true,
        }
    }
}

impl Fallible for Value {
    fn can_fail(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) => false,
            Self::Bool(inner) => inner.can_fail(),
            Self::Int(inner) => inner.can_fail(),
            Self::Text(inner) => inner.can_fail(),
            Self::Choice(choice) => choice.can_fail(),
            Self::NamedZone(zone) => zone.can_fail(),
            Self::Node(..)
            | Self::OptionalOld
            | Self::DeferredVariable(_)
            | Self::UnwrappedVariable(_)
            | Self::List(_)
            | Self::Map(_)
            | Self::Index(..)
            | Self::OptionalIndex(..)
            | Self::Call(..)
            | Self::Fallback(..)
            | Self::FindAll(..)
            | Self::Transform(_)
            | Self::IfPresent(..) => true,
        }
    }
}
