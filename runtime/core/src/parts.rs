//! Judging one value on its own, for a tool that builds an object from the bottom up.

use crdc_document::Node;

use crate::extensions::{Marks, Sibling, Submission, Written, check_version};
use crate::keywords::trial;
use crate::release::Release;
use crate::schema::uniqueness;
use crate::shape::Shape;
use crate::tally::Tally;
use crate::verdict::NO_FIELD;

/// Those of its own schema, with the junctors, but for its type and its children's.
pub fn meets_keywords(value: Node<'_>, shape: &Shape, release: Release) -> bool {
    match (shape.check, shape.linked_check) {
        (Some(compiled), _) => trial(value, compiled, release).passed,
        (None, Some(linked)) => trial(value, linked, release).passed,
        (None, None) => true,
    }
}

/// Whether a set or a map list has two items that are alike.
pub fn has_repeats(list: Node<'_>, shape: &'static Shape) -> bool {
    let mut tally = Tally::default();
    uniqueness::check(list, shape, shape, &mut tally);
    !tally.faults.is_empty()
}

/// The fields below `value` at which a create would be refused, in whichever namespace.
pub fn refused_by_extensions(value: Node<'_>, shape: &'static Shape, marks: &'static Marks) -> Vec<String> {
    let mut tally = Tally::default();
    let version = Sibling { converted_to: None, shape, marks, exempt_users: &[] };
    let submission = Submission { new: value, old: None, namespaced: false, user: None };
    check_version(&version, Written::Here, submission, &mut tally);
    let fields = tally.faults.listed().iter().map(|fault| fault.cause.field.as_str());
    fields.map(|field| if field == NO_FIELD { "" } else { field }.to_owned()).collect()
}
