//! Type checking: calls of functions and methods.

use crdc_runtime::support::cel::NAMED_FORMATS;

use super::checker::{Checked, Checker};
use super::functions::{OVERLOADS, Overload};
use super::parser::{Expr, Syntax};
use super::types::Ty;
use super::{Constant, Native, Problem, Typed, constants, macros};
use crate::diagnostics::suggestion;

impl<'s> Checker<'s> {
    pub fn call(&mut self, at: usize, target: Option<&Expr<'_>>, function: &str, args: &[Expr<'_>]) -> Checked<'s> {
        let special = match target {
            Some(target) => self.comprehension(at, target, function, args),
            None if function == "has" => Some(self.has(at, args)),
            None => self.operator(at, function, args),
        };
        if let Some(checked) = special {
            return checked;
        }
        let (name, receiver) = match target.map(|target| &target.syntax) {
            Some(Syntax::Name("format"))
                if let (Some(found), []) = (NAMED_FORMATS.iter().position(|known| known.name == function), args) =>
            {
                return (Typed::Constant(Constant::Format(found)), Ty::Opaque("Format"));
            }
            Some(Syntax::Name(space)) if overloads(&format!("{space}.{function}")).next().is_some() => {
                (format!("{space}.{function}"), None)
            }
            Some(_) => (format!(".{function}"), target),
            None => (function.to_owned(), None),
        };
        let mixing = self.mixing;
        self.mixing = mixing || name == ".format";
        let (typed, types): (Vec<_>, Vec<_>) = receiver.into_iter().chain(args).map(|arg| self.check(arg)).unzip();
        let is_literal = matches!(args, [Expr { syntax: Syntax::List(_), .. }]);
        let listed = (name == ".format" && is_literal).then(|| std::mem::take(&mut self.listed));
        self.mixing = mixing;
        if let (Some(listed), Some(Typed::Constant(Constant::String(template)))) = (listed, typed.first())
            && let Err(why) = constants::check_format(template, &listed)
        {
            return self.fail(at, why);
        }
        self.apply(at, args.first().map_or(at, |first| first.at), &name, typed, &types)
    }

    fn apply(
        &mut self,
        at: usize,
        argument_at: usize,
        name: &str,
        mut args: Vec<Typed>,
        types: &[Ty<'s>],
    ) -> Checked<'s> {
        let matching: Vec<_> =
            overloads(name).filter_map(|overload| Some((overload, overload.apply(types)?))).collect();
        let Some((overload, result)) = matching.first().cloned() else {
            return self.fail(at, no_overload(name, types));
        };
        if overload.newer {
            self.warn_newer(at, name.trim_start_matches('.'));
        }
        let result = if matching.iter().all(|(_, other)| *other == result) { result } else { Ty::Dyn };
        match constants::fold(overload.function, &args) {
            Ok(Some(constant)) => return (Typed::Constant(constant), result),
            Ok(None) => {}
            Err(why) => return (self.fail(argument_at, why).0, result),
        }
        if overload.function == "sum" {
            args.push(Typed::Constant(match result {
                Ty::Uint => Constant::Uint(0),
                Ty::Double => Constant::Double(0.0),
                Ty::Duration => Constant::Duration(0),
                _ => Constant::Int(0),
            }));
        }
        // A generic function can hand back a null that the schema allowed; a sum cannot.
        let generic = matches!(overload.result, Ty::Parameter('T' | 'C'));
        let native = [(Ty::Bool, Native::Bool), (Ty::Int, Native::Int), (Ty::String, Native::String)];
        let native = native.into_iter().find(|(ty, _)| *ty == result && !generic).map(|(_, native)| native);
        let metered = matching.iter().any(|(overload, _)| overload.metered);
        (Typed::Call { function: overload.function, args, result: native, metered }, result)
    }

    pub fn warn_newer(&mut self, at: usize, name: &str) {
        let message = format!("`{name}` needs Kubernetes 1.35 or later: a 1.34 server refuses a CRD that uses it");
        self.warnings.push(Problem::new(at, message));
    }

    fn has(&mut self, at: usize, args: &[Expr<'_>]) -> Checked<'s> {
        match args {
            [Expr { at, syntax: Syntax::Select { operand, field, optional: false }, .. }] => {
                (self.select(*at, operand, field, false, true).0, Ty::Bool)
            }
            _ => self.fail(at, "`has` takes one field, as in `has(self.name)`; for a key write `'key' in self`"),
        }
    }
}

fn overloads(name: &str) -> impl Iterator<Item = &'static Overload> {
    OVERLOADS.iter().filter(move |overload| overload.name == name)
}

fn no_overload(name: &str, types: &[Ty<'_>]) -> String {
    let bare = name.trim_start_matches('.');
    let signatures: Vec<_> = overloads(name).map(Overload::signature).collect();
    if !signatures.is_empty() {
        let given = types.iter().map(Ty::to_string).collect::<Vec<_>>().join(", ");
        return format!("type mismatch: `{bare}` cannot take ({given}); it takes {}", signatures.join(" or "));
    }
    let last_word = |name: &'static str| name.rsplit('.').next().unwrap_or(name);
    match OVERLOADS.iter().find(|overload| last_word(overload.name) == bare) {
        Some(other) if other.name.starts_with('.') => format!("`{bare}` is a method: write `value.{bare}(…)`"),
        Some(other) => format!("`{bare}` is a function, not a method: write `{}(…)`", other.name),
        None => {
            let known = OVERLOADS.iter().map(|overload| last_word(overload.name)).chain(macros::NAMES);
            format!("unknown function `{bare}`{}", suggestion(bare, known))
        }
    }
}
