//! A conversion in one direction. The types mirror the runtime's, with `S` for a schema and `E` for an expression.

use crdc_core::support::Type;
use crdc_core::support::convert::IDENTITY;

use super::{Program, Schema};

/// Names from a version's root. [`ELEMENT`] stands for the items of a list, or the values of a map.
pub type Path = Vec<String>;
pub const ELEMENT: &str = "*";

/// The way from one version to its neighbour.
pub struct Leg {
    pub from: String,
    pub to: String,
    pub steps: Vec<Step<Path, Program>>,
    /// The lists that have map keys only in `to`, with what `from` calls the keys.
    pub keyed_there: Vec<(Path, Vec<String>)>,
    pub has_hook: bool,
    /// Each field that an entry moves, with that entry as JSON.
    pub moves: Vec<(Path, String)>,
}

pub enum Step<S, E> {
    Enter(String, Vec<Self>),
    Open(Path),
    OpenIfEmpty(Path),
    Keep(Path, Vec<String>),
    KeepOthers(Path, Vec<String>),
    Put(Path, Codec<S, E>),
}

pub enum Codec<S, E> {
    Copy,
    Object(Vec<Step<S, E>>),
    Each(Box<Self>),
    Table(Vec<(String, String)>, Option<Box<Self>>),
    Seconds(i64),
    Duration,
    Wrap(Box<Self>),
    First(Box<Self>),
    ToEntries(Entries<S, E>),
    FromEntries(Entries<S, E>),
    /// With the source's schema.
    Cel(E, S),
    /// The path of a Rust function.
    Hook(String),
    /// With the target's schema.
    Fitting(Box<Self>, S),
}

pub struct Entries<S, E> {
    pub key: String,
    pub value: Option<String>,
    pub each: Box<Codec<S, E>>,
}

impl Schema {
    /// A field, or with [`ELEMENT`] the items or the values.
    pub fn below(&self, name: &str) -> Option<&Schema> {
        let field = self.property(name).filter(|field| !field.marks_only);
        field.or_else(|| self.items.as_deref().or(self.values()).filter(|_| name == ELEMENT))
    }

    pub fn follow(&self, path: &[String]) -> Option<&Schema> {
        path.iter().try_fold(self, |schema, name| schema.below(name))
    }

    /// An object that is no map.
    pub fn is_struct(&self) -> bool {
        self.ty == Type::Object && self.values().is_none()
    }

    /// Two schemas have the same type if they have the same form.
    pub fn form(&self) -> &'static str {
        match self.ty {
            Type::Any => "of any type",
            Type::Boolean => "a boolean",
            Type::Integer => "an integer",
            Type::Number => "a number",
            Type::String => "a string",
            Type::IntOrString => "an integer or a string",
            Type::Array => "a list",
            Type::Object if self.is_struct() => "an object",
            Type::Object => "a map",
        }
    }

    /// The fields that a conversion moves, which a resource's `apiVersion`, `kind` and `metadata` are not.
    pub fn content(&self) -> impl Iterator<Item = (&str, &Schema)> {
        let fields = self.properties.iter().map(|(name, field)| (name.as_str(), field));
        fields.filter(|(name, field)| !(field.marks_only || self.resource && IDENTITY.contains(name)))
    }
}

/// As a `Conversion` document has it.
pub fn spell(path: &[String]) -> String {
    fn step(name: &str) -> super::Step<'_> {
        if name == ELEMENT { super::Step::Items } else { super::Step::Property(name) }
    }
    super::spell(&path.iter().map(|name| step(name)).collect::<Vec<_>>())
}
