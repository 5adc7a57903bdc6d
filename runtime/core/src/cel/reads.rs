//! The parts of an object that a rule's answer depends on. The compiler lists them, as paths from `self`.

use crdc_document::{Node, Tag};

use crate::shape::Rule;

/// One step of such a path. All that lies below its end is read, unless it ends in [`Step::Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step<Name = &'static str> {
    /// A property, or a map's value.
    Field(Name),
    /// One item of a list.
    Index(usize),
    /// Each item of a list. In its place a map gives only its keys, which are not values.
    Items,
    /// Each item of a list, or each value of a map.
    Children,
    /// A string's length depends on its text, but that of a list or a map does not depend on what it holds.
    Size,
}

impl Rule {
    /// Whether it reads a value for which `test` holds, with `this` as its `self`.
    pub fn reads_any(&self, this: Node<'_>, test: impl Fn(Node<'_>) -> bool) -> bool {
        let mut waiting: Vec<_> = self.reads.iter().map(|&path| (this, path)).collect();
        while let Some((node, path)) = waiting.pop() {
            let Some((step, rest)) = path.split_first() else {
                if node.descendants().any(&test) {
                    return true;
                }
                continue;
            };
            match *step {
                Step::Field(name) => waiting.extend(node.get(name).map(|member| (member, rest))),
                Step::Index(index) => waiting.extend(node.children().nth(index).map(|item| (item, rest))),
                Step::Items if node.tag() != Tag::List => {}
                Step::Items | Step::Children => waiting.extend(node.children().map(|child| (child, rest))),
                Step::Size if test(node) => return true,
                Step::Size => {}
            }
        }
        false
    }
}
