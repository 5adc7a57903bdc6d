//! How shapes, kinds and rules name a shape.

/// A shape of this group, or one that the runtime has ready.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ShapeRef {
    /// A position among the group's shapes.
    Planned(usize),
    Boolean,
    Integer,
    Number,
    String,
    IntOrString,
    Any,
    OpaqueObject,
    Undeclared,
    Metadata,
}
