//! What a shape does to a value without judging it.

use crdc_document::{Document, Id};

use super::{Mode, Walk};
use crate::shape::Shape;
use crate::tally::Tally;

/// Drops the members that `shape` does not keep.
pub fn prune(doc: &mut Document, value: Id, shape: &'static Shape) {
    walk(doc, value, shape, Mode::Prune);
}

/// Prunes and defaults a value, as reading it from storage does. False if its defaults are too large to fill in.
#[must_use]
pub fn normalize(doc: &mut Document, value: Id, shape: &'static Shape) -> bool {
    !walk(doc, value, shape, Mode::Normalize).is_outgrown()
}

fn walk(doc: &mut Document, value: Id, shape: &'static Shape, mode: Mode) -> Tally {
    let mut tally = Tally::default();
    Walk { doc, tally: &mut tally, mode, root: (value, shape), base: None, prepared: None }.run();
    tally
}
