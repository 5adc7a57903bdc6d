//! Type checking: the macros that bind variables.

use super::checker::{Checked, Checker};
use super::parser::{Expr, Syntax};
use super::types::Ty;
use super::{Kind, Loop, Typed};

pub(super) const NAMES: [&str; 13] = [
    "has",
    "all",
    "exists",
    "exists_one",
    "existsOne",
    "map",
    "filter",
    "transformList",
    "transformMap",
    "transformMapEntry",
    "sortBy",
    "optMap",
    "optFlatMap",
];

impl<'s> Checker<'s> {
    /// `None` if the call is not a macro.
    pub fn comprehension(&mut self, at: usize, range: &Expr<'_>, name: &str, args: &[Expr<'_>]) -> Option<Checked<'s>> {
        let (kind, variables) = match (name, args.len()) {
            ("optMap" | "optFlatMap", 2) => return Some(self.if_present(range, args, name == "optFlatMap")),
            ("all", count @ (2 | 3)) => (Kind::All, count - 1),
            ("exists", count @ (2 | 3)) => (Kind::Exists, count - 1),
            ("exists_one", count @ (2 | 3)) | ("existsOne", count @ 3) => (Kind::ExistsOne, count - 1),
            ("filter", 2) => (Kind::Filter, 1),
            ("map", 2 | 3) => (Kind::List, 1),
            ("sortBy", 2) => (Kind::SortBy, 1),
            ("transformList", 3 | 4) => (Kind::List, 2),
            ("transformMap", 3 | 4) => (Kind::Map, 2),
            ("transformMapEntry", 3 | 4) => (Kind::MapEntry, 2),
            _ if NAMES[1..].contains(&name) => {
                return Some(self.fail(at, format!("`{name}` cannot take {} arguments", args.len())));
            }
            _ => return None,
        };
        let (range_typed, range_type) = self.check(range);
        let (key, value) = match range_type {
            Ty::List(items) => (if variables == 1 { *items.clone() } else { Ty::Int }, *items),
            Ty::Map(key, value) if kind != Kind::SortBy => (*key, *value),
            Ty::Dyn | Ty::Free => (Ty::Dyn, Ty::Dyn),
            other => (self.fail(at, format!("type mismatch: `{name}` cannot range over {other}")).1, Ty::Dyn),
        };
        let (names, [filter @ .., body]) = args.split_at(variables) else { return None };
        let variables: Vec<_> = names.iter().map(|name| self.variable_name(name)).collect();
        if variables.len() == 2 && variables[0] == variables[1] {
            self.fail(names[1].at, "the two variables need different names");
        }
        let depth = self.scope.len();
        self.scope.extend(variables.iter().cloned().zip([key.clone(), value]));
        let filter = filter.first().map(|filter| self.condition(filter));
        let is_test = matches!(kind, Kind::All | Kind::Exists | Kind::ExistsOne | Kind::Filter);
        let (typed, ty) = if is_test { (self.condition(body), Ty::Bool) } else { self.check(body) };
        self.scope.truncate(depth);
        let result = match (kind, ty) {
            (Kind::All | Kind::Exists | Kind::ExistsOne, _) => Ty::Bool,
            (Kind::Filter, _) => key.list(),
            (Kind::List, ty) => ty.list(),
            (Kind::Map, ty) => key.map_to(ty),
            (Kind::MapEntry, ty @ Ty::Map(..)) => ty,
            (Kind::MapEntry, ty) if ty.is_open() => Ty::Dyn.map_to(Ty::Dyn),
            (Kind::SortBy, ty) if ty.is_comparable() => {
                self.warn_newer(at, name);
                key.list()
            }
            (_, ty) => self.fail(body.at, format!("type mismatch: `{name}` cannot use {ty}")).1,
        };
        Some((Typed::Loop(Box::new(Loop { kind, range: range_typed, variables, filter, body: typed })), result))
    }

    fn variable_name(&mut self, expr: &Expr<'_>) -> String {
        if let Syntax::Name(name) = expr.syntax {
            return name.to_owned();
        }
        self.fail(expr.at, "expected the name of a new variable");
        format!("@{}", expr.at)
    }

    fn if_present(&mut self, optional: &Expr<'_>, args: &[Expr<'_>], flat: bool) -> Checked<'s> {
        let (typed, ty) = self.check(optional);
        let inner = match ty {
            Ty::Optional(inner) => *inner,
            Ty::Dyn | Ty::Free => Ty::Dyn,
            other => self.fail(optional.at, format!("type mismatch: expected an optional, found {other}")).1,
        };
        let variable = self.variable_name(&args[0]);
        self.scope.push((variable.clone(), inner));
        let (mut body, mut ty) = self.check(&args[1]);
        self.scope.pop();
        if !flat {
            (body, ty) = (
                Typed::Call { function: "optional_of", args: vec![body], result: None, metered: false },
                ty.optional(),
            );
        } else if !ty.is_open() && !matches!(ty, Ty::Optional(_)) {
            return self.fail(args[1].at, format!("type mismatch: `optFlatMap` must give an optional, not {ty}"));
        }
        (Typed::IfPresent { optional: Box::new(typed), variable, body: Box::new(body) }, ty)
    }
}
