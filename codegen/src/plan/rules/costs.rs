//! What the server's way of evaluating does to the cost of an expression.
//!
//! It takes a variable with its fields and indexes as one *path*. Each step costs one unit. Reading the path costs one
//! more, unless the path is a key or a branch of `? :`. A path can also start from any other expression.

use crate::functions::{Function, Implementation};
use crate::model::{Constant, Metering, Typed};

pub(super) const NEW_LIST_COST: u64 = 10;
pub(super) const NEW_MAP_COST: u64 = 30;

/// What reading it costs, if it is a path. `? :` is one that is read for nothing, and `has` gets one unit back.
fn reading_cost(typed: &Typed) -> Option<i64> {
    match typed {
        Typed::This | Typed::OldSelf { .. } | Typed::Variable(_) => Some(1),
        Typed::Select(selection) => reading_cost(&selection.operand).or(Some(1)),
        Typed::Index { operand, .. } => reading_cost(operand).or(Some(1)),
        Typed::Has(selection) => Some(reading_cost(&selection.operand).unwrap_or(1) - 1),
        Typed::Conditional { .. } | Typed::IfPresent { .. } => Some(0),
        _ => None,
    }
}

/// The cost of `typed` as the start of a longer path, given its `cost` alone.
pub(super) fn as_path(typed: &Typed, cost: u64) -> u64 {
    cost + u64::from(reading_cost(typed).is_none())
}

/// The cost of `typed` as a key or a branch, given its `cost` alone.
pub(super) fn unread(typed: &Typed, cost: u64) -> u64 {
    cost.saturating_add_signed(-reading_cost(typed).unwrap_or(0))
}

/// Whether `has` gets back more than reading its operand costs.
pub(super) fn is_read_for_nothing(typed: &Typed) -> bool {
    reading_cost(typed) == Some(0)
}

/// A named format is a call to the server, so a list with one is built each time.
pub(super) fn of_constant(constant: &Constant) -> u64 {
    match constant {
        Constant::Format(_) => 1,
        Constant::List(items) => match items.iter().map(of_constant).sum() {
            0 => 0,
            cost => NEW_LIST_COST + cost,
        },
        _ => 0,
    }
}

/// The server looks for a value among constants for nothing, if it can make a set of them.
pub(super) fn of_search_among(items: &[Constant], metering: Metering) -> u64 {
    use Constant::{Bool, Double, Int, String, Uint};
    let is_set = items.iter().all(|item| matches!(item, Bool(_) | Int(_) | Uint(_) | Double(_) | String(_)));
    match metering {
        Metering::Free => 1,
        Metering::Metered if is_set => 0,
        Metering::Metered => items.len() as u64,
    }
}

/// Whether the server works it out when it installs the rule, so that it costs nothing.
pub(super) fn is_folded(typed: &Typed) -> bool {
    match typed {
        Typed::Constant(constant) => of_constant(constant) == 0,
        Typed::List(items) => items.iter().all(|item| is_folded(&item.value)),
        Typed::Map(entries) => entries.iter().all(|(key, entry)| is_folded(key) && is_folded(&entry.value)),
        Typed::In { container, metering: Metering::Metered, .. } => {
            matches!(&**container, Typed::Constant(Constant::List(items)) if items.is_empty())
        }
        Typed::Call(call) => {
            let converts = matches!(call.function.implementation(), Implementation::Conversion(_));
            (converts || call.function == Function::TypeOf) && call.args.iter().all(is_folded)
        }
        _ => false,
    }
}
