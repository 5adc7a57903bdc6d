//! Bounds and factors, with the server's arithmetic: for an integer value they are truncated first.

use std::cmp::Ordering;

use super::arithmetic::{is_json_integer, truncate};
use super::check::Check;
use crate::document::Node;
use crate::go::text;
use crate::verdict::{Cause, Reason};

#[derive(Clone, Copy)]
pub enum Bound {
    Inclusive(f64),
    Exclusive(f64),
}

impl Check<'_> {
    #[inline]
    pub fn minimum(&mut self, node: Node<'_>, bound: Bound) {
        self.bound(node, bound, Ordering::Greater);
    }

    #[inline]
    pub fn maximum(&mut self, node: Node<'_>, bound: Bound) {
        self.bound(node, bound, Ordering::Less);
    }

    fn bound(&mut self, node: Node<'_>, bound: Bound, wanted: Ordering) {
        let (Bound::Inclusive(limit) | Bound::Exclusive(limit)) = bound;
        let order = match node.as_i64() {
            Some(int) => int.cmp(&truncate(limit)),
            None => node.as_f64().and_then(|float| float.partial_cmp(&limit)).unwrap_or(wanted),
        };
        let inclusive = matches!(bound, Bound::Inclusive(_));
        if order != wanted && !(inclusive && order.is_eq()) {
            let side = if wanted.is_lt() { "less" } else { "greater" };
            let or_equal = if inclusive { " or equal to" } else { "" };
            self.should(node, format_args!("be {side} than{or_equal} {}", Operand(node, limit)));
        }
    }

    pub fn multiple_of(&mut self, node: Node<'_>, factor: f64) {
        let divides = match (node.as_i64(), node.as_f64()) {
            (Some(int), _) if truncate(factor) > 0 => Some(int % truncate(factor) == 0),
            (Some(_), _) => None,
            (_, Some(_)) if factor <= 0.0 => None,
            (_, Some(float)) if factor < 1.0 => Some(is_json_integer(1.0 / factor * float)),
            (_, Some(float)) => Some(is_json_integer(float / factor)),
            _ => return,
        };
        let factor = Operand(node, factor);
        match divides {
            Some(true) => {}
            Some(false) => self.should(node, format_args!("be a multiple of {factor}")),
            None => self.fail(node, Reason::Invalid, |field, path| {
                Cause::invalid(
                    field,
                    &factor,
                    &format!("factor MultipleOf declared for {path} must be positive: {factor}"),
                )
            }),
        }
    }
}

/// A schema's number, printed in the type of the value that it met.
struct Operand<'a>(Node<'a>, f64);

impl std::fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0.as_i64().is_some() { truncate(self.1).fmt(f) } else { f.write_str(&text::float(self.1)) }
    }
}
