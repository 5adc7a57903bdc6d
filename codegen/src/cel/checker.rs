//! Type checking: names, fields, literals and operators.

use crdc_runtime::support::cel::escape;

use super::parser::{Expr, Syntax};
use super::types::{Object, Ty, field_schema};
use super::{Constant, Environment, OldSelf, Outcome, Problem, Typed};
use crate::diagnostics::suggestion;

const TYPE_NAMES: [&str; 15] = [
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

pub(super) type Checked<'s> = (Typed, Ty<'s>);

pub(super) struct Checker<'s> {
    pub environment: Environment<'s>,
    pub outcome: Outcome,
    /// The variables of the enclosing macros, innermost last.
    pub scope: Vec<(String, Ty<'s>)>,
    /// Inside the arguments of `format`, where a list may mix types.
    pub mixing: bool,
    /// The types of the items of the last list literal.
    pub listed: Vec<Ty<'s>>,
    pub old_self_at: Option<usize>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl<'s> Checker<'s> {
    pub fn new(environment: Environment<'s>, outcome: Outcome) -> Self {
        Self {
            environment,
            outcome,
            scope: Vec::new(),
            mixing: false,
            listed: Vec::new(),
            old_self_at: None,
            problems: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Reports a mistake, and gives something that causes no further ones.
    pub fn fail(&mut self, at: usize, message: impl Into<String>) -> Checked<'s> {
        self.problems.push(Problem::new(at, message));
        (Typed::This, Ty::Dyn)
    }

    pub fn check(&mut self, expr: &Expr<'_>) -> Checked<'s> {
        if let Some(name) = self.type_name(expr) {
            return (Typed::Constant(Constant::Type(name)), Ty::Type);
        }
        match &expr.syntax {
            Syntax::Literal(constant) => (Typed::Constant(constant.clone()), literal_type(constant)),
            Syntax::Name(name) => self.variable(expr.at, name),
            Syntax::Select { operand, field, optional } => self.select(expr.at, operand, field, *optional, false),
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
                (
                    Typed::OldSelf { optional: optional && self.outcome == Outcome::Bool },
                    if optional { own.optional() } else { own },
                )
            }
            ("oldSelf", OldSelf::Absent) => self.fail(at, "there is no `oldSelf` here"),
            _ => {
                let known = || self.scope.iter().map(|(variable, _)| variable.as_str()).chain(["self", "oldSelf"]);
                let is_field = field_schema(self.environment.schema, name).is_some();
                let hint = if is_field { format!("; did you mean `self.{name}`?") } else { suggestion(name, known()) };
                self.fail(at, format!("unknown name `{name}`{hint}"))
            }
        }
    }

    /// `operand.field`, `operand.?field`, or `has(operand.field)` if `test`.
    pub fn select(&mut self, at: usize, operand: &Expr<'_>, field: &str, optional: bool, test: bool) -> Checked<'s> {
        let (operand, ty) = self.check(operand);
        let (container, wrapped) = unwrap_optional(ty);
        let (name, ty) = match container {
            Ty::Object(object) => match property(object, field) {
                Ok(found) => found,
                Err(message) => return self.fail(at, message),
            },
            Ty::Map(_, value) => (field.to_owned(), *value),
            Ty::Dyn | Ty::Free => (field.to_owned(), Ty::Dyn),
            other => return self.fail(at, format!("{other} has no fields, so no `{field}`")),
        };
        let (operand, spelling) = (Box::new(operand), field.to_owned());
        if optional && !test {
            return (
                Typed::Index { operand, key: Box::new(Typed::Constant(Constant::String(spelling))), optional },
                ty.optional(),
            );
        }
        (
            Typed::Select { operand, name, spelling, test },
            if test {
                Ty::Bool
            } else if wrapped {
                ty.optional()
            } else {
                ty
            },
        )
    }

    /// Checks one more entry of a literal, and widens the type that the entries have in common.
    fn widen(&mut self, common: &mut Ty<'s>, expr: &Expr<'_>, optional: bool) -> Checked<'s> {
        let (typed, mut ty) = self.check(expr);
        if optional {
            ty = match ty {
                Ty::Optional(value) => *value,
                Ty::Dyn | Ty::Free => Ty::Dyn,
                other => self.fail(expr.at, format!("`?` needs an optional, found {other}")).1,
            };
        }
        let is_loose = |ty: &Ty<'_>| matches!(ty, Ty::Dyn | Ty::Null);
        let unlike = *common != ty && ![&*common, &ty].contains(&&Ty::Free) && (is_loose(common) || is_loose(&ty));
        if unlike && !self.mixing && common.join(&ty).is_some() {
            let message =
                format!("the server refuses a literal that mixes {common} and {ty}; wrap each entry in dyn()");
            self.warnings.push(Problem::new(expr.at, message));
        }
        *common = common.join(&ty).unwrap_or_else(|| {
            if !self.mixing {
                self.fail(expr.at, format!("a literal's entries must have one type: expected {common}, found {ty}"));
            }
            Ty::Dyn
        });
        (typed, ty)
    }

    fn list(&mut self, items: &[(Expr<'_>, bool)]) -> Checked<'s> {
        let mut common = Ty::Free;
        let (typed, types): (Vec<_>, _) =
            items.iter().map(|(item, optional)| self.widen(&mut common, item, *optional)).unzip();
        self.listed = types;
        let items: Vec<_> = typed.into_iter().zip(items.iter().map(|(_, optional)| *optional)).collect();
        let constant = |item: &(Typed, bool)| {
            if let (Typed::Constant(constant), false) = item { Some(constant.clone()) } else { None }
        };
        let folded = items.iter().map(constant).collect::<Option<_>>().map(Constant::List);
        (folded.map_or(Typed::List(items), Typed::Constant), common.list())
    }

    fn map(&mut self, entries: &[(Expr<'_>, Expr<'_>, bool)]) -> Checked<'s> {
        let (mut keys, mut values) = (Ty::Free, Ty::Free);
        let entry = |(key, value, optional): &(Expr<'_>, Expr<'_>, bool)| {
            (self.widen(&mut keys, key, false).0, self.widen(&mut values, value, *optional).0, *optional)
        };
        (Typed::Map(entries.iter().map(entry).collect()), keys.map_to(values))
    }

    /// The operators that are not in the table of functions; `None` for any other name.
    pub fn operator(&mut self, at: usize, symbol: &str, args: &[Expr<'_>]) -> Option<Checked<'s>> {
        const SYMBOLS: [&str; 13] = ["!", "&&", "||", "?", "[", "[?", "in", "==", "!=", "<", "<=", ">", ">="];
        let symbol = SYMBOLS.into_iter().find(|known| *known == symbol)?;
        if matches!(symbol, "!" | "&&" | "||") {
            return Some((Typed::Operator(symbol, args.iter().map(|arg| self.condition(arg)).collect()), Ty::Bool));
        }
        let [condition @ .., left, right] = args else { return None };
        let mut operands: Vec<_> = condition.iter().map(|condition| self.condition(condition)).collect();
        let ((left, a), (right, b)) = (self.check(left), self.check(right));
        let is_number = |ty: &Ty<'_>| matches!(ty, Ty::Int | Ty::Uint | Ty::Double);
        let result = match (symbol, &b) {
            ("?", _) => a.join(&b),
            ("[" | "[?", _) => index_type(a.clone(), &b, symbol == "[?"),
            ("in", Ty::List(member) | Ty::Map(member, _)) => a.join(member).map(|_| Ty::Bool),
            ("in", _) => b.is_open().then_some(Ty::Bool),
            ("==" | "!=", _) => a.join(&b).map(|_| Ty::Bool),
            _ => (a.is_comparable() && b.is_comparable() && (a.join(&b).is_some() || is_number(&a) && is_number(&b)))
                .then_some(Ty::Bool),
        };
        let Some(result) = result else {
            let hint = match (&a, &b) {
                (Ty::Object(_), Ty::Object(_)) => ": objects at different places have different types",
                _ if is_number(&a) && is_number(&b) => "; convert one with int() or double()",
                (_, Ty::Null) => "; test for a field with has()",
                _ => "",
            };
            let action = match symbol {
                "?" => "the branches of `? :` differ:".to_owned(),
                "[" | "[?" => "cannot index:".to_owned(),
                _ => format!("`{symbol}` cannot take"),
            };
            return Some(self.fail(at, format!("type mismatch: {action} {a} and {b}{hint}")));
        };
        if symbol.starts_with('[') {
            return Some((
                Typed::Index { operand: Box::new(left), key: Box::new(right), optional: symbol == "[?" },
                result,
            ));
        }
        operands.extend([left, right]);
        Some((Typed::Operator(symbol, operands), result))
    }
}

fn unwrap_optional(ty: Ty<'_>) -> (Ty<'_>, bool) {
    if let Ty::Optional(inner) = ty { (*inner, true) } else { (ty, false) }
}

fn index_type<'s>(container: Ty<'s>, key: &Ty<'s>, optional: bool) -> Option<Ty<'s>> {
    let (container, wrapped) = unwrap_optional(container);
    let value = match container {
        Ty::List(items) => key.join(&Ty::Int).map(|_| *items)?,
        Ty::Map(keys, values) => key.join(&keys).map(|_| *values)?,
        other => other.is_open().then_some(Ty::Dyn)?,
    };
    Some(if optional || wrapped { value.optional() } else { value })
}

/// The property that a rule spells `field`, and its type.
fn property<'s>(Object(object): Object<'s>, field: &str) -> Result<(String, Ty<'s>), String> {
    let implied = ["apiVersion", "kind", "metadata"].into_iter().filter(|_| object.resource);
    let names = || object.properties.iter().map(|(name, _)| name.as_str()).chain(implied.clone());
    let spelt = |name: &&str| {
        *name == field && !field.contains("__")
            || field.contains("__") && escape(name).is_some_and(|spelling| spelling == field)
    };
    match names().find(spelt).and_then(|name| Some((name, field_schema(object, name)?))) {
        Some((name, schema)) => Ty::of(schema)
            .map(|ty| (name.to_owned(), ty))
            .ok_or_else(|| format!("rules cannot read `{field}`, which has no `type`")),
        None => {
            let spellings: Vec<_> = names().filter_map(escape).collect();
            Err(format!("unknown field `{field}`{}", suggestion(field, spellings.iter().map(AsRef::as_ref))))
        }
    }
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
