//! Lowering CEL: choosing how each value is held, and where the work budget is charged.

mod calls;
mod costs;
mod failing;
mod loops;
mod lowering;
mod operand;
mod operators;
pub(super) mod reads;
mod selection;

use crdc_core::support::OldSelf;
use lowering::Lowering;

use super::lowered::{Bool, Charged, Text, Value};
use super::planner::Planner;
use super::table::Id;
use super::validators::Rule;
use crate::model::{self, Program, Schema};

impl Planner {
    /// `this` is the schema of `self`, whose children have their shapes already.
    pub(super) fn rule(&mut self, rule: &model::Rule, this: &Schema, place: &str) -> Id<Rule> {
        let test = self.test(&rule.test, this, place);
        let message_expression = rule
            .message_expression
            .as_ref()
            .map(|program| (self.message(program, this, place), program.source.clone()));
        let source = rule.test.source.clone();
        let message = rule.message.clone();
        let old_self = match rule.test.old_self_at {
            None => OldSelf::Unused,
            Some(_) if rule.optional_old_self => OldSelf::Optional,
            Some(_) => OldSelf::Required,
        };
        let field_path = rule.field_path.clone();
        let reads = reads::of(&rule.test.typed);
        self.add_rule(
            Rule { test, source, message, message_expression, reason: rule.reason, field_path, old_self, reads },
            place,
        )
    }

    pub(super) fn test(&mut self, program: &Program, this: &Schema, place: &str) -> Id<Charged<Bool>> {
        let test = Lowering::new(self, this, place).lower_bool(&program.typed);
        self.add_test(test, &program.source, place)
    }

    pub(super) fn expression(&mut self, program: &Program, this: &Schema, place: &str) -> Id<Value> {
        let value = Lowering::new(self, this, place).lower_value(&program.typed);
        self.add_expression(value.expr, &program.source, place)
    }

    fn message(&mut self, program: &Program, this: &Schema, place: &str) -> Id<Charged<Text>> {
        let mut lowering = Lowering::new(self, this, place);
        let message = lowering.lower(&program.typed);
        let message = Charged { cost: message.cost, expr: lowering.text(message.expr) };
        self.add_message(message, &program.source, place)
    }
}
