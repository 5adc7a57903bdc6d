//! Type checking: calls of functions and methods.

use crdc_core::support::Change;
use crdc_core::support::cel::NAMED_FORMATS;

use super::checker::{Checked, Checker};
use super::overloads::{self, SIGNATURES, Signature};
use super::parser::{Expr, Syntax};
use super::types::Ty;
use super::{constants, macros};
use crate::diagnostics::suggestion;
use crate::functions::{Charge, Function, Pricing};
use crate::model::{Call, Constant, Float, Metering, Native, Typed};

impl<'s> Checker<'s> {
    pub fn call(&mut self, at: usize, target: Option<&Expr<'_>>, function: &str, args: &[Expr<'_>]) -> Checked<'s> {
        let Some(target) = target else {
            return if function == "has" { self.has(at, args) } else { self.function(at, function, None, args) };
        };
        if let Some(checked) = self.comprehension(at, target, function, args) {
            return checked;
        }
        if let Syntax::Name(space) = target.syntax {
            let named_format = NAMED_FORMATS.iter().position(|known| known.name == function);
            if let ("format", Some(position), []) = (space, named_format, args) {
                self.require(at, &format!("`format.{function}`"), Change::FormatLibrary);
                return (Typed::Constant(Constant::Format(position)), Ty::Opaque("Format"));
            }
            let qualified = format!("{space}.{function}");
            if overloads::named(&qualified).next().is_some() {
                return self.function(at, &qualified, None, args);
            }
        }
        self.function(at, &format!(".{function}"), Some(target), args)
    }

    /// `name` is as the table of functions spells it.
    fn function(&mut self, at: usize, name: &str, receiver: Option<&Expr<'_>>, args: &[Expr<'_>]) -> Checked<'s> {
        let is_format = overloads::named(name).any(|signature| signature.function == Function::Format);
        let was_mixing = self.mixing;
        self.mixing |= is_format;
        let (typed, types): (Vec<_>, Vec<_>) = receiver.into_iter().chain(args).map(|arg| self.check(arg)).unzip();
        self.mixing = was_mixing;
        if is_format
            && let [Expr { syntax: Syntax::List(_), .. }] = args
            && let Some(template) = typed[0].as_constant_string()
            && let Err(why) = constants::check_format(template, &self.listed)
        {
            return self.fail(at, why);
        }
        if is_format
            && receiver.is_some_and(|text| !matches!(text.syntax, Syntax::Literal(_)))
            && self.environment.server.is_some_and(|server| server.has(Change::ComputedFormatCrashes))
        {
            self.require(at, "`format` on a text that is not a literal", Change::ComputedFormatMended);
        }
        let argument_at = args.first().map_or(at, |first| first.at);
        self.apply(at, argument_at, name, typed, &types)
    }

    fn apply(
        &mut self,
        at: usize,
        argument_at: usize,
        name: &str,
        mut args: Vec<Typed>,
        types: &[Ty<'s>],
    ) -> Checked<'s> {
        // A `dyn` argument can match several overloads, among which the helper chooses when it runs.
        let matching: Vec<_> =
            overloads::named(name).filter_map(|signature| Some((signature, signature.apply(types)?))).collect();
        let Some((signature, result)) = matching.first().cloned() else {
            return self.fail(at, no_overload(name, types));
        };
        if let Some(change) = signature.needs {
            self.require(at, &format!("`{}`", name.trim_start_matches('.')), change);
        }
        if let Some(annotations) = &mut self.annotations {
            annotations.overloads.insert(at, matching.iter().map(|(signature, _)| *signature).collect());
        }
        let result = if matching.iter().all(|(_, other)| *other == result) { result } else { Ty::Dyn };
        match constants::fold(signature.function, &args) {
            Ok(Some(constant)) => return (Typed::Constant(constant), result),
            Ok(None) => {}
            Err(why) => return (self.fail(argument_at, why).0, result),
        }
        if signature.function == Function::Sum {
            args.push(Typed::Constant(zero(&result)));
        }
        let overloads: Vec<_> = matching.iter().map(|&(signature, _)| signature).collect();
        let (charge, metering) = price(&overloads, types);
        let call = Call { function: signature.function, args, result: native(signature, &result), charge, metering };
        (Typed::Call(call), result)
    }

    fn has(&mut self, at: usize, args: &[Expr<'_>]) -> Checked<'s> {
        let [Expr { at: field_at, syntax: Syntax::Select { operand, field, optional: false }, .. }] = args else {
            return self.fail(at, "`has` takes one field, as in `has(self.name)`; for a key write `'key' in self`");
        };
        match self.selection(*field_at, operand, field, false) {
            Ok((selection, _)) => (Typed::Has(Box::new(selection)), Ty::Bool),
            Err(message) => (self.fail(*field_at, message).0, Ty::Bool),
        }
    }
}

/// What the server charges for a call that any of `overloads` may answer.
fn price(overloads: &[&Signature], types: &[Ty<'_>]) -> (Charge, Metering) {
    let mut charge = Charge::Fixed;
    let mut metering = Metering::Metered;
    for overload in overloads {
        match overload.pricing {
            Pricing::IfChosen if overloads.len() > 1 || overload.stands_for_several(types) => metering = Metering::Free,
            _ if overload.charge == Charge::Metered => charge = Charge::Metered,
            _ => {}
        }
    }
    (charge, metering)
}

/// The sum of an empty list.
fn zero(ty: &Ty<'_>) -> Constant {
    match ty {
        Ty::Uint => Constant::Uint(0),
        Ty::Double => Constant::Double(Float(0.0)),
        Ty::Duration => Constant::Duration(0),
        _ => Constant::Int(0),
    }
}

fn native(signature: &Signature, result: &Ty<'_>) -> Option<Native> {
    match result {
        // A generic function can hand back a null that the schema allowed; a sum cannot.
        _ if matches!(signature.result, Ty::Parameter('T' | 'C')) => None,
        Ty::Bool => Some(Native::Bool),
        Ty::Int => Some(Native::Int),
        Ty::String => Some(Native::String),
        _ => None,
    }
}

fn no_overload(name: &str, types: &[Ty<'_>]) -> String {
    let bare = name.trim_start_matches('.');
    let taken: Vec<_> = overloads::named(name).map(Signature::parameter_list).collect();
    if !taken.is_empty() {
        let given = types.iter().map(Ty::to_string).collect::<Vec<_>>().join(", ");
        return format!("type mismatch: `{bare}` cannot take ({given}); it takes {}", taken.join(" or "));
    }
    let last_word = |name: &'static str| name.rsplit('.').next().unwrap_or(name);
    match SIGNATURES.iter().find(|signature| last_word(signature.name) == bare) {
        Some(other) if other.is_method() => format!("`{bare}` is a method: write `value.{bare}(…)`"),
        Some(other) => format!("`{bare}` is a function, not a method: write `{}(…)`", other.name),
        None => {
            let known = SIGNATURES.iter().map(|signature| last_word(signature.name)).chain(macros::NAMES);
            format!("unknown function `{bare}`{}", suggestion(bare, known))
        }
    }
}
