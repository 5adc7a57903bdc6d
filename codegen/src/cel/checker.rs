//! Type checking: names, fields and literals.

use std::collections::HashMap;

use crdc_core::Release;
use crdc_core::support::Change;
use crdc_core::support::cel::{RESERVED, escape};

use super::mistake::Mistake;
use super::overloads::Signature;
use super::parser::{self, Entry, Expr, Syntax};
use super::types::{Object, Ty};
use crate::diagnostics::{Hints, suggestion};
use crate::model::{Constant, Element, Macro, Schema, Selection, Typed};

/// The server's limit, in characters.
const MAX_LENGTH: usize = 100_000;
/// Each `.map(x, {x: x})` doubles a type, so a short rule could fill the memory.
const MAX_TYPE_PARTS: usize = 1000;

pub(super) const TYPE_NAMES: [&str; 15] = [
    "bool",
    "int",
    "uint",
    "double",
    "string",
    "bytes",
    "list",
    "map",
    "null_type",
    "type",
    "optional_type",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "net.IP",
    "net.CIDR",
];

/// How an expression may use `oldSelf`.
#[derive(Clone, Copy, PartialEq)]
pub enum OldSelf {
    Absent,
    Plain,
    Optional,
}

#[derive(Clone, Copy)]
pub struct Environment<'s> {
    /// Of `self`.
    pub schema: &'s Schema,
    pub old_self: OldSelf,
    /// The server that must take the expression in a new CRD. None ever sees an extension's.
    pub server: Option<Release>,
}

/// What an expression must give.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Bool,
    String,
    /// What a field can hold, which its caller checks.
    Value,
}

/// What the cost estimate needs to know about the parts of an expression, by their places in its text.
#[derive(Default)]
pub(super) struct Annotations<'s> {
    pub types: HashMap<usize, Ty<'s>>,
    /// All that a call's arguments can match.
    pub overloads: HashMap<usize, Vec<&'static Signature>>,
    /// With the number of variables.
    pub macros: HashMap<usize, (Macro, usize)>,
}

pub(super) type Checked<'s> = (Typed, Ty<'s>);

pub(super) struct Checker<'s> {
    pub environment: Environment<'s>,
    pub outcome: Expected,
    /// The variables of the enclosing macros, innermost last.
    pub scope: Vec<(String, Ty<'s>)>,
    /// Inside the arguments of `format`, and in a conversion, where a literal may mix types.
    pub mixing: bool,
    /// The types of the items of the last list literal.
    pub listed: Vec<Ty<'s>>,
    pub old_self_at: Option<usize>,
    pub problems: Vec<Mistake>,
    /// How many mistakes were found before this expression.
    pub earlier_mistakes: usize,
    /// What crdc can compile, but the server refuses.
    pub refusals: Vec<Mistake>,
    /// Kept only if someone sets it.
    pub annotations: Option<Annotations<'s>>,
}

impl<'s> Checker<'s> {
    pub fn new(environment: Environment<'s>, outcome: Expected) -> Self {
        Self {
            environment,
            outcome,
            scope: Vec::new(),
            mixing: outcome == Expected::Value,
            listed: Vec::new(),
            old_self_at: None,
            problems: Vec::new(),
            earlier_mistakes: 0,
            refusals: Vec::new(),
            annotations: None,
        }
    }

