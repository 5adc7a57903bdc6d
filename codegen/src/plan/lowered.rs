//! Lowered CEL: every conversion, field read, variable and charge to the work budget is explicit.
//!
//! Booleans, integers and strings are plain values, and what the schema describes stays a document node until it is
//! used. Everything else is a [`Value`]. Operands run from left to right, and the first error ends the expression
//! unless something absorbs it.

use super::pattern::Pattern;
use super::shape_ref::ShapeRef;
use super::table::Id;
use crate::functions::{Helper, OnFallback, OnInts, OnPattern, OnTexts, OnValues};
use crate::model::{Comparison, Connective, Constant, Metering};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Bool {
    Literal(bool),
    Read(Readable),
    Choice(Box<Choice<Bool>>),
    Not(Box<Bool>),
    /// The left side cannot fail, so this is Rust's own `&&` or `||`.
    Logic(Connective, Box<Bool>, Box<Charged<Bool>>),
    /// A decisive right side absorbs an error on the left.
    Absorbing(Connective, Box<[Charged<Bool>; 2]>),
    CompareBools(Comparison, Box<[Bool; 2]>),
    CompareInts(Comparison, Box<[Int; 2]>),
    CompareValues(Comparison, Metering, Box<[Value; 2]>),
    /// `==`, charged by length.
    SameText(Box<[Text; 2]>),
    AmongBools(Box<Bool>, Vec<bool>),
    AmongInts(Box<Int>, Vec<i64>),
    AmongTexts(Box<Text>, Vec<String>),
    AmongValues(Box<Value>, Vec<Constant>),
    /// The wanted value, and the list or map.
    In(Metering, Box<[Value; 2]>),
    HasField(Node, String, ShapeOf),
    HasKey(Metering, Box<Value>, String),
    TextTest(Helper<OnTexts>, Box<[Text; 2]>),
    Matches(Helper<OnPattern>, Box<Text>, Id<Pattern>),
    Quantified(Quantifier, Box<Each>, Box<Charged<Bool>>),
    Section(Box<Section>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Int {
    Literal(i64),
    Read(Readable),
    Choice(Box<Choice<Int>>),
    Variable(Variable),
    Length(Box<Text>),
    ItemCount(Node),
    EntryCount(Node),
    Arithmetic(Helper<OnInts>, Box<[Int; 2]>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Text {
    Literal(String),
    Read(Readable),
    Choice(Box<Choice<Text>>),
    Variable(Variable),
    Find(Box<Text>, Id<Pattern>),
}

/// A part of the object, not yet checked against its schema.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    This,
    Old,
    Variable(Variable),
    /// A property that its hash alone identifies.
    Field(Box<Node>, String),
    /// Any property, and how the rule spells it.
    FieldSpelt(Box<Node>, String, String),
    /// `map.key`.
    Entry(Box<Node>, String),
    /// `map[key]`.
    Lookup(Box<Node>, Box<Text>),
    Item(Box<Node>, Box<Int>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Constant(Constant),
    Bool(Bool),
    Int(Int),
    Text(Text),
    Node(Node, ShapeOf),
    Choice(Box<Choice<Value>>),
    OptionalOld,
    Variable(Variable),
    /// An item that could not be read fails only where it is used.
    DeferredVariable(Variable),
    /// What an optional held, which may be such an item.
    UnwrappedVariable(Variable),
    List(Vec<Element>),
    Map(Vec<(Value, Element)>),
    /// The container and the key.
    Index(Box<Value>, Box<Charged<Value>>),
    OptionalIndex(Box<Value>, Box<Charged<Value>>),
    Call(Helper<OnValues>, Metering, Vec<Value>),
    Fallback(Helper<OnFallback>, Box<Value>, Box<Charged<Value>>),
    /// With the most matches to give.
    FindAll(Text, Id<Pattern>, Int),
    /// A time zone that may need the database of zones.
    NamedZone(Box<Value>),
    Transform(Box<Transform>),
    /// An optional, the name of what it holds, and an optional made of that.
    IfPresent(Box<Charged<Value>>, String, Box<Charged<Value>>),
}

/// What a plain value is read from. Reading fails if it has another type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Readable {
    Node(Node),
    Value(Box<Value>),
}

/// The shape of `self` is passed in, so that a rule can be shared by places whose shapes differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ShapeOf {
    This,
    Other(ShapeRef),
}

/// An expression, or a part that runs only sometimes or once for each item. If it succeeds, `cost` is taken from the
/// budget. That is what the server charges for it, beyond what its own parts and helpers take.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Charged<E> {
    pub cost: u64,
    pub expr: E,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Choice<E> {
    pub condition: Bool,
    pub then: Charged<E>,
    pub otherwise: Charged<E>,
}

/// A part of a long condition. Emit gives it a function of its own, since rustc's time for one function grows faster
/// than the function.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Section {
    /// Every variable in scope, by its name in Rust.
    pub variables: Vec<(String, Holding)>,
    pub test: Bool,
}

/// What a variable holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holding {
    Int,
    Text,
    Node,
    Value,
    DeferredValue,
    UnwrappedValue,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variable {
    /// As Rust spells it; no variable in scope has the same.
    pub name: String,
    /// How many binding macros lie between the use and the one that binds it.
    pub depth: usize,
    /// Among that macro's variables.
    pub slot: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Element {
    Always(Value),
    /// An optional, which adds nothing if it is empty.
    IfPresent(Value),
}

/// The head of a loop.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Each {
    pub range: Range,
    /// The names of the one or two things that the range gives on each turn.
    pub variables: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Range {
    /// Gives a node.
    Items(Node),
    /// Gives an integer and a node.
    IndexedItems(Node),
    /// Gives a string.
    Keys(Node),
    /// Gives a string and a node.
    Entries(Node),
    /// Gives a deferred value.
    Elements(Value),
    /// Gives a value and a deferred value.
    Pairs(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quantifier {
    All,
    Exists,
    ExistsOne,
}

/// A loop that builds a list or a map from the turns that `keep` accepts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Transform {
    pub each: Each,
    pub keep: Charged<Bool>,
    pub make: Product,
}

/// What one turn gives.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Product {
    ListItem(Charged<Value>),
    /// A map, all of whose entries are added.
    MapEntries(Charged<Value>),
    KeyAndValue(Charged<[Value; 2]>),
    SortKeyAndItem(Metering, Charged<[Value; 2]>),
}
