//! Type checking: the macros that bind variables.

use crdc_core::support::Change;

use super::checker::{Checked, Checker};
use super::parser::{Expr, Syntax};
use super::types::Ty;
use crate::functions::{Charge, Function};
use crate::model::{Call, Comprehension, Macro, Metering, Typed};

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

/// What the body of `optMap` or `optFlatMap` gives.
enum Mapped {
    Value,
    Optional,
}

impl<'s> Checker<'s> {
    /// `None` if the call is not a macro.
    pub fn comprehension(&mut self, at: usize, range: &Expr<'_>, name: &str, args: &[Expr<'_>]) -> Option<Checked<'s>> {
        let (form, variables) = match (name, args.len()) {
            ("optMap", 2) => return Some(self.if_present(range, args, Mapped::Value)),
            ("optFlatMap", 2) => return Some(self.if_present(range, args, Mapped::Optional)),
            ("all", count @ (2 | 3)) => (Macro::All, count - 1),
            ("exists", count @ (2 | 3)) => (Macro::Exists, count - 1),
            ("exists_one", count @ (2 | 3)) | ("existsOne", count @ 3) => (Macro::ExistsOne, count - 1),
            ("filter", 2) => (Macro::Filter, 1),
            ("map", 2 | 3) => (Macro::TransformList, 1),
            ("sortBy", 2) => (Macro::SortBy, 1),
            ("transformList", 3 | 4) => (Macro::TransformList, 2),
            ("transformMap", 3 | 4) => (Macro::TransformMap, 2),
            ("transformMapEntry", 3 | 4) => (Macro::TransformMapEntry, 2),
            _ if NAMES[1..].contains(&name) => {
                return Some(self.fail(at, format!("`{name}` cannot take {} arguments", args.len())));
            }
            _ => return None,
        };
        if variables == 2 {
            self.require(at, &format!("`{name}` with two variables"), Change::TwoVariableMacros);
        }
        if let Some(annotations) = &mut self.annotations {
            annotations.macros.insert(at, (form, variables));
        }
        let (range_typed, range_type) = self.check(range);
        let (key, value) = match range_type {
            Ty::List(items) => (if variables == 1 { *items.clone() } else { Ty::Int }, *items),
            Ty::Map(key, value) if form != Macro::SortBy => (*key, *value),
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
        let is_test = matches!(form, Macro::All | Macro::Exists | Macro::ExistsOne | Macro::Filter);
        let (typed, ty) = if is_test { (self.condition(body), Ty::Bool) } else { self.check(body) };
        self.scope.truncate(depth);
        let sorting = if ty.is_open() { Metering::Free } else { Metering::Metered };
        let result = match (form, ty) {
            (Macro::All | Macro::Exists | Macro::ExistsOne, _) => Ty::Bool,
            (Macro::Filter, _) => key.list(),
            (Macro::TransformList, ty) => ty.list(),
            (Macro::TransformMap, ty) => key.map_to(ty),
            (Macro::TransformMapEntry, ty @ Ty::Map(..)) => ty,
            (Macro::TransformMapEntry, ty) if ty.is_open() => Ty::Dyn.map_to(Ty::Dyn),
            (Macro::SortBy, ty) if ty.is_comparable() => {
                self.require(at, "`sortBy`", Change::ListsLibrary);
                key.list()
            }
            (_, ty) => self.fail(body.at, format!("type mismatch: `{name}` cannot use {ty}")).1,
        };
        let comprehension = Comprehension { form, range: range_typed, variables, filter, body: typed, sorting };
        Some((Typed::Comprehension(Box::new(comprehension)), result))
    }

    fn variable_name(&mut self, expr: &Expr<'_>) -> String {
        if let Syntax::Name(name) = expr.syntax {
            return name.to_owned();
        }
        self.fail(expr.at, "expected the name of a new variable");
        format!("@{}", expr.at)
    }

    fn if_present(&mut self, optional: &Expr<'_>, args: &[Expr<'_>], mapped: Mapped) -> Checked<'s> {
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
        match mapped {
            Mapped::Value => {
                body = Typed::Call(Call {
                    function: Function::OptionalOf,
                    args: vec![body],
                    result: None,
                    charge: Charge::Fixed,
                    metering: Metering::Metered,
                });
                ty = ty.optional();
            }
            Mapped::Optional if ty.is_open() || ty.is_optional() => {}
            Mapped::Optional => {
                return self.fail(args[1].at, format!("type mismatch: `optFlatMap` must give an optional, not {ty}"));
            }
        }
        (Typed::IfPresent { optional: Box::new(typed), variable, body: Box::new(body) }, ty)
    }
}
