//! What each formula in the table of functions comes to.

use crdc_core::support::Change;

use super::size::{Contents, PER_CHARACTER, Size, scaled, sum};
use super::walk::{Known, NEW_LIST_COST, Walk};
use crate::cel::types::Ty;
use crate::functions::Formula;

/// The server takes this many states for each character of a pattern.
const STATES_PER_CHARACTER: f64 = 0.25;
/// The longest pattern behind a named format.
const FORMAT_PATTERN: f64 = 128.0;
/// Reading two addresses of 16 bytes.
const ADDRESS_COMPARISON_COST: u64 = 4;
/// Reading one more, and masking it.
const MASKING_COST: u64 = 3;

/// Of one call, without its operands.
#[derive(Default)]
pub(super) struct CallEstimate {
    pub cost: u64,
    pub size: Option<Size>,
    pub contents: Option<Contents>,
}

impl CallEstimate {
    fn costing(cost: u64) -> Self {
        Self { cost, ..Self::default() }
    }

    fn sized(cost: u64, size: Size) -> Self {
        Self { cost, size: Some(size), contents: None }
    }

    /// A function of the lists library, which pays for the list that it makes.
    fn new_list(size: Size, factor: f64) -> Self {
        Self::sized(sum([scaled(size.max, factor), 1, NEW_LIST_COST]), size)
    }
}

impl<'w, 's> Walk<'w, 's> {
    /// `operands` has the receiver first.
    pub fn apply(&mut self, formula: Formula, operands: &[Known<'w, 's>]) -> CallEstimate {
        let is_unpriced = formula == Formula::GlobalMatch && !self.bounds.release.has(Change::GlobalMatchPrice);
        if formula == Formula::Unit || is_unpriced {
            return CallEstimate::costing(1);
        }
        let sizes: Vec<_> = operands.iter().map(|operand| self.size(operand)).collect();
        let first = sizes[0];
        let reading = first.reading_cost();
        let may_be_string = |operand: &Known<'_, '_>| *operand.ty == Ty::String || operand.ty.is_open();
        let literal = |position: usize| operands.get(position)?.int_literal.map(|int| int.max(0) as u64);
        match formula {
            Formula::Unit => CallEstimate::costing(1),
            Formula::Unwrapped if self.tracks_sizes() => {
                CallEstimate { cost: 1, size: operands[0].size, contents: operands[0].contents }
            }
            Formula::Unwrapped => CallEstimate::costing(1),
            Formula::Read => CallEstimate::costing(reading),
            Formula::ReadTwice => CallEstimate::costing(scaled(first.max, 2.0 * PER_CHARACTER)),
            Formula::ReadArgument => CallEstimate::costing(sizes[1].reading_cost()),
            Formula::ReadBoth => CallEstimate::costing(reading.saturating_mul(sizes[1].reading_cost())),
            Formula::Rewrite => CallEstimate::sized(reading, first),
            Formula::ParseUrl if self.bounds.release.has(Change::LibraryEqualityEstimates) => {
                CallEstimate::sized(reading, first)
            }
            Formula::ParseUrl => CallEstimate::costing(reading),
            // The server's own arithmetic wraps in these two.
            Formula::Encode if may_be_string(&operands[0]) => {
                let cost = if operands[0].ty.is_open() { reading.max(1) } else { reading };
                CallEstimate::sized(cost, Size { min: first.min, max: first.max.wrapping_mul(4) })
            }
            Formula::Encode => CallEstimate::costing(1),
            Formula::Quote => CallEstimate::sized(
                reading,
                Size { min: first.min + 2, max: first.max.wrapping_mul(2).wrapping_add(2) },
            ),
            Formula::Decode => CallEstimate::sized(reading, Size { min: first.min / 4, max: first.max }),
            Formula::ConcatenateText => {
                let size = first.plus(sizes[1]);
                CallEstimate::sized(size.reading_cost(), size)
            }
            Formula::ConcatenateLists => {
                let contents = Contents::union(operands[0].contents, operands[1].contents);
                CallEstimate { contents, ..CallEstimate::sized(1, first.plus(sizes[1])) }
            }
            Formula::Match | Formula::GlobalMatch => CallEstimate::costing(matching(first, sizes[1])),
            Formula::Find => CallEstimate::sized(matching(first, sizes[1]), Size::up_to(first.max)),
            Formula::Replace => {
                CallEstimate::sized(scaled(first.max, 2.0 * PER_CHARACTER), replaced(first, sizes[1], sizes[2]))
            }
            Formula::Split => {
                let most = operands.get(2).and_then(|limit| limit.int_literal).map_or(first.max, |limit| limit as u64);
                CallEstimate::sized(scaled(first.max, 2.0 * PER_CHARACTER), Size::up_to(most))
            }
            Formula::Join => {
                let size = self.joined(&operands[0], first, sizes.get(1).copied());
                CallEstimate::sized(size.reading_cost(), size)
            }
            Formula::Scan => CallEstimate::costing(self.scanning(&operands[0], first)),
            Formula::EachPair(times) => {
                CallEstimate::costing(sum([scaled(first.times(sizes[1]).max, f64::from(times)), 1]))
            }
            Formula::ContainsAddress | Formula::ContainsNetwork => {
                let parsing = if may_be_string(&operands[1]) { sizes[1].reading_cost() } else { 0 };
                let masking = if formula == Formula::ContainsNetwork { MASKING_COST } else { 0 };
                CallEstimate::costing(sum([ADDRESS_COMPARISON_COST, masking, parsing]))
            }
            Formula::Validate => {
                CallEstimate::costing(scaled(sizes[1].reading_cost(), FORMAT_PATTERN * STATES_PER_CHARACTER))
            }
            Formula::Copy => CallEstimate::new_list(first, 1.0),
            Formula::Slice => {
                let length = literal(2).unwrap_or(first.max).wrapping_sub(literal(1).unwrap_or(0));
                CallEstimate::new_list(Size::exactly(length), 1.0)
            }
            Formula::Range => CallEstimate::new_list(Size::exactly(literal(0).unwrap_or(u64::MAX)), 1.0),
            Formula::Flatten => {
                let depth = if operands.len() > 1 { literal(1).unwrap_or(u64::MAX) } else { 1 };
                CallEstimate::new_list(first, depth as f64)
            }
            Formula::Distinct => CallEstimate::new_list(first.times(first), 2.0),
            Formula::Sort => sorting(first, if let Ty::List(items) = operands[0].ty { items } else { &Ty::Dyn }),
        }
    }

