//! What is linked so far.

use crdc_core::support as rt;
use crdc_core::support::{LinkedCheck, LinkedMessage, LinkedTest};

use crate::plan::{Id, Pattern, ShapeRef};

/// Each list is in the order of the plan's table.
#[derive(Default)]
pub struct Tables {
    pub kinds: Vec<&'static rt::Kind>,
    pub(super) shapes: Vec<&'static rt::Shape>,
    pub(super) checks: Vec<&'static LinkedCheck>,
    pub(super) rules: Vec<&'static rt::Rule>,
    pub(super) tests: Vec<&'static LinkedTest>,
    pub(super) messages: Vec<&'static LinkedMessage>,
    pub(super) expressions: Vec<&'static rt::convert::Expression>,
    pub(super) versions: Vec<&'static rt::convert::Versions>,
    pub(super) patterns: Vec<&'static rt::Pattern>,
    pub(super) marks: Vec<&'static rt::Marks>,
    pub(super) references: Vec<&'static rt::Reference>,
}

impl Tables {
    pub fn shape(&self, shape: ShapeRef) -> &'static rt::Shape {
        match shape {
            ShapeRef::Planned(position) => self.shapes[position],
            ShapeRef::Boolean => &rt::BOOLEAN,
            ShapeRef::Integer => &rt::INTEGER,
            ShapeRef::Number => &rt::NUMBER,
            ShapeRef::String => &rt::STRING,
            ShapeRef::IntOrString => &rt::INT_OR_STRING,
            ShapeRef::Any => &rt::ANY,
            ShapeRef::OpaqueObject => &rt::OPAQUE_OBJECT,
            ShapeRef::Undeclared => &rt::UNDECLARED,
            ShapeRef::Metadata => &rt::SEEN_BY_RULES,
        }
    }

    pub(super) fn pattern(&self, id: Id<Pattern>) -> &'static rt::Pattern {
        self.patterns[id.position()]
    }
}