    /// `None` if the text cannot be parsed. The tree is sound only if `problems` stays empty.
    pub fn check_source(&mut self, source: &str) -> Option<Checked<'s>> {
        let parsed = if Ty::of(self.environment.schema).is_none() {
            Err(Mistake::new(0, "a value without a `type` cannot have rules"))
        } else if source.chars().count() > MAX_LENGTH {
            Err(Mistake::new(0, "a rule may have at most 100,000 characters"))
        } else {
            parser::parse(source)
        };
        let expr = match parsed {
            Ok(expr) => expr,
            Err(problem) => {
                self.problems.push(problem);
                return None;
            }
        };
        let (typed, ty) = self.check(&expr);
        let wanted = match self.outcome {
            Expected::Bool => Ty::Bool,
            Expected::String => Ty::String,
            Expected::Value => return Some((typed, ty)),
        };
        if ty != wanted && self.problems.is_empty() {
            self.problems.push(Mistake::new(0, format!("the result must be a {wanted}, not {ty}")));
        }
        Some((typed, ty))
    }

    /// Reports a mistake, and gives something that causes no further ones.
    pub fn fail(&mut self, at: usize, message: impl Into<String>) -> Checked<'s> {
        self.problems.push(Mistake::new(at, message));
        (Typed::This, Ty::Dyn)
    }

    fn refuse(&mut self, at: usize, message: String) {
        if self.environment.server.is_some() {
            self.refusals.push(Mistake::new(at, message));
        }
    }

    /// Notes a refusal unless the server has what `subject` needs.
    pub fn require(&mut self, at: usize, subject: &str, change: Change) {
        if let Some(server) = self.environment.server
            && !server.has(change)
        {
            let since = change.since();
            self.refuse(
                at,
                format!("{subject} needs Kubernetes {since} or later: a {server} server refuses a CRD that uses it"),
            );
        }
    }

    pub fn check(&mut self, expr: &Expr<'_>) -> Checked<'s> {
        let (mut typed, mut ty) = self.check_syntax(expr);
        if ty.parts() > MAX_TYPE_PARTS {
            (typed, ty) = self.fail(expr.at, "the type of this value has more than 1,000 parts");
        }
        if let Some(annotations) = &mut self.annotations {
            annotations.types.insert(expr.at, ty.clone());
        }
        (typed, ty)
    }

    fn check_syntax(&mut self, expr: &Expr<'_>) -> Checked<'s> {
        if let Some(name) = self.type_name(expr) {
            return (Typed::Constant(Constant::Type(name)), Ty::Type);
        }
        match &expr.syntax {
            Syntax::Literal(constant) => (Typed::Constant(constant.clone()), literal_type(constant)),
            Syntax::Name(name) => self.variable(expr.at, name),
            Syntax::Select { operand, field, optional } => self.select(expr.at, operand, field, *optional),
            Syntax::Index { operand, key, optional } => self.index(expr.at, operand, key, *optional),
            Syntax::Not(operand) => (Typed::Not(Box::new(self.condition(operand))), Ty::Bool),
            Syntax::Binary(operator, left, right) => self.binary(expr.at, *operator, left, right),
            Syntax::Conditional { condition, then, otherwise } => self.conditional(expr.at, condition, then, otherwise),
            Syntax::Call { target, function, args } => self.call(expr.at, target.as_deref(), function, args),
            Syntax::List(items) => self.list(items),
            Syntax::Map(entries) => self.map(entries),
        }
    }

    pub fn condition(&mut self, expr: &Expr<'_>) -> Typed {
        let (typed, ty) = self.check(expr);
        if ty.join(&Ty::Bool).is_none() {
            self.fail(expr.at, format!("expected a bool, found {ty}"));
        }
        typed
    }

    fn type_name(&self, expr: &Expr<'_>) -> Option<&'static str> {
        fn spells(expr: &Expr<'_>, name: &str) -> bool {
            match (&expr.syntax, name.rsplit_once('.')) {
                (Syntax::Name(written), None) => *written == name,
                (Syntax::Select { operand, field, .. }, Some((before, last))) => {
                    *field == last && spells(operand, before)
                }
                _ => false,
            }
        }
        TYPE_NAMES
            .into_iter()
            .find(|name| spells(expr, name) && self.scope.iter().all(|(variable, _)| variable != name))
    }

    fn variable(&mut self, at: usize, name: &str) -> Checked<'s> {
        if let Some((_, ty)) = self.scope.iter().rfind(|(variable, _)| variable == name) {
            return (Typed::Variable(name.to_owned()), ty.clone());
        }
        let own = Ty::of(self.environment.schema).unwrap_or(Ty::Dyn);
        match (name, self.environment.old_self) {
            ("self", _) => (Typed::This, own),
            ("oldSelf", OldSelf::Plain | OldSelf::Optional) => {
                self.old_self_at.get_or_insert(at);
                let optional = self.environment.old_self == OldSelf::Optional;
                // In a messageExpression the server declares it optional, but binds the plain value.
                let typed = Typed::OldSelf { optional: optional && self.outcome == Expected::Bool };
                (typed, if optional { own.optional() } else { own })
            }
            ("oldSelf", OldSelf::Absent) => self.fail(at, "there is no `oldSelf` here"),
            _ => {
                let known = || self.scope.iter().map(|(variable, _)| variable.as_str()).chain(["self", "oldSelf"]);
                let is_field = self.environment.schema.visible_property(name).is_some();
                let hint = if is_field { format!("; did you mean `self.{name}`?") } else { suggestion(name, known()) };
                self.fail(at, format!("unknown name `{name}`{hint}"))
            }
        }
    }

    /// `operand.field` or `operand.?field`.
    fn select(&mut self, at: usize, operand: &Expr<'_>, field: &str, optional: bool) -> Checked<'s> {
        let (selection, ty) = match self.selection(at, operand, field, optional) {
            Ok(found) => found,
            Err(message) => return self.fail(at, message),
        };
        if !optional {
            return (Typed::Select(Box::new(selection)), ty);
        }
        let key = Box::new(Typed::Constant(Constant::String(selection.spelling)));
        (Typed::Index { operand: Box::new(selection.operand), key, optional }, ty)
    }

    /// A field and its type, which is an optional if the operand is one or `optional` asks.
    pub fn selection(
        &mut self,
        at: usize,
        operand: &Expr<'_>,
        field: &str,
        optional: bool,
    ) -> Result<(Selection, Ty<'s>), String> {
        let (operand, container) = self.check(operand);
        let optional = optional || container.is_optional();
        let (name, ty) = match container.unwrapped() {
            Ty::Object(object) => {
                if RESERVED.contains(&field) {
                    self.require(at, &format!("`{field}`, for `__{field}__`,"), Change::UnescapedReservedWords);
                }
                property(object, field, Hints::after(self.earlier_mistakes + self.problems.len()))?
            }
            Ty::Map(_, value) => (field.to_owned(), *value),
            Ty::Dyn | Ty::Free => (field.to_owned(), Ty::Dyn),
            other => return Err(format!("{other} has no fields, so no `{field}`")),
        };
        Ok((Selection { operand, name, spelling: field.to_owned() }, if optional { ty.optional() } else { ty }))
    }

    /// Checks one more part of a literal, and widens the type that the parts have in common.
    fn widen(&mut self, common: &mut Ty<'s>, expr: &Expr<'_>, optional: bool) -> Checked<'s> {
        let (typed, mut ty) = self.check(expr);
        if optional {
            ty = match ty {
                Ty::Optional(value) => *value,
                Ty::Dyn | Ty::Free => Ty::Dyn,
                other => self.fail(expr.at, format!("`?` needs an optional, found {other}")).1,
            };
        }
        let Some(joined) = common.join(&ty) else {
            if !self.mixing {
                self.fail(expr.at, format!("a literal's entries must have one type: expected {common}, found {ty}"));
            }
            *common = Ty::Dyn;
            return (typed, ty);
        };
        let is_loose = |ty: &Ty<'_>| matches!(ty, Ty::Dyn | Ty::Null);
        let differ = *common != ty && *common != Ty::Free && ty != Ty::Free;
        if differ && (is_loose(common) || is_loose(&ty)) && !self.mixing {
            let message =
                format!("the server refuses a literal that mixes {common} and {ty}; wrap each entry in dyn()");
            self.refuse(expr.at, message);
        }
        *common = joined;
        (typed, ty)
    }

    fn list(&mut self, items: &[Entry<'_>]) -> Checked<'s> {
        let mut common = Ty::Free;
        let mut elements = Vec::new();
        let mut types = Vec::new();
        for item in items {
            let (value, ty) = self.widen(&mut common, &item.value, item.optional);
            elements.push(Element { value, optional: item.optional });
            types.push(ty);
        }
        self.listed = types;
        let constant = |element: &Element| match element {
            Element { value: Typed::Constant(constant), optional: false } => Some(constant.clone()),
            _ => None,
        };
        match elements.iter().map(constant).collect() {
            Some(constants) => (Typed::Constant(Constant::List(constants)), common.list()),
            None => (Typed::List(elements), common.list()),
        }
    }

    fn map(&mut self, entries: &[(Expr<'_>, Entry<'_>)]) -> Checked<'s> {
        let mut keys = Ty::Free;
        let mut values = Ty::Free;
        let mut typed = Vec::new();
        for (key, entry) in entries {
            let (key, _) = self.widen(&mut keys, key, false);
            let (value, _) = self.widen(&mut values, &entry.value, entry.optional);
            typed.push((key, Element { value, optional: entry.optional }));
        }
        (Typed::Map(typed), keys.map_to(values))
    }
}

/// The property that a rule spells `field`, and its type.
fn property<'s>(Object(object): Object<'s>, field: &str, hints: Hints) -> Result<(String, Ty<'s>), String> {
    let is_spelt_so = |name: &&str| {
        if field.contains("__") { escape(name).is_some_and(|spelling| spelling == field) } else { *name == field }
    };
    if let Some(name) = object.visible_names().find(is_spelt_so)
        && let Some(schema) = object.visible_property(name)
    {
        let ty = Ty::of(schema).ok_or_else(|| format!("rules cannot read `{field}`, which has no `type`"))?;
        return Ok((name.to_owned(), ty));
    }
    if hints == Hints::Spared {
        return Err(format!("unknown field `{field}`"));
    }
    let spellings: Vec<_> = object.visible_names().filter_map(escape).collect();
    Err(format!("unknown field `{field}`{}", suggestion(field, spellings.iter().map(AsRef::as_ref))))
}

fn literal_type(constant: &Constant) -> Ty<'static> {
    match constant {
        Constant::Null => Ty::Null,
        Constant::Bool(_) => Ty::Bool,
        Constant::Int(_) => Ty::Int,
        Constant::Uint(_) => Ty::Uint,
        Constant::Double(_) => Ty::Double,
        Constant::String(_) => Ty::String,
        Constant::Bytes(_) => Ty::Bytes,
        _ => Ty::Dyn,
    }
}