    /// A receiver that is not known to be a list is priced as a string.
    fn scanning(&mut self, receiver: &Known<'w, 's>, size: Size) -> u64 {
        let each = match receiver.ty {
            Ty::List(items) if matches!(**items, Ty::String | Ty::Bytes) => {
                sum([1, self.item_size(receiver).reading_cost()])
            }
            Ty::List(_) => 1,
            _ => return size.reading_cost(),
        };
        size.max.saturating_mul(each)
    }

    fn joined(&mut self, list: &Known<'w, 's>, count: Size, separator: Option<Size>) -> Size {
        let items = if let Ty::List(_) = list.ty { count.times(self.item_size(list)) } else { Size::exactly(0) };
        let gaps = Size { min: count.min.saturating_sub(1), max: count.max.saturating_sub(1) };
        separator.map_or(items, |separator| items.plus(separator.times(gaps)))
    }
}

pub(super) fn sorting(count: Size, key: &Ty<'_>) -> CallEstimate {
    let may_be_text = matches!(key, Ty::String | Ty::Bytes) || key.is_open();
    CallEstimate::new_list(count.times(count), if may_be_text { 2.0 + PER_CHARACTER } else { 2.0 })
}

fn matching(text: Size, pattern: Size) -> u64 {
    text.plus(Size::exactly(1)).reading_cost().saturating_mul(scaled(pattern.max, STATES_PER_CHARACTER))
}

/// The size of `text` once each `old` in it is `new`.
fn replaced(text: Size, old: Size, new: Size) -> Size {
    let times = |length: u64, old: u64| (length as f64 / old as f64).ceil() as u64;
    // An empty `old` is found between all characters, which stay.
    let around_each = |length: u64, new: u64| length.saturating_add(1).saturating_mul(new).saturating_add(length);
    let max = match old.min {
        0 => around_each(text.max, new.max),
        shortest if new.max <= shortest => text.max,
        shortest => times(text.max, shortest).saturating_mul(new.max),
    };
    let min = match old.max {
        0 => around_each(text.min, new.min),
        longest if longest <= new.min => text.min,
        longest => times(text.min, longest).saturating_mul(new.min),
    };
    Size { min, max }
}
