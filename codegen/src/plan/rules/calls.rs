//! Calls of functions. Those with a form on plain values take it when their arguments allow.

use crdc_core::support::Type;

use super::lowering::Lowering;
use super::operand::{Lowered, Operand};
use crate::functions::{Charge, Helper, Implementation, OnFallback, OnValues, RegexUse};
use crate::model::{Call, Metering, Native, Typed};
use crate::plan::lowered::{Bool, Charged, Int, Text, Value};
use crate::plan::pattern::Purpose;

/// What `findAll` takes for "every match".
const NO_LIMIT: i64 = -1;

impl<'s> Lowering<'_, 's> {
    pub fn call(&mut self, call: &Call) -> Operand<'s> {
        let mut cost = u64::from(call.charge == Charge::Fixed);
        if let (Implementation::Fallback(helper), [optional, other]) = (call.function.implementation(), &call.args[..])
        {
            return self.fallback(helper, optional, other);
        }
        let mut args = Vec::new();
        for arg in &call.args {
            let arg = self.lower(arg);
            cost += arg.cost;
            args.push(arg.expr);
        }
        Charged { expr: self.apply(call, args), cost }
    }

    fn apply(&mut self, call: &Call, mut args: Vec<Lowered<'s>>) -> Lowered<'s> {
        let all_are = |native| args.iter().all(|arg| arg.native() == Some(native));
        let constant_second = call.args.get(1).and_then(Typed::as_constant_string);
        match call.function.implementation() {
            Implementation::Arithmetic(_, on_ints) if all_are(Native::Int) => {
                Lowered::Int(Int::Arithmetic(on_ints, Box::new(pair(args).map(|arg| self.int(arg)))))
            }
            Implementation::Size(helper) => match args.remove(0) {
                text if text.native() == Some(Native::String) => Lowered::Int(Int::Length(Box::new(self.text(text)))),
                Lowered::Node(node, described) if let Some(schema) = described.container() => {
                    Lowered::Int(if schema.ty == Type::Array { Int::ItemCount(node) } else { Int::EntryCount(node) })
                }
                other => self.on_values(call, helper, vec![other]),
            },
            Implementation::TextTest(helper) => {
                Lowered::Bool(Bool::TextTest(helper, Box::new(pair(args).map(|arg| self.text(arg)))))
            }
            Implementation::Regex(_, usage) if let Some(source) = constant_second => {
                self.constant_pattern(usage, source, args)
            }
            Implementation::Regex(helper, _) => {
                self.planner.uses.computed_patterns = true;
                self.on_values(call, helper, args)
            }
            Implementation::TimePart(helper) if args.len() == 2 && !constant_second.is_some_and(is_fixed_offset) => {
                self.planner.uses.named_zones = true;
                let [time, zone] = pair(args);
                let zone = Lowered::Value(Value::NamedZone(Box::new(self.value(zone))));
                self.on_values(call, helper, vec![time, zone])
            }
            Implementation::PartlyPriced(on_typed, on_dyn) => {
                let helper = if call.metering == Metering::Metered { on_typed } else { on_dyn };
                let args = args.into_iter().map(|arg| self.value(arg)).collect();
                Lowered::Bool(self.bool(Lowered::Value(Value::Call(helper, Metering::Metered, args))))
            }
            Implementation::Plain(helper)
            | Implementation::Conversion(helper)
            | Implementation::Arithmetic(helper, _)
            | Implementation::TimePart(helper) => self.on_values(call, helper, args),
            Implementation::Fallback(_) => unreachable!("a fallback's signature has two parameters"),
        }
    }

    fn on_values(&self, call: &Call, helper: Helper<OnValues>, args: Vec<Lowered<'s>>) -> Lowered<'s> {
        let args = args.into_iter().map(|arg| self.value(arg)).collect();
        let result = Lowered::Value(Value::Call(helper, call.metering, args));
        match call.result {
            Some(Native::Bool) => Lowered::Bool(self.bool(result)),
            Some(Native::Int) => Lowered::Int(self.int(result)),
            Some(Native::String) => Lowered::Text(self.text(result)),
            None => result,
        }
    }

    fn constant_pattern(&mut self, usage: RegexUse, source: &str, mut args: Vec<Lowered<'s>>) -> Lowered<'s> {
        let purpose = if matches!(usage, RegexUse::Matches(_)) { Purpose::Test } else { Purpose::Search };
        let pattern = self.planner.add_pattern(source, purpose, self.place);
        let limit = args.split_off(2).pop().map_or(Int::Literal(NO_LIMIT), |limit| self.int(limit));
        let text = self.text(args.remove(0));
        match usage {
            RegexUse::Matches(helper) => Lowered::Bool(Bool::Matches(helper, Box::new(text), pattern)),
            RegexUse::Find => Lowered::Text(Text::Find(Box::new(text), pattern)),
            RegexUse::FindAll => Lowered::Value(Value::FindAll(text, pattern, limit)),
        }
    }

    fn fallback(&mut self, helper: Helper<OnFallback>, optional: &Typed, other: &Typed) -> Operand<'s> {
        let optional = self.lower_value(optional);
        let other = self.lower_value(other);
        let expr = Value::Fallback(helper, Box::new(optional.expr), Box::new(other));
        Charged { expr: Lowered::Value(expr), cost: optional.cost }
    }
}

fn pair(args: Vec<Lowered<'_>>) -> [Lowered<'_>; 2] {
    args.try_into().unwrap_or_else(|_| unreachable!("the signature has two parameters"))
}

/// Such a zone needs no database.
fn is_fixed_offset(zone: &str) -> bool {
    zone == "UTC" || zone.contains(':')
}
