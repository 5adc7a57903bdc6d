//! A checked expression: names are resolved, macros expanded and constants folded.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constant {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    Duration(i64),
    Type(&'static str),
    /// A position in the runtime's named formats.
    Format(usize),
    List(Vec<Constant>),
}

/// The types that generated code holds as plain Rust values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Native {
    Bool,
    Int,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    All,
    Exists,
    ExistsOne,
    Filter,
    List,
    Map,
    MapEntry,
    SortBy,
}

/// A comprehension.
#[derive(Debug)]
pub(crate) struct Loop {
    pub kind: Kind,
    pub range: Typed,
    /// One or two.
    pub variables: Vec<String>,
    pub filter: Option<Typed>,
    pub body: Typed,
}

#[derive(Debug)]
pub(crate) enum Typed {
    Constant(Constant),
    This,
    OldSelf {
        optional: bool,
    },
    Variable(String),
    /// `operand.spelling`, or `has` of it. `name` is the property or key that it stands for.
    Select {
        operand: Box<Typed>,
        name: String,
        spelling: String,
        test: bool,
    },
    Index {
        operand: Box<Typed>,
        key: Box<Typed>,
        optional: bool,
    },
    /// `!`, `&&`, `||`, `?`, `in` or a comparison.
    Operator(&'static str, Vec<Typed>),
    Call {
        /// In the runtime.
        function: &'static str,
        args: Vec<Typed>,
        /// The result's type, if no overload can give another.
        result: Option<Native>,
        /// The function charges for itself, by size.
        metered: bool,
    },
    /// Each item, and whether it is optional.
    List(Vec<(Typed, bool)>),
    Map(Vec<(Typed, Typed, bool)>),
    Loop(Box<Loop>),
    /// `optFlatMap`.
    IfPresent {
        optional: Box<Typed>,
        variable: String,
        body: Box<Typed>,
    },
}
